//! JSON, on one line or many: keeps its nesting, the first items of each list and the odd ones, and counts the rest.
//!
//! This file splits the text into pieces as it streams by, without recursion. `outline` decides which of them to hold.

mod outline;

use crate::marker::output::Span;
use crate::output::excerpt::Excerpt;
use crate::output::rows::Row;
use outline::{Container, Outline};

/// Text that nests deeper, or has a longer key or number than `MAX_PIECE_BYTES`, is cut as a log from there on.
const MAX_DEPTH: usize = 200;
const MAX_PIECE_BYTES: usize = 4096;
/// A string is cut in steps of this size.
const STRING_PIECE_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum JsonState {
    Before,
    Between,
    InString,
    /// After a backslash.
    InEscape,
    After,
}

pub struct Json {
    span: Span,
    state: JsonState,
    outline: Outline,
    /// The text since the last piece, and whether it has a key or a value yet.
    pending: String,
    has_key: bool,
    has_value: bool,
}

impl Json {
    pub fn starting_at(first: u64) -> Self {
        let (outline, pending) = (Outline::default(), String::new());
        let span = Span { first, last: first - 1 };
        Self { span, state: JsonState::Before, outline, pending, has_key: false, has_value: false }
    }

    pub fn take(&mut self, row: Row) -> bool {
        if row.number < self.span.first || self.state == JsonState::After {
            return false;
        }
        self.outline.row = row.number;
        let text = row.text.trim_start_matches('\u{feff}');
        let is_valid = text.chars().chain((!row.is_wrapped).then_some('\n')).all(|character| self.read(character));
        if is_valid {
            self.span.last = row.number;
        } else {
            self.stop();
        }
        is_valid
    }

    /// Ends the JSON where it is, so that all that was left out of it is counted.
    pub fn stop(&mut self) {
        self.end_value();
        while self.outline.depth() > 0 {
            self.outline.end_item("");
            self.outline.close("");
        }
        self.state = JsonState::After;
    }

    pub fn excerpt(&self, budget: usize) -> Option<Excerpt> {
        let text = self.outline.render(budget)?;
        if self.span.count() > 0 { Some(Excerpt::marker(self.span, text)) } else { None }
    }

    /// False if the character cannot be JSON.
    fn read(&mut self, character: char) -> bool {
        match (self.state, character) {
            (JsonState::After, _) => return character.is_whitespace(),
            (JsonState::InString | JsonState::InEscape, '\n') => return false,
            (JsonState::InString | JsonState::InEscape, _) => self.read_string(character),
            (_, ' ' | '\t' | '\r' | '\n') => self.pending.push(character),
            (_, '[' | '{') if !self.has_value && self.outline.depth() < MAX_DEPTH => {
                self.pending.push(character);
                self.open(if character == '[' { Container::List } else { Container::Object });
                self.state = JsonState::Between;
            }
            (JsonState::Before, _) => return false,
            (_, ']' | '}') => return self.close(character),
            (_, ',') => {
                self.end_value();
                if !self.outline.has_open_item() {
                    return false;
                }
                self.pending.push(',');
                self.outline.end_item(&self.pending);
                self.start_piece();
            }
            (_, ':') => {
                self.pending.push(':');
                (self.has_key, self.has_value) = (true, false);
            }
            (
                _,
                '"' | '0'..='9' | '-' | '+' | '.' | 'E' | 'N' | 'a' | 'e' | 'f' | 'l' | 'n' | 'r' | 's' | 't' | 'u',
            ) => {
                self.pending.push(character);
                self.has_value = true;
                self.state = if character == '"' { JsonState::InString } else { JsonState::Between };
            }
            _ => return false,
        }
        self.pending.len() <= MAX_PIECE_BYTES
    }

    fn read_string(&mut self, character: char) {
        let container = self.outline.innermost();
        if self.state == JsonState::InString && character == '"' {
            self.state = JsonState::Between;
            if container == Some(Container::String) {
                self.outline.leaf(&self.pending);
                self.outline.end_item("");
                self.outline.close("\"");
                return self.start_piece();
            }
            return self.pending.push('"');
        }
        let is_key = container == Some(Container::Object) && !self.has_key;
        if self.state == JsonState::InString && self.pending.len() >= STRING_PIECE_BYTES && !is_key {
            if container == Some(Container::String) {
                self.outline.leaf(&self.pending);
                self.outline.end_item("");
                self.start_piece();
            } else {
                self.open(Container::String);
            }
        }
        self.pending.push(character);
        self.has_value = true;
        self.state = if self.state == JsonState::InString && character == '\\' {
            JsonState::InEscape
        } else {
            JsonState::InString
        };
    }

    fn open(&mut self, container: Container) {
        self.outline.open(container, &self.pending);
        self.start_piece();
    }

    fn close(&mut self, bracket: char) -> bool {
        if self.outline.innermost() != Some(if bracket == ']' { Container::List } else { Container::Object }) {
            return false;
        }
        self.end_value();
        self.outline.end_item("");
        self.pending.push(bracket);
        self.outline.close(&self.pending);
        self.start_piece();
        if self.outline.depth() == 0 {
            self.state = JsonState::After;
        }
        true
    }

    /// The space after the value stays pending.
    fn end_value(&mut self) {
        if self.has_value || self.has_key {
            let end = self.pending.trim_ascii_end().len();
            self.outline.leaf(&self.pending[..end]);
            self.pending.drain(..end);
            (self.has_key, self.has_value) = (false, false);
        }
    }

    fn start_piece(&mut self) {
        self.pending.clear();
        (self.has_key, self.has_value) = (false, false);
    }
}

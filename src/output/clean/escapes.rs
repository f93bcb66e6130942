//! Takes the escape sequences out of a line, and notes what they would have done to the screen.

use memchr::{memchr, memchr2};

pub const ESCAPE: u8 = 0x1B;
const BELL: u8 = 0x07;
/// Wider than any terminal. It bounds the spaces that one sequence can become.
const MAX_COLUMNS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Up(usize),
    Down(usize),
    /// The cursor passed over columns, which are spaces in the text.
    Skipped,
    EraseRest,
    EraseLine,
    EraseBelow,
}

/// A line without its escape sequences. A move to the margin is a carriage return in it.
#[derive(Default)]
pub struct Stripped {
    pub text: String,
    /// Each with the byte of `text` before which it happens.
    pub effects: Vec<(usize, Effect)>,
    /// Where the text since the last move to the margin starts.
    margin: usize,
}

impl Stripped {
    /// False if a sequence is unknown, never ends, or puts text where one line cannot show it.
    pub fn read(&mut self, line: &str) -> bool {
        self.text.clear();
        self.effects.clear();
        self.margin = 0;
        let (mut rest, mut follows_colour) = (line, false);
        while let Some(at) = memchr(ESCAPE, rest.as_bytes()) {
            let Some(length) = sequence_length(&rest.as_bytes()[at + 1..]) else { return false };
            self.push(&rest[..at]);
            let sequence = &rest[at + 1..at + 1 + length];
            // grep and gcc end each colour so, to stop it at the edge of the screen. It erases no text.
            let ends_colour = follows_colour && at == 0 && sequence == "[K";
            if !(ends_colour || self.apply(sequence)) || self.text.len() > line.len() + 8 * MAX_COLUMNS {
                return false;
            }
            (rest, follows_colour) = (&rest[at + 1 + length..], sequence.ends_with('m'));
        }
        self.push(rest);
        true
    }

    fn push(&mut self, text: &str) {
        if let Some(at) = memchr::memrchr(b'\r', text.as_bytes()) {
            self.margin = self.text.len() + at + 1;
        }
        self.text.push_str(text);
    }

    fn note(&mut self, effect: Effect) {
        self.effects.push((self.text.len(), effect));
    }

    fn skip(&mut self, columns: usize) {
        self.note(Effect::Skipped);
        self.text.extend(std::iter::repeat_n(' ', columns.min(MAX_COLUMNS)));
    }

    /// Past `MAX_COLUMNS` it is not counted exactly.
    fn column(&self) -> usize {
        self.text[self.margin..].chars().take(MAX_COLUMNS).count()
    }

    fn apply(&mut self, sequence: &str) -> bool {
        let is_at_margin = self.margin == self.text.len();
        let Some(control) = sequence.strip_prefix('[') else { return is_at_margin || !matches!(sequence, "8" | "M") };
        let (parameter, action) = control.split_at(control.len() - 1);
        let count = || parameter.parse().unwrap_or(1_usize).max(1);
        match (action, parameter) {
            // Colours, modes, queries and the like move no text.
            ("m" | "h" | "l" | "n" | "q" | "r" | "s" | "t" | "c" | "X", _) => {}
            ("K", "" | "0") => self.note(Effect::EraseRest),
            ("K", _) => {
                self.push(if is_at_margin { "" } else { "\r" });
                self.note(Effect::EraseLine);
            }
            ("J", "" | "0") => self.note(Effect::EraseBelow),
            ("A" | "B" | "E" | "F", _) => {
                self.push(if matches!(action, "E" | "F") { "\r" } else { "" });
                self.note(if matches!(action, "A" | "F") { Effect::Up(count()) } else { Effect::Down(count()) });
            }
            ("C", _) => self.skip(count()),
            ("G", _) if count() == 1 => self.push("\r"),
            ("G", _) if count() > self.column() => self.skip(count() - 1 - self.column()),
            ("D", _) if count() >= self.column() => self.push("\r"),
            _ => return is_at_margin,
        }
        true
    }
}

/// The length of what follows the escape character in a sequence.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'[', rest @ ..] => {
            let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
            let end = parameters + rest[parameters..].iter().take_while(|byte| matches!(byte, b' '..=b'/')).count();
            matches!(rest.get(end)?, b'@'..=b'~').then_some(end + 2)
        }
        [b']', rest @ ..] => {
            let end = memchr2(BELL, ESCAPE, rest)?;
            if rest[end] == BELL { Some(end + 2) } else { (rest.get(end + 1) == Some(&b'\\')).then_some(end + 3) }
        }
        [b'(' | b')', b'0'..=b'9' | b'A' | b'B', ..] => Some(2),
        [b'=' | b'>' | b'7' | b'8' | b'M', ..] => Some(1),
        _ => None,
    }
}

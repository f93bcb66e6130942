//! Lays lines out as the rows of an archive file. DSH's `read` shows 2,000 characters of a line, so longer ones wrap.

use super::clean::{CleanLine, End};
use crate::dsh::frame::READ_LINE_LIMIT;
use crate::marker::output::{Difference, NUL_SIGN, Span};
use crate::text::clip::chars;
use crate::text::wrap::{WRAP_BYTES, wrap_point};

/// One line of the archive file.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: u64,
    pub text: &'a str,
    /// Whether the next row belongs to the same line of the output.
    pub is_wrapped: bool,
}

impl Row<'_> {
    pub fn span(&self) -> Span {
        Span { first: self.number, last: self.number }
    }

    /// What follows it in the output.
    pub fn ending(&self) -> &'static str {
        if self.is_wrapped { "" } else { "\n" }
    }
}

/// The lines of a text in hand, as rows that are not wrapped.
pub fn of(text: &str) -> Vec<Row<'_>> {
    (1..).zip(text.split_terminator('\n')).map(|(number, text)| Row { number, text, is_wrapped: false }).collect()
}

/// A row that outlives the chunk that it came in.
#[derive(Clone)]
pub struct HeldRow {
    number: u64,
    text: Box<str>,
    is_wrapped: bool,
}

impl HeldRow {
    pub fn of(Row { number, text, is_wrapped }: Row) -> Self {
        Self { number, text: text.into(), is_wrapped }
    }

    pub fn row(&self) -> Row<'_> {
        Row { number: self.number, text: &self.text, is_wrapped: self.is_wrapped }
    }
}

#[derive(Default)]
pub struct Rows {
    pub count: u64,
    /// How the file differs from the output.
    pub difference: Option<Difference>,
    /// The end of a line's last part, too short to be a row yet.
    unwritten: String,
    is_quoted: bool,
}

impl Rows {
    pub fn push(&mut self, CleanLine { text, end, .. }: CleanLine, file: &mut Vec<u8>, mut take: impl FnMut(Row)) {
        let mut write = |text: &str, is_wrapped| {
            self.count += 1;
            if memchr::memchr(0, text.as_bytes()).is_some() {
                self.difference = Some(Difference::NulSigns);
                file.extend_from_slice(text.replace('\0', NUL_SIGN).as_bytes());
            } else {
                file.extend_from_slice(text.as_bytes());
            }
            if is_wrapped {
                self.difference.get_or_insert(Difference::Wrapped);
            }
            if is_wrapped || end == End::Newline {
                file.push(b'\n');
            }
            take(Row { number: self.count, text, is_wrapped });
        };
        let is_short = text.len() <= READ_LINE_LIMIT || chars(text) <= READ_LINE_LIMIT;
        if is_short && end != End::More && self.unwritten.is_empty() {
            return write(text, false);
        }
        self.unwritten.push_str(text);
        let mut rest = self.unwritten.as_str();
        while rest.len() > 2 * WRAP_BYTES {
            let (row, after) = rest.split_at(wrap_point(rest, &mut self.is_quoted));
            write(row, true);
            rest = after;
        }
        if end != End::More {
            write(rest, false);
            (rest, self.is_quoted) = ("", false);
        }
        self.unwritten.drain(..self.unwritten.len() - rest.len());
    }
}

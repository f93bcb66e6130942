//! Lays lines out as the rows of an archive file. DSH's `read` shows 2,000 characters of a line, so longer ones wrap.

use super::lines::End;
use super::normalize::Line;
use crate::dsh::frame::READ_LINE_LIMIT;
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

#[derive(Default)]
pub struct Rows {
    pub count: u64,
    pub has_wrapped: bool,
    /// The end of a line's last part, too short to be a row yet.
    unwritten: String,
    is_quoted: bool,
}

impl Rows {
    pub fn push(&mut self, Line { text, end, .. }: Line, file: &mut Vec<u8>, mut take: impl FnMut(Row)) {
        let mut write = |text: &str, is_wrapped| {
            self.count += 1;
            file.extend_from_slice(text.as_bytes());
            if is_wrapped || end == End::Newline {
                file.push(b'\n');
            }
            take(Row { number: self.count, text, is_wrapped });
        };
        let is_short = text.len() <= READ_LINE_LIMIT || chars(text) <= READ_LINE_LIMIT;
        if is_short && end != End::More && self.unwritten.is_empty() {
            return write(text, false);
        }
        self.has_wrapped = true;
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

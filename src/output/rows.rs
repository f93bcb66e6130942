//! Lays lines out as the rows of an archive file. DSH's `read` shows 2,000 characters of a line, so longer ones wrap.

use super::chars;
use super::lines::{End, boundary_before};
use super::normalize::Line;

const MAX_READABLE_CHARS: usize = 2000;
/// A wrapped row has between this many bytes and twice as many.
const WRAP_BYTES: usize = 800;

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
        let is_short = text.len() <= MAX_READABLE_CHARS || chars(text) <= MAX_READABLE_CHARS;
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

/// Prefers a comma or space outside quotes, which keeps JSON valid, then any space, which keeps words whole for grep.
fn wrap_point(text: &str, is_quoted: &mut bool) -> usize {
    let end = boundary_before(text, 2 * WRAP_BYTES - 1);
    let (mut is_escaped, mut space) = (false, None);
    for (at, &byte) in text.as_bytes()[..end].iter().enumerate() {
        *is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        if at >= WRAP_BYTES && matches!(byte, b',' | b' ') {
            if !*is_quoted {
                return at + 1;
            }
            space = Some(at + 1);
        }
    }
    // Any space that is left lies in the quotes that were open when the search began.
    *is_quoted |= space.is_some();
    space.unwrap_or(end - usize::from(is_escaped))
}

//! Turns chunks of bytes into lines of text. Where the chunks end makes no difference.

use memchr::memchr;

use crate::text::clip::boundary_before;

/// A longer line is handed on in parts, so that it is never held whole.
const MAX_LINE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Newline,
    /// The line goes on in the next part.
    More,
    /// The text stops without a newline.
    Text,
}

#[derive(Clone, Copy)]
pub struct CleanLine<'a> {
    pub text: &'a str,
    pub end: End,
    /// Whether the line is known to belong to a file or a diff.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Lines {
    /// The start of a character that the next chunk completes.
    undecoded: Vec<u8>,
    pending: String,
    /// Whether a part of the current line has been handed on.
    is_open: bool,
}

impl Lines {
    /// `take` gets each line without its newline. Of a part of a line, it answers how many bytes it used, at least 1.
    pub fn feed(&mut self, bytes: &[u8], last: bool, mut take: impl FnMut(&str, End) -> usize) {
        let mut searched = self.pending.len();
        self.decode(bytes, last);
        let mut rest = self.pending.as_str();
        loop {
            let window = &rest.as_bytes()[searched..rest.len().min(MAX_LINE_BYTES)];
            if let Some(at) = memchr(b'\n', window) {
                take(&rest[..searched + at], End::Newline);
                (rest, self.is_open) = (&rest[searched + at + 1..], false);
            } else if rest.len() > MAX_LINE_BYTES {
                let used = take(&rest[..boundary_before(rest, MAX_LINE_BYTES)], End::More);
                (rest, self.is_open) = (&rest[used..], true);
            } else {
                break;
            }
            searched = 0;
        }
        if last && (self.is_open || !rest.is_empty()) {
            take(rest, End::Text);
        }
        self.pending.drain(..self.pending.len() - rest.len());
    }

    fn decode(&mut self, bytes: &[u8], last: bool) {
        let mut joined = std::mem::take(&mut self.undecoded);
        let bytes = if joined.is_empty() {
            bytes
        } else {
            joined.extend_from_slice(bytes);
            &joined
        };
        let lead = if last { None } else { bytes.iter().rev().take(3).position(|&byte| byte >= 0xC0) };
        let (whole, held) = bytes.split_at(bytes.len() - lead.map_or(0, |back| back + 1));
        match str::from_utf8(whole) {
            Ok(text) => self.pending.push_str(text),
            Err(_) => self.pending.push_str(&String::from_utf8_lossy(whole)),
        }
        self.undecoded = held.to_vec();
    }
}

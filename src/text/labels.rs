//! Lines of tool results, and the line numbers that tools put in front of them.

use std::ops::Range;
use std::rc::Rc;

use super::splice::Splice;
use crate::dsh::paths::{is_file_name, is_path_byte};

/// A line without its `\n`, split into the label that a tool gave it and the text behind that.
#[derive(Clone, Copy)]
pub struct LabelledLine<'a> {
    pub raw: &'a str,
    pub body: &'a str,
    pub label: Option<Label<'a>>,
}

/// `12: `, `    12\t`, `Line 12: `, `src/a.rs:12:` or `src/a.rs-12-`.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    /// What stands before the number: a path, `Line ` or nothing.
    pub lead: &'a str,
    pub number: u32,
    separator: u8,
}

/// How the lines of a text may be labelled.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    /// Text that the model wrote has none.
    None,
    /// DSH's `read` and `grep` put a space behind the colon.
    Spaced,
    /// In a command's output, a space behind the colon is the line's own indentation.
    Tight,
}

impl<'a> LabelledLine<'a> {
    pub fn parse(raw: &'a str, labels: Labels) -> Self {
        match (labels != Labels::None).then(|| split_label(raw)).flatten() {
            Some((label, body)) => {
                let spaced = labels == Labels::Spaced && label.separator == b':';
                let body = if spaced { body.strip_prefix(' ').unwrap_or(body) } else { body };
                Self { raw, body, label: Some(label) }
            }
            None => Self { raw, body: raw, label: None },
        }
    }

    pub fn number(&self) -> Option<u32> {
        self.label.map(|label| label.number)
    }

    /// Whether this line's label can be worked out by counting on from the line before.
    pub fn counts_on_from(&self, previous: &LabelledLine) -> bool {
        self.label.is_none_or(|label| {
            previous.label.is_some_and(|before| {
                (before.lead, before.separator) == (label.lead, label.separator) && before.number + 1 == label.number
            })
        })
    }
}

pub fn parse_all(text: &str, labels: Labels) -> Vec<LabelledLine<'_>> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes());
    let (mut lines, mut start) = (Vec::with_capacity(ends.clone().count() + 1), 0);
    for end in ends.chain([text.len()]) {
        lines.push(LabelledLine::parse(&text[std::mem::replace(&mut start, end + 1)..end], labels));
    }
    lines
}

/// The byte at which each line starts.
pub fn starts(lines: &[LabelledLine]) -> impl Iterator<Item = usize> {
    lines.iter().scan(0, |next, line| Some(std::mem::replace(next, *next + line.raw.len() + 1)))
}

/// Puts one line of text in place of each range of lines.
pub fn splices(lines: &[LabelledLine], edits: impl Iterator<Item = (Range<usize>, impl Into<Rc<str>>)>) -> Vec<Splice> {
    let starts: Vec<_> = starts(lines).collect();
    let end = |last: usize| starts[last] + lines[last].raw.len();
    edits.map(|(range, text)| Splice::new(starts[range.start]..end(range.end - 1), text)).collect()
}

fn split_label(raw: &str) -> Option<(Label<'_>, &str)> {
    /// Any number of this many digits fits a `u32`.
    const MAX_DIGITS: usize = 9;
    let text = raw.trim_ascii_start();
    let bytes = text.as_bytes();
    let number_at = |start: usize| {
        let end = start + bytes[start..].iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        let separator = *bytes.get(end).filter(|byte| matches!(byte, b':' | b'-' | b'\t'))?;
        Some((Label { lead: &text[..start], number: text[start..end].parse().ok()?, separator }, &text[end + 1..]))
    };
    if text.starts_with("Line ") {
        return number_at("Line ".len());
    }
    let path_end = bytes.iter().take_while(|&&byte| is_path_byte(byte)).count();
    (1..bytes.len().min(path_end + 1))
        .rev()
        .filter(|&at| matches!(bytes[at], b':' | b'-'))
        .find_map(|at| number_at(at + 1))
        .or_else(|| number_at(0))
        .filter(|(label, body)| !is_part_of_name(label, body, &text[..path_end]))
}

/// A date or a UUID in a file's name, as in `posts/2026-01-03-news.md`, looks like the number of a context line.
fn is_part_of_name(label: &Label, body: &str, first_word: &str) -> bool {
    let is_plain_number = label.lead.is_empty() && !body.starts_with(|first: char| first.is_ascii_digit());
    label.separator == b'-'
        && !is_plain_number
        && !is_file_name(label.lead.trim_end_matches('-'))
        && is_file_name(first_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_told_from_text() {
        let split = |raw, labels| {
            let line = LabelledLine::parse(raw, labels);
            (line.number(), line.body)
        };
        assert_eq!(split("12:   x", Labels::Spaced), (Some(12), "  x"));
        assert_eq!(split("12:   x", Labels::Tight), (Some(12), "   x"));
        assert_eq!(split("    12\tx", Labels::Tight), (Some(12), "x"));
        assert_eq!(split("Line 7: x", Labels::Spaced), (Some(7), "x"));
        assert_eq!(split("a-b/说明.md-9-x", Labels::Tight), (Some(9), "x"));
        assert_eq!(split("src/a.rs:3:x", Labels::Tight), (Some(3), "x"));
        assert_eq!(split("a.py-3-self.total", Labels::Tight), (Some(3), "self.total"));
        assert_eq!(split("3-self.total", Labels::Tight), (Some(3), "self.total"));
        for name in ["posts/2026-01-03-news.md", "2026-01-news.md", "logs/0c1d2e3f-12ab-4000-8000-9f.txt 75 kB"] {
            assert_eq!(split(name, Labels::Tight), (None, name));
        }
        assert_eq!(split("12: x", Labels::None), (None, "12: x"));
        assert_eq!(split("12345678901: x", Labels::Tight), (None, "12345678901: x"));
        assert_eq!(split("", Labels::Tight), (None, ""));
    }
}

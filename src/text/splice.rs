//! Edits to spans of a text.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::clip::chars;

/// Puts `text` in place of a span. The core counts in bytes, and what it hands the host counts in UTF-16 units.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Splice {
    pub start: usize,
    pub end: usize,
    pub text: Rc<str>,
}

impl Splice {
    pub fn new(span: Range<usize>, text: impl Into<Rc<str>>) -> Self {
        Self { start: span.start, end: span.end, text: text.into() }
    }
}

/// Whether the splices are in order, apart, and on character boundaries of `text`. Stored ones may be anything.
pub fn fit(text: &str, splices: &[Splice]) -> bool {
    splices.iter().all(|splice| text.get(splice.start..splice.end).is_some())
        && splices.windows(2).all(|pair| pair[0].end <= pair[1].start)
}

pub fn apply(text: &str, splices: &[Splice]) -> String {
    let (mut edited, mut next) = (String::new(), 0);
    for splice in splices {
        edited.extend([&text[next..splice.start], &splice.text]);
        next = splice.end;
    }
    edited + &text[next..]
}

/// The same splices as JavaScript has to count them.
pub fn in_utf16(text: &str, splices: &[Splice]) -> Vec<Splice> {
    let (mut bytes, mut units) = (0, 0);
    let mut convert = |at: usize| {
        units += chars(&text[std::mem::replace(&mut bytes, at)..at]);
        units
    };
    splices.iter().map(|splice| Splice::new(convert(splice.start)..convert(splice.end), splice.text.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_replaced_and_counted_again_for_javascript() {
        let (text, splices) = ("汉a🧪b", [Splice::new(3..4, "A"), Splice::new(8..9, "")]);
        assert_eq!(apply(text, &splices), "汉A🧪");
        assert_eq!(in_utf16(text, &splices), [Splice::new(1..2, "A"), Splice::new(4..5, "")]);
        assert!(fit(text, &splices) && !fit(text, &[Splice::new(1..4, "")]));
    }
}

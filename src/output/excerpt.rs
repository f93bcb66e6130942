//! What the rules choose to show, and the one place that puts it together and marks what lies between.

use super::rows::Row;
use crate::marker::output::{self as marker, Span};
use crate::settings::Settings;
use crate::text::clip::chars;

/// What the model gets for some rows: the rows themselves, or a marker.
pub struct Excerpt {
    pub span: Span,
    /// With its last newline, unless it stops in the middle of a line of the output.
    pub text: String,
    /// A marker starts a line of its own.
    pub is_marker: bool,
}

impl Excerpt {
    pub fn marker(span: Span, text: String) -> Self {
        Self { span, text: text + "\n", is_marker: true }
    }

    pub fn verbatim(row: Row) -> Self {
        Self { span: row.span(), text: [row.text, row.ending()].concat(), is_marker: false }
    }
}

pub fn size(excerpts: &[Excerpt]) -> usize {
    excerpts.iter().map(|excerpt| chars(&excerpt.text)).sum()
}

/// The text for all of `rows`. Those that no excerpt answers for get a marker that only counts them.
pub fn join(mut excerpts: Vec<Excerpt>, rows: Span) -> String {
    excerpts.sort_by_key(|excerpt| excerpt.span.first);
    let (mut text, mut next) = (String::new(), rows.first);
    let mut add = |excerpt: Excerpt| {
        if excerpt.is_marker && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text.push_str(&excerpt.text);
    };
    let gap = |first: u64, end: u64| {
        let span = (first < end).then(|| Span { first, last: end - 1 })?;
        Some(Excerpt::marker(span, marker::gap(span)))
    };
    for excerpt in excerpts {
        gap(next, excerpt.span.first).into_iter().for_each(&mut add);
        next = next.max(excerpt.span.last + 1);
        add(excerpt);
    }
    gap(next, rows.last + 1).into_iter().for_each(add);
    text
}

/// Characters to spend on the start of a report, on its end, and on what stands out between them.
#[derive(Clone, Copy)]
pub struct Budget {
    pub head: usize,
    pub tail: usize,
    pub significant: usize,
}

impl Budget {
    pub fn of(settings: &Settings) -> Self {
        Self { head: settings.head_chars, tail: settings.tail_chars, significant: settings.significant_chars }
    }

    pub fn total(self) -> usize {
        self.head + self.tail + self.significant
    }

    /// The same proportions in at most `total` characters.
    pub fn within(self, total: usize) -> Self {
        let scale = |part: usize| (part as u64 * total.min(self.total()) as u64 / self.total().max(1) as u64) as usize;
        Self { head: scale(self.head), tail: scale(self.tail), significant: scale(self.significant) }
    }
}

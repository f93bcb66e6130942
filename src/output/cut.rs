//! The lossy pass. Rules choose excerpts; this is the one place that puts them together and marks what lies between.

use serde::Deserialize;

use super::call::Call;
use super::chars;
use super::log::Log;
use super::normalize::Line;
use super::rows::Rows;
use crate::marker::output::{self as marker, Span};
use crate::settings::Settings;

/// Where the host stored the text.
#[derive(Deserialize)]
pub struct Files {
    file: String,
    unwrapped: Option<String>,
}

/// What the model gets for some rows: the rows themselves, or a marker.
pub struct Excerpt {
    pub span: Span,
    pub text: String,
    /// Whether the text stops in the middle of a line of the output.
    pub is_wrapped: bool,
}

/// Characters to spend on the start, on the end, and on what stands out between them.
#[derive(Clone, Copy)]
pub struct Budget {
    pub head: usize,
    pub tail: usize,
    pub significant: usize,
}

impl Budget {
    pub fn total(self) -> usize {
        self.head + self.tail + self.significant
    }

    /// The same proportions in at most `total` characters.
    fn within(self, total: usize) -> Self {
        let scale = |part: usize| (part as u64 * total.min(self.total()) as u64 / self.total().max(1) as u64) as usize;
        Self { head: scale(self.head), tail: scale(self.tail), significant: scale(self.significant) }
    }
}

pub struct Cut {
    budget: Budget,
    rows: Rows,
    log: Log,
}

impl Cut {
    /// `sample` is the start of the normalized text.
    pub fn new(settings: &Settings, _call: &Call, _sample: &str) -> Result<Self, String> {
        let budget =
            Budget { head: settings.head_chars, tail: settings.tail_chars, significant: settings.significant_chars };
        Ok(Self { budget, rows: Rows::default(), log: Log::new(budget, &settings.significant_pattern)? })
    }

    pub fn push(&mut self, line: Line, file: &mut Vec<u8>) {
        self.rows.push(line, file, |row| self.log.push(row));
    }

    pub fn has_wrapped(&self) -> bool {
        self.rows.has_wrapped
    }

    pub fn render(self, files: &Files, status: &str, limit: usize) -> String {
        let notice = marker::notice(self.rows.count, &files.file, files.unwrapped.as_deref());
        let ending = if status.is_empty() { notice } else { format!("{notice}\n{status}") };
        let room = limit.saturating_sub(chars(&ending));
        let mut budget = self.budget.within(room);
        loop {
            let text = join(&self.log.excerpts(budget), self.rows.count);
            // The rules only estimate what the markers between their excerpts take.
            if chars(&text) <= room || budget.total() == 0 {
                return text + &ending;
            }
            budget = budget.within(budget.total() * 3 / 4);
        }
    }
}

fn join(excerpts: &[Excerpt], rows: u64) -> String {
    let (mut text, mut next) = (String::new(), 1);
    let mark_up_to = |text: &mut String, next: u64, first: u64| {
        if next < first {
            let newline = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text.extend([newline, &marker::gap(Span { first: next, last: first - 1 }), "\n"]);
        }
    };
    for excerpt in excerpts {
        mark_up_to(&mut text, next, excerpt.span.first);
        text.extend([excerpt.text.as_str(), if excerpt.is_wrapped { "" } else { "\n" }]);
        next = excerpt.span.last + 1;
    }
    mark_up_to(&mut text, next, rows + 1);
    text
}

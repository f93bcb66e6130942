//! The lossy pass. Rules choose excerpts; this is the one place that puts them together and marks what lies between.

use serde::Deserialize;
use ts_rs::TS;

use super::log::Log;
use super::normalize::Line;
use super::rows::Rows;
use super::shape::Shape;
use crate::marker::output::{self as marker, Span};
use crate::settings::Settings;
use crate::text::clip::chars;

/// Where the host stored the text.
#[derive(Deserialize, TS)]
#[ts(rename = "StoredOutput")]
pub struct Files {
    pub file: String,
    #[ts(optional)]
    pub unwrapped: Option<String>,
}

/// What the model gets for some rows: the rows themselves, or a marker.
pub struct Excerpt {
    pub span: Span,
    pub text: String,
    /// Whether the text stops in the middle of a line of the output.
    pub is_wrapped: bool,
}

impl Excerpt {
    pub fn whole(span: Span, text: String) -> Self {
        Self { span, text, is_wrapped: false }
    }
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
    shape: Shape,
    /// Gets the rows that are no part of the shape.
    log: Log,
    log_rows: u64,
}

impl Cut {
    pub fn new(settings: &Settings, shape: Shape) -> Result<Self, String> {
        let budget =
            Budget { head: settings.head_chars, tail: settings.tail_chars, significant: settings.significant_chars };
        let log = Log::new(budget, &settings.significant_pattern)?;
        Ok(Self { budget, rows: Rows::default(), shape, log, log_rows: 0 })
    }

    pub fn push(&mut self, line: Line, file: &mut Vec<u8>) {
        self.rows.push(line, file, |row| {
            if !self.shape.take(row) {
                self.log.push(row);
                self.log_rows += 1;
            }
        });
    }

    pub fn has_wrapped(&self) -> bool {
        self.rows.has_wrapped
    }

    pub fn render(mut self, files: &Files, status: &str, limit: usize) -> String {
        self.shape.end();
        let notice = marker::notice(self.rows.count, &files.file, files.unwrapped.as_deref());
        let ending = if status.is_empty() { notice } else { format!("{notice}\n{status}") };
        let room = limit.saturating_sub(chars(&ending));
        let mut budget = self.budget.within(room);
        loop {
            let text = self.body(budget);
            // The rules only estimate what the markers between their excerpts take.
            if chars(&text) <= room || budget.total() == 0 {
                return text + &ending;
            }
            budget = budget.within(budget.total() * 3 / 4);
        }
    }

    fn body(&self, budget: Budget) -> String {
        let (total, rows) = (budget.total(), self.rows.count);
        let share = (total as u64 * self.log_rows / rows.max(1)) as usize;
        let mut excerpts = match self.shape {
            Shape::Document => self.log.outline(budget),
            Shape::Listing(_) => self.log.excerpts(budget.within(total / 3)),
            _ => self.log.excerpts(budget.within(share.max(total / 3))),
        };
        let left = total.saturating_sub(excerpts.iter().map(|excerpt| chars(&excerpt.text) + 1).sum());
        let shaped = self.shape.excerpts(left);
        if let Shape::Binary(binary) = &self.shape {
            excerpts.retain(|excerpt| !binary.covers(excerpt.span.first));
        }
        excerpts.extend(shaped);
        excerpts.sort_by_key(|excerpt| excerpt.span.first);
        join(&excerpts, rows) + &self.shape.summary(left)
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
        next = next.max(excerpt.span.last + 1);
    }
    mark_up_to(&mut text, next, rows + 1);
    text
}

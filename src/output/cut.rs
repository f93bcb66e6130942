//! The lossy pass. Rules choose excerpts; this is the one place that puts them together and marks what lies between.

use serde::Deserialize;
use ts_rs::TS;

use super::call::{Limits, Origin};
use super::clean::CleanLine;
use super::kind::TextKind;
use super::log::{Log, columns};
use super::rows::{Row, Rows};
use super::shape::Shape;
use crate::dsh::status::is_divider;
use crate::marker::output::{self as marker, Span};
use crate::settings::Settings;
use crate::text::clip::chars;
use crate::text::signal::Signals;

/// Where the host stored the text.
#[derive(Deserialize, TS)]
#[ts(rename = "StoredOutput")]
pub struct Files {
    pub file: String,
    /// The output byte for byte, if `file` differs from it by more than cleaning.
    #[ts(optional)]
    pub unwrapped: Option<String>,
}

/// What the model gets for some rows: the rows themselves, or a marker.
pub struct Excerpt {
    pub span: Span,
    pub text: String,
    /// Whether the text stops in the middle of a line of the output.
    pub is_wrapped: bool,
    /// A marker starts a line of its own.
    pub is_marker: bool,
}

impl Excerpt {
    pub fn marker(span: Span, text: String) -> Self {
        Self { span, text, is_wrapped: false, is_marker: true }
    }

    pub fn verbatim(row: Row) -> Self {
        Self { span: row.span(), text: row.text.into(), is_wrapped: row.is_wrapped, is_marker: false }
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
    fn of(settings: &Settings) -> Self {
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

    fn widened_to(self, total: usize) -> Self {
        Self { significant: self.significant.max(total.saturating_sub(self.head + self.tail)), ..self }
    }
}

pub struct Cut {
    budget: Budget,
    /// The most characters that the result may have.
    limit: usize,
    /// The length up to which a text like this is not cut.
    pub uncut_limit: usize,
    pub kind: TextKind,
    /// Whether only routine work is left out.
    pub only_folds: bool,
    rows: Rows,
    shape: Shape,
    /// Gets the rows that are no part of the shape.
    log: Log,
    log_rows: u64,
    /// A shape ends with the stream that it is in.
    is_past_shape: bool,
}

impl Cut {
    /// For a text that starts with `sample`.
    pub fn new(settings: &Settings, origin: &Origin, sample: &str, limits: Limits) -> Result<Self, String> {
        let (kind, set) = (TextKind::of(sample, origin), Budget::of(settings));
        // What the call was for gets all the room that there is, unless a person said how much.
        let wide = |limit: usize| if settings.is_chosen("significantChars") { set } else { set.widened_to(limit) };
        let shape = Shape::of(sample, kind, origin, wide(limits.whole), Signals::new(&settings.significant_pattern)?);
        let limit = if shape.is_source() { limits.whole } else { limits.short };
        let is_asked_for = shape.is_wanted()
            || kind == TextKind::Wanted && matches!(shape, Shape::Log)
            || kind == TextKind::Rows && columns::has_header(sample)
            || !origin.is_run() && !origin.is_saved_log();
        Ok(Self {
            budget: if shape.is_wanted() { wide(limit) } else { set },
            limit,
            uncut_limit: if is_asked_for { limits.whole } else { limits.short },
            kind,
            only_folds: false,
            rows: Rows::default(),
            shape,
            log: Log::new(set, &settings.significant_pattern, kind, origin)?,
            log_rows: 0,
            is_past_shape: false,
        })
    }

    /// For a whole text, of which only routine work is to go.
    pub fn folding(settings: &Settings, origin: &Origin, chars: usize) -> Result<Self, String> {
        // An empty row counts for several characters while it is held.
        let all = Budget::of(settings).widened_to(chars * 6);
        Ok(Self {
            budget: all,
            limit: usize::MAX,
            uncut_limit: 0,
            kind: TextKind::Report,
            only_folds: true,
            rows: Rows::default(),
            shape: Shape::Log,
            log: Log::new(all, &settings.significant_pattern, TextKind::Report, origin)?,
            log_rows: 0,
            is_past_shape: false,
        })
    }

    /// Whether the text may have routine work in it.
    pub fn is_log(&self) -> bool {
        matches!(self.shape, Shape::Log) || self.kind.is_report()
    }

    pub fn push(&mut self, line: CleanLine, file: &mut Vec<u8>) {
        self.rows.push(line, file, |row| {
            self.is_past_shape |= row.number > 1 && is_divider(row.text);
            if self.is_past_shape || !self.shape.take(row) {
                self.log.push(row);
                self.log_rows += 1;
            }
        });
    }

    /// Whether the archive file is other than the text so far.
    pub fn has_altered(&self) -> bool {
        self.rows.difference.is_some()
    }

    pub fn render(mut self, files: &Files, status: &str) -> String {
        self.shape.end();
        let notice = marker::notice(self.rows.count, &files.file, files.unwrapped.as_deref().zip(self.rows.difference));
        let ending = if status.is_empty() { notice } else { format!("{notice}\n{status}") };
        let room = self.limit.saturating_sub(chars(&ending));
        let (mut budget, mut step) = (self.budget.within(room), 0);
        loop {
            let text = self.body(budget);
            // The rules only estimate what the markers between their excerpts take.
            if chars(&text) <= room || budget.total() == 0 {
                return text + &ending;
            }
            step = (chars(&text) - room).max(step * 2).min(budget.total().div_ceil(8));
            budget = budget.within(budget.total() - step);
        }
    }

    /// All that comes before the notice.
    fn body(&self, budget: Budget) -> String {
        let (total, rows) = (budget.total(), self.rows.count);
        let share = (total as u64 * self.log_rows / rows.max(1)) as usize;
        let mut excerpts = match self.shape {
            _ if self.only_folds => self.log.folded(),
            Shape::Listing(..) => self.log.excerpts(budget.within(total / 3), self.log_rows == rows),
            _ => self.log.excerpts(budget.within(share.max(total / 3)), self.log_rows == rows),
        };
        let left = |excerpts: &[Excerpt]| total.saturating_sub(excerpts.iter().map(|it| chars(&it.text) + 1).sum());
        excerpts.extend(self.shape.excerpts(budget.within(left(&excerpts))));
        excerpts.sort_by_key(|excerpt| excerpt.span.first);
        join(&excerpts, rows) + &self.shape.summary(left(&excerpts))
    }

    pub fn folded_chars(&self) -> usize {
        chars(&self.body(self.budget))
    }
}

fn join(excerpts: &[Excerpt], rows: u64) -> String {
    let (mut text, mut next) = (String::new(), 1);
    let start_line = |text: &mut String| {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    };
    let mark_up_to = |text: &mut String, next: u64, first: u64| {
        if next < first {
            start_line(text);
            text.extend([&marker::gap(Span { first: next, last: first - 1 }), "\n"]);
        }
    };
    for excerpt in excerpts {
        mark_up_to(&mut text, next, excerpt.span.first);
        if excerpt.is_marker {
            start_line(&mut text);
        }
        text.extend([excerpt.text.as_str(), if excerpt.is_wrapped { "" } else { "\n" }]);
        next = next.max(excerpt.span.last + 1);
    }
    mark_up_to(&mut text, next, rows + 1);
    text
}

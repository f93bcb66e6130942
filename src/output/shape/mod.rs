//! Cuts for text that is not a log. The start of the text decides which applies; each takes only the rows that fit it,
//! so that an error after a diff, or a warning before JSON, is still chosen as a log's would be.

mod binary;
mod diff;
mod json;
mod listing;

use super::cut::Excerpt;
use super::rows::Row;
use binary::Binary;
pub use binary::is_noise;
use diff::Diff;
use json::Json;
use listing::Listing;

/// JSON may follow this many lines, such as a response's headers.
const MAX_LINES_BEFORE_JSON: u64 = 30;

pub enum Shape {
    Log,
    /// Source text or prose.
    Document,
    Binary(Binary),
    Json(Json),
    Diff(Diff),
    Listing(Listing),
}

impl Shape {
    /// `sample` is the start of the text. `may_be_file` is false for what a program is known to have printed.
    pub fn of(sample: &str, may_be_file: bool) -> Self {
        if is_noise(sample) {
            return Self::Binary(Binary::default());
        }
        let mut rows: Vec<_> = (1..)
            .zip(sample.split_terminator('\n'))
            .map(|(number, text)| Row { number, text, is_wrapped: false })
            .collect();
        if let Some(last) = rows.last_mut() {
            last.is_wrapped = true;
        }
        let is_mostly = |fits: &mut dyn FnMut(Row) -> bool| {
            let fitting: usize = rows.iter().filter(|&&row| fits(row)).map(|row| row.text.len() + 1).sum();
            fitting * 3 > sample.len() * 2
        };
        let is_json_from = |&first: &u64| {
            let mut json = Json::starting_at(first);
            is_mostly(&mut |row| json.take(row))
        };
        let (mut diff, mut listing) = (Diff::default(), Listing::new(may_be_file));
        if let Some(first) = (1..=MAX_LINES_BEFORE_JSON).find(is_json_from) {
            Self::Json(Json::starting_at(first))
        } else if is_mostly(&mut |row| diff.take(row)) {
            Self::Diff(Diff::default())
        } else if is_mostly(&mut |row| listing.count(row)) {
            Self::Listing(Listing::new(may_be_file))
        } else if is_mostly(&mut |row| (may_be_file && is_written(row.text)) || is_long_listing(row.text)) {
            Self::Document
        } else {
            Self::Log
        }
    }

    /// Whether the row is part of the shape, which then answers for it.
    pub fn take(&mut self, row: Row) -> bool {
        match self {
            Self::Log | Self::Document => false,
            Self::Binary(binary) => binary.take(row),
            Self::Json(json) => json.take(row),
            Self::Diff(diff) => diff.take(row),
            Self::Listing(listing) => {
                listing.count(row);
                false
            }
        }
    }

    pub fn end(&mut self) {
        if let Self::Json(json) = self {
            json.stop();
        }
    }

    /// What stands for the rows that were taken, in about `budget` characters.
    pub fn excerpts(&self, budget: usize) -> Vec<Excerpt> {
        match self {
            Self::Log | Self::Document | Self::Listing(_) => Vec::new(),
            Self::Binary(binary) => binary.excerpts(),
            Self::Json(json) => json.excerpt(budget).into_iter().collect(),
            Self::Diff(diff) => diff.excerpts(budget),
        }
    }

    /// Lines about the whole, to follow the excerpts.
    pub fn summary(&self, budget: usize) -> String {
        if let Self::Listing(listing) = self { listing.summary(budget) } else { String::new() }
    }
}

/// A row of `ls -l`. One directory has nothing to count, and is read from the top.
fn is_long_listing(line: &str) -> bool {
    matches!(line.as_bytes(), [b'-' | b'd' | b'l', b'r', b'w' | b'-', b'x' | b's' | b'-', b'r' | b'-', ..])
}

/// Whether a line looks like code or prose. A log's lines start at the margin and end without punctuation.
fn is_written(line: &str) -> bool {
    let line = line.trim_end();
    let is_comment_or_markup = line.starts_with(['#', '-', '*', '|', '<', '@']) || line.starts_with("//");
    is_comment_or_markup || line.starts_with([' ', '\t']) || line.ends_with([';', '{', '}', ':', ',', '.', '。'])
}

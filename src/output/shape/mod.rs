//! Cuts for text that is not a log. The start of the text decides which applies; each takes only the rows that fit it,
//! so that an error after a diff, or a warning before JSON, is still chosen as a log's would be.

mod commits;
mod diff;
mod document;
mod json;
mod listing;
mod page;
mod quotes;

use super::call::Origin;
use super::cut::{Budget, Excerpt};
use super::kind::TextKind;
use super::rows::Row;
use crate::dsh::frame::READ_LINE_LIMIT;
use crate::dsh::shell::{self, Prints};
use crate::text::signal::{self, Signals};
use crate::text::source;
use diff::Diff;
use document::{Document, Reading};
use json::Json;
use listing::Listing;
use page::Page;

/// JSON may follow this many lines, such as a response's headers.
const MAX_LINES_BEFORE_JSON: u64 = 30;
const MIN_SENTENCE_WORDS: usize = 8;
const MAX_PARAGRAPH_BYTES: usize = 10_000;
const MAX_LINES_PER_HEADING: usize = 100;

pub enum Shape {
    Log,
    Document(Box<Document>),
    Page(Page),
    Json(Json),
    Diff(Diff),
    /// A search's hits are read from the top too.
    Listing(Listing, Option<Box<Document>>),
}

impl Shape {
    /// `sample` is the start of the text.
    pub fn of(sample: &str, kind: TextKind, origin: &Origin, budget: Budget, signals: Signals) -> Self {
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
        let document = |reading| Box::new(Document::new(reading, budget, signals));
        let (is_search, sought) = (shell::searches(&origin.commands), shell::sought_words(&origin.commands));
        let may_be_file = !origin.is_run() && !origin.is_saved_log();
        let may_be_written = match may_be_file {
            true => !kind.is_report(),
            false => kind == TextKind::Wanted && !origin.has_failed && has_an_author(sample),
        };
        let (mut diff, mut listing) = (Diff::new(), Listing::new(may_be_file));
        if !sought.is_empty() && is_mostly(&mut |row| row.text.len() > READ_LINE_LIMIT) {
            Self::Document(document(Reading::Search(sought)))
        } else if let Some(first) = (1..=MAX_LINES_BEFORE_JSON).find(is_json_from) {
            Self::Json(Json::starting_at(first))
        } else if is_mostly(&mut |row| diff.take(row)) && diff.has_hunks() {
            Self::Diff(Diff::new())
        } else if page::is_page(sample) && origin.prints > Prints::PartOfFiles && !is_search {
            Self::Page(Page::new())
        } else if is_mostly(&mut |row| listing.count(row)) {
            Self::Listing(Listing::new(may_be_file), (is_search && may_be_file).then(|| document(Reading::Written)))
        } else if !origin.has_failed && is_mostly(&mut |row| document::is_branch(row.text)) {
            Self::Document(document(Reading::Tree))
        } else if may_be_written && !is_search && source::has_source(sample) {
            Self::Document(document(Reading::Source))
        } else if is_mostly(&mut |row| is_long_listing(row.text))
            || may_be_written && is_mostly(&mut |row| is_written(row.text))
            || is_search && may_be_file
        {
            Self::Document(document(Reading::Written))
        } else {
            Self::Log
        }
    }

    /// Whether text of this shape is what the call was for, whatever its lines say.
    pub fn is_wanted(&self) -> bool {
        !matches!(self, Self::Log | Self::Listing(_, None))
    }

    pub fn is_source(&self) -> bool {
        matches!(self, Self::Document(document) if document.is_source())
    }

    /// Whether the row is part of the shape, which then answers for it.
    pub fn take(&mut self, row: Row) -> bool {
        match self {
            Self::Log => return false,
            Self::Page(page) => return page.take(row),
            Self::Json(json) => return json.take(row),
            Self::Diff(diff) => return diff.take(row),
            Self::Document(document) => document.take(row),
            Self::Listing(listing, document) => {
                listing.count(row);
                let Some(document) = document else { return false };
                document.take(row);
            }
        }
        true
    }

    pub fn end(&mut self) {
        if let Self::Json(json) = self {
            json.stop();
        }
    }

    /// What stands for the rows that were taken.
    pub fn excerpts(&self, budget: Budget) -> Vec<Excerpt> {
        match self {
            Self::Log | Self::Listing(_, None) => Vec::new(),
            Self::Document(document) => document.excerpts(budget),
            Self::Listing(_, Some(document)) => document.excerpts(budget.within(budget.total() * 3 / 4)),
            Self::Page(page) => page.excerpt(budget.total()).into_iter().collect(),
            Self::Json(json) => json.excerpt(budget.total()).into_iter().collect(),
            Self::Diff(diff) => diff.excerpts(budget.total()),
        }
    }

    /// Lines about the whole, to follow the excerpts.
    pub fn summary(&self, budget: usize) -> String {
        if let Self::Listing(listing, _) = self { listing.summary(budget) } else { String::new() }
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
    is_comment_or_markup
        || is_sentence(line)
        || line.starts_with([' ', '\t'])
        || line.ends_with([';', '{', '}', ':', ',', '.', '。'])
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.trim_end_matches([',', '.', '\r']).chars().all(char::is_alphabetic);
    let words = line.split_whitespace().filter(is_word).count();
    let has_words = words >= MIN_SENTENCE_WORDS && words * 4 >= line.split_whitespace().count() * 3;
    line.len() <= MAX_PARAGRAPH_BYTES && (has_words || line.contains(['，', '。']))
}

/// Programs indent their own reports too. What a person wrote has sentences or definitions.
fn has_an_author(sample: &str) -> bool {
    let prose: usize = sample.lines().filter(|line| is_sentence(line)).map(str::len).sum();
    let headings = sample.lines().filter(|line| signal::is_heading(line)).count();
    prose * 4 >= sample.len() || headings * MAX_LINES_PER_HEADING >= sample.lines().count()
}

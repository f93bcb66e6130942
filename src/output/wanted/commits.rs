//! The commits between the diffs of a history, as `git log -p` prints them. A hunk is shown only under its own.

use super::quotations::Quotations;
use crate::marker::output::Quoted;
use crate::output::rows::{HeldRow, Row};
use crate::text::clip::{chars, start_of};

/// Their headings are more than a result has room for. Later commits are only outlined.
const MAX_COMMITS: usize = 2000;
/// A heading reaches to its subject, and on through its message while it is shorter than this.
const HEADING_CHARS: usize = 240;
const MAX_HEADING_ROWS: usize = 12;
/// Of a subject in the outline. Few are longer.
const QUOTED_CHARS: usize = 100;
/// The shortest hash that git prints by default.
const MIN_HASH_DIGITS: usize = 7;

pub struct Commit {
    pub heading: Vec<HeldRow>,
    pub chars: usize,
}

pub struct Commits {
    pub held: Vec<Commit>,
    pub count: usize,
    /// Each hash and subject, for where there is no room for whole headings.
    pub outline: Quotations,
    is_open: bool,
    has_subject: bool,
    is_heading_whole: bool,
}

/// The hash that a line opens a commit with, and whether its subject follows on that line.
fn hash_of(line: &str) -> Option<(&str, bool)> {
    let named = line.strip_prefix("commit ").or(line.strip_prefix("From "));
    let hash = named.unwrap_or(line).split([' ', '\r']).next()?;
    (hash.len() >= MIN_HASH_DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .then_some((hash, named.is_none()))
}

impl Commits {
    pub fn new() -> Self {
        let outline = Quotations::new(Quoted::Outline);
        Self { held: Vec::new(), count: 0, outline, is_open: false, has_subject: false, is_heading_whole: false }
    }

    /// A diff has begun.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Whether a row that is no part of a diff belongs to a commit.
    pub fn take(&mut self, row: Row) -> bool {
        let had_subject = self.has_subject;
        if let Some((hash, has_subject)) = hash_of(row.text) {
            let shown =
                if has_subject { row.text } else { &row.text[..row.text.find(hash).unwrap_or(0) + hash.len().min(12)] };
            self.outline.add(row.number, 0, start_of(shown.trim_end(), QUOTED_CHARS));
            (self.is_open, self.has_subject, self.is_heading_whole) = (true, has_subject, true);
            self.count += 1;
            if self.count <= MAX_COMMITS {
                self.held.push(Commit { heading: vec![HeldRow::of(row)], chars: chars(row.text) + 1 });
            }
            return true;
        }
        if !self.is_open {
            return row.text.trim().is_empty() && self.count > 0;
        }
        if !had_subject && (row.text.starts_with("    ") || row.text.starts_with("Subject: ")) {
            self.outline.add(row.number, 0, start_of(row.text.trim(), QUOTED_CHARS));
            self.has_subject = true;
        }
        if let Some(commit) = self.held.get_mut(self.count - 1)
            && self.is_heading_whole
        {
            let length = commit.chars + chars(row.text) + 1;
            let has_room = !had_subject || length <= HEADING_CHARS || row.text.trim().is_empty();
            self.is_heading_whole = has_room && commit.heading.len() < MAX_HEADING_ROWS;
            if self.is_heading_whole {
                commit.heading.push(HeldRow::of(row));
                commit.chars = length;
            }
        }
        true
    }
}

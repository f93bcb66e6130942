//! A list of paths: counts what lies under each directory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::marker::output::{self as marker, Span};
use crate::output::rows::Row;
use crate::text::clip::chars;

/// A longer line is not taken for a path.
const MAX_PATH_BYTES: usize = 400;
/// Deeper directories are counted only with their parents.
const MAX_DEPTH: usize = 12;
/// Each level down may add directories while fewer than this many, divided by its depth, are known.
const MAX_DIRECTORIES: usize = 40_000;

#[derive(Clone, Copy)]
struct Entries {
    count: u64,
    span: Span,
}

#[derive(Default)]
pub struct Listing {
    /// The directory that `ls -R` last named.
    heading: Option<String>,
    directories: BTreeMap<String, Entries>,
}

impl Listing {
    /// Whether the row belongs in a listing.
    pub fn count(&mut self, row: Row) -> bool {
        let text = row.text.trim();
        // `du` and `wc` put a number first.
        let sized = text.split_once([' ', '\t']).filter(|(size, _)| size.starts_with(|c: char| c.is_ascii_digit()));
        let text = sized.map_or(text, |(_, path)| path.trim_start());
        let path = match text.split_once(':') {
            Some((path, "")) if is_path(path) || path == "." => {
                self.heading = Some(format!("{}/", path.trim_end_matches('/')));
                return true;
            }
            _ if is_path(text) => text,
            _ if text.is_empty() || text.contains(": ") => return false,
            _ => match &self.heading {
                Some(heading) if !text.contains(' ') || text.starts_with(['-', 'd', 'l']) => heading,
                _ => return false,
            },
        };
        for (depth, (end, _)) in (1..=MAX_DEPTH).zip(path.match_indices(['/', '\\'])) {
            if let Some(entries) = self.directories.get_mut(&path[..=end]) {
                entries.count += 1;
                entries.span.last = row.number;
            } else if self.directories.len() < MAX_DIRECTORIES / depth.min(4) {
                let span = Span { first: row.number, last: row.number };
                self.directories.insert(path[..=end].into(), Entries { count: 1, span });
            }
        }
        true
    }

    pub fn summary(&self, mut budget: usize) -> String {
        let all: Vec<_> = self.directories.iter().collect();
        // A directory says nothing new if all that it holds is in one of its own, which sorts right after it.
        let is_telling = |&at: &usize| {
            all.get(at + 1).is_none_or(|next| !next.0.starts_with(all[at].0) || next.1.count < all[at].1.count)
        };
        let mut largest: Vec<_> = (0..all.len()).filter(is_telling).collect();
        largest.sort_by_key(|&at| Reverse(all[at].1.count));
        let mut shown = BTreeMap::new();
        for (path, entries) in largest.into_iter().map(|at| all[at]) {
            let line = marker::directory(path, entries.count, entries.span) + "\n";
            let Some(left) = budget.checked_sub(chars(&line)) else { break };
            budget = left;
            shown.insert(path, line);
        }
        let lines: String = shown.into_values().collect();
        if lines.is_empty() { lines } else { format!("{}\n{lines}", marker::DIRECTORIES) }
    }
}

/// Spaces are allowed only in a path that starts as no sentence does.
pub fn is_path(text: &str) -> bool {
    let from_root = text.get(1..).and_then(|rest| rest.strip_prefix(':')).unwrap_or(text);
    let is_rooted = from_root.trim_start_matches('.').starts_with(['/', '\\']) && !from_root.starts_with("//");
    text.len() <= MAX_PATH_BYTES
        && text.contains(['/', '\\'])
        && !from_root.contains([':', '"', '\t'])
        && (!text.contains(' ') || (is_rooted && text.matches(' ').count() < 4))
}

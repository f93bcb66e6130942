//! The text around what a search found in lines that are too long to show.

use super::quotes::Quotes;
use crate::marker::output::Quoted;
use crate::output::rows::Row;
use crate::text::clip::boundary_before;

/// How much is quoted on each side of a match.
const AROUND_MATCH_BYTES: usize = 120;
const MAX_WORDS: usize = 8;

pub struct Matches {
    /// In lower case.
    words: Vec<String>,
    pub quotes: Quotes,
    is_mid_line: bool,
}

impl Matches {
    /// Looks for the longest plain word of each alternative of the patterns.
    pub fn new(patterns: &[String]) -> Self {
        let longest = |alternative: &str| {
            let classes = ["\\b", "\\s", "\\w", "\\d"].iter();
            let plain = classes.fold(alternative.to_ascii_lowercase(), |text, class| text.replace(class, " "));
            let words = plain.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.max_by_key(|word| word.len()).filter(|word| word.len() > 1).map(str::to_owned)
        };
        let words = patterns.iter().flat_map(|pattern| pattern.split('|')).filter_map(longest);
        Self { words: words.take(MAX_WORDS).collect(), quotes: Quotes::new(Quoted::Matches), is_mid_line: false }
    }

    /// Quotes the start of each line, which says where it was found, and the text around each match further on.
    pub fn read(&mut self, row: Row) {
        let starts_line = !std::mem::replace(&mut self.is_mid_line, row.is_wrapped);
        let lower = row.text.to_ascii_lowercase();
        let matches = self.words.iter().flat_map(|word| lower.match_indices(word.as_str()));
        let mut places: Vec<_> =
            matches.map(|(at, word)| (at, at + word.len())).chain(starts_line.then_some((0, 0))).collect();
        places.sort_unstable();
        let mut quoted = 0;
        for (from, to) in places {
            if to > quoted || quoted == 0 {
                let start = boundary_before(row.text, from.saturating_sub(AROUND_MATCH_BYTES));
                quoted = boundary_before(row.text, to + AROUND_MATCH_BYTES);
                let ellipsis = |goes_on| if goes_on { "…" } else { "" };
                let (before, after) = (start > 0 || !starts_line, quoted < row.text.len() || row.is_wrapped);
                let text = [ellipsis(before), row.text[start..quoted].trim_end(), ellipsis(after)].concat();
                self.quotes.add(row.number, 0, &text);
            }
        }
    }
}

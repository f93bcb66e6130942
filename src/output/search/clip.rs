//! Finds what a search looked for in a line, and shortens a long line to the text around that.

use regex::Regex;

use crate::marker::output as marker;
use crate::settings::compile_pattern;
use crate::text::clip::{boundary_before, chars};

/// A line of source or prose is seldom longer. A longer one is minified code or data.
const LONG_LINE_BYTES: usize = 400;
/// On each side of a match: about one line of source.
const AROUND_MATCH_BYTES: usize = 100;
/// Each is compiled up to three times, so a command with more has only its first ones read.
const MAX_PATTERNS: usize = 8;

/// Each way in which the search's patterns may have been meant.
pub struct Sought(Vec<Regex>);

impl Sought {
    pub fn new(patterns: &[String]) -> Self {
        let readings = |pattern: &String| {
            // In grep's basic syntax, a backslash gives these characters their meaning.
            let basic = pattern.replace(r"\|", "|").replace('(', "[(]").replace(')', "[)]");
            [pattern.clone(), basic.replace(r"\[(]", "(").replace(r"\[)]", ")"), regex::escape(pattern)]
        };
        let mut readings: Vec<_> = patterns.iter().take(MAX_PATTERNS).flat_map(readings).collect();
        readings.dedup();
        Self(readings.iter().filter_map(|reading| compile_pattern(reading).ok()).collect())
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|pattern| pattern.is_match(text))
    }

    /// The text around the first `most` matches, or else the start, with a count for each part that is left out.
    pub fn clipped(&self, text: &str, most: usize) -> String {
        if text.len() <= LONG_LINE_BYTES {
            return text.into();
        }
        let pattern = self.0.iter().find(|pattern| pattern.is_match(text));
        let matches = pattern.into_iter().flat_map(|pattern| pattern.find_iter(text)).map(|found| found.range());
        let (mut clipped, mut shown_to, mut parts) = (String::new(), 0, 0);
        let skip = |clipped: &mut String, hidden: &str| {
            let gap = marker::characters(chars(hidden));
            clipped.push_str(if hidden.len() > gap.len() { &gap } else { hidden });
        };
        for found in matches.chain(pattern.is_none().then_some(0..AROUND_MATCH_BYTES)) {
            if found.end <= shown_to && parts > 0 {
                continue;
            }
            let start = boundary_before(text, found.start.saturating_sub(AROUND_MATCH_BYTES)).max(shown_to);
            let end = found.end.min(found.start + AROUND_MATCH_BYTES) + AROUND_MATCH_BYTES;
            skip(&mut clipped, &text[shown_to..start]);
            shown_to = boundary_before(text, end).max(start);
            clipped.push_str(&text[start..shown_to]);
            parts += 1;
            if parts == most {
                break;
            }
        }
        skip(&mut clipped, &text[shown_to..]);
        clipped
    }
}

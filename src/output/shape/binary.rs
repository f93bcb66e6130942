//! Binary noise: each stretch of it becomes one line.

use crate::marker::output::{self as marker, Span};
use crate::output::cut::Excerpt;
use crate::output::rows::Row;

/// Noise has short rows that happen to be printable. Up to this many in a row are taken for noise too.
const MAX_CLEAN_ROWS: u64 = 16;
const MAX_STRETCHES: usize = 8;

/// Whether more than a tenth of the text is control characters, or bytes that were not UTF-8.
pub fn is_noise(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=7 | 14..=26 | 28..=31)).count();
    let undecodable = if text.is_ascii() { 0 } else { text.matches(char::REPLACEMENT_CHARACTER).count() };
    (controls + undecodable) * 10 > text.len() - 2 * undecodable
}

#[derive(Default)]
pub struct Binary {
    stretches: Vec<Span>,
}

impl Binary {
    pub fn take(&mut self, row: Row) -> bool {
        if !is_noise(row.text) {
            return false;
        }
        let is_full = self.stretches.len() == MAX_STRETCHES;
        match self.stretches.last_mut() {
            Some(span) if is_full || row.number - span.last <= MAX_CLEAN_ROWS => span.last = row.number,
            _ => self.stretches.push(Span { first: row.number, last: row.number }),
        }
        true
    }

    pub fn covers(&self, row: u64) -> bool {
        self.stretches.iter().any(|span| (span.first..=span.last).contains(&row))
    }

    pub fn excerpts(&self) -> Vec<Excerpt> {
        self.stretches.iter().map(|&span| Excerpt::whole(span, marker::binary(span))).collect()
    }
}

//! Parts of omitted lines, each with its line number. They follow the marker of their gap, and cost much less than a
//! gap of their own would.

use std::ops::Range;

use crate::marker::output::{self as marker, Finding, Quoted, Span};
use crate::output::excerpt::Excerpt;
use crate::text::clip::chars;

/// Quotations of the first rank are held up to this size, and others up to half of it.
const MAX_HELD_BYTES: usize = 1 << 20;

struct Quotation {
    row: u64,
    /// Lower ranks are shown first.
    rank: usize,
    text: String,
}

pub struct Quotations {
    kind: Quoted,
    quotes: Vec<Quotation>,
    bytes: usize,
    has_lost_some: bool,
}

/// The quotations that a budget buys, in order.
pub struct ChosenQuotations<'a> {
    kind: Quoted,
    quotes: Vec<&'a Quotation>,
    is_complete: bool,
}

impl Quotations {
    pub fn new(kind: Quoted) -> Self {
        Self { kind, quotes: Vec::new(), bytes: 0, has_lost_some: false }
    }

    pub fn add(&mut self, row: u64, rank: usize, text: &str) {
        if self.bytes >= if rank == 0 { MAX_HELD_BYTES } else { MAX_HELD_BYTES / 2 } {
            self.has_lost_some = true;
            return;
        }
        let text = marker::quotation(row, text);
        self.bytes += text.len();
        self.quotes.push(Quotation { row, rank, text });
    }

    pub fn choose(&self, rows: Range<u64>, mut budget: usize) -> ChosenQuotations<'_> {
        let mut quotes: Vec<_> =
            self.quotes.iter().enumerate().filter(|(_, quote)| rows.contains(&quote.row)).collect();
        quotes.sort_by_key(|(_, quote)| quote.rank);
        let mut fits =
            |quote: &Quotation| budget.checked_sub(chars(&quote.text) + 1).map(|left| budget = left).is_some();
        let fitting = quotes.iter().take_while(|(_, quote)| fits(quote)).count();
        let is_complete = fitting == quotes.len() && !self.has_lost_some;
        quotes.truncate(fitting);
        quotes.sort_by_key(|&(at, _)| at);
        ChosenQuotations { kind: self.kind, quotes: quotes.into_iter().map(|(_, quote)| quote).collect(), is_complete }
    }
}

impl ChosenQuotations<'_> {
    pub fn chars(&self) -> usize {
        self.quotes.iter().map(|quote| chars(&quote.text) + 1).sum()
    }

    /// The marker of a gap with its quotations, if it has any.
    pub fn gap(&self, span: Span, findings: &[(usize, Finding)]) -> Option<Excerpt> {
        let [from, to] = [span.first, span.last + 1].map(|row| self.quotes.partition_point(|quote| quote.row < row));
        let texts: Vec<_> = self.quotes[from..to].iter().map(|quote| quote.text.as_str()).collect();
        (from < to)
            .then(|| Excerpt::marker(span, marker::quoted_gap(span, findings, self.kind, &texts, self.is_complete)))
    }
}

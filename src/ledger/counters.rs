//! A ledger's entries, added up since the last `/diet reset`.

use std::collections::VecDeque;

use serde::Serialize;
use ts_rs::TS;

use super::entry::{ByRule, OutputNote, RequestRow};
use super::slot::Tokens;

/// More requests than the tab's chart has pixels.
const MAX_POINTS: usize = 2000;

/// The tokens of one request.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Point {
    /// Counts from 1.
    pub request: u64,
    pub stock: u64,
    pub sent: u64,
    pub sweep: bool,
    /// It only fetched something back, so stock DSH would not have made it.
    pub is_fetch_back: bool,
}

#[derive(Default)]
pub struct Counters {
    pub requests: u64,
    pub sweeps: u64,
    pub fetch_backs: u64,
    pub tokens: Tokens,
    pub inspected: u64,
    pub output: OutputNote,
    pub saved: ByRule,
    /// The latest requests.
    pub series: VecDeque<Point>,
}

pub fn push_within<T>(queue: &mut VecDeque<T>, item: T, max: usize) {
    queue.push_back(item);
    queue.drain(..queue.len().saturating_sub(max));
}

impl Counters {
    pub fn add_request(&mut self, row: &RequestRow) {
        self.requests += 1;
        self.sweeps += u64::from(row.swept);
        for (rule, saved) in &row.saved {
            *self.saved.entry(rule.clone()).or_default() += saved;
        }
        let point = Point {
            request: self.requests,
            stock: row.stock.sent,
            sent: row.usage.sent,
            sweep: row.swept,
            is_fetch_back: row.wasted_output.is_some(),
        };
        push_within(&mut self.series, point, MAX_POINTS);
    }

    pub fn add_output(&mut self, note: &OutputNote) {
        let total = &mut self.output;
        self.inspected += 1;
        total.chars_in += note.chars_in;
        total.chars_out += note.chars_out;
        total.tokens_in += note.tokens_in;
        total.tokens_out += note.tokens_out;
        total.normalized += note.normalized;
        total.folded += note.folded;
        total.cut += note.cut;
    }
}

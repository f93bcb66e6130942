//! What a session cost, and what stock DSH would have. It rests on the provider's usage, and our rebuilds are ours.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::context::Route;
use super::pressure::Size;
use super::record::Rule;

const MAX_POINTS: usize = 2000;
const MAX_SNAPSHOTS: usize = 20;
const WATCHED_REPLIES: usize = 10;
const TOO_MANY_EMPTY: usize = 3;
/// Until the provider has counted about this many tokens, the estimator's own scale has the greater weight.
const PRIOR_TOKENS: u64 = 500;

/// The provider's figures for one request.
#[derive(Deserialize)]
pub struct Usage {
    pub sent: u64,
    pub cached: u64,
}

/// Our estimates for one request, taken as it leaves.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Estimate {
    pub route: Route,
    pub sent: i64,
    /// The same messages as DSH logged them.
    pub logged: i64,
    /// What each rule kept out.
    pub saved: [i64; Rule::ALL.len()],
    /// What follows the last reply, and so was never cached: as sent, as logged, and what the output rule took from it.
    pub fresh_sent: i64,
    pub fresh_logged: i64,
    pub fresh_output: i64,
    pub has_reply: bool,
    pub swept: bool,
}

impl Estimate {
    /// The same request as DSH logged it.
    pub fn untrimmed(self) -> Self {
        let saved = Rule::ALL.map(|rule| if rule == Rule::Output { self.saved[rule as usize] } else { 0 });
        Self { sent: self.logged, fresh_sent: self.fresh_logged, saved, swept: false, ..self }
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tokens {
    sent: u64,
    cached: u64,
    stock: u64,
    stock_cached: u64,
}

/// What the output rule did to one result or, added up, to all.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OutputNote {
    pub chars_in: i64,
    pub chars_out: i64,
    pub tokens_in: i64,
    pub tokens_out: i64,
    pub normalized: i64,
    pub folded: i64,
    pub cut: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

/// What `/diet reset` clears.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Counters {
    pub requests: u64,
    pub sweeps: u64,
    pub tokens: Tokens,
    pub inspected: u64,
    pub output: OutputNote,
    pub saved: [i64; Rule::ALL.len()],
    /// Stock and sent tokens of the latest requests, and whether each followed a sweep.
    pub series: VecDeque<(u64, u64, bool)>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ledger {
    pub format: u64,
    pub counters: Counters,
    /// Results that the output rule changed, by call id: tokens in, tokens out and the archive path.
    pub outputs: BTreeMap<String, (i64, i64, Option<String>)>,
    /// The last request, and the provider's count of it.
    pub last: Option<(Estimate, u64)>,
    /// Changes in size from request to request, added up: by the provider's count and by ours.
    counted: u64,
    estimated: u64,
    /// Whether each of the latest replies to swept thinking was empty.
    pub empty_replies: VecDeque<bool>,
    /// Reports as `/diet` saw them, by command id.
    pub snapshots: VecDeque<(String, Value)>,
}

fn push_within<T>(queue: &mut VecDeque<T>, item: T, max: usize) {
    queue.push_back(item);
    queue.drain(..queue.len().saturating_sub(max));
}

impl Ledger {
    /// Turns our estimate into the provider's tokens.
    pub fn scaled(&self, estimate: i64) -> i64 {
        let scale = (self.counted + PRIOR_TOKENS) as f64 / (self.estimated + PRIOR_TOKENS) as f64;
        (estimate as f64 * scale.clamp(0.25, 4.0)) as i64
    }

    /// The size of a request, given our estimates of its messages. None before the provider has counted one.
    pub fn size(&self, sent: u64, logged: u64) -> Option<Size> {
        let (last, counted) = self.last.as_ref()?;
        let overhead = (*counted as i64 - self.scaled(last.sent)).max(0);
        let total = |estimate: u64| (overhead + self.scaled(estimate as i64)) as u64;
        Some(Size { sent: total(sent), untrimmed: total(logged) })
    }

    pub fn note_output(&mut self, call_id: String, note: OutputNote) {
        let total = &mut self.counters.output;
        self.counters.inspected += 1;
        total.chars_in += note.chars_in;
        total.chars_out += note.chars_out;
        total.tokens_in += note.tokens_in;
        total.tokens_out += note.tokens_out;
        total.normalized += note.normalized;
        total.folded += note.folded;
        total.cut += note.cut;
        if note.tokens_in != note.tokens_out || note.file.is_some() {
            self.outputs.insert(call_id, (note.tokens_in, note.tokens_out, note.file));
        }
    }

    pub fn output_saving(&self, call_id: &str) -> i64 {
        self.outputs.get(call_id).map_or(0, |(tokens_in, tokens_out, _)| tokens_in - tokens_out)
    }

    pub fn note_request(&mut self, request: Estimate, usage: &Usage) {
        if let Some((last, counted)) = self.last.as_ref().filter(|(last, _)| last.route.name() == request.route.name())
        {
            self.counted += usage.sent.abs_diff(*counted);
            self.estimated += request.sent.abs_diff(last.sent);
        }
        let saved = request.saved.map(|tokens| self.scaled(tokens));
        let stock = (usage.sent as i64 + saved.iter().sum::<i64>()).max(0) as u64;
        self.charge(usage, stock, self.stock_cached(&request, usage, stock));
        let counters = &mut self.counters;
        counters.requests += 1;
        counters.sweeps += u64::from(request.swept);
        counters.saved.iter_mut().zip(saved).for_each(|(total, saved)| *total += saved);
        push_within(&mut counters.series, (stock, usage.sent, request.swept), MAX_POINTS);
        self.last = Some((request, usage.sent));
    }

    /// How much of its request stock DSH would have found in the cache.
    fn stock_cached(&self, request: &Estimate, usage: &Usage, stock: u64) -> u64 {
        let removed_from_old = request.logged - request.fresh_logged - (request.sent - request.fresh_sent);
        let (lost_anyway, removed_before) = match &self.last {
            Some((last, _)) => {
                (last.route.name() != request.route.name() || request.logged < last.logged, last.logged - last.sent)
            }
            None => (!request.has_reply, 0),
        };
        let old_sent = usage.sent as i64 - self.scaled(request.fresh_sent);
        let cached = if lost_anyway {
            usage.cached as i64
        } else if removed_from_old != removed_before {
            // We rewrote the past, and stock DSH would have missed only what is new.
            stock as i64 - self.scaled(request.fresh_logged + request.fresh_output)
        } else if usage.cached as i64 * 2 < old_sent {
            // The provider dropped its cache, and would have dropped stock DSH's too.
            usage.cached as i64
        } else {
            usage.cached as i64
                + self.scaled(removed_from_old + request.saved[Rule::Output as usize] - request.fresh_output)
        };
        (cached.max(0) as u64).min(stock)
    }

    /// A compaction request that was sent untrimmed misses a cache that stock DSH would have hit.
    pub fn note_compaction(&mut self, usage: &Usage, removed: i64) {
        let had_trimmed = self.last.as_ref().is_some_and(|(last, _)| last.sent != last.logged);
        let stock = (usage.sent as i64 + self.scaled(removed)).max(0) as u64;
        self.charge(usage, stock, if had_trimmed { stock } else { usage.cached });
    }

    fn charge(&mut self, usage: &Usage, stock: u64, stock_cached: u64) {
        let tokens = &mut self.counters.tokens;
        tokens.sent += usage.sent;
        tokens.cached += usage.cached.min(usage.sent);
        tokens.stock += stock;
        tokens.stock_cached += stock_cached.min(stock);
    }

    /// Our input cost and stock DSH's, in cached tokens.
    pub fn costs(&self, miss_ratio: f64) -> (u64, u64) {
        let Tokens { sent, cached, stock, stock_cached } = self.counters.tokens;
        let cost = |all: u64, cached: u64| cached + (all.saturating_sub(cached) as f64 * miss_ratio) as u64;
        (cost(sent, cached), cost(stock, stock_cached))
    }

    /// Notes a reply to swept thinking, and says whether too many were empty.
    pub fn note_reply(&mut self, empty: bool) -> bool {
        push_within(&mut self.empty_replies, empty, WATCHED_REPLIES);
        let too_many = self.empty_replies.iter().filter(|&&empty| empty).count() >= TOO_MANY_EMPTY;
        if too_many {
            self.empty_replies.clear();
        }
        too_many
    }

    pub fn snapshot(&self, command_id: &str) -> Option<&Value> {
        self.snapshots.iter().rev().find(|(id, _)| id == command_id).map(|(_, report)| report)
    }

    pub fn keep_snapshot(&mut self, command_id: String, report: Value) {
        push_within(&mut self.snapshots, (command_id, report), MAX_SNAPSHOTS);
    }
}

//! How large stock DSH's history would be. It is larger than ours, so DSH would prune and compact it sooner.

use serde::{Deserialize, Serialize};

use super::pressure::Size;
use crate::models::route::Route;

/// On its defaults, DSH's pruner cuts a result of over `PRUNED_FROM_CHARS` to `PRUNED_TO_CHARS`.
const PRUNED_FROM_CHARS: f64 = 8192.0;
const PRUNED_TO_CHARS: f64 = 5120.0;
/// A guess, and small beside what a compaction keeps.
const SUMMARY_TOKENS: i64 = 1000;

/// In the provider's tokens, as of one request.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StockLog {
    pub size: i64,
    /// How much larger it is than our own history untrimmed. 0 until one of the two is compacted without the other.
    pub offset: i64,
    /// What the pruner would take, and where the first of that starts.
    prunable: i64,
    before_prunable: i64,
}

/// What one request of ours tells of stock DSH's.
pub struct StockStep<'a> {
    pub route: &'a Route,
    pub sent: i64,
    pub untrimmed: i64,
    /// The last reply, and all that has come since.
    pub added: i64,
    pub prunable: i64,
    /// The tools and the system prompt.
    pub header: i64,
    /// DSH has pruned or compacted our history since the last request, which had this size.
    pub rewritten_after: Option<i64>,
}

/// Stock DSH has pruned or compacted, and we have not.
pub struct Shrunk {
    /// The start that stays as it was.
    pub kept: i64,
    /// The input of the request for the summary.
    pub summarized: i64,
}

/// The share of a result that the pruner would take.
pub fn prunable_share(chars: f64) -> f64 {
    if chars > PRUNED_FROM_CHARS { 1.0 - PRUNED_TO_CHARS / chars } else { 0.0 }
}

impl StockLog {
    /// Whether a compaction of a history of `sent` tokens is ours alone. One that a person asks for happens to both.
    pub fn stays_when_we_compact(&self, sent: i64, added: i64, route: &Route) -> bool {
        let ours = Size { sent: (sent + added) as u64, untrimmed: (self.size - self.offset + added) as u64 };
        self.offset != 0 && (ours.is_near_compaction(route) || ours.log_nears_window(route))
    }

    pub fn advance(&mut self, step: &StockStep) -> Option<Shrunk> {
        let route = step.route;
        match step.rewritten_after {
            Some(sent) if self.stays_when_we_compact(sent, step.added, route) => {
                self.offset = self.size + step.added - step.untrimmed
            }
            Some(_) => *self = Self::default(),
            None => {}
        }
        if self.prunable == 0 {
            self.before_prunable = self.size;
        }
        self.prunable += if route.compaction.prunes { step.prunable } else { 0 };
        self.size = step.untrimmed + self.offset;
        let threshold = route.compaction_threshold() as i64;
        if route.window == 0 || self.size < threshold || self.size == step.sent {
            return None;
        }
        let mut shrunk = Shrunk { kept: self.before_prunable, summarized: 0 };
        self.size -= std::mem::take(&mut self.prunable);
        if self.size >= threshold {
            let retained = (route.retained_tokens() as i64).max(step.added);
            shrunk = Shrunk { kept: step.header, summarized: self.size - retained };
            self.size = step.header + SUMMARY_TOKENS + retained;
        }
        self.offset = self.size - step.untrimmed;
        Some(shrunk)
    }
}

//! The lines of a stored ledger. It is only ever appended to, so two processes cannot undo each other's counts.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::models::route::Route;

pub const FORMAT: u64 = 2;

/// Tokens by the name of the rule that saved them. A name that this version does not know is kept.
pub type ByRule = BTreeMap<String, i64>;

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Entry {
    /// Comes before the first entry of that format.
    Format {
        format: u64,
    },
    Request(Row),
    Compaction(Row),
    Output {
        time: u64,
        call_id: String,
        note: OutputNote,
    },
    /// A reply to swept thinking. Written only while empty ones are being counted.
    Reply {
        empty: bool,
    },
    /// The watchdog has acted on the empty replies so far.
    RepliesSettled,
    /// The report that a `/diet` card shows, in the shape of the release that made it.
    Snapshot(Snapshot),
    /// `/diet reset`.
    Reset {
        time: u64,
    },
    /// The start of a fork's ledger.
    Inherited(Memory),
}

/// One request that the provider counted.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// When its reply ended, in milliseconds since 1970.
    pub time: u64,
    pub route: Route,
    pub usage: Usage,
    /// What stock DSH would have sent, by our estimate.
    pub stock: Input,
    pub saved: ByRule,
    /// Whether it carried a new sweep.
    pub swept: bool,
    pub estimate: Sizes,
}

/// The provider's count of one request's tokens.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
pub struct Usage {
    /// All of the input, whether cached or not.
    pub sent: u64,
    pub cached: u64,
    /// Input that was charged as a write to the cache.
    pub written: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Input {
    pub sent: u64,
    pub cached: u64,
}

/// Our estimate of some messages' tokens: as they are sent, and as DSH logged them.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
pub struct Sizes {
    pub sent: i64,
    pub logged: i64,
}

impl Sizes {
    pub fn removed(self) -> i64 {
        self.logged - self.sent
    }
}

/// What the output rule did to one result or, added up, to all. "In" is what stock DSH would have logged.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct OutputNote {
    pub chars_in: i64,
    pub chars_out: i64,
    pub tokens_in: i64,
    pub tokens_out: i64,
    /// Characters that each pass removed.
    pub normalized: i64,
    pub folded: i64,
    pub cut: i64,
    /// Where the whole text is, if it was cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    pub command_id: String,
    pub report: Value,
}

/// A result that the output rule changed.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TrimmedOutput {
    pub tokens_in: i64,
    pub tokens_out: i64,
    pub file: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct LastRequest {
    pub route: Route,
    pub estimate: Sizes,
    /// The provider's count of it.
    pub counted: u64,
}

/// What a ledger knows besides its counters. A reset keeps it, and a fork starts from it.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Memory {
    /// By call id.
    pub outputs: BTreeMap<String, TrimmedOutput>,
    pub last: Option<LastRequest>,
    /// Changes in size from request to request, added up: by the provider's count and by ours.
    pub counted: u64,
    pub estimated: u64,
    /// Whether each of the latest replies to swept thinking was empty.
    pub empty_replies: VecDeque<bool>,
    pub snapshots: VecDeque<Snapshot>,
}

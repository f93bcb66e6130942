//! The lines of a stored ledger. It is only ever appended to, so two processes cannot undo each other's counts.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::cache::Caching;
use super::density::{Amount, Fit, Sample};
use super::stock_log::StockLog;
use crate::fetch_back::FetchBack;
use crate::models::route::Route;
use crate::sentence::Answer;
use crate::settings::SettingsPatch;

/// The format that this version writes. `format1` reads the earlier one.
pub const FORMAT: u64 = 2;

/// Tokens by the name of the rule that saved them. A name that this version does not know is kept.
pub type ByRule = BTreeMap<String, i64>;

/// Stands among the rules' names for what the model fetched back, which is a loss.
pub const FETCH_BACK: &str = "fetchBack";
/// The same for what changes of the history have cost in cache rebuilds.
pub const REBUILDS: &str = "other";
/// The same for the tokens by which a compaction has made one of the two histories shorter than the other.
pub const COMPACTION: &str = "compaction";

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Entry {
    /// Comes before the first entry of that format.
    Format {
        format: u64,
    },
    /// The options about money that a person has set, for a report that is made while no DSH runs.
    Pricing {
        options: SettingsPatch,
    },
    Request(RequestRow),
    Compaction(RequestRow),
    Output {
        time: u64,
        call_id: String,
        note: OutputNote,
    },
    FetchBack(FetchBack),
    /// A reply to swept thinking. Written only while empty ones are being counted.
    Reply {
        empty: bool,
    },
    /// The watchdog has acted on the empty replies so far.
    RepliesSettled,
    /// The report that a `/diet` card shows, in the shape of the release that made it.
    Snapshot(Snapshot),
    /// Trimmed items that a compaction is about to take, for the tab.
    Items {
        items: Vec<Value>,
    },
    /// `/diet reset`.
    Reset {
        time: u64,
    },
    /// The start of a fork's ledger.
    Inherited(Memory),
}

/// One request.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RequestRow {
    /// When its reply ended, in milliseconds since 1970.
    pub time: u64,
    /// Counts from 1, so that rows which were lost can be counted. 0 in rows from version 0.1.
    pub number: u64,
    pub route: Route,
    /// The provider's, but for what `doubts` says that we had to assume.
    pub usage: Usage,
    /// What stock DSH would have sent, by our estimate.
    pub stock: Input,
    pub stock_log: StockLog,
    /// The input of a request for a summary that stock DSH alone would have made before it.
    #[serde(skip_serializing_if = "is_zero")]
    pub stock_summary: u64,
    pub saved: ByRule,
    /// The part of `saved` that stock DSH would have sent for the first time, and so at the full price.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub saved_fresh: ByRule,
    /// Only where the request is the last one and its reply, with new results as they were logged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
    /// The output of the reply before, if that did nothing but fetch back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wasted_output: Option<u64>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub doubts: BTreeSet<Doubt>,
    /// Whether it carried a new sweep.
    pub swept: bool,
    pub estimate: Sizes,
    pub messages: usize,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Something that a figure assumes or leaves out.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Doubt {
    /// The provider has reported no cache, and is taken to have one.
    NoCacheFigures,
    /// A request was cancelled before its usage came, and is taken to have been billed.
    UnreportedRequest,
    /// The conversation has replies that the ledger lacks, as when it could not be written.
    MissingRequests,
    /// Stock DSH would have compacted by now, so version 0.1 claimed no saving.
    StockWouldCompact,
    /// Stock DSH would have compacted at another time than we did, and its cost since then is our estimate.
    StockCompacted,
    /// A reseller sells the model under its maker's id, and is taken to charge the same.
    AssumedPrices,
    /// Peak prices were charged in a year whose holidays we do not have.
    UnknownHolidays,
    /// The forecast had only what was left of an output after DSH had cut it.
    CutByDsh,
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

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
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
    /// Null for a command that shows no figures.
    pub report: Value,
    #[serde(default)]
    pub answer: Option<Answer>,
}

/// A result that the output rule changed.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TrimmedOutput {
    pub tokens_in: i64,
    pub tokens_out: i64,
    pub file: Option<String>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct LastRequest {
    pub time: u64,
    pub route: Route,
    pub estimate: Sizes,
    pub messages: usize,
    /// The provider's count of it, and of its reply.
    pub counted: u64,
    pub output: u64,
    pub number: u64,
    pub stock_log: StockLog,
    /// It was the parent's, and a fork may start from a point long before it.
    #[serde(skip)]
    pub is_inherited: bool,
}

/// What a ledger knows besides its counters. A reset keeps it, and a fork starts from it.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Memory {
    /// By call id.
    pub outputs: BTreeMap<String, TrimmedOutput>,
    /// Oldest first.
    pub fetch_backs: Vec<FetchBack>,
    pub last: Option<LastRequest>,
    #[serde(skip)]
    pub last_by_route: BTreeMap<String, LastRequest>,
    /// The routes that have ever reported a cache.
    pub caching_routes: BTreeSet<String>,
    /// By route.
    pub caching: BTreeMap<String, Caching>,
    /// Changes in size from request to request, added up: by the provider's count and by ours.
    pub counted: u64,
    pub estimated: u64,
    /// Of the rows' samples.
    pub fit: Fit,
    /// All that Output has taken.
    pub taken: Amount,
    /// Whether each of the latest replies to swept thinking was empty.
    pub empty_replies: VecDeque<bool>,
    pub snapshots: VecDeque<Snapshot>,
}

//! Why a session is left out of a forecast.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SkipReason {
    /// Its usage is that of trimmed requests, so it does not show what stock DSH costs.
    RanWithDiet,
    Damaged,
    /// DSH is writing it, or died while it did.
    HalfWritten,
    /// Its format is one that this version does not read.
    Newer,
    Older,
    Sqlite,
    /// A fault of ours.
    Failed,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Skip {
    pub reason: SkipReason,
    /// In English, and empty where the reason says it all.
    pub cause: String,
}

impl Skip {
    pub fn new(reason: SkipReason, cause: impl ToString) -> Self {
        Self { reason, cause: cause.to_string() }
    }
}

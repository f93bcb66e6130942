//! Why a session is left out of a forecast.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::figures::counted;
use crate::sentence::{Sentence, say};

/// Of the logs that are skipped for one reason, this many are named.
const NAMED_LOGS: usize = 5;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SkipReason {
    /// Its usage is that of trimmed requests, so it does not show what stock DSH costs.
    RanWithDiet,
    Damaged,
    /// Its format is one that this version does not read.
    Newer,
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

#[derive(Debug, Serialize, TS)]
pub struct SkippedLog {
    pub name: String,
    pub reason: SkipReason,
    pub cause: String,
}

pub fn sentences(skipped: &[SkippedLog]) -> Vec<Sentence> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    skipped.iter().for_each(|log| by_reason.entry(log.reason).or_default().push(log.name.as_str()));
    let sentence = |(reason, all): (SkipReason, Vec<&str>)| {
        let logs = counted(all.len() as u64, "log");
        let names = all[..all.len().min(NAMED_LOGS)].join(", ") + if all.len() > NAMED_LOGS { ", …" } else { "" };
        match reason {
            SkipReason::RanWithDiet => say!("skipped.ranWithDiet", logs = logs),
            SkipReason::Damaged => say!("skipped.damaged", logs = logs, names = names),
            SkipReason::Newer => say!("skipped.newer", logs = logs, names = names),
            SkipReason::Sqlite => say!("skipped.sqlite", names = names),
            SkipReason::Failed => say!("skipped.failed", logs = logs, names = names),
        }
    };
    by_reason.into_iter().map(sentence).collect()
}

//! The requests that were prepared, and whose replies have not ended.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ledger::stock::Estimate;

/// A request that is rendered again, or given up before it leaves, gets no reply. So only the newest are kept.
const MAX_OPEN: usize = 64;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Step,
    Compaction,
}

/// How to send a request. The host hands it back with the reply.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    id: u64,
    pub purpose: Purpose,
    /// Which form goes first: the trimmed copy, or DSH's original.
    pub starts_trimmed: bool,
}

#[derive(Default)]
pub(super) struct Attempts {
    open: VecDeque<(u64, Estimate)>,
    count: u64,
}

impl Attempts {
    pub fn open(&mut self, purpose: Purpose, starts_trimmed: bool, estimate: Estimate) -> Attempt {
        if self.open.len() == MAX_OPEN {
            self.open.pop_front();
        }
        self.count += 1;
        self.open.push_back((self.count, estimate));
        Attempt { id: self.count, purpose, starts_trimmed }
    }

    /// None for an attempt of an engine that has been closed since.
    pub fn estimate(&self, attempt: Attempt) -> Option<&Estimate> {
        self.open.iter().rfind(|(id, _)| *id == attempt.id).map(|(_, estimate)| estimate)
    }

    pub fn close(&mut self, attempt: Attempt) -> Option<Estimate> {
        let at = self.open.iter().rposition(|(id, _)| *id == attempt.id)?;
        self.open.remove(at).map(|(_, estimate)| estimate)
    }
}

//! What the host has to store and to say after a call.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use crate::history::record::Reason;
use crate::history::sweep::planner::Outlook;
use crate::ledger::entry::OutputNote;
use crate::sentence::Sentence;

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Effects {
    /// The record's new text. If it cannot be stored, the host loads the old one again, which undoes the change.
    pub record: Option<String>,
    /// Lines to append to the ledger.
    pub ledger: String,
    pub warnings: Vec<Sentence>,
    /// For the log alone, since the report shows the state that they explain.
    pub log_lines: Vec<String>,
    /// Other archives that the session's cut results name. The host answers with those that are no longer there.
    pub earlier_archives: BTreeSet<String>,
    /// Empty unless `trace` is on.
    pub trace: Vec<TraceLine>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "decision", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TraceLine {
    Send {
        logged: i64,
        sent: i64,
        outlook: Outlook,
    },
    Sweep {
        reason: Reason,
        items: usize,
        logged: i64,
        sent: i64,
        outlook: Outlook,
    },
    Compaction {
        trimmed: bool,
    },
    Output {
        call_id: String,
        #[serde(flatten)]
        note: OutputNote,
    },
    Watchdog {
        refused: bool,
        thinking_restored: bool,
        thinking_shrank: bool,
    },
}

//! A fetch-back is a call that a model made because a trim had hidden something. When they recur, the session backs
//! off.
//!
//! A back-off changes only what is decided next, and never what was sent. So it follows from the ledger, and needs no
//! place in the record.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rule::Rule;

/// One fetch-back can be curiosity. The second for the same file or command is a need.
const RECURRING: usize = 2;
/// This many fetch-backs of swept text, this close together, mean that sweeps come too early for this work.
const BURST: usize = 4;
const BURST_STEPS: usize = 20;
/// Each burst makes text stay longer, up to this many times as long.
const MAX_WINDOW_FACTOR: usize = 4;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FetchKind {
    /// It read an archive file.
    Archive,
    /// It asked again for text that was swept.
    Reread,
    /// It ran a command again whose output was cut or folded.
    Rerun,
    /// Its edit of a file whose text was swept failed.
    FailedEdit,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FetchBack {
    /// Of the result.
    pub message_id: String,
    pub how: FetchKind,
    /// The rule that had hidden the text.
    pub rule: Rule,
    /// The file or the command that the text came from. Empty where it came from neither.
    pub subject: String,
    /// Counted over all turns since the last compaction.
    pub step: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place: Option<TurnAndStep>,
}

/// As DSH numbers them.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct TurnAndStep {
    pub turn: u64,
    pub step: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BackOff {
    /// The newest text of this file or command is not swept.
    KeepsText { subject: String },
    /// This command's output is neither folded nor cut.
    ShowsWhole { subject: String },
    /// Text stays this many times as long before it may be swept.
    WiderWindow { factor: usize },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BackOffs {
    pub kept: BTreeSet<String>,
    pub whole: BTreeSet<String>,
    bursts: usize,
}

impl BackOffs {
    /// Takes a session's fetch-backs, oldest first.
    pub fn after(fetch_backs: &[FetchBack]) -> Self {
        let (mut back_offs, mut counts) = (Self::default(), BTreeMap::new());
        // Paging through one archive file takes several calls in a row, and is one need.
        let is_one_need = |a: &FetchBack, b: &FetchBack| a.subject == b.subject && b.step.abs_diff(a.step) <= 1;
        let mut close_steps = Vec::new();
        for FetchBack { rule, subject, step, .. } in fetch_backs.chunk_by(is_one_need).map(|need| &need[0]) {
            let was_cut = *rule == Rule::Output;
            let count = counts.entry((was_cut, subject)).or_insert(0);
            *count += 1;
            if *count == RECURRING && !subject.is_empty() {
                (if was_cut { &mut back_offs.whole } else { &mut back_offs.kept }).insert(subject.clone());
            }
            if !was_cut {
                close_steps.retain(|&earlier| (earlier..earlier + BURST_STEPS).contains(step));
                close_steps.push(*step);
            }
            if close_steps.len() == BURST {
                back_offs.bursts += 1;
                close_steps.clear();
            }
        }
        back_offs
    }

    pub fn window_factor(&self) -> usize {
        (1 + self.bursts).min(MAX_WINDOW_FACTOR)
    }

    pub fn list(&self) -> Vec<BackOff> {
        let wider = (self.bursts > 0).then(|| BackOff::WiderWindow { factor: self.window_factor() });
        let kept = self.kept.iter().map(|subject| BackOff::KeepsText { subject: subject.clone() });
        let whole = self.whole.iter().map(|subject| BackOff::ShowsWhole { subject: subject.clone() });
        wider.into_iter().chain(kept).chain(whole).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(fetched: &[(Rule, &str, usize)]) -> Vec<BackOff> {
        let fetch_back = |&(rule, subject, step): &(Rule, &str, usize)| FetchBack {
            message_id: String::new(),
            how: FetchKind::Archive,
            rule,
            subject: subject.into(),
            step,
            place: None,
        };
        BackOffs::after(&fetched.iter().map(fetch_back).collect::<Vec<_>>()).list()
    }

    #[test]
    fn paging_through_one_file_is_no_recurrence() {
        assert_eq!(after(&[5, 6, 7, 7].map(|step| (Rule::Output, "make", step))), []);
        assert_eq!(
            after(&[5, 9].map(|step| (Rule::Output, "make", step))),
            [BackOff::ShowsWhole { subject: "make".into() }]
        );
    }

    #[test]
    fn only_fetch_backs_that_come_close_together_widen_the_window() {
        let spaced =
            |gap: usize| ["a", "b", "c", "d"].map(|file| (Rule::Results, file, gap * usize::from(file.as_bytes()[0])));
        assert_eq!(after(&spaced(3)), [BackOff::WiderWindow { factor: 2 }]);
        assert_eq!(after(&spaced(10)), []);
    }
}

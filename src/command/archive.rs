//! The answers of `/diet find` and `/diet purge`.

use serde::Deserialize;
use ts_rs::TS;

use super::parse::MAX_HITS;
use crate::archive::plan::Purged;
use crate::figures::counted;
use crate::sentence::{AnswerLine, say};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    path: String,
    line: u64,
    excerpt: String,
    /// The rule that archived it.
    #[serde(default)]
    kind: String,
    #[ts(optional)]
    tool: Option<String>,
    is_own: bool,
}

pub fn found(text: &str, hits: &[Hit]) -> Vec<AnswerLine> {
    let (text, files) = (serde_json::Value::from(text), counted(hits.len() as u64, "archivedFile"));
    let opening = match hits.len() {
        MAX_HITS => say!("foundFirst", files = files, text = text),
        _ => say!("found", files = files, text = text),
    };
    let lines = hits.iter().flat_map(|Hit { path, line, excerpt, kind, tool, is_own }| {
        let place = format!("{path}:{line}");
        let tool = tool.as_ref().filter(|tool| !tool.is_empty()).map(|tool| format!(", {tool}")).unwrap_or_default();
        let said = if *is_own {
            say!("hit", place = place, rules = kind, tool = tool)
        } else {
            say!("hitElsewhere", place = place, rules = kind, tool = tool)
        };
        [said, say!("excerpt", text = excerpt)]
    });
    std::iter::once(opening).chain(lines).map(AnswerLine::from).collect()
}

pub fn purged(all: bool, &Purged { files, bytes, only_copies, shared }: &Purged) -> Vec<AnswerLine> {
    let size = match bytes as f64 / 1e3 {
        kilobytes if kilobytes < 1e3 => format!("{} kB", kilobytes.ceil()),
        kilobytes => format!("{:.1} MB", kilobytes / 1e3),
    };
    let originals = |count| counted(count, "original");
    let opening = match (files, all) {
        (0, _) if shared > 0 => say!("purgedNothing"),
        (0, _) => say!("nothingToPurge"),
        (_, true) => say!("purgedAll", files = originals(files), size = size),
        (_, false) => say!("purged", files = originals(files), size = size),
    };
    let in_the_log = files.saturating_sub(only_copies);
    let notes = [
        (only_copies, say!("purgedForGood", files = originals(only_copies))),
        (in_the_log, say!("purgedSwept", files = originals(in_the_log))),
        (shared, say!("keptShared", files = originals(shared))),
    ];
    let notes = notes.into_iter().filter(|&(count, _)| count > 0).map(|(_, note)| note);
    std::iter::once(opening).chain(notes).map(AnswerLine::from).collect()
}

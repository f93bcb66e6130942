//! The answers of `/diet find` and `/diet purge`.

use serde::Deserialize;
use ts_rs::TS;

use super::parse::MAX_HITS;
use crate::archive::plan::Purged;
use crate::figures::counted;
use crate::notice::Line;
use crate::say;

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

pub fn found(text: &str, hits: &[Hit]) -> Vec<Line> {
    let (text, files) = (serde_json::Value::from(text), counted(hits.len() as u64, "archived file"));
    let opening = match hits.len() {
        MAX_HITS => say!("foundFirst", "The first {files} with {text}", files = files, text = text),
        _ => say!("found", "{files} with {text}", files = files, text = text),
    };
    let lines = hits.iter().flat_map(|Hit { path, line, excerpt, kind, tool, is_own }| {
        let place = format!("{path}:{line}");
        let tool = tool.as_ref().filter(|tool| !tool.is_empty()).map(|tool| format!(", {tool}")).unwrap_or_default();
        let said = if *is_own {
            say!("hit", "{place} ({rules}{tool})", place = place, rules = kind, tool = tool)
        } else {
            say!("hitElsewhere", "{place} ({rules}{tool}, another session)", place = place, rules = kind, tool = tool)
        };
        [said, say!("excerpt", "  {text}", text = excerpt)]
    });
    std::iter::once(opening).chain(lines).map(Line::from).collect()
}

pub fn purged(all: bool, &Purged { files, bytes, only_copies, shared }: &Purged) -> Vec<Line> {
    let size = match bytes as f64 / 1e3 {
        kilobytes if kilobytes < 1e3 => format!("{} kB", kilobytes.ceil()),
        kilobytes => format!("{:.1} MB", kilobytes / 1e3),
    };
    let originals = |count| counted(count, "original");
    let opening = match (files, all) {
        (0, _) if shared > 0 => say!("purgedNothing", "Nothing was deleted."),
        (0, _) => say!("nothingToPurge", "Nothing was deleted, since there are no originals to purge."),
        (_, true) => {
            say!("purgedAll", "Deleted {files} ({size}) of all sessions.", files = originals(files), size = size)
        }
        (_, false) => {
            say!(
                "purged",
                "Deleted {files} ({size}) of this session and its subagents.",
                files = originals(files),
                size = size
            )
        }
    };
    let in_the_log = files.saturating_sub(only_copies);
    let notes = [
        (
            only_copies,
            say!("purgedForGood", "Gone for good: {files} of output that was cut.", files = originals(only_copies)),
        ),
        (
            in_the_log,
            say!(
                "purgedSwept",
                "Still in DSH's log, and archived again when a request needs it: the text of {files}.",
                files = originals(in_the_log)
            ),
        ),
        (shared, say!("keptShared", "Kept for other sessions, such as forks: {files}.", files = originals(shared))),
    ];
    let notes = notes.into_iter().filter(|&(count, _)| count > 0).map(|(_, note)| note);
    std::iter::once(opening).chain(notes).map(Line::from).collect()
}

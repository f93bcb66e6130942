//! What DSH leaves in a result that it cut itself.

use serde::Serialize;
use ts_rs::TS;

/// Its spill policy ends a result with `(Omitted N bytes. Full formatted result stored at: PATH. Advice.)`.
const NOTICE_START: &str = "\n\n(Omitted ";
const BEFORE_STORED: &str = " bytes. Full formatted";
/// DSH's search tools and context-diet name their files with these words too.
const STORED_AT: &str = " result stored at:";
/// Room for the longest path and the advice after it.
const NOTICE_BYTES: usize = 1000;
/// It stands between the two ends that the policy keeps.
const GAP: &str = "\n\n[...]\n\n";

/// A result as the spill policy cut it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Spill {
    /// The start and the end that were kept, with `gap` between them.
    pub ends: String,
    gap: &'static str,
    whole_bytes: usize,
    /// The file that had the whole text.
    pub path: String,
}

pub fn read(text: &str) -> Option<Spill> {
    let (ends, notice) = text.rsplit_once(NOTICE_START).filter(|(_, notice)| !notice.contains('\n'))?;
    let (omitted, rest) = notice.split_once(BEFORE_STORED)?;
    let (path, _advice) = rest.strip_prefix(STORED_AT)?.trim_start().rsplit_once(". ")?;
    let whole_bytes = ends.len().saturating_sub(GAP.len()).checked_add(omitted.parse().ok()?)?;
    Some(Spill { ends: ends.into(), gap: GAP, whole_bytes, path: path.into() })
}

/// Whether a result ends by naming a file that has all of it.
pub fn names_file(text: &str) -> bool {
    text.rfind(STORED_AT).is_some_and(|at| text.len() - at < NOTICE_BYTES)
}

//! What DSH leaves in a result that it cut itself.

/// Its spill policy ends a result with `(Omitted N bytes. Full formatted result stored at: PATH. Advice.)`.
const NOTICE_START: &str = "\n\n(Omitted ";
const BEFORE_PATH: &str = " bytes. Full formatted result stored at: ";
/// Its shell tools write this after the end of a stream whose start they dropped.
const TRUNCATED: &str = "\n[output truncated; full output: ";

/// The two ends that the spill policy kept, and the file that had the whole text.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let (ends, notice) = text.rsplit_once(NOTICE_START).filter(|(_, notice)| !notice.contains('\n'))?;
    Some((ends, notice.split_once(BEFORE_PATH)?.1.rsplit_once(". ")?.0))
}

pub fn is_truncated(text: &str) -> bool {
    text.contains(TRUNCATED)
}

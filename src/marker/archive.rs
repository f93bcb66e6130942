//! What a model finds where an only copy was. It is never told to run the call again, which may have been a migration.

use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ArchiveWords")]
pub struct Words {
    /// The whole of a tombstone.
    purged: &'static str,
    /// How a tombstone starts, in every release.
    purged_start: &'static str,
    /// Stands above the text of a fallback.
    shrunk: &'static str,
}

pub const WORDS: Words = Words {
    purged: "[dsh-diet removed this original, since the user purged it. No other copy exists.]\n",
    purged_start: "[dsh-diet removed this original",
    shrunk: "[dsh-diet's archive was full, so this is only the part of the output that DSH itself keeps. \
             Line numbers given for the whole output do not hold here.]\n",
};

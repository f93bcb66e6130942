//! What DSH says of a session as a whole. It is the first line of the session's log.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SessionHeader")]
pub struct Header {
    pub id: String,
    #[serde(default)]
    #[ts(as = "Option<String>", optional)]
    pub cwd: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub parent_session: Option<String>,
    /// Whether it began with a copy of another session's events, as a fork does.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub is_seeded: bool,
    /// Above 0 for a subagent.
    #[serde(default)]
    #[ts(as = "Option<u64>", optional)]
    pub delegation_depth: u64,
}

impl Header {
    /// For a subagent, the session that started it.
    pub fn delegator(&self) -> Option<&str> {
        if self.delegation_depth > 0 { self.parent_session.as_deref() } else { None }
    }
}

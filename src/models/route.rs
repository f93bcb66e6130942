//! Where a request goes, and how much room it has there.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Route {
    pub provider: String,
    pub model: String,
    /// In tokens; 0 when DSH does not know.
    pub window: u64,
    pub max_tokens: u64,
}

impl Route {
    /// As replies record it.
    pub fn name(&self) -> String {
        format!("{}/{}", self.provider, self.model)
    }
}

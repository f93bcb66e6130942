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
    /// Dollars, from the catalogue that DSH bundles. The ledger keeps them, for a report made while no DSH runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub listed: Option<Rates>,
}

/// What a million tokens cost.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Rates {
    pub cache_read: f64,
    pub input: f64,
    /// 0 where a write to the cache costs what other input does.
    pub cache_write: f64,
    pub output: f64,
}

impl Route {
    /// As replies record it.
    pub fn name(&self) -> String {
        format!("{}/{}", self.provider, self.model)
    }
}

impl Rates {
    /// What a token costs when the cache is rebuilt.
    pub fn rebuilt(&self) -> f64 {
        self.input.max(self.cache_write)
    }

    pub fn times(self, factor: f64) -> Self {
        let [cache_read, input, cache_write, output] =
            [self.cache_read, self.input, self.cache_write, self.output].map(|rate| rate * factor);
        Self { cache_read, input, cache_write, output }
    }
}

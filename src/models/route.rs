//! Where a request goes, and how much room it has there.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::money::Rates;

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

impl Route {
    /// As replies record it.
    pub fn name(&self) -> String {
        [&self.provider, "/", &self.model].concat()
    }

    pub fn has_model_of(&self, other: &Self) -> bool {
        (&self.provider, &self.model) == (&other.provider, &other.model)
    }
}

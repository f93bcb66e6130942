//! Where a request goes, what it costs there, and when DSH compacts it.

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
    /// The ledger keeps them, for a report made while no DSH runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub listed: Option<Listed>,
    #[serde(skip_serializing)]
    #[ts(as = "Option<Compaction>", optional)]
    pub compaction: Compaction,
}

/// Dollars, from the catalogue that DSH bundles.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct Listed {
    #[serde(flatten)]
    pub rates: Rates,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Tier>>", optional)]
    pub tiers: Vec<Tier>,
}

/// The prices of a whole request, once its input is over a size.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tier {
    pub input_tokens_above: u64,
    #[serde(flatten)]
    pub rates: Rates,
}

/// DSH's compaction settings for one model, under DSH's own names and with its defaults.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Compaction {
    pub auto: bool,
    pub threshold_ratio: f64,
    pub headroom_tokens: u64,
    pub retain_ratio: f64,
    pub retain_tokens: Option<u64>,
    /// Whether DSH first tries to make room by shortening long results.
    pub prunes: bool,
}

impl Default for Compaction {
    fn default() -> Self {
        Self {
            auto: true,
            threshold_ratio: 0.8,
            headroom_tokens: 65_536,
            retain_ratio: 0.16,
            retain_tokens: None,
            prunes: true,
        }
    }
}

impl Route {
    /// As replies record it.
    pub fn name(&self) -> String {
        [&self.provider, "/", &self.model].concat()
    }

    pub fn has_model_of(&self, other: &Self) -> bool {
        (&self.provider, &self.model) == (&other.provider, &other.model)
    }

    /// The listed prices for a request with this much input, if they are not the lowest.
    pub fn tier_for(&self, input: u64) -> Option<Rates> {
        let passed = self.listed.iter().flat_map(|listed| &listed.tiers).filter(|tier| input > tier.input_tokens_above);
        passed.max_by_key(|tier| tier.input_tokens_above).map(|tier| tier.rates)
    }

    /// The size at which DSH compacts. Where it never does so ahead of time, that at which the provider refuses.
    pub fn compaction_threshold(&self) -> u64 {
        let (room, settings) = (self.window.saturating_sub(self.max_tokens), &self.compaction);
        let ahead = room.checked_sub(settings.headroom_tokens).filter(|&ahead| settings.auto && ahead > 0);
        ahead.map_or(room, |ahead| ahead.min((self.window as f64 * settings.threshold_ratio) as u64))
    }

    /// The tokens at the end of the history that a compaction keeps.
    pub fn retained_tokens(&self) -> u64 {
        let by_ratio = self.window.saturating_sub(self.max_tokens) as f64 * self.compaction.retain_ratio;
        self.compaction.retain_tokens.unwrap_or(by_ratio as u64)
    }
}

//! The one choice that stands for many options. An option that a person set wins over it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Never rewrites the past, and so never pays for a cache rebuild.
    Careful,
    Balanced,
    /// Saves more, and hides more of what the model may still want.
    Lean,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Careful, Self::Balanced, Self::Lean];
    pub const NAMES: &[&str] = &["careful", "balanced", "lean"];

    /// The options whose default is another at this level.
    pub fn defaults(self) -> Vec<(&'static str, Value)> {
        match self {
            Self::Careful => vec![("stripThink", false.into()), ("stripOldResults", false.into())],
            Self::Balanced => Vec::new(),
            Self::Lean => vec![("keepRecentSteps", 1.into())],
        }
    }

    /// By what share of stock DSH's whole bill the planner may let a session's bill exceed it.
    pub fn loss_limit(self) -> f64 {
        match self {
            Self::Careful | Self::Balanced => 0.03,
            Self::Lean => 0.06,
        }
    }
}

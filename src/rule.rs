//! The rules that a person can switch, and that savings are counted by.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::settings::Settings;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Output,
    Repeats,
    Thinking,
    Results,
    Terminal,
    Middle,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Output, Self::Repeats, Self::Thinking, Self::Results, Self::Terminal, Self::Middle];

    pub fn name(self) -> &'static str {
        match self {
            Self::Output => "output",
            Self::Repeats => "repeats",
            Self::Thinking => "thinking",
            Self::Results => "results",
            Self::Terminal => "terminal",
            Self::Middle => "middle",
        }
    }

    pub fn is_on(self, settings: &Settings) -> bool {
        settings.enabled
            && match self {
                Self::Output => settings.trim_output,
                Self::Repeats => settings.dedupe_reads,
                Self::Thinking => settings.strip_think,
                Self::Results => settings.strip_old_results,
                Self::Terminal => settings.strip_terminal,
                Self::Middle => settings.strip_middle,
            }
    }
}

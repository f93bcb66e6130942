//! What a forecast is asked for.

use serde::Deserialize;
use ts_rs::TS;

use crate::ledger::overview::Period;
use crate::settings::{Level, SettingsPatch};

#[derive(Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForecastRequest {
    pub period: Period,
    /// An option that is set here wins over each level, as it does in the plugin.
    pub settings: SettingsPatch,
    /// The archive's folder, with its last separator. Markers name it, so its length counts. Nothing is written there.
    #[serde(default = "usual_archive")]
    #[ts(as = "Option<String>", optional)]
    pub archive: String,
    /// Without it, all.
    #[serde(default = "all_levels")]
    #[ts(as = "Option<Vec<Level>>", optional)]
    pub levels: Vec<Level>,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub lists_blind_calls: bool,
}

fn usual_archive() -> String {
    "/home/someone/.dsh/dsh-diet/archive/".into()
}

fn all_levels() -> Vec<Level> {
    Level::ALL.into()
}

impl ForecastRequest {
    pub(super) fn settings_at(&self, level: Level) -> SettingsPatch {
        let level = SettingsPatch::of("level", serde_json::to_value(level).expect("a level is a name"));
        self.settings.and(level).and(SettingsPatch::of("enabled", true)).and(SettingsPatch::of("trace", false))
    }
}

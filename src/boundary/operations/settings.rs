//! Operations on options. They need no state.

use serde::Serialize;
use ts_rs::TS;

use crate::boundary::table::Table;
use crate::sentence::Sentence;
use crate::settings::{self, Settings, SettingsPatch, SettingsView};

#[derive(Serialize, TS)]
struct CheckedSettings {
    sound: SettingsPatch,
    mistakes: Vec<Sentence>,
}

pub fn operations(table: &mut impl Table) {
    table.add("describeSettings", |_, ()| Ok(settings::describe()));
    table.add("resolveSettings", |_, global: Option<SettingsPatch>| {
        let settings = Settings::resolve(&global.unwrap_or_default(), None)?;
        Ok(SettingsView::new(settings.clone(), settings, SettingsPatch::default()))
    });
    table.add("checkSettings", |_, global: SettingsPatch| {
        let (sound, mistakes) = global.sorted_out();
        Ok(CheckedSettings { sound, mistakes: mistakes.into_iter().map(|(_, mistake)| mistake).collect() })
    });
    table.add("readSetting", |_, typed| Ok(settings::read_typed(&typed)?));
}

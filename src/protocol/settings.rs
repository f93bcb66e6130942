//! Operations on options. They need no state.

use super::table::Table;
use crate::settings::{self, Settings, SettingsPatch, SettingsView};

pub fn operations(table: &mut impl Table) {
    table.add("describeSettings", |_, ()| Ok(settings::describe()));
    table.add("resolveSettings", |_, global: Option<SettingsPatch>| {
        Settings::resolve(&global.unwrap_or_default(), None)
    });
    table.add("checkSettings", |_, global: Option<SettingsPatch>| {
        let global = global.unwrap_or_default();
        Settings::resolve(&global, None).and_then(|_| global.checked())
    });
    table.add("viewSettings", |_, global| {
        Settings::resolve(&global, None)
            .map(|settings| SettingsView::new(settings.clone(), settings, SettingsPatch::default()))
    });
    table.add("readSetting", |_, typed| settings::read_typed(&typed));
}

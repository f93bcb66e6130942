//! Operations on options. They need no state.

use super::table::Table;
use crate::settings::{self, Settings, SettingsPatch};

pub fn operations(table: &mut impl Table) {
    table.add("describeSettings", |_, ()| Ok(settings::describe()));
    table.add("resolveSettings", |_, global: Option<SettingsPatch>| {
        Settings::resolve(&global.unwrap_or_default(), None)
    });
    table.add("readSetting", |_, typed| settings::read_typed(&typed));
}

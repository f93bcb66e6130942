//! What a person can set.
//!
//! An _option_ is one named value, and `options` lists them. A _patch_ holds the options that a person gave, either for
//! all sessions or, as _overrides_, for one. A `level` is one choice that changes several defaults. [`Settings`] has
//! the value of every option once `resolve` has laid all that over the defaults.

mod budget;
mod kind;
mod level;
mod options;
mod patch;
mod resolve;
#[cfg(test)]
mod tests;

pub use budget::MARKER_ROOM;
pub use kind::compile_pattern;
pub use level::Level;
pub use options::{BY_MODEL, MAX_MISS_RATIO, Settings, Timing, describe};
pub use patch::{SettingsPatch, TypedSetting, read_typed};
pub use resolve::SettingsView;

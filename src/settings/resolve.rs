//! Lays the layers over each other: the defaults, the level, the settings for all sessions, and a session's own.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::kind;
use super::level::Level;
use super::options::{BUDGET, Chosen, GLOBAL_ONLY, Settings, SummaryMode, describe};
use super::patch::SettingsPatch;
use crate::money::GivenPrice;
use crate::sentence::{Sentence, say};

#[derive(Serialize, TS)]
pub struct SettingsView {
    /// What is in force: `global` with `overrides` laid over it.
    pub settings: Settings,
    pub global: Settings,
    #[ts(type = "Partial<Settings>")]
    pub overrides: SettingsPatch,
    /// The options that a person set, in either layer.
    pub chosen: Vec<String>,
}

impl SettingsView {
    pub fn new(settings: Settings, global: Settings, overrides: SettingsPatch) -> Self {
        Self { chosen: settings.chosen.names.clone(), settings, global, overrides }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::resolve(&SettingsPatch::default(), None).expect("the defaults are valid")
    }
}

impl Settings {
    /// Lays the global settings and then a session's over the defaults.
    pub fn resolve(global: &SettingsPatch, overrides: Option<&SettingsPatch>) -> Result<Self, Sentence> {
        let (options, mut chosen) = (describe(), global.checked()?);
        // DSH fills these in, so they are nobody's choice.
        chosen.0.retain(|name, value| !options.iter().any(|it| it.name == name && !it.varies && it.default == *value));
        if let Some(overrides) = overrides {
            if let Some(name) = GLOBAL_ONLY.iter().find(|&&name| overrides.0.contains_key(name)) {
                return Err(say!("wrong.globalOnly", option = name));
            }
            chosen = chosen.and(overrides.checked()?);
        }
        let level = chosen.0.get("level").and_then(|level| Level::deserialize(level).ok()).unwrap_or(Level::Balanced);
        let defaults = options.into_iter().map(|option| (option.name, option.default)).chain(level.defaults());
        let values = defaults.map(|(name, value)| (name.to_owned(), value)).chain(chosen.0.clone());
        let mut settings: Self = serde_json::from_value(values.collect()).expect("each value was checked");
        let names = chosen.0.keys().cloned().collect();
        settings.chosen = Chosen { names, ..serde_json::from_value(chosen.0.into()).expect("each value was checked") };
        settings.scale_budget();
        settings.keep_head_turns = settings.keep_head_turns.max(1);
        settings.keep_tail_turns = settings.keep_tail_turns.max(1);
        settings.check_budget()?;
        settings.check_prices()?;
        Ok(settings)
    }

    /// How much of its start a block of swept thinking may keep.
    pub fn kept_thinking_chars(&self) -> usize {
        if self.summary_mode == SummaryMode::None { 0 } else { self.summary_max_chars }
    }

    /// As `resolve`, with the global budget. Only a budget can be valid in each layer and not in both.
    pub fn resolve_without_budget(global: &SettingsPatch, overrides: &SettingsPatch) -> Result<Self, Sentence> {
        let mut overrides = overrides.clone();
        overrides.0.retain(|name, _| !BUDGET.contains(&name.as_str()));
        Self::resolve(global, Some(&overrides))
    }

    fn check_prices(&self) -> Result<(), Sentence> {
        let unread = self.prices.iter().find(|text| GivenPrice::parse(text).is_none());
        unread.map_or(Ok(()), |text| Err(say!("wrong.price", value = kind::quoted(&text.as_str().into()))))
    }
}

impl SettingsPatch {
    /// The options that can be used, and what is wrong with each of the others.
    pub fn sorted_out(&self) -> (Self, Vec<(String, Sentence)>) {
        let (mut sound, mut mistakes) = (Self::default(), Vec::new());
        // The other budgets have to fit this one, and a larger one makes room for them.
        let (limit, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|(name, _)| *name == BUDGET[0]);
        for (name, value) in limit.into_iter().chain(others) {
            let tried = sound.and(Self::of(name, value.clone()));
            match Settings::resolve(&tried, None).and_then(|_| tried.checked()) {
                Ok(checked) => sound = checked,
                Err(mistake) => mistakes.push((name.clone(), mistake)),
            }
        }
        (sound, mistakes)
    }
}

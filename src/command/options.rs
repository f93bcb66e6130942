//! `/diet settings`, `level`, `set` and `unset`.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::sentence::{AnswerLine, Sentence, phrase, say};
use crate::session::Session;
use crate::session::apply::UserChange;
use crate::settings::{self, Level, Settings, SettingsPatch, SettingsView, TypedSetting};

#[derive(Deserialize, TS)]
pub struct LayerChange {
    global: SettingsPatch,
    /// Without them, the change is for all sessions.
    #[ts(optional)]
    overrides: Option<SettingsPatch>,
    patch: SettingsPatch,
}

fn values(settings: &Settings) -> serde_json::Map<String, Value> {
    serde_json::to_value(settings).and_then(serde_json::from_value).expect("settings are plain data")
}

/// Clears each option that would have the wanted value anyway, so that it follows the level and the layer below again.
pub fn least_patch(LayerChange { global, overrides, patch }: LayerChange) -> SettingsPatch {
    let holds_anyway = |name: &str, value: &Value| {
        let cleared = patch.and(SettingsPatch::of(name, Value::Null));
        let settings = match &overrides {
            Some(overrides) => Settings::resolve(&global, Some(&overrides.and(cleared))),
            None => Settings::resolve(&global.and(cleared), None),
        };
        settings.is_ok_and(|settings| values(&settings).get(name) == Some(value))
    };
    let needless = patch.0.iter().filter(|(name, value)| holds_anyway(name, value));
    patch.and(SettingsPatch(needless.map(|(name, _)| (name.clone(), Value::Null)).collect()))
}

/// What a person set comes first.
pub fn list(view: &SettingsView) -> Vec<AnswerLine> {
    let by_level = view.settings.level.defaults();
    let row = |(name, value): (String, Value)| {
        let (rank, said) = if view.overrides.0.contains_key(&name) {
            (0, say!("value.session", value = value))
        } else if view.chosen.contains(&name) {
            (1, say!("value.global", value = value))
        } else if by_level.iter().any(|(option, _)| *option == name) {
            (2, say!("value.level", value = value))
        } else if settings::BY_MODEL.contains(&name.as_str()) {
            (3, say!("value.model"))
        } else {
            (3, say!("verbatim", text = value))
        };
        (rank, AnswerLine::row(&name, said))
    };
    let mut rows: Vec<_> = values(&view.settings).into_iter().map(row).collect();
    rows.sort_by_key(|(rank, _)| *rank);
    let opening = say!("settings");
    std::iter::once(opening.into()).chain(rows.into_iter().map(|(_, line)| line)).collect()
}

pub fn level(session: &mut Session, name: &str) -> Result<Vec<AnswerLine>, Sentence> {
    if !name.is_empty() {
        set(session, "level", name)?;
    }
    let view = session.settings();
    let said = say!("level", level = phrase("level", view.settings.level));
    let is_of_a_level = |name: &&String| Level::ALL.iter().flat_map(|it| it.defaults()).any(|(it, _)| it == *name);
    let winners: Vec<_> = view.chosen.iter().filter(is_of_a_level).cloned().collect();
    let exception = say!("levelOverruled", names = winners.join(", "));
    Ok([Some(said), (!winners.is_empty()).then_some(exception)].into_iter().flatten().map(AnswerLine::from).collect())
}

pub fn set(session: &mut Session, name: &str, text: &str) -> Result<Sentence, Sentence> {
    let patch = settings::read_typed(&TypedSetting { name: name.into(), text: text.into() })?;
    let name = patch.0.keys().next().cloned().unwrap_or_default();
    session.change(UserChange::Override { patch })?;
    let value = values(&session.settings().settings).remove(&name).unwrap_or_default();
    Ok(if text.is_empty() {
        say!("unset", name = name, value = value)
    } else {
        say!("set", name = name, value = value)
    })
}

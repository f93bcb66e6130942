//! Options as a person gave them, and what is wrong with a name or a value.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::kind;
use super::options::{OptionDescription, describe};
use crate::sentence::{Sentence, say};

/// A mistyped name is at least this like the one that was meant, from 0 to 1.
const LIKENESS: f64 = 0.85;

/// Options of the earlier plugins that have another name here.
const REPLACED: [(&str, &str); 4] = [
    ("keepSummary", "summaryMode: none"),
    ("reasoningDefault", "stripThink"),
    ("toolsDefault", "stripOldResults"),
    ("archive", "archiveDir"),
];

/// Options by name, as a person gave them. `null` leaves an option to the layer below.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct SettingsPatch(#[ts(type = "Record<string, unknown>")] pub Map<String, Value>);

impl SettingsPatch {
    pub fn of(name: &str, value: impl Into<Value>) -> Self {
        Self([(name.to_owned(), value.into())].into_iter().collect())
    }

    /// The options that it sets, each as `Settings` holds it, or what is wrong with one.
    pub fn checked(&self) -> Result<Self, Sentence> {
        let (options, mut checked) = (describe(), Map::new());
        for (name, value) in &self.0 {
            let option = find(&options, name, |known| known == name)?;
            if !value.is_null() {
                checked.insert(name.clone(), option.kind.accept(name, value)?);
            }
        }
        Ok(Self(checked))
    }

    /// This one with another laid over it.
    pub fn and(&self, other: Self) -> Self {
        Self(self.0.clone().into_iter().chain(other.0).collect())
    }
}

/// An option and its value as a person types them after `/diet set`. No text clears the option.
#[derive(Deserialize, TS)]
pub struct TypedSetting {
    pub name: String,
    pub text: String,
}

pub fn read_typed(TypedSetting { name, text }: &TypedSetting) -> Result<SettingsPatch, Sentence> {
    let options = describe();
    let option = find(&options, name, |known| known.eq_ignore_ascii_case(name))?;
    Ok(SettingsPatch::of(option.name, if text.is_empty() { Value::Null } else { option.kind.read(text) }))
}

fn find<'a>(
    options: &'a [OptionDescription],
    name: &str,
    is_it: impl Fn(&str) -> bool,
) -> Result<&'a OptionDescription, Sentence> {
    options.iter().find(|option| is_it(option.name)).ok_or_else(|| {
        let quoted = kind::quoted(&name.into());
        let likeness = |option: &&OptionDescription| {
            strsim::jaro(&option.name.to_lowercase(), &quoted.trim_matches('"').to_lowercase())
        };
        let similar =
            options.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|it| likeness(it) >= LIKENESS);
        match (REPLACED.iter().find(|(old, _)| *old == name), similar) {
            (Some((_, new)), _) => say!("unknown.replaced", name = quoted, new = new),
            (None, Some(similar)) => say!("unknown.similar", name = quoted, similar = similar.name),
            (None, None) => say!("unknown.option", name = quoted),
        }
    })
}

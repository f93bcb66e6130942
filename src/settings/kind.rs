//! The kinds of value that an option can take: how each is checked, and how it is read from typed text.

use regex::{Regex, RegexBuilder};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::error::PatternError;
use crate::sentence::{Sentence, say};

/// These four are far above what a person types. They bound the time that a setting can cost for each result.
const MAX_PATTERN_BYTES: usize = 4096;
const MAX_COMPILED_PATTERN_BYTES: usize = 8 << 20;
const MAX_WILDCARDS: usize = 200;
const MAX_WILDCARD_CHARS: usize = 300;
/// How much of a wrong value a refusal repeats.
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OptionKind {
    Switch,
    Count {
        min: u64,
        max: u64,
    },
    Number {
        min: u32,
        max: u32,
    },
    Choice {
        choices: &'static [&'static str],
    },
    Names,
    /// Patterns with `*` and `?`, which may hold spaces.
    Wildcards,
    Pattern,
    Folder,
}

impl OptionKind {
    /// The value as `Settings` holds it, or what is wrong with it.
    pub fn accept(&self, name: &str, value: &Value) -> Result<Value, Sentence> {
        let refusal = || self.refusal(name, quoted(value));
        let text = value.as_str();
        let allowed = match *self {
            Self::Switch => value.is_boolean(),
            Self::Count { min, max } => value.as_u64().is_some_and(|count| (min..=max).contains(&count)),
            Self::Number { min, max } => {
                value.as_f64().is_some_and(|number| (min.into()..=max.into()).contains(&number))
            }
            Self::Choice { choices } => {
                let choice =
                    choices.iter().find(|choice| text.is_some_and(|text| text.trim().eq_ignore_ascii_case(choice)));
                return choice.map(|&choice| choice.into()).ok_or_else(refusal);
            }
            Self::Names => value.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
            Self::Wildcards => value.as_array().is_some_and(|patterns| {
                let fits = |pattern: &str| (1..=MAX_WILDCARD_CHARS).contains(&pattern.trim().chars().count());
                patterns.len() <= MAX_WILDCARDS && patterns.iter().all(|pattern| pattern.as_str().is_some_and(fits))
            }),
            Self::Pattern => text
                .map(compile_pattern)
                .transpose()
                .map_err(|why| say!("wrong.pattern", option = name, why = why))?
                .is_some(),
            Self::Folder => text.is_some_and(|path| path.is_empty() || is_absolute(path)),
        };
        allowed.then(|| value.clone()).ok_or_else(refusal)
    }

    fn refusal(&self, option: &str, value: String) -> Sentence {
        match *self {
            Self::Switch => say!("wrong.switch", option = option, value = value),
            Self::Count { min, max } => say!("wrong.count", option = option, min = min, max = max, value = value),
            Self::Number { min, max } => say!("wrong.number", option = option, min = min, max = max, value = value),
            Self::Choice { choices } => {
                say!("wrong.choice", option = option, choices = choices.join(", "), value = value)
            }
            Self::Names => say!("wrong.names", option = option, value = value),
            Self::Wildcards => {
                say!("wrong.wildcards", option = option, max = MAX_WILDCARDS, chars = MAX_WILDCARD_CHARS, value = value)
            }
            Self::Pattern => say!("wrong.text", option = option, value = value),
            Self::Folder => say!("wrong.folder", option = option, value = value),
        }
    }

    /// What cannot be read stays text, so that `accept` can refuse it by name.
    pub fn read(&self, text: &str) -> Value {
        let as_json = |text: &str| serde_json::from_str::<Value>(text).ok();
        let read = match self {
            Self::Switch => match text.to_lowercase().as_str() {
                "true" | "on" | "yes" => Some(true.into()),
                "false" | "off" | "no" => Some(false.into()),
                _ => None,
            },
            Self::Count { .. } if text.split(',').skip(1).all(|group| group.len() == 3) => {
                as_json(&text.replace(',', ""))
            }
            Self::Count { .. } | Self::Number { .. } => as_json(text),
            Self::Choice { .. } => None,
            Self::Names => {
                let is_separator = |c: char| c.is_whitespace() || ",，、[]'\"".contains(c);
                Some(text.split(is_separator).filter(|name| !name.is_empty()).collect())
            }
            Self::Wildcards => as_json(text).filter(Value::is_array).or_else(|| {
                let patterns = text.trim_matches(['[', ']']).split([',', '，', '、']);
                let patterns = patterns.map(|pattern| pattern.trim().trim_matches(['"', '\'']));
                Some(patterns.filter(|pattern| !pattern.is_empty()).collect())
            }),
            Self::Pattern | Self::Folder => as_json(text).filter(Value::is_string),
        };
        read.filter(|value| !value.is_null()).unwrap_or_else(|| text.into())
    }
}

/// Compiles a user's pattern, ignoring letter case. Matching takes linear time, which rules out look-around.
pub fn compile_pattern(pattern: &str) -> Result<Regex, PatternError> {
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(PatternError::TooLong { limit: MAX_PATTERN_BYTES, length: pattern.len() });
    }
    RegexBuilder::new(pattern).case_insensitive(true).size_limit(MAX_COMPILED_PATTERN_BYTES).build().map_err(|error| {
        let error = error.to_string();
        let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
        PatternError::Invalid(cause.into())
    })
}

/// Checked by spelling, since the WebAssembly core does not know which system it runs on.
fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'~', b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

pub fn quoted(value: &Value) -> String {
    let json = value.to_string();
    json.char_indices().nth(MAX_QUOTED_CHARS).map_or(json.clone(), |(end, _)| format!("{}…", &json[..end]))
}

//! A sentence for a person: a warning, a refusal or a line of `/diet`.
//!
//! Its _code_ is its key under `said` in the files of `locale/`. The core fills in the English, and the client the
//! Chinese.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize)]
struct Locale {
    said: BTreeMap<String, String>,
}

static ENGLISH: LazyLock<Locale> =
    LazyLock::new(|| serde_json::from_str(include_str!("../locale/en.json")).expect("locale/en.json is valid"));

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Sentence {
    /// With `values`, lets the client word it in the user's language.
    pub code: String,
    #[ts(type = "Record<string, string>")]
    pub values: BTreeMap<String, String>,
    /// In English.
    pub text: String,
    /// The sentence that stands for `{cause}`, for the client to word too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Sentence")]
    pub cause: Option<Box<Sentence>>,
}

impl Sentence {
    /// Use `say!`. A value that holds braces is not filled in again.
    pub fn new(code: &str, values: &[(&str, &dyn Display)]) -> Self {
        let template = ENGLISH.said.get(code).map_or(code, String::as_str);
        let fill = |piece: &str| {
            let (name, rest) = piece.split_once('}')?;
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| format!("{value}{rest}"))
        };
        Self {
            code: code.into(),
            values: values.iter().map(|(name, value)| ((*name).into(), format!("{value:#}"))).collect(),
            text: template.split('{').map(|piece| fill(piece).unwrap_or_else(|| piece.into())).collect(),
            cause: None,
        }
    }

    /// Text that is the same in any language.
    pub fn verbatim(text: &str) -> Self {
        Self::new("verbatim", &[("text", &text)])
    }

    pub fn caused_by(self, cause: Self) -> Self {
        Self { cause: Some(Box::new(cause)), ..self }
    }
}

/// One line of an answer to `/diet`.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AnswerLine {
    /// In a row of a table, what stands before the sentence.
    pub term: Option<Sentence>,
    pub said: Sentence,
    pub is_warning: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CommandAnswer")]
pub struct Answer {
    pub is_error: bool,
    pub lines: Vec<AnswerLine>,
    /// The report's figures go with it.
    #[serde(default)]
    pub has_table: bool,
}

impl AnswerLine {
    /// `term` is the same in any language.
    pub fn row(term: &str, said: Sentence) -> Self {
        Self { term: Some(Sentence::verbatim(term)), ..said.into() }
    }

    pub fn warning(said: Sentence) -> Self {
        Self { is_warning: true, ..said.into() }
    }
}

impl From<Sentence> for AnswerLine {
    fn from(said: Sentence) -> Self {
        Self { term: None, said, is_warning: false }
    }
}

impl Display for AnswerLine {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.term {
            Some(term) => write!(out, "{:24} {}", term.text, self.said.text),
            None if self.is_warning => out.write_str(&Sentence::new("text.warning", &[("text", &self.said.text)]).text),
            None => out.write_str(&self.said.text),
        }
    }
}

/// Part of a sentence. Displayed, it is English. With `{:#}` it is what any language can use: "3" for "3 items".
pub struct Phrase {
    pub english: String,
    pub neutral: String,
}

impl Display for Phrase {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(if out.alternate() { &self.neutral } else { &self.english })
    }
}

/// The words for a value, such as an enum's variant, from the entry `GROUP.VALUE`. Without one, its own name.
pub fn phrase(group: &str, value: impl Serialize) -> Phrase {
    let name = serde_json::to_value(value).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default();
    Phrase { english: ENGLISH.said.get(&*format!("{group}.{name}")).unwrap_or(&name).clone(), neutral: name }
}

/// `say!("kept", path = file)` makes the [`Sentence`] whose code is `kept`, with `file` in the place of `{path}`.
macro_rules! say {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::sentence::Sentence::new($code, &[$((stringify!($name), &$value)),*])
    };
}
pub(crate) use say;

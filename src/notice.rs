//! A sentence for a person: a warning, a refusal or a line of `/diet`.
//!
//! The core writes English. The client words the same code in Chinese, from `said` in `locale/zh.json`.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Notice {
    /// With `values`, lets the client word it in the user's language.
    pub code: String,
    #[ts(type = "Record<string, string>")]
    pub values: BTreeMap<String, String>,
    /// In English.
    pub text: String,
    /// The sentence that stands for `{cause}`, for the client to word too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Notice")]
    pub cause: Option<Box<Notice>>,
}

impl Notice {
    pub fn new(code: &str, text: impl Into<String>) -> Self {
        Self { code: code.into(), values: BTreeMap::new(), text: text.into(), cause: None }
    }

    /// Text that is the same in any language.
    pub fn verbatim(text: &str) -> Self {
        Self::new("verbatim", text).with("text", text)
    }

    pub fn caused_by(self, cause: Self) -> Self {
        Self { cause: Some(Box::new(cause)), ..self }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.into(), value.to_string());
        self
    }
}

impl From<Notice> for String {
    fn from(notice: Notice) -> Self {
        notice.text
    }
}

/// One line of an answer to `/diet`.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    /// In a row of a table, what stands before the sentence.
    pub term: Option<Notice>,
    pub said: Notice,
    pub is_warning: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CommandAnswer")]
pub struct Answer {
    pub is_error: bool,
    pub lines: Vec<Line>,
    /// The report's figures go with it.
    #[serde(default)]
    pub has_table: bool,
}

impl Line {
    /// `term` is the same in any language.
    pub fn row(term: &str, said: Notice) -> Self {
        Self { term: Some(Notice::verbatim(term)), ..said.into() }
    }

    pub fn warning(said: Notice) -> Self {
        Self { is_warning: true, ..said.into() }
    }
}

impl From<Notice> for Line {
    fn from(said: Notice) -> Self {
        Self { term: None, said, is_warning: false }
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.term {
            Some(term) => write!(out, "{:24} {}", term.text, self.said.text),
            None => write!(out, "{}{}", if self.is_warning { "Warning: " } else { "" }, self.said.text),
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

/// English for a variant of an enum, which other languages know by its name in the protocol.
pub fn phrase(variant: impl Serialize, english: &str) -> Phrase {
    let name = serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(str::to_owned));
    Phrase { english: english.into(), neutral: name.unwrap_or_default() }
}

/// `say!("kept", "{path} is kept", path = file)` makes a [`Notice`] whose text and values agree.
#[macro_export]
macro_rules! say {
    ($code:literal, $english:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        let ($($name,)*) = ($(&$value,)*);
        $crate::notice::Notice::new($code, format!($english $(, $name = $name)*))
            $(.with(stringify!($name), format!("{:#}", $name)))*
    }};
}

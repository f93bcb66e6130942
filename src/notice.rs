//! Something that a person should know of. It is logged once, and shown in `/diet` and the panel.

use std::collections::BTreeMap;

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
}

impl Notice {
    pub fn new(code: &str, text: impl Into<String>) -> Self {
        Self { code: code.into(), values: BTreeMap::new(), text: text.into() }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.into(), value.to_string());
        self
    }
}

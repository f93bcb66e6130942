//! Routes the host's calls to the rules. The native and the WebAssembly binding both wrap this and nothing else.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::settings::{self, Settings};
use crate::{history, marker, output, tokens};

/// The answer to one call. `bytes` carries bulk text that JSON would have to escape and copy.
#[derive(Debug, Default)]
pub struct Reply {
    pub json: String,
    pub bytes: Vec<u8>,
}

impl Reply {
    pub(crate) fn of(value: &impl Serialize) -> Result<Self, String> {
        Ok(Self { json: serde_json::to_string(value).map_err(|error| error.to_string())?, bytes: Vec::new() })
    }
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| format!("the core cannot read its input: {error}"))
}

/// The state of one conversation or one scan. Dropping it frees all of that.
#[derive(Default)]
pub struct Engine {
    history: history::Api,
    output: output::Api,
}

impl Engine {
    /// Runs one operation. An error is a sentence that can be shown to the user.
    pub fn call(&mut self, operation: &str, json: &str, bytes: &[u8]) -> Result<Reply, String> {
        match operation.split_once('.') {
            Some(("history", name)) => self.history.call(name, json),
            Some(("output", name)) => self.output.call(name, json, bytes),
            _ => match operation {
                "describeSettings" => Reply::of(&settings::describe()),
                "resolveSettings" => Reply::of(&Settings::resolve(&parse::<Vec<_>>(json)?)?),
                "readSetting" => {
                    let (name, text): (String, String) = parse(json)?;
                    Reply::of(&settings::read_typed(&name, &text)?)
                }
                "countTokens" => Reply::of(&tokens::estimate(&parse::<String>(json)?)),
                "evictedNotice" => Reply::of(&marker::EVICTED),
                "panic" => panic!("asked to panic, to show that a panic is contained"),
                _ => Err(format!("the core has no operation {operation:?}")),
            },
        }
    }
}

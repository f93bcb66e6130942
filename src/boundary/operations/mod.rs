//! Every request to the core, with its answer. Both bindings call [`call`], and `host/protocol.d.ts` is [`typescript`].
//!
//! Each operation only hands its request to a method of the same purpose, which Rust callers use directly.

mod archive;
mod forecast;
mod output;
mod report;
mod session;
mod settings;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use super::engine::Engine;
use super::table::Table;
use super::typescript::Declarations;
use crate::dsh::tools::PROGRAMS;
use crate::error::Error;
use crate::marker::archive::{WORDS, Words};

/// What the host has to know of things that the core defines.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Constants {
    archive_words: Words,
    program_tools: &'static [&'static str],
}

fn operations(table: &mut impl Table) {
    settings::operations(table);
    output::operations(table);
    session::operations(table);
    report::operations(table);
    forecast::operations(table);
    archive::operations(table);
    table.add("constants", |_, ()| Ok(Constants { archive_words: WORDS, program_tools: &PROGRAMS }));
    table.add("countTokens", |_, text: String| Ok(crate::text::tokens::estimate(&text)));
    table.add("panic", |_, ()| -> Result<(), Error> { panic!("asked to panic, to show that a panic is contained") });
}

#[derive(Debug, Default)]
pub struct Reply {
    pub json: String,
    pub bytes: Vec<u8>,
}

/// Runs one operation.
pub fn call(engine: &mut Engine, operation: &str, json: &str, bytes: &[u8]) -> Result<Reply, Error> {
    let mut dispatch = Dispatch { engine, operation, json, bytes, reply: None };
    operations(&mut dispatch);
    dispatch.reply.unwrap_or_else(|| Err(Error::NoSuchOperation(operation.into())))
}

/// The text of `host/protocol.d.ts`.
pub fn typescript() -> String {
    let mut declarations = Declarations::default();
    operations(&mut declarations);
    declarations.into_text()
}

struct Dispatch<'a> {
    engine: &'a mut Engine,
    operation: &'a str,
    json: &'a str,
    bytes: &'a [u8],
    reply: Option<Result<Reply, Error>>,
}

impl Table for Dispatch<'_> {
    fn with_bytes<In: DeserializeOwned, Out: Serialize>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In, &[u8], &mut Vec<u8>) -> Result<Out, Error>,
    ) {
        if name != self.operation {
            return;
        }
        let mut bytes = Vec::new();
        let request = serde_json::from_str(self.json).map_err(Error::Json);
        let answer = request.and_then(|request| run(self.engine, request, self.bytes, &mut bytes));
        let json = answer.and_then(|answer| Ok(serde_json::to_string(&answer)?));
        self.reply = Some(json.map(|json| Reply { json, bytes }));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_typescript_is_that_of_the_rust_types() {
        assert!(super::typescript() == include_str!("../../../host/protocol.d.ts"), "run: npm run types");
    }
}

//! Every request to the core, with its answer. Both bindings call [`call`], and `host/protocol.d.ts` is [`typescript`].
//!
//! Each operation only hands its request to a method of the same purpose, which Rust callers use directly.

mod archive;
mod forecast;
mod output;
mod report;
mod session;
mod settings;
mod table;
mod typescript;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::Engine;
use table::{Answer, Table};

fn operations(table: &mut impl Table) {
    settings::operations(table);
    output::operations(table);
    session::operations(table);
    report::operations(table);
    forecast::operations(table);
    archive::operations(table);
    table.add("countTokens", |_, text: String| Ok(crate::text::tokens::estimate(&text)));
    table.add("panic", |_, ()| -> Answer<()> { panic!("asked to panic, to show that a panic is contained") });
}

#[derive(Debug, Default)]
pub struct Reply {
    pub json: String,
    pub bytes: Vec<u8>,
}

/// Runs one operation.
pub fn call(engine: &mut Engine, operation: &str, json: &str, bytes: &[u8]) -> Answer<Reply> {
    let mut dispatch = Dispatch { engine, operation, json, bytes, reply: None };
    operations(&mut dispatch);
    dispatch.reply.unwrap_or_else(|| Err(format!("the core has no operation {operation:?}")))
}

/// The text of `host/protocol.d.ts`.
pub fn typescript() -> String {
    let mut declarations = typescript::Declarations::default();
    operations(&mut declarations);
    declarations.into_text()
}

struct Dispatch<'a> {
    engine: &'a mut Engine,
    operation: &'a str,
    json: &'a str,
    bytes: &'a [u8],
    reply: Option<Answer<Reply>>,
}

impl Table for Dispatch<'_> {
    fn with_bytes<In: DeserializeOwned, Out: Serialize>(
        &mut self,
        name: &str,
        run: impl FnOnce(&mut Engine, In, &[u8], &mut Vec<u8>) -> Answer<Out>,
    ) {
        if name != self.operation {
            return;
        }
        let mut bytes = Vec::new();
        let request =
            serde_json::from_str(self.json).map_err(|error| format!("the core cannot read its input: {error}"));
        let answer = request.and_then(|request| run(self.engine, request, self.bytes, &mut bytes));
        let json = answer.and_then(|answer| serde_json::to_string(&answer).map_err(|error| error.to_string()));
        self.reply = Some(json.map(|json| Reply { json, bytes }));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_typescript_is_that_of_the_rust_types() {
        assert!(super::typescript() == include_str!("../../host/protocol.d.ts"), "run: npm run types");
    }
}

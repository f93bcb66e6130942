//! The rules of dsh-diet, a context trimmer for DeepSeek Harness (DSH). The _host_ is the JavaScript that calls them.
//!
//! - `output` trims one tool result, once, before DSH logs it.
//! - `history` trims the outbound copy of a conversation: repeats at once, old text in rare sweeps.
//! - `session` owns a conversation's record and `ledger`, and tells the host what to send and what to store.
//! - `archive` says which originals stay on disk.
//! - `forecast` replays stored sessions through all of that, to tell what it would have saved.
//! - `report` and `command` tell a person what was saved, and take their changes.
//! - `boundary` lists what the host may ask. It is all that this crate exports.
//!
//! Nothing here does I/O, reads a clock or knows Node. `docs/glossary.md` has the terms that users meet too.
//!
//! A constant that was measured, or taken from DSH or a provider, names its source. Any other is a round figure that
//! was chosen by judgement, for the reason in its comment. `docs/measurements.md` says how to try another value.
//!
//! ```
//! let reply = dsh_diet::call(&mut dsh_diet::Engine::default(), "resolveSettings", r#"{"keepHeadTurns": 0}"#, &[]);
//! assert!(reply.unwrap().json.contains(r#""keepHeadTurns":1"#));
//! ```

mod archive;
mod archive_names;
mod boundary;
mod command;
mod dsh;
mod duration;
mod error;
mod fetch_back;
mod figures;
mod forecast;
#[cfg(feature = "fuzzing")]
#[path = "../fuzz/harness.rs"]
pub mod fuzzing;
mod history;
mod kind;
mod ledger;
mod marker;
mod models;
mod money;
mod output;
mod preview;
mod report;
mod rule;
mod sentence;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod text;

pub use boundary::engine::Engine;
pub use boundary::operations::{Reply, call, typescript};
pub use error::Error;

//! The rules of dsh-diet, a context trimmer for DeepSeek Harness (DSH).
//!
//! - [`output`] trims one tool result, once, before DSH logs it.
//! - [`history`] trims the outbound copy of a conversation: repeats at once, old text in rare sweeps.
//! - [`session`] owns a conversation's record and [`ledger`], and tells the host what to send and what to store.
//! - [`archive`] says which originals stay on disk.
//! - [`forecast`] replays stored sessions through all of that, to tell what it would have saved.
//! - [`report`] and [`command`] tell a person what was saved, and take their changes.
//! - [`protocol`] lists what the host may ask. Both bindings serve it.
//!
//! Nothing here does I/O, reads a clock or knows Node.
//!
//! ```
//! use dsh_diet::settings::{Settings, SettingsPatch};
//!
//! let global = SettingsPatch::of("keepHeadTurns", 0);
//! assert_eq!(Settings::resolve(&global, None).unwrap().keep_head_turns, 1);
//! ```

pub mod archive;
pub mod archive_names;
pub mod command;
pub mod dsh;
pub mod engine;
pub mod fetch_back;
pub mod figures;
pub mod forecast;
pub mod history;
pub mod kind;
pub mod ledger;
pub mod marker;
pub mod models;
pub mod money;
#[cfg(all(feature = "node", not(test)))]
mod node;
pub mod notice;
pub mod output;
pub mod preview;
pub mod protocol;
pub mod report;
pub mod rule;
pub mod session;
pub mod settings;
#[cfg(any(all(feature = "node", not(test)), target_arch = "wasm32", clippy))]
mod stamp;
pub mod text;
// Clippy sees it on every machine, so that linting it needs no second target.
#[cfg(any(target_arch = "wasm32", clippy))]
mod wasm;

//! The rules of dsh-diet, a context trimmer for DeepSeek Harness.
//!
//! - [`output`] trims one tool result, once, before DSH logs it.
//! - [`history`] trims the outbound copy of a conversation: repeats at once, old text in rare sweeps.
//! - [`Engine`] is the one door that both bindings open: an operation's name and JSON in, JSON out.
//!
//! Nothing here does I/O, reads a clock or knows Node. The JavaScript host writes what the core tells it to.
//!
//! ```
//! let mut engine = dsh_diet::Engine::default();
//! let reply = engine.call("resolveSettings", r#"[{"keepHeadTurns": 0}]"#, &[]).unwrap();
//! assert!(reply.json.contains(r#""keepHeadTurns":1"#));
//! ```

mod engine;
pub mod history;
mod marker;
#[cfg(all(feature = "node", not(test)))]
mod node;
pub mod output;
pub mod settings;
#[cfg(any(all(feature = "node", not(test)), target_arch = "wasm32", clippy))]
mod stamp;
pub mod tokens;
// Clippy sees it on every machine, so that linting it needs no second target.
#[cfg(any(target_arch = "wasm32", clippy))]
mod wasm;

pub use engine::{Engine, Reply};

//! Where JavaScript meets Rust.
//!
//! An _operation_ is a named request in JSON with its answer, and `operations` lists them all. An `engine` holds the
//! state of one job between operations. A _binding_ lets JavaScript run them: `node` natively, and `wasm` anywhere.

pub mod engine;
#[cfg(all(feature = "node", not(test)))]
mod node;
pub mod operations;
#[cfg(any(all(feature = "node", not(test)), target_arch = "wasm32", clippy))]
mod stamp;
mod table;
mod typescript;
// Clippy sees it on every machine, so that linting it needs no second target.
#[cfg(any(target_arch = "wasm32", clippy))]
mod wasm;

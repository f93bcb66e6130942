//! The one owner of a session's record and ledger. The host does the I/O that each call's [`Effects`] ask for.
//!
//! 1. `load` takes the stored files, at first and whenever another process has changed them. A fork then calls `inherit`.
//! 2. `configure` and `update` keep the settings and the messages current.
//! 3. `prepare` plans a request and renders it, and `observe` takes what came of it. `resend` answers a refusal.
//! 4. `apply` makes a person's change.

mod account;
pub mod apply;
pub mod attempts;
mod collapse;
pub mod effects;
pub mod observe;
pub mod prepare;
pub mod results;
mod state;
pub mod stored;
pub mod watchdog;

pub use state::{Session, Surroundings, Update};

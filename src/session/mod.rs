//! The one owner of a session's _record_, which has its decisions, and of its _ledger_, which has its costs. A call
//! answers with [`effects::Effects`]: what the host then has to store and to say.
//!
//! 1. `load` takes the stored files, at first and whenever another process has changed them. A fork then calls `inherit`.
//! 2. `configure` and `update` keep the settings and the messages current.
//! 3. `prepare` plans a request and renders it, which opens an _attempt_. `observe` takes what came of that, and `resend`
//!    answers a refusal. The _watchdog_ pauses trimming where a provider or a model takes it badly.
//! 4. `begin_output`, `feed_output` and `finish_output` trim a tool's result.
//! 5. `apply` makes a person's change.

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

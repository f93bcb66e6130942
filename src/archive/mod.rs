//! Decides what stays in the _archive_, the folder with the whole text of all that was trimmed. The host hands over the
//! facts, gets a whole plan, and carries it out.
//!
//! An _original_ is a file in the archive. It is either _swept text_, which DSH's log still has, or an _only copy_ of
//! output that was cut before DSH logged it. A _claim_ is a line that says that a session names an original. A large
//! only copy has a _fallback_ beside it: what stock DSH would have logged. A _tombstone_ is the one line that takes the
//! place of a purged only copy, for a model that still follows its path.

pub mod claims;
pub mod plan;
#[cfg(test)]
mod tests;

//! Trims the outbound copy of a conversation. The log is never changed.
//!
//! - `conversation` mirrors the messages, and grows by those that the host has not sent before.
//! - `view` renders it: `repeats` points at text that is already visible, and the `record` says what was swept.
//! - `planner` alone decides new sweeps, from what `sweep` allows to go. Rendering never replans the past.
//! - `ledger` prices each request against stock DSH, and `pressure` tells DSH's meter how full the window is.
//!
//! Traps: a pointer's target can be swept or compacted away, so the view is built again after either; DSH's pruner
//! changes a result but keeps its id, so the record holds a hash of each text; and a fork inherits sweeps that its
//! parent made later, so a sweep counts only where the message at which it was made is in the history.

mod api;
mod call;
mod context;
mod conversation;
mod decisions;
mod digest;
mod items;
mod ledger;
mod lines;
mod middle;
mod names;
mod offer;
mod original;
mod planner;
mod pressure;
mod record;
mod repeats;
mod report;
mod session;
mod stand_in;
mod sweep;
mod view;

pub(crate) use api::Api;
pub(crate) use lines::headline;

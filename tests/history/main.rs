//! Repeats, Sweep and the ledger, through the calls that the host makes.

mod chat;
mod ledger;
mod middle;
mod planner;
mod promises;
mod repeats;
mod request;
mod scenario;
mod stored;
mod sweep;

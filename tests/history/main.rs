//! Repeats, Sweep and the ledger, through the calls that the host makes.

mod chat;
mod digests;
mod fetch_backs;
mod in_use;
mod ledger;
mod middle;
mod planner;
mod pointers;
mod promises;
mod rebuild;
mod repeats;
mod request;
mod scenario;
mod snapshots;
mod stored;
mod sweep;
mod thinking_watch;

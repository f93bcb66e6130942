//! Repeats, Sweep and the ledger, through the calls that the host makes.

mod changes;
mod chat;
mod digests;
mod fetch_backs;
mod in_use;
mod ledger;
mod loss_limit;
mod middle;
mod planner;
mod pointers;
mod promises;
mod provider;
mod rebuild;
mod repeats;
mod request;
mod scenario;
mod snapshots;
mod stored;
mod sweep;
mod thinking_watch;

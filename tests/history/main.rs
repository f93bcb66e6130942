//! Repeats and Sweep, through the door that the host uses.

mod chat;
mod middle;
mod planner;
mod promises;
mod repeats;
mod sweep;

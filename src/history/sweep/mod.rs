//! Sweeps. A module for each rule says what may go and what stands in for it; `planner` says when.

pub mod backlog;
mod candidates;
mod digest;
mod drafts;
mod in_use;
pub mod items;
mod middle;
mod offer;
pub mod planner;
mod results;
pub mod scene;
mod terminal;
mod thinking;

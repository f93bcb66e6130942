//! Thins a flood of search hits. Every file stays named, every hit keeps its line number, and each file gets a fair
//! share of hits with their text.
//!
//! `hits` reads the result in the forms that `grep`, `rg`, `Select-String` and DSH's own tool print. `clip` shortens a
//! long line around its matches, and `thin` chooses what stays.

mod clip;
pub mod hits;
pub mod thin;

//! Cuts for what the call was for, once it is past the limit. Each fills the room that it is given.

mod commits;
pub mod diff;
pub mod document;
pub mod folders;
pub mod json;
pub mod listing;
pub mod page;
pub mod quotations;

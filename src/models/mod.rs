//! What we know of models: what each lets us rewrite, and what its tokens cost.
//!
//! People name their providers as they like, so a model is known by its own [`name`] and by what its [`replies`] show.
//! The `table` holds the facts. [`policy`] and [`prices`] lay a person's settings over them.

mod name;
pub mod policy;
pub mod prices;
pub mod replies;
pub mod route;
pub mod table;
#[cfg(test)]
mod tests;

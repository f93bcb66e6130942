//! What we know of models: what each lets us rewrite, and what its tokens cost.
//!
//! A `route` is the provider and the model that a request goes to. People name their providers as they like, so a model
//! is known by its own [`name`] and by what its [`replies`] show. The `table` holds the facts, and [`policy`] and
//! [`prices`] lay a person's settings over them.
//!
//! A model's _scope_ is the rules that may run on it. A model _binds_ its thinking if it signs that over all earlier
//! text, and so refuses any change to it. The _miss ratio_ is the price of an uncached token, in cached tokens.

mod name;
pub mod policy;
pub mod prices;
pub mod replies;
pub mod route;
pub mod table;
#[cfg(test)]
mod tests;

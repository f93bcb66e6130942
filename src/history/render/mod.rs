//! What the model gets: a pure function of the messages and the context.

pub mod decisions;
pub mod edit;
pub mod middle;
pub mod original;
pub mod view;

//! What we know of models.

pub mod route;

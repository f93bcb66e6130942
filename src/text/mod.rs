//! What every stage needs to know about text: its size, its lines, and what they say.

pub mod clip;
pub mod heading;
pub mod labels;
pub mod names;
pub mod signal;
pub mod source;
pub mod splice;
pub mod tokens;
pub mod words;
pub mod wrap;

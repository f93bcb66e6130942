//! What every stage needs to know about text: its size, its lines, and what they say.
//!
//! A _label_ is the line number, perhaps with a path, that a tool puts before a line. A line's _heading_ is the line
//! that it stands under. Its _signal_ is what its words report, such as a failure. A _splice_ replaces one span of a
//! text.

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

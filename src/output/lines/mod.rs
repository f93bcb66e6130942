//! Reads the lines of a section, for the rules that choose among them.
//!
//! While the text streams by, `pool` holds on to a bounded part of it. Afterwards `reading` finds what each held line
//! says, which lines are alike and which are `routine`. `gaps` says what holds for the lines that a rule left out.

pub mod columns;
pub mod gaps;
pub mod pool;
pub mod reading;
pub mod routine;
mod sightings;
mod template;

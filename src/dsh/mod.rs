//! What we know of DSH, written once: its tools, its shells, and the lines that it puts around a result.

pub mod failure;
pub mod frame;
pub mod header;
pub mod message;
pub mod paths;
pub mod recovery;
pub mod shell;
pub mod spill;
pub mod status;
pub mod tools;

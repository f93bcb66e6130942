//! What we know of DSH, written once.
//!
//! A _call_ is the model's use of one of the `tools`, and a _result_ is what it gets back. A tool puts a `frame` around
//! the text that it fetched, such as a file's path and a footer. A shell ends its result with `status` lines, such as
//! the exit code. DSH's _spill policy_ cuts a long result to its two ends, and names a temporary file with all of it
//! (`spill`). That file and our archive's are `recovery` files. _Stock_ DSH is DSH without this plugin.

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

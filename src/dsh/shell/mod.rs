//! Reads the command line of a shell call, to tell what its output will be.
//!
//! `syntax` splits it into pipelines, `program` finds the program of each simple command, and `step` says what a
//! pipeline prints. A pipeline that prints something is a _shell step_, which has nothing to do with a step of the
//! conversation. `line` puts them together.

mod line;
mod program;
mod step;
mod syntax;
#[cfg(test)]
mod tests;

pub use line::CommandLine;
pub use step::{Expected, ShellStep, is_label};
pub use syntax::Dialect;

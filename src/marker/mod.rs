//! Every word that the plugin shows the model, written and read in one place.
//!
//! A _marker_ is a note in square brackets that stands in place of text. One for lines that were left out marks a
//! _gap_, and one that says where the same text stands earlier is a _pointer_. The _notice_ is the last marker of a cut
//! result, and names the file that has all of it.

pub mod archive;
pub mod history;
pub mod output;

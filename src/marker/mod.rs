//! Every word that the plugin shows the model.

pub mod archive;
pub mod history;
pub mod output;

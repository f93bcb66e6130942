//! Every word that the plugin shows the model.

pub mod history;
pub mod output;

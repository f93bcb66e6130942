//! Every word that the plugin shows the model.

pub mod history;
pub mod output;

/// Left in the archive in place of the only copy of something, for a model that follows an old notice.
pub const EVICTED: &str = "[dsh-diet removed this original: its archive was full or was purged. Run the call again.]\n";

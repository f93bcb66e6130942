//! What a binding holds between calls.

use crate::output::Trim;
use crate::session::Session;

/// The state of one conversation or one scan. Dropping it frees all of that.
#[derive(Default)]
pub struct Engine {
    session: Option<Box<Session>>,
    pub(crate) trim: Option<Box<Trim>>,
}

impl Engine {
    /// Made at its first use, since an engine that only scans output never needs one.
    pub(crate) fn session(&mut self) -> &mut Session {
        self.session.get_or_insert_default()
    }
}

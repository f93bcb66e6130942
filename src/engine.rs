//! What a binding holds between calls.

use crate::forecast::Forecaster;
use crate::forecast::replay::Replay;
use crate::ledger::overview::Books;
use crate::output::Trim;
use crate::session::Session;

/// The state of one job, such as a conversation or a scan. Dropping it frees all of that.
#[derive(Default)]
pub struct Engine {
    session: Option<Box<Session>>,
    pub(crate) trim: Option<Box<Trim>>,
    pub(crate) books: Books,
    pub(crate) replay: Option<Box<Replay>>,
    pub(crate) forecaster: Option<Box<Forecaster>>,
}

impl Engine {
    /// Made at its first use, since an engine that only scans output never needs one.
    pub(crate) fn session(&mut self) -> &mut Session {
        self.session.get_or_insert_default()
    }
}

//! What a binding holds between calls.

use crate::error::Error;
use crate::forecast::replay::Replay;
use crate::ledger::overview::ReadLedgers;
use crate::session::Session;

/// The state of one job. Dropping it frees all of that.
#[derive(Default)]
pub enum Engine {
    #[default]
    Idle,
    Session(Box<Session>),
    Overview(Box<ReadLedgers>),
    Replay(Box<Replay>),
}

impl Engine {
    /// An idle engine starts an empty one.
    pub(super) fn session(&mut self) -> Result<&mut Session, Error> {
        if let Self::Idle = self {
            *self = Self::Session(Box::default());
        }
        if let Self::Session(session) = self { Ok(session) } else { Err(Error::OutOfOrder) }
    }

    /// An idle engine starts with no ledgers.
    pub(super) fn ledgers(&mut self) -> Result<&mut ReadLedgers, Error> {
        if let Self::Idle = self {
            *self = Self::Overview(Box::default());
        }
        if let Self::Overview(ledgers) = self { Ok(ledgers) } else { Err(Error::OutOfOrder) }
    }

    pub(super) fn replay(&mut self) -> Result<&mut Replay, Error> {
        if let Self::Replay(replay) = self { Ok(replay) } else { Err(Error::OutOfOrder) }
    }
}

//! Pauses trimming in a session where the provider or the model takes it badly.

use super::effects::TraceLine;
use super::state::Session;
use crate::history::record::Record;
use crate::ledger::entry::Entry;

/// DSH's codes for a request that the provider would not take.
const REFUSALS: [&str; 2] = ["INVALID_REQUEST", "UNSUPPORTED_CONTENT"];
const OVERFLOW: [&str; 1] = ["CONTEXT_WINDOW_EXCEEDED"];
pub const EMPTY_RESPONSE: &str = "EMPTY_RESPONSE";
/// Among the replies that the ledger remembers.
const TOO_MANY_EMPTY: usize = 3;

/// A trimmed request may be refused, and an untrimmed one may not fit.
pub fn fall_back_on(starts_trimmed: bool) -> Vec<String> {
    (if starts_trimmed { &REFUSALS[..] } else { &OVERFLOW }).iter().map(|&code| code.into()).collect()
}

impl Session {
    pub(super) fn watch_refusal(&mut self) {
        let why = "The provider refused a trimmed request and took the original, so requests are no longer rewritten.";
        self.pause(why, |record| record.refused = true);
    }

    /// Takes note of a reply to swept thinking.
    pub(super) fn watch_reply(&mut self, empty: bool) {
        let count = |session: &Self| session.ledger.memory.empty_replies.iter().filter(|&&empty| empty).count();
        if empty || count(self) > 0 {
            self.ledger.add(Entry::Reply { empty });
        }
        if count(self) >= TOO_MANY_EMPTY {
            self.ledger.add(Entry::RepliesSettled);
            let why = "Replies came back empty after thinking was swept, so thinking is sent in full again.";
            self.pause(why, |record| record.thinking_restored = true);
        }
    }

    fn pause(&mut self, why: &str, change: impl FnOnce(&mut Record)) {
        self.change_record(change);
        self.effects.warnings.push(format!("{why} /diet resume lifts this"));
        self.trace(|history| {
            let Record { refused, thinking_restored, .. } = history.context().record;
            TraceLine::Watchdog { refused, thinking_restored }
        });
    }
}

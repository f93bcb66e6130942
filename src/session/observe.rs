//! Takes what came of a request, for the ledger and the watchdog.

use serde::Deserialize;
use ts_rs::TS;

use super::attempts::{Attempt, Purpose};
use super::effects::{Effects, TraceLine};
use super::state::Session;
use crate::dsh::failure::EMPTY_RESPONSE;
use crate::ledger::entry::Usage;
use crate::rule::Rule;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ReplyOutcome {
    pub time: u64,
    pub attempt: Attempt,
    /// The first form failed, and the rest is about the other.
    pub fell_back: bool,
    /// The kind of DSH's finish reason.
    pub finish: String,
    /// DSH's code for a failure.
    pub failure: Option<String>,
    pub usage: Option<Usage>,
    /// Whether it has text or a call.
    pub said_something: bool,
}

impl Session {
    /// Whether the pause since the last request has outlasted the provider's cache.
    pub(super) fn cache_has_expired(&self, time: u64) -> bool {
        let last = self.ledger.memory.last.as_ref().filter(|last| last.time > 0);
        let context = self.history.context();
        let caching = self.ledger.memory.caching.get(&context.route.name()).cloned().unwrap_or_default();
        last.is_some_and(|last| caching.is_gone_after(time.saturating_sub(last.time), context.policy().cache_minutes))
    }

    pub fn observe(&mut self, reply: ReplyOutcome) -> Effects {
        let ReplyOutcome { time, attempt, fell_back, finish, failure, usage, said_something } = reply;
        let Some(estimate) = self.attempts.close(attempt) else { return self.take_effects() };
        let was_trimmed = attempt.starts_trimmed != fell_back;
        let has_trimmed_form = estimate.all.removed() != 0;
        let estimate = if was_trimmed { estimate } else { estimate.untrimmed() };
        match attempt.purpose {
            Purpose::Compaction => {
                self.trace(|_| TraceLine::Compaction { trimmed: estimate.all.removed() != 0 });
            }
            Purpose::Step => {
                let succeeded = !matches!(&*finish, "error" | "aborted");
                if succeeded {
                    self.watch_answer(has_trimmed_form && !was_trimmed);
                }
                if estimate.saved_by(Rule::Thinking) > 0 && (succeeded || failure.as_deref() == Some(EMPTY_RESPONSE)) {
                    self.watch_reply(!said_something);
                }
            }
        }
        self.count_reply(time, attempt.purpose, estimate, usage, finish == "aborted");
        self.history.set_cache_has_expired(false);
        self.set_cramped(false);
        self.take_effects()
    }
}

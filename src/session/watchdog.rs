//! Answers a refused request, and pauses trimming in a session where the provider or the model takes it badly.
//!
//! A refusal is ours only if the provider then takes the original. That costs the whole history uncached, so a refusal
//! that may be the provider's own passing trouble is first met with the same request again, which costs nothing.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::attempts::{Attempt, Purpose};
use super::collapse;
use super::effects::TraceLine;
use super::state::Session;
use crate::dsh::failure::{Cause, RequestFailure};
use crate::history::record::Record;
use crate::ledger::entry::Entry;
use crate::sentence::{Sentence, say};

/// Counted among the recent replies that the ledger remembers.
const TOO_MANY_EMPTY: usize = 3;

/// A request that has a trimmed form failed before the model said anything.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FailedAttempt {
    pub attempt: Attempt,
    /// Whether this was already the other form.
    pub fell_back: bool,
    /// Whether the request had already been sent again.
    pub was_resent: bool,
    pub failure: RequestFailure,
}

/// What to send, in place of passing a failure on to DSH.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Resend {
    Same,
    OtherForm,
}

impl Session {
    pub fn resend(
        &mut self,
        FailedAttempt { attempt, fell_back, was_resent, failure }: FailedAttempt,
    ) -> Option<Resend> {
        let (is_step, was_trimmed) = (attempt.purpose == Purpose::Step, attempt.starts_trimmed != fell_back);
        match failure.cause() {
            Cause::Overflow if !is_step && !was_trimmed && !fell_back => Some(Resend::OtherForm),
            Cause::Refused | Cause::PerhapsRefused if !was_trimmed => {
                self.watch.refused_by.take_if(|_| is_step);
                None
            }
            Cause::PerhapsRefused if !was_resent => Some(Resend::Same),
            Cause::Refused | Cause::PerhapsRefused if !fell_back => {
                if is_step {
                    self.watch.refused_by = self.attempts.estimate(attempt).map(|estimate| estimate.route.name());
                }
                Some(Resend::OtherForm)
            }
            _ => None,
        }
    }

    /// While this holds, DSH's retries start with the original.
    pub(super) fn awaits_verdict(&self) -> bool {
        self.watch.refused_by.as_ref().is_some_and(|route| *route == self.history.context().route.name())
    }

    /// Takes note of a step that the provider answered, and that we had, or could have, trimmed.
    pub(super) fn watch_answer(&mut self, took_only_the_original: bool) {
        self.watch.refused_by = None;
        if took_only_the_original {
            self.pause(say!("log.refused"), |record| record.refused = true);
        }
    }

    /// Takes note of a reply to swept thinking. A step counts once, however often DSH tries it.
    pub(super) fn watch_reply(&mut self, empty: bool) {
        let conversation = self.history.conversation();
        let step = Some((conversation.turns(), conversation.steps()));
        if self.watch.empty_at == step {
            return;
        }
        self.watch.empty_at = if empty { step } else { None };
        let count = |session: &Self| session.ledger.memory.empty_replies.iter().filter(|&&empty| empty).count();
        if empty || count(self) > 0 {
            self.ledger.add(Entry::Reply { empty });
        }
        if count(self) >= TOO_MANY_EMPTY {
            self.ledger.add(Entry::RepliesSettled);
            self.pause(say!("log.emptyReplies"), |record| record.thinking_restored = true);
        } else if collapse::has_just_happened(self.history.scene()) {
            self.pause(say!("log.thinkingShrank"), |record| record.thinking_shrank = true);
        }
    }

    fn pause(&mut self, why: Sentence, change: impl FnOnce(&mut Record)) {
        self.change_record(change);
        self.effects.log_lines.push(why.text);
        self.trace(|history| {
            let Record { refused, thinking_restored, thinking_shrank, .. } = history.context().record;
            TraceLine::Watchdog { refused, thinking_restored, thinking_shrank }
        });
    }
}

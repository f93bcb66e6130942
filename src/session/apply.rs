//! The changes that a person can make to a session.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::effects::Effects;
use super::state::Session;
use crate::history::record::Record;
use crate::ledger::entry::{Entry, Snapshot};
use crate::report::Report;
use crate::sentence::{Answer, Sentence, say};
use crate::settings::{Settings, SettingsPatch};

#[derive(Deserialize, TS)]
pub struct PinRequest {
    pub id: String,
    pub pinned: bool,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum UserChange {
    Override {
        patch: SettingsPatch,
    },
    Pin(PinRequest),
    /// Sweep at the next request.
    Queue,
    /// Lift the watchdog's pauses.
    Resume,
    ResetCounters {
        time: u64,
    },
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RefusalKind {
    Invalid,
    Missing,
    /// The session's record cannot be read.
    Conflict,
}

/// Why nothing changed.
#[derive(Debug, Serialize, TS)]
pub struct Refused {
    pub kind: RefusalKind,
    #[serde(flatten)]
    pub sentence: Sentence,
}

impl From<Refused> for Sentence {
    fn from(refused: Refused) -> Self {
        refused.sentence
    }
}

fn refused<T>(kind: RefusalKind, sentence: Sentence) -> Result<T, Refused> {
    Err(Refused { kind, sentence })
}

impl Session {
    pub fn apply(&mut self, change: UserChange) -> Result<Effects, Refused> {
        self.change(change)?;
        Ok(self.take_effects())
    }

    /// Its effects come with those of the next call.
    pub(crate) fn change(&mut self, change: UserChange) -> Result<(), Refused> {
        match change {
            UserChange::Override { patch } => self.set_overrides(patch)?,
            UserChange::Pin(request) => self.pin(request)?,
            UserChange::Queue => self.change_readable_record(|record| record.queued = true)?,
            UserChange::Resume => self.change_readable_record(Record::lift_pauses)?,
            UserChange::ResetCounters { time } => self.ledger.add(Entry::Reset { time }),
        }
        Ok(())
    }

    /// Stores what a command's card shows.
    pub(crate) fn keep_answer(&mut self, command_id: String, answer: Answer, report: Option<&Report>) -> Effects {
        let report = serde_json::to_value(report).expect("a report is plain data");
        self.ledger.add(Entry::Snapshot(Snapshot { command_id, report, answer: Some(answer) }));
        self.take_effects()
    }

    /// Before a compaction of the first `length` messages, after which nothing else would know of their items.
    pub(super) fn note_items(&mut self, length: usize) {
        let items = self.items().to_be_compacted(length).into_iter().filter_map(|it| serde_json::to_value(it).ok());
        let items: Vec<_> = items.filter(|item| !self.ledger.noted_items.contains(item)).collect();
        if !items.is_empty() {
            self.ledger.add(Entry::Items { items });
        }
    }

    fn change_readable_record(&mut self, change: impl FnOnce(&mut Record)) -> Result<(), Refused> {
        if let Some(damage) = &self.record_damage {
            return refused(RefusalKind::Conflict, damage.clone());
        }
        self.change_record(change);
        Ok(())
    }

    fn set_overrides(&mut self, patch: SettingsPatch) -> Result<(), Refused> {
        let mut overrides = self.history.context().record.overrides.and(patch);
        Settings::resolve(&self.global, Some(&overrides)).or_else(|cause| refused(RefusalKind::Invalid, cause))?;
        overrides.0.retain(|_, value| !value.is_null());
        self.change_readable_record(|record| record.overrides = overrides)?;
        self.resolve_settings();
        Ok(())
    }

    fn pin(&mut self, PinRequest { id, pinned }: PinRequest) -> Result<(), Refused> {
        match self.items().list("").iter().find(|item| item.id == id && !item.is_compacted) {
            None => refused(RefusalKind::Missing, say!("noSuchItem")),
            Some(item) if !item.can_pin => refused(RefusalKind::Invalid, say!("cannotPin")),
            Some(_) => self.change_readable_record(|record| {
                record.pins.retain(|pin| *pin != id);
                record.pins.extend(pinned.then_some(id));
            }),
        }
    }
}

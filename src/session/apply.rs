//! The changes that a person can make to a session.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::effects::Effects;
use super::state::Session;
use crate::history::record::Record;
use crate::ledger::entry::{Entry, Snapshot};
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
    KeepSnapshot {
        command_id: String,
        #[ts(type = "Report")]
        report: Value,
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
    pub text: String,
}

fn refused<T>(kind: RefusalKind, text: impl Into<String>) -> Result<T, Refused> {
    Err(Refused { kind, text: text.into() })
}

impl Session {
    pub fn apply(&mut self, change: UserChange) -> Result<Effects, Refused> {
        match change {
            UserChange::Override { patch } => self.set_overrides(patch)?,
            UserChange::Pin(request) => self.pin(request)?,
            UserChange::Queue => self.change_readable_record(|record| record.queued = true)?,
            UserChange::Resume => self.change_readable_record(Record::lift_pauses)?,
            UserChange::ResetCounters { time } => self.ledger.add(Entry::Reset { time }),
            UserChange::KeepSnapshot { command_id, report } => {
                self.ledger.add(Entry::Snapshot(Snapshot { command_id, report }));
            }
        }
        Ok(self.take_effects())
    }

    fn change_readable_record(&mut self, change: impl FnOnce(&mut Record)) -> Result<(), Refused> {
        if let Some(damage) = &self.record_damage {
            return refused(RefusalKind::Conflict, &damage.text);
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
        match self.items().list("").iter().find(|item| item.id == id) {
            None => refused(RefusalKind::Missing, "this session has no such item"),
            Some(item) if !item.can_pin => refused(
                RefusalKind::Invalid,
                "that cut is in DSH's log and cannot be pinned; the archive has the whole text",
            ),
            Some(_) => self.change_readable_record(|record| {
                record.pins.retain(|pin| *pin != id);
                record.pins.extend(pinned.then_some(id));
            }),
        }
    }
}

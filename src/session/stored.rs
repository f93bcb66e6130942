//! Takes in what is stored for a session, or for the session that it was forked from.

use serde::Deserialize;
use ts_rs::TS;

use super::effects::Effects;
use super::state::Session;
use crate::archive_names;
use crate::error::StoredError;
use crate::history::record::Record;
use crate::ledger::Ledger;
use crate::ledger::entry::Entry;
use crate::sentence::{Sentence, say};
use crate::settings::{Settings, SettingsPatch};

/// A file that is absent has neither text nor an error.
#[derive(Clone, Default, Deserialize, TS)]
pub struct StoredText {
    pub path: String,
    #[ts(optional)]
    pub text: Option<String>,
    #[ts(optional)]
    pub error: Option<String>,
}

#[derive(Clone, Default, Deserialize, TS)]
pub struct StoredLedger {
    /// What a release that wrote format 1 left.
    pub totals: StoredText,
    pub entries: StoredText,
}

/// A part that is left out stays as the core has it.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Stored {
    pub record: Option<StoredText>,
    pub ledger: Option<StoredLedger>,
    /// The record could not be written. The watchdog's pauses hold all the same, or each request would be sent twice.
    pub after_failed_write: Option<bool>,
    /// Those of [`Effects::earlier_archives`] that are no longer there, as after a move of the DSH home.
    pub gone_archives: Option<Vec<String>>,
}

impl StoredText {
    fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, StoredError>) -> Result<Option<T>, Sentence> {
        let read = match &self.error {
            Some(cause) => Err(StoredError::Unopened(cause.clone())),
            None => self.text.as_deref().map(parse).transpose(),
        };
        read.map_err(|cause| say!("unreadableFile", path = self.path, cause = cause))
    }
}

fn parse_record(text: &str) -> Result<Record, StoredError> {
    let record = Record::parse(text)?;
    // The budget is left out of this check, since it depends on global settings that may have changed.
    Settings::resolve(&SettingsPatch::default(), Some(&record.overrides.and(SettingsPatch::of("maxInlineChars", 0))))
        .map_err(StoredError::Overrides)?;
    Ok(record)
}

impl StoredLedger {
    /// As much of the ledger as can be read, and whether its entries can.
    pub fn read(&self, warnings: &mut Vec<Sentence>) -> (Ledger, bool) {
        let totals = self.totals.read(Ledger::from_format1).map_err(|damage| warnings.push(damage));
        let mut ledger = totals.ok().flatten().unwrap_or_default();
        let entries = self.entries.read(|text| ledger.read(text)).map_err(|damage| warnings.push(damage));
        (ledger, entries.is_ok())
    }
}

impl Session {
    pub fn load(&mut self, Stored { record, ledger, after_failed_write, gone_archives }: Stored) -> Effects {
        if let Some(stored) = record {
            let read = stored.read(parse_record);
            self.record_damage = read.as_ref().err().cloned();
            self.effects.warnings.extend(self.record_damage.clone());
            self.history.change(|context| {
                context.record_is_unreadable = read.is_err();
                let unsaved = std::mem::replace(&mut context.record, read.ok().flatten().unwrap_or_default());
                if after_failed_write == Some(true) {
                    context.record.keep_pauses_of(&unsaved);
                }
            });
            self.resolve_settings();
        }
        if let Some(stored) = ledger {
            let (ledger, is_readable) = stored.read(&mut self.effects.warnings);
            (self.ledger, self.ledger_is_damaged) = (ledger, !is_readable);
            self.follow_ledger();
            // A session that is only looked at has no request to tell its route, so it starts with the last one's.
            if let Some(last) = &self.ledger.memory.last
                && self.history.context().route.provider.is_empty()
            {
                self.history.set_route(last.route.clone());
            }
        }
        if let Some(gone) = gone_archives {
            let moved = self.cuts_in_other_archives().filter(|(_, archive)| gone.contains(archive)).collect();
            self.history.change(|context| context.moved = moved);
        }
        self.take_effects()
    }

    /// Starts a fork or a subagent from its parent's files, once it has its own messages. The counters start at zero.
    pub fn inherit(&mut self, parent: Stored) -> Effects {
        if let Some(mut record) = parent.record.and_then(|stored| stored.read(parse_record).ok().flatten()) {
            record.retain(|id| self.history.conversation().position(id).is_some());
            self.change_record(|own| *own = Record { queued: false, ..record });
            self.resolve_settings();
            if let Some(stored) = parent.ledger {
                self.ledger.add(Entry::Inherited(stored.read(&mut Vec::new()).0.memory));
                self.follow_ledger();
            }
        }
        self.take_effects()
    }

    fn follow_ledger(&mut self) {
        self.output_savings.clear();
        self.follow_fetch_backs();
        self.effects.earlier_archives = self.cuts_in_other_archives().map(|(_, archive)| archive).collect();
    }

    /// Each with its call's id.
    fn cuts_in_other_archives(&self) -> impl Iterator<Item = (String, String)> {
        let outputs = self.ledger.memory.outputs.iter();
        let cuts = outputs.filter_map(|(id, output)| {
            Some((id.clone(), archive_names::archive_of(output.file.as_ref()?)?.to_owned()))
        });
        cuts.filter(|(_, archive)| *archive != self.history.context().archive.folder)
    }
}

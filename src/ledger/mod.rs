//! Counts what a session cost, and estimates what it would have cost on _stock_ DSH, which is DSH without this plugin.
//!
//! The _ledger_ is a file with one `entry` a line. A request's entry is its _row_. It has the _usage_, which is the
//! provider's count of tokens, beside our estimate for `stock` DSH. Cache misses that the plugin causes are in that
//! usage and not in that estimate, so they lower the saving. A _doubt_ is something that a row had to assume.
//!
//! A `slot` adds up rows that have one price. A _tally_ is slots with their prices, and `totals` is how it is reported.
//! `overview` adds up the ledgers of all sessions. The _headroom_ is how much more a session may cost before its bill
//! passes the loss limit.

pub mod cache;
pub mod counters;
pub mod density;
pub mod entry;
pub mod forget;
pub mod format1;
pub mod overview;
pub mod pressure;
pub mod slot;
pub mod stock;
pub mod stock_log;
pub mod totals;
pub mod words;

use std::collections::BTreeMap;

use serde_json::Value;

use counters::{Counters, push_within};
use entry::{Doubt, Entry, FORMAT, LastRequest, Memory, RequestRow, Snapshot, TrimmedOutput};
use slot::Slot;
use totals::{Tally, Totals};

use crate::error::StoredError;
use crate::fetch_back::FetchBack;
use crate::settings::{Settings, SettingsPatch};

/// The latest commands whose cards can still be drawn. It bounds what a session holds in memory.
const MAX_SNAPSHOTS: usize = 1000;
/// The recent replies among which the watchdog counts empty ones.
const WATCHED_REPLIES: usize = 10;
const PRICING_OPTIONS: [&str; 4] = ["currency", "yuanPerDollar", "prices", "cacheMissRatio"];

#[derive(Default)]
pub struct Ledger {
    pub counters: Counters,
    pub memory: Memory,
    /// Every request, whatever resets came after it.
    pub slots: Vec<Slot>,
    slots_before_reset: usize,
    pub pricing: SettingsPatch,
    pub noted_items: Vec<Value>,
    /// By route, the tokens sent up to the end of each message of its last request. Not stored, so empty after a
    /// restart.
    pub last_sent: BTreeMap<String, Vec<u64>>,
    /// When its first request ended. 0 if that was in format 1, which kept no times.
    pub first_time: Option<u64>,
    /// The least number of entries that damage has taken.
    pub lost_entries: u64,
    /// What has to be written before the next entry: the format, or the end of a line that a crash broke off.
    lead: Lead,
    unwritten: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Lead {
    #[default]
    Format,
    Newline,
    Nothing,
}

impl Ledger {
    pub fn from_format1(text: &str) -> Result<Self, StoredError> {
        let (counters, memory) = format1::read(text)?;
        let (row, requests) = (format1::as_row(&counters, &memory), counters.requests);
        let mut ledger =
            Self { counters: Counters { tokens: Default::default(), ..counters }, memory, ..Self::default() };
        ledger.tally(&row, requests);
        Ok(ledger)
    }

    /// Counts the stored entries. A damaged line is skipped, and the others are still read.
    pub fn read(&mut self, text: &str) -> Result<(), StoredError> {
        let (mut entries, mut damaged, mut skipped, mut last_number) = (0, 0, 0, None);
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            match serde_json::from_str(line) {
                Ok(Entry::Format { format }) if format != FORMAT => {
                    return Err(StoredError::UnknownFormat { found: format, newest: FORMAT });
                }
                Ok(entry) => {
                    if let Entry::Request(RequestRow { number, .. }) = entry {
                        skipped += number.saturating_sub(last_number.unwrap_or(0_u64).saturating_add(1));
                        last_number = Some(number);
                    }
                    entries += 1;
                    self.count(entry);
                }
                // A line that is valid JSON is taken for an entry of a later version, and is not damage.
                Err(_) => damaged += u64::from(serde_json::from_str::<Value>(line).is_err()),
            }
        }
        self.lost_entries = skipped.max(damaged);
        if entries > 0 {
            self.lead = if text.ends_with('\n') { Lead::Nothing } else { Lead::Newline };
        }
        if entries == 0 && !text.trim().is_empty() { Err(StoredError::NoFormat) } else { Ok(()) }
    }

    pub fn add(&mut self, entry: Entry) {
        match std::mem::replace(&mut self.lead, Lead::Nothing) {
            Lead::Format => self.write(&Entry::Format { format: FORMAT }),
            Lead::Newline => self.unwritten.push('\n'),
            Lead::Nothing => {}
        }
        self.write(&entry);
        self.count(entry);
    }

    pub fn note_pricing(&mut self, global: &SettingsPatch) {
        let given = PRICING_OPTIONS.into_iter().filter_map(|name| Some((name.to_owned(), global.0.get(name)?.clone())));
        let options = SettingsPatch(given.collect());
        if options != self.pricing {
            self.add(Entry::Pricing { options });
        }
    }

    fn write(&mut self, entry: &Entry) {
        self.unwritten.extend([&serde_json::to_string(entry).expect("an entry is plain data"), "\n"]);
    }

    /// The lines for the host to append.
    pub fn take_unwritten(&mut self) -> String {
        std::mem::take(&mut self.unwritten)
    }

    fn count(&mut self, entry: Entry) {
        let Self { counters, memory, .. } = self;
        match entry {
            Entry::Format { .. } => {}
            Entry::Pricing { options } => self.pricing = options,
            Entry::Request(row) => {
                counters.add_request(&row);
                memory.note_request(&row);
                self.tally(&row, 1);
            }
            Entry::Compaction(row) => self.tally(&row, 0),
            // Two processes may both have charged it.
            Entry::FetchBack(fetch_back) if memory.was_fetched_back(&fetch_back.message_id) => {}
            Entry::FetchBack(fetch_back) => {
                counters.fetch_backs += 1;
                memory.fetch_backs.push(fetch_back);
            }
            Entry::Output { call_id, note, .. } => {
                counters.add_output(&note);
                memory.taken.chars = memory.taken.chars.saturating_add(note.chars_in.saturating_sub(note.chars_out));
                memory.taken.tokens =
                    memory.taken.tokens.saturating_add(note.tokens_in.saturating_sub(note.tokens_out));
                if note.tokens_in != note.tokens_out || note.file.is_some() {
                    let output =
                        TrimmedOutput { tokens_in: note.tokens_in, tokens_out: note.tokens_out, file: note.file };
                    memory.outputs.insert(call_id, output);
                }
            }
            Entry::Reply { empty } => push_within(&mut memory.empty_replies, empty, WATCHED_REPLIES),
            Entry::RepliesSettled => memory.empty_replies.clear(),
            Entry::Snapshot(snapshot) => push_within(&mut memory.snapshots, snapshot, MAX_SNAPSHOTS),
            Entry::Items { items } => self.noted_items.extend(items),
            Entry::Reset { .. } => (*counters, self.slots_before_reset) = (Counters::default(), self.slots.len()),
            Entry::Inherited(inherited) => {
                *memory = inherited;
                memory.last.iter_mut().for_each(|last| last.is_inherited = true);
            }
        }
    }

    fn tally(&mut self, row: &RequestRow, requests: u64) {
        self.first_time.get_or_insert(row.time);
        let slot = Slot::of(row, requests);
        self.counters.tokens.add(slot.tokens());
        match self.slots[self.slots_before_reset..].last_mut().filter(|last| last.goes_on_in(&slot)) {
            Some(last) => last.add(slot),
            None => self.slots.push(slot),
        }
    }

    /// Since the last reset.
    pub fn totals(&self, settings: &Settings) -> Totals {
        self.tally_since_reset(settings).totals(settings)
    }

    pub fn tally_since_reset(&self, settings: &Settings) -> Tally {
        let mut tally = Tally::of(&self.slots[self.slots_before_reset..], settings);
        tally.doubts.extend((self.lost_entries > 0).then_some(Doubt::MissingRequests));
        tally
    }

    /// Those since the last reset, without the ones that a fork inherited.
    pub fn counted_fetch_backs(&self) -> &[FetchBack] {
        let all = &self.memory.fetch_backs;
        &all[all.len().saturating_sub(self.counters.fetch_backs as usize)..]
    }

    /// The tokens that the output rule took from a result.
    pub fn output_saving(&self, call_id: &str) -> i64 {
        self.memory.outputs.get(call_id).map_or(0, |output| output.tokens_in - output.tokens_out)
    }

    /// What a command showed. With no id, that of the newest.
    pub fn snapshot(&self, command_id: Option<&str>) -> Option<&Snapshot> {
        self.memory.snapshots.iter().rfind(|snapshot| command_id.is_none_or(|id| snapshot.command_id == id))
    }
}

impl Memory {
    pub fn was_cut(&self, call_id: &str) -> bool {
        self.outputs.get(call_id).is_some_and(|output| output.file.is_some())
    }

    pub fn was_fetched_back(&self, message_id: &str) -> bool {
        self.fetch_backs.iter().any(|fetch_back| fetch_back.message_id == message_id)
    }

    fn note_caching(&mut self, row: &RequestRow) {
        let goes_on = |last: &&LastRequest| {
            !last.is_inherited
                && last.route.has_model_of(&row.route)
                && last.messages <= row.messages
                && last.estimate.logged <= row.estimate.logged
        };
        let Some(last) = self.last.as_ref().filter(goes_on) else { return };
        if row.doubts.iter().any(|&it| it != Doubt::StockCompacted) {
            return;
        }
        let has_hit = row.usage.cached * 2 >= last.counted;
        // A miss of our own making says nothing about the provider.
        let is_ours = row.swept || row.wasted_output.is_some() || row.stock.cached * 2 >= last.counted;
        if has_hit || !is_ours {
            let pause = if last.time > 0 { row.time.saturating_sub(last.time) } else { 0 };
            self.caching.entry(row.route.name()).or_default().note(pause, has_hit);
        }
    }

    fn note_request(&mut self, row: &RequestRow) {
        let RequestRow { time, usage, estimate, messages, number, stock_log, .. } = *row;
        row.sample.into_iter().for_each(|sample| self.fit.add(sample));
        if !row.doubts.contains(&Doubt::UnreportedRequest) {
            self.calibrate(&row.route, estimate, usage);
            if usage.cached + usage.written > 0 && !row.doubts.contains(&Doubt::NoCacheFigures) {
                self.caching_routes.insert(row.route.name());
            }
        }
        self.note_caching(row);
        let (route, counted, output) = (row.route.clone(), usage.sent, usage.output);
        let last =
            LastRequest { time, route, estimate, messages, counted, output, number, stock_log, is_inherited: false };
        self.last_by_route.insert(row.route.name(), last.clone());
        self.last = Some(last);
    }
}

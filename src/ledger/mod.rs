//! What a session cost, and what stock DSH would have. It rests on the provider's usage, and our rebuilds are ours.

pub mod counters;
pub mod entry;
mod format1;
pub mod pressure;
pub mod stock;

use serde_json::Value;

use counters::{Counters, push_within};
use entry::{Entry, FORMAT, LastRequest, Memory, TrimmedOutput};

const MAX_SNAPSHOTS: usize = 20;
const WATCHED_REPLIES: usize = 10;

#[derive(Default)]
pub struct Ledger {
    pub counters: Counters,
    pub memory: Memory,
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
    pub fn from_format1(text: &str) -> Result<Self, String> {
        format1::read(text).map(|(counters, memory)| Self { counters, memory, ..Self::default() })
    }

    /// Counts the stored entries. Half a line, as a crash leaves it, costs no other.
    pub fn read(&mut self, text: &str) -> Result<(), String> {
        for entry in text.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match entry {
                Entry::Format { format: FORMAT } => {
                    self.lead = if text.ends_with('\n') { Lead::Nothing } else { Lead::Newline }
                }
                Entry::Format { format } => {
                    return Err(format!("its format is {format}, and this version of dsh-diet reads format {FORMAT}"));
                }
                entry => self.count(entry),
            }
        }
        if self.lead == Lead::Format && !text.trim().is_empty() { Err("it names no format".into()) } else { Ok(()) }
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
            Entry::Request(row) => {
                counters.add_request(&row);
                memory.calibrate(&row.route, row.estimate, row.usage);
                memory.last = Some(LastRequest { route: row.route, estimate: row.estimate, counted: row.usage.sent });
            }
            Entry::Compaction(row) => counters.add_tokens(&row),
            Entry::Output { call_id, note, .. } => {
                counters.add_output(&note);
                if note.tokens_in != note.tokens_out || note.file.is_some() {
                    let output =
                        TrimmedOutput { tokens_in: note.tokens_in, tokens_out: note.tokens_out, file: note.file };
                    memory.outputs.insert(call_id, output);
                }
            }
            Entry::Reply { empty } => push_within(&mut memory.empty_replies, empty, WATCHED_REPLIES),
            Entry::RepliesSettled => memory.empty_replies.clear(),
            Entry::Snapshot(snapshot) => push_within(&mut memory.snapshots, snapshot, MAX_SNAPSHOTS),
            Entry::Reset { .. } => *counters = Counters::default(),
            Entry::Inherited(inherited) => *memory = inherited,
        }
    }

    /// The tokens that the output rule took from a result.
    pub fn output_saving(&self, call_id: &str) -> i64 {
        self.memory.outputs.get(call_id).map_or(0, |output| output.tokens_in - output.tokens_out)
    }

    pub fn snapshot(&self, command_id: &str) -> Option<&Value> {
        let mut snapshots = self.memory.snapshots.iter().rev();
        snapshots.find(|snapshot| snapshot.command_id == command_id).map(|snapshot| &snapshot.report)
    }
}

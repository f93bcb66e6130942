//! What the lines of `index.jsonl` say that the folder holds.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::marker::EVICTED;

pub(super) const HASH_DIGITS: usize = 12;
pub(super) const NOTICE_BYTES: u64 = EVICTED.len() as u64;

/// Who archived a text, and what it is.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default)]
pub struct IndexEntry {
    pub time: String,
    pub session: String,
    /// `output` is the only copy of its text. DSH's log still has every other kind.
    pub kind: String,
    pub turn: u64,
    pub step: u64,
    pub tool: String,
    pub summary: String,
    pub size: u64,
    pub file: String,
}

/// Voids a file's earlier lines. With no size, the file is gone.
#[derive(Debug, Deserialize, Serialize, TS)]
#[ts(rename = "IndexReset")]
pub struct Reset {
    pub reset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub size: Option<u64>,
}

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
pub enum IndexLine {
    Entry(IndexEntry),
    Reset(Reset),
}

/// Where a search of the archive has got to.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SearchCursor {
    is_own: bool,
    before: Age,
}

#[derive(Debug, Serialize, TS)]
pub struct Searchable {
    pub entry: IndexEntry,
    pub next: SearchCursor,
}

/// Names that the folder has and the index lacks, and the reverse.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "ArchiveSurvey")]
pub struct Survey {
    pub strays: Vec<String>,
    pub lost: Vec<String>,
}

/// The number of a file's latest line, so a file that is named again is young again.
pub(super) type Age = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tier {
    InLog,
    OnlyCopy,
    Notice,
}

#[derive(Debug)]
pub(super) struct File {
    pub name: String,
    pub size: u64,
    pub tier: Tier,
    pub entries: Vec<IndexEntry>,
    lines: Vec<u8>,
}

#[derive(Default)]
pub struct Index {
    pub(super) files: BTreeMap<Age, File>,
    ages: FxHashMap<String, Age>,
    tiers: [BTreeSet<Age>; 3],
    /// These stay, since `archiveDir` may be a folder that another plugin used.
    foreign_lines: Vec<u8>,
    half_line: Vec<u8>,
    pub(super) newest: Age,
    file_bytes: u64,
    pub(super) line_bytes: u64,
    pub(super) void_bytes: u64,
    pub(super) listing: Listing,
}

/// What the last list of DSH's sessions showed.
#[derive(Default)]
pub(super) struct Listing {
    pub newest_before: Age,
    pub abandoned: BTreeSet<Age>,
}

/// Only these names are ours. Anything else in the folder is neither counted nor removed.
fn is_file_name(name: &[u8]) -> bool {
    let is_hash =
        |stem: &[u8]| stem.len() == HASH_DIGITS && stem.iter().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    name.strip_suffix(b".txt").is_some_and(is_hash)
}

fn parse(line: &[u8]) -> Option<IndexLine> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let entry = serde_json::from_slice(line).ok().filter(|entry: &IndexEntry| is_file_name(entry.file.as_bytes()));
    let reset = || serde_json::from_slice(line).ok().filter(|reset: &Reset| is_file_name(reset.reset.as_bytes()));
    entry.map(IndexLine::Entry).or_else(|| reset().map(IndexLine::Reset))
}

impl File {
    /// With its lines in the index.
    pub fn bytes(&self) -> u64 {
        self.size.saturating_add(self.lines.len() as u64)
    }
}

impl Index {
    /// Takes the next bytes of the index, which may end in the middle of a line.
    pub fn read(&mut self, bytes: &[u8]) {
        let text = [&std::mem::take(&mut self.half_line), bytes].concat();
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            if !line.ends_with(b"\n") {
                self.half_line = line.to_vec();
            } else if let Some(parsed) = parse(line) {
                self.apply(parsed, line);
            } else if !line.trim_ascii().is_empty() {
                self.foreign_lines.extend(line);
            }
        }
    }

    fn apply(&mut self, parsed: IndexLine, line: &[u8]) {
        let (name, size, entry) = match parsed {
            IndexLine::Entry(entry) => (entry.file.clone(), Some(entry.size), Some(entry)),
            IndexLine::Reset(Reset { reset, size }) => (reset, size, None),
        };
        let mut file = File { name, size: 0, tier: Tier::InLog, entries: Vec::new(), lines: Vec::new() };
        match self.forget(&file.name) {
            Some(old) if entry.is_some() && !old.entries.is_empty() => file = old,
            old => self.void_bytes += old.map_or(0, |old| old.lines.len() as u64),
        }
        let Some(size) = size else { return self.void_bytes += line.len() as u64 };
        file.tier = match &entry {
            Some(entry) if entry.kind != "output" => file.tier,
            None if size == NOTICE_BYTES => Tier::Notice,
            // Nothing says that a log has the text of a file with no entry.
            _ => Tier::OnlyCopy,
        };
        // No file is this large, and the sums stay in range whatever a line claims.
        file.size = size.min(1 << 40);
        file.entries.reserve_exact(usize::from(entry.is_some()));
        file.entries.extend(entry);
        file.lines.extend(line);
        self.hold(file);
    }

    fn hold(&mut self, file: File) {
        self.newest += 1;
        self.file_bytes += file.size;
        self.line_bytes += file.lines.len() as u64;
        self.tiers[file.tier as usize].insert(self.newest);
        self.ages.insert(file.name.clone(), self.newest);
        self.files.insert(self.newest, file);
    }

    fn forget(&mut self, name: &str) -> Option<File> {
        let age = self.ages.remove(name)?;
        let file = self.files.remove(&age)?;
        self.file_bytes -= file.size;
        self.line_bytes -= file.lines.len() as u64;
        self.tiers[file.tier as usize].remove(&age);
        self.listing.abandoned.remove(&age);
        Some(file)
    }

    /// What counts against the cap.
    pub fn bytes(&self) -> u64 {
        self.file_bytes + self.line_bytes + self.void_bytes
    }

    pub(super) fn file(&self, name: &str) -> Option<&File> {
        self.files.get(self.ages.get(name)?)
    }

    /// Oldest first.
    pub(super) fn tier(&self, tier: Tier) -> impl ExactSizeIterator<Item = &File> {
        self.tiers[tier as usize].iter().map(|age| &self.files[age])
    }

    /// All that was read, without the void lines.
    pub fn compacted(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity(self.foreign_lines.len() + self.line_bytes as usize);
        text.extend(&self.foreign_lines);
        self.files.values().for_each(|file| text.extend(&file.lines));
        text.extend(&self.half_line);
        text
    }

    pub fn survey(&self, listed: &[String]) -> Survey {
        let present: FxHashSet<_> = listed.iter().collect();
        let strays = listed.iter().filter(|name| is_file_name(name.as_bytes()) && !self.ages.contains_key(*name));
        let lost = self.ages.keys().filter(|name| !present.contains(name));
        Survey { strays: strays.cloned().collect(), lost: lost.cloned().collect() }
    }

    /// Of what was found on disk, the lines that the index still lacks. Another process may have added them by now.
    pub fn corrections(&self, mut found: Vec<Reset>) -> Vec<Reset> {
        found.retain(|Reset { reset, size }| self.ages.contains_key(reset) == size.is_none());
        found
    }

    /// A session's own files come first, and newer before older.
    pub fn next_to_search(&self, session: &str, from: Option<SearchCursor>) -> Option<Searchable> {
        let first = |is_own| SearchCursor { is_own, before: Age::MAX };
        let find = |SearchCursor { is_own, before }| {
            self.files.range(..before).rev().find_map(|(&before, File { entries, .. })| {
                let own = entries.iter().rfind(|entry| entry.session == session);
                let entry = own.or(entries.last()).filter(|_| own.is_some() == is_own)?;
                Some(Searchable { entry: entry.clone(), next: SearchCursor { is_own, before } })
            })
        };
        let from = from.unwrap_or(first(true));
        find(from).or_else(|| from.is_own.then(|| find(first(false)))?)
    }
}

//! What a session has decided so far. Rendering depends on nothing else that is stored.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::StoredError;
use crate::rule::Rule;
use crate::settings::SettingsPatch;
use crate::text::splice::{self, Splice};

/// The format that this version writes. It reads all earlier ones too.
const FORMAT: u64 = 2;

/// One block that a sweep replaced or, under the middle rule, one message that it dropped.
#[derive(Clone, Deserialize, Serialize)]
pub struct Swept {
    pub rule: Rule,
    pub message: Box<str>,
    #[serde(default)]
    pub block: usize,
    /// Of the original text, since DSH's pruner changes a result and keeps its id.
    #[serde(default)]
    pub hash: u64,
    /// What goes, and what stands in for it. They are stored, so that a later version cannot change what was sent.
    /// With neither these nor a file, nothing smaller could stand in: the block stays, and is not offered again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splices: Vec<Splice>,
    /// In format 1, what stands in for all of the block.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    text: Rc<str>,
    /// The archive file. An output that was cut has one already, and gets no second.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub file: Rc<str>,
    /// The size of that file.
    #[serde(default)]
    pub bytes: usize,
    /// That file holds the lines that `read` showed, without their numbers.
    #[serde(default, rename = "isFileText", skip_serializing_if = "std::ops::Not::not")]
    pub is_file_text: bool,
}

impl Swept {
    pub fn unchanged(rule: Rule, message: &str, block: usize) -> Self {
        let (hash, splices, text, file) = Default::default();
        Self { rule, message: message.into(), block, hash, splices, text, file, bytes: 0, is_file_text: false }
    }

    pub fn changes_request(&self) -> bool {
        self.rule == Rule::Middle || !self.file.is_empty() || !self.splices.is_empty()
    }

    /// Its edits of `original`. None if they do not fit, as in a record that was edited.
    pub fn edits(&self, original: &str) -> Option<Vec<Splice>> {
        let of_format_1 = || vec![Splice::new(0..original.len(), self.text.clone())];
        let splices = if self.splices.is_empty() { of_format_1() } else { self.splices.clone() };
        (self.changes_request() && splice::fit(original, &splices)).then_some(splices)
    }
}

/// Of 53 bits, which is what a JavaScript number holds.
pub fn hash_of(text: &str) -> u64 {
    xxh3_64(text.as_bytes()) >> (u64::BITS - f64::MANTISSA_DIGITS)
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Paid,
    Always,
    Asked,
    ModelChanged,
    CacheExpired,
    HostRewrote,
    NearCompaction,
}

impl Reason {
    /// Whether a sweep may take the session's bill past the loss limit.
    pub fn may_lose(self) -> bool {
        matches!(self, Self::Always | Self::Asked | Self::NearCompaction)
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Sweep {
    /// The id of the last message of the request that it was made for.
    pub at: String,
    pub reason: Reason,
    /// Where the archive was, as the items' texts name it.
    pub archive: String,
    /// The folder in it that the sweep's files are in. Empty before workspaces had folders.
    #[serde(default)]
    pub workspace: String,
    pub items: Vec<Swept>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    pub overrides: SettingsPatch,
    pub sweeps: Vec<Sweep>,
    /// Ids of items that are sent in full.
    pub pins: Vec<String>,
    /// A person asked for a sweep at the next request.
    pub queued: bool,
    /// The provider took a request only untrimmed.
    pub refused: bool,
    /// Replies came back empty after thinking was swept.
    pub thinking_restored: bool,
    /// The model's thinking collapsed after it was swept.
    pub thinking_shrank: bool,
    /// The last reply before Repeats was switched on, or "" if it was on from the start. None while it is off.
    pub repeats_after: Option<String>,
    /// The same, but a pause on some model does not move it. Where the past may change, Repeats starts here until a
    /// sweep rebuilds the cache anyway. A record without it was sent with pointers from the start.
    #[serde(default = "from_the_start")]
    pub pointers_after: Option<String>,
    /// Compaction summaries that the planner has seen.
    pub checkpoints: Vec<String>,
}

fn from_the_start() -> Option<String> {
    Some(String::new())
}

impl Record {
    /// Refuses a record that this version cannot read whole.
    pub fn parse(text: &str) -> Result<Self, StoredError> {
        #[derive(Deserialize)]
        struct Stamp {
            format: Option<u64>,
        }
        match serde_json::from_str::<Stamp>(text)?.format {
            Some(1..=FORMAT) => Ok(serde_json::from_str(text)?),
            Some(found) => Err(StoredError::UnknownFormat { found, newest: FORMAT }),
            None => Err(StoredError::NoFormat),
        }
    }

    pub fn to_text(&self) -> String {
        #[derive(Serialize)]
        struct Stamped<'a> {
            format: u64,
            #[serde(flatten)]
            record: &'a Record,
        }
        serde_json::to_string(&Stamped { format: FORMAT, record: self }).expect("a record is plain data")
    }

    pub fn pinned(&self) -> impl Iterator<Item = ItemId<'_>> {
        self.pins.iter().filter_map(|pin| ItemId::parse(pin))
    }

    pub fn keep_pauses_of(&mut self, other: &Self) {
        self.refused |= other.refused;
        self.thinking_restored |= other.thinking_restored;
        self.thinking_shrank |= other.thinking_shrank;
    }

    pub fn lift_pauses(&mut self) {
        (self.refused, self.thinking_restored, self.thinking_shrank) = (false, false, false);
    }

    /// Drops what was decided about messages that are gone for good.
    pub fn retain(&mut self, is_in_history: impl Fn(&str) -> bool) {
        for sweep in &mut self.sweeps {
            sweep.items.retain(|item| is_in_history(&item.message));
        }
        self.sweeps.retain(|sweep| is_in_history(&sweep.at) && !sweep.items.is_empty());
        self.checkpoints.retain(|id| is_in_history(id));
    }
}

/// Names a trimmed item, for pins and the Diet tab.
pub struct ItemId<'a> {
    pub rule: Rule,
    pub message: &'a str,
    pub block: usize,
}

impl<'a> ItemId<'a> {
    pub fn parse(id: &'a str) -> Option<Self> {
        let (name, rest) = id.split_once(':')?;
        let (block, message) = rest.split_once(':')?;
        Some(Self {
            rule: Rule::ALL.into_iter().find(|rule| rule.name() == name)?,
            message,
            block: block.parse().ok()?,
        })
    }
}

impl fmt::Display for ItemId<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.rule.name(), self.block, self.message)
    }
}

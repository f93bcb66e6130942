//! What a session has decided so far. The host stores it; rendering depends on nothing else that is stored.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::settings::Settings;

pub const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Output,
    Repeats,
    Thinking,
    Results,
    Terminal,
    Middle,
}

impl Rule {
    pub const ALL: [Self; 6] =
        [Self::Output, Self::Repeats, Self::Thinking, Self::Results, Self::Terminal, Self::Middle];
    pub const SWEEPS: [Self; 4] = [Self::Thinking, Self::Results, Self::Terminal, Self::Middle];

    pub fn name(self) -> &'static str {
        ["output", "repeats", "thinking", "results", "terminal", "middle"][self as usize]
    }

    pub fn is_on(self, settings: &Settings) -> bool {
        settings.enabled
            && match self {
                Self::Output => settings.trim_output,
                Self::Repeats => settings.dedupe_reads,
                Self::Thinking => settings.strip_think,
                Self::Results => settings.strip_old_results,
                Self::Terminal => settings.strip_terminal,
                Self::Middle => settings.strip_middle,
            }
    }
}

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
    /// What the model gets instead. It is stored, so that a later version cannot change what was sent.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub text: Rc<str>,
    /// Empty where nothing smaller could stand in. The block then stays, and is not offered to the planner again.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub file: Rc<str>,
    /// The size of that file.
    #[serde(default)]
    pub bytes: usize,
}

impl Swept {
    pub fn unchanged(rule: Rule, message: &str, block: usize) -> Self {
        let (hash, text, file) = Default::default();
        Self { rule, message: message.into(), block, hash, text, file, bytes: 0 }
    }

    pub fn changes_request(&self) -> bool {
        self.rule == Rule::Middle || !self.file.is_empty()
    }
}

/// Of 53 bits, which is what a JavaScript number holds.
pub fn hash_of(text: &str) -> u64 {
    xxh3_64(text.as_bytes()) >> (u64::BITS - f64::MANTISSA_DIGITS)
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Paid,
    Always,
    Asked,
    ModelChanged,
    HostRewrote,
    NearCompaction,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Sweep {
    /// The id of the last message of the request that it was made for.
    pub at: String,
    pub reason: Reason,
    /// The archive folder that the items' texts name.
    pub archive: String,
    pub items: Vec<Swept>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    pub format: u64,
    pub overrides: Map<String, Value>,
    pub sweeps: Vec<Sweep>,
    /// Ids of items that are sent in full.
    pub pins: Vec<String>,
    /// A person asked for a sweep at the next request.
    pub queued: bool,
    /// The provider took a request only untrimmed.
    pub refused: bool,
    /// Replies came back empty after thinking was swept.
    pub thinking_restored: bool,
    /// The last reply before Repeats was switched on, or "" if it was on from the start. None while it is off.
    pub repeats_after: Option<String>,
    /// Compaction summaries that the planner has seen.
    pub checkpoints: Vec<String>,
}

/// Refuses a stored file that this version cannot read whole.
pub fn check_format(format: u64) -> Result<(), String> {
    match format {
        FORMAT => Ok(()),
        0 => Err("it names no format".into()),
        newer => Err(format!("its format is {newer}, and this version of dsh-diet reads format {FORMAT}")),
    }
}

/// Names a trimmed item, for pins and the Diet tab.
pub fn item_id(rule: Rule, message: &str, block: usize) -> String {
    format!("{}:{block}:{message}", rule.name())
}

pub fn parse_item_id(id: &str) -> Option<(Rule, &str, usize)> {
    let (name, rest) = id.split_once(':')?;
    let (block, message) = rest.split_once(':')?;
    Some((Rule::ALL.into_iter().find(|rule| rule.name() == name)?, message, block.parse().ok()?))
}

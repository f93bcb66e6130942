//! Reads the lines of DSH's session log, in its formats 0 to 4, as the few events that a replay needs.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::skip::{Skip, SkipReason};
use crate::dsh::header::Header;
use crate::dsh::message::{Block, Message, NestedCall, Role, Sender, take_text};
use crate::ledger::entry::Usage;
use crate::models::replies::Wire;

/// The one that DSH 0.2.1 writes.
const NEWEST_FORMAT: u64 = 4;

pub enum Event {
    /// A message that the model is sent from now on. A reply comes with the usage of its request.
    Message {
        message: Box<Message>,
        replaces: Option<EventRange>,
        usage: Option<Usage>,
    },
    /// The request for a summary of the messages up to `end`.
    Compaction {
        end: u64,
        target: ModelChoice,
        usage: Usage,
    },
    Header(Box<RequestHeader>),
    /// For each message, which of its images DSH no longer sends.
    Offload(Vec<Offloaded>),
    Window(u64),
    StepStarts,
    NestedCall {
        program: String,
        call: NestedCall,
    },
    Title(String),
    /// All that came before is a copy of another session's events.
    SeedEnds,
}

/// The messages from one event to another, both included.
#[derive(Clone, Copy, Deserialize)]
pub struct EventRange {
    #[serde(alias = "startSeq")]
    pub start: u64,
    #[serde(alias = "endSeq")]
    pub end: u64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
    pub max_tokens: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredEvent<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    #[serde(default)]
    seq: u64,
    #[serde(default)]
    time: u64,
    surface_op: Option<Value>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LoggedUsage {
    input_tokens: u32,
    cache_read_tokens: u32,
    cache_write_tokens: u32,
    output_tokens: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LoggedMessage {
    #[serde(default)]
    id: Box<str>,
    role: Role,
    #[serde(default)]
    source: LoggedSource,
    #[serde(default)]
    tool_call_id: Box<str>,
    #[serde(default)]
    is_error: bool,
    content: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LoggedSource {
    kind: Sender,
    provider: Value,
    model: Value,
    replay_state: Option<Wire>,
}

#[derive(Deserialize)]
struct WithMessage {
    message: LoggedMessage,
    usage: Option<LoggedUsage>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    shadowed_range: EventRange,
    usage: Option<LoggedUsage>,
    #[serde(flatten)]
    target: ModelChoice,
}

/// What a request holds besides its messages.
#[derive(Default, Deserialize)]
pub struct RequestHeader {
    pub config: ModelChoice,
    /// Later formats have it as a message.
    #[serde(default)]
    pub system: Value,
    #[serde(default)]
    pub tools: Vec<Value>,
}

#[derive(Deserialize)]
struct WithHeader {
    header: Box<RequestHeader>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Offloaded {
    pub seq: u64,
    pub image_indexes: Vec<usize>,
}

#[derive(Deserialize)]
struct WithTargets {
    targets: Vec<Offloaded>,
}

impl LoggedUsage {
    fn counted(self) -> Option<Usage> {
        let [input, cached, written, output] =
            [self.input_tokens, self.cache_read_tokens, self.cache_write_tokens, self.output_tokens].map(u64::from);
        Some(Usage { sent: input + cached + written, cached, written, output }).filter(|usage| usage.sent > 0)
    }
}

impl LoggedMessage {
    fn into_message(mut self) -> Message {
        // Before format 4, a result was a block inside a user message.
        if let [wrapper] = &mut self.content[..]
            && wrapper["type"] == "tool-result"
        {
            (self.role, self.is_error) = (Role::Tool, wrapper["isError"] == true);
            self.tool_call_id = take_text(wrapper, "toolCallId").unwrap_or_default();
            self.content = serde_json::from_value(wrapper["content"].take()).unwrap_or_default();
        }
        let LoggedSource { kind: origin, provider, model, replay_state } = self.source;
        Message {
            id: self.id,
            role: self.role,
            origin,
            route: provider.as_str().zip(model.as_str()).map(|(provider, model)| format!("{provider}/{model}").into()),
            replay_state,
            call_id: self.tool_call_id,
            is_error: self.is_error,
            blocks: self.content.into_iter().map(Block::from).collect(),
            nested: None,
        }
    }
}

/// JavaScript writes half of a surrogate pair as an escape, which is valid JSON but no Rust string.
fn without_lone_surrogates(line: &[u8]) -> Cow<'_, [u8]> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})";
        Regex::new(pattern).expect("the pattern is valid")
    });
    ESCAPES.replace_all(line, |found: &Captures| found.get(1).map_or(&found[0], |_| br"\ufffd").to_vec())
}

fn parse<T>(line: &[u8], read: impl Fn(&[u8]) -> serde_json::Result<T>) -> Result<T, Skip> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let parsed = read(line).or_else(|_| read(&without_lone_surrogates(line)));
    parsed.map_err(|_| Skip::new(SkipReason::Damaged, "a line is not what DSH writes"))
}

pub fn header(line: &[u8]) -> Result<Header, Skip> {
    parse(line, |line| serde_json::from_slice(line))
}

/// Refuses a log, by its first line, whose events we could misread. In formats 0 and 1, gives how many a fork copied.
pub fn check_format(line: &[u8]) -> Result<Option<u64>, Skip> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        version: u64,
        seed_length: Option<u64>,
    }
    match parse(line, |line| serde_json::from_slice(line))? {
        Versioned { version: ..=NEWEST_FORMAT, seed_length } => Ok(seed_length),
        Versioned { version, .. } => Err(Skip::new(SkipReason::Newer, format!("format {version}"))),
    }
}

/// An event with its number and its time. None for a line that a replay has no use for.
pub fn event(line: &[u8]) -> Result<Option<(u64, u64, Event)>, Skip> {
    parse(line, |line| {
        let line: StoredEvent = serde_json::from_slice(line)?;
        Ok(line.event()?.map(|event| (line.seq, line.time, event)))
    })
}

impl StoredEvent<'_> {
    fn data<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(self.data.map_or("null", RawValue::get))
    }

    fn event(&self) -> serde_json::Result<Option<Event>> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Ok(match &*self.kind {
            "user/message" => self.message(WithMessage { message: self.data()?, usage: None })?,
            "steering/message" => {
                self.message(self.data().or_else(|_| self.data().map(|message| WithMessage { message, usage: None }))?)?
            }
            "system/message" | "developer/message" | "assistant/message" | "tool/result" => {
                self.message(self.data()?)?
            }
            "compaction/summary" | "compact/summary" => {
                let Summary { shadowed_range, usage, target } = self.data()?;
                usage.and_then(LoggedUsage::counted).map(|usage| Event::Compaction {
                    end: shadowed_range.end,
                    target,
                    usage,
                })
            }
            "request/header" => Some(Event::Header(self.data::<WithHeader>()?.header)),
            "image/offload" => Some(Event::Offload(self.data::<WithTargets>()?.targets)),
            "request/context" => Some(Event::Window(self.data::<Value>()?["contextWindow"].as_u64().unwrap_or(0))),
            "step/start" => Some(Event::StepStarts),
            "tool/ptc-dispatch" => {
                let data: Value = self.data()?;
                let call = NestedCall { tool: text(&data["name"]), arguments: data["arguments"].to_string() };
                Some(Event::NestedCall { program: text(&data["rootCallId"]), call })
            }
            "session/title" => Some(Event::Title(text(&self.data::<Value>()?["title"]))),
            "session/end-seed" => (self.data::<Value>()?["inherited"] == true).then_some(Event::SeedEnds),
            _ => None,
        })
    }

    fn message(&self, WithMessage { message, usage }: WithMessage) -> serde_json::Result<Option<Event>> {
        let Some(operation) = &self.surface_op else { return Ok(None) };
        let replaces = operation.is_object().then(|| EventRange::deserialize(operation)).transpose()?;
        let (message, usage) = (Box::new(message.into_message()), usage.and_then(LoggedUsage::counted));
        Ok(Some(Event::Message { message, replaces, usage }))
    }
}

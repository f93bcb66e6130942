//! DSH's messages, as the host hands them over.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::models::replies::Wire;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
    Tool,
    /// System and developer messages, and shapes that we do not know. No rule touches them.
    #[serde(other)]
    Other,
}

/// A message's `source.kind`. What DSH injects has the user's role too.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Sender {
    /// A person, in the composer, in a chat app or in answer to a question.
    #[serde(alias = "im", alias = "user-question-reply")]
    User,
    /// A task that another agent, a goal or a schedule set.
    #[serde(alias = "goal", alias = "schedule")]
    AgentMessage,
    CompactCheckpoint,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlockKind {
    Text,
    Reasoning,
    ToolCall,
    Image,
    Other,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(from = "Value")]
pub struct Block {
    pub kind: BlockKind,
    /// Text, thinking, or a call's arguments.
    pub text: Box<str>,
    /// A call's id, or an image's attachment id.
    pub id: Box<str>,
    pub tool: Box<str>,
}

pub fn take_text(value: &mut Value, key: &str) -> Option<Box<str>> {
    match value.get_mut(key)?.take() {
        Value::String(text) => Some(text.into()),
        _ => None,
    }
}

impl From<Value> for Block {
    /// Reads one of DSH's blocks. A shape that we do not know becomes one that no rule touches.
    fn from(mut block: Value) -> Self {
        let mut text = |key: &str| take_text(&mut block, key);
        let (id, tool) = (text("id").unwrap_or_default(), text("name").unwrap_or_default());
        let (kind, text, id, tool) = match (text("type").as_deref(), text("text"), text("arguments")) {
            (Some("text"), Some(text), _) => (BlockKind::Text, text, "".into(), "".into()),
            (Some("reasoning"), Some(text), _) => (BlockKind::Reasoning, text, "".into(), "".into()),
            (Some("tool-call"), _, Some(arguments)) => (BlockKind::ToolCall, arguments, id, tool),
            (Some("image"), ..) => {
                // DSH sends an offloaded image as a placeholder, so nothing may point at it.
                let is_offloaded = block["offloaded"] == true;
                let id =
                    if is_offloaded { "" } else { block["attachment"]["attachmentId"].as_str().unwrap_or_default() };
                (if id.is_empty() { BlockKind::Other } else { BlockKind::Image }, "".into(), id.into(), "".into())
            }
            _ => (BlockKind::Other, "".into(), "".into(), "".into()),
        };
        Self { kind, text, id, tool }
    }
}

impl Block {
    /// Its text. A call's arguments are written out, since JSON would put a whole script on one escaped line.
    pub fn plain_text(&self) -> Cow<'_, str> {
        let arguments =
            (self.kind == BlockKind::ToolCall).then(|| serde_json::from_str::<Map<String, Value>>(&self.text).ok());
        let Some(arguments) = arguments.flatten() else { return Cow::Borrowed(&self.text) };
        let line = |(name, value): (&String, &Value)| match value {
            Value::String(text) => format!("{name}: {text}"),
            other => format!("{name}: {other}"),
        };
        arguments.iter().map(line).collect::<Vec<_>>().join("\n").into()
    }

    pub fn call(tool: &str, arguments: &str) -> Self {
        Self { kind: BlockKind::ToolCall, text: arguments.into(), id: "".into(), tool: tool.into() }
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, TS)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub id: Box<str>,
    #[ts(type = "string")]
    pub role: Role,
    #[ts(type = "string")]
    pub origin: Sender,
    /// For a reply, the `provider/model` that made it.
    #[ts(optional)]
    pub route: Option<Box<str>>,
    /// For a reply, its `source.replayState`.
    #[ts(optional, type = "unknown")]
    pub replay_state: Option<Wire>,
    /// For a result, the id of its call.
    pub call_id: Box<str>,
    pub is_error: bool,
    /// Its `content`, as DSH has it.
    #[ts(type = "readonly unknown[]")]
    pub blocks: Box<[Block]>,
    /// For a result, the calls that its program made. None where the host cannot tell.
    #[ts(optional)]
    pub nested: Option<Vec<NestedCall>>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, TS)]
pub struct NestedCall {
    pub tool: String,
    /// As JSON.
    pub arguments: String,
}

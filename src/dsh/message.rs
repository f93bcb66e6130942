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
pub enum Origin {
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

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, TS)]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    Text,
    Reasoning,
    ToolCall,
    Image,
    Other,
}

#[derive(Clone, Debug, Deserialize, PartialEq, TS)]
pub struct Block {
    pub kind: BlockKind,
    /// Text, thinking, or a call's arguments.
    pub text: Box<str>,
    /// A call's id, or an image's attachment id.
    #[serde(default)]
    #[ts(as = "Option<String>", optional)]
    pub id: Box<str>,
    #[serde(default)]
    #[ts(as = "Option<String>", optional)]
    pub tool: Box<str>,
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
    pub origin: Origin,
    /// For a reply, the `provider/model` that made it.
    #[ts(optional)]
    pub route: Option<Box<str>>,
    /// For a reply, its `source.replayState`.
    #[ts(optional, type = "unknown")]
    pub replay_state: Option<Wire>,
    /// For a result, the id of its call.
    pub call_id: Box<str>,
    pub is_error: bool,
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

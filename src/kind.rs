//! The kinds of text that a request is made of, as a person is shown them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::message::{BlockKind, Role};
use crate::sentence::{Sentence, say};

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TextKind {
    Thinking,
    FileReads,
    OtherResults,
    Calls,
    Messages,
    SystemPrompt,
    ToolSchemas,
}

impl TextKind {
    pub fn of(role: Role, block: BlockKind, shows_files: bool) -> Self {
        match (role, block) {
            (Role::Tool, _) if shows_files => Self::FileReads,
            (Role::Tool, _) => Self::OtherResults,
            (Role::Other, _) => Self::SystemPrompt,
            (_, BlockKind::Reasoning) => Self::Thinking,
            (_, BlockKind::ToolCall) => Self::Calls,
            (Role::User | Role::Assistant, _) => Self::Messages,
        }
    }

    pub fn label(self) -> Sentence {
        match self {
            Self::Thinking => say!("kind.thinking"),
            Self::FileReads => say!("kind.fileReads"),
            Self::OtherResults => say!("kind.otherResults"),
            Self::Calls => say!("kind.calls"),
            Self::Messages => say!("kind.messages"),
            Self::SystemPrompt => say!("kind.systemPrompt"),
            Self::ToolSchemas => say!("kind.toolSchemas"),
        }
    }
}

//! The archive files that swept text goes to. The core names and fills them; the host writes them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::dsh::message::{BlockKind, Role};
use crate::dsh::recovery::{NAME_DIGITS, NAME_SUFFIX};
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::marker::history::{Speaker, transcript_heading};
use crate::rule::Rule;
use crate::text::wrap;

/// Where the text of an archive file comes from.
pub enum Content {
    Block { at: Position, rule: Rule },
    Messages(Vec<usize>),
}

pub struct NamedFile {
    pub bytes: usize,
    pub content: Content,
}

pub type NamedFiles = BTreeMap<Rc<str>, NamedFile>;

/// An archive file with its line for the index.
#[derive(Serialize, TS)]
pub struct Original {
    pub text: String,
    pub kind: Rule,
    pub turn: usize,
    pub step: usize,
    pub tool: String,
    pub summary: String,
}

impl Content {
    pub fn original(&self, conversation: &Conversation) -> Original {
        let (kind, first, text) = match self {
            &Self::Block { at, rule } => (rule, at, conversation.block(at).plain_text()),
            Self::Messages(messages) => {
                (Rule::Middle, Position { message: messages[0], block: 0 }, transcript(conversation, messages).into())
            }
        };
        let (message, (tool, summary)) = (&conversation.messages[first.message], conversation.describe(first));
        Original {
            text: wrap::readable(&text),
            kind,
            turn: message.turn,
            step: message.step,
            tool: tool.into(),
            summary,
        }
    }
}

pub fn transcript(conversation: &Conversation, messages: &[usize]) -> String {
    let mut text = String::new();
    for message in messages.iter().map(|&at| &conversation.messages[at]) {
        for block in &message.blocks {
            let speaker = match (message.role, conversation.call_of(message)) {
                (Role::Tool, Some(call)) => Speaker::Result(&call.tool),
                (Role::Assistant, _) if !block.tool.is_empty() => Speaker::Call(&block.tool),
                (Role::Assistant, _) if block.kind == BlockKind::Reasoning => Speaker::Thinking,
                (Role::Assistant, _) => Speaker::Assistant,
                _ => Speaker::User,
            };
            text += &format!("{}\n{}\n", transcript_heading(message.turn, speaker), block.plain_text());
        }
    }
    text
}

pub fn file_name(readable: &str) -> String {
    let hex: String = Sha256::digest(readable)[..NAME_DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect();
    hex + NAME_SUFFIX
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_is_named_by_its_sha256() {
        assert_eq!(super::file_name("abc"), "ba7816bf8f01.txt");
    }
}

//! The archive files that swept text goes to. The core names and fills them; the host writes them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use ts_rs::TS;

use crate::dsh::frame;
use crate::dsh::message::{Block, BlockKind, Role};
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::marker::history::{Speaker, copy_starts_at, transcript_heading};
use crate::rule::Rule;
use crate::text::labels::{self, Labels};
use crate::text::wrap;

/// Where the text of an archive file comes from.
pub enum Content {
    Block { at: Position, rule: Rule, is_file_text: bool },
    Messages(Vec<usize>),
}

pub struct NamedFile {
    pub bytes: usize,
    pub content: Content,
}

pub type NamedFiles = BTreeMap<Rc<str>, NamedFile>;

/// An archive file with what its claim says of it.
#[derive(Serialize, TS)]
pub struct Original {
    pub text: String,
    pub kind: Rule,
    pub tool: String,
}

impl Content {
    pub fn original(&self, conversation: &Conversation) -> Original {
        let (kind, first, text) = match self {
            &Self::Block { at, rule, is_file_text } => (rule, at, of_block(conversation.block(at), is_file_text)),
            Self::Messages(messages) => (
                Rule::Middle,
                Position { message: messages[0], block: 0 },
                wrap::readable(&transcript(conversation, messages)),
            ),
        };
        Original { text, kind, tool: conversation.describe(first).0.into() }
    }
}

/// The text of a block's archive file. Records name files by its hash, so it can never change.
pub fn of_block(block: &Block, is_file_text: bool) -> String {
    let text = block.plain_text();
    wrap::readable(is_file_text.then(|| file_text(&text)).flatten().as_deref().unwrap_or(&text))
}

/// A result of `read` without its frame and numbers, each line where it stood in its file. Reading the copy then gives
/// the file's own numbers. None if the result holds anything else, or starts too far down to pad.
fn file_text(result: &str) -> Option<String> {
    /// Each empty line takes a byte of the file.
    const MAX_PADDING_LINES: u32 = 100_000;
    let mut lines = labels::parse_all(result, Labels::Spaced);
    lines.retain(|line| !line.raw.is_empty() && !frame::is_frame(line.raw));
    let first = lines.first()?.number().filter(|first| (1..MAX_PADDING_LINES).contains(first))?;
    let numbered = lines
        .iter()
        .zip(first..)
        .map(|(line, number)| Some(line.raw.strip_prefix(&format!("{number}: "))?.to_owned() + "\n"));
    let lead = if first > 1 { copy_starts_at(first) + &"\n".repeat(first as usize - 1) } else { String::new() };
    Some(lead + &numbered.collect::<Option<String>>()?)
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

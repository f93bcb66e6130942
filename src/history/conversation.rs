//! The core's copy of a conversation, with each message's turn and step and each result's call.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::call::{Call, Files, Kind};
use crate::tokens;

/// What a provider adds around each block.
const FRAMING_TOKENS: u64 = 4;
/// A rough mean. The provider's usage corrects the totals.
const IMAGE_TOKENS: u64 = 800;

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

/// DSH's `source.kind`.
#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Origin {
    User,
    CompactCheckpoint,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    Text,
    Reasoning,
    ToolCall,
    Image,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    /// Text, thinking, or a call's arguments.
    #[serde(default)]
    pub text: Box<str>,
    /// A call's id, or an image's attachment id.
    #[serde(default)]
    pub id: Box<str>,
    #[serde(default)]
    pub tool: Box<str>,
    #[serde(skip)]
    pub tokens: u64,
}

impl Block {
    pub fn is_thinking(&self) -> bool {
        self.kind == BlockKind::Reasoning
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    #[serde(default)]
    pub id: Box<str>,
    pub role: Role,
    #[serde(default)]
    source: Origin,
    /// For a reply, `provider/model`.
    pub route: Option<Rc<str>>,
    #[serde(default)]
    pub call_id: Box<str>,
    #[serde(default)]
    pub is_error: bool,
    pub blocks: Box<[Block]>,
    #[serde(skip)]
    pub turn: usize,
    #[serde(skip)]
    pub step: usize,
    /// Tokens in the conversation up to and including this message.
    #[serde(skip)]
    pub tokens_through: u64,
    #[serde(skip)]
    call: Option<usize>,
}

impl Message {
    /// Whether a person typed it. What the host injects has the user's role too.
    pub fn is_prompt(&self) -> bool {
        self.role == Role::User && self.source == Origin::User
    }

    pub fn is_all_text(&self) -> bool {
        self.blocks.iter().all(|block| block.kind == BlockKind::Text)
    }

    pub fn tokens(&self) -> u64 {
        self.blocks.iter().map(|block| block.tokens).sum()
    }

    /// A command that exits with another code than 0 is no error to DSH, which only appends the code.
    pub fn failed(&self) -> bool {
        let last_line = self.blocks.last().and_then(|block| block.text.trim_end().rsplit('\n').next());
        self.is_error || last_line.is_some_and(|line| line.starts_with("[exit code: ") && line != "[exit code: 0]")
    }
}

/// The last steps at which a file was used.
#[derive(Clone, Copy, Default)]
pub struct FileUse {
    pub touched: usize,
    pub changed: usize,
}

#[derive(Default)]
pub struct Conversation {
    pub messages: Vec<Message>,
    pub calls: Vec<Call>,
    pub file_uses: Vec<FileUse>,
    /// The index of the newest reply.
    pub last_reply: Option<usize>,
    /// The index of the newest summary that compaction left.
    pub checkpoint: Option<usize>,
    positions: FxHashMap<Box<str>, usize>,
    open_calls: FxHashMap<Box<str>, usize>,
    files: Files,
}

pub fn block_tokens(text: &str) -> u64 {
    FRAMING_TOKENS + tokens::estimate(text)
}

/// `Vec::push` doubles, which leaves up to half of a long conversation's tables empty.
pub fn push_tightly<T>(table: &mut Vec<T>, row: T) {
    if table.len() == table.capacity() {
        table.reserve_exact(table.len() / 8 + 16);
    }
    table.push(row);
}

impl Conversation {
    pub fn truncate(&mut self, length: usize) {
        let kept = std::mem::take(self).messages.into_iter().take(length);
        kept.for_each(|message| self.push(message));
    }

    pub fn push(&mut self, mut message: Message) {
        let index = self.messages.len();
        message.turn = self.turns() + usize::from(message.is_prompt());
        message.step = self.steps() + usize::from(message.role == Role::Assistant);
        for block in &mut message.blocks {
            block.tokens = if block.kind == BlockKind::Image { IMAGE_TOKENS } else { block_tokens(&block.text) };
        }
        message.tokens_through = self.tokens() + message.tokens();
        match message.role {
            Role::Assistant => self.note_reply(&mut message, index),
            Role::Tool => message.call = self.open_calls.remove(&message.call_id),
            Role::User if message.source == Origin::CompactCheckpoint => self.checkpoint = Some(index),
            _ => {}
        }
        self.positions.insert(message.id.clone(), index);
        push_tightly(&mut self.messages, message);
    }

    fn note_reply(&mut self, reply: &mut Message, index: usize) {
        // Replies on one route share its name.
        if let Some(last) = self.last_reply.replace(index).filter(|&last| self.messages[last].route == reply.route) {
            reply.route = self.messages[last].route.clone();
        }
        self.open_calls.clear();
        for (position, block) in reply.blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::ToolCall)
        {
            let call = Call::parse(&block.tool, &block.text, (index, position), &mut self.files);
            self.file_uses.resize(self.files.count(), FileUse::default());
            for &file in &call.files {
                self.file_uses[file].touched = reply.step;
                if call.changes_file() {
                    self.file_uses[file].changed = reply.step;
                }
            }
            self.open_calls.insert(block.id.clone(), self.calls.len());
            push_tightly(&mut self.calls, call);
        }
    }

    pub fn turns(&self) -> usize {
        self.messages.last().map_or(0, |message| message.turn)
    }

    pub fn steps(&self) -> usize {
        self.messages.last().map_or(0, |message| message.step)
    }

    pub fn tokens(&self) -> u64 {
        self.tokens_before(self.messages.len())
    }

    pub fn tokens_before(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(0, |last| self.messages[last].tokens_through)
    }

    /// How many steps came before a turn.
    pub fn steps_before(&self, turn: usize) -> usize {
        self.messages
            .get(self.messages.partition_point(|message| message.turn < turn))
            .map_or(self.steps(), |first| first.step)
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied().filter(|_| !id.is_empty())
    }

    /// The call that a result answers.
    pub fn call_of(&self, result: &Message) -> Option<&Call> {
        result.call.map(|call| &self.calls[call])
    }

    /// The calls that a reply makes.
    pub fn calls_in(&self, reply: usize) -> &[Call] {
        let start = self.calls.partition_point(|call| call.message < reply);
        &self.calls[start..start + self.calls[start..].partition_point(|call| call.message == reply)]
    }

    /// A reply with its results, given any of them. Any other message stands alone.
    pub fn step_of(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = self.call_of(&self.messages[index]).map_or(index, |call| call.message);
        let is_reply = self.messages[first].role == Role::Assistant;
        let later = (first + 1..self.messages.len())
            .take_while(move |&at| is_reply && self.messages[at].role != Role::Assistant);
        std::iter::once(first).chain(later.filter(|&at| self.messages[at].call.is_some()))
    }

    pub fn arguments(&self, call: &Call) -> &str {
        &self.messages[call.message].blocks[call.block].text
    }

    /// The call of a result that rules may rewrite. A result with no call in sight might be anything.
    pub fn trimmable_call(&self, result: &Message) -> Option<&Call> {
        self.call_of(result).filter(|call| call.kind != Kind::Answer)
    }
}

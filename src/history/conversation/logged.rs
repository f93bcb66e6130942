//! One message of the log, with its place in the conversation.

use std::ops::Deref;

use crate::dsh::message::{Block, BlockKind, Message, Role, Sender};
use crate::dsh::{status, tools};
use crate::marker::output;
use crate::text::tokens;

/// What a provider adds around each block.
const FRAMING_TOKENS: u64 = 4;
/// A rough mean. The provider's usage corrects the totals.
const IMAGE_TOKENS: u64 = 800;

pub fn block_tokens(text: &str) -> u64 {
    FRAMING_TOKENS + tokens::estimate(text)
}

pub fn tokens_of(block: &Block) -> u64 {
    if block.kind == BlockKind::Image { IMAGE_TOKENS } else { block_tokens(&block.text) }
}

/// Whether a person typed it, or it is the task that another agent set.
pub fn is_prompt(message: &Message) -> bool {
    message.role == Role::User && matches!(message.origin, Sender::User | Sender::AgentMessage)
}

/// A reply quoted a line of a result, or used a name that the line declares.
#[derive(Clone, Copy, PartialEq)]
pub struct Draw {
    pub step: usize,
    pub line: usize,
}

pub struct Logged {
    pub message: Message,
    pub turn: usize,
    pub step: usize,
    pub block_tokens: Box<[u64]>,
    /// Tokens in the conversation up to and including this message.
    pub tokens_through: u64,
    /// For a result, the index of its call.
    pub call: Option<usize>,
    /// The rest is about a result's text.
    pub lines: usize,
    /// Whether it is the text of files, or reads as code.
    pub has_source: bool,
    /// The earlier result that held most of it.
    pub repeats: Option<usize>,
    /// Oldest first.
    pub drawn_on: Vec<Draw>,
}

impl Deref for Logged {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.message
    }
}

impl Logged {
    pub fn is_all_text(&self) -> bool {
        self.blocks.iter().all(|block| block.kind == BlockKind::Text)
    }

    /// The archive file of a result that Output shortened.
    pub fn cut_file(&self) -> Option<&str> {
        self.blocks.iter().find_map(|block| output::archive_path(&block.text))
    }

    pub fn tokens(&self) -> u64 {
        self.block_tokens.iter().sum()
    }

    /// For the result of an edit, whether the file may not be as the model thinks.
    pub fn missed_its_text(&self) -> bool {
        self.failed() && self.blocks.iter().all(|block| tools::may_have_missed_text(&block.text))
    }

    pub fn failed(&self) -> bool {
        let says_so = |block: &Block| status::reports_failure(&block.text) || tools::stopped_partway(&block.text);
        self.is_error || self.blocks.last().is_some_and(says_so)
    }
}

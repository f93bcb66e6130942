//! What the host does to its copy of a message.

use serde::Serialize;
use ts_rs::TS;

use super::view::View;
use crate::history::conversation::Conversation;
use crate::text::splice::{self, Splice};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Edit {
    pub message: usize,
    /// A user message to put before it.
    pub note: Option<String>,
    pub dropped: bool,
    pub blocks: Vec<BlockEdit>,
}

/// An image becomes text, and counts as empty.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BlockEdit {
    pub block: usize,
    pub splices: Vec<Splice>,
}

/// The edits of the messages from `first` on.
pub fn from(first: usize, conversation: &Conversation, view: &View) -> Vec<Edit> {
    let edits = view.messages.iter().enumerate().skip(first).map(|(message, sent)| {
        let blocks = sent.changes.iter().map(|change| {
            let text = &conversation.messages[message].blocks[change.block].text;
            BlockEdit { block: change.block, splices: splice::in_utf16(text, &change.splices) }
        });
        let note = view.middle.note_before(message).map(str::to_owned);
        Edit { message, note, dropped: sent.dropped, blocks: blocks.collect() }
    });
    edits.filter(|edit| edit.dropped || edit.note.is_some() || !edit.blocks.is_empty()).collect()
}

//! Finds a marker of ours in what a call would write. Models copy a result into a file as they see it, markers and all.

use super::conversation::Conversation;
use super::render::view::View;
use crate::dsh::message::{NestedCall, Role};
use crate::dsh::tools::Invocation;
use crate::marker::{history, output};

/// A marker that the call would write into a file, and that the model was sent in place of some text.
pub fn sent_marker(conversation: &Conversation, view: &View, call: &NestedCall) -> Option<String> {
    history::markers_in(&call.arguments).next()?;
    let arguments = serde_json::from_str(&call.arguments).unwrap_or_default();
    let invocation = Invocation::new(&call.tool, &arguments);
    let added = invocation.added_text();
    // One that is in the old text too stands in the file already.
    let mut written = history::markers_in(&added).filter(|marker| !invocation.replaced().contains(marker));
    written.find(|marker| was_sent(conversation, view, marker)).map(str::to_owned)
}

fn was_sent(conversation: &Conversation, view: &View, marker: &str) -> bool {
    let results = conversation.messages.iter().zip(&view.shown).filter(|(message, _)| message.role == Role::Tool);
    results.rev().any(|(result, shown)| {
        let mut splices = shown.changes.iter().flat_map(|change| &change.splices);
        let mut cut = result.blocks.iter().filter(|block| output::archive_path(&block.text).is_some());
        splices.any(|splice| splice.text.contains(marker)) || cut.any(|block| block.text.contains(marker))
    })
}

//! Finds a marker of ours in what a call would write. Models copy a result into a file as they see it, markers and all.

use super::conversation::Conversation;
use super::render::view::View;
use crate::dsh::message::{NestedCall, Role};
use crate::dsh::tools::Invocation;
use crate::marker::{history, output};

/// Why a call must not run, if it would save a marker. A model that was told so and insists gets its way.
pub fn refusal(conversation: &Conversation, view: &View, call: &NestedCall) -> Option<String> {
    let refusal = history::refusal(&sent_marker(conversation, view, call)?);
    let steps = conversation.steps();
    let last_two_steps = conversation.messages.iter().rev().take_while(|message| message.step + 1 >= steps);
    let mut told = last_two_steps.filter(|message| message.step < steps).flat_map(|message| &message.blocks);
    (!told.any(|block| block.text.contains(&refusal))).then_some(refusal)
}

/// A marker that the call would write into a file, and that the model was sent in place of some text.
fn sent_marker(conversation: &Conversation, view: &View, call: &NestedCall) -> Option<String> {
    history::markers_in(&call.arguments).next()?;
    let arguments = serde_json::from_str(&call.arguments).unwrap_or_default();
    let invocation = Invocation::new(&call.tool, &arguments);
    let added = invocation.added_text();
    // One that is in the old text too stands in the file already.
    let mut written = history::markers_in(&added).filter(|marker| !invocation.replaced().contains(marker));
    written.find(|marker| was_sent(conversation, view, marker)).map(str::to_owned)
}

fn was_sent(conversation: &Conversation, view: &View, marker: &str) -> bool {
    let results = conversation.messages.iter().zip(&view.messages).filter(|(message, _)| message.role == Role::Tool);
    results.rev().any(|(result, sent)| {
        let mut splices = sent.changes.iter().flat_map(|change| &change.splices);
        let mut cut = result.blocks.iter().filter(|block| output::archive_path(&block.text).is_some());
        splices.any(|splice| splice.text.contains(marker)) || cut.any(|block| block.text.contains(marker))
    })
}

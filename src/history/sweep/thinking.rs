//! Old thinking keeps its own start, and the code that it drafted for later. It gets no marker, since the model would
//! imitate one.

use std::ops::Range;

use super::drafts;
use super::scene::{Allowance, Scene};
use crate::dsh::message::BlockKind;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::text::clip::start_of;
use crate::text::splice::Splice;

/// Rather than four, since a first line seldom fills the room that it may keep.
const CHARS_PER_KEPT_TOKEN: u64 = 5;
/// A draft that has not been written within this many times the recent steps was dropped. Set with `npm run replay`.
const DRAFT_WINDOW: usize = 2;

pub fn allowance(scene: Scene, at: Position) -> Allowance {
    let (logged, text) = (scene.conversation.tokens_at(at), &scene.conversation.block(at).text);
    let since = scene.old_at(at.message);
    let drafted: usize =
        if since <= scene.conversation.steps() { drafts(scene, at).iter().map(Range::len).sum() } else { 0 };
    let start = block_tokens("") + scene.context.settings.kept_thinking_chars() as u64 / CHARS_PER_KEPT_TOKEN;
    let stand_in = start.min(logged - 1) + logged * drafted as u64 / text.len() as u64;
    Allowance { stand_in, since, miss_chance: 0.0 }
}

pub fn stand_in(scene: Scene, at: Position) -> Vec<Splice> {
    let (mut splices, mut kept_to) = (Vec::new(), kept_start(scene, at).len());
    for draft in drafts(scene, at) {
        splices.extend((kept_to < draft.start).then(|| Splice::new(kept_to..draft.start, "\n")));
        kept_to = kept_to.max(draft.end);
    }
    splices.push(Splice::new(kept_to..scene.conversation.block(at).text.len(), ""));
    splices
}

fn drafts(scene: Scene, at: Position) -> Vec<Range<usize>> {
    let Scene { conversation, context, .. } = scene;
    let dropped_at = conversation.messages[at.message].step + scene.recent_steps() * DRAFT_WINDOW;
    let is_live = conversation.steps() < dropped_at && context.settings.kept_thinking_chars() > 0;
    if is_live { drafts::unused(&conversation.block(at).text, &conversation.quotes) } else { Vec::new() }
}

/// The first line, or more where the thinking before it starts alike: one sentence over and over gets imitated.
fn kept_start<'a>(Scene { conversation, context, .. }: Scene<'a>, at: Position) -> &'a str {
    if context.settings.kept_thinking_chars() == 0 {
        return "";
    }
    let mut earlier = conversation.messages[..at.message].iter().rev().flat_map(|message| &message.blocks);
    let previous = earlier.find(|block| block.kind == BlockKind::Reasoning).map_or("", |block| &block.text);
    let text = &conversation.block(at).text;
    let indent = text.len() - text.trim_start().len();
    let start = start_of(&text[indent..], context.settings.kept_thinking_chars());
    let first_line = start.lines().next().unwrap_or_default().trim_end();
    let kept = if previous.trim_start().starts_with(first_line) { start.trim_end() } else { first_line };
    let cuts_a_word = text[indent + kept.len()..].starts_with(|next: char| next.is_ascii_alphanumeric());
    let whole_words = kept.rfind(' ').filter(|&space| cuts_a_word && space > kept.len() / 2);
    &text[..indent + whole_words.unwrap_or(kept.len())]
}

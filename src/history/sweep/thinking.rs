//! Old thinking keeps its own start. It gets no marker, since the model would imitate one.

use super::scene::{Allowance, Scene};
use crate::dsh::message::{BlockKind, Role};
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::settings::{Settings, SummaryMode};
use crate::text::clip::{has_chars, start_of};
use crate::text::splice::Splice;

const CHARS_PER_KEPT_TOKEN: u64 = 5;

fn kept_chars(settings: &Settings) -> usize {
    if settings.summary_mode == SummaryMode::None { 0 } else { settings.summary_max_chars }
}

pub fn covers(conversation: &Conversation, at: Position, settings: &Settings) -> bool {
    let block = conversation.block(at);
    (conversation.messages[at.message].role, block.kind) == (Role::Assistant, BlockKind::Reasoning)
        && has_chars(&block.text, settings.min_reasoning_chars.max(kept_chars(settings) + 1))
}

pub fn allowance(scene: Scene, at: Position) -> Allowance {
    let stand_in = block_tokens("") + kept_chars(&scene.context.settings) as u64 / CHARS_PER_KEPT_TOKEN;
    Allowance { stand_in: stand_in.min(scene.conversation.tokens_at(at) - 1), since: scene.old_at(at.message) }
}

pub fn stand_in(scene: Scene, at: Position) -> Vec<Splice> {
    vec![Splice::new(kept_start(scene, at).len()..scene.conversation.block(at).text.len(), "")]
}

/// The first line, or more where the thinking before it starts alike: one sentence over and over gets imitated.
fn kept_start<'a>(Scene { conversation, context, .. }: Scene<'a>, at: Position) -> &'a str {
    if kept_chars(&context.settings) == 0 {
        return "";
    }
    let mut earlier = conversation.messages[..at.message].iter().rev().flat_map(|message| &message.blocks);
    let previous = earlier.find(|block| block.kind == BlockKind::Reasoning).map_or("", |block| &block.text);
    let text = &conversation.block(at).text;
    let indent = text.len() - text.trim_start().len();
    let start = start_of(&text[indent..], kept_chars(&context.settings));
    let first_line = start.lines().next().unwrap_or_default().trim_end();
    let kept = if previous.trim_start().starts_with(first_line) { start.trim_end() } else { first_line };
    let cuts_a_word = text[indent + kept.len()..].starts_with(|next: char| next.is_ascii_alphanumeric());
    let whole_words = kept.rfind(' ').filter(|&space| cuts_a_word && space > kept.len() / 2);
    &text[..indent + whole_words.unwrap_or(kept.len())]
}

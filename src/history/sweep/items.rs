//! Turns what the planner chose into the record's items, each with the text that stands in for it.

use super::backlog::{BlockRule, SweepRule};
use super::candidates::Candidate;
use super::scene::Scene;
use super::{results, terminal, thinking};
use crate::archive_names;
use crate::dsh::tools::ToolKind;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::history::record::{Swept, hash_of};
use crate::history::render::original;
use crate::rule::Rule;
use crate::text::names::Vocabulary;
use crate::text::splice;

/// Whether Output cut the result of the call with this id. Its text cannot tell, since any output may quote a notice.
pub type IsCut<'a> = &'a dyn Fn(&str) -> bool;

pub fn of(scene: Scene, candidates: &[Candidate], is_cut: IsCut) -> Vec<Swept> {
    let has_results = candidates.iter().any(|candidate| candidate.rule == SweepRule::Block(BlockRule::Results));
    let mut known = if has_results { lasting_names(scene) } else { Vocabulary::default() };
    let items = candidates.iter().map(|&Candidate { rule, at, .. }| {
        let unchanged = Swept::unchanged(rule.into(), &scene.conversation.messages[at.message].id, at.block);
        match rule {
            SweepRule::Middle => unchanged,
            SweepRule::Block(rule) => replaced(scene, rule, at, unchanged, is_cut, &mut known),
        }
    });
    items.collect()
}

/// The names in the text that no later sweep will take. A digest need not repeat them.
fn lasting_names(Scene { conversation, context, view, .. }: Scene) -> Vocabulary {
    let mut known = Vocabulary::default();
    for (message, sent) in view.messages.iter().enumerate().filter(|(_, sent)| !sent.dropped) {
        for (block, content) in conversation.messages[message].blocks.iter().enumerate() {
            match sent.change(block).filter(|change| change.rule != Rule::Repeats) {
                Some(change) => known.learn(&splice::apply(&content.text, &change.splices)),
                None if BlockRule::of(conversation, Position { message, block }, &context.settings).is_some() => {}
                None => known.learn(&content.plain_text()),
            }
        }
    }
    known
}

fn replaced(
    scene: Scene,
    rule: BlockRule,
    at: Position,
    mut item: Swept,
    is_cut: IsCut,
    known: &mut Vocabulary,
) -> Swept {
    let (message, content) = (&scene.conversation.messages[at.message], scene.conversation.block(at));
    item.is_file_text = scene.conversation.call_of(message).is_some_and(|call| call.kind == ToolKind::Read);
    let original = original::of_block(content, item.is_file_text);
    let has_file_already = message.cut_file().is_some() && is_cut(&message.call_id);
    let file = (!has_file_already).then(|| archive_names::file(&scene.context.workspace, &original));
    let splices = match rule {
        BlockRule::Thinking => thinking::stand_in(scene, at),
        BlockRule::Results => results::stand_in(scene, at, file.as_deref(), known),
        BlockRule::Terminal => terminal::stand_in(scene, at),
    };
    let sent = splice::apply(&content.text, &splices);
    item.hash = hash_of(&content.text);
    if block_tokens(&sent) < scene.conversation.tokens_at(at) && sent.chars().count() < content.text.chars().count() {
        item.splices = splices;
        if let Some(file) = file {
            (item.file, item.bytes) = (file.into(), original.len());
        }
    }
    item
}

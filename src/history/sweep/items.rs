//! Turns what the planner chose into the record's items, each with the text that stands in for it.

use super::candidates::Candidate;
use super::rules::{BlockRule, SweepRule};
use super::scene::Scene;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::history::record::{Swept, hash_of};
use crate::history::render::original;
use crate::marker::output;
use crate::rule::Rule;
use crate::text::names::Vocabulary;
use crate::text::{splice, wrap};

pub fn of(scene: Scene, candidates: &[Candidate]) -> Vec<Swept> {
    let has_results = candidates.iter().any(|candidate| candidate.rule == SweepRule::Block(BlockRule::Results));
    let mut known = if has_results { lasting_names(scene) } else { Vocabulary::default() };
    let items = candidates.iter().map(|&Candidate { rule, at, .. }| {
        let unchanged = Swept::unchanged(rule.into(), &scene.conversation.messages[at.message].id, at.block);
        match rule {
            SweepRule::Middle => unchanged,
            SweepRule::Block(rule) => replaced(scene, rule, at, unchanged, &mut known),
        }
    });
    items.collect()
}

/// Names in the text that no later sweep will take.
fn lasting_names(Scene { conversation, context, view, .. }: Scene) -> Vocabulary {
    let mut known = Vocabulary::default();
    for (message, shown) in view.shown.iter().enumerate().filter(|(_, shown)| !shown.dropped) {
        for (block, content) in conversation.messages[message].blocks.iter().enumerate() {
            match shown.change(block).filter(|change| change.rule != Rule::Repeats) {
                Some(change) => known.learn(&splice::apply(&content.text, &change.splices)),
                None if BlockRule::of(conversation, Position { message, block }, &context.settings).is_some() => {}
                None => known.learn(&content.plain_text()),
            }
        }
    }
    known
}

fn replaced(scene: Scene, rule: BlockRule, at: Position, mut item: Swept, known: &mut Vocabulary) -> Swept {
    let content = scene.conversation.block(at);
    let original = wrap::readable(&content.plain_text());
    let file = original::file_name(&original);
    let splices = rule.stand_in(scene, at, &file, known);
    let sent = splice::apply(&content.text, &splices);
    item.hash = hash_of(&content.text);
    if block_tokens(&sent) < scene.conversation.tokens_at(at) && sent.chars().count() < content.text.chars().count() {
        item.splices = splices;
        if rule != BlockRule::Results || output::archive_path(&content.text).is_none() {
            (item.file, item.bytes) = (file.into(), original.len());
        }
    }
    item
}

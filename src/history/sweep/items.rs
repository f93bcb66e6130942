//! Turns what the planner chose into the record's items, each with the text that stands in for it.

use super::candidates::Candidate;
use super::lasting::LastingNames;
use super::rules::{BlockRule, SweepRule};
use super::scene::Scene;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::history::record::{Swept, hash_of};
use crate::history::render::original;
use crate::marker::output;
use crate::text::names::Vocabulary;
use crate::text::{splice, wrap};

pub fn of(scene: Scene, candidates: &[Candidate], lasting: &mut LastingNames) -> Vec<Swept> {
    let has_results = candidates.iter().any(|candidate| candidate.rule == SweepRule::Block(BlockRule::Results));
    let mut known = if has_results { lasting.of(scene).clone() } else { Vocabulary::default() };
    let items = candidates.iter().map(|&Candidate { rule, at, .. }| {
        let unchanged = Swept::unchanged(rule.into(), &scene.conversation.messages[at.message].id, at.block);
        match rule {
            SweepRule::Middle => unchanged,
            SweepRule::Block(rule) => replaced(scene, rule, at, unchanged, &mut known),
        }
    });
    items.collect()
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

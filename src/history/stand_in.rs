//! Turns what the planner chose into the record's items, each with the text that stands in for it.

use super::digest::{self, Digest};
use super::names::Vocabulary;
use super::record::{Rule, Swept, hash_of};
use super::sweep::{Candidate, Rules};
use super::{conversation, original};
use crate::marker::history as marker;

pub fn items(rules: Rules, candidates: &[Candidate]) -> Vec<Swept> {
    let has_results = candidates.iter().any(|candidate| candidate.rule == Rule::Results);
    let mut known = if has_results { lasting_names(rules) } else { Vocabulary::default() };
    candidates.iter().map(|candidate| item(rules, candidate, &mut known)).collect()
}

/// Names in the text that no later sweep will take.
fn lasting_names(rules: Rules) -> Vocabulary {
    let mut known = Vocabulary::default();
    for (index, (message, shown)) in rules.conversation.messages.iter().zip(&rules.view.shown).enumerate() {
        for (block, content) in message.blocks.iter().enumerate().filter(|_| !shown.dropped) {
            match shown.change(block).filter(|change| change.rule != Rule::Repeats) {
                Some(change) => known.learn(&change.text),
                None if rules.allowance(index, block).is_none() => known.learn(&original::plain_text(content)),
                None => {}
            }
        }
    }
    known
}

fn item(rules: Rules, candidate: &Candidate, known: &mut Vocabulary) -> Swept {
    let &Candidate { rule, message: index, block, .. } = candidate;
    let Rules { conversation, context, .. } = rules;
    let message = &conversation.messages[index];
    let item = Swept::unchanged(rule, &message.id, block);
    let Some(content) = message.blocks.get(block).filter(|_| rule != Rule::Middle) else { return item };
    let item = Swept { hash: hash_of(&content.text), ..item };
    let original = original::readable(&original::plain_text(content));
    let file = original::file_name(&original);
    let text = match rule {
        Rule::Thinking => {
            let mut earlier = conversation.messages[..index].iter().rev().flat_map(|message| &message.blocks);
            let previous = earlier.find(|block| block.is_thinking()).map_or("", |block| &block.text);
            Some(digest::thinking(&content.text, previous, &context.settings).to_owned())
        }
        Rule::Terminal => Some(marker::NO_ARGUMENTS.to_owned()),
        _ => conversation.call_of(message).filter(|_| !marker::is_digest(&content.text, &context.archive)).and_then(
            |call| {
                let (path, archive) = (&context.path(&file), &context.archive);
                Digest { call, text: &content.text, failed: message.failed(), path, archive }
                    .write(&context.settings, known)
            },
        ),
    };
    let is_smaller = |text: &String| {
        conversation::block_tokens(text) < content.tokens && text.chars().count() < content.text.chars().count()
    };
    match text.filter(is_smaller) {
        Some(text) => Swept { text: text.into(), file: file.into(), bytes: original.len(), ..item },
        None => item,
    }
}

//! The names in the text that no later sweep will take. A digest need not repeat them.

use super::rules::BlockRule;
use super::scene::Scene;
use crate::history::conversation::call::Position;
use crate::rule::Rule;
use crate::text::names::Vocabulary;
use crate::text::splice;

#[derive(Default)]
pub struct LastingNames {
    known: Vocabulary,
    /// How many messages they come from.
    read: usize,
}

impl LastingNames {
    /// A sweep only adds lasting text, so the names that are known stay.
    pub fn read_again_from(&mut self, message: usize) {
        self.read = self.read.min(message);
    }

    pub(super) fn of(&mut self, Scene { conversation, context, view, .. }: Scene) -> &Vocabulary {
        let unread = view.shown.iter().enumerate().skip(std::mem::replace(&mut self.read, view.shown.len()));
        for (message, shown) in unread.filter(|(_, shown)| !shown.dropped) {
            for (block, content) in conversation.messages[message].blocks.iter().enumerate() {
                match shown.change(block).filter(|change| change.rule != Rule::Repeats) {
                    Some(change) => self.known.learn(&splice::apply(&content.text, &change.splices)),
                    None if BlockRule::of(conversation, Position { message, block }, &context.settings).is_some() => {}
                    None => self.known.learn(&content.plain_text()),
                }
            }
        }
        &self.known
    }
}

//! The messages that the planner has to look at, so that an ordinary step skips all that is settled.

use super::rules::BlockRule;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::render::view::View;
use crate::rule::Rule;

#[derive(Default)]
pub struct Backlog {
    /// Those with a pointer in them, or with something that a sweep could still take.
    pub messages: Vec<usize>,
    seen: usize,
}

impl Backlog {
    pub fn truncate(&mut self, length: usize) {
        self.messages.truncate(self.messages.partition_point(|&message| message < length));
        self.seen = self.seen.min(length);
    }

    pub fn extend(&mut self, conversation: &Conversation, context: &Context, view: &View) {
        for message in std::mem::replace(&mut self.seen, view.shown.len())..view.shown.len() {
            let could_go = |block| {
                let at = Position { message, block };
                BlockRule::of(conversation, at, &context.settings).is_some_and(|rule| context.runs(rule.into()))
                    && !view.decisions.swept.contains_key(&at)
            };
            let shown = &view.shown[message];
            let has_pointer = shown.changes.iter().any(|change| !change.borrowed.is_empty());
            let mut blocks = 0..conversation.messages[message].blocks.len();
            if !shown.dropped && (context.runs(Rule::Middle) || has_pointer || blocks.any(could_go)) {
                self.messages.push(message);
            }
        }
    }
}

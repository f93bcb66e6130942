//! What the planner has to look at, so that an ordinary step skips all that is settled.

use super::rules::{BlockRule, SweepRule};
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::render::view::View;
use crate::rule::Rule;

/// Each list is in the order of the conversation.
#[derive(Default)]
pub struct Backlog {
    /// What a running rule could still take. The middle rule stands before the rules for a message's blocks.
    pub open: Vec<(Position, SweepRule)>,
    /// The blocks that hold a pointer.
    pub pointing: Vec<Position>,
    seen: usize,
}

impl Backlog {
    pub fn truncate(&mut self, length: usize) {
        self.open.truncate(self.open.partition_point(|(at, _)| at.message < length));
        self.pointing.truncate(self.pointing.partition_point(|at| at.message < length));
        self.seen = self.seen.min(length);
    }

    pub fn extend(&mut self, conversation: &Conversation, context: &Context, view: &View) {
        for message in std::mem::replace(&mut self.seen, view.shown.len())..view.shown.len() {
            let (shown, logged) = (&view.shown[message], &conversation.messages[message]);
            let pointing = shown.changes.iter().filter(|change| !change.borrowed.is_empty());
            self.pointing.extend(pointing.map(|change| Position { message, block: change.block }));
            if shown.dropped || logged.id.is_empty() {
                continue;
            }
            self.open.extend(context.runs(Rule::Middle).then_some((Position { message, block: 0 }, SweepRule::Middle)));
            for at in (0..logged.blocks.len()).map(|block| Position { message, block }) {
                let is_settled = view.decisions.swept.contains_key(&at) || view.decisions.is_pinned(conversation, at);
                let rule = (!is_settled).then(|| BlockRule::of(conversation, at, &context.settings)).flatten();
                self.open
                    .extend(rule.filter(|&rule| context.runs(rule.into())).map(|rule| (at, SweepRule::Block(rule))));
            }
        }
    }
}

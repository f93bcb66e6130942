//! What the sweep rules look at, and what they answer.

use super::backlog::Backlog;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::render::view::View;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub conversation: &'a Conversation,
    pub context: &'a Context,
    pub view: &'a View,
    pub backlog: &'a Backlog,
    /// Whether file text that is no longer protected, but may well be quoted yet, goes too.
    pub forced: bool,
}

/// From which step a rule may sweep a block, and how large its stand-in would be.
pub struct Allowance {
    /// About how many tokens would stay.
    pub stand_in: u64,
    /// The step from which it may go.
    pub since: usize,
    /// The chance that the model will have to fetch it back.
    pub miss_chance: f64,
}

impl Scene<'_> {
    /// How many of the latest steps are recent. Every other protection is a multiple of this.
    pub fn recent_steps(&self) -> usize {
        self.context.settings.keep_recent_steps * self.context.back_offs.window_factor()
    }

    /// The step from which a message is no longer recent.
    pub fn old_at(&self, message: usize) -> usize {
        self.conversation.messages[message].step + self.recent_steps()
    }

    /// The same, for what has to wait until the model has seen the results of its step.
    pub fn seen_at(&self, message: usize) -> usize {
        self.old_at(message).max(self.conversation.messages[message].step + 1)
    }
}

//! Which sweep rule each block falls under. The list is kept, so that an ordinary step skips all that is settled.
//!
//! Every match on these rules names each of them, so a new one cannot be taken for an old one.

use crate::dsh::message::{BlockKind, Role};
use crate::dsh::tools::ToolKind;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::render::view::View;
use crate::rule::Rule;
use crate::settings::Settings;
use crate::text::clip::has_chars;

#[derive(Clone, Copy, PartialEq)]
pub enum SweepRule {
    Block(BlockRule),
    /// Drops whole messages.
    Middle,
}

/// A rule that puts a shorter text in place of one block.
#[derive(Clone, Copy, PartialEq)]
pub enum BlockRule {
    Thinking,
    Results,
    Terminal,
}

impl SweepRule {
    pub fn all() -> impl Iterator<Item = Self> {
        BlockRule::ALL.into_iter().map(Self::Block).chain([Self::Middle])
    }
}

impl From<SweepRule> for Rule {
    fn from(rule: SweepRule) -> Self {
        match rule {
            SweepRule::Block(rule) => rule.into(),
            SweepRule::Middle => Self::Middle,
        }
    }
}

impl From<BlockRule> for Rule {
    fn from(rule: BlockRule) -> Self {
        match rule {
            BlockRule::Thinking => Self::Thinking,
            BlockRule::Results => Self::Results,
            BlockRule::Terminal => Self::Terminal,
        }
    }
}

impl BlockRule {
    const ALL: [Self; 3] = [Self::Thinking, Self::Results, Self::Terminal];

    /// The rule that a block falls under, whatever its age.
    pub fn of(conversation: &Conversation, at: Position, settings: &Settings) -> Option<Self> {
        let (message, block) = (&conversation.messages[at.message], conversation.block(at));
        Self::ALL.into_iter().find(|rule| match rule {
            Self::Thinking => {
                (message.role, block.kind) == (Role::Assistant, BlockKind::Reasoning)
                    && has_chars(&block.text, settings.min_reasoning_chars.max(settings.kept_thinking_chars() + 1))
            }
            Self::Results => {
                conversation.trimmable_call(message).is_some()
                    && message.is_all_text()
                    && has_chars(&block.text, settings.tool_strip_chars + 1)
            }
            Self::Terminal => {
                settings.strip_terminal && conversation.call_at(at).is_some_and(|call| call.kind == ToolKind::Shell)
            }
        })
    }
}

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
    pub fn extend(&mut self, conversation: &Conversation, context: &Context, view: &View) {
        for message in std::mem::replace(&mut self.seen, view.messages.len())..view.messages.len() {
            let (sent, logged) = (&view.messages[message], &conversation.messages[message]);
            let pointing = sent.changes.iter().filter(|change| !change.borrowed.is_empty());
            self.pointing.extend(pointing.map(|change| Position { message, block: change.block }));
            if sent.dropped || logged.id.is_empty() {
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

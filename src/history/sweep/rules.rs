//! The list of sweep rules. Every match here names each rule, so a new one cannot be taken for an old one.

use super::scene::{Allowance, Scene};
use super::{results, terminal, thinking};
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::rule::Rule;
use crate::settings::Settings;
use crate::text::names::Vocabulary;
use crate::text::splice::Splice;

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
        Self::ALL.into_iter().find(|rule| match rule {
            Self::Thinking => thinking::covers(conversation, at, settings),
            Self::Results => results::covers(conversation, at, settings),
            Self::Terminal => terminal::covers(conversation, at, settings),
        })
    }

    pub fn allowance(self, scene: Scene, at: Position) -> Allowance {
        match self {
            Self::Thinking => thinking::allowance(scene, at),
            Self::Results => results::allowance(scene, at),
            Self::Terminal => terminal::allowance(scene, at),
        }
    }

    /// What goes and what the model gets instead, given the archive file that will hold the block.
    pub fn stand_in(self, scene: Scene, at: Position, file: &str, known: &mut Vocabulary) -> Vec<Splice> {
        match self {
            Self::Thinking => thinking::stand_in(scene, at),
            Self::Results => results::stand_in(scene, at, file, known),
            Self::Terminal => terminal::stand_in(scene, at),
        }
    }
}

//! The messages that stock DSH sent, each with its size in the provider's tokens.
//!
//! A request is larger than the one before by just the messages that it adds, so the log's usage tells what our
//! estimate is worth for each step's reply and results. Prose and a log of numbers can differ in that by a factor of
//! two.

use std::ops::Range;
use std::rc::Rc;

use super::log::EventRange;
use super::sight::{self, Sight};
use super::spend::Stretch;
use crate::dsh::message::{Block, Message, Role};
use crate::history::conversation::logged::tokens_of;
use crate::kind::TextKind;
use crate::ledger::entry::Usage;
use crate::ledger::stock::MAX_SCALE;

/// A few messages' own count outweighs the session's mean once they have about this many tokens.
const PRIOR_TOKENS: f64 = 10.0;

/// A message as stock DSH logged it.
pub struct StockMessage {
    pub message: Message,
    /// By our estimate.
    pub tokens: u64,
    pub quotes: Box<[u64]>,
}

struct Placed {
    seq: u64,
    logged: Rc<StockMessage>,
    /// The provider's tokens for one of ours. None until a request has held the message.
    scale: Option<f64>,
    source: AnsweredCall,
    /// The estimate of each block.
    blocks: Box<[(TextKind, u64)]>,
    /// No request has held it, or what it replaces.
    is_new: bool,
}

/// The call that a result answers.
#[derive(Clone, Default)]
pub struct AnsweredCall {
    pub tool: Box<str>,
    pub shows_files: bool,
}

#[derive(Default)]
pub struct Stock {
    placed: Vec<Placed>,
    /// The provider's tokens up to the end of each message that has its scale.
    through: Vec<f64>,
    /// The tokens of the last request that are not in its messages: the tools, above all.
    overhead: f64,
    /// The last request's route and usage, while the messages have only grown since.
    last: Option<(String, Usage)>,
    counted: f64,
    estimated: f64,
    pub sight: Sight,
}

pub fn estimate(blocks: &[Block]) -> u64 {
    blocks.iter().map(tokens_of).sum()
}

impl StockMessage {
    pub fn new(message: Message) -> Rc<Self> {
        Rc::new(Self { tokens: estimate(&message.blocks), quotes: sight::quotes_in(&message.blocks), message })
    }
}

impl Stock {
    pub fn length(&self) -> usize {
        self.placed.len()
    }

    pub fn index_of(&self, seq: u64) -> Option<usize> {
        self.placed.iter().rposition(|placed| placed.seq == seq)
    }

    pub fn message(&self, index: usize) -> &Message {
        &self.placed[index].logged.message
    }

    pub fn range_of(&self, EventRange { start, end }: EventRange) -> Option<Range<usize>> {
        Some(self.index_of(start)?..self.index_of(end)? + 1).filter(|range| !range.is_empty())
    }

    pub fn put(&mut self, range: Range<usize>, seq: u64, logged: Rc<StockMessage>, source: Option<AnsweredCall>) {
        if !range.is_empty() {
            self.last = None;
            self.through.truncate(range.start);
        }
        self.sight.count(&logged.quotes, 1);
        let source = source.or_else(|| Some(self.placed[range.clone()].first()?.source.clone())).unwrap_or_default();
        let kind = |block: &Block| TextKind::of(logged.message.role, block.kind, source.shows_files);
        let blocks = logged.message.blocks.iter().map(|block| (kind(block), tokens_of(block))).collect();
        let is_new = self.placed[range.clone()].iter().all(|replaced| replaced.is_new);
        for gone in self.placed.splice(range, [Placed { seq, logged, scale: None, source, blocks, is_new }]) {
            self.sight.count(&gone.logged.quotes, -1);
        }
    }

    /// Gives every message its scale, by a request that holds them all.
    pub fn measure(&mut self, route: &str, usage: Option<Usage>) {
        let first = self.through.len();
        if let Some(((_, last), usage)) = self.last.take().filter(|(last, _)| last == route).zip(usage) {
            let growth = usage.sent.saturating_sub(last.sent);
            let has_reply = self.placed.get(first).is_some_and(|it| it.logged.message.role == Role::Assistant);
            // Some providers drop a reply's thinking from the next request.
            if has_reply && (1..growth).contains(&last.output) {
                self.scale(first..first + 1, last.output);
                self.scale(first + 1..self.length(), growth - last.output);
            } else {
                self.scale(first..self.length(), growth);
            }
        }
        let mean = self.mean_scale();
        for placed in &mut self.placed[first..] {
            let tokens = placed.logged.tokens as f64 * *placed.scale.get_or_insert(mean);
            self.through.push(self.through.last().unwrap_or(&0.0) + tokens);
        }
        if let Some(usage) = usage {
            self.overhead = usage.sent as f64 - self.through.last().unwrap_or(&0.0);
            self.last = Some((route.to_owned(), usage));
        }
    }

    /// The messages of a request, once it has been measured.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.placed.iter().flat_map(|Placed { scale, source, blocks, is_new, .. }| {
            let scale = scale.unwrap_or(1.0);
            blocks.iter().map(move |&(kind, tokens)| Stretch {
                kind,
                tool: &source.tool,
                tokens: tokens as f64 * scale,
                is_new: *is_new,
            })
        })
    }

    pub fn mark_as_sent(&mut self) {
        self.placed.iter_mut().for_each(|placed| placed.is_new = false);
    }

    pub fn mean_scale(&self) -> f64 {
        (self.counted + PRIOR_TOKENS) / (self.estimated + PRIOR_TOKENS)
    }

    fn scale(&mut self, range: Range<usize>, counted: u64) {
        let estimated = self.placed[range.clone()].iter().map(|placed| placed.logged.tokens).sum::<u64>() as f64;
        let scale = (counted as f64 + PRIOR_TOKENS * self.mean_scale()) / (estimated + PRIOR_TOKENS);
        // Further off, the count is of something else, such as a tool that was added.
        if (1.0 / MAX_SCALE..=MAX_SCALE).contains(&scale) {
            self.placed[range].iter_mut().for_each(|placed| placed.scale = Some(scale));
            self.counted += counted as f64;
            self.estimated += estimated;
        }
    }

    pub fn scale_of(&self, index: usize) -> f64 {
        self.placed[index].scale.unwrap_or(1.0)
    }

    /// The provider's tokens in a request before one of its messages.
    pub fn tokens_before(&self, index: usize) -> f64 {
        self.overhead + index.checked_sub(1).map_or(0.0, |last| self.through[last])
    }

    /// How many messages lie in the first `tokens` of a request, to the nearest one.
    pub fn messages_within(&self, tokens: u64) -> usize {
        let whole = self.through.partition_point(|through| self.overhead + through <= tokens as f64);
        let has_most_of_next = whole < self.through.len()
            && self.tokens_before(whole) + self.tokens_before(whole + 1) <= 2.0 * tokens as f64;
        whole + usize::from(has_most_of_next)
    }
}

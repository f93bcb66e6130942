//! The record, resolved against the messages that are in the history now.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dsh::message::Message;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::is_prompt;
use crate::history::record::{ItemId, Sweep, hash_of};
use crate::rule::Rule;

#[derive(Default)]
pub struct Decisions {
    /// For each swept block, the sweep's and the item's index in the record.
    pub swept: FxHashMap<Position, (usize, usize)>,
    /// Messages that the middle rule dropped.
    pub dropped: FxHashSet<usize>,
    /// Swept blocks whose text the host has changed since.
    pub outdated: FxHashSet<Position>,
    /// For each sweep, oldest first, the messages from its first edit to the end of its request.
    pub sweeps: Vec<RangeInclusive<usize>>,
    /// The last message of the newest request for which the planner decided anything.
    pub planned_at: Option<usize>,
    pinned_blocks: FxHashSet<Position>,
    pinned_turns: FxHashSet<usize>,
    never_trim: Vec<String>,
    /// Repeats leaves messages before this one alone.
    pub repeats_from: usize,
    /// Ids that the record names and the history lacks.
    absent: FxHashSet<Box<str>>,
}

impl Decisions {
    pub fn resolve(conversation: &Conversation, context: &Context) -> Self {
        let never_trim = context.settings.never_trim.clone();
        let mut decisions = Self { never_trim, ..Self::default() };
        for (index, sweep) in context.record.sweeps.iter().enumerate() {
            decisions.add(conversation, index, sweep);
        }
        decisions.repeats_from = repeats_from(conversation, context, &decisions.sweeps);
        for ItemId { rule, message, block } in context.record.pinned() {
            match conversation.position(message) {
                Some(at) if rule == Rule::Middle => decisions.pinned_turns.insert(conversation.messages[at].turn),
                Some(message) => decisions.pinned_blocks.insert(Position { message, block }),
                None => decisions.absent.insert(message.into()),
            };
        }
        let named = context
            .record
            .sweeps
            .iter()
            .map(|sweep| &sweep.at)
            .chain(&context.record.repeats_after)
            .chain(&context.record.pointers_after);
        let absent = named.filter(|id| !id.is_empty() && conversation.position(id).is_none());
        decisions.absent.extend(absent.map(|id| id.as_str().into()));
        decisions
    }

    /// Takes the record's next sweep.
    fn add(&mut self, conversation: &Conversation, sweep_index: usize, sweep: &Sweep) {
        // Skip a sweep whose message comes before that of an earlier sweep. It was made for a shorter history,
        // which no longer exists.
        let is_in_order = |&at: &usize| self.planned_at.is_none_or(|last| last <= at);
        let Some(at) = conversation.position(&sweep.at).filter(is_in_order) else { return };
        let mut changed = sweep.items.iter().filter(|item| item.changes_request());
        let first = changed.find_map(|item| conversation.position(&item.message));
        self.sweeps.extend(first.map(|first| first..=at));
        self.planned_at = Some(at);
        for (item_index, item) in sweep.items.iter().enumerate() {
            let Some(message) = conversation.position(&item.message) else { continue };
            let position = Position { message, block: item.block };
            let block = conversation.messages[message].blocks.get(item.block);
            if item.rule == Rule::Middle {
                self.dropped.insert(message);
            } else if block.is_some_and(|block| hash_of(&block.text) == item.hash) {
                self.swept.insert(position, (sweep_index, item_index));
            } else {
                self.outdated.insert(position);
            }
        }
    }

    /// Whether they have to be resolved again once this message has come.
    pub fn depend_on(&self, message: &Message) -> bool {
        // A new turn moves the end of the middle.
        self.absent.contains(&message.id) || !self.dropped.is_empty() && is_prompt(message)
    }

    /// The last message of the request that the newest sweep was made for.
    pub fn last_swept_at(&self) -> Option<usize> {
        self.sweeps.last().map(|sweep| *sweep.end())
    }

    /// Whether a person wants the block in full, by a pin or by `neverTrim`.
    pub fn is_pinned(&self, conversation: &Conversation, at: Position) -> bool {
        self.pinned_blocks.contains(&at)
            || self.pinned_turns.contains(&conversation.messages[at.message].turn)
            || !self.never_trim.is_empty() && conversation.matches_any(at, &self.never_trim)
    }
}

/// The record's `repeats_after` and `pointers_after`, as they should be now.
pub fn repeats_marks(conversation: &Conversation, context: &Context) -> (Option<String>, Option<String>) {
    let Context { record, settings, .. } = context;
    // A mark is a message's id. If compaction removed that message, it came before all that is left, so the mark holds.
    // If it is missing without a compaction, it came after the point of a fork, so the mark is dropped.
    let holds = |id: &String| id.is_empty() || conversation.position(id).is_some() || conversation.checkpoint.is_some();
    let last_reply = || conversation.last_reply.map_or("", |reply| &conversation.messages[reply].id).to_owned();
    let [unpaused, switched_on] =
        [&record.repeats_after, &record.pointers_after].map(|mark| mark.clone().filter(holds));
    if context.runs(Rule::Repeats) {
        return (Some(unpaused.unwrap_or_else(last_reply)), Some(switched_on.unwrap_or_else(last_reply)));
    }
    // Switching the plugin on again brings its sweeps back, and they were sent with the pointers of that time.
    let will_return = settings.dedupe_reads && (settings.enabled || !record.sweeps.is_empty());
    (None, if will_return { switched_on } else { None })
}

fn repeats_from(conversation: &Conversation, context: &Context, sweeps: &[RangeInclusive<usize>]) -> usize {
    let (Some(unpaused), Some(switched_on)) = repeats_marks(conversation, context) else { return usize::MAX };
    if !context.may_rewrite_the_past() {
        return conversation.position(&unpaused).unwrap_or(0);
    }
    let mark = conversation.position(&switched_on).unwrap_or(0);
    let rebuilt_since = sweeps.iter().filter(|sweep| *sweep.end() > mark);
    rebuilt_since.map(|sweep| *sweep.start()).fold(mark, usize::min)
}

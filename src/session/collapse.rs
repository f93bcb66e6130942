//! Tells when a model's thinking has collapsed. After a sweep it sees mostly stubs of its own thoughts, and may imitate
//! them.
//!
//! Models think in bursts, with long runs of brief thoughts between them, so an average says little. A collapse is a
//! run of brief thoughts that is long, and far longer than this model's habit in this session would explain.
//!
//! The limits were set so that recorded conversations, which cannot react to a sweep, raise no alarm at any level.

use crate::dsh::message::{BlockKind, Role};
use crate::history::conversation::logged::Logged;
use crate::history::record::Sweep;
use crate::history::sweep::scene::Scene;
use crate::rule::Rule;

/// A thought is brief below about twice a stub, or below one `BRIEF_PART_OF_MEAN`th of the mean before the first sweep.
const BRIEF_TOKENS: u64 = 32;
const BRIEF_PART_OF_MEAN: u64 = 20;
/// A shorter run of brief thoughts is never a collapse, and a longer one than `LONGEST_RUN` is not looked at again.
const SHORTEST_RUN: usize = 20;
const LONGEST_RUN: usize = 200;
/// How many replies show the habit.
const HABIT_REPLIES: usize = 100;
/// The habit explains a run that is likelier than this.
const LEAST_CHANCE: f64 = 1e-6;

/// True at one reply, and then not before the run is as long again, so that `/diet resume` holds.
pub(super) fn has_just_happened(Scene { conversation, context, .. }: Scene) -> bool {
    let sweeps_thinking =
        |sweep: &&Sweep| sweep.items.iter().any(|it| it.rule == Rule::Thinking && it.changes_request());
    let mut sweeps = context.record.sweeps.iter().filter(sweeps_thinking);
    let Some(swept_at) = sweeps.find_map(|sweep| conversation.position(&sweep.at)) else { return false };
    let (before, after) = conversation.messages.split_at(swept_at + 1);
    let route = context.route.name();

    let unswept: Vec<_> = thoughts(before, &route).take(HABIT_REPLIES).collect();
    let mean = unswept.iter().sum::<u64>() / unswept.len().max(1) as u64;
    let is_brief = |tokens: &u64| *tokens < BRIEF_TOKENS.max(mean / BRIEF_PART_OF_MEAN);
    let run = thoughts(after, &route).take(LONGEST_RUN + 1).take_while(is_brief).count();
    if !(SHORTEST_RUN..=LONGEST_RUN).contains(&run) {
        return false;
    }
    let habit: Vec<_> = thoughts(&conversation.messages, &route).skip(run).take(HABIT_REPLIES).collect();
    // One more of each kind, so that a short habit proves little.
    let brief_share = (habit.iter().copied().filter(is_brief).count() + 1) as f64 / (habit.len() + 2) as f64;
    run % SHORTEST_RUN.max(LEAST_CHANCE.log(brief_share).ceil() as usize) == 0
}

/// The tokens of thinking in each reply that a route made, the newest first.
fn thoughts<'a>(messages: &'a [Logged], route: &'a str) -> impl Iterator<Item = u64> + 'a {
    let is_reply = move |it: &&Logged| it.role == Role::Assistant && it.route.as_deref() == Some(route);
    messages.iter().rev().filter(is_reply).map(|reply| {
        let blocks = reply.blocks.iter().zip(&reply.block_tokens);
        blocks.filter(|(block, _)| block.kind == BlockKind::Reasoning).map(|(_, tokens)| tokens).sum()
    })
}

//! Asks the rules for everything that may go now.

use super::backlog::{BlockRule, SweepRule};
use super::results::MARKER_TOKENS;
use super::scene::{Allowance, Scene};
use super::{middle, results, terminal, thinking};
use crate::history::conversation::call::Position;

pub struct Candidate {
    pub rule: SweepRule,
    pub at: Position,
    /// Tokens that each later request would be spared. Text that pointers would have to bring back counts against it.
    pub saves: i64,
    /// The step since which it could have gone.
    pub since: usize,
    /// What the model can be expected to spend on fetching it back, in cached tokens.
    pub risk: f64,
}

/// In the order of the conversation.
pub fn all(scene: Scene) -> Vec<Candidate> {
    if scene.context.archive.is_full {
        return Vec::new();
    }
    let mut candidates = Vec::<Candidate>::with_capacity(scene.backlog.open.len());
    for &(at, rule) in &scene.backlog.open {
        let goes_whole =
            candidates.last().is_some_and(|last| last.rule == SweepRule::Middle && last.at.message == at.message);
        candidates.extend(match rule {
            SweepRule::Middle => of_message(scene, at),
            SweepRule::Block(_) if goes_whole => None,
            SweepRule::Block(rule) => of_block(scene, at, rule),
        });
    }
    charge_expansions(scene, &mut candidates);
    candidates
}

fn of_message(scene: Scene, at: Position) -> Option<Candidate> {
    let since = middle::allowance(scene, at.message)?;
    let saves = (scene.view.tokens_before(at.message + 1) - scene.view.tokens_before(at.message)) as i64;
    Some(Candidate { rule: SweepRule::Middle, at, saves, since, risk: 0.0 })
}

fn of_block(scene: Scene, at: Position, rule: BlockRule) -> Option<Candidate> {
    let Scene { conversation, context, view, .. } = scene;
    let Allowance { stand_in, since, miss_chance } = match rule {
        BlockRule::Thinking => thinking::allowance(scene, at),
        BlockRule::Results => results::allowance(scene, at),
        BlockRule::Terminal => terminal::allowance(scene, at),
    };
    let logged = conversation.tokens_at(at);
    let saves = view.change(at).map_or(logged, |change| change.tokens) as i64 - stand_in as i64;
    // One more request, and the text at the uncached price.
    let fetch_back = view.tokens() as f64 + logged as f64 * context.effective_miss_ratio();
    (since <= conversation.steps() && stand_in < logged).then_some(Candidate {
        rule: SweepRule::Block(rule),
        at,
        saves,
        since,
        risk: miss_chance * fetch_back,
    })
}

/// A pointer that stays while its target goes turns back into text.
fn charge_expansions(scene: Scene, candidates: &mut [Candidate]) {
    let find = |at: Position| {
        let found = candidates.binary_search_by(|other| match other.rule {
            SweepRule::Middle => other.at.message.cmp(&at.message),
            SweepRule::Block(_) => other.at.cmp(&at),
        });
        found.ok()
    };
    let mut returning = vec![0; candidates.len()];
    // A pointer looks backwards, so none before the first candidate names one.
    let Some(first) = candidates.first() else { return };
    let later = scene.backlog.pointing.iter().rev().take_while(|at| at.message >= first.at.message);
    for change in later.filter(|&&at| find(at).is_none()).filter_map(|&at| scene.view.change(at)) {
        let targets = change.borrowed.iter().filter_map(|span| Some((find(span.from)?, span)));
        targets.for_each(|(target, span)| returning[target] += span.tokens as i64);
    }
    // Only the first surviving copy expands, so no more than the target itself comes back.
    for (candidate, returning) in candidates.iter_mut().zip(returning) {
        candidate.saves -= returning.min(candidate.saves.max(0) + MARKER_TOKENS as i64);
    }
}

//! Asks the rules for everything that may go now.

use super::middle;
use super::results::MARKER_TOKENS;
use super::rules::{BlockRule, SweepRule};
use super::scene::{Allowance, Scene};
use crate::history::conversation::call::Position;
use crate::rule::Rule;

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
    let Scene { conversation, context, view, .. } = scene;
    let running: Vec<Rule> = SweepRule::all().map(Rule::from).filter(|&rule| context.runs(rule)).collect();
    let mut candidates = Vec::new();
    for &message in scene.unsettled.iter().filter(|&&message| !conversation.messages[message].id.is_empty()) {
        if let Some(since) = running.contains(&Rule::Middle).then(|| middle::allowance(scene, message)).flatten() {
            let saves = (view.tokens_before(message + 1) - view.tokens_before(message)) as i64;
            let at = Position { message, block: 0 };
            candidates.push(Candidate { rule: SweepRule::Middle, at, saves, since, risk: 0.0 });
        } else {
            let blocks = 0..conversation.messages[message].blocks.len();
            candidates.extend(blocks.filter_map(|block| of_block(scene, Position { message, block }, &running)));
        }
    }
    charge_expansions(scene, &mut candidates);
    candidates
}

fn of_block(scene: Scene, at: Position, running: &[Rule]) -> Option<Candidate> {
    let Scene { conversation, context, view, .. } = scene;
    let rule = BlockRule::of(conversation, at, &context.settings).filter(|&rule| running.contains(&rule.into()))?;
    if view.decisions.swept.contains_key(&at) || view.decisions.is_pinned(conversation, at) {
        return None;
    }
    let Allowance { stand_in, since, miss_chance } = rule.allowance(scene, at);
    let logged = conversation.tokens_at(at);
    let saves = view.change(at).map_or(logged, |change| change.tokens) as i64 - stand_in as i64;
    // One more request, and the text at the uncached price.
    let fetch_back = view.tokens() as f64 + logged as f64 * context.miss_ratio();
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
    for &message in scene.unsettled {
        let pointing = scene.view.shown[message].changes.iter().filter(|change| !change.borrowed.is_empty());
        for change in pointing.filter(|change| find(Position { message, block: change.block }).is_none()) {
            let targets = change.borrowed.iter().filter_map(|span| Some((find(span.from)?, span)));
            targets.for_each(|(target, span)| returning[target] += span.tokens as i64);
        }
    }
    // Only the first surviving copy expands, so no more than the target itself comes back.
    for (candidate, returning) in candidates.iter_mut().zip(returning) {
        candidate.saves -= returning.min(candidate.saves.max(0) + MARKER_TOKENS as i64);
    }
}

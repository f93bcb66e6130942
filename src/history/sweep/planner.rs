//! When to sweep. A sweep gives up the cache behind its first edit, so it is a choice between renting and buying.
//!
//! Each request pays rent: the cached price of what could go. The planner buys, and rebuilds the cache, when
//!
//! 1. the rent paid has reached half the price. The rent grows with the conversation, so waiting for the whole
//!    price, which is right for a fixed rent, buys too late;
//! 2. the sweep pays back within the requests that the conversation can be expected to have left; and
//! 3. in a young conversation, it saves enough to be worth the chance that the conversation ends before that.
//!
//! The price is that of the rebuild, and of what the model can be expected to fetch back.

use serde::Serialize;
use ts_rs::TS;

use super::candidates::{self, Candidate};
use super::items;
use super::lasting::LastingNames;
use super::offer::{self, Offer};
use super::rules::SweepRule;
use super::scene::Scene;
use crate::history::record::{Reason, Sweep};
use crate::settings::Timing;

const RENT_SHARE_OF_PRICE: f64 = 0.5;
/// Requests that a conversation of middling length is expected to have left.
const HORIZON: f64 = 40.0;
const LEAST_LEFT_PER_STEP: f64 = 0.2;
const MOST_LEFT_PER_STEP: f64 = 0.55;
const YOUNG_STEPS: usize = 100;
/// What a young conversation's sweep has to take off each request's cost, in uncached tokens.
const LEAST_YOUNG_SAVING: f64 = 400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum OutlookState {
    /// No sweep rule runs.
    #[default]
    Off,
    /// No text may go.
    Nothing,
    /// A sweep has not paid yet.
    Waiting,
    /// A person asked for one.
    Queued,
}

/// What a sweep on request would do now, and when the planner will make one by itself.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    pub state: OutlookState,
    pub items: usize,
    pub tokens: i64,
    /// Cached tokens that the provider would have to read again at the uncached price.
    pub rebuild_tokens: i64,
    /// Requests after which a sweep made now has paid for itself.
    pub payback_requests: u64,
    /// About how many requests remain until the planner sweeps by itself. Null when none would pay for long.
    pub due_in_requests: Option<u64>,
}

struct Decision<'a> {
    reason: Reason,
    scene: Scene<'a>,
    candidates: Vec<Candidate>,
}

pub struct Planner<'a>(pub Scene<'a>);

impl<'a> Planner<'a> {
    /// The sweep to make before this request, if any.
    pub fn sweep(&self, near_compaction: bool, lasting: &mut LastingNames) -> Option<Sweep> {
        let Decision { reason, scene, candidates } = self.decide(near_compaction)?;
        let at = scene.conversation.messages.iter().rev().find(|message| !message.id.is_empty())?.id.to_string();
        let items = Some(items::of(scene, &candidates, lasting)).filter(|items| !items.is_empty())?;
        Some(Sweep { at, reason, archive: scene.context.archive.folder.clone(), items })
    }

    fn decide(&self, near_compaction: bool) -> Option<Decision<'a>> {
        let Scene { conversation, context, view, .. } = self.0;
        let forced = if context.record.queued {
            Some(Reason::Asked)
        } else if context.settings.timing == Timing::Always {
            Some(Reason::Always)
        } else {
            near_compaction.then_some(Reason::NearCompaction)
        };
        let scene = Scene { forced: forced.is_some(), ..self.0 };
        let mut candidates = candidates::all(scene);
        let lost_cache = self.host_rewrote(&candidates).then_some(Reason::HostRewrote);
        // One sweep a step, so that a retry sends what the first attempt did.
        let is_retry =
            view.decisions.planned_at.is_some_and(|at| conversation.messages[at].step == conversation.steps());
        let lost_cache = lost_cache.or((!is_retry && self.model_changed()).then_some(Reason::ModelChanged));
        let lost_cache = lost_cache.or((!is_retry && context.cache_has_expired).then_some(Reason::CacheExpired));
        let reason = forced.or(lost_cache).or((!is_retry).then_some(Reason::Paid))?;
        if reason == Reason::Paid {
            let due = offer::all(scene, &candidates)
                .into_iter()
                .filter(|offer| is_due(offer, conversation.steps(), context.miss_ratio()));
            candidates.drain(..due.max_by(|a, b| surplus(a).total_cmp(&surplus(b)))?.start);
        }
        Some(Decision { reason, scene, candidates })
    }

    fn model_changed(&self) -> bool {
        let Scene { conversation, context, .. } = self.0;
        let route = conversation.last_reply.and_then(|reply| conversation.messages[reply].route.as_deref());
        !context.route.provider.is_empty() && route.is_some_and(|route| route != context.route.name())
    }

    fn host_rewrote(&self, candidates: &[Candidate]) -> bool {
        let outdated = &self.0.view.decisions.outdated;
        let was_pruned = |candidate: &Candidate| outdated.contains(&candidate.at);
        self.new_checkpoint().is_some() || !outdated.is_empty() && candidates.iter().any(was_pruned)
    }

    /// The id of a compaction summary that no request has carried yet.
    pub fn new_checkpoint(&self) -> Option<&'a str> {
        let Scene { conversation, context, .. } = self.0;
        let id = &*conversation.messages[conversation.checkpoint?].id;
        (!context.record.checkpoints.iter().any(|seen| seen == id)).then_some(id)
    }

    /// The tokens that a sweep of all that may go would spare each request.
    pub fn most_saved(&self) -> Option<i64> {
        self.everything().map(|(all, _)| all.saves)
    }

    /// A sweep of all that may go, and the number of its items.
    fn everything(&self) -> Option<(Offer, usize)> {
        let scene = Scene { forced: true, ..self.0 };
        let candidates = candidates::all(scene);
        Some((offer::all(scene, &candidates).pop().filter(|all| all.saves > 0)?, candidates.len()))
    }

    pub fn outlook(&self) -> Outlook {
        let context = self.0.context;
        if !SweepRule::all().any(|rule| context.runs(rule.into())) {
            return Outlook::default();
        }
        let state = |otherwise| if context.record.queued { OutlookState::Queued } else { otherwise };
        let Some((all, items)) = self.everything() else {
            return Outlook { state: state(OutlookState::Nothing), ..Outlook::default() };
        };
        Outlook {
            state: state(OutlookState::Waiting),
            items,
            tokens: all.saves,
            rebuild_tokens: all.rebuilds,
            payback_requests: all.payback().ceil() as u64,
            due_in_requests: if self.decide(false).is_some() { Some(1) } else { self.due_in(all) },
        }
    }

    /// Supposes that the conversation goes on as it has so far. None if a sweep would not pay for a long time.
    fn due_in(&self, all: Offer) -> Option<u64> {
        const FARTHEST: usize = 1000;
        let Scene { conversation, context, view, .. } = self.0;
        let steps = conversation.steps();
        let swept_at = view.decisions.last_swept_at().map_or(0, |at| conversation.messages[at].step);
        let growth = 1.0 / (steps - swept_at).saturating_sub(context.settings.keep_recent_steps).max(1) as f64;
        // What survives of the protected steps is rebuilt at any time. The rest grows like the saving.
        let recent =
            conversation.messages.partition_point(|message| message.step + context.settings.keep_recent_steps <= steps);
        let fixed = all.price.min((view.tokens() - view.tokens_before(recent)) as f64 * (context.miss_ratio() - 1.0));
        let is_due_after = |&wait: &usize| {
            let factor = 1.0 + growth * wait as f64;
            let later = Offer {
                saves: (all.saves as f64 * factor) as i64,
                rent_paid: all.rent_paid + (all.saves as f64 * wait as f64 * (1.0 + factor) / 2.0) as i64,
                price: fixed + (all.price - fixed) * factor,
                ..all
            };
            is_due(&later, steps + wait, context.miss_ratio())
        };
        (1..FARTHEST).find(is_due_after).map(|wait| wait as u64)
    }
}

fn surplus(offer: &Offer) -> f64 {
    offer.rent_paid as f64 - offer.price * RENT_SHARE_OF_PRICE
}

/// A young conversation may end at any time, and a long one is likely to go on.
fn horizon(steps: usize) -> f64 {
    HORIZON.clamp(steps as f64 * LEAST_LEFT_PER_STEP, steps as f64 * MOST_LEFT_PER_STEP)
}

fn is_due(offer: &Offer, steps: usize, miss_ratio: f64) -> bool {
    let least_saving = if steps < YOUNG_STEPS { LEAST_YOUNG_SAVING * miss_ratio } else { 0.0 };
    offer.saves as f64 > least_saving && surplus(offer) >= 0.0 && offer.payback() <= horizon(steps)
}

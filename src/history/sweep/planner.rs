//! When to sweep. A sweep gives up the cache behind its first edit, so it is a choice between renting and buying.
//!
//! Each request pays rent: the cached price of what could go. The planner buys, and rebuilds the cache, when
//!
//! 1. the rent paid has reached a share of the price;
//! 2. the sweep pays back within the requests that the conversation can be expected to have left; and
//! 3. the rebuild fits the session's headroom, so that a conversation which ends at once has lost little.
//!
//! The price is that of the rebuild, and of what the model can be expected to fetch back. Where the provider is known
//! to hold no cache, a sweep is free and does not wait.

use serde::Serialize;
use ts_rs::TS;

use super::backlog::SweepRule;
use super::candidates::{self, Candidate};
use super::items::{self, IsCut};
use super::offer::{self, Offer};
use super::scene::Scene;
use crate::history::record::{Reason, Sweep};
use crate::settings::Timing;

/// Waiting for the whole price is right for a fixed rent. Here the price grows with the conversation, and a sweep that
/// waits soon outgrows the headroom. At 0.5, replays of two sets of conversations cost 1 and 8 points more.
const RENT_SHARE_OF_PRICE: f64 = 0.2;
/// Requests that a conversation of middling length is expected to have left. This and the next two were set with
/// `npm run replay`, on both corpora.
pub const HORIZON: f64 = 40.0;
/// The least and the most requests that are expected, for each step made so far.
const LEAST_LEFT_PER_STEP: f64 = 0.2;
const MOST_LEFT_PER_STEP: f64 = 0.55;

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

/// What a sweep on request would do now.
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
}

/// How much of the conversation the provider is taken to hold.
pub struct Cache {
    pub messages: usize,
    /// Why that is less than the last request had.
    lost_by: Option<Reason>,
}

pub struct Planner<'a>(pub Scene<'a>);

impl<'a> Planner<'a> {
    /// The sweep to make before this request, if any. Its price is an estimate, which the caller has to check.
    pub fn sweep(&self, near_compaction: bool, is_cut: IsCut) -> Option<Sweep> {
        let Scene { conversation, context, .. } = self.0;
        let forced = if context.record.queued {
            Some(Reason::Asked)
        } else if context.settings.timing == Timing::Always {
            Some(Reason::Always)
        } else {
            near_compaction.then_some(Reason::NearCompaction)
        };
        let scene = Scene { forced: forced.is_some(), ..self.0 };
        let candidates = candidates::all(scene);
        let (reason, start) = forced.map(|reason| (reason, 0)).or_else(|| self.choose(&candidates))?;
        let at = conversation.messages.iter().rev().find(|message| !message.id.is_empty())?.id.to_string();
        let items = Some(items::of(scene, &candidates[start..], is_cut)).filter(|items| !items.is_empty())?;
        Some(Sweep { at, reason, archive: context.archive.folder.clone(), workspace: context.workspace.clone(), items })
    }

    /// Why to sweep unasked, and the first candidate to take.
    fn choose(&self, candidates: &[Candidate]) -> Option<(Reason, usize)> {
        let Scene { conversation, context, view, .. } = self.0;
        let cache = self.cache();
        // One sweep a step, so that a retry sends what the first attempt did. DSH may compact between the two.
        let is_retry =
            view.decisions.planned_at.is_some_and(|at| conversation.messages[at].step == conversation.steps());
        if is_retry && cache.lost_by != Some(Reason::HostRewrote) {
            return None;
        }
        let offers = offer::all(self.0, candidates, cache.messages);
        let free = cache.lost_by.zip(offers.iter().rfind(|offer| offer.is_free).map(|offer| offer.start));
        let gain = |offer: &Offer| offer.saves as f64 * horizon(conversation.steps()) - offer.price;
        let due = offers.iter().filter(|offer| {
            offer.saves > 0
                && offer.rent_paid as f64 >= offer.price * RENT_SHARE_OF_PRICE
                && gain(offer) >= 0.0
                && context.can_afford(offer.rebuilds, offer.saves)
        });
        let paid = due.max_by(|a, b| gain(a).total_cmp(&gain(b))).map(|offer| (Reason::Paid, offer.start));
        free.into_iter().chain(paid).min_by_key(|&(_, start)| start)
    }

    pub fn cache(&self) -> Cache {
        let Scene { conversation, context, view, backlog, .. } = self.0;
        let lost = |messages, reason| Cache { messages, lost_by: Some(reason) };
        let route = context.route.name();
        let answered_by = |reply: usize| conversation.messages[reply].route.as_deref();
        let is_other_model = !context.route.provider.is_empty()
            && conversation.last_reply.and_then(answered_by).is_some_and(|last| last != route);
        // Once a pruned result has been swept again it is no longer open, and its rebuild is paid.
        let pruned = backlog.open.iter().find(|(at, _)| view.decisions.outdated.contains(at));
        if self.new_checkpoint().is_some() {
            lost(0, Reason::HostRewrote)
        } else if is_other_model {
            // A model that answered earlier may still hold what it was sent then.
            let own = (0..conversation.first_fresh()).rfind(|&reply| answered_by(reply) == Some(&route));
            lost(own.map_or(0, |reply| reply + 1), Reason::ModelChanged)
        } else if context.cache_has_expired {
            lost(0, Reason::CacheExpired)
        } else if context.spending.log_has_changed
            && let Some((at, _)) = pruned
        {
            lost(at.message, Reason::HostRewrote)
        } else {
            Cache { messages: conversation.first_fresh(), lost_by: None }
        }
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
        let all = offer::all(scene, &candidates, self.cache().messages).pop();
        Some((all.filter(|all| all.saves > 0)?, candidates.len()))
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
        }
    }
}

/// A young conversation may end at any time, and a long one is likely to go on.
fn horizon(steps: usize) -> f64 {
    HORIZON.clamp(steps as f64 * LEAST_LEFT_PER_STEP, steps as f64 * MOST_LEFT_PER_STEP)
}

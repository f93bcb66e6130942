//! When to sweep. A sweep gives up the cache behind its first edit, so it is a choice between renting and buying.
//!
//! Each request pays rent: the cached price of what could go. Once the rent paid has reached the price of rebuilding
//! the cache, the planner buys. It has no way to know how long a conversation will last, and this way never pays more
//! than about twice what hindsight would.

use serde::Serialize;

use super::record::{Reason, Rule};
use super::sweep::{Candidate, Rules};
use super::tune;
use crate::settings::Timing;

/// A sweep of everything from one candidate on. Starting later leaves more text, and keeps more of the cache.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    /// The index of the first candidate.
    pub start: usize,
    pub saves: i64,
    /// In cached tokens.
    pub rent_paid: i64,
    /// Cached tokens that would be read again at the uncached price.
    pub rebuilds: i64,
}

/// What a sweep would do now, and when the planner will make one.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    pub state: &'static str,
    items: usize,
    tokens: i64,
    rebuild_tokens: i64,
    payback_requests: u64,
    due_in_requests: u64,
}

pub struct Planner<'a> {
    pub rules: Rules<'a>,
    pub candidates: Vec<Candidate>,
}

impl<'a> Planner<'a> {
    pub fn new(rules: Rules<'a>) -> Self {
        Self { candidates: rules.candidates(), rules }
    }

    /// Why to sweep now, and which candidates.
    pub fn decide(&self, near_compaction: bool) -> Option<(Reason, &[Candidate])> {
        let Rules { conversation, context, view } = self.rules;
        let reason = if context.record.queued {
            Reason::Asked
        } else if context.settings.timing == Timing::Always {
            Reason::Always
        } else if view.decisions.last_sweep.is_some_and(|(step, _)| step == conversation.steps())
            && !self.host_rewrote()
        {
            // One sweep a step, so that a retry sends what the first attempt did.
            return None;
        } else if self.model_changed() {
            Reason::ModelChanged
        } else if self.host_rewrote() {
            Reason::HostRewrote
        } else if near_compaction {
            Reason::NearCompaction
        } else {
            let paid = self.offers().filter(|offer| offer.saves > 0 && self.surplus(offer) >= 0.0);
            let best = paid.max_by(|a, b| self.worth(a).total_cmp(&self.worth(b)))?;
            return Some((Reason::Paid, &self.candidates[best.start..]));
        };
        Some((reason, &self.candidates))
    }

    fn model_changed(&self) -> bool {
        let Rules { conversation, context, .. } = self.rules;
        let route = conversation.last_reply.map_or("", |reply| &conversation.messages[reply].route);
        !route.is_empty() && route != context.route.name()
    }

    fn host_rewrote(&self) -> bool {
        let outdated = &self.rules.view.decisions.outdated;
        self.new_checkpoint().is_some()
            || !outdated.is_empty()
                && self.candidates.iter().any(|candidate| outdated.contains(&(candidate.message, candidate.block)))
    }

    /// The id of a compaction summary that no request has carried yet.
    pub fn new_checkpoint(&self) -> Option<&'a str> {
        let Rules { conversation, context, .. } = self.rules;
        let id = &*conversation.messages[conversation.checkpoint?].id;
        (!context.record.checkpoints.iter().any(|seen| seen == id)).then_some(id)
    }

    /// From the latest start to the earliest.
    fn offers(&self) -> impl Iterator<Item = Offer> {
        let Rules { conversation, view, .. } = self.rules;
        let cached = view.tokens_before(conversation.last_reply.map_or(0, |reply| reply + 1));
        // Dropping more of the middle rewrites the note at its start.
        let grows_middle = self.candidates.iter().any(|candidate| candidate.rule == Rule::Middle);
        let note = view.middle.notes.keys().min().copied().filter(|_| grows_middle).unwrap_or(usize::MAX);
        let offers =
            self.candidates.iter().enumerate().rev().scan(Offer::default(), move |offer, (start, candidate)| {
                offer.start = start;
                offer.saves += candidate.saves;
                offer.rent_paid +=
                    candidate.saves * (conversation.steps() - candidate.since.min(conversation.steps())) as i64;
                offer.rebuilds =
                    (cached as i64 - view.tokens_before(candidate.message.min(note)) as i64 - offer.saves).max(0);
                Some(*offer)
            });
        // The middle goes whole, since a call needs its results.
        offers.filter(move |offer| offer.start == 0 || !grows_middle)
    }

    fn price(&self, offer: &Offer) -> f64 {
        (self.rules.context.settings.cache_miss_ratio - 1.0) * offer.rebuilds as f64
    }

    fn surplus(&self, offer: &Offer) -> f64 {
        offer.rent_paid as f64 * tune("RM", 100) as f64 / 100.0 - self.price(offer)
    }

    fn worth(&self, offer: &Offer) -> f64 {
        self.surplus(offer) + (offer.saves * tune("H", 0) as i64) as f64
    }

    /// Tokens that sweeping everything would save.
    pub fn saves(&self) -> i64 {
        self.candidates.iter().map(|candidate| candidate.saves).sum()
    }

    pub fn outlook(&self) -> Outlook {
        let context = self.rules.context;
        if !Rule::SWEEPS.into_iter().any(|rule| context.runs(rule)) {
            return Outlook { state: "off", ..Outlook::default() };
        }
        let Some(all) = self.offers().last().filter(|all| all.saves > 0) else {
            return Outlook { state: if context.record.queued { "queued" } else { "nothing" }, ..Outlook::default() };
        };
        let requests = |price: f64, offer: &Offer| (price / offer.saves as f64).ceil() as u64;
        let waits = self.offers().filter(|offer| offer.saves > 0).map(|offer| requests(-self.surplus(&offer), &offer));
        Outlook {
            state: if context.record.queued { "queued" } else { "waiting" },
            items: self.candidates.len(),
            tokens: all.saves,
            rebuild_tokens: all.rebuilds,
            payback_requests: requests(self.price(&all), &all),
            due_in_requests: waits.min().filter(|_| self.decide(false).is_none()).unwrap_or(0).max(1),
        }
    }
}

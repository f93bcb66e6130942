//! What a sweep would save and cost, for each place at which it could start.

use super::backlog::SweepRule;
use super::candidates::Candidate;
use super::scene::Scene;

/// A sweep of everything from one candidate on. Starting later leaves more text, and keeps more of the cache.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    /// The index of the first candidate.
    pub start: usize,
    /// Tokens that each later request is spared.
    pub saves: i64,
    /// What those tokens have cost since they could have gone, in cached tokens.
    pub rent_paid: i64,
    /// Cached tokens that would be read again at the uncached price.
    pub rebuilds: i64,
    /// Whether it changes nothing that the provider holds.
    pub is_free: bool,
    /// What the model can be expected to spend on fetching things back, in cached tokens.
    pub risk: f64,
    /// The rebuild and the risk, in cached tokens.
    pub price: f64,
}

impl Offer {
    /// In requests.
    pub fn payback(&self) -> f64 {
        self.price / self.saves as f64
    }
}

/// From the latest start to the earliest. The provider holds the first `held` messages.
pub fn all(Scene { conversation, context, view, .. }: Scene, candidates: &[Candidate], held: usize) -> Vec<Offer> {
    let mut staying = view.tokens_before(held) as i64;
    // The middle goes whole, since a call needs its results, and dropping more of it rewrites the note at its start.
    let grows_middle = candidates.iter().any(|candidate| candidate.rule == SweepRule::Middle);
    let note = if grows_middle && let Some(&first) = view.middle.notes.keys().min() { first } else { usize::MAX };
    let rebuilds_all = context.policy().rebuilds_all;
    let offers = candidates.iter().enumerate().rev().scan(Offer::default(), |offer, (start, candidate)| {
        let first_edit = if rebuilds_all { 0 } else { candidate.at.message.min(note) };
        let kept = view.tokens_before(first_edit) as i64;
        offer.start = start;
        offer.saves += candidate.saves;
        offer.rent_paid += candidate.saves * conversation.steps().saturating_sub(candidate.since) as i64;
        // DeepSeek promises hits only on prefixes at which a request ended, and none ended inside what an earlier
        // sweep rebuilt. It also stores some in between, so half of that stretch is counted as lost.
        let mut certain = first_edit;
        for sweep in view.decisions.sweeps.iter().rev() {
            if *sweep.end() < certain {
                break;
            }
            certain = certain.min(*sweep.start());
        }
        staying -= if candidate.at.message < held { candidate.saves } else { 0 };
        let rebuilds = (staying - kept).max(0) + (kept - view.tokens_before(certain) as i64) / 2;
        offer.is_free = first_edit >= held;
        offer.rebuilds = if offer.is_free { 0 } else { rebuilds };
        offer.risk += candidate.risk;
        offer.price = offer.rebuilds as f64 * (context.effective_miss_ratio() - 1.0) + offer.risk;
        Some(*offer)
    });
    offers.filter(|offer| offer.start == 0 || !grows_middle).collect()
}

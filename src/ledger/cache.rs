//! A provider's cache, as the ledger, the planner and the forecast all understand it.
//!
//! A request hits the cache as far as it goes out unchanged. Where its usage shows less, the cache was lost at that
//! point, and any other form of the same request would have missed there too. How long a cache lasts is learned from
//! the session's usage, since resellers keep it longer or shorter than the model's maker.

use serde::{Deserialize, Serialize};

use crate::duration::MINUTE_MS;

/// No provider states a shorter lifetime, so a miss after less than this has another cause.
pub const SHORTEST_LIFETIME_MS: u64 = 5 * MINUTE_MS;
/// The share of misses starts as if this many requests had hit.
const PRIOR_HITS: u64 = 10;

/// Providers cache in blocks, and we only estimate where a message ends.
const SLACK_TOKENS: u64 = 256;
const SLACK_PERCENT: u64 = 5;

/// Whether a request missed text that went out as it had before.
pub fn was_lost(cached: u64, unchanged: u64) -> bool {
    cached + SLACK_TOKENS + unchanged * SLACK_PERCENT / 100 < unchanged
}

/// What a route's requests have shown. It counts only requests whose start went out as in the request before.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Caching {
    hits: u64,
    /// Misses that no pause explains.
    stray_misses: u64,
    longest_hit_ms: u64,
    /// The two shortest pauses that ended in a miss and were longer than any that ended in a hit.
    missed_after_ms: Vec<u64>,
}

impl Caching {
    pub fn note(&mut self, pause_ms: u64, has_hit: bool) {
        if has_hit {
            self.hits += 1;
            self.longest_hit_ms = self.longest_hit_ms.max(pause_ms);
            self.missed_after_ms.retain(|&missed| missed > pause_ms);
        } else if pause_ms > self.longest_hit_ms.max(SHORTEST_LIFETIME_MS) {
            self.missed_after_ms.push(pause_ms);
            self.missed_after_ms.sort_unstable();
            self.missed_after_ms.truncate(2);
        } else {
            self.stray_misses += 1;
        }
    }

    /// Whether the cache is known to be gone after a pause. `stated_minutes` is its lifetime, if we were told one.
    pub fn is_gone_after(&self, pause_ms: u64, stated_minutes: Option<u64>) -> bool {
        // Where misses also come by chance, one after a pause proves nothing.
        let seen = self.missed_after_ms.get(usize::from(self.stray_misses > 0));
        let is_stated = stated_minutes
            .is_some_and(|minutes| minutes * MINUTE_MS > self.longest_hit_ms && pause_ms > minutes * MINUTE_MS);
        is_stated || seen.is_some_and(|&missed| pause_ms >= missed)
    }

    /// Whether the provider may be to blame for a miss after this pause.
    pub fn may_miss_after(&self, pause_ms: u64) -> bool {
        pause_ms > SHORTEST_LIFETIME_MS || self.miss_share() > 0.0
    }

    /// The share of requests that can be expected to miss. One miss is let off, since a changed tool list causes that.
    pub fn miss_share(&self) -> f64 {
        self.stray_misses.saturating_sub(1) as f64 / (self.hits + self.stray_misses + PRIOR_HITS) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(requests: &[(u64, bool)]) -> Caching {
        let mut caching = Caching::default();
        requests.iter().for_each(|&(minutes, has_hit)| caching.note(minutes * MINUTE_MS, has_hit));
        caching
    }

    #[test]
    fn the_session_is_believed_before_a_stated_lifetime() {
        for (requests, stated, expected) in [
            (&[][..], None, false),
            (&[], Some(5), true),
            (&[(12, true)], Some(5), false),
            (&[(1, true), (15, false)], None, true),
            (&[(25, false)], None, false),
            (&[(15, false), (16, true)], None, false),
            (&[(1, false), (15, false)], None, false),
            (&[(1, false), (15, false), (10, false)], None, true),
        ] {
            assert_eq!(after(requests).is_gone_after(20 * MINUTE_MS, stated), expected, "{requests:?}");
        }
    }

    #[test]
    fn only_misses_that_recur_without_a_pause_are_expected_again() {
        assert_eq!(after(&[(0, false), (30, false), (0, true)]).miss_share(), 0.0);
        assert_eq!(after(&[[(0, false), (0, true)]; 5].concat()).miss_share(), 0.2);
    }
}

//! How full the window is. DSH's meter counts the untrimmed log, and would compact a trimmed session as early as ever.

use crate::models::route::Route;

/// The longest summary that DSH asks for by default.
const SUMMARY_TOKENS: u64 = 65_536;
/// The untrimmed log stays this far within the room for it, since its size is an estimate and the next step adds more.
const CEILING_PERCENT: u64 = 85;
/// It also leaves room for the longest reply, since a provider refuses a request that does not.
const CEILING_PERCENT_BESIDE_REPLY: u64 = 95;
/// From this share of DSH's threshold, one more large result could set off a compaction.
const NEAR_PERCENT: u64 = 90;
/// A sweep that frees less would only put compaction off by a few requests, at the price of a rebuild.
const RELIEF_PERCENT: u64 = 10;

/// The size of a request in the provider's tokens, with the system prompt and the tools.
pub struct Size {
    pub sent: u64,
    pub untrimmed: u64,
}

/// Whether a sweep that frees `saves` tokens is better than letting DSH compact.
pub fn is_relief(route: &Route, saves: u64) -> bool {
    saves >= route.compaction_threshold() * RELIEF_PERCENT / 100
}

impl Size {
    pub fn is_near_compaction(&self, route: &Route) -> bool {
        route.window > 0 && self.sent >= route.compaction_threshold() * NEAR_PERCENT / 100
    }

    /// Past this, the log could soon not be sent untrimmed: to be compacted, after a refusal or after an uninstall.
    pub fn log_nears_window(&self, route: &Route) -> bool {
        let room_beside = |reply: u64| route.window.saturating_sub(reply);
        let for_summary = room_beside(route.max_tokens.min(SUMMARY_TOKENS)) * CEILING_PERCENT / 100;
        self.untrimmed >= for_summary.min(room_beside(route.max_tokens) * CEILING_PERCENT_BESIDE_REPLY / 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_untrimmed_log_leaves_room_for_a_whole_reply() {
        let nears = |window, max_tokens, untrimmed| {
            Size { sent: 0, untrimmed }.log_nears_window(&Route { window, max_tokens, ..Route::default() })
        };
        assert_eq!([706_799, 706_800].map(|log| nears(1_000_000, 256_000, log)), [false, true]);
        for (window, reply) in [(100_000, 4096), (200_000, 64_000), (400_000, 128_000), (1_000_000, 384_000)] {
            assert!(nears(window, reply, (window - reply) * 95 / 100), "{window}");
        }
    }
}

//! What stock DSH would have sent in place of a request of ours, and how much of that it would have found cached.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{ByRule, Input, Memory, Row, Sizes, Usage};
use super::pressure::Size;
use crate::models::route::Route;
use crate::rule::Rule;

/// Until the provider has counted about this many tokens, the estimator's own scale has the greater weight.
const PRIOR_TOKENS: u64 = 500;
/// A provider that counts further from our estimate than this factor is reporting something else.
const MAX_SCALE: f64 = 4.0;

/// Our estimates for one request, taken as it leaves.
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Estimate {
    pub route: Route,
    pub all: Sizes,
    /// What follows the last reply, and so was never cached.
    pub fresh: Sizes,
    /// What the output rule took from that.
    pub fresh_output: i64,
    pub saved: ByRule,
    pub has_reply: bool,
    pub swept: bool,
}

impl Estimate {
    pub fn saved_by(&self, rule: Rule) -> i64 {
        self.saved.get(rule.name()).copied().unwrap_or_default()
    }

    /// The same request as DSH logged it.
    pub fn untrimmed(mut self) -> Self {
        self.saved.retain(|rule, _| rule == Rule::Output.name());
        (self.all.sent, self.fresh.sent, self.swept) = (self.all.logged, self.fresh.logged, false);
        self
    }
}

impl Memory {
    /// Turns our estimate into the provider's tokens.
    pub fn scaled(&self, estimate: i64) -> i64 {
        let scale = (self.counted + PRIOR_TOKENS) as f64 / (self.estimated + PRIOR_TOKENS) as f64;
        (estimate as f64 * scale.clamp(1.0 / MAX_SCALE, MAX_SCALE)) as i64
    }

    /// The size of a request, given our estimate of its messages. None before the provider has counted one.
    pub fn size(&self, messages: Sizes) -> Option<Size> {
        let last = self.last.as_ref()?;
        let overhead = (last.counted as i64 - self.scaled(last.estimate.sent)).max(0);
        let total = |estimate: i64| (overhead + self.scaled(estimate)) as u64;
        Some(Size { sent: total(messages.sent), untrimmed: total(messages.logged) })
    }

    /// Learns from a request how the provider's count compares with ours.
    pub fn calibrate(&mut self, route: &Route, estimate: Sizes, usage: Usage) {
        if let Some(last) = self.last.as_ref().filter(|last| last.route.name() == route.name()) {
            self.counted += usage.sent.abs_diff(last.counted);
            self.estimated += estimate.sent.abs_diff(last.estimate.sent);
        }
    }

    pub fn request_row(&self, time: u64, request: Estimate, usage: Usage) -> Row {
        let mut calibrated =
            Self { last: self.last.clone(), counted: self.counted, estimated: self.estimated, ..Self::default() };
        calibrated.calibrate(&request.route, request.all, usage);
        let saved: ByRule =
            request.saved.iter().map(|(rule, &tokens)| (rule.clone(), calibrated.scaled(tokens))).collect();
        let sent = (usage.sent as i64 + saved.values().sum::<i64>()).max(0) as u64;
        let stock = Input { sent, cached: calibrated.stock_cached(&request, usage, sent) };
        Row { time, route: request.route, usage, stock, saved, swept: request.swept, estimate: request.all }
    }

    fn stock_cached(&self, request: &Estimate, usage: Usage, stock: u64) -> u64 {
        let removed_from_old = request.all.removed() - request.fresh.removed();
        let (lost_anyway, removed_before) = match &self.last {
            Some(last) => {
                let was_compacted = request.all.logged < last.estimate.logged;
                (last.route.name() != request.route.name() || was_compacted, last.estimate.removed())
            }
            None => (!request.has_reply, 0),
        };
        let old_sent = usage.sent as i64 - self.scaled(request.fresh.sent);
        let cached = if lost_anyway {
            usage.cached as i64
        } else if removed_from_old != removed_before {
            // We rewrote the past, and stock DSH would have missed only what is new.
            stock as i64 - self.scaled(request.fresh.logged + request.fresh_output)
        } else if usage.cached as i64 * 2 < old_sent {
            // The provider dropped its cache, and would have dropped stock DSH's too.
            usage.cached as i64
        } else {
            usage.cached as i64 + self.scaled(removed_from_old + request.saved_by(Rule::Output) - request.fresh_output)
        };
        (cached.max(0) as u64).min(stock)
    }

    /// A compaction request that was sent untrimmed misses a cache that stock DSH would have hit.
    pub fn compaction_row(&self, time: u64, route: Route, estimate: Sizes, usage: Usage) -> Row {
        let had_trimmed = self.last.as_ref().is_some_and(|last| last.estimate.removed() != 0);
        let sent = (usage.sent as i64 + self.scaled(estimate.removed())).max(0) as u64;
        let stock = Input { sent, cached: if had_trimmed { sent } else { usage.cached.min(sent) } };
        Row { time, route, usage, stock, saved: ByRule::new(), swept: false, estimate }
    }
}

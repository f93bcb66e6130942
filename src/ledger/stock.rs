//! What stock DSH would have sent in place of a request of ours, and how much of that it would have found cached.

use super::cache::{self, SHORTEST_LIFETIME_MS};
use super::density::{Amount, Sample};
use super::entry::{ByRule, COMPACTION, Doubt, FETCH_BACK, Input, LastRequest, Memory, RequestRow, Sizes, Usage};
use super::pressure::Size;
use super::stock_log::StockStep;
use crate::models::route::Route;
use crate::rule::Rule;

/// Until the provider has counted about this many tokens, the estimator's own scale has the greater weight.
const PRIOR_TOKENS: u64 = 500;
/// A provider that counts further from our estimate than this factor is reporting something else.
pub const MAX_SCALE: f64 = 4.0;
/// One sort of text is counted within this factor of the rest. Past it, something else has changed in the request.
const MAX_SCALE_SPREAD: f64 = 2.0;

/// What has become of the messages that the route was sent before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Past {
    /// They go out as they did.
    Intact,
    /// We changed them, and stock DSH would not have.
    Rewritten,
    /// DSH changed them, or the route is new. What the provider finds cached shows how far either form would hit.
    #[default]
    Unknown,
}

/// Our estimates for one request, taken as it leaves.
#[derive(Clone, Debug, Default)]
pub struct Estimate {
    pub route: Route,
    pub messages: usize,
    pub all: Sizes,
    /// What the route has neither been sent nor has written, and so was never cached.
    pub fresh: Sizes,
    pub fresh_chars: i64,
    /// The tokens at the start that go out just as they did before.
    pub unchanged: i64,
    pub past: Past,
    /// DSH has pruned or compacted the history since the last request.
    pub log_has_changed: bool,
    /// As stock DSH would have logged them: the last reply and all after it, what its pruner would take of that, and
    /// the system prompt.
    pub added: i64,
    pub prunable: i64,
    pub system: i64,
    pub saved: ByRule,
    pub saved_fresh: ByRule,
    /// All that is new in it was fetched back, so stock DSH would not have made it.
    pub only_fetches_back: bool,
    pub swept: bool,
    /// Since the ledger's last request, the conversation has had more than the reply to it.
    pub follows_gap: bool,
}

impl Estimate {
    pub fn saved_by(&self, rule: Rule) -> i64 {
        self.saved.get(rule.name()).copied().unwrap_or_default()
    }

    /// The same request as DSH logged it.
    pub fn untrimmed(mut self) -> Self {
        for saved in [&mut self.saved, &mut self.saved_fresh] {
            saved.retain(|rule, _| rule == Rule::Output.name() || rule == FETCH_BACK);
        }
        if self.all.removed() != self.fresh.removed() {
            (self.past, self.unchanged) = (Past::Rewritten, 0);
        }
        (self.all.sent, self.fresh.sent, self.swept) = (self.all.logged, self.fresh.logged, false);
        self
    }
}

impl Memory {
    /// The last request on the route with this name.
    pub fn last_on(&self, route: &str) -> Option<&LastRequest> {
        self.last.iter().chain(self.last_by_route.get(route)).find(|last| last.route.name() == route)
    }

    /// Turns our estimate into the provider's tokens.
    pub fn scaled(&self, estimate: i64) -> i64 {
        (estimate as f64 * self.scale()) as i64
    }

    pub fn scale(&self) -> f64 {
        let scale = (self.counted + PRIOR_TOKENS) as f64 / (self.estimated + PRIOR_TOKENS) as f64;
        scale.clamp(1.0 / MAX_SCALE, MAX_SCALE)
    }

    fn scaled_by(&self, rule: &str, estimate: i64) -> i64 {
        let mean = self.scale();
        let scale = if rule == Rule::Output.name() { self.fit.scale_for(self.taken).unwrap_or(mean) } else { mean };
        (estimate as f64 * scale.clamp(mean / MAX_SCALE_SPREAD, mean * MAX_SCALE_SPREAD)) as i64
    }

    fn sample(&self, request: &Estimate, usage: Usage) -> Option<Sample> {
        let last = self.last.as_ref()?;
        if request.past != Past::Intact || request.fresh.removed() != 0 {
            return None;
        }
        let added = Amount { chars: request.fresh_chars, tokens: request.fresh.sent };
        let counted = usage.sent.checked_sub(last.counted + last.output)?;
        // Some providers drop a reply's thinking from the next request, and a tool may have been added.
        let to_mean = counted as f64 / (added.tokens as f64 * self.scale());
        (1.0 / MAX_SCALE_SPREAD..MAX_SCALE_SPREAD).contains(&to_mean).then_some(Sample { added, counted })
    }

    /// The tokens of the last request that were not in its messages: the tools, above all.
    pub fn overhead(&self) -> i64 {
        self.last.as_ref().map_or(0, |last| (last.counted as i64 - self.scaled(last.estimate.sent)).max(0))
    }

    /// The size of a request, given our estimate of its messages. None before the provider has counted one.
    pub fn size(&self, messages: Sizes) -> Option<Size> {
        self.last.as_ref()?;
        let total = |estimate: i64| (self.overhead() + self.scaled(estimate)) as u64;
        Some(Size { sent: total(messages.sent), untrimmed: total(messages.logged) })
    }

    /// Learns from a request how the provider's count compares with ours.
    pub fn calibrate(&mut self, route: &Route, estimate: Sizes, usage: Usage) {
        if let Some(last) = self.last.as_ref().filter(|last| last.route.has_model_of(route)) {
            self.counted += usage.sent.abs_diff(last.counted);
            self.estimated += estimate.sent.abs_diff(last.estimate.sent);
        }
    }

    /// `usage` is None for a request that was cancelled. `saved_before` gives the saving within the start of the
    /// request, given that start's size.
    pub fn request_row(
        &self,
        time: u64,
        request: Estimate,
        usage: Option<Usage>,
        saved_before: impl FnOnce(i64) -> i64,
    ) -> RequestRow {
        let Self { counted, estimated, fit, taken, .. } = *self;
        let mut calibrated = Self { last: self.last.clone(), counted, estimated, fit, taken, ..Self::default() };
        usage.into_iter().for_each(|usage| calibrated.calibrate(&request.route, request.all, usage));
        let sample = usage.and_then(|usage| calibrated.sample(&request, usage));
        sample.into_iter().for_each(|sample| calibrated.fit.add(sample));
        let route = request.route.name();
        let pause = self.last_on(&route).filter(|last| last.time > 0).map(|last| time.saturating_sub(last.time));
        // Only a miss right after a request shows that a provider does not report its cache.
        let may_be_silent = !self.caching_routes.contains(&route)
            && self.last_on(&route).is_some()
            && pause.is_none_or(|pause| pause <= SHORTEST_LIFETIME_MS);
        let (usage, doubts) = calibrated.usage_of(&request, usage, may_be_silent);
        let may_have_missed = self.last_on(&route).is_none()
            || self.caching.get(&route).cloned().unwrap_or_default().may_miss_after(pause.unwrap_or_default());
        let cached = calibrated.stock_cached(&request, usage, may_have_missed, saved_before);
        let (saved, saved_fresh) = (calibrated.all_scaled(&request.saved), calibrated.all_scaled(&request.saved_fresh));
        let sent = usage.sent.saturating_add_signed(saved.values().sum());
        let gap = request.follows_gap.then_some(Doubt::MissingRequests);
        let mut row = RequestRow {
            time,
            number: self.last.as_ref().filter(|last| !last.is_inherited).map_or(0, |last| last.number) + 1,
            route: request.route.clone(),
            usage,
            stock: Input { sent, cached: (cached.max(0) as u64).min(sent) },
            saved,
            saved_fresh,
            sample,
            wasted_output: if request.only_fetches_back { self.last.as_ref().map(|last| last.output) } else { None },
            doubts: doubts.into_iter().chain([gap]).flatten().collect(),
            swept: request.swept,
            estimate: request.all,
            messages: request.messages,
            ..RequestRow::default()
        };
        calibrated.follow_stock_log(&request, &mut row);
        if request.only_fetches_back {
            let lost = |tokens: u64| ByRule::from([(FETCH_BACK.into(), -(tokens as i64))]);
            (row.stock, row.saved) = (Input::default(), lost(usage.sent));
            row.saved_fresh = lost(usage.sent.saturating_sub(usage.cached));
        }
        row
    }

    /// Corrects a row for the compactions that only one of the two histories has had.
    fn follow_stock_log(&self, request: &Estimate, row: &mut RequestRow) {
        let last = self.last.as_ref();
        let step = StockStep {
            route: &request.route,
            sent: row.usage.sent as i64,
            untrimmed: row.stock.sent as i64,
            added: self.scaled(request.added),
            // Large results are the text that Output cuts.
            prunable: self.scaled_by(Rule::Output.name(), request.prunable),
            header: (row.usage.sent as i64 - self.scaled(request.all.sent - request.system)).max(0),
            rewritten_after: if request.log_has_changed { last.map(|last| last.counted as i64) } else { None },
        };
        row.stock_log = last.map(|last| last.stock_log).unwrap_or_default();
        let shrunk = row.stock_log.advance(&step);
        let (size, offset, has_hit) =
            (row.stock_log.size, row.stock_log.offset, row.stock.cached * 2 >= row.stock.sent);
        if offset == 0 {
            return;
        }
        let cached = match &shrunk {
            Some(shrunk) => shrunk.kept.min(row.stock.cached as i64),
            None if request.log_has_changed => size - step.added + last.map_or(0, |last| last.output as i64),
            None => row.stock.cached as i64 + if has_hit { offset } else { 0 },
        };
        row.stock = Input { sent: size.max(0) as u64, cached: cached.min(size).max(0) as u64 };
        row.stock_summary = shrunk.map_or(0, |shrunk| shrunk.summarized.max(0) as u64);
        row.saved.insert(COMPACTION.into(), offset);
        row.doubts.insert(Doubt::StockCompacted);
    }

    fn all_scaled(&self, by_rule: &ByRule) -> ByRule {
        by_rule.iter().map(|(rule, &tokens)| (rule.clone(), self.scaled_by(rule, tokens))).collect()
    }

    /// The provider's usage, with what it left out filled in as a prefix cache would have it.
    fn usage_of(&self, request: &Estimate, usage: Option<Usage>, may_be_silent: bool) -> (Usage, [Option<Doubt>; 2]) {
        let unreported = usage.is_none().then_some(Doubt::UnreportedRequest);
        let expected = || self.size(request.all).map_or(request.all.sent as u64, |size| size.sent);
        let mut usage = usage.unwrap_or_else(|| Usage { sent: expected(), ..Usage::default() });
        let is_silent = may_be_silent && usage.cached + usage.written == 0;
        let could_hit = request.unchanged > 0 || request.past == Past::Rewritten;
        let assumes_cache = could_hit && (is_silent || unreported.is_some());
        if assumes_cache {
            usage.cached = usage.sent.saturating_add_signed(-self.scaled(request.all.sent - request.unchanged));
        }
        (usage, [unreported, (assumes_cache && is_silent).then_some(Doubt::NoCacheFigures)])
    }

    fn stock_cached(
        &self,
        request: &Estimate,
        usage: Usage,
        may_have_missed: bool,
        saved_before: impl FnOnce(i64) -> i64,
    ) -> i64 {
        let (sent, cached) = (usage.sent as i64, usage.cached as i64);
        let old_sent = sent - self.scaled(request.fresh.sent);
        let sum = |by_rule: &ByRule| self.all_scaled(by_rule).values().sum::<i64>();
        let saved_in_old = sum(&request.saved) - sum(&request.saved_fresh);
        // A rewrite alone can cost more than it changed, since some providers cache only where a request ended.
        let unchanged = (sent - self.scaled(request.all.sent - request.unchanged)).max(0) as u64;
        let was_lost = cache::was_lost(usage.cached, unchanged) && (may_have_missed || cached == 0);
        match request.past {
            Past::Rewritten if !was_lost => old_sent.max(cached) + saved_in_old,
            Past::Intact if cached * 2 >= old_sent => cached + saved_in_old,
            _ if cached == 0 => 0,
            // The provider's cache ends somewhere in the past, and stock DSH's would have ended at the same message.
            _ => {
                let missed = ((sent - cached) as f64 / self.scale()) as i64;
                let estimated = request.saved.values().sum::<i64>();
                let scale = if estimated > 0 { sum(&request.saved) as f64 / estimated as f64 } else { self.scale() };
                cached + (saved_before(request.all.sent - missed) as f64 * scale) as i64
            }
        }
    }

    /// A compaction request that was sent untrimmed misses a cache that stock DSH would have hit.
    pub fn compaction_row(&self, time: u64, request: Estimate, usage: Usage) -> RequestRow {
        // Of the rules' savings, only that of output is known for just the start of the history.
        let in_output = request.saved_by(Rule::Output);
        let saved = self.scaled(request.all.removed()) + self.scaled_by(Rule::Output.name(), in_output);
        let sent = usage.sent.saturating_add_signed(saved);
        let has_missed = usage.cached * 2 < usage.sent;
        let cached = match self.last.as_ref().filter(|last| last.route.has_model_of(&request.route)) {
            Some(last) if last.estimate.removed() != 0 => sent,
            _ if has_missed && self.caching_routes.contains(&request.route.name()) => usage.cached,
            _ => usage.cached.saturating_add_signed(saved),
        };
        let stock = Input { sent, cached: cached.min(sent) };
        let is_ours_alone = self.last.as_ref().is_some_and(|last| {
            last.stock_log.stays_when_we_compact(last.counted as i64, self.scaled(request.added), &request.route)
        });
        let (stock, wasted_output) = if is_ours_alone { (Input::default(), Some(usage.output)) } else { (stock, None) };
        RequestRow {
            time,
            route: request.route,
            usage,
            stock,
            wasted_output,
            estimate: request.all,
            ..RequestRow::default()
        }
    }
}

//! Requests that have one price, added up in tokens. They are priced when they are shown, by the settings of that
//! moment.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{ByRule, Doubt, RequestRow, Usage};
use crate::models::route::Route;
use crate::money::Rates;

/// Peak hours, and the days of every time zone, start on a quarter of an hour.
const SLOT_MS: u64 = 15 * 60 * 1000;

/// Input tokens over all requests. `sent` and `cached` are the provider's figures, the stock ones our estimate.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Tokens {
    pub sent: u64,
    pub cached: u64,
    pub stock: u64,
    pub stock_cached: u64,
}

impl Tokens {
    pub fn add(&mut self, other: Self) {
        self.sent = self.sent.saturating_add(other.sent);
        self.cached = self.cached.saturating_add(other.cached);
        self.stock = self.stock.saturating_add(other.stock);
        self.stock_cached = self.stock_cached.saturating_add(other.stock_cached);
    }
}

/// A quarter of an hour on one route.
#[derive(Clone)]
pub struct Slot {
    /// In milliseconds since 1970. 0 for the requests of format 1, which kept no times.
    pub start: u64,
    pub route: Route,
    pub requests: u64,
    pub diet: Side,
    pub stock: Side,
    pub saved: ByRule,
    pub saved_fresh: ByRule,
    pub doubts: BTreeSet<Doubt>,
}

/// The tokens with the plugin, or without it.
#[derive(Clone, Copy)]
pub struct Side {
    pub usage: Usage,
    /// The part of `usage.cached` that the provider did not report.
    pub assumed_cached: u64,
    /// Output that only fetched something back. It is in the usage of both sides, and stock DSH's is let off it.
    pub spared_output: u64,
    /// The listed prices, where its requests are past the lowest tier.
    pub tier: Option<Rates>,
}

impl Side {
    fn add(&mut self, Self { usage, assumed_cached, spared_output, .. }: Self) {
        let Usage { sent, cached, written, output } = &mut self.usage;
        let pairs = [
            (sent, usage.sent),
            (cached, usage.cached),
            (written, usage.written),
            (output, usage.output),
            (&mut self.assumed_cached, assumed_cached),
            (&mut self.spared_output, spared_output),
        ];
        pairs.into_iter().for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }
}

impl Slot {
    pub fn of(row: &RequestRow, requests: u64) -> Self {
        let ours = Usage { cached: row.usage.cached.min(row.usage.sent), ..row.usage };
        let [sent, cached] = [row.stock.sent, row.stock.cached].map(|tokens| tokens.saturating_add(row.stock_summary));
        // A provider that charges for writes does so for all that misses, but for a short end.
        let end = (ours.sent - ours.cached).saturating_sub(ours.written);
        let written = if ours.written > 0 { sent.saturating_sub(cached).saturating_sub(end) } else { 0 };
        let side = |usage: Usage, spared_output: u64| {
            let assumed_cached = if row.doubts.contains(&Doubt::NoCacheFigures) { usage.cached } else { 0 };
            Side { usage, assumed_cached, spared_output, tier: row.route.tier_for(usage.sent) }
        };
        Self {
            start: row.time - row.time % SLOT_MS,
            route: row.route.clone(),
            requests,
            diet: side(ours, 0),
            stock: side(Usage { sent, cached, written, output: ours.output }, row.wasted_output.unwrap_or(0)),
            saved: row.saved.clone(),
            saved_fresh: row.saved_fresh.clone(),
            doubts: row.doubts.clone(),
        }
    }

    pub fn end(&self) -> u64 {
        self.start.saturating_add(SLOT_MS)
    }

    pub fn goes_on_in(&self, next: &Self) -> bool {
        self.start == next.start
            && self.route == next.route
            && (self.diet.tier, self.stock.tier) == (next.diet.tier, next.stock.tier)
    }

    pub fn add(&mut self, other: Self) {
        self.requests += other.requests;
        self.diet.add(other.diet);
        self.stock.add(other.stock);
        for (sums, more) in [(&mut self.saved, other.saved), (&mut self.saved_fresh, other.saved_fresh)] {
            more.into_iter().for_each(|(rule, tokens)| *sums.entry(rule).or_default() += tokens);
        }
        self.doubts.extend(other.doubts);
    }

    pub fn tokens(&self) -> Tokens {
        let (diet, stock) = (self.diet.usage, self.stock.usage);
        Tokens { sent: diet.sent, cached: diet.cached, stock: stock.sent, stock_cached: stock.cached }
    }
}

//! Prices requests and adds them up. Every saving that is shown, for one session or for all, is a [`Totals`].

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{Doubt, FETCH_BACK, REBUILDS, Usage};
use super::slot::{Side, Slot, Tokens};
use super::words;
use crate::models::prices::{self, Prices};
use crate::money::{Currency, Rates};
use crate::sentence::Sentence;
use crate::settings::Settings;

/// A rest that is worth fewer uncached tokens than this comes of rounding, and is no rebuild.
const ROUNDING_TOKENS: f64 = 10.0;

/// Input cost in cached tokens.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, TS)]
pub struct Cost {
    pub ours: u64,
    pub stock: u64,
}

/// Money, not rounded.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct Bill {
    pub input: f64,
    pub output: f64,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub requests: u64,
    /// Requests with no known price. They are in `tokens` and `cost`, and not in the money.
    pub unpriced: u64,
    pub currency: Currency,
    /// Some prices were given in the other currency, and changed at `yuanPerDollar`.
    pub is_converted: bool,
    pub stock: Bill,
    pub diet: Bill,
    /// Money. It can be negative, as can the shares.
    pub saved: f64,
    pub is_loss: bool,
    /// Of stock DSH's input cost: 0.31 is 31%. With no price it goes by `cost`. Null before a request.
    pub input_share: Option<f64>,
    /// Of stock DSH's whole bill. Null with no price.
    pub bill_share: Option<f64>,
    pub cost: Cost,
    pub tokens: Tokens,
    pub doubts: BTreeSet<Doubt>,
    /// How many fewer tokens the unpriced requests sent.
    pub unpriced_tokens_saved: i64,
    /// One sentence for each thing that the figures assume or leave out.
    pub caveats: Vec<Sentence>,
}

/// `name` is a rule, `fetchBack`, `compaction` or `other`.
#[derive(Debug, Deserialize, Serialize, TS)]
pub struct RuleTotals {
    pub name: String,
    pub label: Sentence,
    #[serde(flatten)]
    pub saving: RuleSaving,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
pub struct RuleSaving {
    /// Kept out of requests, over all requests.
    pub tokens: i64,
    /// Money.
    pub saved: f64,
}

/// What one side is charged, in money or in cached tokens.
#[derive(Clone, Copy, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Charges {
    bill: Bill,
    /// The input's cost if a provider that reports no cache really has none.
    input_as_reported: f64,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, TS)]
struct ChargesCompared {
    stock: Charges,
    diet: Charges,
}

/// Priced requests, in a form that can be added up.
#[derive(Clone, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub requests: u64,
    unpriced: u64,
    is_converted: bool,
    tokens: Tokens,
    money: ChargesCompared,
    /// In cached tokens, for routes with no price. Output counts as uncached input, which is the least that it costs.
    weight: ChargesCompared,
    pub doubts: BTreeSet<Doubt>,
    unpriced_tokens_saved: i64,
    pub rules: BTreeMap<String, RuleSaving>,
}

impl ChargesCompared {
    fn of(slot: &Slot, bill: impl Fn(Usage, Option<Rates>) -> Bill) -> Self {
        let [stock, diet] = [slot.stock, slot.diet].map(|Side { usage, assumed_cached, spared_output, tier }| {
            let (billed, spared) = (bill(usage, tier), bill(Usage { output: spared_output, ..usage }, tier));
            Charges {
                bill: Bill { output: billed.output - spared.output, ..billed },
                input_as_reported: bill(Usage { cached: usage.cached - assumed_cached, ..usage }, tier).input,
            }
        });
        Self { stock, diet }
    }

    fn add(&mut self, other: Self) {
        for (sum, more) in [(&mut self.stock, other.stock), (&mut self.diet, other.diet)] {
            sum.bill.input += more.bill.input;
            sum.bill.output += more.bill.output;
            sum.input_as_reported += more.input_as_reported;
        }
    }

    fn saved(&self) -> f64 {
        (self.stock.bill.input - self.diet.bill.input) + (self.stock.bill.output - self.diet.bill.output)
    }

    /// The lower of the shares with the cache that we assumed and without it.
    fn share(&self, with_output: bool) -> Option<f64> {
        let [stock, diet] = [self.stock, self.diet].map(|Charges { bill, input_as_reported }| {
            [bill.input, input_as_reported].map(|input| if with_output { input + bill.output } else { input })
        });
        (stock[0] > 0.0).then(|| (1.0 - diet[0] / stock[0]).min(1.0 - diet[1] / stock[1]))
    }
}

/// Each rule is credited with the tokens that it kept out, and what is then left over is the cost of rebuilds.
fn savings_by_rule(slot: &Slot, prices: Option<Prices>, saved: f64) -> BTreeMap<String, RuleSaving> {
    let [hit, miss] = [1, 0].map(|cached| prices.map_or(0.0, |prices| prices.input(1, cached, 0)));
    let credit = |(rule, &tokens): (&String, &i64)| {
        let fresh = slot.saved_fresh.get(rule).copied().unwrap_or_default();
        (rule.clone(), RuleSaving { tokens, saved: tokens as f64 * hit + fresh as f64 * (miss - hit) })
    };
    let mut rules: BTreeMap<_, _> = slot.saved.iter().map(credit).collect();
    if let Some((fetched, prices)) = rules.get_mut(FETCH_BACK).zip(prices) {
        fetched.saved -= prices.output(slot.stock.spared_output);
    }
    let rest = saved - rules.values().map(|rule| rule.saved).sum::<f64>();
    if rest.abs() > miss * ROUNDING_TOKENS {
        rules.insert(REBUILDS.into(), RuleSaving { tokens: 0, saved: rest });
    }
    rules
}

impl Tally {
    pub fn of<'a>(slots: impl IntoIterator<Item = &'a Slot>, settings: &Settings) -> Self {
        let mut tally = Self::default();
        slots.into_iter().for_each(|slot| tally.add(&Self::priced(slot, settings)));
        tally
    }

    pub fn priced(slot: &Slot, settings: &Settings) -> Self {
        let prices = Prices::of(&slot.route, slot.start, settings);
        let money = ChargesCompared::of(slot, |usage, tier| {
            Prices::at(&slot.route, tier, slot.start, settings).map_or_else(Bill::default, |prices| Bill {
                input: prices.input(usage.sent, usage.cached, usage.written),
                output: prices.output(usage.output),
            })
        });
        let assumed = prices.filter(|prices| prices.is_assumed).map(|_| Doubt::AssumedPrices);
        let holidays = prices.filter(|prices| prices.may_be_holiday).map(|_| Doubt::UnknownHolidays);
        let tokens = slot.tokens();
        let ratio = prices::miss_ratio(&slot.route, settings);
        let weight = |usage: Usage, _| Bill {
            input: usage.cached as f64 + usage.sent.saturating_sub(usage.cached) as f64 * ratio,
            output: usage.output as f64 * ratio,
        };
        Self {
            requests: slot.requests,
            unpriced: if prices.is_none() { slot.requests } else { 0 },
            is_converted: prices.is_some_and(|prices| prices.is_converted),
            tokens,
            unpriced_tokens_saved: if prices.is_none() { tokens.stock as i64 - tokens.sent as i64 } else { 0 },
            money,
            weight: ChargesCompared::of(slot, weight),
            doubts: slot.doubts.iter().copied().chain(assumed).chain(holidays).collect(),
            rules: savings_by_rule(slot, Prices::at(&slot.route, slot.stock.tier, slot.start, settings), money.saved()),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.requests += other.requests;
        self.unpriced += other.unpriced;
        self.unpriced_tokens_saved += other.unpriced_tokens_saved;
        self.is_converted |= other.is_converted;
        self.tokens.add(other.tokens);
        self.money.add(other.money);
        self.weight.add(other.weight);
        self.doubts.extend(&other.doubts);
        for (name, more) in &other.rules {
            let rule = self.rules.entry(name.clone()).or_default();
            rule.tokens += more.tokens;
            rule.saved += more.saved;
        }
    }

    /// How much more we may spend before our whole bill passes the loss limit, in cached tokens at `prices`.
    pub fn headroom(&self, prices: Option<Prices>, settings: &Settings) -> f64 {
        let room = |charges: ChargesCompared| {
            charges.saved() + (charges.stock.bill.input + charges.stock.bill.output) * settings.level.loss_limit()
        };
        match prices.map(|prices| prices.input(1, 1, 0)).filter(|&cached| cached > 0.0 && self.unpriced == 0) {
            Some(cached) => room(self.money) / cached,
            None => room(self.weight),
        }
    }

    pub fn totals(&self, settings: &Settings) -> Totals {
        let Self { requests, unpriced, is_converted, tokens, money, weight, .. } = *self;
        let input_share = money.share(false).or(weight.share(false));
        Totals {
            is_loss: input_share.is_some_and(|share| share < -1e-9),
            requests,
            unpriced,
            currency: settings.currency,
            is_converted,
            stock: money.stock.bill,
            diet: money.diet.bill,
            saved: money.saved(),
            input_share,
            bill_share: money.share(true),
            cost: Cost { ours: weight.diet.bill.input as u64, stock: weight.stock.bill.input as u64 },
            tokens,
            doubts: self.doubts.clone(),
            unpriced_tokens_saved: self.unpriced_tokens_saved,
            caveats: words::caveats(unpriced, is_converted, &self.doubts),
        }
    }

    /// The largest saving first.
    pub fn by_rule(&self) -> Vec<RuleTotals> {
        let totals =
            |(name, &saving): (&String, _)| RuleTotals { name: name.clone(), label: words::rule(name), saving };
        let mut rules: Vec<_> = self.rules.iter().map(totals).collect();
        rules.sort_by(|a, b| b.saving.saved.total_cmp(&a.saving.saved).then(b.saving.tokens.cmp(&a.saving.tokens)));
        rules
    }
}

impl Totals {
    /// The larger saving first: in money, and where that is the same, as with no price, in cached tokens.
    pub fn by_saving(&self, other: &Self) -> std::cmp::Ordering {
        let in_tokens = |totals: &Self| i128::from(totals.cost.stock) - i128::from(totals.cost.ours);
        other.saved.total_cmp(&self.saved).then(in_tokens(other).cmp(&in_tokens(self)))
    }
}

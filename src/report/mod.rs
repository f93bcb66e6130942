//! The figures behind `/diet`, the panel and the tab.
//!
//! A [`Report`] has a session's saving so far, and the _outlook_: what a sweep would do now. An _item_ is one block or
//! turn that a rule has trimmed. A person can _pin_ it, and it is then sent in full.

pub mod items;
mod removed;
pub mod request;
pub mod settings_file;
pub mod words;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fetch_back::{BackOff, FetchBack};
use crate::history::context::PauseReason;
use crate::history::sweep::planner::{Outlook, Planner};
use crate::history::sweep::scene::Scene;
use crate::ledger::Ledger;
use crate::ledger::counters::Point;
use crate::ledger::entry::FETCH_BACK;
use crate::ledger::totals::{RuleTotals, Totals};
use crate::models::prices::Prices;
use crate::rule::Rule;
use crate::sentence::Sentence;

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum CoreKind {
    #[default]
    Native,
    Wasm,
}

/// What only the host knows.
#[derive(Default, Deserialize, TS)]
pub struct ReportRequest {
    pub core: CoreKind,
    pub warnings: Vec<Sentence>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Pause {
    pub rule: Rule,
    pub reason: PauseReason,
}

/// Tool results: how many were inspected, what stock DSH would have logged of them, and what was logged.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResultTotals {
    pub inspected: u64,
    pub chars_in: i64,
    pub chars_out: i64,
    pub tokens_in: i64,
    pub tokens_out: i64,
}

/// Characters that each pass of the output rule removed.
#[derive(Debug, Serialize, TS)]
pub struct OutputChars {
    pub normalized: i64,
    pub folded: i64,
    pub cut: i64,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub enabled: bool,
    pub core: CoreKind,
    pub requests: u64,
    /// The saving in money, and as shares of the input cost and of the whole bill.
    pub totals: Totals,
    pub results: ResultTotals,
    pub output_chars: OutputChars,
    /// Tokens that each rule kept out of requests, over all requests.
    #[ts(type = "Record<Rule, number>")]
    pub saved_by_rule: BTreeMap<Rule, i64>,
    /// The saving in money, with rows for rebuilds and fetch-backs.
    pub rules: Vec<RuleTotals>,
    /// What the next request is made of.
    pub next_request: request::Makeup,
    /// The rules that change the next request, or would if they were switched on again.
    pub rules_in_history: Vec<Rule>,
    pub sweeps: u64,
    /// What the model fetched back since the last reset, oldest first.
    pub fetch_backs: Vec<FetchBack>,
    pub back_offs: Vec<BackOff>,
    /// What the fetch-backs cost, and each back-off.
    pub learned: Vec<Sentence>,
    /// What runs on this model, and why.
    pub model: Sentence,
    /// Whether DSH has logged a shortened result, which no switch brings back.
    pub has_cut_output: bool,
    /// The latest 2,000 requests, oldest first.
    pub series: Vec<Point>,
    pub outlook: Outlook,
    /// The money that each rebuilt token costs more than a cached one. Null with no price.
    pub rebuild_price: Option<f64>,
    /// The tokens that the provider is taken to have cached, which is the most that a change can lose.
    pub cached_tokens: u64,
    pub paused: Vec<Pause>,
    /// Faults of ours, and what else a person should know.
    pub warnings: Vec<Sentence>,
}

pub fn of(scene: Scene, ledger: &Ledger, ReportRequest { core, warnings }: ReportRequest) -> Report {
    let (context, counters, output) = (scene.context, &ledger.counters, &ledger.counters.output);
    let warnings = [warnings, words::archive(context)].concat();
    let rules_on = Rule::ALL.into_iter().filter(|rule| rule.is_on(&context.settings));
    let tally = ledger.tally_since_reset(&context.settings);
    let totals = tally.totals(&context.settings);
    let (fetch_backs, back_offs) = (ledger.counted_fetch_backs().to_vec(), context.back_offs.list());
    let fetch_back_cost = tally.rules.get(FETCH_BACK).map_or(0.0, |rule| -rule.saved);
    let learned = words::fetch_backs(fetch_backs.len(), fetch_back_cost, &totals).into_iter();
    let (time, size) = ledger.memory.last.as_ref().map_or((0, 0), |last| (last.time, last.counted));
    let prices = Prices::at(&context.route, context.route.tier_for(size), time, &context.settings);
    Report {
        enabled: context.settings.enabled,
        core,
        requests: counters.requests,
        totals,
        results: ResultTotals {
            inspected: counters.inspected,
            chars_in: output.chars_in,
            chars_out: output.chars_out,
            tokens_in: output.tokens_in,
            tokens_out: output.tokens_out,
        },
        output_chars: OutputChars { normalized: output.normalized, folded: output.folded, cut: output.cut },
        saved_by_rule: Rule::ALL
            .map(|rule| (rule, counters.saved.get(rule.name()).copied().unwrap_or_default()))
            .into(),
        rules: tally.by_rule(),
        next_request: request::of(scene, &ledger.memory, prices),
        rules_in_history: Rule::ALL.into_iter().filter(|&rule| is_in_history(scene, rule)).collect(),
        sweeps: counters.sweeps,
        learned: learned.chain(back_offs.iter().map(words::back_off)).collect(),
        fetch_backs,
        back_offs,
        model: words::model(context),
        has_cut_output: scene.conversation.messages.iter().any(|message| ledger.output_saving(&message.call_id) > 0),
        series: counters.series.iter().copied().collect(),
        outlook: Planner(scene).outlook(),
        rebuild_price: prices.map(|prices| prices.input(1, 0, 1) - prices.input(1, 1, 0)),
        cached_tokens: scene.view.tokens_before(Planner(scene).cache().messages),
        paused: rules_on.filter_map(|rule| Some(Pause { rule, reason: context.pause(rule)? })).collect(),
        warnings,
    }
}

fn is_in_history(Scene { conversation, context, view, .. }: Scene, rule: Rule) -> bool {
    let mut swept = context.record.sweeps.iter().flat_map(|sweep| &sweep.items).filter(|item| item.rule == rule);
    view.saved.get(&rule).is_some_and(|&saved| saved != 0)
        || swept.any(|item| item.changes_request() && conversation.position(&item.message).is_some())
}

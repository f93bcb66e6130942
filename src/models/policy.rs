//! What runs on a model, why, and what a sweep costs there.

use serde::Serialize;
use ts_rs::TS;

use super::prices::{self, PriceSource};
use super::replies::{Evidence, Replies};
use super::route::Route;
use super::table::{self, DEEPSEEK_PROVIDERS, ModelFacts, Needs};
use crate::rule::Rule;
use crate::settings::Settings;

/// The rules that may run. Each scope has those of the one before it.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    /// Nothing changes once it is logged.
    Output,
    /// Nothing changes once it is sent.
    Repeats,
    /// Old results too. The model's own messages stay as they are.
    Results,
    Everything,
}

/// Why a model has its scope.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ScopeReason {
    /// No request has named a model yet.
    NoModel,
    DeepSeek,
    /// Its thinking is signed, or is asked for whole, or we do not know that it may be shortened.
    KeepsThinking,
    /// A Claude model that binds its thinking to the history.
    BindsThinking,
    /// An unknown model that signs its thinking on Anthropic's API, and so may bind it.
    SignsThinking,
    /// An unknown model whose replies have not yet shown whether it does.
    NotYetKnown,
    /// A person set `sweepProviders`, and it names this provider.
    Listed,
    /// A person set `sweepProviders`, and it does not.
    NotListed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Policy {
    pub model: String,
    pub scope: Scope,
    pub reason: ScopeReason,
    /// What a rebuilt token costs, in cached tokens.
    pub miss_ratio: f64,
    /// Null where nothing is known, and the ratio is a cautious guess.
    pub ratio_source: Option<PriceSource>,
    /// After a longer pause the cache is gone, and a sweep is free.
    pub cache_minutes: Option<u64>,
    /// An edit anywhere rebuilds the cache of all messages.
    pub rebuilds_all: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self::of(&Route::default(), &Replies::default(), &Settings::default())
    }
}

impl Policy {
    pub fn of(route: &Route, replies: &Replies, settings: &Settings) -> Self {
        let row = table::row_of(&route.model);
        let by_model = by_model(route, row, replies.of(&route.name()));
        let reason = by_setting(route, by_model, settings).unwrap_or(by_model);
        let (miss_ratio, ratio_source) = prices::miss_ratio_with_source(route, settings);
        Self {
            model: route.model.clone(),
            scope: reason.scope(),
            reason,
            miss_ratio,
            ratio_source,
            cache_minutes: Some(settings.cache_minutes)
                .filter(|&set| set > 0)
                .or(row.and_then(|row| row.cache_minutes_at(&route.provider))),
            rebuilds_all: row.is_some_and(|row| row.rebuilds_all),
        }
    }

    pub fn allows(&self, rule: Rule) -> bool {
        self.scope
            >= match rule {
                Rule::Output => Scope::Output,
                Rule::Repeats => Scope::Repeats,
                Rule::Results => Scope::Results,
                Rule::Thinking | Rule::Terminal | Rule::Middle => Scope::Everything,
            }
    }
}

impl ScopeReason {
    fn scope(self) -> Scope {
        match self {
            Self::BindsThinking | Self::SignsThinking | Self::NotYetKnown => Scope::Output,
            Self::NotListed => Scope::Repeats,
            Self::KeepsThinking => Scope::Results,
            Self::NoModel | Self::DeepSeek | Self::Listed => Scope::Everything,
        }
    }
}

fn by_model(route: &Route, row: Option<&ModelFacts>, evidence: Option<Evidence>) -> ScopeReason {
    match (row.map(|row| row.needs), evidence) {
        _ if route.provider.is_empty() => ScopeReason::NoModel,
        (Some(Needs::Everything), _) => ScopeReason::BindsThinking,
        (Some(Needs::Thinking), _) => ScopeReason::KeepsThinking,
        (Some(Needs::Nothing), _) | (None, Some(Evidence::DeepSeeksApi)) => ScopeReason::DeepSeek,
        (None, Some(Evidence::Signs)) => ScopeReason::SignsThinking,
        _ if DEEPSEEK_PROVIDERS.contains(&&*route.provider) => ScopeReason::DeepSeek,
        (None, Some(Evidence::AnotherApi | Evidence::DoesNotSign)) => ScopeReason::KeepsThinking,
        // Its first signed thinking would be bound to whatever we had trimmed by then.
        (None, Some(Evidence::MaySign) | None) => ScopeReason::NotYetKnown,
    }
}

/// Leaving a provider out of `sweepProviders` never lets more run than its model does.
fn by_setting(route: &Route, by_model: ScopeReason, settings: &Settings) -> Option<ScopeReason> {
    if by_model == ScopeReason::NoModel || settings.chosen.sweep_providers.is_none() {
        None
    } else if settings.sweep_providers.iter().any(|name| name.trim().eq_ignore_ascii_case(&route.provider)) {
        Some(ScopeReason::Listed)
    } else {
        (by_model.scope() > Scope::Output).then_some(ScopeReason::NotListed)
    }
}

//! The sentences that `/diet` and the web UI share.

use crate::fetch_back::BackOff;
use crate::figures::{counted, money};
use crate::history::context::Context;
use crate::ledger::totals::Totals;
use crate::models::policy::ScopeReason;
use crate::rule::Rule;
use crate::sentence::{Phrase, Sentence, phrase, say};

pub fn rules(rules: impl IntoIterator<Item = Rule>) -> Phrase {
    let (labels, names): (Vec<_>, Vec<_>) =
        rules.into_iter().map(|rule| (phrase("rules", rule).english, rule.name())).unzip();
    let english = match &labels[..] {
        [] => return phrase("rules", "none"),
        [only] => only.clone(),
        [first @ .., last] => say!("text.and", first = first.join(", "), last = last).text,
    };
    Phrase { english, neutral: names.join(",") }
}

/// What runs on this model, and why.
pub fn model(context: &Context) -> Sentence {
    let policy = context.policy();
    if policy.reason == ScopeReason::NoModel {
        return say!("noModel");
    }
    say!(
        "model",
        model = policy.model,
        rules = rules(Rule::ALL.into_iter().filter(|&rule| context.runs(rule))),
        why = phrase("why", policy.reason),
    )
}

/// `cost` is money, and is already taken off the saving.
pub fn fetch_backs(count: usize, cost: f64, totals: &Totals) -> Option<Sentence> {
    let times = counted(count as u64, "time");
    match count {
        0 => None,
        _ if cost > 0.0 => Some(say!("fetchBacksCost", times = times, cost = money(cost, totals.currency))),
        _ => Some(say!("fetchBacks", times = times)),
    }
}

pub fn back_off(back_off: &BackOff) -> Sentence {
    match back_off {
        BackOff::KeepsText { subject } => say!("keepsText", subject = subject),
        BackOff::ShowsWhole { subject } => say!("showsWhole", subject = subject),
        BackOff::WiderWindow { factor } => say!("widerWindow", factor = factor),
    }
}

/// What a person should know of the archive as it is now.
pub fn archive(context: &Context) -> Vec<Sentence> {
    let full = say!("archiveFull", size = context.settings.archive_max_megabytes);
    let moved = say!("archiveMoved", folder = context.archive.folder);
    let is_stale = !context.moved.is_empty() && !context.may_rewrite_the_past();
    context.archive.is_full.then_some(full).into_iter().chain(is_stale.then_some(moved)).collect()
}

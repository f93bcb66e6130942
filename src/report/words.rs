//! The sentences that `/diet` and the web UI share.

use crate::fetch_back::BackOff;
use crate::figures::{counted, money};
use crate::history::context::Context;
use crate::ledger::totals::Totals;
use crate::models::policy::ScopeReason;
use crate::notice::{Notice, Phrase, phrase};
use crate::rule::Rule;
use crate::say;

pub fn rules(rules: impl IntoIterator<Item = Rule>) -> Phrase {
    let (labels, names): (Vec<_>, Vec<_>) = rules.into_iter().map(|rule| (rule.label(), rule.name())).unzip();
    let english = match &labels[..] {
        [] => return phrase("none", "nothing"),
        [only] => (*only).to_owned(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    };
    Phrase { english, neutral: names.join(",") }
}

/// What runs on this model, and why.
pub fn model(context: &Context) -> Notice {
    let policy = context.policy();
    let why = match policy.reason {
        ScopeReason::NoModel => return say!("noModel", "The model of the next request decides which rules may run."),
        ScopeReason::DeepSeek => "DeepSeek accepts an edited history",
        ScopeReason::KeepsThinking => "This model may need its own messages whole",
        ScopeReason::BindsThinking => "This model refuses an edited history",
        ScopeReason::SignsThinking => "This model signs its thinking, and may refuse an edited history",
        ScopeReason::NotYetKnown => "Its replies have not yet shown whether it accepts an edited history",
        ScopeReason::Listed => "Your settings allow sweeps on this provider",
        ScopeReason::NotListed => "Your settings allow no sweeps on this provider",
    };
    say!(
        "model",
        "On {model}, Diet trims {rules}. {why}.",
        model = policy.model,
        rules = rules(Rule::ALL.into_iter().filter(|&rule| context.runs(rule))),
        why = phrase(policy.reason, why),
    )
}

/// `cost` is money, and is already taken off the saving.
pub fn fetch_backs(count: usize, cost: f64, totals: &Totals) -> Option<Notice> {
    let times = counted(count as u64, "time");
    match count {
        0 => None,
        _ if cost > 0.0 => Some(say!(
            "fetchBacksCost",
            "The model fetched trimmed text back {times}. That cost about {cost}, which is taken off the saving.",
            times = times,
            cost = money(cost, totals.currency),
        )),
        _ => Some(say!(
            "fetchBacks",
            "The model fetched trimmed text back {times}. That is taken off the saving.",
            times = times
        )),
    }
}

pub fn back_off(back_off: &BackOff) -> Notice {
    match back_off {
        BackOff::KeepsText { subject } => {
            say!("keepsText", "Backed off: the newest text of {subject} is no longer swept.", subject = subject)
        }
        BackOff::ShowsWhole { subject } => {
            say!("showsWhole", "Backed off: the output of {subject} is no longer shortened.", subject = subject)
        }
        BackOff::WiderWindow { factor } => {
            say!("widerWindow", "Backed off: text stays {factor} times as long before a sweep.", factor = factor)
        }
    }
}

/// What a person should know of the archive as it is now.
pub fn archive(context: &Context) -> Vec<Notice> {
    let full = say!(
        "archiveFull",
        "The archive is at its cap of {size} MB, and all that it holds is needed. New results go as on stock DSH, and nothing more is swept. Raise archiveMaxMegabytes, or use /diet purge.",
        size = context.settings.archive_max_megabytes
    );
    let moved = say!(
        "archiveMoved",
        "The archive has moved to {folder}. This model accepts no change to earlier results, so their notices still name the old place.",
        folder = context.archive.folder
    );
    let is_stale = !context.moved.is_empty() && !context.may_rewrite_the_past();
    context.archive.is_full.then_some(full).into_iter().chain(is_stale.then_some(moved)).collect()
}

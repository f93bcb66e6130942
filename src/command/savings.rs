//! `/diet`, `/diet details` and `/diet all`.

use super::{is_by_watchdog, sweep};
use crate::history::context::PauseReason;
use crate::history::sweep::planner::OutlookState;
use crate::ledger::entry::Doubt;
use crate::ledger::overview::Overview;
use crate::ledger::totals::Totals;
use crate::notice::{Line, Notice};
use crate::report::figures::{counted, money, number, percent};
use crate::report::words::{self, phrase};
use crate::report::{OutputChars, Report};
use crate::rule::Rule;
use crate::say;

/// A loss that rounds to 0% is not worth calling one.
const LEAST_LOSS: f64 = -0.005;

pub fn summary(report: &Report) -> Vec<Line> {
    let Report { tokens, results, .. } = report;
    let sent = say!(
        "sent",
        "{sent} sent instead of about {stock}, in {requests}.",
        sent = counted(tokens.sent, "token"),
        stock = number(tokens.stock),
        requests = counted(report.requests, "request"),
    );
    let inspected = say!(
        "inspected",
        "{outputs} inspected, file reads and searches aside: {before} in, {after} out.",
        outputs = counted(results.inspected, "tool result"),
        before = counted(results.tokens_in, "token"),
        after = number(results.tokens_out),
    );
    let figures = [(report.requests > 0).then_some(sent), (results.inspected > 0).then_some(inspected)];
    lines(report, figures.into_iter().flatten().collect(), None)
}

/// What stands around the table.
pub fn details(report: &Report) -> Vec<Line> {
    let Report { outlook, .. } = report;
    let on_request = say!(
        "sweepOnRequest",
        "/diet now would sweep {items} ({tokens}) at once. {rebuilt} would be paid for again, and earned back in about {requests}.",
        items = counted(outlook.items as u64, "item"),
        tokens = counted(outlook.tokens, "token"),
        rebuilt = counted(outlook.rebuild_tokens, "cached token"),
        requests = counted(outlook.payback_requests, "request"),
    );
    lines(report, Vec::new(), (outlook.state == OutlookState::Waiting).then_some(on_request))
}

fn lines(report: &Report, figures: Vec<Notice>, on_request: Option<Notice>) -> Vec<Line> {
    let mut said = Vec::from_iter((!report.enabled).then(|| off(report.has_cut_output)));
    said.push(saving(&report.totals));
    said.extend(figures);
    said.extend(why_extra(report));
    said.extend(caveats(&report.totals));
    if report.enabled {
        said.extend([report.model.clone(), next(report)]);
        said.extend(on_request);
    }
    said.extend(report.learned.iter().cloned());
    let warnings = pauses(report).into_iter().chain(report.warnings.iter().cloned());
    said.into_iter().map(Line::from).chain(warnings.map(Line::warning)).collect()
}

pub fn off(has_cut_output: bool) -> Notice {
    if has_cut_output {
        say!(
            "offButCut",
            "dsh-diet is off for this session. Tool output that was already cut stays cut, and the rest is sent in full."
        )
    } else {
        say!("off", "dsh-diet is off for this session. The next request is sent in full.")
    }
}

fn saving(totals: &Totals) -> Notice {
    let Some(share) = totals.input_share else { return say!("noRequests", "No request is counted yet.") };
    let (amount, input) = (money(totals.saved, totals.currency), percent(share));
    match (totals.bill_share.map(percent), share <= LEAST_LOSS) {
        (Some(bill), false) => say!(
            "saved",
            "Saved about {amount}: {input} of the input cost, {bill} of the whole bill.",
            amount = money(totals.saved.max(0.0), totals.currency),
            input = input,
            bill = bill,
        ),
        (Some(bill), true) => say!(
            "lost",
            "Cost about {amount} more so far: {input} on the input cost, {bill} on the whole bill.",
            amount = amount,
            input = input,
            bill = bill,
        ),
        (None, false) => say!(
            "savedTokens",
            "Saved about {tokens}: {input} of the input cost.",
            tokens = counted(totals.tokens.stock.saturating_sub(totals.tokens.sent), "token"),
            input = input,
        ),
        (None, true) => say!("lostTokens", "The input cost about {input} more so far.", input = input),
    }
}

fn why_extra(Report { totals, tokens, .. }: &Report) -> Option<Notice> {
    let lost_cache = tokens.sent.saturating_sub(tokens.cached) > tokens.stock.saturating_sub(tokens.stock_cached);
    (totals.input_share? <= LEAST_LOSS && lost_cache).then(|| {
        say!("whyExtra", "Changing old text made the provider charge for it again. Shorter requests earn that back.")
    })
}

fn caveats(totals: &Totals) -> Vec<Notice> {
    let unpriced = say!(
        "unpriced",
        "No price is known for {requests}, which count in tokens only. The option “prices” takes one.",
        requests = counted(totals.unpriced, "request"),
    );
    let converted = say!("converted", "Some prices were converted from the other currency.");
    let doubts = totals.doubts.iter().map(|doubt| {
        let text = match doubt {
            Doubt::NoCacheFigures => {
                "The provider reports no cache. It is taken to have one, which gives the lower saving."
            }
            Doubt::MissingRequests => "Some requests could not be recorded, and are not in these figures.",
            Doubt::UnreportedRequest => "A request was cancelled before its usage came. It is counted as billed.",
            Doubt::StockWouldCompact => "No saving is claimed from the point where DSH alone would have compacted.",
        };
        say!("doubt", "{doubt}", doubt = phrase(doubt, text))
    });
    let notes = [(totals.unpriced > 0).then_some(unpriced), totals.is_converted.then_some(converted)];
    notes.into_iter().flatten().chain(doubts).collect()
}

fn next(report: &Report) -> Notice {
    match report.outlook.state {
        OutlookState::Off => say!("noSweeps", "No old text is swept."),
        OutlookState::Nothing => sweep::nothing_to_sweep(),
        OutlookState::Queued => sweep::queued(report),
        OutlookState::Waiting => say!("sweepWaits", "No sweep would pay yet."),
    }
}

fn pauses(report: &Report) -> Vec<Notice> {
    let mut reasons = Vec::new();
    for pause in &report.paused {
        if !reasons.contains(&pause.reason) {
            reasons.push(pause.reason);
        }
    }
    let said = reasons.into_iter().filter_map(|reason| {
        let why = match reason {
            // The line on the model says so.
            PauseReason::Provider => return None,
            PauseReason::Refused => "the provider refused a trimmed request and took the original",
            PauseReason::EmptyReplies => "replies came back empty after thinking was swept",
            PauseReason::ThinkingShrank => "the model's thinking stayed very short after a sweep",
            PauseReason::Record => "this session's record cannot be read",
            PauseReason::Archive => "the model's tools cannot reach the archive",
            PauseReason::Host => "this version of DSH does not let a plugin change a request",
        };
        let rules = words::rules(report.paused.iter().filter(|it| it.reason == reason).map(|it| it.rule));
        let pause = phrase(reason, why);
        Some(if is_by_watchdog(reason) {
            say!(
                "pausedByWatchdog",
                "Paused for {rules}: {pause}. /diet resume tries again.",
                rules = rules,
                pause = pause
            )
        } else {
            say!("paused", "Paused for {rules}: {pause}.", rules = rules, pause = pause)
        })
    });
    said.collect()
}

pub fn table(report: &Report) -> Vec<String> {
    let Report { tokens, results, totals, output_chars: OutputChars { normalized, folded, cut }, .. } = report;
    let pair = |before: i64, after: i64| format!("{}, {}", number(before), number(after));
    let cached = |all: u64, cached: u64| format!("{}, {} of them cached", number(all), number(cached));
    let against = |ours, stock| [ours, stock].map(|it| money(it, totals.currency)).join(" against stock's ");
    let mut rows = vec![
        ("results inspected".to_owned(), number(results.inspected)),
        ("  characters in, out".into(), pair(results.chars_in, results.chars_out)),
        ("  tokens in, out".into(), pair(results.tokens_in, results.tokens_out)),
        (
            "  characters removed".into(),
            format!("{} normalized, {} folded, {} cut", number(*normalized), number(*folded), number(*cut)),
        ),
        ("requests".into(), number(report.requests)),
        ("  tokens sent".into(), cached(tokens.sent, tokens.cached) + " (the provider's count)"),
        ("  stock DSH would send".into(), cached(tokens.stock, tokens.stock_cached) + " (estimated)"),
    ];
    if totals.bill_share.is_some() {
        rows.push(("  input cost".into(), against(totals.diet.input, totals.stock.input)));
        rows.push(("  output cost".into(), against(totals.diet.output, totals.stock.output)));
    }
    rows.push(("tokens saved by rule".into(), String::new()));
    rows.extend(Rule::ALL.map(|rule| (format!("  {}", words::rule_label(rule)), number(report.saved_by_rule[&rule]))));
    rows.push(("sweeps".into(), number(report.sweeps)));
    rows.push(("core".into(), phrase(report.core, "").neutral));
    rows.into_iter().map(|(label, value)| format!("{label:24}{value}").trim_end().to_owned()).collect()
}

pub fn of_all_sessions(Overview { today, month, all, sessions, unreadable, .. }: &Overview) -> Vec<Line> {
    let count = counted(sessions.len() as u64, "session");
    let periods = [
        (say!("period.all", "In {sessions}", sessions = count), all),
        (say!("period.month", "This month"), month),
        (say!("period.today", "Today"), today),
    ];
    let damage = say!(
        "unreadableLedgers",
        "The figures of {sessions} cannot be read, and are left out.",
        sessions = counted(unreadable.len() as u64, "session"),
    );
    let rows = periods.map(|(period, totals)| Line { term: Some(period), ..saving(totals).into() });
    let notes = caveats(all).into_iter().map(Line::from);
    rows.into_iter().chain(notes).chain((!unreadable.is_empty()).then(|| Line::warning(damage))).collect()
}

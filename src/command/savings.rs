//! `/diet`, `/diet details` and `/diet all`.

use super::{is_by_watchdog, sweep};
use crate::figures::{counted, money, number, percent};
use crate::history::context::PauseReason;
use crate::history::sweep::planner::OutlookState;
use crate::ledger::overview::Overview;
use crate::ledger::totals::Totals;
use crate::report::Report;
use crate::report::words;
use crate::sentence::{AnswerLine, Sentence, phrase, say};

pub fn summary(report: &Report) -> Vec<AnswerLine> {
    let (tokens, results) = (&report.totals.tokens, &report.results);
    let sent = say!(
        "sent",
        sent = counted(tokens.sent, "token"),
        stock = number(tokens.stock),
        requests = counted(report.requests, "request"),
    );
    let inspected = say!(
        "inspected",
        outputs = counted(results.inspected, "toolResult"),
        before = counted(results.tokens_in, "token"),
        after = number(results.tokens_out),
    );
    let figures = [(report.requests > 0).then_some(sent), (results.inspected > 0).then_some(inspected)];
    lines(report, figures.into_iter().flatten().collect(), None)
}

/// What stands around the table.
pub fn details(report: &Report) -> Vec<AnswerLine> {
    let Report { outlook, .. } = report;
    let on_request = say!(
        "sweepOnRequest",
        items = counted(outlook.items as u64, "item"),
        tokens = counted(outlook.tokens, "token"),
        rebuilt = counted(outlook.rebuild_tokens, "cachedToken"),
        requests = counted(outlook.payback_requests, "request"),
    );
    lines(report, Vec::new(), (outlook.state == OutlookState::Waiting).then_some(on_request))
}

fn lines(report: &Report, figures: Vec<Sentence>, on_request: Option<Sentence>) -> Vec<AnswerLine> {
    let mut said = Vec::from_iter((!report.enabled).then(|| off(report.has_cut_output)));
    said.push(saving(&report.totals));
    said.extend(figures);
    said.extend(why_extra(report));
    said.extend(report.totals.caveats.clone());
    if report.enabled {
        said.extend([report.model.clone(), next(report)]);
        said.extend(on_request);
    }
    said.extend(report.learned.iter().cloned());
    let warnings = pauses(report).into_iter().chain(report.warnings.iter().cloned());
    said.into_iter().map(AnswerLine::from).chain(warnings.map(AnswerLine::warning)).collect()
}

pub fn off(has_cut_output: bool) -> Sentence {
    if has_cut_output { say!("offButCut") } else { say!("off") }
}

fn saving(totals: &Totals) -> Sentence {
    let Some(share) = totals.input_share else { return say!("noRequests") };
    let (amount, input) = (money(totals.saved, totals.currency), percent(share));
    match (totals.bill_share.map(percent), totals.is_loss) {
        (Some(bill), false) => say!("saved", amount = amount, input = input, bill = bill),
        (Some(bill), true) => say!("lost", amount = amount, input = input, bill = bill),
        (None, false) => say!(
            "savedTokens",
            tokens = counted(totals.tokens.stock.saturating_sub(totals.tokens.sent), "token"),
            input = input,
        ),
        (None, true) => say!("lostTokens", input = input),
    }
}

fn why_extra(Report { totals, .. }: &Report) -> Option<Sentence> {
    let tokens = &totals.tokens;
    let lost_cache = tokens.sent.saturating_sub(tokens.cached) > tokens.stock.saturating_sub(tokens.stock_cached);
    (totals.is_loss && lost_cache).then(|| say!("whyExtra"))
}

fn next(report: &Report) -> Sentence {
    match report.outlook.state {
        OutlookState::Off => say!("noSweeps"),
        OutlookState::Nothing => sweep::nothing_to_sweep(),
        OutlookState::Queued => sweep::queued(report),
        OutlookState::Waiting => say!("sweepWaits"),
    }
}

fn pauses(report: &Report) -> Vec<Sentence> {
    let mut reasons = Vec::new();
    for pause in &report.paused {
        if !reasons.contains(&pause.reason) {
            reasons.push(pause.reason);
        }
    }
    let said = reasons.into_iter().filter_map(|reason| {
        // The line on the model says so.
        if reason == PauseReason::Provider {
            return None;
        }
        let rules = words::rules(report.paused.iter().filter(|it| it.reason == reason).map(|it| it.rule));
        let pause = phrase("pause", reason);
        Some(if is_by_watchdog(reason) {
            say!("pausedByWatchdog", rules = rules, pause = pause)
        } else {
            say!("paused", rules = rules, pause = pause)
        })
    });
    said.collect()
}

pub fn of_all_sessions(Overview { today, month, all, sessions, unreadable, .. }: &Overview) -> Vec<AnswerLine> {
    let count = counted(sessions.len() as u64, "session");
    let periods =
        [(say!("period.all", sessions = count), all), (say!("period.month"), month), (say!("period.today"), today)];
    let rows = periods.map(|(period, totals)| AnswerLine { term: Some(period), ..saving(totals).into() });
    let notes = all.caveats.iter().cloned().map(AnswerLine::from);
    rows.into_iter()
        .chain(notes)
        .chain(unreadable.iter().map(|ledger| AnswerLine::warning(ledger.said.clone())))
        .collect()
}

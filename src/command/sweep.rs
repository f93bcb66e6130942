//! `/diet now`, and what a change costs in cache.

use crate::figures::{counted, money};
use crate::history::sweep::planner::{HORIZON, OutlookState};
use crate::report::Report;
use crate::sentence::{AnswerLine, Sentence, say};
use crate::session::Session;
use crate::session::apply::UserChange;

/// A smaller rebuild costs less than the request that is sent with it, and is not worth a second command.
const NOTABLE_REBUILD_TOKENS: i64 = 5000;

/// A sweep that is likely to lose is only priced, unless the person `insists`.
pub fn now(session: &mut Session, report: &Report, insists: bool) -> Result<Vec<AnswerLine>, Sentence> {
    let outlook = &report.outlook;
    if outlook.state == OutlookState::Off {
        return Ok(vec![say!("noSweepRule").into()]);
    }
    if outlook.tokens == 0 {
        return Ok(vec![nothing_to_sweep().into()]);
    }
    let may_lose = outlook.payback_requests as f64 > HORIZON && outlook.rebuild_tokens >= NOTABLE_REBUILD_TOKENS;
    let said = if may_lose && !insists && outlook.state == OutlookState::Waiting {
        say!("sweepHeld", requests = counted(outlook.payback_requests, "request"))
    } else {
        session.change(UserChange::Queue)?;
        queued(report)
    };
    Ok(cost(outlook.rebuild_tokens, report).into_iter().chain([said]).map(AnswerLine::from).collect())
}

/// What rebuilding so many cached tokens costs, if there are any.
pub fn cost(rebuilt: i64, report: &Report) -> Option<Sentence> {
    let tokens = counted(rebuilt, "cachedToken");
    (rebuilt > 0).then(|| match report.rebuild_price {
        Some(price) => {
            say!("rebuildCosts", amount = money(price * rebuilt as f64, report.totals.currency), tokens = tokens)
        }
        None => say!("rebuildTokens", tokens = tokens),
    })
}

pub fn nothing_to_sweep() -> Sentence {
    say!("nothingToSweep")
}

pub fn queued(Report { outlook, .. }: &Report) -> Sentence {
    say!(
        "queued",
        items = counted(outlook.items as u64, "item"),
        tokens = counted(outlook.tokens, "token"),
        rebuilt = counted(outlook.rebuild_tokens, "cachedToken"),
        requests = counted(outlook.payback_requests, "request"),
    )
}

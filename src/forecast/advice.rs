//! What a person can do about their bill.

use super::spend::{MissCause, Spend};
use crate::figures::{counted, money, percent};
use crate::ledger::totals::Totals;
use crate::money::Currency;
use crate::sentence::{Sentence, phrase, say};
use crate::settings::Level;

/// Few enough that a person acts on them.
const MAX_FINDINGS: usize = 3;
/// Shares of the bill from which a finding is worth a person's time. Removing a server takes a minute, and costs
/// nothing.
const UNUSED_SERVER_SHARE: f64 = 0.005;
/// Cache misses take more effort to avoid, so they are named from a larger share.
const MISS_SHARE: f64 = 0.05;
/// Output is named only where it is most of the bill, since it is always a large part.
const OUTPUT_SHARE: f64 = 0.5;
/// Sweeps hide text, so they have to save this share of the bill more than `careful` does.
const SWEEPS_WORTH: f64 = 0.01;
/// Below this share of the bill, the advice is that the plugin would change little.
const SMALL_SAVING: f64 = 0.03;
/// The saving is projected over a month.
const PACE_DAYS: f64 = 30.0;

/// The largest first.
pub fn findings(spend: &Spend, currency: Currency) -> Vec<Sentence> {
    let (total, mut found) = (spend.total(), Vec::new());
    let mut note = |cost: f64, least_share: f64, say: &dyn Fn(String, String) -> Sentence| {
        found.extend((cost > total * least_share).then(|| (cost, say(money(cost, currency), percent(cost / total)))));
    };
    for (server, &cost) in spend.schemas_of.iter().filter(|(server, _)| !spend.called_servers.contains(*server)) {
        note(cost, UNUSED_SERVER_SHARE, &|amount, share| {
            say!("finding.server", server = server, amount = amount, share = share)
        });
    }
    for (provider, &cost) in &spend.missed_by {
        note(cost, MISS_SHARE, &|amount, share| {
            say!("finding.provider", provider = provider, amount = amount, share = share)
        });
    }
    let missed = |cause| spend.misses.get(&cause).copied().unwrap_or_default();
    note(missed(MissCause::Pause), MISS_SHARE, &|amount, share| say!("finding.pause", amount = amount, share = share));
    note(missed(MissCause::ModelChanged), MISS_SHARE, &|amount, share| {
        say!("finding.model", amount = amount, share = share)
    });
    note(spend.thinking + spend.other_output, OUTPUT_SHARE, &|amount, share| {
        say!("finding.output", amount = amount, share = share, thinking = money(spend.thinking, currency))
    });
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().take(MAX_FINDINGS).map(|(_, finding)| finding).collect()
}

/// It never recommends `lean`, since a replay cannot show what the model would miss there.
pub fn recommendation(levels: &[(Level, &Totals)], days: u64) -> Vec<Sentence> {
    let of = |wanted: Level| {
        let &(_, totals) = levels.iter().find(|(level, _)| *level == wanted)?;
        Some((wanted, totals, totals.bill_share.or(totals.input_share)?))
    };
    let Some((careful, balanced)) = of(Level::Careful).zip(of(Level::Balanced)) else { return Vec::new() };
    let (level, totals, share) = if balanced.2 - careful.2 >= SWEEPS_WORTH { balanced } else { careful };
    let name = phrase("name", level);
    let verdict = if share < SMALL_SAVING {
        say!("advice.small", share = percent(share.max(0.0)), name = name)
    } else {
        say!("advice.level", name = name)
    };
    let pace = say!(
        "advice.pace",
        days = counted(days, "day"),
        amount = money(totals.saved.max(0.0) * PACE_DAYS / days as f64, totals.currency)
    );
    [verdict].into_iter().chain(totals.bill_share.map(|_| pace)).collect()
}

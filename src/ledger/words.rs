//! What a saving assumes, and what it is credited to. `/diet`, the web UI and the command all show these sentences.

use std::collections::BTreeSet;

use super::entry::{COMPACTION, Doubt, FETCH_BACK, REBUILDS};
use crate::figures::counted;
use crate::notice::{Notice, Phrase};
use crate::rule::Rule;
use crate::say;

pub fn caveats(unpriced: u64, is_converted: bool, doubts: &BTreeSet<Doubt>) -> Vec<Notice> {
    let no_price = say!(
        "unpriced",
        "No price is known for {requests}, which count in tokens only. The option “prices” takes one, as in my-model=$0.1/1/4.",
        requests = counted(unpriced, "request"),
    );
    let converted = say!("converted", "Some prices were converted from the other currency.");
    let doubts = doubts.iter().map(|doubt| match doubt {
        Doubt::NoCacheFigures => say!(
            "doubt.noCacheFigures",
            "The provider reports no cache. It is taken to have one, which gives the lower saving."
        ),
        Doubt::MissingRequests => {
            say!("doubt.missingRequests", "Some requests could not be recorded or read, and are not in these figures.")
        }
        Doubt::UnreportedRequest => {
            say!("doubt.unreportedRequest", "A request was cancelled before its usage came. It is counted as billed.")
        }
        Doubt::StockWouldCompact => {
            say!("doubt.stockWouldCompact", "No saving is claimed from the point where DSH alone would have compacted.")
        }
        Doubt::StockCompacted => say!(
            "doubt.stockCompacted",
            "DSH alone would have compacted sooner. Its cost from there on is an estimate."
        ),
        Doubt::AssumedPrices => say!(
            "doubt.assumedPrices",
            "A reseller is assumed to charge DeepSeek's own prices. The option “prices” takes the real ones."
        ),
        Doubt::UnknownHolidays => say!(
            "doubt.unknownHolidays",
            "This version lacks that year's Chinese holidays, so it charges peak prices on every weekday."
        ),
        Doubt::CutByDsh => say!(
            "doubt.cutByDsh",
            "DSH had cut some outputs, and their whole text is gone. The saving on those is a lower bound."
        ),
    });
    (unpriced > 0).then_some(no_price).into_iter().chain(is_converted.then_some(converted)).chain(doubts).collect()
}

pub fn rule(name: &str) -> Notice {
    let english = match name {
        FETCH_BACK => "text fetched back",
        COMPACTION => "later compaction",
        REBUILDS => "cache rebuilds",
        _ => Rule::ALL.into_iter().find(|rule| rule.name() == name).map_or(name, |rule| rule.label()),
    };
    say!("rule", "{rules}", rules = Phrase { english: english.into(), neutral: name.into() })
}

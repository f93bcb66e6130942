//! What a saving assumes, and what it is credited to. `/diet`, the web UI and the command all show these sentences.

use std::collections::BTreeSet;

use super::entry::Doubt;
use crate::figures::counted;
use crate::sentence::{Sentence, phrase, say};

pub fn caveats(unpriced: u64, is_converted: bool, doubts: &BTreeSet<Doubt>) -> Vec<Sentence> {
    let no_price = say!("unpriced", requests = counted(unpriced, "request"));
    let converted = say!("converted");
    let doubts = doubts.iter().map(|doubt| match doubt {
        Doubt::NoCacheFigures => say!("doubt.noCacheFigures"),
        Doubt::MissingRequests => say!("doubt.missingRequests"),
        Doubt::UnreportedRequest => say!("doubt.unreportedRequest"),
        Doubt::StockWouldCompact => say!("doubt.stockWouldCompact"),
        Doubt::StockCompacted => say!("doubt.stockCompacted"),
        Doubt::AssumedPrices => say!("doubt.assumedPrices"),
        Doubt::UnknownHolidays => say!("doubt.unknownHolidays"),
        Doubt::CutByDsh => say!("doubt.cutByDsh"),
    });
    (unpriced > 0).then_some(no_price).into_iter().chain(is_converted.then_some(converted)).chain(doubts).collect()
}

pub fn rule(name: &str) -> Sentence {
    say!("rule", rules = phrase("rules", name))
}

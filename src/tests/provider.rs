//! A provider with a prefix cache for each model, and the bill of one customer.

use crate::ledger::entry::Usage;

use super::request::Request;

pub const HEADER_TOKENS: u64 = 3000;
pub const OUTPUT_TOKENS: u64 = 200;

#[derive(Clone, Default)]
pub struct Account {
    /// What the cache holds, by model.
    pub seen: Vec<(String, Request)>,
    /// Of the input, in cached tokens of Flash.
    pub cost: f64,
}

impl Account {
    pub fn bill(&mut self, model: &str, request: Request) -> Usage {
        let earlier = self.seen.iter().filter(|(other, _)| other == model);
        let cached = earlier.map(|(_, earlier)| HEADER_TOKENS + request.tokens_shared_with(earlier)).max().unwrap_or(0);
        let sent = HEADER_TOKENS + request.tokens();
        let (hit, miss) = if model == "deepseek-flash" { (1.0, 50.0) } else { (22.0 / 3.0, 220.0) };
        self.cost += cached as f64 * hit + (sent - cached) as f64 * miss;
        self.seen.push((model.into(), request));
        Usage { sent, cached, written: 0, output: OUTPUT_TOKENS }
    }
}

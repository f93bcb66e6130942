//! Follows what changes between stock DSH's requests, to tell `spend` what each was paid for.

use super::log::RequestHeader;
use super::spend::{MissCause, Spend, Stretch};
use super::stock::{self, Stock};
use super::trial::StockRequest;
use crate::dsh::message::{BlockKind, Role};
use crate::dsh::tools::mcp_server;
use crate::history::conversation::logged::tokens_of;
use crate::kind::TextKind;
use crate::ledger::cache::SHORTEST_LIFETIME_MS;
use crate::models::prices::Prices;
use crate::settings::Settings;
use crate::text::tokens::estimate;

#[derive(Default)]
pub struct Meter {
    pub spend: Spend,
    /// What stands before the messages: each part's kind, its tool and our estimate of its tokens.
    header: Vec<(TextKind, String, u64)>,
    header_text: String,
    /// The route of the last request, and when it ended.
    last: Option<(String, u64)>,
    change: Option<MissCause>,
}

impl Meter {
    pub fn see_header(&mut self, RequestHeader { system, tools, .. }: &RequestHeader) {
        let text = serde_json::json!([system, tools]).to_string();
        if std::mem::replace(&mut self.header_text, text) != self.header_text {
            self.change = self.change.or(Some(MissCause::PromptChanged));
        }
        let system = system.as_str().map(|text| (TextKind::SystemPrompt, String::new(), estimate(text)));
        let schema = |tool: &serde_json::Value| {
            (TextKind::ToolSchemas, tool["name"].as_str().unwrap_or_default().into(), estimate(&tool.to_string()))
        };
        self.header = system.into_iter().chain(tools.iter().map(schema)).collect();
    }

    /// DSH has put a message with this role in place of earlier ones.
    pub fn see_replacement(&mut self, role: Role) {
        self.change = if role == Role::Other {
            self.change.or(Some(MissCause::PromptChanged))
        } else {
            Some(MissCause::Compaction)
        };
    }

    fn cause(&self, request: &StockRequest) -> MissCause {
        match (&self.last, self.change) {
            (Some((route, _)), _) if *route != request.route.name() => MissCause::ModelChanged,
            (_, Some(change)) => change,
            (Some((_, ended)), None) if request.started.saturating_sub(*ended) > SHORTEST_LIFETIME_MS => {
                MissCause::Pause
            }
            _ => MissCause::Provider,
        }
    }

    pub fn count(&mut self, stock: &Stock, request: &StockRequest, settings: &Settings) {
        let route = request.route;
        let usage = if request.is_counted { request.usage } else { None };
        let priced = usage
            .and_then(|usage| Some((usage, Prices::at(route, route.tier_for(usage.sent), request.ended, settings)?)));
        let Some(reply) = request.reply else {
            let cost = priced.map(|(usage, prices)| {
                prices.input(usage.sent, usage.cached, usage.written) + prices.output(usage.output)
            });
            return self.spend.add_miss(MissCause::Compaction, &route.provider, cost.unwrap_or_default());
        };
        if let Some((usage, prices)) = priced {
            let thinking =
                reply.blocks.iter().filter(|block| block.kind == BlockKind::Reasoning).map(tokens_of).sum::<u64>();
            self.spend.add_output(
                prices.output(usage.output),
                thinking as f64 / stock::estimate(&reply.blocks).max(1) as f64,
            );
            // The provider's count of the header is shared out by our estimates. A log may lack them.
            let (tokens, is_new) = (stock.tokens_before(0).max(1.0), self.last.is_none());
            let estimated = self.header.iter().map(|(_, _, tokens)| *tokens).sum::<u64>() as f64;
            let part = |(kind, tool, share): (TextKind, _, f64)| Stretch { kind, tool, tokens: tokens * share, is_new };
            let known =
                self.header.iter().map(|(kind, tool, tokens)| (*kind, tool.as_str(), *tokens as f64 / estimated));
            let header = if estimated > 0.0 { known.collect() } else { vec![(TextKind::ToolSchemas, "", 1.0)] };
            let stretches: Vec<_> = header.into_iter().map(part).chain(stock.stretches()).collect();
            self.spend.add_input(&stretches, usage, prices, self.cause(request), &route.provider);
        }
        reply.blocks.iter().for_each(|block| self.see_call(&block.tool));
        (self.last, self.change) = (Some((route.name(), request.ended)), None);
    }

    pub fn see_call(&mut self, tool: &str) {
        self.spend.called_servers.extend(mcp_server(tool).map(str::to_owned));
    }
}

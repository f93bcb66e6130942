//! What stock DSH's bill went on. Every part is money, and the parts add up to the usage in the logs.
//!
//! Text that is new costs what it costs. Text that was sent before is charged at the cached price, and whatever more it
//! cost is a cache miss.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::tools::mcp_server;
use crate::kind::TextKind;
use crate::ledger::cache;
use crate::ledger::entry::Usage;
use crate::models::prices::Prices;
use crate::sentence::{Sentence, say};

/// Smaller tools share one row.
const NAMED_TOOLS: usize = 6;

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum MissCause {
    Pause,
    ModelChanged,
    PromptChanged,
    Compaction,
    /// Nothing in the request.
    Provider,
}

/// A stretch of a request.
pub struct Stretch<'a> {
    pub kind: TextKind,
    /// Whose result or schema it is, if any.
    pub tool: &'a str,
    /// By our estimate. They are scaled to the provider's count.
    pub tokens: f64,
    /// No earlier request held it.
    pub is_new: bool,
}

#[derive(Clone, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Spend {
    pub thinking: f64,
    pub other_output: f64,
    new_results: BTreeMap<String, f64>,
    new_text: BTreeMap<TextKind, f64>,
    resent: BTreeMap<TextKind, f64>,
    pub misses: BTreeMap<MissCause, f64>,
    /// Again, from other angles: the misses with no cause by provider, and tool schemas by MCP server.
    pub missed_by: BTreeMap<String, f64>,
    pub schemas_of: BTreeMap<String, f64>,
    pub called_servers: BTreeSet<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct BillPart {
    pub label: Sentence,
    pub amount: f64,
    /// Of the whole bill.
    pub share: f64,
}

#[derive(Debug, Serialize, TS)]
pub struct BillGroup {
    #[serde(flatten)]
    pub total: BillPart,
    /// The largest first.
    pub parts: Vec<BillPart>,
}

fn add_to<Key: Ord>(sums: &mut BTreeMap<Key, f64>, key: Key, amount: f64) {
    *sums.entry(key).or_default() += amount;
}

fn merge<Key: Clone + Ord>(sums: &mut BTreeMap<Key, f64>, more: &BTreeMap<Key, f64>) {
    more.iter().for_each(|(key, &amount)| add_to(sums, key.clone(), amount));
}

impl Spend {
    pub fn add_output(&mut self, amount: f64, thinking_share: f64) {
        self.thinking += amount * thinking_share;
        self.other_output += amount * (1.0 - thinking_share);
    }

    pub fn add_miss(&mut self, cause: MissCause, provider: &str, amount: f64) {
        add_to(&mut self.misses, cause, amount);
        if cause == MissCause::Provider {
            add_to(&mut self.missed_by, provider.into(), amount);
        }
    }

    /// `stretches` are the whole request, in order. `cause` explains a miss, if it had one.
    pub fn add_input(&mut self, stretches: &[Stretch], usage: Usage, prices: Prices, cause: MissCause, provider: &str) {
        let (sent, cached) = (usage.sent as f64, usage.cached.min(usage.sent) as f64);
        let scale = sent / stretches.iter().map(|stretch| stretch.tokens).sum::<f64>();
        let hit = prices.input(1, 1, 0);
        let surcharge = (prices.input(usage.sent, usage.cached, usage.written) - sent * hit) / (sent - cached).max(1.0);
        let old = stretches.iter().filter(|stretch| !stretch.is_new).map(|stretch| stretch.tokens * scale).sum::<f64>();
        let was_lost = cache::was_lost(usage.cached, old as u64);
        let (mut end, mut missed) = (0.0, 0.0);
        for &Stretch { kind, tool, tokens, is_new } in stretches {
            let tokens = tokens * scale;
            end += tokens;
            let uncached = (end - cached).clamp(0.0, tokens);
            let at_first_sight = if is_new || !was_lost { uncached } else { 0.0 };
            let (new_cost, miss_cost) = (at_first_sight * (hit + surcharge), (uncached - at_first_sight) * surcharge);
            missed += miss_cost;
            add_to(&mut self.resent, kind, (tokens - at_first_sight) * hit);
            if matches!(kind, TextKind::FileReads | TextKind::OtherResults) && new_cost > 0.0 {
                add_to(&mut self.new_results, tool.into(), new_cost);
            } else {
                add_to(&mut self.new_text, kind, new_cost);
            }
            if kind == TextKind::ToolSchemas
                && let Some(server) = mcp_server(tool)
            {
                add_to(&mut self.schemas_of, server.into(), tokens * hit + uncached * surcharge);
            }
        }
        self.add_miss(cause, provider, missed);
    }

    pub fn add(&mut self, other: &Self) {
        self.thinking += other.thinking;
        self.other_output += other.other_output;
        merge(&mut self.new_results, &other.new_results);
        merge(&mut self.new_text, &other.new_text);
        merge(&mut self.resent, &other.resent);
        merge(&mut self.misses, &other.misses);
        merge(&mut self.missed_by, &other.missed_by);
        merge(&mut self.schemas_of, &other.schemas_of);
        self.called_servers.extend(other.called_servers.iter().cloned());
    }

    pub fn total(&self) -> f64 {
        let input = self.new_results.values().chain(self.new_text.values()).chain(self.resent.values());
        self.thinking + self.other_output + input.chain(self.misses.values()).sum::<f64>()
    }

    pub fn groups(&self) -> Vec<BillGroup> {
        let total = self.total();
        let part = |(label, amount): (Sentence, f64)| BillPart { label, amount, share: amount / total };
        let group = |label, parts: Vec<(Sentence, f64)>| {
            let mut parts: Vec<_> = parts.into_iter().filter(|&(_, amount)| amount > 0.0).map(part).collect();
            parts.sort_by(|a, b| b.amount.total_cmp(&a.amount));
            BillGroup { total: part((label, parts.iter().map(|part| part.amount).sum())), parts }
        };
        let mut tools: Vec<_> =
            self.new_results.iter().map(|(tool, &amount)| (Sentence::verbatim(tool), amount)).collect();
        tools.sort_by(|a, b| b.1.total_cmp(&a.1));
        let others = tools.split_off(tools.len().min(NAMED_TOOLS)).iter().map(|(_, amount)| amount).sum();
        tools.push((say!("spend.otherTools"), others));
        tools.push((say!("spend.otherText"), self.new_text.values().sum()));
        let output = vec![(TextKind::Thinking.label(), self.thinking), (say!("spend.answers"), self.other_output)];
        let groups = [
            group(say!("spend.output"), output),
            group(say!("spend.new"), tools),
            group(say!("spend.resent"), self.resent.iter().map(|(kind, &it)| (kind.label(), it)).collect()),
            group(say!("spend.misses"), self.misses.iter().map(|(cause, &it)| (cause.label(), it)).collect()),
        ];
        groups.into_iter().filter(|group| !group.parts.is_empty()).collect()
    }
}

impl MissCause {
    fn label(self) -> Sentence {
        match self {
            Self::Pause => say!("miss.pause"),
            Self::ModelChanged => say!("miss.model"),
            Self::PromptChanged => say!("miss.prompt"),
            Self::Compaction => say!("miss.compaction"),
            Self::Provider => say!("miss.provider"),
        }
    }
}

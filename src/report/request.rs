//! What the next request is made of, as it would be sent.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::dsh::message::Role;
use crate::history::conversation::call::Position;
use crate::history::sweep::scene::Scene;
use crate::kind::TextKind;
use crate::ledger::entry::Memory;
use crate::models::prices::Prices;
use crate::sentence::Sentence;

/// How many results are named.
const COSTLIEST_RESULTS: usize = 5;

#[derive(Debug, Serialize, TS)]
pub struct RequestPart {
    pub label: Sentence,
    pub tokens: i64,
    /// The money that each request pays to send it from the cache. Null with no price.
    pub amount: Option<f64>,
}

/// Both lists have the largest first. They are empty until the provider has counted a request.
#[derive(Debug, Default, Serialize, TS)]
pub struct Makeup {
    pub kinds: Vec<RequestPart>,
    pub results: Vec<RequestPart>,
}

pub fn of(Scene { conversation, view, .. }: Scene, memory: &Memory, prices: Option<Prices>) -> Makeup {
    if memory.last.is_none() {
        return Makeup::default();
    }
    let (mut kinds, mut results) = (BTreeMap::from([(TextKind::ToolSchemas, memory.overhead())]), Vec::new());
    for (index, message) in conversation.messages.iter().enumerate().filter(|&(index, _)| !view.messages[index].dropped)
    {
        let shows_files = conversation.call_of(message).is_some_and(|call| call.shows_files());
        for (block, content) in message.blocks.iter().enumerate() {
            let at = Position { message: index, block };
            let tokens =
                memory.scaled(view.change(at).map_or(conversation.tokens_at(at), |change| change.tokens) as i64);
            *kinds.entry(TextKind::of(message.role, content.kind, shows_files)).or_default() += tokens;
            results.extend((message.role == Role::Tool).then_some((at, tokens)));
        }
    }
    let part = |label, tokens: i64| RequestPart {
        label,
        tokens,
        amount: prices.map(|prices| prices.input(1, 1, 0) * tokens as f64),
    };
    let mut kinds: Vec<_> =
        kinds.into_iter().filter(|&(_, tokens)| tokens > 0).map(|(kind, tokens)| part(kind.label(), tokens)).collect();
    kinds.sort_by_key(|part| -part.tokens);
    results.sort_by_key(|&(_, tokens)| -tokens);
    let results = results.into_iter().take(COSTLIEST_RESULTS).map(|(at, tokens)| {
        let (tool, label) = conversation.describe(at);
        part(Sentence::verbatim(&format!("{tool} {label}")), tokens)
    });
    Makeup { kinds, results: results.collect() }
}

//! What a conversation's replies show of the models that made them.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

/// What we read of a reply's `replayState`. Each adapter gives that a shape of its own, so none is refused.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(from = "Value")]
pub struct Wire {
    /// pi-ai's name for the API, or else the kind of DSH's adapter.
    pub api: Box<str>,
    pub has_thinking: bool,
    pub is_signed: bool,
}

impl From<Value> for Wire {
    fn from(state: Value) -> Self {
        let response = &state["response"];
        let thinking = || state["blocks"].as_array().into_iter().flatten().filter(|block| block["type"] == "reasoning");
        Self {
            api: response["api"].as_str().or(response["kind"].as_str()).unwrap_or_default().into(),
            has_thinking: thinking().next().is_some(),
            is_signed: thinking().any(|block| block["thinkingSignature"].as_str().is_some_and(|it| !it.is_empty())),
        }
    }
}

const DEEPSEEK_API: &str = "deepseek-messages";
/// The APIs by which Claude is served with its signatures, perhaps under an alias.
const CLAUDE_APIS: [&str; 2] = ["anthropic-messages", "bedrock-converse-stream"];

/// A later kind outweighs an earlier one.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Evidence {
    DeepSeeksApi,
    AnotherApi,
    /// On one of Claude's APIs, with no thinking so far.
    MaySign,
    DoesNotSign,
    Signs,
}

/// By the name of the route.
#[derive(Default)]
pub struct Replies(FxHashMap<Box<str>, Evidence>);

impl Replies {
    /// Whether the reply showed something new.
    pub fn see(&mut self, route: &str, wire: Option<&Wire>) -> bool {
        let evidence = match wire {
            Some(Wire { api, .. }) if &**api == DEEPSEEK_API => Evidence::DeepSeeksApi,
            Some(Wire { api, has_thinking, is_signed }) if CLAUDE_APIS.contains(&&**api) => {
                match (is_signed, has_thinking) {
                    (true, _) => Evidence::Signs,
                    (false, true) => Evidence::DoesNotSign,
                    (false, false) => Evidence::MaySign,
                }
            }
            Some(_) => Evidence::AnotherApi,
            // A reply that was broken off has no state.
            None => return false,
        };
        let is_new = self.of(route) < Some(evidence);
        if is_new {
            self.0.insert(route.into(), evidence);
        }
        is_new
    }

    pub fn of(&self, route: &str) -> Option<Evidence> {
        self.0.get(route).copied()
    }
}

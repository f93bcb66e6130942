//! The figures behind `/diet`, the panel and the tab. `host/api.d.ts` describes each.

use serde_json::{Map, Value, json};

use super::record::Rule;
use super::session::Session;

impl Session {
    pub fn report(&self) -> Value {
        let Self { context, ledger, .. } = self;
        let (counters, output) = (&ledger.counters, &ledger.counters.output);
        let saved: Map<_, _> =
            Rule::ALL.iter().zip(counters.saved).map(|(rule, saved)| (rule.name().into(), saved.into())).collect();
        let requests = (counters.requests + 1).saturating_sub(counters.series.len() as u64)..;
        let series = counters.series.iter().zip(requests).map(|((stock, sent, sweep), request)| {
            json!({ "request": request, "stock": stock, "sent": sent, "sweep": sweep })
        });
        let rules_on = Rule::ALL.into_iter().filter(|rule| rule.is_on(&context.settings));
        let paused = rules_on.filter_map(|rule| Some(json!({ "rule": rule, "reason": context.pause(rule)? })));
        let (ours, stock) = ledger.costs(context.settings.cache_miss_ratio);
        json!({
            "enabled": context.settings.enabled,
            "requests": counters.requests,
            "saving": (stock > 0).then(|| 1.0 - ours as f64 / stock as f64),
        "cost": { "ours": ours, "stock": stock },
            "tokens": counters.tokens,
            "results": {
                "inspected": counters.inspected,
                "charsIn": output.chars_in,
                "charsOut": output.chars_out,
                "tokensIn": output.tokens_in,
                "tokensOut": output.tokens_out,
            },
            "outputChars": { "normalized": output.normalized, "folded": output.folded, "cut": output.cut },
            "savedByRule": saved,
            "sweeps": counters.sweeps,
            "series": series.collect::<Vec<_>>(),
            "outlook": self.planner().outlook(),
            "paused": paused.collect::<Vec<_>>(),
        })
    }
}

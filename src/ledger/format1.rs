//! Reads a ledger of format 1: one JSON object of totals. It is never rewritten, and later entries count on from it.

use std::collections::{BTreeMap, VecDeque};

use serde::Deserialize;
use serde_json::Value;

use super::counters::{Counters, Point};
use super::entry::{Input, LastRequest, Memory, OutputNote, RequestRow, Sizes, Snapshot, TrimmedOutput, Usage};
use super::slot::Tokens;
use crate::error::StoredError;
use crate::models::route::Route;

/// The order of `saved`.
const RULES: [&str; 6] = ["output", "repeats", "thinking", "results", "terminal", "middle"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Format1Ledger {
    format: u64,
    counters: StoredCounters,
    outputs: BTreeMap<String, (i64, i64, Option<String>)>,
    last: Option<(StoredEstimate, u64)>,
    counted: u64,
    estimated: u64,
    empty_replies: VecDeque<bool>,
    snapshots: Vec<(String, Value)>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredCounters {
    requests: u64,
    sweeps: u64,
    tokens: Tokens,
    inspected: u64,
    output: OutputNote,
    saved: Vec<i64>,
    series: Vec<(u64, u64, bool)>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredEstimate {
    route: Route,
    sent: i64,
    logged: i64,
}

pub fn read(text: &str) -> Result<(Counters, Memory), StoredError> {
    let stored: Format1Ledger = serde_json::from_str(text)?;
    if stored.format != 1 {
        return Err(StoredError::UnknownFormat { found: stored.format, newest: 1 });
    }
    let StoredCounters { requests, sweeps, tokens, inspected, output, saved, series } = stored.counters;
    let numbers = (requests + 1).saturating_sub(series.len() as u64)..;
    let series = series.into_iter().zip(numbers).map(|((stock, sent, sweep), request)| Point {
        request,
        stock,
        sent,
        sweep,
        is_fetch_back: false,
    });
    let saved = RULES.map(str::to_owned).into_iter().zip(saved).collect();
    let outputs = stored.outputs.into_iter();
    let memory = Memory {
        outputs: outputs
            .map(|(id, (tokens_in, tokens_out, file))| (id, TrimmedOutput { tokens_in, tokens_out, file }))
            .collect(),
        last: stored.last.map(|(StoredEstimate { route, sent, logged }, counted)| LastRequest {
            route,
            estimate: Sizes { sent, logged },
            counted,
            ..LastRequest::default()
        }),
        counted: stored.counted,
        estimated: stored.estimated,
        empty_replies: stored.empty_replies,
        snapshots: stored
            .snapshots
            .into_iter()
            .map(|(command_id, report)| Snapshot { command_id, report, answer: None })
            .collect(),
        ..Memory::default()
    };
    let series = series.collect();
    Ok((Counters { requests, sweeps, tokens, inspected, output, saved, series, ..Counters::default() }, memory))
}

/// All its requests as one. They have no time and no output, and only the last one's route is known.
pub fn as_row(counters: &Counters, memory: &Memory) -> RequestRow {
    let Tokens { sent, cached, stock, stock_cached } = counters.tokens;
    RequestRow {
        route: memory.last.as_ref().map(|last| last.route.clone()).unwrap_or_default(),
        usage: Usage { sent, cached, ..Usage::default() },
        stock: Input { sent: stock, cached: stock_cached },
        saved: counters.saved.clone(),
        ..RequestRow::default()
    }
}

/// A report that format 1 kept has its saving and its tokens at the top, and no money.
pub fn with_totals(mut report: serde_json::Value) -> serde_json::Value {
    if report.is_object() && report["totals"].is_null() {
        report["totals"] = serde_json::json!({
            "requests": report["requests"],
            "unpriced": report["requests"],
            "inputShare": report["saving"],
            "billShare": null,
            "tokens": report["tokens"],
        });
    }
    report
}

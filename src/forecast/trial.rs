//! One session as it would have gone at one level. It makes the calls that the host makes, and stands in for the
//! provider.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::request::ForecastRequest;
use super::sent::Sent;
use super::sight;
use super::stock::{Stock, StockMessage};
use crate::dsh::message::{Block, BlockKind, Message};
use crate::dsh::tools::ToolKind;
use crate::error::Error;
use crate::history::context::ArchivePlace;
use crate::ledger::entry::{Doubt, Input, RequestRow, Usage};
use crate::ledger::slot::Slot;
use crate::ledger::totals::Tally;
use crate::models::route::Route;
use crate::output::OutputCall;
use crate::preview;
use crate::session::attempts::Purpose;
use crate::session::observe::ReplyOutcome;
use crate::session::prepare::PrepareRequest;
use crate::session::{Session, Surroundings, Update};
use crate::settings::{Level, Settings};

/// Stands for the name of a cut output's file.
const ARCHIVE_FILE: &str = "3f9a1c/0be4127d55aa.txt";

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CallCounts {
    pub calls: u64,
    /// Calls that quoted text which would have been hidden.
    pub blind_calls: u64,
    pub edits: u64,
    pub blind_edits: u64,
    /// The size of the request before each blind call, added up: what one more request for each would send.
    pub blind_request_tokens: u64,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
pub struct BlindCall {
    pub reply: String,
    pub tool: String,
    pub hidden: Vec<String>,
}

#[derive(Clone, Default, Deserialize, Serialize, TS)]
pub struct TrialResult {
    pub tally: Tally,
    pub sweeps: u64,
    pub counts: CallCounts,
    /// Empty unless they were asked for.
    pub blind: Vec<BlindCall>,
}

/// A request that stock DSH made.
pub struct StockRequest<'a> {
    pub purpose: Purpose,
    pub started: u64,
    pub ended: u64,
    pub route: &'a Route,
    /// How many of the messages it held.
    pub length: usize,
    pub usage: Option<Usage>,
    /// The provider reported no cache, and `usage` has the one that we assume.
    pub assumes_cache: bool,
    pub reply: Option<&'a Message>,
    /// False before the period, and for a fork's copy of its parent's requests.
    pub is_counted: bool,
}

/// What a provider has cached of our requests on one route.
struct Cached {
    messages: usize,
    first_changed: Option<usize>,
    /// How many messages at the start have ever gone out as they are logged.
    untrimmed: usize,
}

pub struct Trial {
    session: Session,
    settings: Settings,
    output_file: String,
    lists_blind_calls: bool,
    sent: Sent,
    /// How many of the messages the session has.
    synced: usize,
    caches: BTreeMap<String, Cached>,
    pub result: TrialResult,
}

impl CallCounts {
    pub fn add(&mut self, other: Self) {
        self.calls += other.calls;
        self.blind_calls += other.blind_calls;
        self.edits += other.edits;
        self.blind_edits += other.blind_edits;
        self.blind_request_tokens += other.blind_request_tokens;
    }
}

impl TrialResult {
    pub fn add(&mut self, other: &Self) {
        self.tally.add(&other.tally);
        self.sweeps += other.sweeps;
        self.counts.add(other.counts);
        self.blind.extend(other.blind.iter().cloned());
    }
}

impl Trial {
    pub fn new(request: &ForecastRequest, level: Level) -> Result<Self, Error> {
        let (global, lists_blind_calls) = (request.settings_at(level), request.lists_blind_calls);
        let (settings, mut session) = (Settings::resolve(&global, None)?, Session::default());
        let archive = ArchivePlace { folder: request.archive.clone(), ..ArchivePlace::default() };
        session.configure(Surroundings { global, archive, ..Surroundings::default() })?;
        let (sent, caches, result) = Default::default();
        let output_file = request.archive.clone() + ARCHIVE_FILE;
        Ok(Self { session, settings, output_file, lists_blind_calls, sent, synced: 0, caches, result })
    }

    /// For a new result, `new` is its call and the text that the plugin would have been handed.
    pub fn put(&mut self, range: Range<usize>, stock: &Rc<StockMessage>, new: Option<(&Block, &str)>, time: u64) {
        let trimmed = new.and_then(|(call, text)| self.trim_output(&stock.message, call, text, range.start, time));
        self.synced = self.synced.min(range.start);
        if !range.is_empty() {
            self.caches.values_mut().for_each(|cache| cache.untrimmed = cache.untrimmed.min(range.start));
        }
        self.sent.put(range, stock.clone(), trimmed.map_or_else(|| stock.clone(), StockMessage::new));
    }

    /// What its parent saved is neither counted again, nor there for the fork to spend on a sweep.
    pub fn start_fork(&mut self) {
        self.result = TrialResult::default();
        self.session.forget_spending();
    }

    fn sync(&mut self, length: usize, route: Option<Route>) {
        let keep = std::mem::replace(&mut self.synced, length);
        self.session.update(Update { keep, messages: self.sent.logged_from(keep), route });
    }

    fn trim_output(&mut self, result: &Message, call: &Block, text: &str, length: usize, time: u64) -> Option<Message> {
        let [block @ Block { kind: BlockKind::Text, .. }] = &*result.blocks else { return None };
        self.sync(length, None);
        let arguments = serde_json::from_str(&call.text).unwrap_or_default();
        let is_previewed = text.len() > block.text.len();
        let finished = OutputCall { tool: call.tool.to_string(), arguments, is_previewed, ..OutputCall::default() };
        // As in the plugin, a fault leaves the result as it is.
        let text = preview::trim_text(&mut self.session, &call.id, finished, text, &self.output_file, time).ok()??;
        Some(Message { blocks: [Block { text: text.into(), ..block.clone() }].into(), ..result.clone() })
    }

    pub fn request(&mut self, stock: &Stock, request: &StockRequest) {
        let &StockRequest { purpose, length, route, ended: time, .. } = request;
        self.sync(stock.length(), Some(route.clone()));
        let prepared = self.session.prepare(PrepareRequest {
            purpose,
            length,
            may_plan: true,
            unwritten: BTreeSet::new(),
            time: Some(request.started),
            place: None,
        });
        if let Some(changed) = self.sent.apply(prepared.from, &prepared.edits, stock) {
            for cache in self.caches.values_mut().filter(|cache| changed < cache.messages) {
                cache.first_changed = Some(cache.first_changed.map_or(changed, |first| first.min(changed)));
            }
        }
        let swept = purpose == Purpose::Step && self.session.has_swept_for(prepared.attempt);
        self.result.sweeps += u64::from(swept && request.is_counted);
        let Some(stock_usage) = request.usage else { return };
        let usage = self.usage(stock, request, stock_usage, prepared.attempt.starts_trimmed);
        if request.is_counted {
            let input = Input { sent: stock_usage.sent, cached: stock_usage.cached };
            let doubts = request.assumes_cache.then_some(Doubt::NoCacheFigures).into_iter().collect();
            let row = RequestRow { time, route: route.clone(), usage, stock: input, doubts, ..RequestRow::default() };
            self.result.tally.add(&Tally::priced(&Slot::of(&row, u64::from(purpose == Purpose::Step)), &self.settings));
            request.reply.into_iter().for_each(|reply| self.count_calls(stock, reply, usage.sent));
        }
        let says_something = |block: &Block| block.kind != BlockKind::Reasoning;
        self.session.observe(ReplyOutcome {
            time,
            attempt: prepared.attempt,
            fell_back: false,
            finish: "stop".into(),
            failure: None,
            usage: Some(usage),
            said_something: request.reply.is_none_or(|reply| reply.blocks.iter().any(says_something)),
        });
    }

    /// Our request hits the cache as far as stock DSH's did, or up to the first message that we changed.
    fn usage(&mut self, stock: &Stock, request: &StockRequest, usage: Usage, is_trimmed: bool) -> Usage {
        let route = request.route.name();
        let untrimmed = self.caches.get(&route).map_or(0, |cache| cache.untrimmed);
        let first_changed = if is_trimmed {
            self.caches.get(&route).and_then(|cache| cache.first_changed)
        } else {
            self.sent.first_edited().map(|edited| edited.max(untrimmed))
        };
        let removed_before = |index: usize| {
            let removed = self.sent.removed_before(index);
            removed.by_output + if is_trimmed { removed.by_history } else { 0.0 }
        };
        let hit = stock.messages_within(usage.cached).min(request.length);
        let cached = match first_changed.filter(|&changed| changed < hit) {
            Some(changed) => stock.tokens_before(changed) - removed_before(changed),
            None => usage.cached as f64 - removed_before(hit),
        };
        let sent = (usage.sent as f64 - removed_before(request.length)).round() as u64;
        let cached = (cached.round() as u64).min(sent);
        let unwritten = usage.sent - usage.cached - usage.written;
        let written = if usage.written > 0 { (sent - cached).saturating_sub(unwritten) } else { 0 };
        if request.purpose == Purpose::Step {
            let messages = request.length + 1;
            let untrimmed = self.sent.first_edited().unwrap_or(messages).max(untrimmed);
            self.caches.insert(route, Cached { messages, first_changed: None, untrimmed });
        }
        Usage { sent, cached, written, output: usage.output }
    }

    fn count_calls(&mut self, stock: &Stock, reply: &Message, request_tokens: u64) {
        for call in reply.blocks.iter().filter(|block| block.kind == BlockKind::ToolCall) {
            let mut hidden = Vec::new();
            sight::each_quote(call, |quote| {
                let (hash, lost) = (sight::hash(quote), &self.sent.lost);
                hidden.extend((1..=lost.of(hash)).contains(&stock.sight.of(hash)).then(|| quote.to_owned()));
            });
            let is_edit =
                ToolKind::of(&call.tool, &serde_json::from_str(&call.text).unwrap_or_default()) == ToolKind::Edit;
            let [edits, blind_calls] = [is_edit, !hidden.is_empty()].map(u64::from);
            let (blind_edits, blind_request_tokens) = (edits * blind_calls, request_tokens * blind_calls);
            self.result.counts.add(CallCounts { calls: 1, blind_calls, edits, blind_edits, blind_request_tokens });
            if self.lists_blind_calls && !hidden.is_empty() {
                self.result.blind.push(BlindCall { reply: reply.id.to_string(), tool: call.tool.to_string(), hidden });
            }
        }
    }
}

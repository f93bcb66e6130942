//! Plays one session's log, a line at a time, to a trial for each level.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::log::{self, Event, Span, Target};
use super::skip::{Skip, SkipReason};
use super::stock::{Stock, StockMessage};
use super::trial::{StockRequest, Trial, TrialResult};
use super::{ForecastRequest, file};
use crate::dsh::header::Header;
use crate::dsh::message::{Block, BlockKind, Message, NestedCall, Role};
use crate::ledger::entry::Usage;
use crate::models::route::Route;
use crate::session::attempts::Purpose;
use crate::session::stored::StoredLedger;

#[derive(Deserialize, TS)]
pub struct ReplayRequest {
    pub forecast: ForecastRequest,
    /// What the plugin has stored for the session.
    pub ledger: StoredLedger,
}

#[derive(Deserialize, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Replayed {
    /// `levels` is in the order of the request.
    Played {
        header: Header,
        title: String,
        levels: Vec<TrialResult>,
    },
    /// It made no request in the period.
    Idle,
    Skipped(Skip),
}

#[derive(Default)]
pub struct Replay {
    skip: Option<Skip>,
    header: Option<Header>,
    title: String,
    period_start: u64,
    is_in_seed: bool,
    target: Target,
    window: u64,
    step_started: u64,
    stock: Stock,
    /// The calls of the newest reply, and those that its programs have made.
    calls: Vec<Block>,
    nested: BTreeMap<String, Vec<NestedCall>>,
    caching_routes: BTreeSet<String>,
    /// The route of the last request, and how many messages of that request and its reply still stand.
    known: (String, usize),
    trials: Vec<Trial>,
}

/// The header of a log, given the start of its file.
pub fn header_of(start: &[u8]) -> Option<Header> {
    let mut header = None;
    let read = |line: &[u8]| {
        header = log::header(line).ok();
        Ok(false)
    };
    file::read_lines(start, read).ok().and(header)
}

impl Replay {
    pub fn new(ReplayRequest { forecast, ledger }: ReplayRequest) -> Result<Self, String> {
        let trials = forecast.levels.iter().map(|&level| Trial::new(&forecast, level));
        let mut damage = Vec::new();
        let ran_with_diet = !ledger.read(&mut damage).0.slots.is_empty() || !damage.is_empty();
        Ok(Self {
            skip: ran_with_diet.then(|| Skip::new(SkipReason::RanWithDiet, "")),
            period_start: forecast.period.start(),
            trials: trials.collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }

    /// Whether more of the log would be of use.
    pub fn goes_on(&self) -> bool {
        self.skip.is_none()
    }

    /// Takes a whole file, or the next few whole lines.
    pub fn read(&mut self, bytes: &[u8]) {
        if self.goes_on() {
            self.skip = file::read_lines(bytes, |line| self.read_line(line).map(|()| true)).err();
        }
    }

    pub fn finish(self) -> Replayed {
        let levels: Vec<_> = self.trials.into_iter().map(|trial| trial.result).collect();
        match (self.skip, self.header) {
            (Some(skip), _) => Replayed::Skipped(skip),
            (None, None) => Replayed::Skipped(Skip::new(SkipReason::HalfWritten, "it is empty")),
            _ if levels.iter().all(|level| level.tally.requests == 0) => Replayed::Idle,
            (None, Some(header)) => Replayed::Played { header, title: self.title, levels },
        }
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), Skip> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        if self.header.is_none() {
            log::check_format(line)?;
            self.is_in_seed = self.header.insert(log::header(line)?).is_seeded;
            return Ok(());
        }
        let Some((time, event)) = log::event(line)? else { return Ok(()) };
        match event {
            Event::Message { seq, message, replaces, usage } => self.message(time, seq, *message, replaces, usage)?,
            Event::Compaction { end, target, usage } => {
                let length = self.stock.index_of(end).ok_or_else(names_no_message)? + 1;
                self.request(time, self.route_to(&target), length, Some(usage), None);
            }
            Event::Target(target) => self.target = target,
            Event::Window(window) => self.window = window,
            Event::StepStarts => self.step_started = time,
            Event::NestedCall { program, call } => self.nested.entry(program).or_default().push(call),
            Event::Title(title) => self.title = title,
            // The fork of a fork has a copy of its parent's mark too.
            Event::SeedEnds => {
                self.is_in_seed = false;
                self.trials.iter_mut().for_each(|trial| trial.result = TrialResult::default());
            }
        }
        Ok(())
    }

    fn route_to(&self, target: &Target) -> Route {
        let (provider, model) = (target.provider.clone(), target.model.clone());
        Route { provider, model, window: self.window, max_tokens: self.target.max_tokens, ..Route::default() }
    }

    fn message(
        &mut self,
        time: u64,
        seq: u64,
        mut message: Message,
        replaces: Option<Span>,
        usage: Option<Usage>,
    ) -> Result<(), Skip> {
        let end = self.stock.length();
        let range = replaces.map_or(Some(end..end), |span| self.stock.range_of(span)).ok_or_else(names_no_message)?;
        if message.role == Role::Assistant && replaces.is_none() {
            self.request(time, self.route_to(&self.target), end, usage, Some(&message));
            self.calls = message.blocks.iter().filter(|block| block.kind == BlockKind::ToolCall).cloned().collect();
            // DSH does not send an empty reply back.
            if message.blocks.is_empty() {
                self.known.1 = end;
                return Ok(());
            }
        }
        if message.role == Role::Tool {
            message.nested = Some(self.nested.remove(&*message.call_id).unwrap_or_default());
        }
        let is_new_result = message.role == Role::Tool && replaces.is_none();
        let call = self.calls.iter().find(|call| is_new_result && call.id == message.call_id);
        if call.is_some()
            && message.blocks.iter().any(|block| crate::marker::output::archive_path(&block.text).is_some())
        {
            return Err(Skip::new(SkipReason::RanWithDiet, ""));
        }
        let logged = StockMessage::new(message);
        self.trials.iter_mut().for_each(|trial| trial.put(range.clone(), &logged, call, time));
        if replaces.is_some() {
            self.known.1 = self.known.1.min(range.start);
        }
        self.stock.put(range, seq, logged);
        Ok(())
    }

    /// A request with no reply is a compaction's.
    fn request(&mut self, ended: u64, route: Route, length: usize, mut usage: Option<Usage>, reply: Option<&Message>) {
        let name = route.name();
        self.stock.measure(&name, usage.filter(|_| reply.is_some()));
        if usage.is_some_and(|usage| usage.cached + usage.written > 0) {
            self.caching_routes.insert(name.clone());
        }
        let assumes_cache = !self.caching_routes.contains(&name) && self.known.0 == name;
        if let Some(usage) = usage.as_mut().filter(|_| assumes_cache) {
            usage.cached = (self.stock.tokens_before(self.known.1.min(length)) as u64).min(usage.sent);
        }
        let (purpose, started) =
            if reply.is_some() { (Purpose::Step, self.step_started) } else { (Purpose::Compaction, ended) };
        let is_counted = !self.is_in_seed && ended >= self.period_start;
        let request =
            StockRequest { purpose, started, ended, route: &route, length, usage, assumes_cache, reply, is_counted };
        self.trials.iter_mut().for_each(|trial| trial.request(&self.stock, &request));
        if reply.is_some() {
            self.known = (name, length + 1);
        }
    }
}

fn names_no_message() -> Skip {
    Skip::new(SkipReason::Damaged, "an event replaces messages that the log lacks")
}

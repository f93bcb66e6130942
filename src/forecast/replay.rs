//! Plays one session's log, a line at a time, to a trial for each level.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::file;
use super::log::{self, Event, EventRange, ModelChoice, Offloaded};
use super::meter::Meter;
use super::request::ForecastRequest;
use super::skip::{Skip, SkipReason};
use super::spend::Spend;
use super::stock::{AnsweredCall, Stock, StockMessage};
use super::trial::{StockRequest, Trial, TrialResult};
use crate::dsh::header::Header;
use crate::dsh::message::{Block, BlockKind, Message, NestedCall, Role};
use crate::dsh::tools::{Invocation, Prints};
use crate::dsh::{spill, status};
use crate::error::Error;
use crate::ledger::entry::{Doubt, Usage};
use crate::marker::output;
use crate::models::route::{Listed, Route};
use crate::session::attempts::Purpose;
use crate::session::stored::StoredLedger;
use crate::settings::Settings;

/// About what is replayed in a few milliseconds, after which the host's event loop gets a turn.
const SLICE_BYTES: usize = 32 << 10;

/// What only the host can look up. A replay leaves a null for each that it lacked, and is played again if any is found.
#[derive(Clone, Default, Deserialize, Serialize, TS)]
pub struct Lookups {
    /// By the name of a route.
    prices: BTreeMap<String, Option<Listed>>,
    /// The text of DSH's spill files, by path.
    spills: BTreeMap<String, Option<String>>,
}

#[derive(Deserialize, TS)]
pub struct ReplayRequest {
    pub forecast: ForecastRequest,
    /// What the plugin has stored for the session.
    pub ledger: StoredLedger,
    pub lookups: Lookups,
}

#[derive(Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    pub header: Header,
    pub title: String,
    pub first_time: u64,
    pub last_time: u64,
    /// In the order of the request.
    pub levels: Vec<TrialResult>,
    pub spend: Spend,
    pub lacking: Lookups,
}

#[derive(Deserialize, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Replayed {
    Played(Box<Played>),
    /// It made no request in the period.
    Idle,
    Skipped(Skip),
}

#[derive(Default)]
pub struct Replay {
    settings: Settings,
    lookups: Lookups,
    /// What has come of the log, and how much of that has been played.
    unread: (Vec<u8>, usize),
    skip: Option<Skip>,
    header: Option<Header>,
    title: String,
    period_start: u64,
    /// From this time the session ran with the plugin, and its usage no longer shows what stock DSH costs.
    diet_start: Option<u64>,
    has_reached_diet: bool,
    /// When the first and the last request that count ended.
    times: Option<(u64, u64)>,
    is_in_seed: bool,
    seed_length: Option<u64>,
    target: ModelChoice,
    window: u64,
    step_started: u64,
    stock: Stock,
    meter: Meter,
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
        header = header.take().or(log::header(line).ok());
        Ok(false)
    };
    file::read_lines(start, usize::MAX, read).ok().and(header)
}

impl Replay {
    pub fn new(ReplayRequest { forecast, ledger, lookups }: ReplayRequest) -> Result<Self, Error> {
        let trials = forecast.levels.iter().map(|&level| Trial::new(&forecast, level));
        let mut damage = Vec::new();
        let ledger = ledger.read(&mut damage).0;
        Ok(Self {
            settings: Settings::resolve(&forecast.settings, None)?,
            lookups,
            diet_start: if damage.is_empty() && ledger.lost_entries == 0 { ledger.first_time } else { Some(0) },
            period_start: forecast.period.start(),
            trials: trials.collect::<Result<_, _>>()?,
            ..Self::default()
        })
    }

    /// Takes a whole file or the next whole lines, and plays a slice. While that leaves some, it is called with
    /// nothing.
    pub fn read(&mut self, bytes: &[u8]) -> bool {
        let (file, start) = if bytes.is_empty() { std::mem::take(&mut self.unread) } else { (bytes.to_vec(), 0) };
        if self.skip.is_some() || self.has_reached_diet {
            return false;
        }
        let play = |line: &[u8]| self.read_line(line).map(|()| !self.has_reached_diet);
        match file::read_lines(&file[start..], SLICE_BYTES, play) {
            Ok(used) => self.unread = (file, start + used),
            Err(skip) => self.skip = Some(skip),
        }
        self.unread.1 < self.unread.0.len()
    }

    pub fn finish(mut self) -> Replayed {
        self.lookups.prices.retain(|_, found| found.is_none());
        self.lookups.spills.retain(|_, found| found.is_none());
        match (self.skip, self.header.zip(self.times)) {
            (Some(skip), _) => Replayed::Skipped(skip),
            (None, None) if self.has_reached_diet => Replayed::Skipped(Skip::new(SkipReason::RanWithDiet, "")),
            (None, None) => Replayed::Idle,
            (None, Some((header, (first_time, last_time)))) => Replayed::Played(Box::new(Played {
                header,
                title: self.title,
                first_time,
                last_time,
                levels: self.trials.into_iter().map(|trial| trial.result).collect(),
                spend: self.meter.spend,
                lacking: self.lookups,
            })),
        }
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), Skip> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        if self.header.is_none() {
            self.seed_length = log::check_format(line)?;
            let header = self.header.insert(log::header(line)?);
            header.is_seeded |= self.seed_length.is_some();
            self.is_in_seed = header.is_seeded;
            return Ok(());
        }
        let Some((seq, time, event)) = log::event(line)? else { return Ok(()) };
        if self.seed_length.take_if(|&mut length| seq >= length).is_some() {
            self.end_seed();
        }
        self.has_reached_diet |= self.diet_start.is_some_and(|start| time >= start);
        match event {
            _ if self.has_reached_diet => {}
            Event::Message { message, replaces, usage } => self.message(time, seq, *message, replaces, usage)?,
            Event::Compaction { end, target, usage } => {
                let length = self.stock.index_of(end).ok_or_else(names_no_message)? + 1;
                self.request(time, &target, length, Some(usage), None);
            }
            Event::Header(header) => {
                self.meter.see_header(&header);
                self.target = header.config;
            }
            Event::Offload(targets) => targets.iter().try_for_each(|target| self.offload(time, target))?,
            Event::Window(window) => self.window = window,
            Event::StepStarts => self.step_started = time,
            Event::NestedCall { program, call } => {
                self.meter.see_call(&call.tool);
                self.nested.entry(program).or_default().push(call);
            }
            Event::Title(title) => self.title = title,
            // The fork of a fork has a copy of its parent's mark too.
            Event::SeedEnds => self.end_seed(),
        }
        Ok(())
    }

    fn end_seed(&mut self) {
        (self.is_in_seed, self.times, self.meter.spend) = Default::default();
        self.trials.iter_mut().for_each(Trial::start_fork);
    }

    fn offload(&mut self, time: u64, &Offloaded { seq, ref image_indexes }: &Offloaded) -> Result<(), Skip> {
        let mut message = self.stock.message(self.stock.index_of(seq).ok_or_else(names_no_message)?).clone();
        // An image that has been offloaded keeps its id, and its place in the count.
        let images =
            message.blocks.iter_mut().filter(|block| block.kind != BlockKind::ToolCall && !block.id.is_empty());
        images
            .enumerate()
            .filter(|(at, _)| image_indexes.contains(at))
            .for_each(|(_, image)| image.kind = BlockKind::Other);
        self.message(time, seq, message, Some(EventRange { start: seq, end: seq }), None)
    }

    fn message(
        &mut self,
        time: u64,
        seq: u64,
        mut message: Message,
        replaces: Option<EventRange>,
        usage: Option<Usage>,
    ) -> Result<(), Skip> {
        let end = self.stock.length();
        let range = replaces.map_or(Some(end..end), |span| self.stock.range_of(span)).ok_or_else(names_no_message)?;
        if message.role == Role::Assistant && replaces.is_none() {
            self.request(time, &self.target.clone(), end, usage, Some(&message));
            self.calls = message.blocks.iter().filter(|block| block.kind == BlockKind::ToolCall).cloned().collect();
            // DSH does not send an empty reply back.
            if message.blocks.is_empty() {
                self.known.1 = end;
                return Ok(());
            }
        }
        let is_new_result = message.role == Role::Tool && replaces.is_none();
        if is_new_result {
            message.nested = Some(self.nested.remove(&*message.call_id).unwrap_or_default());
            // A marker here is older than the ledger, so we cannot tell which requests were trimmed.
            if message.blocks.iter().any(|block| output::has_marker(&block.text)) {
                return Err(Skip::new(SkipReason::RanWithDiet, ""));
            }
        }
        let call = self.calls.iter().find(|call| is_new_result && call.id == message.call_id).cloned();
        let text = call.as_ref().and(message.blocks.first()).map(|block| self.before_dsh_cut(&block.text));
        let source = call.as_ref().map(|call| {
            let prints = Invocation::new(&call.tool, &serde_json::from_str(&call.text).unwrap_or_default()).prints();
            AnsweredCall { tool: call.tool.clone(), shows_files: prints != Prints::Nothing }
        });
        if replaces.is_some() {
            self.known.1 = self.known.1.min(range.start);
            self.meter.see_replacement(message.role);
        }
        let logged = StockMessage::new(message);
        self.trials
            .iter_mut()
            .for_each(|trial| trial.put(range.clone(), &logged, call.as_ref().zip(text.as_deref()), time));
        self.stock.put(range, seq, logged, source);
        Ok(())
    }

    /// As much of a result as can still be had.
    fn before_dsh_cut(&mut self, logged: &str) -> String {
        let spill = spill::read(logged);
        let cut = spill.as_ref().map(|spill| (&*spill.ends, &*spill.path));
        let whole = cut.and_then(|(_, path)| self.lookups.spills.entry(path.into()).or_default().clone());
        if whole.as_deref().map_or(cut.is_some() || status::is_truncated(logged), status::is_truncated) {
            self.trials.iter_mut().for_each(|trial| trial.result.tally.doubts.extend([Doubt::CutByDsh]));
        }
        whole.unwrap_or_else(|| cut.map_or(logged, |(ends, _)| ends).into())
    }

    /// A request with no reply is a compaction's.
    fn request(
        &mut self,
        ended: u64,
        target: &ModelChoice,
        length: usize,
        mut usage: Option<Usage>,
        reply: Option<&Message>,
    ) {
        let (provider, model) = (target.provider.clone(), target.model.clone());
        let mut route =
            Route { provider, model, window: self.window, max_tokens: self.target.max_tokens, ..Route::default() };
        let name = route.name();
        route.listed = self.lookups.prices.entry(name.clone()).or_default().clone();
        self.stock.measure(&name, if reply.is_some() { usage } else { None });
        if usage.is_some_and(|usage| usage.cached + usage.written > 0) {
            self.caching_routes.insert(name.clone());
        }
        let assumes_cache = !self.caching_routes.contains(&name) && self.known.0 == name;
        if assumes_cache && let Some(usage) = &mut usage {
            usage.cached = (self.stock.tokens_before(self.known.1.min(length)) as u64).min(usage.sent);
        }
        let (purpose, started) =
            if reply.is_some() { (Purpose::Step, self.step_started) } else { (Purpose::Compaction, ended) };
        let is_counted = !self.is_in_seed && ended >= self.period_start;
        let request =
            StockRequest { purpose, started, ended, route: &route, length, usage, assumes_cache, reply, is_counted };
        self.trials.iter_mut().for_each(|trial| trial.request(&self.stock, &request));
        self.meter.count(&self.stock, &request, &self.settings);
        if reply.is_some() {
            self.known = (name, length + 1);
            self.stock.mark_as_sent();
            if is_counted && usage.is_some() {
                self.times.get_or_insert((ended, ended)).1 = ended;
            }
        }
    }
}

fn names_no_message() -> Skip {
    Skip::new(SkipReason::Damaged, "an event replaces messages that the log lacks")
}

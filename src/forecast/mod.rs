//! Tells what the plugin would have saved on sessions that ran without it, on _stock_ DSH.
//!
//! 1. A _replay_ reads one session's log (`file`, `log`) and rebuilds what stock DSH sent (`stock`).
//! 2. A _trial_ takes those messages through a real session at one level, and works out what the provider would have
//!    counted for what is then `sent`. Stock DSH's cost is no estimate: it is the usage in the log.
//! 3. A [`Forecaster`] adds the replays up. It is apart from them, so that a panic costs one session and not the sum.
//!
//! `spend` says what stock DSH's bill went on, and `advice` what a person can do about it. Recorded replies cannot
//! react to a trim, so `sight` counts the _blind_ calls: those that quote text which the plugin would have hidden.

mod advice;
mod file;
mod log;
mod meter;
pub mod replay;
pub mod request;
mod sent;
mod sight;
pub mod skip;
mod spend;
mod stock;
pub mod trial;

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::duration::DAY_MS;
use crate::error::Error;
use crate::ledger::overview::root_of;
use crate::ledger::totals::Totals;
use crate::sentence::Sentence;
use crate::settings::{Level, Settings};
use replay::{Played, Replayed};
use request::ForecastRequest;
use skip::{Skip, SkippedLog};
use spend::{BillGroup, Spend};
use trial::{BlindCall, CallCounts, TrialResult};

/// How many sessions are named as gaining most, and as losing most.
const NAMED_SESSIONS: usize = 5;

/// With its subagents.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionForecast {
    pub id: String,
    pub title: String,
    pub workspace: String,
    pub is_fork: bool,
    pub last_time: u64,
    pub totals: Totals,
}

#[derive(Debug, Serialize, TS)]
pub struct LevelForecast {
    pub level: Level,
    pub totals: Totals,
    pub sweeps: u64,
    #[serde(flatten)]
    pub counts: CallCounts,
    pub blind: Vec<BlindCall>,
    /// The largest first.
    pub gains: Vec<SessionForecast>,
    pub losses: Vec<SessionForecast>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Forecast {
    /// Those that made a request in the period. A subagent counts with its parent.
    pub sessions: u64,
    pub levels: Vec<LevelForecast>,
    /// What stock DSH's bill went on. Empty with no price.
    pub breakdown: Vec<BillGroup>,
    pub findings: Vec<Sentence>,
    pub recommendation: Vec<Sentence>,
    pub skipped: Vec<SkippedLog>,
    /// One sentence for each reason.
    pub skipped_because: Vec<Sentence>,
}

pub struct Forecaster {
    settings: Settings,
    levels: Vec<Level>,
    played: Vec<Played>,
    skipped: Vec<SkippedLog>,
}

impl Forecaster {
    pub fn new(request: &ForecastRequest) -> Result<Self, Error> {
        let settings = Settings::resolve(&request.settings, None)?;
        Ok(Self { settings, levels: request.levels.clone(), played: Vec::new(), skipped: Vec::new() })
    }

    /// `name` is how a person would find the log.
    pub fn add(&mut self, name: String, replayed: Replayed) {
        match replayed {
            Replayed::Idle => {}
            Replayed::Skipped(Skip { reason, cause }) => self.skipped.push(SkippedLog { name, reason, cause }),
            Replayed::Played(played) => self.played.push(*played),
        }
    }

    /// Each session, followed by its subagents.
    fn families(&self) -> Vec<Vec<&Played>> {
        let headers = self.played.iter().map(|played| (played.header.id.as_str(), &played.header)).collect();
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for played in &self.played {
            let root = root_of(&played.header.id, &headers);
            let family = families.entry(root).or_default();
            family.insert(if played.header.id == root { 0 } else { family.len() }, played);
        }
        families.into_values().collect()
    }

    fn at_level(&self, index: usize, families: &[Vec<&Played>]) -> LevelForecast {
        let (mut all, mut sessions) = (TrialResult::default(), Vec::new());
        for family in families {
            let mut own = TrialResult::default();
            family.iter().for_each(|played| own.add(&played.levels[index]));
            all.add(&own);
            let Played { header, title, last_time, .. } = family[0];
            sessions.push(SessionForecast {
                id: header.id.clone(),
                title: title.clone(),
                workspace: header.cwd.clone(),
                is_fork: header.is_seeded,
                last_time: *last_time,
                totals: own.tally.totals(&self.settings),
            });
        }
        sessions.sort_by(|a, b| a.totals.by_saving(&b.totals));
        let gains = sessions.iter().filter(|session| session.totals.input_share > Some(0.0));
        let losses = sessions.iter().rev().filter(|session| session.totals.is_loss);
        LevelForecast {
            level: self.levels[index],
            totals: all.tally.totals(&self.settings),
            gains: gains.take(NAMED_SESSIONS).cloned().collect(),
            losses: losses.take(NAMED_SESSIONS).cloned().collect(),
            sweeps: all.sweeps,
            counts: all.counts,
            blind: all.blind,
        }
    }

    pub fn finish(self) -> Forecast {
        let families = self.families();
        let levels: Vec<_> = (0..self.levels.len()).map(|index| self.at_level(index, &families)).collect();
        let mut spend = Spend::default();
        self.played.iter().for_each(|played| spend.add(&played.spend));
        let first = self.played.iter().map(|played| played.first_time).min().unwrap_or_default();
        let last = self.played.iter().map(|played| played.last_time).max().unwrap_or_default();
        let totals: Vec<_> = levels.iter().map(|level| (level.level, &level.totals)).collect();
        Forecast {
            sessions: families.len() as u64,
            breakdown: spend.groups(),
            findings: advice::findings(&spend, self.settings.currency),
            recommendation: advice::recommendation(&totals, last.saturating_sub(first) / DAY_MS + 1),
            skipped_because: skip::sentences(&self.skipped),
            skipped: self.skipped,
            levels,
        }
    }
}

//! What the plugin would have saved on sessions that ran without it.
//!
//! 1. A [`replay::Replay`] reads one session's log (`file`, `log`) and rebuilds what stock DSH sent (`stock`).
//! 2. For each level, a `trial` takes those messages through a real session, and works out what the provider would have
//!    counted for what is then `sent`. Stock DSH's cost is no estimate: it is the usage in the log.
//! 3. A [`Forecaster`] adds the replays up. It is apart from them, so that a panic costs one session and not the sum.
//!
//! The recorded replies cannot react to a trim, so `sight` counts the calls that might have gone otherwise.

mod file;
mod log;
pub mod replay;
mod sent;
mod sight;
pub mod skip;
mod stock;
pub mod trial;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ledger::overview::Period;
use crate::ledger::totals::Totals;
use crate::settings::{Level, Settings, SettingsPatch};
use replay::Replayed;
use skip::Skip;
use trial::{BlindCall, CallCounts, TrialResult};

/// How many sessions are named as gaining most, and as losing most.
const NAMED_SESSIONS: usize = 5;

#[derive(Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForecastRequest {
    pub period: Period,
    /// An option that is set here wins over each level, as it does in the plugin.
    pub settings: SettingsPatch,
    /// The archive's folder, with its last separator. Markers name it, so its length counts. Nothing is written there.
    #[serde(default = "usual_archive")]
    #[ts(as = "Option<String>", optional)]
    pub archive: String,
    /// Without it, all.
    #[serde(default = "all_levels")]
    #[ts(as = "Option<Vec<Level>>", optional)]
    pub levels: Vec<Level>,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub lists_blind_calls: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SessionForecast {
    pub id: String,
    pub title: String,
    pub workspace: String,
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
pub struct SkippedLog {
    pub name: String,
    #[serde(flatten)]
    pub skip: Skip,
}

#[derive(Debug, Serialize, TS)]
pub struct Forecast {
    /// Those that were replayed, and made a request in the period.
    pub sessions: u64,
    pub levels: Vec<LevelForecast>,
    pub skipped: Vec<SkippedLog>,
}

#[derive(Default)]
struct LevelSum {
    result: TrialResult,
    gains: Vec<SessionForecast>,
    losses: Vec<SessionForecast>,
}

pub struct Forecaster {
    settings: Settings,
    sessions: u64,
    levels: Vec<(Level, LevelSum)>,
    skipped: Vec<SkippedLog>,
}

fn usual_archive() -> String {
    "/home/someone/.dsh/dsh-diet/archive/".into()
}

fn all_levels() -> Vec<Level> {
    Level::ALL.into()
}

impl ForecastRequest {
    fn settings_at(&self, level: Level) -> SettingsPatch {
        let level = SettingsPatch::of("level", serde_json::to_value(level).expect("a level is a name"));
        self.settings.and(level).and(SettingsPatch::of("enabled", true)).and(SettingsPatch::of("trace", false))
    }
}

impl LevelSum {
    fn add(&mut self, session: SessionForecast, result: TrialResult) {
        self.result.tally.add(&result.tally);
        self.result.sweeps += result.sweeps;
        self.result.counts.add(result.counts);
        self.result.blind.extend(result.blind);
        match session.totals.input_share {
            Some(share) if share > 0.0 => self.gains.push(session),
            Some(share) if share < 0.0 => self.losses.push(session),
            _ => {}
        }
        self.gains.sort_by(|a, b| a.totals.by_saving(&b.totals));
        self.losses.sort_by(|a, b| b.totals.by_saving(&a.totals));
        self.gains.truncate(NAMED_SESSIONS);
        self.losses.truncate(NAMED_SESSIONS);
    }
}

impl Forecaster {
    pub fn new(request: &ForecastRequest) -> Result<Self, String> {
        let levels = request.levels.iter().map(|&level| (level, LevelSum::default())).collect();
        Ok(Self { settings: Settings::resolve(&request.settings, None)?, sessions: 0, levels, skipped: Vec::new() })
    }

    /// `name` is how a person would find the log.
    pub fn add(&mut self, name: String, replayed: Replayed) {
        match replayed {
            Replayed::Idle => {}
            Replayed::Skipped(skip) => self.skipped.push(SkippedLog { name, skip }),
            Replayed::Played { header, title, levels } => {
                self.sessions += 1;
                for ((_, sum), result) in self.levels.iter_mut().zip(levels) {
                    let (id, workspace, totals) =
                        (header.id.clone(), header.cwd.clone(), result.tally.totals(&self.settings));
                    sum.add(SessionForecast { id, title: title.clone(), workspace, totals }, result);
                }
            }
        }
    }

    pub fn finish(self) -> Forecast {
        let levels = self.levels.into_iter().map(|(level, LevelSum { result, gains, losses })| {
            let TrialResult { tally, sweeps, counts, blind } = result;
            LevelForecast { level, totals: tally.totals(&self.settings), sweeps, counts, blind, gains, losses }
        });
        Forecast { sessions: self.sessions, levels: levels.collect(), skipped: self.skipped }
    }
}

//! The ledgers of all sessions, added up by day, workspace, model, rule and session.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use ts_rs::TS;

use super::Ledger;
use super::slot::Slot;
use super::totals::{RuleTotals, Tally, Totals};
use crate::dsh::header::Header;
use crate::duration::{DAY_MS, MINUTE_MS};
use crate::error::Error;
use crate::figures::counted;
use crate::money::GivenPrice;
use crate::sentence::{Sentence, say};
use crate::settings::{Settings, SettingsPatch};

/// No time zone is further off.
const MAX_UTC_OFFSET_MINUTES: i64 = 24 * 60;

/// The days that a report or a forecast covers.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Period {
    /// In milliseconds since 1970.
    pub now: u64,
    /// The minutes by which the person's clock is ahead of UTC.
    pub utc_offset: i64,
    /// How many times 24 hours to look back. Without it, all.
    #[ts(optional)]
    pub days: Option<u64>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OverviewRequest {
    pub period: Period,
    /// Of the sessions that DSH still has.
    pub headers: Vec<Header>,
    pub settings: SettingsPatch,
    /// Takes the options about money that `settings` leaves out from the newest ledger.
    pub with_stored_pricing: bool,
}

#[derive(Debug, Deserialize, Serialize, TS)]
pub struct Group {
    pub name: String,
    pub totals: Totals,
}

#[derive(Debug, Deserialize, Serialize, TS)]
pub struct SubagentTotals {
    pub id: String,
    pub totals: Totals,
}

#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionTotals {
    pub id: String,
    pub workspace: String,
    /// Whether DSH still has it.
    pub exists: bool,
    pub is_fork: bool,
    /// To a quarter of an hour. 0 where it is not known.
    pub last_time: u64,
    /// With its subagents'.
    pub totals: Totals,
    pub subagents: Vec<SubagentTotals>,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
pub struct UnreadableLedger {
    pub name: String,
    /// In English.
    pub cause: String,
    /// What is missing from the figures.
    pub said: Sentence,
}

/// Days come oldest first, and every other list by its saving. A workspace that is not known has an empty name.
#[derive(Debug, Deserialize, Serialize, TS)]
pub struct Overview {
    pub today: Totals,
    pub month: Totals,
    pub all: Totals,
    pub days: Vec<Group>,
    pub workspaces: Vec<Group>,
    pub models: Vec<Group>,
    pub rules: Vec<RuleTotals>,
    pub sessions: Vec<SessionTotals>,
    pub unreadable: Vec<UnreadableLedger>,
}

/// What is kept of one ledger between two overviews.
struct ReadLedger {
    stamp: String,
    slots: Vec<Slot>,
    pricing: SettingsPatch,
    damage: Option<String>,
    lost_entries: u64,
}

/// By session id.
#[derive(Default)]
pub struct ReadLedgers(BTreeMap<String, ReadLedger>);

impl Period {
    pub fn start(&self) -> u64 {
        self.days.map_or(0, |days| self.now.saturating_sub(days.saturating_mul(DAY_MS)))
    }

    /// As in `2026-12-26`.
    fn day_of(&self, time: u64) -> Option<String> {
        let offset = self.utc_offset.clamp(-MAX_UTC_OFFSET_MINUTES, MAX_UTC_OFFSET_MINUTES) * MINUTE_MS as i64;
        let seconds = time.saturating_add_signed(offset) / 1000;
        let day = OffsetDateTime::from_unix_timestamp(seconds as i64).ok()?.date();
        (time > 0).then(|| format!("{:04}-{:02}-{:02}", day.year(), u8::from(day.month()), day.day()))
    }
}

/// The session that started a subagent, or started its starter. Any other session is its own.
pub fn root_of<'a>(id: &'a str, headers: &BTreeMap<&str, &'a Header>) -> &'a str {
    let line = std::iter::successors(Some(id), |id| headers.get(id)?.delegator());
    // Damaged headers could name each other.
    line.take(headers.len() + 1).last().unwrap_or(id)
}

impl ReadLedger {
    fn damage(&self, id: &str) -> Option<UnreadableLedger> {
        let said = match (&self.damage, self.lost_entries) {
            (Some(cause), _) => say!("ledgerUnreadable", session = id, cause = cause),
            (None, 0) => return None,
            (None, lost) => say!("ledgerDamaged", session = id, lost = counted(lost, "row")),
        };
        Some(UnreadableLedger { name: id.into(), cause: said.text.clone(), said })
    }
}

impl ReadLedgers {
    /// Given a stamp of each session's files, forgets the sessions that are gone, and names those to `keep` anew.
    pub fn stale(&mut self, stamps: BTreeMap<String, String>) -> BTreeSet<String> {
        self.0.retain(|id, ledger| stamps.get(id) == Some(&ledger.stamp));
        stamps.into_keys().filter(|id| !self.0.contains_key(id)).collect()
    }

    pub fn keep(
        &mut self,
        id: String,
        stamp: String,
        Ledger { slots, pricing, lost_entries, .. }: Ledger,
        damage: Option<String>,
    ) {
        self.0.insert(id, ReadLedger { stamp, slots, pricing, damage, lost_entries });
    }

    fn settings(&self, request: &OverviewRequest) -> Result<Settings, Error> {
        let newest = self.0.values().max_by_key(|ledger| ledger.slots.last().map(|slot| slot.start));
        let stored =
            if request.with_stored_pricing { newest.and_then(|ledger| ledger.pricing.checked().ok()) } else { None };
        let stored = stored.unwrap_or_default();
        // A stored price without a currency sign is in the currency of the stored settings.
        let Settings { prices, currency, .. } = Settings::resolve(&stored, None)?;
        let signed: Vec<_> = prices.iter().map(|price| GivenPrice::signed(price, currency)).collect();
        Ok(Settings::resolve(&stored.and(SettingsPatch::of("prices", signed)).and(request.settings.clone()), None)?)
    }

    pub fn overview(&self, request: OverviewRequest) -> Result<Overview, Error> {
        let (settings, period) = (self.settings(&request)?, request.period);
        let headers: BTreeMap<_, _> = request.headers.iter().map(|header| (header.id.as_str(), header)).collect();
        let workspace_of = |id: &str| headers.get(id).map_or("", |header| &header.cwd).to_owned();
        let [mut days, mut workspaces, mut models]: [BTreeMap<String, Tally>; 3] = Default::default();
        let mut families: BTreeMap<&str, Family> = BTreeMap::new();
        for (id, ledger) in &self.0 {
            let root = root_of(id, &headers);
            for slot in ledger.slots.iter().filter(|slot| slot.requests + slot.diet.usage.sent > 0) {
                if slot.end() <= period.start() {
                    continue;
                }
                let tally = Tally::priced(slot, &settings);
                period.day_of(slot.start).into_iter().for_each(|day| days.entry(day).or_default().add(&tally));
                workspaces.entry(workspace_of(root)).or_default().add(&tally);
                models.entry(slot.route.name()).or_default().add(&tally);
                families.entry(root).or_default().add(Some(id.as_str()).filter(|&id| id != root), slot, &tally);
            }
        }

        let today = period.day_of(period.now).unwrap_or_default();
        let days_in = |start: &str| sum(days.iter().filter(|(day, _)| day.starts_with(start)).map(|(_, tally)| tally));
        let all = sum(models.values());
        let groups = |tallies: &BTreeMap<String, Tally>| -> Vec<Group> {
            tallies.iter().map(|(name, tally)| Group { name: name.clone(), totals: tally.totals(&settings) }).collect()
        };
        let sessions = families.into_iter().map(|(id, Family { tally, last_time, subagents })| {
            let subagents = subagents
                .into_iter()
                .map(|(id, tally)| SubagentTotals { id: id.into(), totals: tally.totals(&settings) });
            SessionTotals {
                id: id.into(),
                workspace: workspace_of(id),
                exists: headers.contains_key(id),
                is_fork: headers.get(id).is_some_and(|header| header.is_seeded),
                last_time,
                totals: tally.totals(&settings),
                subagents: by_saving(subagents.collect(), |subagent| &subagent.totals),
            }
        });
        let damaged = self.0.iter().filter_map(|(id, ledger)| ledger.damage(id));
        Ok(Overview {
            today: days_in(&today).totals(&settings),
            month: days_in(today.rsplit_once('-').map_or("", |(month, _)| month)).totals(&settings),
            all: all.totals(&settings),
            days: groups(&days),
            workspaces: by_saving(groups(&workspaces), |group| &group.totals),
            models: by_saving(groups(&models), |group| &group.totals),
            rules: all.by_rule(),
            sessions: by_saving(sessions.collect(), |session| &session.totals),
            unreadable: damaged.collect(),
        })
    }
}

/// A session with its subagents.
#[derive(Default)]
struct Family<'a> {
    tally: Tally,
    last_time: u64,
    subagents: BTreeMap<&'a str, Tally>,
}

impl<'a> Family<'a> {
    fn add(&mut self, subagent: Option<&'a str>, slot: &Slot, tally: &Tally) {
        self.tally.add(tally);
        self.last_time = self.last_time.max(slot.start);
        subagent.into_iter().for_each(|id| self.subagents.entry(id).or_default().add(tally));
    }
}

fn sum<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Tally {
    let mut sum = Tally::default();
    tallies.for_each(|tally| sum.add(tally));
    sum
}

fn by_saving<T>(mut items: Vec<T>, totals: impl Fn(&T) -> &Totals) -> Vec<T> {
    items.sort_by(|a, b| totals(a).by_saving(totals(b)));
    items
}

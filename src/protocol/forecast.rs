//! Operations on stored sessions: the overview of what the plugin saved, and the forecast of what it would have.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::table::Table;
use crate::forecast::replay::{self, Replay, Replayed};
use crate::forecast::{Forecast, Forecaster};
use crate::session::stored::StoredLedger;

const NOT_BEGUN: &str = "that has not begun";

#[derive(Deserialize, TS)]
struct StampedLedger {
    id: String,
    stamp: String,
    ledger: StoredLedger,
}

#[derive(Deserialize, TS)]
struct NamedReplay {
    name: String,
    replayed: Replayed,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[expect(dead_code, reason = "the host makes it")]
enum ForecastState {
    Idle,
    Running,
    Done,
    Failed,
}

/// The forecast that the web UI has started. `done` and `total` count sessions.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ForecastRun {
    state: ForecastState,
    done: u64,
    total: u64,
    forecast: Option<Forecast>,
    error: Option<String>,
    /// In milliseconds since 1970.
    started_at: u64,
}

pub fn operations(table: &mut impl Table) {
    table.add("staleLedgers", |engine, stamps| Ok(engine.books.stale(stamps)));
    table.add("keepLedger", |engine, StampedLedger { id, stamp, ledger }| {
        let mut damage = Vec::new();
        let ledger = ledger.read(&mut damage).0;
        engine.books.keep(id, stamp, ledger, damage.pop().map(|notice| notice.text));
        Ok(())
    });
    table.add("overview", |engine, request| engine.books.overview(request));
    table.with_bytes("logHeader", |_, (), start, _| Ok(replay::header_of(start)));

    table.add("beginReplay", |engine, request| {
        engine.replay = Some(Box::new(Replay::new(request)?));
        Ok(())
    });
    table.with_bytes("replayLog", |engine, (), bytes, _| Ok(engine.replay.as_mut().ok_or(NOT_BEGUN)?.read(bytes)));
    table.add("finishReplay", |engine, ()| Ok(engine.replay.take().ok_or(NOT_BEGUN)?.finish()));

    table.add("beginForecast", |engine, request| {
        engine.forecaster = Some(Box::new(Forecaster::new(&request)?));
        Ok(())
    });
    table.add("addToForecast", |engine, NamedReplay { name, replayed }| {
        engine.forecaster.as_mut().ok_or(NOT_BEGUN)?.add(name, replayed);
        Ok(())
    });
    table.add("finishForecast", |engine, ()| Ok(engine.forecaster.take().ok_or(NOT_BEGUN)?.finish()));
    table.declare::<ForecastRun>();
}

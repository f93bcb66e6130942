//! Operations on stored sessions: the overview of what the plugin saved, and the forecast of what it would have.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::boundary::engine::Engine;
use crate::boundary::table::Table;
use crate::error::Error;
use crate::forecast::replay::{self, Replay, Replayed};
use crate::forecast::request::ForecastRequest;
use crate::forecast::{Forecast, Forecaster};
use crate::session::stored::StoredLedger;

#[derive(Deserialize, TS)]
struct Replays {
    request: ForecastRequest,
    replays: Vec<NamedReplay>,
}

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
    table.add("staleLedgers", |engine, stamps| Ok(engine.ledgers()?.stale(stamps)));
    table.add("keepLedger", |engine, StampedLedger { id, stamp, ledger }| {
        let mut damage = Vec::new();
        let ledger = ledger.read(&mut damage).0;
        engine.ledgers()?.keep(id, stamp, ledger, damage.pop().map(|sentence| sentence.text));
        Ok(())
    });
    table.add("overview", |engine, request| engine.ledgers()?.overview(request));
    table.with_bytes("logHeader", |_, (), start, _| Ok(replay::header_of(start)));

    table.add("beginReplay", |engine, request| {
        *engine = Engine::Replay(Box::new(Replay::new(request)?));
        Ok(())
    });
    table.with_bytes("replayLog", |engine, (), bytes, _| Ok(engine.replay()?.read(bytes)));
    table.add("finishReplay", |engine, ()| match std::mem::take(engine) {
        Engine::Replay(replay) => Ok(replay.finish()),
        _ => Err(Error::OutOfOrder),
    });
    table.add("sumForecast", |_, Replays { request, replays }| {
        let mut forecaster = Forecaster::new(&request)?;
        for NamedReplay { name, replayed } in replays {
            forecaster.add(name, replayed);
        }
        Ok(forecaster.finish())
    });
    table.declare::<ForecastRun>();
}

//! Operations for `/diet` and the web UI.

use serde::Serialize;
use ts_rs::TS;

use crate::boundary::table::Table;
use crate::command;
use crate::ledger::entry::Snapshot;
use crate::ledger::format1;
use crate::report::items::{ItemList, ItemRequest};
use crate::report::settings_file::SettingsFile;
use crate::sentence::{Answer, Sentence};

/// The body of an endpoint's 4xx or 5xx.
#[derive(Serialize, TS)]
pub struct ErrorBody {
    error: String,
    /// The same, for the client to word.
    #[ts(optional)]
    notice: Option<Sentence>,
}

/// What a command's card shows.
#[derive(Serialize, TS)]
struct Card {
    /// In the shape of the release that made it. Null for a command that shows no figures.
    #[ts(type = "Report | null")]
    report: serde_json::Value,
    answer: Option<Answer>,
}

pub fn operations(table: &mut impl Table) {
    table.add("report", |engine, request| Ok(engine.session()?.report(request)));
    table.add("command", |engine, request| Ok(command::run(engine.session()?, request)));
    table.add("card", |engine, command_id: Option<String>| {
        let snapshot = engine.session()?.ledger().snapshot(command_id.as_deref()).cloned();
        Ok(snapshot.map(|Snapshot { report, answer, .. }| Card { report: format1::with_totals(report), answer }))
    });
    table.add("items", |engine, query: String| Ok(ItemList { items: engine.session()?.items().list(&query) }));
    table.add("item", |engine, ItemRequest { id, archived }| Ok(engine.session()?.items().detail(&id, archived)));
    table.add("settingsFileMistakes", |_, file: SettingsFile| Ok(file.mistakes()));
    table.add("leastPatch", |_, change| Ok(command::least_patch(change)));
    table.declare::<ErrorBody>();
}

//! Operations for `/diet` and the web UI.

use serde::Serialize;
use ts_rs::TS;

use crate::boundary::table::Table;
use crate::command;
use crate::ledger::format1;
use crate::notice::Notice;
use crate::report::items::{ItemList, ItemRequest};
use crate::report::settings_file::SettingsFile;

/// The body of a route's 4xx or 5xx.
#[derive(Serialize, TS)]
pub struct Failure {
    error: String,
    /// The same, for the client to word.
    #[ts(optional)]
    notice: Option<Notice>,
}

/// A report in the shape of the release that made it.
#[derive(Serialize, TS)]
struct PastReport(#[ts(type = "Report")] serde_json::Value);

pub fn operations(table: &mut impl Table) {
    table.add("report", |engine, request| Ok(engine.session()?.report(request)));
    table.add("snapshot", |engine, command_id: String| {
        Ok(engine.session()?.ledger().snapshot(&command_id).cloned().map(format1::with_totals).map(PastReport))
    });
    table.add("commandErrand", |_, line: String| Ok(command::errand(&line)));
    table.add("command", |engine, request| Ok(command::run(engine.session()?, request)));
    table.add("commandAnswer", |engine, id: Option<String>| {
        Ok(engine.session()?.ledger().answer(id.as_deref()).cloned())
    });
    table.add("items", |engine, query: String| Ok(ItemList { items: engine.session()?.items().list(&query) }));
    table.add("item", |engine, ItemRequest { id, archived }| Ok(engine.session()?.items().detail(&id, archived)));
    table.add("settingsFileMistakes", |_, file: SettingsFile| Ok(file.mistakes()));
    table.add("leastPatch", |_, change| Ok(command::least_patch(change)));
    table.declare::<Failure>();
}

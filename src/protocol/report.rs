//! Operations that only read a session, for `/diet` and the web UI.

use serde::Serialize;
use ts_rs::TS;

use super::table::Table;
use crate::report::items::ItemList;

/// The body of a route's 4xx or 5xx.
#[derive(Serialize, TS)]
pub struct Failure {
    error: String,
}

/// A report in the shape of the release that made it.
#[derive(Serialize, TS)]
struct PastReport(#[ts(type = "Report")] serde_json::Value);

pub fn operations(table: &mut impl Table) {
    table.add("report", |engine, request| Ok(engine.session().report(request)));
    table.add("snapshot", |engine, command_id: String| {
        Ok(engine.session().ledger().snapshot(&command_id).cloned().map(PastReport))
    });
    table.add("items", |engine, query: String| Ok(ItemList { items: engine.session().items().list(&query) }));
    table.add("item", |engine, id: String| Ok(engine.session().items().detail(&id)));
    table.declare::<Failure>();
}

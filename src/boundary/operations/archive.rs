//! Operations on the archive. None of them keeps any state.

use serde::Deserialize;
use ts_rs::TS;

use crate::archive::claims;
use crate::archive::plan::ArchiveFacts;
use crate::boundary::table::Table;
use crate::ledger::forget::Forget;

#[derive(Deserialize, TS)]
struct ForkLog {
    session: String,
    log: String,
    originals: Vec<String>,
}

pub fn operations(table: &mut impl Table) {
    table.add("planArchive", |_, facts: ArchiveFacts| Ok(facts.plan()));
    table.add("inheritedClaims", |_, ForkLog { session, log, originals }| {
        Ok(claims::inherited(&session, &log, &originals))
    });
    table.add("forgetText", |_, forget: Forget| Ok(forget.apply()));
}

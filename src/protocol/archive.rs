//! Operations on the archive's index. An engine holds one reading of it, from its first line on.

use serde::Deserialize;
use ts_rs::TS;

use super::table::Table;
use crate::archive::eviction::Demand;
use crate::archive::index::SearchCursor;
use crate::archive::owners::Owners;

#[derive(Deserialize, TS)]
struct SearchStep {
    session: String,
    #[ts(optional)]
    from: Option<SearchCursor>,
}

pub fn operations(table: &mut impl Table) {
    table.add("evictedNotice", |_, ()| Ok(crate::marker::EVICTED.to_owned()));
    table.with_bytes("readIndex", |engine, (), bytes, _| {
        engine.index.read(bytes);
        Ok(engine.index.bytes())
    });
    table.with_bytes("compactIndex", |engine, (), _, text| {
        *text = engine.index.compacted();
        Ok(())
    });
    table.add("surveyArchive", |engine, listed: Vec<String>| Ok(engine.index.survey(&listed)));
    table.add("correctIndex", |engine, found| Ok(engine.index.corrections(found)));
    table.add("nextToSearch", |engine, SearchStep { session, from }| Ok(engine.index.next_to_search(&session, from)));

    table.add("archiveRoom", |engine, demand: Demand| Ok(engine.index.room(&demand)));
    table.add("archiveChore", |engine, demand: Demand| Ok(engine.index.chore(&demand)));
    table.add("evictions", |engine, demand: Demand| Ok(engine.index.evictions(&demand)));

    table.add("heirs", |_, owners: Owners| Ok(owners.heirs()));
    table.with_bytes("inheritedEntries", |engine, session: String, log, _| Ok(engine.index.inherited(&session, log)));
    table.add("beginListing", |engine, ()| {
        engine.index.begin_listing();
        Ok(())
    });
    table.add("finishListing", |engine, owners: Owners| {
        engine.index.finish_listing(&owners);
        Ok(())
    });
    table.add("purgeable", |engine, owners: Owners| Ok(engine.index.purgeable(&owners)));
    table.add("leftovers", |engine, owners: Owners| Ok(engine.index.leftovers(&owners)));
}

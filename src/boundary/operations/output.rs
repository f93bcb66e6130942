//! Operations that trim one tool result of a session. `output` describes their order.

use crate::boundary::table::Table;
use crate::dsh::spill;
use crate::preview::preview;

pub fn operations(table: &mut impl Table) {
    table.add("readSpill", |_, preview: String| Ok(spill::read(&preview)));
    table.add("beginOutput", |engine, start| engine.session()?.begin_output(start));
    table.with_bytes("feedOutput", |engine, chunk, bytes, archived| {
        engine.session()?.feed_output(chunk, bytes, archived)
    });
    table.add("finishOutput", |engine, end| engine.session()?.finish_output(end));
    table.add("abandonOutput", |engine, id: String| {
        engine.session()?.abandon_output(&id);
        Ok(())
    });
    table.add("previewOutput", |_, request| preview(request));
}

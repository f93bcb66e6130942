//! Operations that trim one tool result. `output::Trim` describes their order.

use serde::Deserialize;
use ts_rs::TS;

use crate::boundary::engine::Engine;
use crate::boundary::table::Table;
use crate::dsh::spill;
use crate::error::Error;
use crate::output::Trim;
use crate::preview::preview;

/// Comes with the next bytes of the result.
#[derive(Deserialize, TS)]
struct Chunk {
    last: bool,
}

pub fn operations(table: &mut impl Table) {
    table.add("readSpill", |_, preview: String| Ok(spill::read(&preview)));
    table.add("beginOutput", |engine, request| {
        let Some(trim) = Trim::begin(request)? else { return Ok(None) };
        let begun = trim.begun();
        *engine = Engine::Trim(Box::new(trim));
        Ok(Some(begun))
    });
    table.with_bytes("fitOutput", |engine, Chunk { last }, bytes, _| Ok(engine.trim()?.fit(bytes, last)));
    table.with_bytes("cutOutput", |engine, Chunk { last }, bytes, archived| engine.trim()?.cut(bytes, last, archived));
    table.add("finishOutput", |engine, files| match std::mem::take(engine) {
        Engine::Trim(trim) => trim.finish(files),
        _ => Err(Error::OutOfOrder),
    });
    table.add("previewOutput", |_, request| preview(request));
}

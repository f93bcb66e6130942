//! Operations that trim one tool result. `output::Trim` describes their order.

use serde::Deserialize;
use ts_rs::TS;

use super::table::{Answer, Table};
use crate::engine::Engine;
use crate::output::Trim;
use crate::preview::preview;

const NOT_BEGUN: &str = "no result is being trimmed";

/// Comes with the next bytes of the result.
#[derive(Deserialize, TS)]
struct Chunk {
    last: bool,
}

fn trim(engine: &mut Engine) -> Answer<&mut Trim> {
    engine.trim.as_deref_mut().ok_or_else(|| NOT_BEGUN.into())
}

pub fn operations(table: &mut impl Table) {
    table.add("beginOutput", |engine, request| {
        engine.trim = Trim::begin(request)?.map(Box::new);
        Ok(engine.trim.as_ref().map(|trim| trim.begun()))
    });
    table.with_bytes("fitOutput", |engine, Chunk { last }, bytes, _| Ok(trim(engine)?.fit(bytes, last)));
    table.with_bytes("cutOutput", |engine, Chunk { last }, bytes, archived| trim(engine)?.cut(bytes, last, archived));
    table.add("previewOutput", |_, request| preview(request));
    table.add("finishOutput", |engine, files| engine.trim.take().ok_or(NOT_BEGUN)?.finish(files));
}

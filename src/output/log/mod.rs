//! Chooses the lines of a log that explain it.
//!
//! While the text streams by, `pool` holds on to a bounded part of it. Afterwards `signal` reads each held line's
//! words, `template` finds which lines are alike, `worth` weighs both with the line's surroundings, and `select`
//! buys the most worth for the budget.

mod pool;
mod select;
mod sightings;
mod template;
mod worth;

use super::cut::{Budget, Excerpt};
use super::rows::Row;
use crate::marker::output::{self as marker, Span};
use crate::text::signal::Signals;
use pool::Pool;

pub struct Log {
    signals: Signals,
    pool: Pool,
}

impl Log {
    pub fn new(budget: Budget, significant_pattern: &str) -> Result<Self, String> {
        Ok(Self { signals: Signals::new(significant_pattern)?, pool: Pool::new(budget) })
    }

    pub fn push(&mut self, row: Row) {
        self.pool.push(row, &self.signals);
    }

    pub fn excerpts(&self, budget: Budget) -> Vec<Excerpt> {
        let rows = self.pool.rows();
        let messages: Vec<_> = rows.iter().map(|row| template::message(row.text)).collect();
        let signals: Vec<_> = rows.iter().zip(&messages).map(|(row, text)| self.signals.read(row.text, text)).collect();
        let templates = template::templates(&messages, &signals);
        let kept = select::choose(&rows, &worth::in_log(&rows, &messages, &templates, &signals), budget);
        let shown = (0..rows.len()).filter(|&at| kept[at]);
        shown.flat_map(|at| [Some(verbatim(rows[at])), similar_after(at, &rows, &templates, &kept)]).flatten().collect()
    }

    /// For source text and prose, which are read from the top: a long start, then headings and definitions.
    pub fn outline(&self, budget: Budget) -> Vec<Excerpt> {
        let rows = self.pool.rows();
        let moved = budget.significant / 2;
        let budget = Budget { head: budget.head + moved, significant: budget.significant - moved, ..budget };
        let kept = select::choose(&rows, &worth::in_document(&rows, &self.signals), budget);
        rows.iter().zip(kept).filter(|(_, is_kept)| *is_kept).map(|(&row, _)| verbatim(row)).collect()
    }
}

fn verbatim(row: Row) -> Excerpt {
    Excerpt { span: Span { first: row.number, last: row.number }, text: row.text.into(), is_wrapped: row.is_wrapped }
}

/// The marker for the gap after a kept row, if that row or the one after the gap is an example of all the gap's rows.
fn similar_after(before: usize, rows: &[Row], templates: &[u64], kept: &[bool]) -> Option<Excerpt> {
    let template = *templates.get(before + 1)?;
    let after = (before + 1..rows.len()).find(|&at| kept[at] || templates[at] != template)?;
    let span = Span { first: rows[before].number + 1, last: rows[after].number - 1 };
    let are_whole =
        span.count() == (after - before - 1) as u64 && !rows[before..after].iter().any(|row| row.is_wrapped);
    let has_example = templates[before] == template || templates[after] == template;
    (kept[after] && span.count() > 0 && are_whole && has_example).then(|| Excerpt::whole(span, marker::similar(span)))
}

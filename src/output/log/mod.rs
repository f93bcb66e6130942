//! Chooses the lines of a log that explain it.
//!
//! While the text streams by, `pool` holds on to a bounded part of it. Afterwards `signal` reads each held line's
//! words, `template` finds which lines are alike, `worth` weighs both with the line's surroundings, and `select`
//! buys the most worth for the budget.

mod pool;
mod select;
mod signal;
mod template;
mod worth;

use super::cut::{Budget, Excerpt};
use super::rows::Row;
use crate::marker::output::{self as marker, Span};
use pool::Pool;
use signal::Signals;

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
        let templates = template::templates(&messages);
        let worth = worth::of_log(&rows, &messages, &templates, &self.signals);
        let kept = select::choose(&rows, &worth, budget);

        let mut excerpts = Vec::new();
        for (at, row) in rows.iter().enumerate().filter(|&(at, _)| kept[at]) {
            let span = Span { first: row.number, last: row.number };
            excerpts.push(Excerpt { span, text: row.text.into(), is_wrapped: row.is_wrapped });
            let is_alike = |&next: &usize| {
                !kept[next]
                    && templates[next] == templates[at]
                    && !rows[next - 1].is_wrapped
                    && !rows[next].is_wrapped
                    && rows[next].number == rows[next - 1].number + 1
            };
            let alike = (at + 1..rows.len()).take_while(is_alike).count();
            let span = Span { first: row.number + 1, last: row.number + alike as u64 };
            let after = at + alike + 1;
            if alike > 0 && rows.get(after).is_some_and(|next| kept[after] && next.number == span.last + 1) {
                excerpts.push(Excerpt { span, text: marker::similar(span), is_wrapped: false });
            }
        }
        excerpts
    }
}

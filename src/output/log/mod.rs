//! Chooses the lines of a report, or of many rows, that explain it.
//!
//! While the text streams by, `pool` holds on to a bounded part of it. Afterwards `reading` finds what each held line
//! says and which are alike. A short report loses only what is `needless`. Of a long one, `worth` weighs each line, and
//! `select` buys the most worth for the budget. `gaps` says what was left out.

pub mod columns;
mod gaps;
mod needless;
mod pool;
mod reading;
mod select;
mod sightings;
mod template;
mod worth;

use super::call::Origin;
use super::cut::{Budget, Excerpt};
use super::kind::TextKind;
use super::rows::Row;
use crate::dsh::shell;
use crate::text::signal::{Signal, Signals};
use gaps::Gaps;
use pool::Pool;
use reading::LogLine;
pub use template::message;

pub struct Log {
    signals: Signals,
    pool: Pool,
    kind: TextKind,
    has_failed: bool,
    wants_warnings: bool,
}

impl Log {
    pub fn new(budget: Budget, significant_pattern: &str, kind: TextKind, origin: &Origin) -> Result<Self, String> {
        Ok(Self {
            signals: Signals::new(significant_pattern)?,
            pool: Pool::new(budget, kind == TextKind::Rows),
            kind,
            has_failed: origin.has_failed,
            wants_warnings: shell::lints(&origin.commands),
        })
    }

    pub fn push(&mut self, row: Row) {
        self.pool.push(row, &self.signals);
    }

    /// All but the needless lines.
    pub fn folded(&self) -> Vec<Excerpt> {
        self.with_lines(|lines| {
            let kept: Vec<_> = self.needless(lines).into_iter().map(|is_needless| !is_needless).collect();
            Gaps { lines, is_all_log: true, names_values: false }.excerpts(&kept)
        })
    }

    pub fn excerpts(&self, budget: Budget, is_all_log: bool) -> Vec<Excerpt> {
        self.with_lines(|lines| {
            // Where something failed, that is the news, and not that a value is rare.
            let is_sound_build = self.is_sound_build(lines);
            let names_values = !(is_sound_build || self.kind.is_report() && self.has_trouble(lines));
            let needless = self.needless(lines);
            let worth = worth::of(lines, &needless, worth::Setting { values_matter: names_values, is_sound_build });
            let kept = select::choose(lines, &worth, &needless, budget);
            Gaps { lines, is_all_log, names_values }.excerpts(&kept)
        })
    }

    fn with_lines<T>(&self, choose: impl FnOnce(&[LogLine]) -> T) -> T {
        let rows = self.pool.rows();
        let texts: Vec<_> = rows.iter().map(|row| reading::without_nuls(row.text)).collect();
        choose(&reading::read(&rows, &texts, &self.signals))
    }

    fn has_trouble(&self, lines: &[LogLine]) -> bool {
        self.has_failed || lines.iter().any(|line| line.signal == Signal::Failure)
    }

    fn is_sound_build(&self, lines: &[LogLine]) -> bool {
        !self.has_trouble(lines) && !self.wants_warnings && needless::is_build(lines)
    }

    fn needless(&self, lines: &[LogLine]) -> Vec<bool> {
        let mut is_needless = needless::routine_runs(lines);
        if self.is_sound_build(lines) {
            needless::mark_further_warnings(lines, &mut is_needless);
        }
        is_needless
    }
}

//! What a text is, by the call that gave it and by its start. When unsure, it is what the call was for.

use super::call::Origin;
use super::log::{self, columns};
use crate::dsh::shell;
use crate::text::signal::{self, Signal};
use crate::text::{routine, source};

/// In a report, at least one line in this many is routine or a diagnostic.
const LINES_PER_REPORTING_LINE: usize = 10;
/// Source has such words too. It takes one routine line in this many to outweigh it.
const LINES_PER_ROUTINE_LINE: usize = 5;
/// This many routine lines show that a job did work before it failed, whatever else it printed.
const MIN_JOB_LINES: usize = 4;
const MIN_ROWS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    /// Source, a diff, prose, a page, a search, a table or JSON: what the call was for.
    Wanted,
    /// An account of work done, such as a build, a test run or a linter's findings.
    Report,
    /// A report of a job that did routine work, and then failed.
    FailedJob,
    /// Many rows of one form, such as an access log, metrics or a long listing.
    Rows,
}

impl TextKind {
    pub fn is_report(self) -> bool {
        matches!(self, Self::Report | Self::FailedJob)
    }

    pub fn of(sample: &str, origin: &Origin) -> Self {
        if shell::searches(&origin.commands) && !origin.is_run() {
            return Self::Wanted;
        }
        let lines: Vec<_> = sample.lines().map(log::message).filter(|message| !message.is_empty()).collect();
        let (mut routines, mut diagnostics, mut failures) = (0, 0, 0);
        for line in &lines {
            let signal = signal::of(line);
            routines += usize::from(routine::of(line, signal).is_some());
            diagnostics += usize::from(matches!(signal, Signal::Failure | Signal::Warning));
            failures += usize::from(signal == Signal::Failure);
        }
        let is_source = routines * LINES_PER_ROUTINE_LINE < lines.len() && source::has_source(sample);
        let is_report = (routines + diagnostics) * LINES_PER_REPORTING_LINE >= lines.len().max(1)
            || origin.has_failed && failures > 0;
        match () {
            () if origin.has_failed && routines >= MIN_JOB_LINES && !is_source => Self::FailedJob,
            () if is_source => Self::Wanted,
            () if is_report => Self::Report,
            () if lines.len() >= MIN_ROWS && columns::are_of_one_form(&lines) => Self::Rows,
            () => Self::Wanted,
        }
    }
}

//! What a section is, by the command that printed it and by its start. When unsure, it is what the call was for.

use super::lines::columns;
use super::lines::reading::{LineReader, LogLine};
use super::lines::routine::{self, TestMarks};
use super::report::failures;
use super::rows::{self, Row};
use super::wanted::diff::Diff;
use super::wanted::json::Json;
use super::wanted::listing::Listing;
use super::wanted::{document, page};
use crate::dsh::shell::{Expected, ShellStep};
use crate::dsh::status;
use crate::text::labels::{LabelledLine, Labels};
use crate::text::signal::{self, Signal};
use crate::text::source;

/// In a report, at least one line in this many is routine or a diagnostic.
const LINES_PER_REPORTING_LINE: usize = 10;
/// Source has such words too. It takes one routine line or warning in this many to outweigh it.
const LINES_PER_ROUTINE_LINE: usize = 5;
/// This many routine lines show that a job did work before it failed, whatever else it printed.
const MIN_JOB_LINES: usize = 4;
/// Fewer lines can have one form by chance.
const MIN_ROWS: usize = 50;
/// JSON may follow this many lines, such as a response's headers.
const MAX_LINES_BEFORE_JSON: u64 = 30;
/// A plan or a dump may have the form of code. Source defines something at least once in this many lines.
const MAX_LINES_PER_DEFINITION: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SectionKind {
    /// An account of work done, such as a build, a test run or a linter's findings.
    Report,
    /// A report of a job that did routine work, and then failed.
    FailedJob,
    /// Whole up to stock's limit, and then cut as a report: a log that was asked for, or unknown text of a failure or a
    /// build.
    Log,
    /// The same, for many rows of one form, such as an access log or metrics.
    Rows,
    // The rest are what the call was for.
    Source,
    /// Prose, a plan, a table, or anything unknown.
    Text,
    /// With the number of lines before it.
    Json(u64),
    Diff,
    Page,
    Listing,
    Search,
}

impl SectionKind {
    pub fn is_report(self) -> bool {
        matches!(self, Self::Report | Self::FailedJob)
    }

    pub fn is_wanted(self) -> bool {
        !matches!(self, Self::Report | Self::FailedJob | Self::Log | Self::Rows)
    }

    /// `sample` is the start of the section, and `has_failed` is of the whole command.
    pub fn of(sample: &str, step: &ShellStep, has_failed: bool, reader: &LineReader) -> Self {
        let mut rows = rows::of(sample);
        // The sample may end in the middle of a line.
        if let Some(last) = rows.last_mut() {
            last.is_wrapped = true;
        }
        let is_mostly = |fits: &mut dyn FnMut(Row) -> bool| {
            let fitting: usize = rows.iter().filter(|&&row| fits(row)).map(|row| row.text.len() + 1).sum();
            fitting * 3 > sample.len() * 2
        };
        let is_json_after = |&skipped: &u64| {
            let mut json = Json::starting_at(skipped + 1);
            is_mostly(&mut |row| json.take(row))
        };
        let (is_run, is_search) = (step.expected.may_be_report(), step.expected == Expected::Hits);
        let (mut diff, mut listing) = (Diff::new(), Listing::default());
        let by_lines =
            reader.with_lines(&rows, |lines| Self::by_lines(lines, sample, step, has_failed && is_run, reader.marks));
        // A job may print a diff or a page among much else.
        if by_lines == Self::FailedJob {
            by_lines
        } else if (is_search || step.expected == Expected::Paths) && is_mostly(&mut |row| listing.count(row)) {
            Self::Listing
        } else if is_search && !prints_file(&rows) {
            Self::Search
        } else if let Some(skipped) = (0..MAX_LINES_BEFORE_JSON).find(is_json_after) {
            Self::Json(skipped)
        } else if is_mostly(&mut |row| diff.take(row)) && diff.has_hunks() {
            Self::Diff
        } else if page::is_page(sample) {
            Self::Page
        } else if !has_failed && is_mostly(&mut |row| document::is_branch(row.text)) {
            Self::Text
        } else {
            match by_lines {
                Self::Rows | Self::Text if !has_failed && is_mostly(&mut |row| listing.count(row)) => Self::Listing,
                kind => kind,
            }
        }
    }

    fn by_lines(lines: &[LogLine], sample: &str, step: &ShellStep, has_failed: bool, marks: TestMarks) -> Self {
        let is_filled = |line: &&LogLine| !line.message.is_empty() && !status::is_divider(line.message);
        let filled: Vec<_> = lines.iter().filter(is_filled).map(|line| line.message).collect();
        let count = |is_so: &dyn Fn(&LogLine) -> bool| lines.iter().filter(|line| is_so(line)).count();
        // The words of a failure are read anew, since `significantPattern` takes their place in `signal`.
        let routines = count(&|line| routine::looks_routine(line.message, signal::of(line.message), marks));
        let failures = count(&|line| signal::of(line.message) == Signal::Failure);
        let warnings = count(&|line| signal::of(line.message) == Signal::Warning);

        let is_code = (routines + warnings) * LINES_PER_ROUTINE_LINE < filled.len() && source::has_source(sample);
        let definitions = count(&|line| signal::is_heading(line.message));
        let is_source = is_code && definitions * MAX_LINES_PER_DEFINITION >= lines.len();
        let is_report = !is_code
            && ((routines + failures + warnings) * LINES_PER_REPORTING_LINE >= filled.len().max(1)
                || has_failed && failures > 0);
        let is_rows = filled.len() >= MIN_ROWS && columns::are_of_one_form(&filled) && !columns::has_header(sample);
        let is_run = step.expected.may_be_report();
        let is_saved_output = step.may_quote_report && step.expected.is_file_text();
        let may_be_log = is_saved_output || step.may_quote_report && step.expected == Expected::Answer;
        match () {
            () if count(&|line| line.is_binary) * 2 > lines.len() => Self::Log,
            () if has_failed && routines >= MIN_JOB_LINES && !is_code => Self::FailedJob,
            // A test runner quotes so much source with each failure that its report may read as code.
            () if is_run && (is_report || failures::are_several(lines)) => Self::Report,
            () if is_report && may_be_log => Self::Log,
            () if is_rows && !is_code && (is_run || is_saved_output) => Self::Rows,
            () if has_failed || step.expected == Expected::Work && !is_code => Self::Log,
            () if is_source => Self::Source,
            () => Self::Text,
        }
    }
}

/// Whether a search matches nearly every line, as `grep -n '' a.py` does to number a file.
fn prints_file(rows: &[Row]) -> bool {
    let numbers: Vec<_> = rows.iter().map(|row| LabelledLine::parse(row.text, Labels::Tight).number()).collect();
    let steps = numbers.windows(2).filter(|pair| pair[0].zip(pair[1]).is_some_and(|(a, b)| b > a && b - a <= 3));
    steps.count() * 20 > rows.len() * 19
}

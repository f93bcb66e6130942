//! Writes the chosen lines of a section, and for each gap between them a marker that says what is in it.
//!
//! A marker makes a claim only after checking it on every line that it hides. Otherwise it only counts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::reading::LogLine;
use super::routine::Routine;
use super::template;
use crate::marker::output::{self as marker, Finding, Omitted, Span};
use crate::output::excerpt::Excerpt;
use crate::text::clip::chars;
use crate::text::signal::Signal;

/// A marker names this many rare values and counts the others, so that it stays one short line.
const MAX_NAMED_VALUES: usize = 3;

pub struct Gaps<'a> {
    pub lines: &'a [LogLine<'a>],
    /// Whether every row of the section was offered, so that a gap may reach over rows that are no longer held.
    pub has_all_rows: bool,
    pub counts_diagnostics: bool,
    pub counts_odd_lines: bool,
}

/// Lines that are left out.
pub struct Gap<'a> {
    pub span: Span,
    omitted: Omitted,
    pub findings: Vec<(usize, Finding<'a>)>,
    /// Whether every one of them was looked at.
    pub is_complete: bool,
}

impl Gap<'_> {
    pub fn marker(&self) -> Excerpt {
        Excerpt::marker(self.span, marker::described_gap(self.span, self.omitted, &self.findings, self.is_complete))
    }
}

impl<'a> Gaps<'a> {
    /// A gap whose marker would be no shorter is shown.
    pub fn excerpts(&self, kept: &[bool], marker: impl Fn(&Gap) -> Excerpt) -> Vec<Excerpt> {
        let lines = self.lines;
        let places: Vec<_> = (0..lines.len()).collect();
        let is_one_part =
            |&a: &usize, &b: &usize| kept[a] == kept[b] && (self.has_all_rows || lines[b].follows(&lines[a]));
        let mut excerpts = Vec::new();
        for part in places.chunk_by(is_one_part).map(|part| part[0]..part[0] + part.len()) {
            let gap = (!kept[part.start]).then(|| marker(&self.gap(part.clone())));
            let hidden = || lines[part.clone()].iter().map(|line| chars(line.row.text) + 1).sum::<usize>();
            match gap.filter(|gap| gap.span.count() > part.len() as u64 || chars(&gap.text) <= hidden()) {
                Some(gap) => excerpts.push(gap),
                None => excerpts.extend(lines[part].iter().map(|line| Excerpt::verbatim(line.row))),
            }
        }
        excerpts
    }

    fn gap(&self, part: Range<usize>) -> Gap<'a> {
        let [before, after] = [part.start.checked_sub(1), Some(part.end)].map(|at| self.lines.get(at?));
        let hidden = &self.lines[part];
        let reach = |line: Option<&LogLine>| if self.has_all_rows { line.map(|line| line.row.number) } else { None };
        let span = Span {
            first: reach(before).map_or(hidden[0].row.number, |number| number + 1),
            last: reach(after).map_or(hidden[hidden.len() - 1].row.number, |number| number - 1),
        };
        let is_complete = span.count() == hidden.len() as u64;
        let filled = || hidden.iter().filter(|line| !line.message.is_empty());
        let are_all = |is_so: fn(&LogLine) -> bool| filled().next().is_some() && filled().all(is_so);
        let is_like = |example: &LogLine| {
            hidden.iter().all(|line| !line.row.is_wrapped && line.oddity.rare.is_none())
                && template::differ_only_in_counts(hidden.iter().chain([example]).map(|line| line.message))
        };
        let omitted = match () {
            () if !is_complete => Omitted::Anything,
            () if are_all(|line| line.is_binary) => Omitted::Binary,
            () if are_all(|line| line.routine == Some(Routine::PassingTest)) => Omitted::PassingTests,
            () if [before, after].into_iter().flatten().any(is_like) => Omitted::Similar,
            () if are_all(|line| line.routine == Some(Routine::Progress)) => Omitted::Progress,
            () => Omitted::Anything,
        };
        Gap { span, omitted, findings: self.findings(hidden), is_complete }
    }

    fn findings(&self, hidden: &[LogLine<'a>]) -> Vec<(usize, Finding<'a>)> {
        let (mut errors, mut warnings, mut odd) = (0, 0, 0);
        let mut values = BTreeMap::<_, usize>::new();
        for line in hidden.iter().filter(|line| !line.is_binary && line.routine.is_none()) {
            match (line.signal, line.oddity.rare) {
                (Signal::Failure, _) if self.counts_diagnostics => errors += 1,
                (Signal::Warning, _) if self.counts_diagnostics => warnings += 1,
                _ if !self.counts_odd_lines => {}
                (_, Some((value, _))) => *values.entry(value).or_default() += 1,
                _ => odd += usize::from(line.is_unusual),
            }
        }
        let mut values: Vec<_> = values.into_iter().map(|(value, count)| (count, Finding::Value(value))).collect();
        values.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        odd += values.drain(MAX_NAMED_VALUES.min(values.len())..).map(|(count, _)| count).sum::<usize>();
        let diagnostics = [(errors, Finding::Error), (warnings, Finding::Warning)];
        diagnostics.into_iter().chain(values).chain([(odd, Finding::Unusual)]).collect()
    }
}

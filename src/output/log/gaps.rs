//! Writes the chosen lines of a log, and for each gap between them a marker that says what is in it.

use std::collections::BTreeMap;

use super::reading::LogLine;
use crate::marker::output::{self as marker, Finding, Omitted, Span};
use crate::output::cut::Excerpt;
use crate::text::clip::chars;
use crate::text::routine::Routine;
use crate::text::signal::Signal;

const MAX_NAMED_VALUES: usize = 3;

pub struct Gaps<'a> {
    pub lines: &'a [LogLine<'a>],
    /// Whether every row of the text went to the log, so that a gap may reach over rows that are no longer held.
    pub is_all_log: bool,
    pub names_values: bool,
}

impl Gaps<'_> {
    pub fn excerpts(&self, kept: &[bool]) -> Vec<Excerpt> {
        let lines = self.lines;
        let places: Vec<_> = (0..lines.len()).collect();
        let is_one_part =
            |&a: &usize, &b: &usize| kept[a] == kept[b] && (self.is_all_log || lines[b].follows(&lines[a]));
        let mut excerpts = Vec::new();
        for part in places.chunk_by(is_one_part) {
            let (from, to) = (part[0], part[part.len() - 1] + 1);
            let gap = (!kept[from]).then(|| self.gap(from, to));
            let hidden = || lines[from..to].iter().map(|line| chars(line.row.text) + 1).sum::<usize>();
            match gap.filter(|gap| gap.span.count() > part.len() as u64 || chars(&gap.text) < hidden()) {
                Some(gap) => excerpts.push(gap),
                None => excerpts.extend(lines[from..to].iter().map(|line| Excerpt::verbatim(line.row))),
            }
        }
        excerpts
    }

    fn gap(&self, from: usize, to: usize) -> Excerpt {
        let hidden = &self.lines[from..to];
        let [before, after] = [from.checked_sub(1), Some(to)].map(|at| self.lines.get(at?));
        let reach = |line: Option<&LogLine>| line.filter(|_| self.is_all_log).map(|line| line.row.number);
        let span = Span {
            first: reach(before).map_or(hidden[0].row.number, |number| number + 1),
            last: reach(after).map_or(hidden[hidden.len() - 1].row.number, |number| number - 1),
        };
        let is_complete = span.count() == hidden.len() as u64;
        let filled = || hidden.iter().filter(|line| !line.message.is_empty());
        let are_all = |routine| filled().next().is_some() && filled().all(|line| line.routine == Some(routine));
        let is_like = |example: &LogLine| {
            let is_alike =
                |line: &LogLine| (line.template, line.oddity.state) == (example.template, example.oddity.state);
            hidden.iter().all(|line| is_alike(line) && line.oddity.rare.is_none() && !line.row.is_wrapped)
        };
        let omitted = match () {
            () if hidden.iter().filter(|line| line.is_binary).count() * 3 > hidden.len() * 2 => Omitted::Binary,
            () if !is_complete => Omitted::Anything,
            () if are_all(Routine::PassingTest) => Omitted::PassingTests,
            () if [before, after].into_iter().flatten().any(is_like) => Omitted::Similar,
            () if are_all(Routine::Progress) => Omitted::Progress,
            () => Omitted::Anything,
        };
        Excerpt::marker(span, marker::described_gap(span, omitted, &self.findings(hidden), is_complete))
    }

    fn findings<'a>(&self, hidden: &[LogLine<'a>]) -> Vec<(usize, Finding<'a>)> {
        let count = |signal| hidden.iter().filter(|line| line.signal == signal && !line.is_binary).count();
        let mut values = BTreeMap::<_, usize>::new();
        let is_named = |line: &&LogLine| self.names_values && !matches!(line.signal, Signal::Failure | Signal::Warning);
        for (value, _) in hidden.iter().filter(is_named).filter_map(|line| line.oddity.rare) {
            *values.entry(value).or_default() += 1;
        }
        let mut values: Vec<_> = values.into_iter().map(|(value, count)| (count, Finding::Value(value))).collect();
        values.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let diagnostics = [(count(Signal::Failure), Finding::Error), (count(Signal::Warning), Finding::Warning)];
        diagnostics.into_iter().chain(values.into_iter().take(MAX_NAMED_VALUES)).collect()
    }
}

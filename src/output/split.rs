//! Finds where the output of each step of a command line begins.
//!
//! The steps say which kinds of text to expect, and in what order. Each line costs more under a step that would hardly
//! print it, and the split with the least cost wins. A line that could be of either goes to what was asked for.

use super::lines::reading;
use super::lines::routine::{self, TestMarks};
use super::rows;
use super::search::hits;
use super::wanted::diff::Diff;
use super::wanted::listing;
use crate::dsh::shell::{Expected, ShellStep, is_label};
use crate::text::signal::{self, Signal};
use crate::text::source;
use crate::text::words::is_han;

/// The output of a command line with more steps is not split.
pub const MAX_STEPS: usize = 32;

// What a line costs under a step, unless it is just what the step prints.
const UNEXPECTED_IN_WANTED: i64 = 1;
const UNEXPECTED_IN_REPORT: i64 = 2;
const CODE_IN_REPORT: i64 = 3;
const OUTSIDE_A_DIFF: i64 = 4;
/// A line of a diff under another step, or a routine line in a file that a person wrote.
const MISPLACED: i64 = 8;
/// A title or a code fence of Markdown. What follows it may quote a report.
const PROSE_IN_REPORT: i64 = 1000;
/// Going back to an earlier step of a loop.
const NEXT_ROUND: i64 = 8;
/// The line that a label spells out outweighs all other signs.
const LABEL: i64 = 1 << 32;

/// A step, and for an unknown program whether it is taken to print a report. Both are tried.
#[derive(Clone, Copy)]
struct Guess<'a> {
    at: usize,
    step: &'a ShellStep,
    is_report: bool,
}

/// What a line looks like.
struct Signs<'a> {
    text: &'a str,
    is_routine: bool,
    is_diagnostic: bool,
    is_code: bool,
    is_hit: bool,
    is_path: bool,
    is_in_diff: bool,
}

impl Guess<'_> {
    fn cost(&self, line: &Signs) -> i64 {
        let unless = |fits: bool, cost| if fits { 0 } else { cost };
        match &self.step.expected {
            Expected::Label(label) => {
                if is_label(label, line.text) {
                    -LABEL
                } else {
                    LABEL * 2
                }
            }
            _ if line.text.trim().is_empty() => 0,
            Expected::Diff if line.is_in_diff => 0,
            _ if line.is_in_diff => MISPLACED,
            _ if self.is_report && !line.is_hit && (line.is_routine || line.is_diagnostic && !line.is_code) => 0,
            _ if self.is_report && is_markdown(line.text) => PROSE_IN_REPORT,
            _ if self.is_report && line.is_code => CODE_IN_REPORT,
            _ if self.is_report => unless(line.is_diagnostic, UNEXPECTED_IN_REPORT),
            Expected::Hits if line.is_hit => 0,
            _ if (line.is_routine || line.is_diagnostic) && self.step.may_quote_report => 0,
            _ if line.is_routine => MISPLACED,
            Expected::Diff if !line.text.starts_with(['+', '-', ' ', '@']) => OUTSIDE_A_DIFF,
            Expected::Diff | Expected::Hits => UNEXPECTED_IN_WANTED,
            Expected::Paths => unless(line.is_path, UNEXPECTED_IN_WANTED),
            _ => unless(!(line.is_hit || line.is_path || line.is_diagnostic), UNEXPECTED_IN_WANTED),
        }
    }
}

fn is_markdown(line: &str) -> bool {
    let title = line.strip_prefix("# ").unwrap_or_default();
    line.starts_with("```") || title.starts_with(|first: char| first.is_uppercase() || is_han(first))
}

/// Each section of `text`, as the byte at which it starts and the index of its step. A label starts the next section.
pub fn split(text: &str, steps: &[ShellStep], marks: TestMarks) -> Vec<(usize, usize)> {
    let lines = signs(text, steps, marks);
    let mut states = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let state = |is_report| Guess { at, step, is_report };
        states.extend((step.expected != Expected::Work).then(|| state(false)));
        states.extend(step.expected.may_be_report().then(|| state(true)));
    }
    let (mut sections, mut start, mut label_start) = (Vec::new(), 0, None);
    let path = cheapest_path(&lines, &states);
    for (at, (line, &state)) in lines.iter().zip(&path).enumerate() {
        if matches!(states[state].step.expected, Expected::Label(_)) {
            label_start.get_or_insert(start);
        } else if at == 0 || path[at - 1] != state {
            sections.push((label_start.take().unwrap_or(start), states[state].at));
        }
        start += line.text.len() + 1;
    }
    sections
}

fn signs<'a>(text: &'a str, steps: &[ShellStep], marks: TestMarks) -> Vec<Signs<'a>> {
    let expects = |expected| steps.iter().any(|step| step.expected == expected);
    let (mut diff, has_hits, has_paths) =
        (expects(Expected::Diff).then(Diff::new), expects(Expected::Hits), expects(Expected::Paths));
    let signs = |row: rows::Row<'a>| {
        let message = reading::message(row.text);
        let signal = signal::of(message);
        Signs {
            text: row.text,
            is_routine: routine::looks_routine(message, signal, marks),
            is_diagnostic: matches!(signal, Signal::Failure | Signal::Warning),
            is_code: source::is_code(message),
            is_hit: has_hits && hits::is_hit(message),
            is_path: has_paths && listing::is_path(message.trim()),
            is_in_diff: diff.as_mut().is_some_and(|diff| diff.take(row)),
        }
    };
    rows::of(text).into_iter().map(signs).collect()
}

/// The state of each line. A line stays in the state of the one before, goes on to a later one, or goes back in a loop.
fn cheapest_path(lines: &[Signs], states: &[Guess]) -> Vec<usize> {
    let mut totals = vec![0; states.len()];
    let mut came_from = Vec::with_capacity(lines.len() * states.len());
    for line in lines {
        let in_loop = (0..states.len()).filter(|&at| states[at].step.in_loop);
        let looping = in_loop.map(|at| (totals[at] + NEXT_ROUND, at)).min();
        let mut earlier = (i64::MAX, 0);
        for (at, state) in states.iter().enumerate() {
            // On a tie, what was asked for starts early and a report starts late.
            let stays = totals[at] < earlier.0 || totals[at] == earlier.0 && !state.is_report;
            earlier = if stays { (totals[at], at) } else { earlier };
            let (total, from) =
                looping.filter(|looping| state.step.in_loop && looping.0 < earlier.0).unwrap_or(earlier);
            came_from.push(from as u8);
            totals[at] = total + state.cost(line);
        }
    }
    let mut state = (0..states.len()).min_by_key(|&at| (totals[at], states[at].is_report)).unwrap_or(0);
    let backwards = came_from.chunks(states.len()).rev().map(|from| {
        let before = from[state].into();
        std::mem::replace(&mut state, before)
    });
    let mut path: Vec<_> = backwards.collect();
    path.reverse();
    path
}

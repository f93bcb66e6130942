//! Chooses the lines of a run that a pointer can stand for.

use std::ops::Range;

use super::reader::Address;
use super::runs::Run;
use super::seen::Place;
use crate::dsh::frame;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::marker::history as marker;
use crate::text::labels::LabelledLine;
use crate::text::tokens;

/// A shorter repeat is not worth following a pointer.
pub const MIN_SPAN_CHARS: usize = 200;
/// A pointer costs the model some attention, so it has to save about twice its own size.
const MIN_SAVED_TOKENS: u64 = 30;
/// A reader cannot find a line with fewer letters and digits, such as `}`.
const MIN_LANDMARK_CHARS: usize = 4;
/// A run that is in doubt at more places than this is sent as text from there on.
const MAX_SPLITS: usize = 16;

/// Text that a pointer stands for. It comes back when its target is swept.
pub struct Borrowed {
    pub from: Position,
    pub tokens: u64,
}

pub struct RepeatedSpan {
    pub lines: Range<usize>,
    pub pointer: String,
    pub borrowed: Borrowed,
}

impl RepeatedSpan {
    /// None unless the pointer is clearly smaller than the lines.
    pub fn new(
        conversation: &Conversation,
        target: Place,
        hidden: Range<usize>,
        pointer: String,
        lines: &[LabelledLine],
    ) -> Option<Self> {
        let lines = &lines[hidden.clone()];
        let size: u64 = lines.iter().map(|line| tokens::estimate(line.raw)).sum();
        let saved = size.checked_sub(tokens::estimate(&pointer)).filter(|&saved| saved >= MIN_SAVED_TOKENS)?;
        let is_shorter = pointer.chars().count() < lines.iter().map(|line| line.raw.chars().count()).sum();
        let call = target.call(conversation);
        let from = target.block.map_or(call.at, |block| Position { message: target.message, block });
        is_shorter.then_some(Self { lines: hidden, pointer, borrowed: Borrowed { from, tokens: saved } })
    }
}

/// Whether a tool or this plugin wrote the line about the result. It is never hidden.
pub fn is_about_result(line: &LabelledLine) -> bool {
    frame::is_frame(line.raw) || is_diff_header(line.raw) || marker::is_marker(line.raw)
}

fn is_diff_header(line: &str) -> bool {
    ["diff --git ", "--- a/", "--- /", "+++ ", "@@ "].iter().any(|start| line.starts_with(start))
}

fn is_landmark(line: &LabelledLine) -> bool {
    line.body.chars().filter(|character| character.is_alphanumeric()).nth(MIN_LANDMARK_CHARS - 1).is_some()
        && !is_about_result(line)
}

/// The lines of `hidden` that lie between two landmarks, if they are worth a pointer.
fn between_landmarks(lines: &[LabelledLine], hidden: Range<usize>) -> Option<Range<usize>> {
    let mut landmarks = (hidden.start - 1..=hidden.end).filter(|&at| is_landmark(&lines[at]));
    let (first, last) = (landmarks.next()?, landmarks.next_back()?);
    let chars: usize = lines[first..=last].iter().map(|line| line.raw.chars().count() + 1).sum();
    (first + 1 < last && chars >= MIN_SPAN_CHARS).then_some(first + 1..last)
}

/// The stretches of a run that may be hidden. Its first and last line stay, so that the model can find it.
/// `oldest` gives for each line the oldest message that may stand in for it.
pub fn stretches(
    conversation: &Conversation,
    run: &Run,
    lines: &[LabelledLine],
    oldest: &[usize],
) -> Vec<Range<usize>> {
    let may_hide = |at: usize| {
        let [before, theirs] = [at - 1, at].map(|at| run.target_line(conversation, at));
        let label_is_known =
            lines[at].raw == theirs.raw || lines[at].counts_on_from(&lines[at - 1]) && theirs.counts_on_from(&before);
        // DSH asks the model to cite line numbers, so it reads a file that a command showed without them to get them.
        // What it wrote itself, it reads back only to check.
        let loses_number = lines[at].label.is_some() && theirs.label.is_none() && run.target.place.block.is_some();
        label_is_known && !loses_number && oldest[at] <= run.target.place.message && !is_about_result(&lines[at])
    };
    let inner: Vec<_> = (run.lines.start + 1..run.lines.end - 1).map(|at| (at, may_hide(at))).collect();
    let groups = inner.chunk_by(|a, b| a.1 == b.1).filter(|group| group[0].1);
    groups.filter_map(|group| between_landmarks(lines, group[0].0..group[0].0 + group.len())).collect()
}

/// Pointers for the stretches. Where one could be read in two ways, the line that tells them apart is shown.
pub fn of(
    conversation: &Conversation,
    run: &Run,
    address: &Address,
    lines: &[LabelledLine],
    mut stretches: Vec<Range<usize>>,
) -> Vec<RepeatedSpan> {
    let (mut spans, mut splits) = (Vec::new(), 0);
    stretches.reverse();
    while let Some(hidden) = stretches.pop() {
        match address.of_lines(run.in_target(hidden.start)..run.in_target(hidden.end)) {
            Ok((call, numbers)) => {
                let pointer = marker::same_lines(hidden.len(), &call, numbers);
                spans.extend(RepeatedSpan::new(conversation, run.target.place, hidden, pointer, lines));
            }
            Err(_) if splits == MAX_SPLITS => break,
            Err(offset) => {
                let shown = hidden.start + offset;
                let parts = [shown + 1..hidden.end, hidden.start..shown];
                stretches.extend(parts.into_iter().filter_map(|part| between_landmarks(lines, part)));
                splits += 1;
            }
        }
    }
    spans
}

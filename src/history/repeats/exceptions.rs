//! When repeated text is shown all the same: it was asked for again, it changed in between, or it explains a failure.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};

use super::seen::Place;
use crate::dsh::tools::ToolKind;
use crate::history::conversation::call::Call;
use crate::history::conversation::files::FileId;
use crate::history::conversation::logged::Logged;
use crate::history::conversation::{ASKED_AGAIN_STEPS, Conversation};
use crate::text::labels::{self, LabelledLine};
use crate::text::signal::{self, Signal};

/// The last lines of a failed command are never hidden, since its verdict stands there.
const FAILURE_TAIL_LINES: usize = 6;
/// How many earlier views and edits of one file a result is compared with. Lines that they do not settle are shown.
const MAX_COMPARED: usize = 32;
const NEVER: usize = usize::MAX;
const ALL_LINES: RangeInclusive<u32> = 0..=u32::MAX;

/// What a result is about: a file, or else the very call.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Subject {
    File(FileId),
    Request(u64),
}

impl Subject {
    fn of(call: &Call) -> Self {
        call.shown_file().map_or(Self::Request(call.request), Self::File)
    }
}

#[derive(Clone)]
struct Pointed {
    request: u64,
    turn: usize,
    step: usize,
    numbers: Option<RangeInclusive<u32>>,
}

/// A view, a write or an edit of a subject.
struct Appearance {
    place: Place,
    /// The lines of the file that it shows. None where it does not say.
    numbers: Option<RangeInclusive<u32>>,
}

/// What decides whether a subject's next result is sent in full.
#[derive(Clone, Default)]
struct Standing {
    pointed: Option<Pointed>,
    was_sent_again: bool,
    edit_failed: bool,
}

#[derive(Default)]
struct SubjectHistory {
    events: Vec<Appearance>,
    standing: Standing,
}

#[derive(Default)]
pub struct Exceptions {
    subjects: FxHashMap<Subject, SubjectHistory>,
    /// The last step at which any file was written or edited.
    last_change: Option<usize>,
    /// The last step at which the model took a marker for text, and wrote it to a file.
    marker_copied: Option<usize>,
}

/// Which line of its file a line of a result is, where the call makes that certain.
fn number(call: &Call, lines: &[LabelledLine], at: usize) -> Option<u32> {
    if call.kind == ToolKind::Read { lines[at].number() } else { call.shows_whole_file().then_some(at as u32 + 1) }
}

fn numbers_of(call: &Call, lines: &[LabelledLine]) -> Option<RangeInclusive<u32>> {
    let mut numbers = (0..lines.len()).filter_map(|at| number(call, lines, at));
    let first = numbers.next()?;
    Some(first..=numbers.next_back().unwrap_or(first))
}

fn overlap(a: &RangeInclusive<u32>, b: &RangeInclusive<u32>) -> bool {
    a.start() <= b.end() && b.start() <= a.end()
}

impl Exceptions {
    pub fn see_call(&mut self, call: &Call, result: &Logged, message: usize) {
        self.marker_copied = call.writes_marker.then_some(result.step).or(self.marker_copied);
        for &file in &call.changes {
            let history = self.subjects.entry(Subject::File(file)).or_default();
            history.standing.edit_failed = result.missed_its_text() || result.failed() && history.standing.edit_failed;
            if !result.is_error {
                let numbers = (call.kind == ToolKind::Write).then_some(ALL_LINES);
                history.events.push(Appearance { place: Place { message, block: None }, numbers });
                self.last_change = Some(result.step);
            }
        }
    }

    pub fn wants_in_full(&mut self, call: &Call, result: &Logged, lines: &[LabelledLine]) -> bool {
        let Self { last_change, marker_copied, .. } = *self;
        let follows_copy = marker_copied.is_some_and(|step| result.step <= step + ASKED_AGAIN_STEPS);
        let standing = &mut self.subjects.entry(Subject::of(call)).or_default().standing;
        let pointed = standing.pointed.take();
        let may_be_copied = pointed.as_ref().is_some_and(|pointed| Some(pointed.step) < marker_copied);
        let asked_again = pointed.is_some_and(|pointed| {
            let same_lines = pointed
                .numbers
                .zip(numbers_of(call, lines))
                .is_some_and(|(hidden, asked)| hidden.contains(&asked.start().midpoint(*asked.end())));
            let at_once = (pointed.step + 1..=pointed.step + ASKED_AGAIN_STEPS).contains(&result.step);
            // Looking again after an edit is a check, and reading a file at every prompt is a habit.
            let unprompted =
                last_change < Some(pointed.step) && (pointed.turn == result.turn || !standing.was_sent_again);
            (pointed.request == call.request || same_lines) && at_once && unprompted
        });
        standing.was_sent_again |= asked_again;
        std::mem::take(&mut standing.edit_failed) || asked_again || follows_copy || may_be_copied
    }

    pub fn see_result(
        &mut self,
        call: &Call,
        result: &Logged,
        place: Place,
        lines: &[LabelledLine],
        hidden: &[Range<usize>],
    ) {
        let history = self.subjects.entry(Subject::of(call)).or_default();
        history.events.push(Appearance { place, numbers: numbers_of(call, lines) });
        if let Some((first, last)) = hidden.first().zip(hidden.last()) {
            let numbers = number(call, lines, first.start).zip(number(call, lines, last.end - 1)).map(|(a, b)| a..=b);
            history.standing.pointed =
                Some(Pointed { request: call.request, turn: result.turn, step: result.step, numbers });
        }
    }

    /// For each line, the oldest message that a pointer in its place may name.
    pub fn oldest_targets(&self, conversation: &Conversation, place: Place, lines: &[LabelledLine]) -> Vec<usize> {
        let mut oldest = vec![0; lines.len()];
        if let Some(history) = self.subjects.get(&Subject::of(place.call(conversation))) {
            mark_changes(conversation, &history.events, place.call(conversation), lines, &mut oldest);
        }
        // A pipe hides the exit code, so the words of a report count too.
        let says_so = || lines.iter().any(|line| signal::of(line.raw) == Signal::Failure);
        if conversation.messages[place.message].failed() || place.call(conversation).may_report && says_so() {
            for (at, line) in lines.iter().enumerate() {
                if at + FAILURE_TAIL_LINES >= lines.len()
                    || matches!(signal::of(line.raw), Signal::Failure | Signal::Trouble)
                {
                    oldest[at] = NEVER;
                }
            }
        }
        oldest
    }
}

/// Where the model's newest knowledge of a line differs from the line, nothing older than that may stand in for it.
fn mark_changes(
    conversation: &Conversation,
    events: &[Appearance],
    call: &Call,
    lines: &[LabelledLine],
    oldest: &mut [usize],
) {
    let numbers = numbers_of(call, lines);
    let may_matter =
        |event: &&Appearance| event.numbers.as_ref().zip(numbers.as_ref()).is_none_or(|(a, b)| overlap(a, b));
    let mut unsettled: Vec<_> =
        (0..lines.len()).filter(|&at| numbers.is_none() || number(call, lines, at).is_some()).collect();
    for (compared, event) in events.iter().rev().filter(may_matter).enumerate() {
        let mut contradict = |at: usize| oldest[at] = oldest[at].max(event.place.message);
        if unsettled.is_empty() || compared == MAX_COMPARED {
            return unsettled.into_iter().for_each(contradict);
        }
        let earlier = event.place.call(conversation);
        if earlier.kind != ToolKind::Write && event.place.block.is_none() {
            undone_lines(earlier, lines).into_iter().for_each(contradict);
            continue;
        }
        let covers = |at: usize| match (&event.numbers, number(call, lines, at)) {
            (Some(range), Some(number)) => range.contains(&number),
            _ => numbers.is_none() && (earlier.request == call.request || earlier.kind == ToolKind::Write),
        };
        if !unsettled.iter().any(|&at| covers(at)) {
            continue;
        }
        // Pairs of lines, so that a line which has gone shows as a change of its neighbours.
        let seen = labels::parse_all(event.place.text(conversation), event.place.labels(conversation));
        let pairs: FxHashSet<_> = seen.windows(2).map(|pair| (pair[0].body, pair[1].body)).collect();
        let is_new = |at: usize| covers(at) && covers(at + 1) && !pairs.contains(&(lines[at].body, lines[at + 1].body));
        for &at in &unsettled {
            if at > 0 && is_new(at - 1) || at + 1 < lines.len() && is_new(at) {
                contradict(at);
            }
        }
        unsettled.retain(|&at| !covers(at));
    }
}

/// Lines that read as they did before an edit, and not as after it.
fn undone_lines(edit: &Call, lines: &[LabelledLine]) -> Vec<usize> {
    let text = lines.iter().map(|line| line.body.trim_end_matches('\r')).collect::<Vec<_>>().join("\n");
    let [before, after] = [&edit.replaced, &edit.written].map(|text| text.replace("\r\n", "\n"));
    let stands = after.contains(&before) && text.contains(&after);
    let mut undone = Vec::new();
    let (mut line, mut counted) = (0, 0);
    for (start, _) in text.match_indices(&before).take_while(|_| !stands && !before.is_empty()) {
        line += text[counted..start].matches('\n').count();
        counted = start;
        undone.extend(line..=line + before.trim_end_matches('\n').matches('\n').count());
    }
    undone
}

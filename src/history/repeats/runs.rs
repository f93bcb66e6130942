//! Finds runs of lines that stand, as text, earlier in the request.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::reader::SeenId;
use super::seen::{Place, SeenLine};
use crate::history::conversation::Conversation;
use crate::text::labels::{self, LabelledLine};

/// Lines are looked up three at a time: the shortest span has three, and a single line is too often `}`.
const WINDOW: usize = 3;
/// Three lines of fewer bytes, such as closing brackets, match everywhere.
const MIN_WINDOW_BYTES: usize = 16;

/// A text that pointers may name.
pub struct Target {
    pub seen: SeenId,
    pub place: Place,
    /// Where its first line stands among all indexed lines.
    first_line: u32,
    /// The byte at which each line starts.
    starts: Box<[u32]>,
    /// Lines behind a pointer, which no other pointer may name.
    hidden: Box<[Range<usize>]>,
}

impl Target {
    fn visible_line<'a>(&self, conversation: &'a Conversation, at: usize) -> Option<LabelledLine<'a>> {
        let next_hidden = self.hidden.get(self.hidden.partition_point(|range| range.end <= at));
        if next_hidden.is_some_and(|range| range.contains(&at)) {
            return None;
        }
        let start = *self.starts.get(at)? as usize;
        let text = self.place.text(conversation);
        let end = self.starts.get(at + 1).map_or(text.len(), |&next| next as usize - 1);
        Some(LabelledLine::parse(&text[start..end], self.place.labels(conversation)))
    }
}

/// Lines of a new result that equal visible lines of one target.
pub struct Run<'a> {
    pub lines: Range<usize>,
    pub target: &'a Target,
    target_start: usize,
}

impl Run<'_> {
    /// Where line `at` of the new result stands in the target.
    pub fn in_target(&self, at: usize) -> usize {
        self.target_start + at - self.lines.start
    }

    pub fn target_line<'a>(&self, conversation: &'a Conversation, at: usize) -> LabelledLine<'a> {
        self.target.visible_line(conversation, self.in_target(at)).expect("a run holds visible lines only")
    }
}

#[derive(Default)]
pub struct Targets {
    all: Vec<Target>,
    line_count: u32,
    /// The newest place of each window. One is enough, since a match grows in both directions. A key only suggests
    /// a place, and the lines are then compared.
    windows: FxHashMap<u32, u32>,
}

fn window_keys<'a>(lines: &'a [LabelledLine], seen: &'a [SeenLine]) -> impl Iterator<Item = Option<u32>> {
    let key = |three: &[SeenLine]| three[0].body ^ three[1].body.rotate_left(11) ^ three[2].body.rotate_left(22);
    let sizes = lines.windows(WINDOW).map(|three| three.iter().map(|line| line.body.len()).sum::<usize>());
    seen.windows(WINDOW).map(key).zip(sizes).map(|(key, size)| (size >= MIN_WINDOW_BYTES).then_some(key))
}

impl Targets {
    pub fn add(
        &mut self,
        id: SeenId,
        place: Place,
        lines: &[LabelledLine],
        seen: &[SeenLine],
        hidden: &[Range<usize>],
    ) {
        if lines.len() < WINDOW {
            return;
        }
        let visible_starts = std::iter::once(0).chain(hidden.iter().map(|range| range.end));
        let visible_ends = hidden.iter().map(|range| range.start).chain([lines.len()]);
        for (start, end) in visible_starts.zip(visible_ends) {
            let keys = window_keys(&lines[start..end], &seen[start..end]).zip(self.line_count + start as u32..);
            self.windows.extend(keys.filter_map(|(key, line)| Some((key?, line))));
        }
        let starts = labels::starts(lines).map(|start| start as u32).collect();
        self.all.push(Target { seen: id, place, first_line: self.line_count, starts, hidden: hidden.into() });
        self.line_count += lines.len() as u32;
    }

    /// Runs of at least `min_bytes`, in order and apart.
    pub fn runs(
        &self,
        conversation: &Conversation,
        lines: &[LabelledLine],
        seen: &[SeenLine],
        min_bytes: usize,
    ) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        let mut taken = 0;
        for (at, key) in window_keys(lines, seen).enumerate() {
            if at < taken {
                continue;
            }
            let Some(line) = key.and_then(|key| self.windows.get(&key).copied()) else {
                continue;
            };
            let target = &self.all[self.all.partition_point(|target| target.first_line <= line) - 1];
            let target_at = (line - target.first_line) as usize;
            let equal = |&(ours, theirs): &(usize, usize)| {
                target.visible_line(conversation, theirs).is_some_and(|line| line.body == lines[ours].body)
            };
            let ahead = (at..lines.len()).zip(target_at..).take_while(equal).count();
            let behind = (taken..at).rev().zip((0..target_at).rev()).take_while(equal).count();
            let run = at - behind..at + ahead;
            if ahead >= WINDOW && lines[run.clone()].iter().map(|line| line.raw.len() + 1).sum::<usize>() >= min_bytes {
                taken = run.end;
                runs.push(Run { lines: run, target, target_start: target_at - behind });
            }
        }
        runs
    }
}

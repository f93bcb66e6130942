//! Finds runs of lines that stand, as text, earlier in the request.

use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::history::conversation::Conversation;
use crate::history::conversation::call::Call;
use crate::text::labels::{Labels, Line};

/// Lines are looked up three at a time: the shortest span has three, and a single line is too often `}`.
const WINDOW: usize = 3;
const MIN_WINDOW_BYTES: usize = 16;

/// A block of a result or, without a block, the text that the result's call wrote.
#[derive(Clone, Copy)]
pub struct Place {
    pub message: usize,
    pub block: Option<usize>,
}

impl Place {
    pub fn call(self, conversation: &Conversation) -> &Call {
        conversation.call_of(&conversation.messages[self.message]).expect("only results with a call are indexed")
    }

    pub fn text(self, conversation: &Conversation) -> &str {
        match self.block {
            Some(block) => &conversation.messages[self.message].blocks[block].text,
            None => &self.call(conversation).written,
        }
    }

    pub fn labels(self, conversation: &Conversation) -> Labels {
        self.block.map_or(Labels::None, |_| self.call(conversation).result_labels())
    }
}

struct Target {
    place: Place,
    /// Where its first line stands among all indexed lines.
    first_line: u32,
    /// The byte at which each line starts.
    starts: Box<[u32]>,
    /// Lines behind a pointer, which no other pointer may name.
    hidden: Box<[Range<usize>]>,
}

impl Target {
    fn visible_line<'a>(&self, conversation: &'a Conversation, at: usize) -> Option<Line<'a>> {
        let next_hidden = self.hidden.get(self.hidden.partition_point(|range| range.end <= at));
        let start = *self.starts.get(at).filter(|_| !next_hidden.is_some_and(|range| range.contains(&at)))? as usize;
        let text = self.place.text(conversation);
        let end = self.starts.get(at + 1).map_or(text.len(), |&next| next as usize - 1);
        Some(Line::parse(&text[start..end], self.place.labels(conversation)))
    }
}

/// Lines of a new result that equal visible lines of one source.
pub struct Run {
    pub lines: Range<usize>,
    source: usize,
    source_start: usize,
}

#[derive(Default)]
pub struct Index {
    targets: Vec<Target>,
    line_count: u32,
    /// The newest place of each window. One is enough, since a match grows in both directions. A key only suggests
    /// a place, and the lines are then compared.
    windows: FxHashMap<u32, u32>,
    wholes: FxHashMap<u64, Place>,
}

fn window_keys(lines: &[Line]) -> Vec<Option<u32>> {
    let hashes: Vec<_> = lines.iter().map(|line| xxh3_64(line.body.as_bytes()) as u32).collect();
    let keys = hashes.windows(WINDOW).map(|three| three[0] ^ three[1].rotate_left(11) ^ three[2].rotate_left(22));
    let sizes = lines.windows(WINDOW).map(|three| three.iter().map(|line| line.body.len()).sum::<usize>());
    keys.zip(sizes).map(|(key, size)| (size >= MIN_WINDOW_BYTES).then_some(key)).collect()
}

impl Index {
    pub fn add(&mut self, place: Place, lines: &[Line], hidden: &[Range<usize>], text: &str) {
        if hidden.is_empty() {
            self.wholes.insert(xxh3_64(text.as_bytes()), place);
        }
        if lines.len() < WINDOW {
            return;
        }
        let visible_starts = std::iter::once(0).chain(hidden.iter().map(|range| range.end));
        let visible_ends = hidden.iter().map(|range| range.start).chain([lines.len()]);
        for (start, end) in visible_starts.zip(visible_ends) {
            let keys = window_keys(&lines[start..end]).into_iter().zip(self.line_count + start as u32..);
            self.windows.extend(keys.filter_map(|(key, line)| Some((key?, line))));
        }
        let starts =
            lines.iter().scan(0, |next, line| Some(std::mem::replace(next, *next + line.raw.len() as u32 + 1)));
        self.targets.push(Target {
            place,
            first_line: self.line_count,
            starts: starts.collect(),
            hidden: hidden.into(),
        });
        self.line_count += lines.len() as u32;
    }

    /// A place that shows all of `text` and nothing else.
    pub fn whole(&self, conversation: &Conversation, text: &str) -> Option<Place> {
        self.wholes.get(&xxh3_64(text.as_bytes())).copied().filter(|place| place.text(conversation) == text)
    }

    /// Runs of at least `min_bytes`, in order and apart.
    pub fn runs(&self, conversation: &Conversation, lines: &[Line], min_bytes: usize) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut taken = 0;
        for (at, key) in window_keys(lines).into_iter().enumerate() {
            let Some(&line) = key.filter(|_| at >= taken).and_then(|key| self.windows.get(&key)) else { continue };
            let number = self.targets.partition_point(|source| source.first_line <= line) - 1;
            let source = &self.targets[number];
            let source_at = (line - source.first_line) as usize;
            let equal = |&(ours, theirs): &(usize, usize)| {
                source.visible_line(conversation, theirs).is_some_and(|line| line.body == lines[ours].body)
            };
            let ahead = (at..lines.len()).zip(source_at..).take_while(equal).count();
            let behind = (taken..at).rev().zip((0..source_at).rev()).take_while(equal).count();
            let run = at - behind..at + ahead;
            if ahead >= WINDOW && lines[run.clone()].iter().map(|line| line.raw.len() + 1).sum::<usize>() >= min_bytes {
                taken = run.end;
                runs.push(Run { lines: run, source: number, source_start: source_at - behind });
            }
        }
        runs
    }

    pub fn place(&self, run: &Run) -> Place {
        self.targets[run.source].place
    }

    /// The source's line that equals line `at` of the new result.
    pub fn line<'a>(&self, conversation: &'a Conversation, run: &Run, at: usize) -> Line<'a> {
        let line = self.targets[run.source].visible_line(conversation, run.source_start + at - run.lines.start);
        line.expect("a run holds visible lines only")
    }

    /// The first and last of `lines` in the source: by its own line numbers where these count up, or else by position.
    pub fn numbers(&self, conversation: &Conversation, run: &Run, lines: &Range<usize>) -> (usize, usize) {
        let [first, last] = [lines.start, lines.end - 1].map(|at| self.line(conversation, run, at).number());
        let by_label = first.zip(last).filter(|&(first, last)| first as usize + lines.len() - 1 == last as usize);
        let first = by_label.map_or(run.source_start + lines.start - run.lines.start + 1, |(first, _)| first as usize);
        (first, first + lines.len() - 1)
    }
}

//! Replaces text that the model can already see with a pointer to it.
//!
//! Results are taken in order and each looks backwards only, so a new message never changes an earlier one.

mod exceptions;
mod index;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::conversation::Conversation;
use super::conversation::call::{Call, Position};
use crate::dsh::message::{Block, BlockKind};
use crate::marker::history as marker;
use crate::text::labels::{self, Line};
use crate::text::splice::Splice;
use crate::text::tokens;
use exceptions::Exceptions;
use index::{Index, Place, Run};

const MIN_SPAN_CHARS: usize = 200;
/// A pointer costs the model some attention, so it has to save more than its own size.
const MIN_SAVED_TOKENS: u64 = 12;

/// Text that a pointer stands for. It comes back when its target is swept.
pub struct Borrowed {
    pub from: Position,
    pub tokens: u64,
}

pub struct Rewrite {
    pub splices: Vec<Splice>,
    pub borrowed: Vec<Borrowed>,
}

struct Span {
    lines: Range<usize>,
    pointer: String,
    borrowed: Borrowed,
}

#[derive(Default)]
pub struct Repeats {
    index: Index,
    exceptions: Exceptions,
    /// The label of the call that first showed each image.
    images: FxHashMap<Box<str>, String>,
}

impl Repeats {
    /// Takes note of a result that is in the request, and of the text that its call wrote.
    pub fn see_outcome(&mut self, conversation: &Conversation, message: usize) {
        let result = &conversation.messages[message];
        let Some(call) = conversation.call_of(result).filter(|call| call.kind.changes_files()) else { return };
        self.exceptions.see_change(call, result, message);
        let written = labels::parse_all(&call.written, labels::Labels::None);
        self.index.add(Place { message, block: None }, &written, &[], &call.written);
    }

    /// Takes one visible block of a result. With `may_rewrite` false it only becomes a target for later ones.
    pub fn see_block(
        &mut self,
        conversation: &Conversation,
        message: usize,
        block: usize,
        may_rewrite: bool,
    ) -> Option<Rewrite> {
        let result = &conversation.messages[message];
        let call = conversation.call_of(result)?;
        let content = &result.blocks[block];
        match content.kind {
            BlockKind::Image => return self.see_image(content, call).filter(|_| may_rewrite),
            BlockKind::Text => {}
            _ => return None,
        }
        let place = Place { message, block: Some(block) };
        let lines = labels::parse_all(&content.text, call.result_labels());
        let may_rewrite = !self.exceptions.wants_in_full(call, result, &lines) && may_rewrite;
        let mut spans = Vec::new();
        if may_rewrite && content.text.len() >= MIN_SPAN_CHARS {
            spans = self.find_spans(conversation, place, &lines);
            if spans.is_empty() {
                spans.extend(self.find_whole(conversation, place, &lines));
            }
        }
        let hidden: Vec<_> = spans.iter().map(|span| span.lines.clone()).collect();
        self.index.add(place, &lines, &hidden, &content.text);
        self.exceptions.see_result(call, result, place, &lines, &hidden);
        (!spans.is_empty()).then(|| render(&lines, spans))
    }

    fn see_image(&mut self, image: &Block, call: &Call) -> Option<Rewrite> {
        let Some(first) = self.images.get(&image.id) else {
            self.images.insert(image.id.clone(), marker::call_name(&call.tool, &call.label));
            return None;
        };
        Some(Rewrite { splices: vec![Splice::new(0..0, marker::same_image(first))], borrowed: Vec::new() })
    }

    fn find_spans(&self, conversation: &Conversation, place: Place, lines: &[Line]) -> Vec<Span> {
        let runs = self.index.runs(conversation, lines, MIN_SPAN_CHARS);
        if runs.is_empty() {
            return Vec::new();
        }
        let needs = self.exceptions.oldest_targets(conversation, place, lines);
        let mut spans = Vec::new();
        for run in runs {
            let target = self.index.place(&run);
            let may_hide = |at: usize| {
                let label_is_known = lines[at].counts_on_from(&lines[at - 1])
                    || lines[at].raw == self.index.line(conversation, &run, at).raw;
                label_is_known && needs[at] <= target.message
            };
            // The first and the last line of a run stay, so that the model can find it.
            let inner: Vec<_> = (run.lines.start + 1..run.lines.end - 1).map(|at| (at, may_hide(at))).collect();
            for group in inner.chunk_by(|a, b| a.1 == b.1).filter(|group| group[0].1) {
                spans.extend(self.span(conversation, &run, group[0].0..group[0].0 + group.len(), lines));
            }
        }
        spans
    }

    fn span(&self, conversation: &Conversation, run: &Run, hidden: Range<usize>, lines: &[Line]) -> Option<Span> {
        let with_ends = &lines[hidden.start - 1..=hidden.end];
        if with_ends.iter().map(|line| line.raw.chars().count() + 1).sum::<usize>() < MIN_SPAN_CHARS {
            return None;
        }
        let target = self.index.place(run);
        let call = target.call(conversation);
        let numbers = self.index.numbers(conversation, run, &hidden);
        let pointer = marker::same_lines(hidden.len(), &marker::call_name(&call.tool, &call.label), numbers);
        worthwhile(conversation, target, hidden, pointer, lines)
    }

    /// For a result with too few lines to have a span, such as JSON on one line.
    fn find_whole(&self, conversation: &Conversation, place: Place, lines: &[Line]) -> Option<Span> {
        let text = place.text(conversation);
        let target = self.index.whole(conversation, text).filter(|_| text.chars().nth(MIN_SPAN_CHARS - 1).is_some())?;
        let is_few = lines.iter().filter(|line| !line.raw.trim().is_empty()).count() < 3;
        let needs = is_few.then(|| self.exceptions.oldest_targets(conversation, place, lines))?;
        let call = target.call(conversation);
        let pointer = marker::same_result(&marker::call_name(&call.tool, &call.label), text);
        let may_hide = needs.iter().all(|&oldest| oldest <= target.message);
        may_hide.then(|| worthwhile(conversation, target, 0..lines.len(), pointer, lines))?
    }
}

fn worthwhile(
    conversation: &Conversation,
    target: Place,
    hidden: Range<usize>,
    pointer: String,
    lines: &[Line],
) -> Option<Span> {
    let lines = &lines[hidden.clone()];
    let size: u64 = lines.iter().map(|line| tokens::estimate(line.raw)).sum();
    let saved = size.checked_sub(tokens::estimate(&pointer)).filter(|&saved| saved >= MIN_SAVED_TOKENS)?;
    let is_shorter = pointer.chars().count() < lines.iter().map(|line| line.raw.chars().count()).sum();
    let call = target.call(conversation);
    let from = target.block.map_or(call.at, |block| Position { message: target.message, block });
    is_shorter.then_some(Span { lines: hidden, pointer, borrowed: Borrowed { from, tokens: saved } })
}

fn render(lines: &[Line], spans: Vec<Span>) -> Rewrite {
    let starts: Vec<_> =
        lines.iter().scan(0, |next, line| Some(std::mem::replace(next, *next + line.raw.len() + 1))).collect();
    let splice = |span: &Span| {
        let last = span.lines.end - 1;
        Splice::new(starts[span.lines.start]..starts[last] + lines[last].raw.len(), span.pointer.as_str())
    };
    Rewrite {
        splices: spans.iter().map(splice).collect(),
        borrowed: spans.into_iter().map(|span| span.borrowed).collect(),
    }
}

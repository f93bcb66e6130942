//! Replaces text that the model can already see with a pointer to it.
//!
//! Results are taken in order and each looks backwards only, so a new message never changes an earlier one. `runs`
//! finds repeated lines, `exceptions` says which are shown all the same, and `spans` hides what `reader` could follow.

mod exceptions;
mod label;
mod reader;
mod runs;
mod seen;
mod spans;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::conversation::Conversation;
use super::conversation::call::Position;
use crate::dsh::message::BlockKind;
use crate::marker::history as marker;
use crate::text::clip::has_chars;
use crate::text::labels::{self, LabelledLine};
use crate::text::splice::Splice;
use exceptions::Exceptions;
use reader::{PointerReader, SeenId};
use runs::Targets;
use seen::{Place, Seen, SeenLine};
pub use spans::Borrowed;
use spans::{MIN_SPAN_CHARS, RepeatedSpan};

pub struct Rewrite {
    pub splices: Vec<Splice>,
    pub borrowed: Vec<Borrowed>,
}

#[derive(Default)]
pub struct Repeats {
    reader: PointerReader,
    targets: Targets,
    exceptions: Exceptions,
    /// By its hash, the newest place that shows a text or an image with no pointer in it.
    wholes: FxHashMap<u64, SeenId>,
}

fn seen_text(place: Place, text: &str, lines: &[LabelledLine]) -> Seen {
    let start = Some(marker::quoted_start(text).into());
    Seen { place, hash: xxh3_64(text.as_bytes()), start, lines: lines.iter().map(SeenLine::of).collect() }
}

impl Repeats {
    /// Takes note of a result that is in the request, and of the text that its call wrote. It follows the result's
    /// blocks.
    pub fn see_call(&mut self, conversation: &Conversation, message: usize) {
        let result = &conversation.messages[message];
        let Some(call) = conversation.call_of(result) else { return };
        self.reader.see_call(call, message);
        self.exceptions.see_call(call, result, message);
        if !call.written.is_empty() {
            let (place, lines) =
                (Place { message, block: None }, labels::parse_all(&call.written, labels::Labels::None));
            self.add_target(conversation, seen_text(place, &call.written, &lines), &lines, &[]);
        }
    }

    /// No pointer names a digest, but a reader may look there.
    pub fn see_digest(&mut self, conversation: &Conversation, at: Position, digest: &str) {
        let place = Place { message: at.message, block: Some(at.block) };
        self.reader.see(conversation, seen_text(place, digest, &labels::parse_all(digest, place.labels(conversation))));
    }

    /// Takes one visible block of a result. With `may_rewrite` false it only becomes a target for later ones.
    pub fn see_block(&mut self, conversation: &Conversation, at: Position, may_rewrite: bool) -> Option<Rewrite> {
        let place = Place { message: at.message, block: Some(at.block) };
        match conversation.block(at).kind {
            // The name of a call that writes stands for what it wrote.
            BlockKind::Text if place.call(conversation).kind.changes_files() => None,
            BlockKind::Text => self.see_text(conversation, place, may_rewrite),
            BlockKind::Image => self.see_image(conversation, place, &conversation.block(at).id, may_rewrite),
            BlockKind::Reasoning | BlockKind::ToolCall | BlockKind::Other => None,
        }
    }

    fn add_target(
        &mut self,
        conversation: &Conversation,
        seen: Seen,
        lines: &[LabelledLine],
        hidden: &[std::ops::Range<usize>],
    ) {
        let (place, hash) = (seen.place, seen.hash);
        let id = self.reader.see(conversation, seen);
        self.targets.add(id, place, lines, &self.reader.texts[id].lines, hidden);
        if hidden.is_empty() {
            self.wholes.insert(hash, id);
        }
    }

    fn see_text(&mut self, conversation: &Conversation, place: Place, may_rewrite: bool) -> Option<Rewrite> {
        let (call, result, text) =
            (place.call(conversation), &conversation.messages[place.message], place.text(conversation));
        let lines = labels::parse_all(text, call.result_labels());
        let seen = seen_text(place, text, &lines);
        let may_rewrite = !self.exceptions.wants_in_full(call, result, &lines) && may_rewrite;
        let mut spans = Vec::new();
        if may_rewrite && has_chars(text, MIN_SPAN_CHARS) {
            spans = self.find_spans(conversation, &seen, &lines);
            if spans.is_empty() {
                spans.extend(self.find_whole(conversation, &seen, &lines));
            }
        }
        let hidden: Vec<_> = spans.iter().map(|span| span.lines.clone()).collect();
        self.add_target(conversation, seen, &lines, &hidden);
        self.exceptions.see_result(call, result, place, &lines, &hidden);
        let splices = labels::splices(&lines, spans.iter().map(|span| (span.lines.clone(), span.pointer.as_str())));
        (!spans.is_empty())
            .then(|| Rewrite { splices, borrowed: spans.into_iter().map(|span| span.borrowed).collect() })
    }

    fn see_image(&mut self, conversation: &Conversation, place: Place, id: &str, may_rewrite: bool) -> Option<Rewrite> {
        let seen = Seen { place, hash: !xxh3_64(id.as_bytes()), start: None, lines: Box::default() };
        let target = if may_rewrite && !id.is_empty() { self.wholes.get(&seen.hash).copied() } else { None };
        let address = target.and_then(|target| self.reader.address(conversation, target, place.call(conversation)));
        let Some(pointer) = address.and_then(|address| Some(marker::same_image(&address.of_whole()?))) else {
            self.add_target(conversation, seen, &[], &[]);
            return None;
        };
        self.reader.see(conversation, seen);
        Some(Rewrite { splices: vec![Splice::new(0..0, pointer)], borrowed: Vec::new() })
    }

    fn find_spans(&self, conversation: &Conversation, seen: &Seen, lines: &[LabelledLine]) -> Vec<RepeatedSpan> {
        let runs = self.targets.runs(conversation, lines, &seen.lines, MIN_SPAN_CHARS);
        if runs.is_empty() {
            return Vec::new();
        }
        let oldest = self.exceptions.oldest_targets(conversation, seen.place, lines);
        let (mut addresses, mut found) = (FxHashMap::default(), Vec::new());
        for run in runs {
            let stretches = spans::stretches(conversation, &run, lines, &oldest);
            if stretches.is_empty() {
                continue;
            }
            let address = || self.reader.address(conversation, run.target.seen, seen.place.call(conversation));
            if let Some(address) = addresses.entry(run.target.seen).or_insert_with(address) {
                found.extend(spans::of(conversation, &run, address, lines, stretches));
            }
        }
        found
    }

    /// For a result with too few lines to have a span, such as JSON on one line.
    fn find_whole(&self, conversation: &Conversation, seen: &Seen, lines: &[LabelledLine]) -> Option<RepeatedSpan> {
        let (id, text) = (*self.wholes.get(&seen.hash)?, seen.place.text(conversation));
        let target = self.reader.texts[id].place;
        let is_few = lines.iter().filter(|line| !line.raw.trim().is_empty()).count() < 3;
        if !is_few || target.text(conversation) != text || lines.iter().any(spans::is_about_result) {
            return None;
        }
        let oldest = self.exceptions.oldest_targets(conversation, seen.place, lines);
        if oldest.iter().any(|&oldest| oldest > target.message) {
            return None;
        }
        let address = self.reader.address(conversation, id, seen.place.call(conversation))?;
        RepeatedSpan::new(conversation, target, 0..lines.len(), marker::same_result(&address.of_whole()?, text), lines)
    }
}

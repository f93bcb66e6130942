//! Takes a session's tool results through Output, and counts what that saved. Several can be under way at once.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::effects::{Effects, TraceLine};
use super::state::Session;
use crate::archive::claims::EXACT;
use crate::archive_names;
use crate::dsh::tools::{self, ToolKind};
use crate::error::Error;
use crate::history::conversation::logged::Logged;
use crate::ledger::entry::{Entry, OutputNote};
use crate::output::{FeedState, OutputCall, OutputOutcome, StoredOutput, Trim};
use crate::rule::Rule;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OutputStart {
    /// Random. It names this trim and its files, so that the only copy of one result never replaces another.
    pub id: String,
    pub call_id: String,
    pub call: OutputCall,
}

/// Where the host has to look for text that DSH dropped from a result.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DroppedText {
    Nowhere,
    /// In the files of a finished command's streams.
    Streams,
    /// In the files of a background job.
    Job,
}

/// Where a cut result can go in the archive.
#[derive(Serialize, TS)]
pub struct OnlyCopy {
    pub file: String,
    pub fallback: String,
    pub kind: &'static str,
}

#[derive(Serialize, TS)]
pub struct Begun {
    /// DSH's status lines. The host leaves them out of what it feeds.
    pub status: String,
    pub dropped: DroppedText,
    /// The second is for the exact output, where the first differs from it.
    pub copies: [OnlyCopy; 2],
}

/// Comes with the next bytes of the result.
#[derive(Deserialize, TS)]
pub struct OutputChunk {
    pub id: String,
    pub last: bool,
}

#[derive(Deserialize, TS)]
pub struct OutputEnd {
    pub id: String,
    /// In milliseconds since 1970.
    pub time: u64,
    /// Null if nothing had to be archived.
    pub files: Option<StoredOutput>,
}

#[derive(Serialize, TS)]
pub struct Finished {
    #[serde(flatten)]
    pub outcome: OutputOutcome,
    pub effects: Effects,
}

impl Session {
    /// None for a result that is left alone.
    pub fn begin_output(&mut self, OutputStart { id, call_id, mut call }: OutputStart) -> Result<Option<Begun>, Error> {
        let context = self.history.context();
        if context.archive.is_full {
            return Ok(None);
        }
        // Any tool's value can name a job or a file. Only DSH's own tools are believed.
        let is_shell = ToolKind::of(&call.tool, &call.arguments) == ToolKind::Shell;
        if !is_shell && !tools::is_poll(&call.tool) {
            call.job = None;
        }
        let dropped = match call.job {
            _ if context.settings.max_inline_chars == 0 => DroppedText::Nowhere,
            Some(_) => DroppedText::Job,
            None if is_shell => DroppedText::Streams,
            None => DroppedText::Nowhere,
        };
        call.wants_text = self.wants_text(&call_id);
        let Some(trim) = Trim::begin(&context.settings, call)? else { return Ok(None) };
        let copies = [Rule::Output.name(), EXACT].map(|kind| {
            let file = archive_names::file(&context.workspace, &format!("{id}{kind}"));
            OnlyCopy { fallback: archive_names::fallback(&file), file, kind }
        });
        let begun = Begun { status: trim.status().into(), dropped, copies };
        self.trims.insert(id, (call_id, trim));
        Ok(Some(begun))
    }

    pub fn feed_output(
        &mut self,
        chunk: OutputChunk,
        bytes: &[u8],
        archived: &mut Vec<u8>,
    ) -> Result<FeedState, Error> {
        let (_, trim) = self.trims.get_mut(&chunk.id).ok_or(Error::OutOfOrder)?;
        Ok(trim.feed(bytes, chunk.last, archived))
    }

    pub fn finish_output(&mut self, OutputEnd { id, time, files }: OutputEnd) -> Result<Finished, Error> {
        let (call_id, trim) = self.trims.remove(&id).ok_or(Error::OutOfOrder)?;
        let outcome = trim.finish(files)?;
        Ok(Finished { effects: self.count_output(time, call_id, outcome.note.clone()), outcome })
    }

    /// Frees a trim that was cancelled, or whose text could not be stored.
    pub fn abandon_output(&mut self, id: &str) {
        self.trims.remove(id);
    }

    pub(crate) fn count_output(&mut self, time: u64, call_id: String, note: OutputNote) -> Effects {
        self.trace(|_| TraceLine::Output { call_id: call_id.clone(), note: note.clone() });
        self.ledger.add(Entry::Output { time, call_id, note });
        self.take_effects()
    }

    /// Whether the model has shown that it needs all of a call's output, so that nothing may be folded away.
    pub(crate) fn wants_text(&self, call_id: &str) -> bool {
        let conversation = self.history.conversation();
        let (call, back_offs) = (conversation.open_call(call_id), &self.history.context().back_offs);
        let has_backed_off = call.is_some_and(|call| back_offs.whole.contains(conversation.subject(call)));
        // A third call in a row still wants what the second got.
        let asked_before = |result: &&Logged| conversation.just_asked(conversation.call_of(result)?);
        let mut previous = std::iter::successors(call.and_then(|call| conversation.just_asked(call)), asked_before);
        has_backed_off
            || previous.any(|result| self.ledger.memory.was_cut(&result.call_id))
            || conversation.just_copied_marker()
    }
}

//! Middle turns: which messages are left out, and the note that stands for them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::decisions::Decisions;
use super::original::{self, Content, NamedFile, NamedFiles};
use crate::archive_names;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::marker::history as marker;
use crate::rule::Rule;
use crate::settings::Settings;
use crate::text::wrap;

/// A transcript is written anew whenever the middle grows. Closing it at this size bounds that work.
const TRANSCRIPT_TOKENS: u64 = 250_000;

/// The turns between the leading and the trailing ones. Turns count from 1.
pub fn turns(conversation: &Conversation, settings: &Settings) -> Range<usize> {
    settings.keep_head_turns + 1..(conversation.turns() + 1).saturating_sub(settings.keep_tail_turns)
}

/// Whether a pin holds a message. A reply and its results stay or go together.
pub fn is_pinned(conversation: &Conversation, decisions: &Decisions, index: usize) -> bool {
    let pinned = |at: usize| {
        (0..conversation.messages[at].blocks.len())
            .any(|block| decisions.is_pinned(conversation, Position { message: at, block }))
    };
    conversation.step_of(index).any(pinned)
}

pub struct Note {
    pub text: String,
    pub turns: Range<usize>,
    pub files: Vec<Rc<str>>,
}

#[derive(Default)]
pub struct Middle {
    dropped: FxHashSet<usize>,
    /// By the index of the message that each stands before.
    pub notes: FxHashMap<usize, Note>,
}

impl Middle {
    pub fn new(conversation: &Conversation, context: &Context, decisions: &Decisions, files: &mut NamedFiles) -> Self {
        let mut middle = Self::default();
        let messages = &conversation.messages;
        let turns = turns(conversation, &context.settings);
        let mut dropped: Vec<_> =
            if context.runs(Rule::Middle) { decisions.dropped.iter().copied().collect() } else { Vec::new() };
        dropped.retain(|&at| turns.contains(&messages[at].turn) && !is_pinned(conversation, decisions, at));
        dropped.sort_unstable();
        let last_sweep =
            context.record.sweeps.iter().rfind(|sweep| sweep.items.iter().any(|it| it.rule == Rule::Middle));
        let folder = last_sweep.map_or("", |sweep| &sweep.workspace);
        // One note for each run of turns. There are several only where a turn in between is kept whole.
        for run in dropped.chunk_by(|&a, &b| messages[b].turn <= messages[a].turn + 1) {
            let parts = run.chunk_by(|&a, &b| {
                messages[a].tokens_through / TRANSCRIPT_TOKENS == messages[b].tokens_through / TRANSCRIPT_TOKENS
            });
            let transcripts: Vec<_> = parts.map(|part| named_transcript(conversation, part, folder)).collect();
            let named: Vec<_> = transcripts.iter().map(|(name, _)| name.clone()).collect();
            let turns = messages[run[0]].turn..messages[run[run.len() - 1]].turn + 1;
            let text =
                marker::middle_note(turns.len(), &named.iter().map(|name| context.path(name)).collect::<Vec<_>>());
            let is_smaller = block_tokens(&text) < run.iter().map(|&at| messages[at].tokens()).sum();
            if !is_smaller || named.iter().any(|name| context.unwritten.contains(&**name)) {
                continue;
            }
            files.extend(transcripts);
            middle.dropped.extend(run);
            middle.notes.insert(
                messages.partition_point(|message| message.turn < turns.start),
                Note { text, turns, files: named },
            );
        }
        middle
    }

    pub fn drops(&self, message: usize) -> bool {
        self.dropped.contains(&message)
    }

    pub fn note_before(&self, message: usize) -> Option<&str> {
        self.notes.get(&message).map(|note| note.text.as_str())
    }
}

fn named_transcript(conversation: &Conversation, messages: &[usize], folder: &str) -> (Rc<str>, NamedFile) {
    let text = wrap::readable(&original::transcript(conversation, messages));
    (
        archive_names::file(folder, &text).into(),
        NamedFile { bytes: text.len(), content: Content::Messages(messages.to_vec()) },
    )
}

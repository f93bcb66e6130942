//! The conversation as the model gets it, built message by message.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::decisions::Decisions;
use super::middle::Middle;
use super::original::{Content, NamedFile, NamedFiles};
use crate::archive_names;
use crate::dsh::message::BlockKind;
use crate::dsh::recovery;
use crate::history::context::Context;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::history::repeats::{Borrowed, Repeats};
use crate::marker::history as marker;
use crate::rule::Rule;
use crate::text::splice::{self, Splice};

/// What a rule did to one block.
pub struct Change {
    pub block: usize,
    pub rule: Rule,
    pub splices: Vec<Splice>,
    /// Of the block as it is sent.
    pub tokens: u64,
    pub file: Option<Rc<str>>,
    pub borrowed: Vec<Borrowed>,
}

#[derive(Default)]
pub struct SentMessage {
    pub changes: Box<[Change]>,
    pub dropped: bool,
    /// Tokens in the request up to and including this message.
    tokens_through: u64,
}

impl SentMessage {
    pub fn change(&self, block: usize) -> Option<&Change> {
        self.changes.iter().find(|change| change.block == block)
    }

    fn edits(&self) -> impl Iterator<Item = (usize, &[Splice])> {
        self.changes.iter().map(|change| (change.block, &*change.splices))
    }
}

#[derive(Default)]
pub struct View {
    pub decisions: Decisions,
    pub middle: Middle,
    pub messages: Vec<SentMessage>,
    /// Tokens that each rule keeps out of the request.
    pub saved: BTreeMap<Rule, i64>,
    /// Archive files that must be on disk before the request leaves.
    pub files: NamedFiles,
    repeats: Repeats,
}

impl View {
    pub fn new(conversation: &Conversation, context: &Context) -> Self {
        let decisions = Decisions::resolve(conversation, context);
        let mut files = NamedFiles::default();
        let middle = Middle::new(conversation, context, &decisions, &mut files);
        let mut view = Self { decisions, middle, files, ..Self::default() };
        view.extend(conversation, context);
        view
    }

    pub fn tokens(&self) -> u64 {
        self.tokens_before(self.messages.len())
    }

    pub fn tokens_before(&self, message: usize) -> u64 {
        message.checked_sub(1).map_or(0, |last| self.messages[last].tokens_through)
    }

    pub fn change(&self, at: Position) -> Option<&Change> {
        self.messages[at.message].change(at.block)
    }

    /// For how many messages two views have the same edits.
    pub fn shared_length(&self, other: &Self) -> usize {
        let is_same = |&(at, (ours, theirs)): &(usize, (&SentMessage, &SentMessage))| {
            ours.dropped == theirs.dropped
                && ours.edits().eq(theirs.edits())
                && self.middle.note_before(at) == other.middle.note_before(at)
        };
        self.messages.iter().zip(&other.messages).enumerate().take_while(is_same).count()
    }

    /// The tokens that a provider has to read again if it holds the first `held` messages of another view.
    pub fn rebuilt_after(&self, other: &Self, held: usize, context: &Context) -> i64 {
        let shared = self.shared_length(other).min(held);
        let kept = if shared < held && context.policy().rebuilds_all { 0 } else { shared };
        (self.tokens_before(held) - self.tokens_before(kept)) as i64
    }

    /// Renders the messages that have come since the last call.
    pub fn extend(&mut self, conversation: &Conversation, context: &Context) {
        for (index, message) in conversation.messages.iter().enumerate().skip(self.messages.len()) {
            let dropped = self.middle.drops(index);
            let changes = if dropped { Vec::new() } else { self.changes(conversation, context, index) };
            let sent =
                SentMessage { changes: changes.into(), dropped, tokens_through: self.tokens() + message.tokens() };
            let saved = self.count_savings(conversation, index, &sent);
            self.messages.push(SentMessage { tokens_through: sent.tokens_through.wrapping_add_signed(-saved), ..sent });
        }
    }

    /// Adds what a message saves to `saved`, and gives that saving.
    fn count_savings(&mut self, conversation: &Conversation, index: usize, sent: &SentMessage) -> i64 {
        let message = &conversation.messages[index];
        let note = self.middle.note_before(index).map_or(0, block_tokens) as i64;
        let dropped = if sent.dropped { message.tokens() as i64 } else { 0 };
        let of_middle = (sent.dropped || note > 0).then_some((Rule::Middle, dropped - note));
        let of_blocks =
            sent.changes.iter().map(|it| (it.rule, message.block_tokens[it.block] as i64 - it.tokens as i64));
        let mut sum = 0;
        for (rule, tokens) in of_blocks.chain(of_middle) {
            *self.saved.entry(rule).or_default() += tokens;
            sum += tokens;
        }
        sum
    }

    fn changes(&mut self, conversation: &Conversation, context: &Context, message: usize) -> Vec<Change> {
        // A pointer names its target by the call, so a call without its arguments cannot be one.
        let call = conversation.call_of(&conversation.messages[message]);
        let is_target = context.runs(Rule::Repeats) && call.is_some_and(|call| self.change(call.at).is_none());
        let mut changes = Vec::new();
        for block in 0..conversation.messages[message].blocks.len() {
            let at = Position { message, block };
            let swept = self.swept(conversation, context, at);
            if is_target && let Some(swept) = &swept {
                self.repeats.see_digest(conversation, at, &splice::apply(&conversation.block(at).text, &swept.splices));
            }
            let change = swept.or_else(|| is_target.then(|| self.repeated(conversation, context, at))?);
            changes.extend(with_moved_paths(change, conversation, context, at));
        }
        if is_target {
            self.repeats.see_call(conversation, message);
        }
        changes
    }

    fn swept(&mut self, conversation: &Conversation, context: &Context, at: Position) -> Option<Change> {
        let &(sweep, item) = self.decisions.swept.get(&at)?;
        let (sweep, original) = (&context.record.sweeps[sweep], &conversation.block(at).text);
        let item = &sweep.items[item];
        let (rule, mut splices) = (item.rule, item.edits(original)?);
        if !context.keeps_swept(rule)
            || self.decisions.is_pinned(conversation, at)
            || context.unwritten.contains(&*item.file)
        {
            return None;
        }
        let file = Some(item.file.clone()).filter(|file| !file.is_empty());
        if let Some(file) = &file {
            self.files.insert(
                file.clone(),
                NamedFile { bytes: item.bytes, content: Content::Block { at, rule, is_file_text: item.is_file_text } },
            );
            if sweep.archive != context.archive.folder {
                for splice in &mut splices {
                    splice.text =
                        splice.text.replace(&archive_names::path(&sweep.archive, file), &context.path(file)).into();
                }
            }
        }
        let tokens = block_tokens(&splice::apply(original, &splices));
        Some(Change { block: at.block, rule, splices, tokens, file, borrowed: Vec::new() })
    }

    fn repeated(&mut self, conversation: &Conversation, context: &Context, at: Position) -> Option<Change> {
        let (result, content, archive) =
            (&conversation.messages[at.message], conversation.block(at), &context.archive.folder);
        let call = conversation.trimmable_call(result);
        let may_rewrite = at.message >= self.decisions.repeats_from
            && !self.decisions.is_pinned(conversation, at)
            && call.is_some_and(|call| !recovery::is_named_in(&conversation.block(call.at).text, archive))
            && call.and_then(|call| conversation.just_asked(call)).is_none_or(|before| before.cut_file().is_none())
            && !marker::is_trimmed(&content.text, archive)
            && (content.kind == BlockKind::Image || result.is_all_text());
        let rewrite = self.repeats.see_block(conversation, at, may_rewrite)?;
        let tokens = block_tokens(&splice::apply(&content.text, &rewrite.splices));
        let (splices, borrowed) = (rewrite.splices, rewrite.borrowed);
        Some(Change { block: at.block, rule: Rule::Repeats, splices, tokens, file: None, borrowed })
    }
}

/// Makes the notice of a cut result lead to where the archive is now.
fn with_moved_paths(
    change: Option<Change>,
    conversation: &Conversation,
    context: &Context,
    at: Position,
) -> Option<Change> {
    let Some(old) = context.moved.get(&*conversation.messages[at.message].call_id) else { return change };
    if !context.settings.enabled || !context.may_rewrite_the_past() {
        return change;
    }
    let text = &conversation.block(at).text;
    let unchanged = Change {
        block: at.block,
        rule: Rule::Output,
        splices: Vec::new(),
        tokens: 0,
        file: None,
        borrowed: Vec::new(),
    };
    let mut change = change.unwrap_or(unchanged);
    for (start, _) in text.match_indices(old) {
        let path = start..start + old.len();
        if change.splices.iter().all(|splice| splice.end <= path.start || path.end <= splice.start) {
            change.splices.push(Splice::new(path, &*context.archive.folder));
        }
    }
    change.splices.sort_by_key(|splice| splice.start);
    change.tokens = block_tokens(&splice::apply(text, &change.splices));
    Some(change).filter(|change| !change.splices.is_empty())
}

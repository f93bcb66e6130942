//! The conversation as the model gets it: a pure function of the messages and the context, built message by message.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::context::Context;
use super::conversation::{BlockKind, Conversation, Message, Role, block_tokens, push_tightly};
use super::decisions::Decisions;
use super::middle::Middle;
use super::record::Rule;
use super::repeats::{Borrowed, Repeats};
use super::sweep;
use crate::marker::history as marker;

/// Other text for one block.
pub struct Change {
    pub block: usize,
    pub rule: Rule,
    pub text: Rc<str>,
    pub tokens: u64,
    pub file: Option<Rc<str>>,
    pub borrowed: Box<[Borrowed]>,
}

#[derive(Default)]
pub struct Shown {
    pub changes: Box<[Change]>,
    pub dropped: bool,
    /// Tokens in the request up to and including this message.
    pub tokens_through: u64,
}

impl Shown {
    pub fn change(&self, block: usize) -> Option<&Change> {
        self.changes.iter().find(|change| change.block == block)
    }
}

/// What the host does to its copy of one message.
#[derive(Serialize)]
pub struct Edit<'a> {
    message: usize,
    /// A user message to put before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    dropped: bool,
    blocks: Vec<(usize, &'a str)>,
}

/// Where the text of an archive file comes from.
pub enum Source {
    Block { message: usize, block: usize, rule: Rule },
    Messages(Vec<usize>),
}

pub struct NamedFile {
    pub bytes: usize,
    pub source: Source,
}

#[derive(Default)]
pub struct View {
    pub decisions: Decisions,
    pub middle: Middle,
    pub shown: Vec<Shown>,
    /// Tokens that each rule keeps out of the request.
    pub saved: [i64; Rule::ALL.len()],
    /// Archive files that must be on disk before the request leaves.
    pub files: FxHashMap<Rc<str>, NamedFile>,
    /// Messages with a pointer in them, or with something that a sweep could still take. The planner looks at no other.
    pub unsettled: Vec<usize>,
    repeats: Repeats,
}

impl View {
    pub fn new(conversation: &Conversation, context: &Context) -> Self {
        let decisions = Decisions::resolve(conversation, context);
        let mut files = FxHashMap::default();
        let middle = Middle::new(conversation, context, &decisions, &mut files);
        Self { decisions, middle, files, ..Self::default() }
    }

    pub fn tokens(&self) -> u64 {
        self.tokens_before(self.shown.len())
    }

    pub fn tokens_before(&self, message: usize) -> u64 {
        message.checked_sub(1).map_or(0, |last| self.shown[last].tokens_through)
    }

    /// Renders the messages that have come since the last call.
    pub fn extend(&mut self, conversation: &Conversation, context: &Context) {
        for (index, message) in conversation.messages.iter().enumerate().skip(self.shown.len()) {
            let dropped = self.middle.drops(index);
            let changes = if dropped { Vec::new() } else { self.changes(conversation, context, index) };
            let note = self.middle.note_before(index).map_or(0, block_tokens);
            let mut tokens = note + if dropped { 0 } else { message.tokens() };
            self.saved[Rule::Middle as usize] += message.tokens() as i64 - tokens as i64;
            for change in &changes {
                let before = message.blocks[change.block].tokens;
                self.saved[change.rule as usize] += before as i64 - change.tokens as i64;
                tokens = tokens + change.tokens - before;
            }
            let could_go = |block| {
                sweep::rule_for(message, block, &context.settings).is_some()
                    && !self.decisions.swept.contains_key(&(index, block))
            };
            let has_pointer = changes.iter().any(|change| !change.borrowed.is_empty());
            if !dropped && (context.settings.strip_middle || has_pointer || (0..message.blocks.len()).any(could_go)) {
                self.unsettled.push(index);
            }
            let shown = Shown { changes: changes.into(), dropped, tokens_through: self.tokens() + tokens };
            push_tightly(&mut self.shown, shown);
        }
    }

    fn changes(&mut self, conversation: &Conversation, context: &Context, index: usize) -> Vec<Change> {
        let message = &conversation.messages[index];
        let is_target = context.runs(Rule::Repeats) && self.call_is_visible(conversation, message);
        if is_target {
            self.repeats.see_outcome(conversation, index);
        }
        let blocks = 0..message.blocks.len();
        let changes = blocks.filter_map(|block| {
            let swept = self.swept(conversation, context, index, block);
            swept.or_else(|| is_target.then(|| self.repeated(conversation, context, index, block))?)
        });
        changes.collect()
    }

    /// A pointer names its target by the call, so a call without its arguments cannot be one.
    fn call_is_visible(&self, conversation: &Conversation, message: &Message) -> bool {
        let call = conversation.call_of(message).filter(|_| message.role == Role::Tool);
        call.is_some_and(|call| self.shown[call.message].change(call.block).is_none())
    }

    fn swept(
        &mut self,
        conversation: &Conversation,
        context: &Context,
        message: usize,
        block: usize,
    ) -> Option<Change> {
        let &(sweep, item) = self.decisions.swept.get(&(message, block))?;
        let sweep = &context.record.sweeps[sweep];
        let item = Some(&sweep.items[item]).filter(|item| item.changes_request())?;
        let rule = item.rule;
        if !context.runs(rule)
            || self.decisions.is_pinned(conversation, (message, block))
            || context.unwritten.contains(&*item.file)
        {
            return None;
        }
        self.files
            .insert(item.file.clone(), NamedFile { bytes: item.bytes, source: Source::Block { message, block, rule } });
        let text = if sweep.archive == context.archive {
            item.text.clone()
        } else {
            item.text.replace(&format!("{}{}", sweep.archive, item.file), &context.path(&item.file)).into()
        };
        Some(Change {
            block,
            rule,
            tokens: block_tokens(&text),
            text,
            file: Some(item.file.clone()),
            borrowed: Box::default(),
        })
    }

    fn repeated(
        &mut self,
        conversation: &Conversation,
        context: &Context,
        message: usize,
        block: usize,
    ) -> Option<Change> {
        let result = &conversation.messages[message];
        let may_rewrite = message >= self.decisions.repeats_from
            && !self.decisions.is_pinned(conversation, (message, block))
            && conversation
                .trimmable_call(result)
                .is_some_and(|call| !context.names_archive(conversation.arguments(call)))
            && !marker::is_trimmed(&result.blocks[block].text, &context.archive)
            && (result.blocks[block].kind == BlockKind::Image || result.is_all_text());
        let rewrite = self.repeats.see_block(conversation, message, block, may_rewrite)?;
        let tokens = block_tokens(&rewrite.text);
        Some(Change {
            block,
            rule: Rule::Repeats,
            text: rewrite.text.into(),
            tokens,
            file: None,
            borrowed: rewrite.borrowed.into(),
        })
    }

    pub fn edits(&self, messages: Range<usize>) -> Vec<Edit<'_>> {
        let edits = messages.clone().zip(&self.shown[messages]).map(|(message, shown)| Edit {
            message,
            note: self.middle.note_before(message),
            dropped: shown.dropped,
            blocks: shown.changes.iter().map(|change| (change.block, &*change.text)).collect(),
        });
        edits.filter(|edit| edit.dropped || edit.note.is_some() || !edit.blocks.is_empty()).collect()
    }
}

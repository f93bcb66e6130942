//! The core's copy of a conversation, with each message's turn and step and each result's call.

pub mod call;
pub mod files;
pub mod logged;
pub mod quotes;

use rustc_hash::FxHashMap;

use crate::dsh::frame;
use crate::dsh::message::{Block, BlockKind, Message, Role, Sender};
use crate::dsh::tools::{self, Invocation, ToolKind};
use crate::text::clip::headline;
use crate::text::{labels, source};
use call::{Call, Position};
use files::KnownFiles;
use logged::{Draw, Logged, is_prompt, tokens_of};
use quotes::Quotes;

/// How much of a block's first line names it in the Diet tab.
const SUMMARY_CHARS: usize = 80;
/// Asking for the same within this many steps means that the answer was not enough.
pub const ASKED_AGAIN_STEPS: usize = 2;

#[derive(Default)]
pub struct Conversation {
    pub messages: Vec<Logged>,
    pub calls: Vec<Call>,
    pub files: KnownFiles,
    pub quotes: Quotes,
    /// The index of the newest result of a call that tried to change a file.
    pub last_change: Option<usize>,
    /// The index of the newest reply.
    pub last_reply: Option<usize>,
    /// The index of the newest summary that compaction left.
    pub checkpoint: Option<usize>,
    positions: FxHashMap<Box<str>, usize>,
    open_calls: FxHashMap<Box<str>, usize>,
    /// The index of the newest result, by what its call asked for.
    newest_results: FxHashMap<u64, usize>,
}

impl Conversation {
    pub fn truncate(&mut self, length: usize) {
        let kept = std::mem::take(self).messages.into_iter().take(length);
        kept.for_each(|logged| self.push(logged.message));
    }

    pub fn push(&mut self, message: Message) {
        let index = self.messages.len();
        let turn = self.turns() + usize::from(is_prompt(&message));
        let step = self.steps() + usize::from(message.role == Role::Assistant);
        let block_tokens: Box<[u64]> = message.blocks.iter().map(tokens_of).collect();
        let tokens_through = self.tokens() + block_tokens.iter().sum::<u64>();
        let mut call = None;
        match message.role {
            Role::Assistant => self.note_reply(&message, index, step),
            Role::Tool => call = self.open_calls.remove(&message.call_id),
            Role::User if message.origin == Sender::CompactCheckpoint => self.checkpoint = Some(index),
            Role::User | Role::Other => {}
        }
        if is_prompt(&message) || self.checkpoint == Some(index) {
            message.blocks.iter().for_each(|block| self.files.note_names(&block.text, !is_prompt(&message)));
        }
        self.positions.insert(message.id.clone(), index);
        let (lines, has_source, repeats, drawn_on) = Default::default();
        let logged =
            Logged { message, turn, step, block_tokens, tokens_through, call, lines, has_source, repeats, drawn_on };
        self.messages.push(logged);
        call.into_iter().for_each(|call| self.note_result(call, index));
    }

    fn note_result(&mut self, call: usize, index: usize) {
        let (call, result) = (&mut self.calls[call], &mut self.messages[index]);
        if call.kind == ToolKind::Program {
            call.take_on(result.nested.as_deref(), &mut self.files);
        }
        if let [block] = &*result.message.blocks {
            let lines = labels::parse_all(&block.text, call.result_labels());
            result.repeats = self.quotes.see_result(index, &lines);
            result.lines = lines.len() - usize::from(lines.last().is_some_and(|last| last.raw.is_empty()));
            result.has_source = call.shows_files() || source::is_largely_code(&lines);
        }
        self.newest_results.insert(call.request, index);
        for &file in call.files.iter().chain(&call.changes) {
            self.files[file].touched = result.step;
        }
        let is_certain = !result.failed() && !call.is_vague;
        for &file in &call.changes {
            self.last_change = Some(index);
            self.files[file].worked_on = result.step;
            self.files[file].changed_at = is_certain.then_some(index).or(self.files[file].changed_at);
        }
        let is_all = || result.blocks.iter().all(|block| !frame::shows_a_part(&block.text));
        if is_certain && let Some(file) = call.shown_file() {
            let file = &mut self.files[file];
            file.shown_at = Some(index);
            file.shown_whole_at = (call.shows_whole_file() && is_all()).then_some(index).or(file.shown_whole_at);
        }
    }

    fn note_reply(&mut self, reply: &Message, message: usize, step: usize) {
        self.last_reply = Some(message);
        self.open_calls.clear();
        for (block, content) in reply.blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::ToolCall) {
            let call = Call::parse(content, Position { message, block }, &mut self.files);
            self.open_calls.insert(content.id.clone(), self.calls.len());
            self.calls.push(call);
        }
        for block in &reply.blocks {
            let text = block.plain_text();
            let mut drawn_on: Vec<_> = self.quotes.drawn_on(&text).map(|origin| (origin.result, origin.line)).collect();
            drawn_on.sort_unstable();
            drawn_on.dedup();
            for (result, line) in drawn_on {
                self.messages[result as usize].drawn_on.push(Draw { step, line: line as usize });
            }
            if block.kind == BlockKind::ToolCall {
                self.quotes.see_call(&text);
            }
        }
    }

    pub fn block(&self, at: Position) -> &Block {
        &self.messages[at.message].blocks[at.block]
    }

    pub fn tokens_at(&self, at: Position) -> u64 {
        self.messages[at.message].block_tokens[at.block]
    }

    /// The first message that follows the newest reply, and so has never been sent.
    pub fn first_fresh(&self) -> usize {
        self.last_reply.map_or(0, |reply| reply + 1)
    }

    pub fn turns(&self) -> usize {
        self.messages.last().map_or(0, |message| message.turn)
    }

    pub fn steps(&self) -> usize {
        self.messages.last().map_or(0, |message| message.step)
    }

    pub fn tokens(&self) -> u64 {
        self.tokens_before(self.messages.len())
    }

    pub fn tokens_before(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(0, |last| self.messages[last].tokens_through)
    }

    /// How many steps came before a turn.
    pub fn steps_before(&self, turn: usize) -> usize {
        self.messages
            .get(self.messages.partition_point(|message| message.turn < turn))
            .map_or(self.steps(), |first| first.step)
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        if id.is_empty() { None } else { self.positions.get(id).copied() }
    }

    /// The call that a result answers.
    pub fn call_of(&self, result: &Logged) -> Option<&Call> {
        result.call.map(|call| &self.calls[call])
    }

    /// The index of the newest result of a call that asked for the same.
    pub fn newest_result_of(&self, call: &Call) -> Option<usize> {
        self.newest_results.get(&call.request).copied()
    }

    /// The file that a call shows, or else its command or other name.
    pub fn subject<'a>(&'a self, call: &'a Call) -> &'a str {
        call.shown_file().map_or(call.names.all[0][call.names.after_cd..].trim(), |file| &self.files[file].path)
    }

    /// The calls that a reply makes.
    pub fn calls_in(&self, reply: usize) -> &[Call] {
        let start = self.calls.partition_point(|call| call.at.message < reply);
        &self.calls[start..start + self.calls[start..].partition_point(|call| call.at.message == reply)]
    }

    /// A reply with its results, given any of them. Any other message stands alone.
    pub fn step_of(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = self.call_of(&self.messages[index]).map_or(index, |call| call.at.message);
        let is_reply = self.messages[first].role == Role::Assistant;
        let later = (first + 1..self.messages.len())
            .take_while(move |&at| is_reply && self.messages[at].role != Role::Assistant);
        std::iter::once(first).chain(later.filter(|&at| self.messages[at].call.is_some()))
    }

    /// A call of the newest reply that has no result yet.
    pub fn open_call(&self, id: &str) -> Option<&Call> {
        self.open_calls.get(id).map(|&call| &self.calls[call])
    }

    /// The result of the same call made just before, unless a file was changed since: then it is run again as a check.
    pub fn just_asked(&self, call: &Call) -> Option<&Logged> {
        let step = self.messages[call.at.message].step;
        let recent = self.messages[..call.at.message]
            .iter()
            .rev()
            .take_while(|message| message.step + ASKED_AGAIN_STEPS >= step);
        let mut results =
            recent.filter(|message| !message.is_error).filter_map(|message| Some((message, self.call_of(message)?)));
        let (result, earlier) =
            results.find(|(_, earlier)| earlier.request == call.request || !earlier.changes.is_empty())?;
        let follows_change =
            self.calls_in(call.at.message).iter().any(|other| other.at < call.at && other.kind.changes_files());
        (earlier.request == call.request && !follows_change && !tools::is_poll(&call.tool)).then_some(result)
    }

    /// Whether one of the last steps wrote a marker to a file, and so needs the text that it stands for.
    pub fn just_copied_marker(&self) -> bool {
        let is_recent = |call: &&Call| self.messages[call.at.message].step + ASKED_AGAIN_STEPS >= self.steps();
        self.calls.iter().rev().take_while(is_recent).any(|call| call.writes_marker)
    }

    /// The call that a block is.
    pub fn call_at(&self, at: Position) -> Option<&Call> {
        self.calls_in(at.message).iter().find(|call| call.at == at)
    }

    /// Whether a block is a call that one of the patterns of `neverTrim` names, or the result of one.
    pub fn matches_any(&self, at: Position, patterns: &[String]) -> bool {
        let message = &self.messages[at.message];
        let Some(call) = self.call_at(at).or(self.call_of(message)) else { return false };
        let nested = message.nested.iter().flatten().map(|call| (&*call.tool, &*call.arguments));
        nested.chain([(&*call.tool, &*self.block(call.at).text)]).any(|(tool, arguments)| {
            Invocation::new(tool, &serde_json::from_str(arguments).unwrap_or_default()).matches_any(patterns)
        })
    }

    /// A block's tool, and its path, command or first words.
    pub fn describe(&self, at: Position) -> (&str, String) {
        let message = &self.messages[at.message];
        match self.call_at(at).or(self.call_of(message)) {
            Some(call) => (&call.tool, call.label.to_string()),
            None => ("", headline(message.blocks.get(at.block).map_or("", |block| &block.text), SUMMARY_CHARS)),
        }
    }

    /// The call of a result that rules may rewrite. A result with no call in sight might be anything.
    pub fn trimmable_call(&self, result: &Logged) -> Option<&Call> {
        self.call_of(result).filter(|call| call.kind != ToolKind::Answer)
    }
}

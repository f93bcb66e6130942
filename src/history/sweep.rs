//! The sweep rules: what may go, and what stands in its place. `planner` says when.

use super::call::{Call, Kind, Shows};
use super::context::Context;
use super::conversation::{BlockKind, Conversation, Message, Role, block_tokens};
use super::digest::{self, Digest};
use super::names::Vocabulary;
use super::record::{Rule, Swept, hash_of};
use super::view::View;
use super::{middle, original, tune};
use crate::marker::history as marker;
use crate::settings::SummaryMode;

/// About what a marker with an archive path takes.
const MARKER_TOKENS: u64 = 36;

/// Something that may go.
pub struct Candidate {
    pub rule: Rule,
    pub message: usize,
    pub block: usize,
    /// Tokens that each later request would be spared. Text that pointers would have to bring back counts against it.
    pub saves: i64,
    /// The step since which it could have gone.
    pub since: usize,
}

pub struct Rules<'a> {
    pub conversation: &'a Conversation,
    pub context: &'a Context,
    pub view: &'a View,
}

impl Rules<'_> {
    /// In the order of the conversation.
    pub fn candidates(&self) -> Vec<Candidate> {
        let runs = Rule::ALL.map(|rule| self.context.runs(rule));
        let middle_turns = middle::turns(self.conversation, &self.context.settings);
        let mut candidates = Vec::new();
        for (index, (message, shown)) in self.conversation.messages.iter().zip(&self.view.shown).enumerate() {
            if shown.dropped || message.id.is_empty() {
                continue;
            }
            if runs[Rule::Middle as usize] && middle_turns.contains(&message.turn) && self.middle_may_drop(index) {
                let saves = (shown.tokens_through - self.view.tokens_before(index)) as i64;
                let since = self.conversation.steps_before(message.turn + self.context.settings.keep_tail_turns);
                candidates.push(Candidate { rule: Rule::Middle, message: index, block: 0, saves, since });
                continue;
            }
            for (block, content) in message.blocks.iter().enumerate() {
                let change = shown.change(block);
                let offer = change.is_none_or(|change| change.rule == Rule::Repeats).then(|| self.offer(index, block));
                let Some((rule, stand_in, since)) = offer.flatten() else { continue };
                let is_free = !self.view.decisions.swept.contains_key(&(index, block))
                    && !self.view.decisions.is_pinned(self.conversation, (index, block));
                if runs[rule as usize] && is_free && since <= self.conversation.steps() && stand_in < content.tokens {
                    let saves = change.map_or(content.tokens, |change| change.tokens) as i64 - stand_in as i64;
                    candidates.push(Candidate { rule, message: index, block, saves, since });
                }
            }
        }
        self.charge_expansions(&mut candidates);
        candidates
    }

    /// The rule that could sweep a block, about how many tokens would stay, and the step from which it may.
    fn offer(&self, index: usize, block: usize) -> Option<(Rule, u64, usize)> {
        let settings = &self.context.settings;
        let message = &self.conversation.messages[index];
        let content = &message.blocks[block];
        let old_at = message.step + settings.keep_recent_steps;
        match (message.role, content.kind) {
            (Role::Assistant, BlockKind::Reasoning) if has_chars(&content.text, settings.min_reasoning_chars) => {
                let kept = if settings.summary_mode == SummaryMode::None { 0 } else { settings.summary_max_chars / 5 };
                Some((Rule::Thinking, block_tokens("") + kept as u64, old_at))
            }
            (Role::Assistant, BlockKind::ToolCall)
                if settings.strip_terminal && Kind::of(&content.tool) == Kind::Shell =>
            {
                Some((Rule::Terminal, block_tokens(marker::NO_ARGUMENTS), old_at.max(message.step + 1)))
            }
            (Role::Tool, BlockKind::Text)
                if message.is_all_text() && has_chars(&content.text, settings.tool_strip_chars + 1) =>
            {
                let call = self.conversation.trimmable_call(message)?;
                let ends =
                    if call.shows == Shows::Nothing { settings.tool_head_chars + settings.tool_tail_chars } else { 0 };
                let stand_in = MARKER_TOKENS + (ends + digest::name_budget(&content.text)) as u64 / 6;
                // The model has not yet seen the results of its newest reply.
                Some((Rule::Results, stand_in, old_at.max(message.step + 1).max(self.in_use_until(call))))
            }
            _ => None,
        }
    }

    /// The step until which a result counts as the text of a file that is being worked on.
    fn in_use_until(&self, call: &Call) -> usize {
        let recent = self.context.settings.keep_recent_steps;
        let files =
            call.files.iter().filter(|_| call.shows != Shows::Nothing).map(|&file| self.conversation.file_uses[file]);
        let until = files.map(|file| {
            (file.touched + recent * tune("FT", 15) / 10)
                .max(file.changed.map_or(0, |step| step + recent * tune("FC", 30) / 10))
        });
        until.max().unwrap_or(0)
    }

    fn middle_may_drop(&self, index: usize) -> bool {
        let conversation = self.conversation;
        let may_go = |message: &Message| match message.role {
            Role::User => message.is_prompt() && message.is_all_text(),
            Role::Assistant => {
                message.blocks.iter().all(|block| !matches!(block.kind, BlockKind::Image | BlockKind::Other))
            }
            Role::Tool => {
                let call = conversation.trimmable_call(message);
                message.is_all_text() && call.is_some_and(|call| self.in_use_until(call) <= conversation.steps())
            }
            Role::Other => false,
        };
        let step = || conversation.step_of(index).map(|at| &conversation.messages[at]);
        !self.view.decisions.dropped.contains(&index)
            && !middle::is_pinned(conversation, &self.view.decisions, index)
            && step().all(|message| may_go(message) && !message.id.is_empty())
            && step().skip(1).count()
                == conversation.calls_in(conversation.step_of(index).next().unwrap_or(index)).len()
    }

    /// A pointer that stays while its target goes turns back into text.
    fn charge_expansions(&self, candidates: &mut [Candidate]) {
        let find = |candidates: &[Candidate], message: usize, block: usize| {
            let found = candidates.binary_search_by(|other| match other.rule {
                Rule::Middle => other.message.cmp(&message),
                _ => (other.message, other.block).cmp(&(message, block)),
            });
            found.ok()
        };
        let mut returning = vec![0; candidates.len()];
        for (message, shown) in self.view.shown.iter().enumerate() {
            for change in shown.changes.iter().filter(|change| !change.borrowed.is_empty()) {
                if find(candidates, message, change.block).is_none() {
                    let targets = change
                        .borrowed
                        .iter()
                        .filter_map(|span| Some((find(candidates, span.message, span.block)?, span)));
                    targets.for_each(|(target, span)| returning[target] += span.tokens as i64);
                }
            }
        }
        // Only the first surviving copy expands, so no more than the target itself comes back.
        for (candidate, returning) in candidates.iter_mut().zip(returning) {
            candidate.saves -= returning.min(candidate.saves.max(0) + MARKER_TOKENS as i64);
        }
    }

    /// The record's items for `candidates`, without those that would not be smaller than their text.
    pub fn items(&self, candidates: &[Candidate]) -> Vec<Swept> {
        let has_results = candidates.iter().any(|candidate| candidate.rule == Rule::Results);
        let mut known = if has_results { self.lasting_names() } else { Vocabulary::default() };
        candidates.iter().filter_map(|candidate| self.item(candidate, &mut known)).collect()
    }

    /// Names in the text that no later sweep will take.
    fn lasting_names(&self) -> Vocabulary {
        let mut known = Vocabulary::default();
        for (index, (message, shown)) in self.conversation.messages.iter().zip(&self.view.shown).enumerate() {
            for (block, content) in message.blocks.iter().enumerate().filter(|_| !shown.dropped) {
                match shown.change(block).filter(|change| change.rule != Rule::Repeats) {
                    Some(change) => known.learn(&change.text),
                    None if self.offer(index, block).is_none() => known.learn(&original::plain_text(content)),
                    None => {}
                }
            }
        }
        known
    }

    fn item(
        &self,
        &Candidate { rule, message: index, block, .. }: &Candidate,
        known: &mut Vocabulary,
    ) -> Option<Swept> {
        let Context { settings, archive, .. } = self.context;
        let message = &self.conversation.messages[index];
        let mut item = Swept {
            rule,
            message: message.id.to_string(),
            block,
            hash: String::new(),
            text: String::new(),
            file: String::new(),
            bytes: 0,
        };
        if rule == Rule::Middle {
            return Some(item);
        }
        let content = &message.blocks[block];
        let original = original::readable(&original::plain_text(content));
        (item.hash, item.file, item.bytes) = (hash_of(&content.text), original::file_name(&original), original.len());
        item.text = match rule {
            Rule::Thinking => digest::thinking(&content.text, self.thinking_before(index), settings).to_owned(),
            Rule::Terminal => marker::NO_ARGUMENTS.to_owned(),
            _ => {
                let (call, path) = (self.conversation.call_of(message)?, &self.context.path(&item.file));
                Digest { call, text: &content.text, failed: message.failed(), path, archive }.write(settings, known)?
            }
        };
        let is_smaller =
            block_tokens(&item.text) < content.tokens && item.text.chars().count() < content.text.chars().count();
        is_smaller.then_some(item)
    }

    fn thinking_before(&self, index: usize) -> &str {
        let mut earlier = self.conversation.messages[..index].iter().rev().flat_map(|message| &message.blocks);
        earlier.find(|block| block.is_thinking()).map_or("", |block| &block.text)
    }
}

fn has_chars(text: &str, count: usize) -> bool {
    // Counting is left for the few texts whose length in bytes does not settle it.
    text.len() >= count && (text.len() >= count * 4 || text.chars().count() >= count)
}

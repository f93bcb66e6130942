//! The sweep rules: what may go. `planner` says when, and `stand_in` what takes its place.

use super::call::{Call, Kind, Shows};
use super::context::Context;
use super::conversation::{BlockKind, Conversation, Message, Role, block_tokens};
use super::digest;
use super::middle;
use super::record::Rule;
use super::view::View;
use crate::marker::history as marker;
use crate::settings::{Settings, SummaryMode};

/// About what a marker with an archive path takes.
const MARKER_TOKENS: u64 = 36;
/// A file is being worked on for this many times `keepRecentSteps` after a call touched it.
const WORKING_FACTOR: usize = 4;
/// Agents read around first and edit later, quoting what they read. A sweep that nothing forces waits this many steps.
const WHOLE_FILE_WAIT: usize = 40;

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

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub conversation: &'a Conversation,
    pub context: &'a Context,
    pub view: &'a View,
    /// Whether file text that is no longer protected, but may well be quoted yet, goes too.
    pub forced: bool,
}

impl Rules<'_> {
    /// In the order of the conversation.
    pub fn candidates(&self) -> Vec<Candidate> {
        let runs = Rule::ALL.map(|rule| self.context.runs(rule));
        let middle_turns = middle::turns(self.conversation, &self.context.settings);
        let mut candidates = Vec::new();
        for &index in &self.view.unsettled {
            let (message, shown) = (&self.conversation.messages[index], &self.view.shown[index]);
            if message.id.is_empty() {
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
                let allowance =
                    change.is_none_or(|change| change.rule == Rule::Repeats).then(|| self.allowance(index, block));
                let Some((rule, stand_in, since)) = allowance.flatten() else { continue };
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
    pub fn allowance(&self, index: usize, block: usize) -> Option<(Rule, u64, usize)> {
        let settings = &self.context.settings;
        let message = &self.conversation.messages[index];
        let content = &message.blocks[block];
        let old_at = message.step + settings.keep_recent_steps;
        // The model has not yet seen the results of its newest reply.
        let seen_at = old_at.max(message.step + 1);
        let rule = rule_for(message, block, settings)?;
        Some(match rule {
            Rule::Thinking => {
                (rule, (block_tokens("") + kept_thinking(settings) as u64 / 5).min(content.tokens - 1), old_at)
            }
            Rule::Terminal => (rule, block_tokens(marker::NO_ARGUMENTS), seen_at),
            _ => {
                let call = self.conversation.trimmable_call(message)?;
                let ends =
                    if call.shows == Shows::Nothing { settings.tool_head_chars + settings.tool_tail_chars } else { 0 };
                // Six characters a token rather than four, since a digest seldom uses all of its budget.
                let stand_in = MARKER_TOKENS + (ends + digest::name_budget(&content.text)) as u64 / 6;
                (rule, stand_in, seen_at.max(self.in_use_until(call)))
            }
        })
    }

    /// The step until which a result counts as the text of a file that is being worked on.
    fn in_use_until(&self, call: &Call) -> usize {
        if call.shows == Shows::Nothing {
            return 0;
        }
        let read_at = self.conversation.messages[call.message].step;
        // Reading another part of a file is no reason to keep this one.
        let uses = call.files.iter().map(|&file| self.conversation.file_uses[file]);
        let used_at =
            uses.map(|file| if call.wants_whole_file { file.touched } else { file.changed }).fold(read_at, usize::max);
        let protected = used_at + self.context.settings.keep_recent_steps * WORKING_FACTOR;
        if call.wants_whole_file && !self.forced { protected.max(read_at + WHOLE_FILE_WAIT) } else { protected }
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
        for &message in &self.view.unsettled {
            for change in self.view.shown[message].changes.iter().filter(|change| !change.borrowed.is_empty()) {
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
}

/// The rule that a block falls under, whatever its age.
pub fn rule_for(message: &Message, block: usize, settings: &Settings) -> Option<Rule> {
    let content = &message.blocks[block];
    let (rule, applies) = match (message.role, content.kind) {
        (Role::Assistant, BlockKind::Reasoning) => {
            (Rule::Thinking, has_chars(&content.text, settings.min_reasoning_chars.max(kept_thinking(settings) + 1)))
        }
        (Role::Assistant, BlockKind::ToolCall) => {
            (Rule::Terminal, settings.strip_terminal && Kind::of(&content.tool) == Kind::Shell)
        }
        (Role::Tool, BlockKind::Text) => {
            (Rule::Results, message.is_all_text() && has_chars(&content.text, settings.tool_strip_chars + 1))
        }
        _ => return None,
    };
    applies.then_some(rule)
}

fn kept_thinking(settings: &Settings) -> usize {
    if settings.summary_mode == SummaryMode::None { 0 } else { settings.summary_max_chars }
}

fn has_chars(text: &str, count: usize) -> bool {
    // Counting is left for the few texts whose length in bytes does not settle it.
    text.len() >= count && (text.len() >= count * 4 || text.chars().count() >= count)
}

//! One conversation's state, kept between requests so that a step costs only what it adds.

use serde::Serialize;

use super::context::{Context, Route};
use super::conversation::{Conversation, Message};
use super::decisions::repeats_after;
use super::ledger::{Estimate, Ledger};
use super::lines::headline;
use super::middle;
use super::original::{self, Original};
use super::planner::Planner;
use super::pressure;
use super::record::{Reason, Record, Rule, Sweep};
use super::stand_in;
use super::sweep::Rules;
use super::view::{Edit, Source, View};

/// Edits cross to the host in pages, since WebAssembly never gives back the memory that one large answer took.
const PAGE_MESSAGES: usize = 1024;
const SUMMARY_CHARS: usize = 80;

/// What the host does to its copy of the request.
#[derive(Serialize)]
pub struct Rendering<'a> {
    /// Edits that the host holds for messages from this one on are void.
    from: usize,
    /// Where the next page starts.
    to: usize,
    edits: Vec<Edit<'a>>,
    /// With their sizes. Only when `from` is 0, since no new message names a file.
    files: Vec<(&'a str, usize)>,
    estimate: Estimate,
}

/// A record to store before the request leaves.
#[derive(Serialize)]
pub struct Plan {
    record: Record,
    sweep: Option<(Reason, usize)>,
}

#[derive(Default)]
pub struct Session {
    pub conversation: Conversation,
    pub context: Context,
    pub ledger: Ledger,
    pub view: View,
    view_is_current: bool,
    /// How many messages' edits the host has.
    delivered: usize,
    /// What the output rule took from the results in the history.
    output_saving: i64,
}

impl Session {
    /// Keeps the first `keep` messages and appends the rest.
    pub fn update(&mut self, keep: usize, messages: Vec<Message>) {
        if keep < self.conversation.messages.len() {
            self.conversation.truncate(keep);
            self.view_is_current = false;
        }
        // A new turn moves the end of the middle.
        self.view_is_current &= self.view.decisions.dropped.is_empty() || !messages.iter().any(Message::is_prompt);
        messages.into_iter().for_each(|message| self.conversation.push(message));
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Context)) {
        change(&mut self.context);
        self.view_is_current = false;
    }

    /// A session that is only looked at has no request to tell its route, so it starts with the last one's.
    pub fn load_ledger(&mut self, ledger: Ledger) {
        let route = ledger.last.as_ref().map(|(last, _)| last.route.clone()).unwrap_or_default();
        self.ledger = ledger;
        self.change(|context| context.route = route);
    }

    pub fn set_route(&mut self, route: Route) {
        self.view_is_current &= route.provider == self.context.route.provider;
        self.context.route = route;
    }

    /// Brings the view up to date. Everything below that reads the view relies on it.
    pub fn refresh(&mut self) {
        if !self.view_is_current {
            // Freed first, so that two views are never held at once.
            self.view = View::default();
            self.view = View::new(&self.conversation, &self.context);
            (self.view_is_current, self.delivered, self.output_saving) = (true, 0, 0);
        }
        self.output_saving += self.output_saving_from(self.view.shown.len());
        self.view.extend(&self.conversation, &self.context);
    }

    fn output_saving_from(&self, first: usize) -> i64 {
        self.conversation.messages[first..].iter().map(|message| self.ledger.output_saving(&message.call_id)).sum()
    }

    pub fn planner(&self) -> Planner<'_> {
        Planner(Rules { conversation: &self.conversation, context: &self.context, view: &self.view, forced: false })
    }

    /// The tokens that a sweep would save, if it has to happen now to keep DSH from compacting.
    fn relief(&self) -> Option<u64> {
        let route = &self.context.route;
        self.ledger
            .size(self.view.tokens(), self.conversation.tokens())
            .filter(|size| size.is_near_compaction(route))?;
        let saves = self.ledger.scaled(self.planner().everything()?.0.saves) as u64;
        pressure::is_relief(route, saves).then_some(saves)
    }

    pub fn plan(&self) -> Option<Plan> {
        let Self { conversation, context, .. } = self;
        if context.record_is_unreadable {
            return None;
        }
        let planner = self.planner();
        let at = conversation.messages.iter().rev().map(|message| &*message.id).find(|id| !id.is_empty());
        let sweep = planner.decide(self.relief().is_some()).zip(at).map(|(decision, at)| Sweep {
            at: at.to_owned(),
            reason: decision.reason,
            archive: context.archive.clone(),
            items: stand_in::items(decision.rules, &decision.candidates),
        });
        let sweep = sweep.filter(|sweep| !sweep.items.is_empty());
        let (checkpoint, repeats_after) = (planner.new_checkpoint(), repeats_after(conversation, context));
        if sweep.is_none()
            && checkpoint.is_none()
            && !context.record.queued
            && repeats_after == context.record.repeats_after
        {
            return None;
        }
        let mut record = Record { queued: false, repeats_after, ..context.record.clone() };
        let summary = sweep
            .as_ref()
            .map(|sweep| (sweep.reason, sweep.items.iter().filter(|item| item.changes_request()).count()));
        record.sweeps.extend(sweep);
        record.checkpoints.extend(checkpoint.map(str::to_owned));
        Some(Plan { record, sweep: summary.filter(|&(_, items)| items > 0) })
    }

    pub fn render(&mut self) -> Rendering<'_> {
        let to = self.view.shown.len().min(self.delivered + PAGE_MESSAGES);
        let from = std::mem::replace(&mut self.delivered, to);
        let mut files: Vec<_> =
            self.view.files.iter().take_while(|_| from == 0).map(|(name, file)| (&**name, file.bytes)).collect();
        files.sort_unstable();
        Rendering { from, to, edits: self.view.edits(from..to), files, estimate: self.estimate() }
    }

    fn estimate(&self) -> Estimate {
        let Self { conversation, view, .. } = self;
        let fresh = conversation.last_reply.map_or(0, |reply| reply + 1);
        let mut saved = view.saved;
        saved[Rule::Output as usize] = self.output_saving;
        Estimate {
            route: self.context.route.clone(),
            sent: view.tokens() as i64,
            logged: conversation.tokens() as i64,
            saved,
            fresh_sent: (view.tokens() - view.tokens_before(fresh)) as i64,
            fresh_logged: conversation.messages[fresh..].iter().map(Message::tokens).sum::<u64>() as i64,
            fresh_output: self.output_saving_from(fresh),
            has_reply: conversation.last_reply.is_some(),
            swept: view.decisions.last_swept_at().is_some_and(|at| at + 1 == conversation.messages.len()),
        }
    }

    /// What DSH's meter should report, given its own figure.
    pub fn measure(&self, host_tokens: u64) -> u64 {
        let route = &self.context.route;
        let size = self.ledger.size(self.view.tokens(), self.conversation.tokens()).filter(|_| route.window > 0);
        let Some(size) = size else { return host_tokens };
        // DSH measures before the request, so it has to hear of the sweep that the request will make.
        let relief = self.relief().unwrap_or(0);
        if size.sent == size.untrimmed && relief == 0 {
            host_tokens
        } else if size.log_nears_window(route) {
            host_tokens.max(size.untrimmed)
        } else {
            size.sent.saturating_sub(relief)
        }
    }

    /// For a compaction request that holds the first `length` messages: whether it fits untrimmed, and what trimming takes.
    pub fn compaction(&self, length: usize) -> (bool, i64) {
        let length = length.min(self.view.shown.len());
        let logged = self.conversation.tokens_before(length);
        let (sent, window) = (self.view.tokens_before(length), self.context.route.window);
        let fits = self.ledger.size(sent, logged).is_none_or(|size| window == 0 || size.untrimmed <= window);
        (fits, logged as i64 - sent as i64)
    }

    pub fn original(&self, file: &str) -> Option<Original> {
        let (kind, first, text) = match &self.view.files.get(file)?.source {
            &Source::Block { message, block, rule } => {
                (rule, (message, block), original::plain_text(&self.conversation.messages[message].blocks[block]))
            }
            Source::Messages(messages) => {
                (Rule::Middle, (messages[0], 0), middle::transcript(&self.conversation, messages).into())
            }
        };
        let message = &self.conversation.messages[first.0];
        let (tool, summary) = self.describe(first.0, first.1);
        Some(Original {
            text: original::readable(&text),
            kind,
            turn: message.turn,
            step: message.step,
            tool: tool.to_owned(),
            summary,
        })
    }

    /// A block's tool, and its path, command or first words.
    pub fn describe(&self, message: usize, block: usize) -> (&str, String) {
        let conversation = &self.conversation;
        let call = conversation.calls_in(message).iter().find(|call| call.block == block);
        match call.or(conversation.call_of(&conversation.messages[message])) {
            Some(call) => (&call.tool, call.label.to_string()),
            None => (
                "",
                headline(
                    conversation.messages[message].blocks.get(block).map_or("", |block| &block.text),
                    SUMMARY_CHARS,
                ),
            ),
        }
    }
}

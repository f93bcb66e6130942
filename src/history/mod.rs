//! Trims the copy of a conversation that is sent to the model. DSH's log is never changed.
//!
//! A _step_ is one reply of the model with its results, and a _turn_ is a person's message with the steps that follow.
//!
//! - `conversation` holds the messages as DSH logged them.
//! - `repeats` replaces text that the model can see earlier in the request, its _target_, with a _pointer_ to it.
//! - `sweep` moves old text to the archive, and leaves a _stand-in_. That of a result is a _digest_: a few of its lines,
//!   and markers for the rest. Changing old text makes the provider charge for all after it again, which is a _rebuild_.
//!   So sweeps are rare, and the _planner_ decides when one pays.
//! - The `record` stores each sweep, and what a person has chosen.
//! - `render` makes the _view_, which is what the model gets, from the messages and the record. It never plans.
//!
//! Three things are easy to get wrong:
//!
//! - A pointer's target can be swept or compacted away, so the view is built again after either.
//! - DSH's pruner changes a result but keeps its id, so the record holds a hash of each text.
//! - A fork's record can hold sweeps from beyond the end of its history, so a sweep counts only where the message at
//!   which it was made is in the history.

pub mod context;
pub mod conversation;
pub mod copied;
pub mod missed;
pub mod record;
pub mod render;
mod repeats;
pub mod sweep;

use crate::dsh::message::Message;
use crate::fetch_back::BackOffs;
use crate::models::route::Route;
use context::{Context, Spending};
use conversation::Conversation;
use record::Sweep;
use render::view::View;
use sweep::backlog::Backlog;
use sweep::items::IsCut;
use sweep::planner::Planner;
use sweep::scene::Scene;

/// A conversation with its view, kept between requests so that a step costs only what it adds.
#[derive(Default)]
pub struct History {
    conversation: Conversation,
    context: Context,
    view: View,
    backlog: Backlog,
    view_is_current: bool,
    /// How many messages' edits the host has.
    delivered: usize,
    /// Whether the host knows which archive files the view names.
    files_are_delivered: bool,
}

impl History {
    /// Keeps the first `keep` messages and appends the rest.
    pub fn update(&mut self, keep: usize, messages: Vec<Message>) {
        if keep < self.conversation.messages.len() {
            self.conversation.truncate(keep);
            self.context.see_replies_again(self.conversation.messages.iter().map(|logged| &logged.message));
            self.view_is_current = false;
            self.delivered = self.delivered.min(keep);
        }
        for message in messages {
            self.view_is_current &= !self.view.decisions.depend_on(&message);
            self.view_is_current &= !self.context.see_reply(&message);
            self.conversation.push(message);
        }
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Context) -> T) -> T {
        self.view_is_current = false;
        let changed = change(&mut self.context);
        self.context.settle_policy();
        changed
    }

    pub fn set_cache_has_expired(&mut self, has_expired: bool) {
        self.context.cache_has_expired = has_expired;
    }

    pub fn set_spending(&mut self, spending: Spending) {
        self.context.spending = spending;
    }

    pub fn set_back_offs(&mut self, back_offs: BackOffs) {
        self.context.back_offs = back_offs;
    }

    pub fn set_route(&mut self, route: Route) {
        if route != self.context.route {
            self.change(|context| context.route = route);
        }
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn conversation(&self) -> &Conversation {
        &self.conversation
    }

    /// Everything that rules read, with the view brought up to date.
    pub fn scene(&mut self) -> Scene<'_> {
        if !self.view_is_current {
            self.adopt(View::new(&self.conversation, &self.context));
        }
        let Self { conversation, context, .. } = self;
        self.view.extend(conversation, context);
        self.backlog.extend(conversation, context, &self.view);
        Scene { conversation, context, view: &self.view, backlog: &self.backlog, forced: false }
    }

    pub fn planner(&mut self) -> Planner<'_> {
        Planner(self.scene())
    }

    /// Puts the sweep for this request into the record, if there is one to make.
    pub fn sweep(&mut self, near_compaction: bool, is_cut: IsCut) -> Option<&Sweep> {
        let planner = self.planner();
        let (sweep, held) = (planner.sweep(near_compaction, is_cut)?, planner.cache().messages);
        let may_lose = sweep.reason.may_lose();
        self.context.record.sweeps.push(sweep);
        // The planner only estimates digests and pointers. The loss limit is held against what would really be sent.
        let view = View::new(&self.conversation, &self.context);
        let rebuilt = view.rebuilt_after(&self.view, held, &self.context);
        let spared = self.view.tokens_before(held) as i64 - view.tokens_before(held) as i64;
        if !may_lose && !self.context.can_afford(rebuilt, spared) {
            self.context.record.sweeps.pop();
            return None;
        }
        self.adopt(view);
        self.context.record.sweeps.last()
    }

    fn adopt(&mut self, view: View) {
        self.delivered = self.delivered.min(view.shared_length(&self.view));
        self.files_are_delivered = false;
        (self.view, self.backlog, self.view_is_current) = (view, Backlog::default(), true);
    }

    /// The first message whose edit the host lacks, and whether the files that it knows of are all still named.
    pub fn deliver(&mut self) -> (usize, bool) {
        let length = self.scene().conversation.messages.len();
        (std::mem::replace(&mut self.delivered, length), std::mem::replace(&mut self.files_are_delivered, true))
    }

    /// After a compaction, so that the record grows with what is sent and not with all that ever was.
    pub fn forget_absent_messages(&mut self) {
        self.view_is_current = false;
        self.context.record.retain(|id| self.conversation.position(id).is_some());
    }
}

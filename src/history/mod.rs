//! Trims the outbound copy of a conversation. The log is never changed.
//!
//! - `conversation` mirrors the messages, and grows by those that the host has not sent before.
//! - `render` makes the view that the model gets: `repeats` points at visible text, and the `record` says what was swept.
//! - `sweep` alone decides new sweeps. Rendering never replans the past.
//!
//! Traps: a pointer's target can be swept or compacted away, so the view is built again after either; DSH's pruner
//! changes a result but keeps its id, so the record holds a hash of each text; and a record can hold sweeps that lie
//! beyond the end of a history, so a sweep counts only where the message at which it was made is in the history.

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
use crate::rule::Rule;
use context::Context;
use conversation::Conversation;
use record::Sweep;
use render::view::View;
use sweep::backlog::Backlog;
use sweep::lasting::LastingNames;
use sweep::planner::Planner;
use sweep::scene::Scene;

/// A conversation with its view, kept between requests so that a step costs only what it adds.
#[derive(Default)]
pub struct History {
    conversation: Conversation,
    context: Context,
    view: View,
    backlog: Backlog,
    lasting_names: LastingNames,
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
        let Self { conversation, context, .. } = self;
        if !self.view_is_current {
            let mut view = View::new(conversation, context);
            view.extend(conversation, context);
            self.delivered = self.delivered.min(view.shared_length(&self.view));
            self.files_are_delivered = false;
            (self.view, self.view_is_current) = (view, true);
            (self.backlog, self.lasting_names) = Default::default();
        }
        self.view.extend(conversation, context);
        self.backlog.extend(conversation, context, &self.view);
        Scene { conversation, context, view: &self.view, backlog: &self.backlog, forced: false }
    }

    pub fn planner(&mut self) -> Planner<'_> {
        Planner(self.scene())
    }

    /// The sweep to make before this request, if any.
    pub fn plan_sweep(&mut self, near_compaction: bool) -> Option<Sweep> {
        self.scene();
        let mut lasting_names = std::mem::take(&mut self.lasting_names);
        let sweep = self.planner().sweep(near_compaction, &mut lasting_names);
        self.lasting_names = lasting_names;
        sweep
    }

    /// Puts a sweep into the record. What stands before its first item is not rendered again.
    pub fn add_sweep(&mut self, sweep: Sweep) {
        let Self { conversation, context, view, .. } = self;
        let first = sweep.items.iter().filter_map(|item| conversation.position(&item.message)).min();
        // The note for middle turns stands before them all.
        self.view_is_current &= sweep.items.iter().all(|item| item.rule != Rule::Middle);
        if let Some(first) = first.filter(|_| self.view_is_current).map(|first| first.min(view.shown.len())) {
            view.decisions.add(conversation, context.record.sweeps.len(), &sweep);
            view.truncate(conversation, first);
            self.backlog.truncate(first);
            self.lasting_names.read_again_from(first);
            self.delivered = self.delivered.min(first);
        }
        context.record.sweeps.push(sweep);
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

//! Everything besides the messages that decides what is sent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::record::Record;
use crate::archive_names;
use crate::dsh::message::Message;
use crate::fetch_back::BackOffs;
use crate::models::policy::{Policy, Scope};
use crate::models::replies::Replies;
use crate::models::route::Route;
use crate::rule::Rule;
use crate::settings::Settings;

/// Why a rule that is switched on does not run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PauseReason {
    /// The model's policy leaves it out.
    Provider,
    /// The provider took only the untrimmed request.
    Refused,
    /// Replies came back empty after thinking was swept.
    EmptyReplies,
    /// The model's thinking collapsed after it was swept.
    ThinkingShrank,
    /// The session's record cannot be read.
    Record,
    /// The model's tools cannot open the archive.
    Archive,
    /// This DSH does not let us change a request.
    Host,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArchivePlace {
    /// With its closing separator, as the model's tools spell it.
    pub folder: String,
    /// As with a remote file system.
    pub is_out_of_reach: bool,
    /// It is at its cap, and nothing in it may go.
    pub is_full: bool,
    /// This DSH home, if the archive lies outside it. Otherwise empty.
    pub owner: String,
}

/// What the session's ledger tells the planner.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    /// How much more the session may cost before it passes the loss limit, in cached tokens by our estimate.
    pub headroom: f64,
    /// The share of requests at which the provider misses its cache for no known cause.
    pub miss_share: f64,
    /// DSH has changed a message since the last request.
    pub log_has_changed: bool,
}

#[derive(Default)]
pub struct Context {
    pub settings: Settings,
    pub record: Record,
    /// The stored record cannot be read, so what the user pinned or switched off is unknown.
    pub record_is_unreadable: bool,
    pub requests_are_fixed: bool,
    pub route: Route,
    pub archive: ArchivePlace,
    /// The folder in the archive that new originals go to.
    pub workspace: String,
    /// By call id, the archive that the notice of a cut result names, where that has moved since.
    pub moved: BTreeMap<String, String>,
    /// The provider has dropped its cache by now, so a sweep costs none. Only planning reads it.
    pub cache_has_expired: bool,
    /// Rendering does not read it.
    pub spending: Spending,
    /// What the model's fetch-backs have taught. Rendering does not read it.
    pub back_offs: BackOffs,
    /// Archive files that could not be written. What would go to them stays in the request.
    pub unwritten: BTreeSet<String>,
    /// The request is for a summary that may not fit untrimmed. It would fail, so the model's limits on rewriting
    /// yield.
    pub is_cramped: bool,
    replies: Replies,
    policy: Policy,
}

impl Context {
    /// What runs on this route's model, and why.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Whether that changed the policy.
    pub(super) fn settle_policy(&mut self) -> bool {
        let mut policy = Policy::of(&self.route, &self.replies, &self.settings);
        policy.scope = if self.is_cramped { Scope::Everything } else { policy.scope };
        std::mem::replace(&mut self.policy, policy) != self.policy
    }

    /// Whether what the message shows of its model changed the policy.
    pub(super) fn see_reply(&mut self, message: &Message) -> bool {
        let is_new = message.route.as_ref().is_some_and(|route| self.replies.see(route, message.replay_state.as_ref()));
        is_new && self.settle_policy()
    }

    pub(super) fn see_replies_again<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) {
        self.replies = Replies::default();
        self.settle_policy();
        for message in messages {
            self.see_reply(message);
        }
    }

    /// Whether a result may change after it was sent.
    pub fn may_rewrite_the_past(&self) -> bool {
        self.policy.scope >= Scope::Results
    }

    /// What a token costs when it is read again, in cached tokens.
    pub fn miss_ratio(&self) -> f64 {
        self.policy.miss_ratio
    }

    /// The same, against what resending a token really costs on a provider that keeps missing its cache.
    pub fn effective_miss_ratio(&self) -> f64 {
        self.miss_ratio() / (1.0 + self.spending.miss_share * (self.miss_ratio() - 1.0))
    }

    /// Whether the session stays within the loss limit after a request that rebuilds some tokens, and spares others.
    pub fn can_afford(&self, rebuilt: i64, spared: i64) -> bool {
        rebuilt as f64 * (self.miss_ratio() - 1.0) - spared as f64 <= self.spending.headroom.max(0.0)
    }

    pub fn pause(&self, rule: Rule) -> Option<PauseReason> {
        let on_this_model = (!self.policy.allows(rule)).then_some(PauseReason::Provider);
        let of_this_rule = match rule {
            Rule::Output => return None,
            Rule::Repeats | Rule::Terminal => None,
            Rule::Thinking if self.record.thinking_shrank => Some(PauseReason::ThinkingShrank),
            Rule::Thinking => self.record.thinking_restored.then_some(PauseReason::EmptyReplies),
            // Their markers are of no use to a model that cannot open the files that they name.
            Rule::Results | Rule::Middle => self.archive.is_out_of_reach.then_some(PauseReason::Archive),
        };
        let of_all = self.requests_are_fixed.then_some(PauseReason::Host);
        let of_all = of_all.or(self.record_is_unreadable.then_some(PauseReason::Record));
        of_all.or(self.record.refused.then_some(PauseReason::Refused)).or(on_this_model).or(of_this_rule)
    }

    pub fn runs(&self, rule: Rule) -> bool {
        rule.is_on(&self.settings) && self.pause(rule).is_none()
    }

    /// Whether what a rule swept stays swept. The level `careful` only stops new sweeps, since undoing one is a
    /// rebuild.
    pub fn keeps_swept(&self, rule: Rule) -> bool {
        let Settings { enabled, chosen, .. } = &self.settings;
        let is_kept = match rule {
            Rule::Thinking => *enabled && chosen.strip_think.is_none(),
            Rule::Results => *enabled && chosen.strip_old_results.is_none(),
            Rule::Output | Rule::Repeats | Rule::Terminal | Rule::Middle => false,
        };
        (is_kept || rule.is_on(&self.settings)) && self.pause(rule).is_none()
    }

    pub fn path(&self, file: &str) -> String {
        archive_names::path(&self.archive.folder, file)
    }
}

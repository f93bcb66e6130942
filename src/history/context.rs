//! Everything besides the messages that decides what is sent.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::record::Record;
use crate::models::route::Route;
use crate::rule::Rule;
use crate::settings::Settings;

/// Why a rule that is switched on does not run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PauseReason {
    /// The route is not in `sweepProviders`.
    Provider,
    /// The provider took only the untrimmed request.
    Refused,
    /// Replies came back empty after thinking was swept.
    EmptyReplies,
    /// The session's record cannot be read.
    Record,
    /// The model's tools cannot open the archive.
    Archive,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArchivePlace {
    /// With its closing separator, as the model's tools spell it.
    pub folder: String,
    /// As with a remote file system.
    pub is_out_of_reach: bool,
}

#[derive(Default)]
pub struct Context {
    pub settings: Settings,
    pub record: Record,
    /// The stored record cannot be read, so what the user pinned or switched off is unknown.
    pub record_is_unreadable: bool,
    pub route: Route,
    pub archive: ArchivePlace,
    /// The provider has dropped its cache by now, so a sweep costs none. Only planning reads it.
    pub cache_has_expired: bool,
    /// Archive files that could not be written. What would go to them stays in the request.
    pub unwritten: BTreeSet<String>,
}

impl Context {
    /// Other providers sign their history, and refuse it or forget its thinking once it has changed.
    pub fn may_rewrite_the_past(&self) -> bool {
        let providers = &self.settings.sweep_providers;
        self.route.provider.is_empty() || providers.iter().any(|name| name.eq_ignore_ascii_case(&self.route.provider))
    }

    /// What a token costs when it is read again, in cached tokens.
    pub fn miss_ratio(&self) -> f64 {
        self.settings.cache_miss_ratio
    }

    pub fn pause(&self, rule: Rule) -> Option<PauseReason> {
        let on_this_route = (!self.may_rewrite_the_past()).then_some(PauseReason::Provider);
        let of_this_rule = match rule {
            Rule::Output => return None,
            Rule::Repeats => None,
            Rule::Thinking => on_this_route.or(self.record.thinking_restored.then_some(PauseReason::EmptyReplies)),
            Rule::Terminal => on_this_route,
            // Their markers are of no use to a model that cannot open the files that they name.
            Rule::Results | Rule::Middle => {
                on_this_route.or(self.archive.is_out_of_reach.then_some(PauseReason::Archive))
            }
        };
        let of_all = self.record_is_unreadable.then_some(PauseReason::Record);
        of_all.or(self.record.refused.then_some(PauseReason::Refused)).or(of_this_rule)
    }

    pub fn runs(&self, rule: Rule) -> bool {
        rule.is_on(&self.settings) && self.pause(rule).is_none()
    }

    pub fn path(&self, file: &str) -> String {
        format!("{}{file}", self.archive.folder)
    }
}

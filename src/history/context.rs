//! Everything besides the messages that decides what is sent.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::record::{Record, Rule};
use crate::settings::Settings;

/// Where a request goes, and how much room it has there.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Route {
    pub provider: String,
    pub model: String,
    /// In tokens; 0 when DSH does not know.
    pub window: u64,
    pub max_tokens: u64,
}

impl Route {
    /// As replies record it.
    pub fn name(&self) -> String {
        format!("{}/{}", self.provider, self.model)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Pause {
    Provider,
    Refused,
    EmptyReplies,
    Record,
}

#[derive(Default)]
pub struct Context {
    pub settings: Settings,
    pub record: Record,
    /// The stored record cannot be read, so what the user pinned or switched off is unknown.
    pub record_is_unreadable: bool,
    pub route: Route,
    /// The archive's folder, with its closing separator.
    pub archive: String,
    /// Archive files that could not be written. What would go to them stays in the request.
    pub unwritten: FxHashSet<String>,
}

impl Context {
    /// Other providers sign their history, and refuse it or forget its thinking once it has changed.
    pub fn may_rewrite_the_past(&self) -> bool {
        let providers = &self.settings.sweep_providers;
        self.route.provider.is_empty() || providers.iter().any(|name| name.eq_ignore_ascii_case(&self.route.provider))
    }

    pub fn pause(&self, rule: Rule) -> Option<Pause> {
        match rule {
            Rule::Output => None,
            _ if self.record_is_unreadable => Some(Pause::Record),
            _ if self.record.refused => Some(Pause::Refused),
            Rule::Repeats => None,
            _ if !self.may_rewrite_the_past() => Some(Pause::Provider),
            Rule::Thinking if self.record.thinking_restored => Some(Pause::EmptyReplies),
            _ => None,
        }
    }

    pub fn runs(&self, rule: Rule) -> bool {
        rule.is_on(&self.settings) && self.pause(rule).is_none()
    }

    /// Whether a call's arguments name the archive. What the model fetches from there has to arrive whole.
    pub fn names_archive(&self, arguments: &str) -> bool {
        let spelt_alike = |text: &str| text.replace("\\\\", "/").replace('\\', "/").to_lowercase();
        let arguments = spelt_alike(arguments);
        arguments.contains("dsh-diet/archive") || arguments.contains(spelt_alike(&self.archive).trim_end_matches('/'))
    }

    pub fn path(&self, file: &str) -> String {
        format!("{}{file}", self.archive)
    }
}

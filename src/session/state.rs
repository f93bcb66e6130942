//! A session's state, and the calls that keep its settings and messages current.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use ts_rs::TS;

use super::attempts::Attempts;
use super::effects::{Effects, TraceLine};
use crate::archive_names;
use crate::dsh::message::{Message, NestedCall};
use crate::error::Error;
use crate::history::History;
use crate::history::context::ArchivePlace;
use crate::history::copied;
use crate::history::record::Record;
use crate::ledger::Ledger;
use crate::models::route::Route;
use crate::output::Trim;
use crate::report::items::Items;
use crate::report::{self, Report, ReportRequest};
use crate::sentence::{Sentence, say};
use crate::settings::{Settings, SettingsPatch, SettingsView};

#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Surroundings {
    /// The settings for all sessions.
    pub global: SettingsPatch,
    pub archive: ArchivePlace,
    /// The session's workspace.
    pub cwd: String,
    /// This DSH does not let us change a request.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub requests_are_fixed: bool,
}

#[derive(Deserialize, TS)]
pub struct Update {
    /// How many of the messages so far still stand.
    pub keep: usize,
    pub messages: Vec<Message>,
    #[ts(optional)]
    pub route: Option<Route>,
}

/// What the watchdog carries from one of DSH's attempts at a step to the next.
#[derive(Default)]
pub(super) struct Watch {
    /// The route that refused a trimmed step, and has not answered the original yet.
    pub refused_by: Option<String>,
    /// The turn and the step of the last empty reply.
    pub empty_at: Option<(usize, usize)>,
}

#[derive(Default)]
pub struct Session {
    pub(super) history: History,
    pub(super) ledger: Ledger,
    pub(super) global: SettingsPatch,
    /// Why a stored file cannot be read. Such a file is never written.
    pub(super) record_damage: Option<Sentence>,
    pub(super) ledger_is_damaged: bool,
    /// What the output rule took from the messages, added up to each one that has been counted.
    pub(super) output_savings: Vec<i64>,
    /// The results that Output is at, by the id of their trim. Each comes with the id of its call.
    pub(super) trims: FxHashMap<String, (String, Trim)>,
    pub(super) attempts: Attempts,
    pub(super) watch: Watch,
    pub(super) effects: Effects,
}

impl Session {
    pub fn configure(
        &mut self,
        Surroundings { global, archive, cwd, requests_are_fixed }: Surroundings,
    ) -> Result<Effects, Error> {
        Settings::resolve(&global, None)?;
        if archive.is_out_of_reach {
            self.effects.warnings.push(say!("archiveOutOfReach"));
        }
        self.global = global;
        self.history.change(|context| {
            context.workspace = archive_names::workspace_folder(&archive.owner, &cwd);
            (context.archive, context.requests_are_fixed) = (archive, requests_are_fixed);
        });
        self.resolve_settings();
        Ok(self.take_effects())
    }

    pub fn update(&mut self, Update { keep, messages, route }: Update) {
        self.output_savings.truncate(keep);
        self.history.update(keep, messages);
        route.into_iter().for_each(|route| self.history.set_route(route));
    }

    pub fn settings(&self) -> SettingsView {
        let context = self.history.context();
        let global = Settings::resolve(&self.global, None).unwrap_or_default();
        SettingsView::new(context.settings.clone(), global, context.record.overrides.clone())
    }

    pub fn report(&mut self, request: ReportRequest) -> Report {
        report::of(self.history.scene(), &self.ledger, request)
    }

    pub fn items(&mut self) -> Items<'_> {
        Items { scene: self.history.scene(), ledger: &self.ledger }
    }

    /// Why a call must not run, if there is a reason.
    pub fn check_call(&mut self, call: &NestedCall) -> Option<String> {
        let scene = self.history.scene();
        copied::refusal(scene.conversation, scene.view, call)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Where the session's budget does not fit the global one, its other settings still hold.
    pub(super) fn resolve_settings(&mut self) {
        let overrides = &self.history.context().record.overrides;
        let settings = Settings::resolve(&self.global, Some(overrides)).or_else(|cause| {
            let conflict = say!("budgetConflict", cause = cause.text);
            self.effects.warnings.push(conflict.caused_by(cause));
            Settings::resolve_without_budget(&self.global, overrides)
        });
        self.history.change(|context| context.settings = settings.expect("each layer was checked when it came"));
    }

    pub(super) fn change_record(&mut self, change: impl FnOnce(&mut Record)) {
        self.history.change(|context| change(&mut context.record));
        self.store_record();
    }

    pub(super) fn store_record(&mut self) {
        self.effects.record = self.record_damage.is_none().then(|| self.history.context().record.to_text());
    }

    pub(super) fn trace(&mut self, line: impl FnOnce(&mut History) -> TraceLine) {
        if self.history.context().settings.trace {
            self.effects.trace.push(line(&mut self.history));
        }
    }

    pub(super) fn take_effects(&mut self) -> Effects {
        let unwritten = self.ledger.take_unwritten();
        let ledger = if self.ledger_is_damaged { String::new() } else { unwritten };
        Effects { ledger, ..std::mem::take(&mut self.effects) }
    }
}

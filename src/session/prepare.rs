//! Plans a request and renders it, and tells DSH's meter how large it will be.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::account::sizes_before;
use super::attempts::{Attempt, Purpose};
use super::effects::{Effects, TraceLine};
use super::state::Session;
use crate::fetch_back::TurnAndStep;
use crate::history::record::Reason;
use crate::history::render::decisions::repeats_marks;
use crate::history::render::edit::{self, Edit};
use crate::history::render::original::Original;
use crate::history::sweep::scene::Scene;
use crate::ledger::entry::Sizes;
use crate::ledger::pressure::{self, Size};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PrepareRequest {
    pub purpose: Purpose,
    /// How many of the messages the request holds. A compaction holds only the start.
    pub length: usize,
    /// False when the same request is rendered again.
    pub may_plan: bool,
    /// Archive files that could not be written for this request.
    pub unwritten: BTreeSet<String>,
    /// In milliseconds since 1970. Without it, the provider's cache is taken to be there.
    #[ts(optional)]
    pub time: Option<u64>,
    /// That of the reply whose results it carries.
    #[ts(optional)]
    pub place: Option<TurnAndStep>,
}

#[derive(Serialize, TS)]
pub struct NeededFile {
    pub name: String,
    pub bytes: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Prepared {
    pub effects: Effects,
    /// Edits that the host holds for messages from this one on are void.
    pub from: usize,
    pub edits: Vec<Edit>,
    /// The archive files that must be on disk before the request leaves.
    pub files: Vec<NeededFile>,
    /// Those of last time are needed still, and `files` may leave them out.
    pub keeps_files: bool,
    pub attempt: Attempt,
}

impl Session {
    pub fn prepare(
        &mut self,
        PrepareRequest { purpose, length, may_plan, unwritten, time, place }: PrepareRequest,
    ) -> Prepared {
        if unwritten != self.history.context().unwritten {
            self.history.change(|context| context.unwritten = unwritten);
        }
        self.history.set_cache_has_expired(time.is_some_and(|time| self.cache_has_expired(time)));
        self.set_cramped(purpose == Purpose::Compaction);
        let plans = may_plan && purpose == Purpose::Step;
        if plans {
            self.charge_fetch_backs(place);
            self.history.set_spending(self.spending(time.unwrap_or_default()));
        }
        if purpose == Purpose::Compaction {
            self.sweep_to_fit(may_plan);
            self.note_items(length);
        }
        let sweep = plans.then(|| self.plan()).flatten();
        let estimate = self.estimate(length.min(self.history.conversation().messages.len()));
        let Sizes { sent, logged } = estimate.all;
        let attempt = self.attempts.open(purpose, self.starts_trimmed(purpose, estimate.all), estimate);
        if plans {
            self.trace(|history| match (sweep, history.planner().outlook()) {
                (Some((reason, items)), outlook) => TraceLine::Sweep { reason, items, logged, sent, outlook },
                (None, outlook) => TraceLine::Send { logged, sent, outlook },
            });
        }
        let (from, keeps_files) = self.history.deliver();
        let Scene { conversation, view, .. } = self.history.scene();
        let needed = |name: &Rc<str>| NeededFile { name: name.to_string(), bytes: view.files[name].bytes };
        let new_files = view.messages[from..].iter().flat_map(|sent| &sent.changes).flat_map(|change| &change.file);
        let files = if keeps_files { new_files.map(needed).collect() } else { view.files.keys().map(needed).collect() };
        let edits = edit::from(from, conversation, view);
        Prepared { effects: self.take_effects(), from, edits, files, keeps_files, attempt }
    }

    /// Whether a sweep was made for a request whose reply has not ended.
    pub(crate) fn has_swept_for(&self, attempt: Attempt) -> bool {
        self.attempts.estimate(attempt).is_some_and(|estimate| estimate.swept)
    }

    pub fn original(&mut self, file: &str) -> Option<Original> {
        let Scene { conversation, view, .. } = self.history.scene();
        Some(view.files.get(file)?.content.original(conversation))
    }

    /// Puts what is decided for this request into the record. For a sweep, gives its reason and how many items it has.
    fn plan(&mut self) -> Option<(Reason, usize)> {
        if self.record_damage.is_some() {
            return None;
        }
        let is_near_compaction = self.relief().is_some();
        let checkpoint = self.history.planner().new_checkpoint().map(str::to_owned);
        let memory = &self.ledger.memory;
        let is_cut = |call_id: &str| memory.was_cut(call_id);
        let sweep = self.history.sweep(is_near_compaction, &is_cut);
        let swept = sweep.map(|sweep| (sweep.reason, sweep.items.iter().filter(|item| item.changes_request()).count()));
        let (record, marks) =
            (&self.history.context().record, repeats_marks(self.history.conversation(), self.history.context()));
        if checkpoint.is_some()
            || record.queued
            || (&marks.0, &marks.1) != (&record.repeats_after, &record.pointers_after)
        {
            if checkpoint.is_some() {
                self.history.forget_absent_messages();
            }
            self.change_record(|record| {
                record.queued = false;
                (record.repeats_after, record.pointers_after) = marks;
                record.checkpoints.extend(checkpoint);
            });
        } else if swept.is_some() {
            self.store_record();
        }
        swept.filter(|&(_, items)| items > 0)
    }

    /// A log that was trimmed for one model can outgrow the window of the next, which may allow no trimming.
    pub(super) fn set_cramped(&mut self, is_compaction: bool) {
        let window = self.history.context().route.window;
        // Half the window, since the next model may count the same text as many more tokens.
        let is_cramped = is_compaction && self.size().is_some_and(|size| size.untrimmed * 2 > window);
        if is_cramped != self.history.context().is_cramped {
            self.history.change(|context| context.is_cramped = is_cramped);
        }
    }

    /// Forces a sweep if a summary request would not fit the model's window, either untrimmed or as trimmed so far.
    fn sweep_to_fit(&mut self, may_plan: bool) {
        let room = self.history.context().route.window.saturating_sub(self.history.context().route.max_tokens);
        if may_plan
            && self.record_damage.is_none()
            && self.size().is_some_and(|size| size.untrimmed > room && size.sent > room)
        {
            let memory = &self.ledger.memory;
            let is_cut = |call_id: &str| memory.was_cut(call_id);
            if self.history.sweep(true, &is_cut).is_some() {
                self.store_record();
            }
        }
    }

    fn starts_trimmed(&self, purpose: Purpose, sizes: Sizes) -> bool {
        let context = self.history.context();
        let overflows = |size: Size| context.route.window > 0 && size.untrimmed > context.route.window;
        match purpose {
            Purpose::Step => !self.awaits_verdict(),
            // The summary is made from the whole text wherever that fits.
            Purpose::Compaction => {
                context.settings.trim_compaction || self.ledger.memory.size(sizes).is_some_and(overflows)
            }
        }
    }

    /// The size of the next request. None before the provider has counted one, or where the window is unknown.
    fn size(&mut self) -> Option<Size> {
        let scene = self.history.scene();
        if scene.context.route.window == 0 {
            return None;
        }
        self.ledger.memory.size(sizes_before(scene, scene.view.messages.len()))
    }

    /// The tokens that a sweep would save, if it has to happen now to keep DSH from compacting.
    fn relief(&mut self) -> Option<u64> {
        self.size().filter(|size| size.is_near_compaction(&self.history.context().route))?;
        let saves = self.ledger.memory.scaled(self.history.planner().most_saved()?) as u64;
        pressure::is_relief(&self.history.context().route, saves).then_some(saves)
    }

    /// What DSH's meter should report, given its own figure.
    pub fn measure(&mut self, host_tokens: u64) -> u64 {
        self.set_cramped(false);
        let Some(size) = self.size() else { return host_tokens };
        // DSH measures before the request, so it has to hear of the sweep that the request will make.
        let relief = self.relief().unwrap_or(0);
        if size.sent == size.untrimmed && relief == 0 {
            // DSH goes by the last request's usage, which is too low if that was trimmed and the next will not be.
            let was_trimmed = self.ledger.memory.last.as_ref().is_some_and(|last| last.estimate.removed() != 0);
            if was_trimmed { host_tokens.max(size.untrimmed) } else { host_tokens }
        } else if size.log_nears_window(&self.history.context().route) {
            host_tokens.max(size.untrimmed)
        } else {
            size.sent.saturating_sub(relief)
        }
    }
}

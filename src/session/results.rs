//! What a session has to say about one tool call: before it runs, and before its result is trimmed.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::state::Session;
use crate::archive::claims::EXACT;
use crate::archive_names;
use crate::dsh::message::NestedCall;
use crate::dsh::tools::ToolKind;
use crate::history::conversation::logged::Logged;
use crate::history::copied;
use crate::history::sweep::scene::Scene;
use crate::marker::history as marker;
use crate::rule::Rule;
use crate::settings::Settings;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FinishedCall {
    pub call_id: String,
    /// Random, so that the only copy of one result never takes the place of another.
    pub seed: String,
}

/// Where a cut result can go in the archive.
#[derive(Serialize, TS)]
pub struct OnlyCopy {
    pub file: String,
    pub fallback: String,
    pub kind: &'static str,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResultContext {
    pub settings: Settings,
    /// The second is for the unwrapped twin of the first.
    pub copies: [OnlyCopy; 2],
    /// The model has shown that it needs all of this output, so nothing may be folded away.
    pub wants_text: bool,
    /// Only DSH's own shells are believed when their value names a file.
    pub is_shell: bool,
}

impl Session {
    /// Why a call must not run, if it would save a marker. A model that was told so and insists gets its way.
    pub fn check_call(&mut self, call: &NestedCall) -> Option<String> {
        let Scene { conversation, view, .. } = self.history.scene();
        let refusal = marker::refusal(&copied::sent_marker(conversation, view, call)?);
        let step_before =
            conversation.messages.iter().rev().take_while(|message| message.step + 1 >= conversation.steps());
        let mut told =
            step_before.filter(|message| message.step < conversation.steps()).flat_map(|message| &message.blocks);
        (!told.any(|block| block.text.contains(&refusal))).then_some(refusal)
    }

    pub fn before_result(&mut self, FinishedCall { call_id, seed }: FinishedCall) -> ResultContext {
        let conversation = self.history.conversation();
        let (call, back_offs) = (conversation.open_call(&call_id), &self.history.context().back_offs);
        let has_backed_off = call.is_some_and(|call| back_offs.whole.contains(conversation.subject(call)));
        // A third call in a row still wants what the second got.
        let asked_before = |result: &&Logged| conversation.just_asked(conversation.call_of(result)?);
        let previous = std::iter::successors(call.and_then(|call| conversation.just_asked(call)), asked_before);
        let mut outputs = previous.filter_map(|result| self.ledger.memory.outputs.get(&*result.call_id));
        ResultContext {
            settings: self.history.context().settings.clone(),
            copies: [Rule::Output.name(), EXACT].map(|kind| {
                let file = archive_names::file(&self.history.context().workspace, &format!("{seed}{kind}"));
                OnlyCopy { fallback: archive_names::fallback(&file), file, kind }
            }),
            is_shell: call.is_some_and(|call| call.kind == ToolKind::Shell),
            wants_text: has_backed_off
                || outputs.any(|output| output.file.is_some())
                || conversation.just_copied_marker(),
        }
    }
}

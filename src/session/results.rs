//! What a session knows that the Output stage needs for one result.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::state::Session;
use crate::settings::Settings;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FinishedCall {
    pub call_id: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResultContext {
    pub settings: Settings,
    /// Of the reply whose calls are running.
    pub turn: usize,
    pub step: usize,
    /// The model has shown that it needs all of this output, so nothing may be folded away.
    pub wants_text: bool,
}

impl Session {
    pub fn before_result(&mut self, FinishedCall { call_id }: FinishedCall) -> ResultContext {
        let conversation = self.history.conversation();
        let previous = conversation.open_call(&call_id).and_then(|call| conversation.just_asked(call));
        let output = previous.and_then(|result| self.ledger.memory.outputs.get(&*result.call_id));
        ResultContext {
            settings: self.history.context().settings.clone(),
            turn: conversation.turns(),
            step: conversation.steps(),
            wants_text: output.is_some_and(|output| output.file.is_some()),
        }
    }
}

//! On request, the turns between the first and the last few are left out.

use super::in_use;
use super::scene::Scene;
use crate::dsh::message::{BlockKind, Role};
use crate::history::conversation::logged::{Logged, is_prompt};
use crate::history::render::middle;

/// The step since which a message may be dropped, if it may.
pub fn allowance(scene: Scene, index: usize) -> Option<usize> {
    let Scene { conversation, context, view, .. } = scene;
    let may_go = |(at, message): (usize, &Logged)| match message.role {
        Role::User => is_prompt(message) && message.is_all_text(),
        Role::Assistant => {
            message.blocks.iter().all(|block| !matches!(block.kind, BlockKind::Image | BlockKind::Other))
        }
        Role::Tool => {
            let is_trimmable = message.is_all_text() && conversation.trimmable_call(message).is_some();
            is_trimmable && in_use::until(scene, at) <= conversation.steps()
        }
        Role::Other => false,
    };
    let turn = conversation.messages[index].turn;
    let step = || conversation.step_of(index).map(|at| (at, &conversation.messages[at]));
    let is_allowed = middle::turns(conversation, &context.settings).contains(&turn)
        && !view.decisions.dropped.contains(&index)
        && !middle::is_pinned(conversation, &view.decisions, index)
        && step().all(|(at, message)| may_go((at, message)) && !message.id.is_empty())
        && step().skip(1).count() == conversation.calls_in(conversation.step_of(index).next().unwrap_or(index)).len();
    is_allowed.then(|| conversation.steps_before(turn + context.settings.keep_tail_turns))
}

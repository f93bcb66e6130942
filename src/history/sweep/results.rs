//! An old result gives way to a digest, unless it is the text of a file that is being worked on.

use super::digest::{self, Subject};
use super::names::Vocabulary;
use super::scene::{Allowance, Scene};
use crate::dsh::shell::Prints;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::{Call, Position};
use crate::marker::history as marker;
use crate::settings::Settings;
use crate::text::clip::has_chars;

/// About what a marker with an archive path takes.
pub const MARKER_TOKENS: u64 = 36;
/// Rather than four, since a digest seldom uses all of its budget.
const BUDGET_CHARS_PER_TOKEN: u64 = 6;
/// A file is being worked on for this many times `keepRecentSteps` after a call touched it.
const WORKING_FACTOR: usize = 4;
/// Agents read around first and edit later, quoting what they read. A sweep that nothing forces waits this many steps.
const WHOLE_FILE_WAIT: usize = 40;

pub fn covers(conversation: &Conversation, at: Position, settings: &Settings) -> bool {
    let result = &conversation.messages[at.message];
    conversation.trimmable_call(result).is_some()
        && result.is_all_text()
        && has_chars(&conversation.block(at).text, settings.tool_strip_chars + 1)
}

fn call_of<'a>(scene: Scene<'a>, at: Position) -> &'a Call {
    scene.conversation.call_of(&scene.conversation.messages[at.message]).expect("the rule covers results with a call")
}

pub fn allowance(scene: Scene, at: Position) -> Allowance {
    let (call, settings) = (call_of(scene, at), &scene.context.settings);
    let ends = if call.shows_files() { 0 } else { settings.tool_head_chars + settings.tool_tail_chars };
    let budget = ends + digest::name_budget(&scene.conversation.block(at).text);
    Allowance {
        stand_in: MARKER_TOKENS + budget as u64 / BUDGET_CHARS_PER_TOKEN,
        since: scene.seen_at(at.message).max(in_use_until(scene, call)),
    }
}

/// The step until which a result counts as the text of a file that is being worked on.
pub fn in_use_until(Scene { conversation, context, forced, .. }: Scene, call: &Call) -> usize {
    if !call.shows_files() {
        return 0;
    }
    let (read_at, is_whole) = (conversation.messages[call.at.message].step, call.prints == Prints::WholeFile);
    // Reading another part of a file is no reason to keep this one.
    let files = call.files.iter().map(|&file| &conversation.files[file]);
    let used_at = files.map(|file| if is_whole { file.touched } else { file.changed }).fold(read_at, usize::max);
    let protected = used_at + context.settings.keep_recent_steps * WORKING_FACTOR;
    if is_whole && !forced { protected.max(read_at + WHOLE_FILE_WAIT) } else { protected }
}

pub fn stand_in(scene: Scene, at: Position, file: &str, known: &mut Vocabulary) -> Option<String> {
    let Scene { conversation, context, .. } = scene;
    let (text, archive) = (&conversation.block(at).text, &context.archive.folder);
    if marker::is_digest(text, archive) {
        return None;
    }
    let failed = conversation.messages[at.message].failed();
    Subject { call: call_of(scene, at), text, failed, path: &context.path(file), archive }
        .write(&context.settings, known)
}

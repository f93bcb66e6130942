//! An old result gives way to a digest, unless it is the text of a file that is being worked on.

use super::digest::{self, Subject, Vocabulary};
use super::scene::{Allowance, Scene};
use crate::dsh::shell::Prints;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::{Call, Position};
use crate::history::conversation::files::FileId;
use crate::marker::history::{self as marker, Whereabouts};
use crate::marker::output;
use crate::settings::Settings;
use crate::text::clip::has_chars;
use crate::text::splice::Splice;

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
        since: scene.seen_at(at.message).max(in_use_until(scene, at.message)),
    }
}

/// The step until which a result counts as an instruction, or as the text of a file that is being worked on.
pub fn in_use_until(Scene { conversation, context, forced, .. }: Scene, result: usize) -> usize {
    let Some(call) = conversation.call_of(&conversation.messages[result]) else { return 0 };
    let instructs = |&file: &FileId| {
        conversation.files.is_instruction(file) && conversation.files[file].shown_whole_at <= Some(result)
    };
    if call.prints != Prints::Nothing && call.files.iter().any(instructs) {
        return usize::MAX;
    }
    if !call.shows_files() {
        return 0;
    }
    let (read_at, is_whole) = (conversation.messages[call.at.message].step, call.prints == Prints::WholeFile);
    // Reading another part of a file is no reason to keep this one.
    let files = call.files.iter().map(|&file| &conversation.files[file]);
    let used_at = files.map(|file| if is_whole { file.touched } else { file.worked_on }).fold(read_at, usize::max);
    let protected = used_at + context.settings.keep_recent_steps * WORKING_FACTOR;
    if is_whole && !forced { protected.max(read_at + WHOLE_FILE_WAIT) } else { protected }
}

pub fn stand_in(scene: Scene, at: Position, file: &str, known: &mut Vocabulary) -> Vec<Splice> {
    let Scene { conversation, context, .. } = scene;
    let (call, text, copy) = (call_of(scene, at), &conversation.block(at).text, &context.path(file));
    if marker::is_digest(text, &context.archive.folder) {
        return Vec::new();
    }
    let changed = call.shown_file().filter(|&file| conversation.files[file].changed_at > Some(at.message));
    let whereabouts = match changed {
        _ if output::archive_path(text).is_some() => Whereabouts::Notice,
        Some(file) => Whereabouts::ChangedFile { copy, file: &conversation.files[file].path },
        None if call.shows_files() => Whereabouts::FileText { copy },
        None => Whereabouts::Archive { copy },
    };
    let failed = conversation.messages[at.message].failed();
    Subject { call, text, failed, whereabouts }.write(&context.settings, known)
}

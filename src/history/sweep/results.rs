//! An old result gives way to a digest, once it is no longer in use.

use std::ops::Range;

use super::digest::{self, SweptResult};
use super::in_use;
use super::scene::{Allowance, Scene};
use crate::history::conversation::call::{Call, Position};
use crate::marker::history::{self as marker, Whereabouts};
use crate::text::names::Vocabulary;
use crate::text::splice::Splice;

/// About what a marker with an archive path takes.
pub const MARKER_TOKENS: u64 = 36;
/// Rather than four, since a digest seldom uses all of its budget.
const BUDGET_CHARS_PER_TOKEN: u64 = 6;

fn call_of<'a>(scene: Scene<'a>, at: Position) -> &'a Call {
    scene.conversation.call_of(&scene.conversation.messages[at.message]).expect("the rule covers results with a call")
}

pub fn allowance(scene: Scene, at: Position) -> Allowance {
    let (call, settings, result) =
        (call_of(scene, at), &scene.context.settings, &scene.conversation.messages[at.message]);
    let ends = if call.shows_files() { 0 } else { settings.tool_head_chars + settings.tool_tail_chars };
    let budget = ends + digest::name_budget(&scene.conversation.block(at).text);
    let lines_in_play: usize = in_use::parts(scene, at.message).iter().map(Range::len).sum();
    let in_play = result.tokens() * lines_in_play as u64 / result.lines.max(1) as u64;
    let since = scene.seen_at(at.message).max(in_use::until(scene, at.message));
    Allowance {
        stand_in: MARKER_TOKENS + budget as u64 / BUDGET_CHARS_PER_TOKEN + in_play,
        since,
        miss_chance: in_use::miss_chance(scene, at.message, since),
    }
}

/// `file` is the archive file that will hold the result. One that Output cut has none, since its notice names the
/// whole.
pub fn stand_in(scene: Scene, at: Position, file: Option<&str>, known: &mut Vocabulary) -> Vec<Splice> {
    let Scene { conversation, context, .. } = scene;
    let (call, text, copy) =
        (call_of(scene, at), &conversation.block(at).text, &context.path(file.unwrap_or_default()));
    if marker::is_digest(text, &context.archive.folder) {
        return Vec::new();
    }
    let changed = call.shown_file().filter(|&file| conversation.files[file].changed_at > Some(at.message));
    let whereabouts = match changed {
        _ if file.is_none() => Whereabouts::Notice,
        Some(file) => Whereabouts::ChangedFile { copy, file: &conversation.files[file].path },
        None if call.shows_files() => Whereabouts::FileText { copy },
        None => Whereabouts::Archive { copy },
    };
    let failed = conversation.messages[at.message].failed();
    let in_play = &in_use::parts(scene, at.message);
    SweptResult { call, text, failed, whereabouts, in_play }.write(&context.settings, known)
}

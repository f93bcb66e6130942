//! Which results the model is still working from, whichever tool showed them.
//!
//! Each window here is a multiple of the recent steps, so `keepRecentSteps` and a back-off scale them all.

use std::ops::Range;

use super::scene::Scene;
use crate::dsh::tools::Prints;
use crate::history::conversation::call::Call;
use crate::history::conversation::files::FileId;
use crate::history::conversation::logged::Logged;

const FOREVER: usize = usize::MAX;
/// How long source stays after it was shown, or after a call touched its file.
const WORKING_WINDOW: usize = 4;
/// How long a result stays after a reply used some of its text.
const DRAWN_ON_WINDOW: usize = 4;
/// How long a whole file stays, unless the sweep is forced. Agents read first and edit later, quoting what they read.
const WHOLE_FILE_WINDOW: usize = 13;
/// Below this ratio a sweep pays almost as soon as it may. Each window is then longer, by about what the wait adds
/// elsewhere.
const CHEAP_RATIO: f64 = 20.0;
const CHEAP_WINDOW: usize = 10;
/// From this size, drawing on a result keeps only the lines around what was drawn on. Set with `npm run replay`.
const LARGE_TOKENS: usize = 5000;
/// How many lines stay around such a line. More follow it, since a declaration's body does.
const LINES_BEFORE: usize = 5;
const LINES_AFTER: usize = 15;
/// The chance that source is missed if it goes as soon as it may, as set with `npm run replay`. It halves within
/// `HALVING_STEPS`.
const MISS_CHANCE: f64 = 0.03;
const HALVING_STEPS: f64 = 50.0;

/// The step until which all of a result has to stay.
pub fn until(scene: Scene, index: usize) -> usize {
    let result = &scene.conversation.messages[index];
    let Some(call) = scene.conversation.call_of(result) else { return 0 };
    if instructs(scene, call, index) || is_kept_by_back_off(scene, call, index) {
        return FOREVER;
    }
    if is_superseded(scene, index) {
        return 0;
    }
    let is_whole = call.prints == Prints::WholeFile;
    // Reading another part of a file is no reason to keep this one.
    let shown = if call.shows_files() { &call.files[..] } else { &[] };
    let files = shown.iter().map(|&file| &scene.conversation.files[file]);
    let used_at = files.map(|file| if is_whole { file.touched } else { file.worked_on }).fold(result.step, usize::max);
    let windows = [
        // The scattered lines of a search only lead to source.
        (call.shows_files() || result.has_source && !call.is_search).then_some((used_at, WORKING_WINDOW)),
        (is_whole && !scene.forced).then_some((result.step, WHOLE_FILE_WINDOW)),
        if is_large(result) { None } else { result.drawn_on.last().map(|draw| (draw.step, DRAWN_ON_WINDOW)) },
    ];
    let extra = if scene.context.effective_miss_ratio() < CHEAP_RATIO && !scene.forced { CHEAP_WINDOW } else { 0 };
    let ends = windows.into_iter().flatten().map(|(step, window)| step + (window + extra) * scene.recent_steps());
    ends.max().unwrap_or(0)
}

/// The lines of a large result around those that the latest replies drew on. They stay when the rest goes.
pub fn parts(scene: Scene, index: usize) -> Vec<Range<usize>> {
    let (result, window) = (&scene.conversation.messages[index], DRAWN_ON_WINDOW * scene.recent_steps());
    if result.drawn_on.is_empty() || !is_large(result) || is_superseded(scene, index) {
        return Vec::new();
    }
    let draws = result.drawn_on.iter().rev();
    let mut lines: Vec<_> =
        draws.take_while(|draw| draw.step + window > scene.conversation.steps()).map(|draw| draw.line).collect();
    lines.sort_unstable();
    let around = |close: &[usize]| {
        close[0].saturating_sub(LINES_BEFORE)..(close[close.len() - 1] + 1 + LINES_AFTER).min(result.lines)
    };
    lines.chunk_by(|a, b| b - a <= LINES_BEFORE + 1 + LINES_AFTER).map(around).collect()
}

/// The chance that the model will miss a result that goes now, and could have gone `since`.
pub fn miss_chance(scene: Scene, index: usize, since: usize) -> f64 {
    let conversation = scene.conversation;
    let result = &conversation.messages[index];
    let idle_steps = conversation.steps().saturating_sub(since) as f64;
    let is_quotable = conversation.call_of(result).is_some_and(|call| call.shows_files() || result.has_source);
    if is_quotable && !is_superseded(scene, index) {
        MISS_CHANCE * HALVING_STEPS / (HALVING_STEPS + idle_steps)
    } else {
        0.0
    }
}

/// Whether a later result says how things stand now: it shows all of the same file, or the same check has passed.
fn is_superseded(scene: Scene, index: usize) -> bool {
    let (conversation, result) = (scene.conversation, &scene.conversation.messages[index]);
    conversation.call_of(result).is_some_and(|call| match call.shown_file() {
        Some(file) => !call.is_vague && is_shown_whole_later(scene, file, index),
        None => {
            let newest = conversation.newest_result_of(call).map(|newest| &conversation.messages[newest]);
            let has_passed = |rerun: &Logged| {
                !rerun.failed() && conversation.call_of(rerun).is_some_and(|it| it.moves == call.moves)
            };
            call.may_report && !call.shows_files() && result.failed() && newest.is_some_and(has_passed)
        }
    })
}

fn is_large(result: &Logged) -> bool {
    result.tokens() >= LARGE_TOKENS as u64
}

fn is_shown_whole_later(Scene { conversation, .. }: Scene, file: FileId, index: usize) -> bool {
    let later = conversation.files[file].shown_whole_at.filter(|&later| later > index);
    later.is_some_and(|later| conversation.messages[later].cut_file().is_none())
}

fn instructs(scene: Scene, call: &Call, index: usize) -> bool {
    let is_current =
        |&file: &FileId| scene.conversation.files.is_instruction(file) && !is_shown_whole_later(scene, file, index);
    call.prints != Prints::Nothing && call.files.iter().any(is_current)
}

fn is_kept_by_back_off(scene: Scene, call: &Call, index: usize) -> bool {
    let kept = &scene.context.back_offs.kept;
    !kept.is_empty()
        && kept.contains(scene.conversation.subject(call))
        && scene.conversation.newest_result_of(call) == Some(index)
        && !call.shown_file().is_some_and(|file| is_shown_whole_later(scene, file, index))
}

//! Which frames of a line were plainly redrawn. A frame is the text between two carriage returns.
//!
//! Many files and programs end their lines with a carriage return, so a frame goes only on evidence: it was blanked
//! out, or the next frame is the same progress report, further on.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::text::signal::pattern;

pub const BACKSPACE: char = '\x08';
/// A shorter run of spaces may be an empty row.
const MIN_BLANKING_WIDTH: usize = 8;
/// Bounds the work on one line. Frames that are left after that stay.
const MAX_ROUNDS: usize = 4;
const UNITS: &str = "b k kb kib m mb mib g gb gib s ms it eta";

/// A percentage, or a count out of a total, that stands by itself and so is no cell of a table.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^|[\ (\[:]|\x20\x20|[^\x00-\x7F])(\d+(?:\.\d+)?)
        (?:\ ?% | (?:\ ?[kKMG]?i?B)?(?:\ ?/\ ?|\ of\ )(\d+(?:\.\d+)?)) (?:$|[\ )\]|:kKMGB]|[,.](?:$|[\ .]))",
    )
});
/// A bar, a spinner, or a transfer's rate or time.
static METER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\s*(?:[|/\\-](?:\ |$)|\xE2[\xA0-\xA3]) | \[[=\#>.\ -]{6,}\] | \#{4} | █ | ━ | [\dB]/s\b
        | --:--:-- | \d:\d\d:\d\d\ +\d+:\d\d:\d\d",
    )
});
/// A log's rows start with their time.
static STAMPED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*\[?(?:\d{4}-\d\d-\d\d|\d\d?:\d\d)"));

/// What a frame that reports progress says.
struct Progress {
    /// All but its numbers and their units.
    words: String,
    done: f64,
    is_complete: bool,
}

impl Progress {
    fn of(frame: &str) -> Option<Self> {
        let bytes = frame.as_bytes();
        let amount = AMOUNT.captures(bytes);
        if amount.is_none() && !METER.is_match(bytes) || STAMPED.is_match(bytes) {
            return None;
        }
        let number = |at| frame[amount.as_ref()?.get(at)?.range()].parse::<f64>().ok();
        let is_unit = |word: &&str| UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(word));
        let words = frame.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty() && !is_unit(word));
        Some(Self {
            words: words.collect(),
            done: number(1).unwrap_or(0.0),
            is_complete: number(1) == Some(number(2).unwrap_or(100.0)),
        })
    }
}

fn is_blank(frame: &str) -> bool {
    frame.trim_ascii().is_empty()
}

fn width(frame: &str) -> usize {
    frame.trim_ascii_end().chars().count()
}

/// Drops the frames that were redrawn. `is_overwritten` is for a line that the cursor came back up to, and wrote from
/// its margin: no file does that, so any frame that a wider one covers is a redraw.
pub fn drop_redrawn(frames: &mut Vec<String>, is_overwritten: bool) {
    // What is left of several bars can be one more bar.
    for _ in 0..MAX_ROUNDS {
        if !drop_some(frames, is_overwritten) {
            break;
        }
    }
}

fn drop_some(frames: &mut Vec<String>, is_overwritten: bool) -> bool {
    let Some(last) = frames.iter().rposition(|frame| !is_blank(frame)).filter(|&last| last > 0) else { return false };
    let mut goes = vec![false; frames.len()];
    let mut previous: Option<usize> = None;
    for at in (0..=last).filter(|&at| !frames[at].is_empty()) {
        let (frame, covered) = (&frames[at], previous.map_or(usize::MAX, |previous| width(&frames[previous])));
        let blanks_out = is_blank(frame) && frame.len() >= covered.max(MIN_BLANKING_WIDTH);
        if let Some(previous) = previous
            && (blanks_out || is_overwritten && width(frame) >= covered)
        {
            (goes[previous], goes[at]) = (true, blanks_out);
        }
        previous = if is_blank(frame) { previous } else { Some(at) };
    }

    let left = (0..=last).filter(|&at| !goes[at] && !is_blank(&frames[at]));
    let reports: Vec<_> = left.map(|at| (at, Progress::of(&frames[at]))).collect();
    let goes_on = |a: &Progress, b: &Progress| b.words.starts_with(&a.words) && (!a.is_complete || b.is_complete);
    for run in reports.chunk_by(|a, b| a.1.as_ref().zip(b.1.as_ref()).is_some_and(|(a, b)| goes_on(a, b))) {
        // A measurement goes up and down. Progress does not.
        if run.iter().flat_map(|(_, report)| report).is_sorted_by(|a, b| a.done <= b.done) {
            run[..run.len() - 1].iter().for_each(|&(at, _)| goes[at] = true);
        }
    }
    let has_redrawn = goes.contains(&true);
    let mut goes = goes.into_iter();
    frames.retain(|frame| !has_redrawn || goes.next() == Some(false) && !frame.is_empty());
    has_redrawn
}

/// The frames as one line. Carriage returns stay only where they part two texts.
pub fn join(mut frames: Vec<String>) -> String {
    let mut filled = (0..frames.len()).filter(|&at| !is_blank(&frames[at]));
    match (filled.next(), filled.next()) {
        (Some(only), None) => frames.swap_remove(only),
        (None, _) => frames.concat(),
        _ => frames.join("\r"),
    }
}

/// A backspace moves the cursor, and what follows overwrites.
pub fn apply_backspaces(frame: &str) -> String {
    let (mut cells, mut cursor) = (Vec::new(), 0_usize);
    for character in frame.chars() {
        if character == BACKSPACE {
            cursor = cursor.saturating_sub(1);
            continue;
        }
        match cells.get_mut(cursor) {
            Some(cell) => *cell = character,
            None => cells.push(character),
        }
        cursor += 1;
    }
    cells.into_iter().collect()
}

//! The lines of a report that a count can stand for: runs of routine work, and a build's further warnings of one kind.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::output::lines::reading::LogLine;
use crate::output::lines::routine::{self, Routine};
use crate::text::signal::{self, Signal};

/// A shorter run is left as it is.
const MIN_RUN_LINES: usize = 5;
/// A few warnings of a kind are a list of things to fix.
const MIN_WARNINGS_OF_A_KIND: usize = 5;

/// Marks each run of routine lines but for its last, which is an example of it and may head what follows.
pub fn routine_runs(lines: &[LogLine]) -> Vec<bool> {
    let mut is_needless = vec![false; lines.len()];
    let is_whole = |at: usize| !lines[at].row.is_wrapped && (at == 0 || !lines[at - 1].row.is_wrapped);
    let routine = |at: usize| if is_whole(at) { lines[at].routine } else { None };
    let filled: Vec<_> = (0..lines.len()).filter(|&at| !lines[at].message.is_empty()).collect();
    for run in filled.chunk_by(|&a, &b| routine(a).is_some() && routine(a) == routine(b)) {
        let last = run.iter().rfind(|&&at| !routine::is_detail(lines[at].message));
        if run.len() >= MIN_RUN_LINES
            && let Some(&last) = last
        {
            is_needless[run[0]..last].fill(true);
        }
    }
    is_needless
}

/// Whether these lines are of a build, where warnings are not what the command was run for.
pub fn is_build(lines: &[LogLine]) -> bool {
    lines.iter().any(|line| line.routine == Some(Routine::Progress))
}

/// Marks all warnings of a kind but the first, each with the lines that belong to it. Only a warning about a place in
/// the source counts. Any other is about what it names, such as a package, and that name must stay.
pub fn mark_further_warnings(lines: &[LogLine], is_needless: &mut [bool]) {
    let mut kinds = FxHashMap::<u64, Vec<_>>::default();
    let mut at = 0;
    while at < lines.len() {
        let start = at;
        at += 1;
        if lines[start].signal == Signal::Warning && !lines[start].row.is_wrapped {
            at = (at..lines.len()).find(|&next| !belongs(lines, start, next)).unwrap_or(lines.len());
            if lines[start..at].iter().any(|line| signal::has_location(line.message)) {
                kinds.entry(wording(lines[start].message)).or_default().push(start..at);
            }
        }
    }
    for blocks in kinds.into_values().filter(|blocks| blocks.len() >= MIN_WARNINGS_OF_A_KIND) {
        blocks.into_iter().skip(1).for_each(|block| is_needless[block].fill(true));
    }
}

/// Whether a line is the snippet, the note or the spacing of the warning at `start`.
fn belongs(lines: &[LogLine], start: usize, at: usize) -> bool {
    let line = &lines[at];
    let text = line.message.trim_start();
    let is_snippet = text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with('|');
    let is_caret = |line: &LogLine| line.message.trim_start().starts_with('^');
    let is_detail = line.indent() > lines[start].indent() && line.routine.is_none() && line.signal != Signal::Warning;
    line.follows(&lines[at - 1])
        && !lines[at - 1].message.is_empty()
        && !line.row.is_wrapped
        && (text.is_empty() || is_snippet || is_detail || is_caret(line) || lines.get(at + 1).is_some_and(is_caret))
}

/// A hash of a warning's plain words, without the names, places and numbers in it.
fn wording(message: &str) -> u64 {
    let unquoted = message.split(['`', '\'', '"', '‘', '’']).step_by(2);
    let words = unquoted.flat_map(str::split_whitespace).map(|word| word.trim_matches(['[', ']', ':', ',', '.']));
    let is_plain = |word: &&str| word.chars().all(|c| c.is_alphabetic() && !c.is_uppercase() || c == '-');
    // Codes such as CS0168 are the kind itself.
    let is_code = |word: &&str| {
        let digits = word.trim_start_matches(|c: char| c.is_ascii_uppercase());
        digits.len() < word.len() && digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    words.filter(|word| is_plain(word) || is_code(word)).fold(0, |hash, word| xxh3_64_with_seed(word.as_bytes(), hash))
}

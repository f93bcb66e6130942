//! The lines of a command's output that say how it went.

use crate::dsh::frame;
use crate::text::heading;
use crate::text::labels::Line;
use crate::text::signal::{self, Signal};

/// A longer line is data, and not a diagnostic or a heading.
const MAX_LINE_BYTES: usize = 600;
/// The files and commits of a diff stay as far as this goes. Later ones are among the digest's names.
const DIFF_HEADING_BYTES: usize = 1500;
const DIFF_DETAILS: [&str; 8] =
    ["index ", "new ", "old mode ", "deleted file ", "similarity ", "rename ", "copy ", "Binary files "];

/// How many characters of each end may stay.
pub struct Ends {
    pub head: usize,
    pub tail: usize,
}

fn is_commit(line: &str) -> bool {
    line.strip_prefix("commit ").is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= 7)
}

/// Which lines belong to a diff. They quote files, so they report no error and mean nothing without their file's name.
pub fn in_diff(lines: &[Line]) -> Vec<bool> {
    let inside = lines.iter().enumerate().scan(false, |is_inside, (at, line)| {
        let starts = line.raw.starts_with("diff -")
            || line.raw.starts_with("--- ") && lines.get(at + 1).is_some_and(|next| next.raw.starts_with("+++ "));
        let is_header = || DIFF_DETAILS.iter().any(|start| line.raw.starts_with(start));
        *is_inside = starts
            || *is_inside
                && (line.raw.trim_end().is_empty() || line.raw.starts_with([' ', '+', '-', '@', '\\']) || is_header());
        Some(*is_inside)
    });
    inside.collect()
}

/// Keeps the name of each file of a diff, under its commit.
pub fn keep_diff_headings(lines: &[Line], in_diff: &[bool], kept: &mut [bool]) {
    let has_diff_lines = lines.iter().any(|line| line.raw.starts_with("diff -"));
    let is_file = |at: usize| match has_diff_lines {
        true => lines[at].raw.starts_with("diff -"),
        false => lines[at].raw.starts_with("+++ ") && at > 0 && lines[at - 1].raw.starts_with("--- "),
    };
    let headings = (0..lines.len()).filter(|&at| in_diff[at] && is_file(at) || is_commit(lines[at].raw));
    let (has_diff, mut bytes) = (in_diff.contains(&true), 0);
    for at in headings.filter(|_| has_diff) {
        bytes += lines[at].raw.len();
        if bytes > DIFF_HEADING_BYTES {
            break;
        }
        kept[at] = true;
    }
}

/// Keeps the ends, and the first and the last diagnostic. The first is often the cause, and the last the summary.
pub fn keep(lines: &[Line], quoted: &[bool], failed: bool, ends: Ends, kept: &mut [bool]) {
    let own: Vec<_> = (0..lines.len()).filter(|&at| !frame::is_frame(lines[at].raw)).collect();
    let within = |order: &mut dyn Iterator<Item = &usize>, mut left: usize| -> Vec<usize> {
        let mut fits = |at: usize| {
            let rest = left.checked_sub(lines[at].raw.trim_end_matches('\r').chars().count() + 1);
            rest.map(|rest| left = rest).is_some()
        };
        order.copied().take_while(|&at| kept[at] || !quoted[at] && fits(at)).collect()
    };
    let (head, mut tail) = (within(&mut own.iter(), ends.head), within(&mut own.iter().rev(), ends.tail));
    tail.retain(|&at| !kept[at]);
    head.into_iter().for_each(|at| kept[at] = true);
    let says = |wanted: Signal| {
        let is_it = move |&at: &usize| !quoted[at] && signal::of(lines[at].raw) == wanted;
        let mut found = own.iter().copied().filter(is_it).filter(|&at| lines[at].raw.len() <= MAX_LINE_BYTES);
        found.next().map(|first| [first, found.next_back().unwrap_or(first)])
    };
    let diagnostics = says(Signal::Failure).or_else(|| failed.then(|| says(Signal::Trouble))?);
    for at in diagnostics.into_iter().flatten() {
        kept[at] = true;
        keep_heading(lines, at, kept);
    }
    for at in tail.into_iter().rev() {
        // A line that only continues one which is gone would seem to continue the kept line above it.
        kept[at] |= at == 0 || lines[at].raw.trim().is_empty() && kept[at - 1] || keep_heading(lines, at, kept);
    }
}

/// Whether the line now stands under its own heading, or has none.
fn keep_heading(lines: &[Line], at: usize, kept: &mut [bool]) -> bool {
    if lines[at].raw.trim().is_empty() {
        return false;
    }
    heading::above(|at| lines[at].raw, at).is_none_or(|heading| {
        kept[heading] |= lines[heading].raw.len() <= MAX_LINE_BYTES;
        kept[heading]
    })
}

/// Whether a line reports an error in so many words.
pub fn is_error(line: &str) -> bool {
    signal::has_error_word(line) && signal::of(line) == Signal::Failure
}

//! The lines of a command's output that say how it went.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::dsh::frame;
use crate::text::heading;
use crate::text::labels::LabelledLine;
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

/// A section of a report ends in its verdict. Past this many, the output is a loop over one check.
const MAX_SECTIONS: usize = 8;

/// How a checker or a test runner sums up.
static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    signal::pattern(
        r"^[=\s]*(?:Found\ |✖\ |Tests?:\s+|test\ result:\ \w+\.\ )?\d+\ (?:errors?|problems?|failed|passed|failing|passing)\b
        | ^(?:Success:\ no\ issues|All\ checks\ passed|BUILD\ (?:SUCCESS|FAIL)|error:\ could\ not\ compile|FAILED\ \()",
    )
});

fn starts_with_hash(text: &str) -> bool {
    (7..=64).contains(&text.bytes().take_while(u8::is_ascii_hexdigit).count())
}

/// Whether a line names a commit or is its subject, in the long form of `git log` or with `--oneline`.
fn heads_commit(lines: &[LabelledLine], at: usize) -> bool {
    let line = lines[at].raw;
    let follows_header = at > 1 && lines[at - 1].raw.trim().is_empty() && lines[at - 2].raw.contains("Date: ");
    starts_with_hash(line.strip_prefix("commit ").unwrap_or(line)) || follows_header && line.starts_with("    ")
}

/// Which lines belong to a diff. They quote files, so they report no error and mean nothing without their file's name.
pub fn in_diff(lines: &[LabelledLine]) -> Vec<bool> {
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
pub fn keep_diff_headings(lines: &[LabelledLine], in_diff: &[bool], kept: &mut [bool]) {
    if !in_diff.contains(&true) {
        return;
    }
    let has_diff_lines = lines.iter().any(|line| line.raw.starts_with("diff -"));
    let is_file = |at: usize| match has_diff_lines {
        true => lines[at].raw.starts_with("diff -"),
        false => lines[at].raw.starts_with("+++ ") && at > 0 && lines[at - 1].raw.starts_with("--- "),
    };
    let headings = (0..lines.len()).filter(|&at| if in_diff[at] { is_file(at) } else { heads_commit(lines, at) });
    let mut bytes = 0;
    for at in headings {
        bytes += lines[at].raw.len();
        if bytes > DIFF_HEADING_BYTES {
            break;
        }
        kept[at] = true;
    }
}

/// Keeps the ends, and of each section its verdict and its first and last diagnostic. The first is often the cause.
pub fn keep(lines: &[LabelledLine], quoted: &[bool], failed: bool, ends: Ends, kept: &mut [bool]) {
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
    let is_reported = |at: usize| !quoted[at] && lines[at].raw.len() <= MAX_LINE_BYTES;
    let is_verdict = |&at: &usize| is_reported(at) && VERDICT.is_match(lines[at].raw.as_bytes());
    let says = |section: &[usize], wanted: Signal| {
        let mut found = section
            .iter()
            .copied()
            .filter(|&at| is_reported(at) && !is_verdict(&at) && signal::of(lines[at].raw) == wanted);
        found.next().map(|first| [first, found.next_back().unwrap_or(first)])
    };
    let mut sections: Vec<_> = own.split_inclusive(is_verdict).collect();
    if sections.len() > MAX_SECTIONS {
        sections = vec![&own];
    }
    let mut diagnostics: Vec<_> = sections.iter().filter_map(|section| says(section, Signal::Failure)).collect();
    if diagnostics.is_empty() && failed {
        diagnostics.extend(says(&own, Signal::Trouble));
    }
    for at in diagnostics.concat() {
        kept[at] = true;
        keep_heading(lines, at, kept);
    }
    sections.iter().filter_map(|section| section.last().copied().filter(is_verdict)).for_each(|at| kept[at] = true);
    for at in tail.into_iter().rev() {
        // A line that only continues one which is gone would seem to continue the kept line above it.
        kept[at] |= at == 0 || lines[at].raw.trim().is_empty() && kept[at - 1] || keep_heading(lines, at, kept);
    }
}

/// Whether the line now stands under its own heading, or has none.
fn keep_heading(lines: &[LabelledLine], at: usize, kept: &mut [bool]) -> bool {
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

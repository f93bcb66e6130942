//! What stands in for folded and cut output. Line numbers are those of the archive file that the notice names.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

const NOTICE_START: &str = "[dsh-diet shortened this. All ";
const BEFORE_PATH: &str = " in ";
const AFTER_PATH: &str = " (read with offset and limit, or grep)";

/// Consecutive lines of an archive file, counted from 1, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    pub fn count(self) -> u64 {
        self.last + 1 - self.first
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last {
            write!(out, "{}", self.first)
        } else {
            write!(out, "{}-{}", self.first, self.last)
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Follows the one line that stays of a run of `count`.
pub fn identical(count: usize) -> String {
    format!(" [x{count} identical lines]")
}

pub fn gap(span: Span) -> String {
    format!("[{} omitted: {span}]", counted(span.count(), "line"))
}

/// A gap whose lines differ from the one above or below it only in numbers, names or time stamps.
pub fn similar(span: Span) -> String {
    format!("[{} omitted: {span}]", counted(span.count(), "similar line"))
}

/// A gap inside JSON. The noun is `item`, `key` or `character`.
pub fn json_gap(count: u64, noun: &str, span: Span) -> String {
    format!("[{} omitted: lines {span}]", counted(count, noun))
}

/// Consecutive files of a diff, of which `names` are the first.
pub fn files(count: usize, names: &[&str], span: Span) -> String {
    let rest = if names.len() < count { &["…"][..] } else { &[] };
    format!("[{} omitted: lines {span}: {}]", counted(count as u64, "file"), [names, rest].concat().join(", "))
}

pub fn binary(span: Span) -> String {
    format!("[{} of binary data omitted: {span}]", counted(span.count(), "line"))
}

/// Heads the rows that `directory` writes.
pub const DIRECTORIES: &str = "[Entries under the largest directories:]";

pub fn directory(path: &str, count: u64, span: Span) -> String {
    format!("[{path} {count} in lines {span}]")
}

/// The last line of a cut result, before DSH's status lines. `unwrapped` is named when `file` has wrapped lines.
pub fn notice(lines: u64, file: &str, unwrapped: Option<&str>) -> String {
    let unwrapped = unwrapped.map(|path| format!("; long lines are wrapped there, but not in {path}"));
    let lines = counted(lines, "line");
    format!("{NOTICE_START}{lines} are{BEFORE_PATH}{file}{AFTER_PATH}{}]", unwrapped.unwrap_or_default())
}

/// The archive file that a cut result names.
pub fn archive_path(text: &str) -> Option<&str> {
    let notice = text.lines().rev().take(10).find_map(|line| line.strip_prefix(NOTICE_START))?;
    Some(notice.split_once(BEFORE_PATH)?.1.split_once(AFTER_PATH)?.0)
}

/// Every marker on this page that has a line to itself.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[0-9]+ [a-z ]+ omitted: (?:lines )?[0-9]+(?:-[0-9]+)?(?:[:;] .*)?";
    let entry = r".+ [0-9]+ in lines [0-9]+(?:-[0-9]+)?|line [0-9]+: .*";
    Regex::new(&format!(r"^\[(?:{gap}|{entry})\]$")).expect("the pattern is valid")
});

/// Whether Output wrote this line, and not the tool. A line that ends in a count of identical lines is the tool's.
pub fn is_marker(line: &str) -> bool {
    line.starts_with('[') && (line.starts_with(NOTICE_START) || line == DIRECTORIES || MARKER.is_match(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPAN: Span = Span { first: 5, last: 16 };

    #[test]
    fn markers_are_told_from_what_tools_print() {
        for line in [
            gap(SPAN),
            similar(SPAN),
            json_gap(1, "key", Span { first: 3, last: 3 }),
            files(2, &["a.rs"], SPAN),
            binary(SPAN),
            DIRECTORIES.into(),
            directory("./my src/", 9, SPAN),
            notice(1, "/a.txt", Some("/b.txt")),
        ] {
            assert!(is_marker(&line), "{line}");
        }
        for line in ["[exit code: 1]", "[INFO] 3 lines omitted: 1-3", "[2 lines omitted: same as read a.rs]", ""] {
            assert!(!is_marker(line), "{line}");
        }
    }

    #[test]
    fn the_notice_gives_its_path_back() {
        let path = r"C:\Users\Li in Beijing\档案 (old)\0123456789ab.txt";
        for unwrapped in [None, Some("/b.txt")] {
            assert_eq!(archive_path(&format!("a\n{}\n[exit code: 1]", notice(7, path, unwrapped))), Some(path));
        }
    }
}

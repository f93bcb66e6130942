//! What stands in for folded and cut output. Line numbers are those of the archive file that the notice names.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::clip::headline;

const IDENTICAL_END: &str = " identical lines]";
const NOTICE_START: &str = "[dsh-diet shortened this. ";
const ALSO_FAILED: &str = "[also: ";
const BEFORE_PATH: &str = " in ";
const AFTER_PATH: &str = " (read with offset and limit, or grep)";
/// Stands for a NUL in an archive file, which DSH's `read` would refuse.
pub const NUL_SIGN: &str = "␀";
/// Room for a status or a short name. A longer value ends in `…`.
const MAX_VALUE_CHARS: usize = 24;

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
    format!(" [x{count}{IDENTICAL_END}")
}

/// What holds for every line of a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Omitted {
    Anything,
    /// They differ from the line above or below only in counts and times.
    Similar,
    PassingTests,
    Progress,
    Binary,
}

/// What some lines of a gap have that a reader would want to know of.
pub enum Finding<'a> {
    Error,
    Warning,
    Value(&'a str),
    /// Few other lines are like them.
    Unusual,
}

/// `findings` come with their numbers of lines. Unless `is_complete`, not every line of the gap was looked at.
pub fn described_gap(span: Span, omitted: Omitted, findings: &[(usize, Finding)], is_complete: bool) -> String {
    let lines = counted(span.count(), if omitted == Omitted::Similar { "similar line" } else { "line" });
    let of = match omitted {
        Omitted::Anything | Omitted::Similar => "",
        Omitted::PassingTests => " of passing tests",
        Omitted::Progress => " of progress",
        Omitted::Binary => " of binary data",
    };
    format!("[{lines}{of} omitted: {span}{}]", listed(findings, is_complete))
}

fn listed(findings: &[(usize, Finding)], is_complete: bool) -> String {
    let found = |(count, finding): &(usize, Finding)| match finding {
        Finding::Error => format!("{count} with an error"),
        Finding::Warning => format!("{count} with a warning"),
        Finding::Value(value) => format!("{count} with {}", headline(value, MAX_VALUE_CHARS)),
        Finding::Unusual => format!("{count} unlike the rest"),
    };
    let findings: Vec<_> = findings.iter().filter(|(count, _)| *count > 0).map(found).collect();
    let lead = match (findings.is_empty(), is_complete) {
        (true, _) => "",
        (false, true) => "; ",
        (false, false) => "; at least ",
    };
    format!("{lead}{}", findings.join(", "))
}

pub fn gap(span: Span) -> String {
    described_gap(span, Omitted::Anything, &[], true)
}

/// What the quotations that follow a gap are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoted {
    Outline,
    PageText,
}

/// A gap, and then parts of its lines. `quotations` are what `quotation` wrote.
pub fn quoted_gap(
    span: Span,
    findings: &[(usize, Finding)],
    quoted: Quoted,
    quotations: &[&str],
    is_complete: bool,
) -> String {
    let what = match (quoted, is_complete) {
        (Quoted::Outline, _) => "an outline of them follows",
        (Quoted::PageText, true) => "their text follows, without markup",
        (Quoted::PageText, false) => "the start of their text follows, without markup",
    };
    let (lines, findings) = (counted(span.count(), "line"), listed(findings, true));
    format!("[{lines} omitted: {span}{findings}; {what}]\n{}", quotations.join("\n"))
}

pub fn quotation(line: u64, text: &str) -> String {
    format!("[line {line}: {text}]")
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

/// A part of a long line.
pub fn characters(count: usize) -> String {
    format!("[{count} characters omitted]")
}

/// The hits of one file whose text is left out. `numbers` are lines of that file. `path` is empty under its heading.
pub fn hits(count: usize, path: &str, numbers: &[u32]) -> String {
    let file = if path.is_empty() { String::new() } else { format!(" in {path}") };
    let listed: String = numbers.iter().map(|number| format!(" {number}")).collect();
    let lead = ["", " at line", " at lines"][numbers.len().min(2)];
    format!("[{} omitted{file}{lead}{listed}]", counted(count as u64, "hit"))
}

pub const COUNTS_ONLY: &str = "[Line numbers omitted for files with very many hits. Only the count is given.]";

/// Failures that repeat `example`. `named` are their names, each with its message where that differs. Of the others,
/// `unnamed` found no room, and the rest are named by lines that stay.
pub fn repeated_failures(
    span: Span,
    count: usize,
    example: &str,
    named: &[(String, String)],
    unnamed: usize,
) -> String {
    let (lines, failures) = (counted(span.count(), "line"), counted(count as u64, "more failure"));
    let named: Vec<_> = named.iter().filter(|(name, _)| !name.is_empty()).collect();
    let entry = |(name, message): &&(String, String)| [name, ": ", message].concat().trim_end_matches(": ").to_owned();
    let mut entries: Vec<_> = named.iter().map(entry).collect();
    entries.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
    let listed = match named.iter().any(|(_, message)| !message.is_empty()) {
        _ if entries.is_empty() => String::new(),
        true => entries.iter().map(|entry| format!("\n{ALSO_FAILED}{entry}]")).collect(),
        false => format!("\n{ALSO_FAILED}{}]", entries.join(", ")),
    };
    format!("[{lines} omitted: {span}; {failures} like `{example}`, with only other values]{listed}")
}

/// Heads the rows that `directory` writes.
pub const DIRECTORIES: &str = "[Entries under the largest directories:]";

pub fn directory(path: &str, count: u64, span: Span) -> String {
    format!("[{path} {count} in lines {span}]")
}

/// The last line of a cut result, before DSH's status lines. `exact` is named when `file` differs from the output.
/// Unless `is_all`, DSH said that it dropped some of the output.
pub fn notice(lines: u64, is_all: bool, file: &str, exact: Option<(&str, Difference)>) -> String {
    let exact = exact.map(|(path, difference)| match difference {
        Difference::Wrapped => format!("; long lines are wrapped there, but not in {path}"),
        Difference::NulSigns => format!("; NUL is written {NUL_SIGN} there, and the exact bytes are in {path}"),
    });
    let lines = counted(lines, "line");
    if file.is_empty() {
        return format!("{NOTICE_START}In DSH, this line names the file that holds all {lines}]");
    }
    let lines = if is_all { format!("All {lines}") } else { format!("The {lines} that DSH kept") };
    format!("{NOTICE_START}{lines} are{BEFORE_PATH}{file}{AFTER_PATH}{}]", exact.unwrap_or_default())
}

/// What was done to an archive file so that `read` shows all of it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Difference {
    Wrapped,
    NulSigns,
}

/// The archive file that a cut result names.
pub fn archive_path(text: &str) -> Option<&str> {
    let notice = text.lines().rev().take(10).find_map(|line| line.strip_prefix(NOTICE_START))?;
    Some(notice.split_once(BEFORE_PATH)?.1.split_once(AFTER_PATH)?.0)
}

/// Every marker on this page that has a line to itself.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[0-9]+ [a-z ]+ omitted: (?:lines )?[0-9]+(?:-[0-9]+)?(?:[:;] .*)?";
    let entry = r".+ [0-9]+ in lines [0-9]+(?:-[0-9]+)?|line [0-9]+: .*|[0-9]+ hits? omitted.*|also: .*";
    Regex::new(&format!(r"^\[(?:{gap}|{entry})\]$")).expect("the pattern is valid")
});

/// Whether Output wrote this line, and not the tool. A line that ends in a count of identical lines is the tool's.
pub fn is_marker(line: &str) -> bool {
    line.starts_with('[')
        && (line.starts_with(NOTICE_START) || [DIRECTORIES, COUNTS_ONLY].contains(&line) || MARKER.is_match(line))
}

/// Where a gap lies in the archive file.
pub struct GapLines {
    pub first_line: usize,
    /// The first line on which kept text can go on.
    pub next_line: usize,
}

pub fn read_gap(marker: &str) -> Option<GapLines> {
    let (what, range) = marker.strip_prefix('[')?.split_once(": ")?;
    what.strip_suffix(" omitted")?;
    // A gap that says `lines` before its numbers can end inside its last line.
    let (range, ends_inside) = range.strip_prefix("lines ").map_or((range, false), |range| (range, true));
    let range = range.split(|c: char| !c.is_ascii_digit() && c != '-').next()?;
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let next_line = last.parse::<usize>().ok()?.saturating_add(usize::from(!ends_inside));
    Some(GapLines { first_line: first.parse().ok()?, next_line })
}

/// The number and the text of a [`quotation`].
pub fn read_quotation(line: &str) -> Option<(usize, &str)> {
    let (number, text) = line.strip_prefix("[line ")?.strip_suffix(']')?.split_once(": ")?;
    Some((number.parse().ok()?, text))
}

/// Whether a result shows that Output has been at it. Gap markers need no check, since a notice follows them.
pub fn has_marker(text: &str) -> bool {
    archive_path(text).is_some() || text.lines().any(|line| line.ends_with(IDENTICAL_END) && line.contains(" [x"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPAN: Span = Span { first: 5, last: 16 };

    #[test]
    fn markers_are_told_from_what_tools_print() {
        for line in [
            gap(SPAN),
            described_gap(SPAN, Omitted::Similar, &[(2, Finding::Error), (1, Finding::Value("a\nb"))], false),
            quotation(7, "fn main() {"),
            json_gap(1, "key", Span { first: 3, last: 3 }),
            files(2, &["a.rs"], SPAN),
            described_gap(SPAN, Omitted::Binary, &[], true),
            DIRECTORIES.into(),
            hits(2, "a b.rs", &[3, 9]),
            directory("./my src/", 9, SPAN),
            notice(1, false, "/a.txt", Some(("/b.txt", Difference::NulSigns))),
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
        for unwrapped in [None, Some(("/b.txt", Difference::Wrapped))] {
            assert_eq!(archive_path(&format!("a\n{}\n[exit code: 1]", notice(7, true, path, unwrapped))), Some(path));
        }
    }
}

//! All that is read from the rows of a section, once, for the rules that choose among them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::columns::{self, Oddity, ROWS_PER_RARE_ROW, ROWS_PER_RARE_VALUE};
use super::routine::{self, Routine, TestMarks};
use super::template;
use crate::dsh::status::is_divider;
use crate::output::rows::Row;
use crate::text::signal::{Signal, Signals};
pub use template::message;

/// Fewer rows of one opening are too few to call a value rare.
const MIN_GROUP_ROWS: usize = 40;
/// Text is binary if more than one character in this many is a control character.
const CHARS_PER_CONTROL: usize = 25;
/// This many plain characters in a row, a space among them, are readable whatever is around them.
const READABLE_CHARS: usize = 12;
/// Binary data has short rows that happen to have no control character, up to about this many together.
const MAX_CLEAN_ROWS: usize = 16;

#[derive(Clone, Copy)]
pub struct LogLine<'a> {
    pub row: Row<'a>,
    /// Without its time stamp and its ending.
    pub message: &'a str,
    pub signal: Signal,
    pub routine: Option<Routine>,
    /// The same for lines that are alike.
    pub template: u64,
    pub oddity: Oddity<'a>,
    /// Whether few lines are like it, in a text whose other lines are much alike.
    pub is_unusual: bool,
    pub is_binary: bool,
}

impl LogLine<'_> {
    pub fn indent(&self) -> usize {
        self.message.len() - self.message.trim_ascii_start().len()
    }

    pub fn follows(&self, other: &Self) -> bool {
        self.row.number == other.row.number + 1
    }
}

/// UTF-16 text has a NUL beside each Latin letter, which would hide its words.
pub fn without_nuls(text: &str) -> Cow<'_, str> {
    if memchr::memchr(0, text.as_bytes()).is_some() { text.replace('\0', "").into() } else { text.into() }
}

/// What it takes to read the lines of one result.
#[derive(Clone)]
pub struct LineReader {
    pub signals: Signals,
    pub marks: TestMarks,
}

impl LineReader {
    pub fn with_lines<T>(&self, rows: &[Row], choose: impl FnOnce(&[LogLine]) -> T) -> T {
        let texts: Vec<_> = rows.iter().map(|row| without_nuls(row.text)).collect();
        choose(&read(rows, &texts, self))
    }
}

/// `texts` are those of the rows, without NULs.
fn read<'a>(rows: &[Row<'a>], texts: &'a [Cow<str>], LineReader { signals, marks }: &LineReader) -> Vec<LogLine<'a>> {
    let messages: Vec<_> = texts.iter().map(|text| template::message(text)).collect();
    let read: Vec<_> = texts.iter().zip(&messages).map(|(text, message)| signals.read(text, message)).collect();
    let templates = template::templates(&messages, &read);
    let (routines, unusual) = (routine::of(&messages, &read, *marks), unusual(&templates));
    let line = |at: usize| LogLine {
        row: rows[at],
        message: messages[at],
        signal: read[at],
        routine: routines[at],
        template: templates[at],
        oddity: Oddity::default(),
        is_unusual: unusual[at] && !messages[at].is_empty(),
        is_binary: is_binary(rows[at].text, messages[at]),
    };
    let mut lines: Vec<_> = (0..rows.len()).map(line).collect();
    spread_binary(&mut lines);
    for group in groups(&lines) {
        let oddities = columns::oddities(&group.iter().map(|&at| messages[at]).collect::<Vec<_>>());
        group.into_iter().zip(oddities).for_each(|(at, oddity)| lines[at].oddity = oddity);
    }
    lines
}

fn unusual(templates: &[u64]) -> Vec<bool> {
    let mut counts = FxHashMap::<u64, usize>::default();
    templates.iter().for_each(|&template| *counts.entry(template).or_default() += 1);
    let is_rare = |count: usize| count * ROWS_PER_RARE_VALUE <= templates.len();
    let rare_rows: usize = counts.values().filter(|&&count| is_rare(count)).sum();
    let is_repetitive = rare_rows * ROWS_PER_RARE_ROW <= templates.len();
    templates.iter().map(|template| is_repetitive && is_rare(counts[template])).collect()
}

/// The lines that can be compared column by column: those that open with the same word, or each with its own.
fn groups(lines: &[LogLine]) -> Vec<Vec<usize>> {
    let opening = |at: usize| columns::cells(lines[at].message).next().filter(|word| !word.contains(char::is_numeric));
    let is_whole = |at: usize| !lines[at].row.is_wrapped && (at == 0 || !lines[at - 1].row.is_wrapped);
    let is_comparable = |&at: &usize| !lines[at].message.is_empty() && !lines[at].is_binary && is_whole(at);
    let mut counts = FxHashMap::<_, usize>::default();
    (0..lines.len()).for_each(|at| *counts.entry(opening(at)).or_default() += 1);
    let mut groups = FxHashMap::<_, Vec<usize>>::default();
    for at in (0..lines.len()).filter(is_comparable) {
        let word = opening(at).filter(|&word| counts[&Some(word)] >= MIN_GROUP_ROWS);
        groups.entry((word, word.map(|_| lines[at].indent()))).or_default().push(at);
    }
    groups.into_values().filter(|group| group.len() >= MIN_GROUP_ROWS).collect()
}

/// Text in another encoding is not binary: it has no control characters, or it has words that can be read.
fn is_binary(text: &str, message: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=7 | 14..=26 | 28..=31)).count();
    controls > 0
        && controls * CHARS_PER_CONTROL > text.chars().count()
        && (message.is_empty() || message.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER))
        && !is_readable(message)
}

fn is_readable(message: &str) -> bool {
    let is_plain = |run: &str| run.len() >= READABLE_CHARS && run.contains(' ');
    is_divider(message) || message.split(|c: char| !matches!(c, ' '..='~')).any(is_plain)
}

fn spread_binary(lines: &mut [LogLine]) {
    let mut since_binary = MAX_CLEAN_ROWS;
    for line in lines {
        since_binary = if line.is_binary { 0 } else { since_binary + 1 };
        let is_garbled =
            line.message.len() < READABLE_CHARS * 2 / 3 || line.message.contains(char::REPLACEMENT_CHARACTER);
        line.is_binary |= since_binary <= MAX_CLEAN_ROWS && is_garbled && !is_readable(line.message);
    }
}

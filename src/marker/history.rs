//! What stands in for repeated and swept text.

use std::fmt;
use std::ops::RangeInclusive;

use super::output;
use crate::text::clip::{on_one_line, start_of};

/// Stands for what a label leaves out of a path or a command.
pub const ELLIPSIS: char = '…';
/// Enough of a result's start to tell it from others of the same call.
const QUOTED_START_CHARS: usize = 40;
/// In every marker that we write, `omitted` or `archived` comes within this many words and characters.
const MAX_WORDS_BEFORE_VERB: usize = 10;
const MAX_CHARS_BEFORE_VERB: usize = 100;
const OF_SHORTENED_COPY: &str = " of this shortened copy omitted";

/// A call as the model can find it again. It sees neither call ids nor the ordinals of results.
pub struct CallName<'a> {
    pub tool: &'a str,
    pub label: &'a str,
    /// Means the newest earlier call that fits the label.
    pub is_last: bool,
}

impl fmt::Display for CallName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quote = if self.label.contains(' ') { "`" } else { "" };
        write!(out, "{}{} {quote}{}{quote}", if self.is_last { "the last " } else { "" }, self.tool, self.label)
    }
}

fn lines(count: usize) -> String {
    if count == 1 { "1 line".into() } else { format!("{count} lines") }
}

/// `numbers` are those that the target shows.
pub fn same_lines(count: usize, call: &CallName, numbers: Option<RangeInclusive<u32>>) -> String {
    let numbers = numbers.map(|numbers| format!(" lines {}-{}", numbers.start(), numbers.end()));
    format!("[{} omitted: same as {call}{}]", lines(count), numbers.unwrap_or_default())
}

/// The first words of a text, as a pointer quotes them.
pub fn quoted_start(text: &str) -> String {
    let start = start_of(text.trim_start(), QUOTED_START_CHARS);
    on_one_line(start.split(|c: char| c.is_control() && !c.is_whitespace()).next().unwrap_or_default())
}

pub fn same_result(call: &CallName, text: &str) -> String {
    let (count, start) = (text.chars().count(), quoted_start(text));
    format!("[{count} characters omitted: same as all of {call}, which starts {start}{ELLIPSIS}]")
}

pub fn same_image(call: &CallName) -> String {
    format!("[1 image omitted: same as the image of {call}]")
}

/// Where the text of a swept result is. `copy` is the path of its archive file.
#[derive(Clone, Copy)]
pub enum Whereabouts<'a> {
    Archive {
        copy: &'a str,
    },
    /// The file may change later, and the marker cannot.
    FileText {
        copy: &'a str,
    },
    ChangedFile {
        copy: &'a str,
        file: &'a str,
    },
    /// The output rule cut it, and its notice names the whole text.
    Notice,
}

/// Lines that a digest leaves out.
pub struct DigestGap<'a> {
    pub lines: usize,
    /// How many of them report an error.
    pub errors: usize,
    pub whereabouts: Whereabouts<'a>,
}

impl DigestGap<'_> {
    fn count(&self) -> String {
        let errors = (self.errors > 0).then(|| format!(" ({} with errors)", self.errors));
        lines(self.lines) + &errors.unwrap_or_default()
    }

    pub fn plain(&self) -> String {
        let fate = if matches!(self.whereabouts, Whereabouts::Notice) { OF_SHORTENED_COPY } else { " archived" };
        format!("[{}{fate}]", self.count())
    }

    /// Says where all of the result is, with an outline and names by which the model can tell whether to look.
    pub fn with_way_back(&self, outline: &[String], names: &[&str]) -> String {
        let outline =
            if outline.is_empty() { String::new() } else { format!(" (declared at line {})", outline.join(", ")) };
        format!("[{}{}{outline}{}]", self.count(), way_back(self.whereabouts), with(names))
    }
}

fn with(names: &[&str]) -> String {
    if names.is_empty() { String::new() } else { format!(" with: {}", names.join(" ")) }
}

fn way_back(whereabouts: Whereabouts) -> String {
    match whereabouts {
        Whereabouts::Archive { copy } => format!(" archived in {copy}"),
        Whereabouts::FileText { copy } => format!(" as read then, archived in {copy}"),
        Whereabouts::ChangedFile { copy, file } => {
            format!(" omitted. {file} has changed since, so read it again. Its old text is archived in {copy}")
        }
        Whereabouts::Notice => OF_SHORTENED_COPY.into(),
    }
}

/// The first line of the archived copy of a part of a file. Empty lines follow it, so that each line keeps its number.
pub fn copy_starts_at(line: u32) -> String {
    format!("[Only a part of the file was read. It starts at line {line}, in this copy too.]")
}

/// A gap inside a line.
pub fn characters_gap(count: usize, whereabouts: Whereabouts, names: &[&str]) -> String {
    format!("[{count} characters{}{}]", way_back(whereabouts), with(names))
}

pub fn is_digest(text: &str, archive: &str) -> bool {
    text.contains(&format!(" archived in {archive}")) || text.contains(OF_SHORTENED_COPY)
}

/// Whether text already holds a pointer or is a digest. It is not trimmed a second time.
pub fn is_trimmed(text: &str, archive: &str) -> bool {
    text.contains(" omitted: same as ") || is_digest(text, archive)
}

/// Whether a line is a marker or a notice, of any stage.
pub fn is_marker(line: &str) -> bool {
    line.trim_start().starts_with('[') && (markers_in(line).next().is_some() || output::is_marker(line))
}

/// What looks like a marker of either stage in a text: `[`, a count, and `omitted` or `archived` before the `]`.
pub fn markers_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let start = line.match_indices('[').map(|(at, _)| &line[at..]).find(|rest| {
            let words = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            words.len() + 1 < rest.len()
                && words.starts_with(' ')
                && start_of(words, MAX_CHARS_BEFORE_VERB).split(' ').take(MAX_WORDS_BEFORE_VERB).any(is_omission_word)
        })?;
        Some(&start[..=start.rfind(']')?])
    })
}

fn is_omission_word(word: &str) -> bool {
    word.starts_with("omitted") || word.starts_with("archived")
}

/// The result of a call that would have written a marker into a file.
pub fn refusal(marker: &str) -> String {
    format!(
        "nothing was written. The new text holds {marker}, which is not part of any file: dsh-diet put that note in a \
         result in place of the real lines. Read the source again to get them, or copy it with a command. \
         To write that very note, repeat this call unchanged."
    )
}

/// Stands in for middle turns. It has the user's voice, since the model would imitate a note in its own.
pub fn middle_note(turns: usize, paths: &[String]) -> String {
    let (turns, they) = if turns == 1 { ("1 turn".into(), "It is") } else { (format!("{turns} turns"), "They are") };
    format!("[I left out {turns} of our conversation here. {they} archived in {}]", paths.join(" and "))
}

pub enum Speaker<'a> {
    User,
    Thinking,
    Assistant,
    Call(&'a str),
    Result(&'a str),
}

/// Heads each part of an archived turn.
pub fn transcript_heading(turn: usize, speaker: Speaker) -> String {
    let speaker = match speaker {
        Speaker::User => "user".into(),
        Speaker::Thinking => "thinking".into(),
        Speaker::Assistant => "assistant".into(),
        Speaker::Call(tool) => format!("call of {tool}"),
        Speaker::Result(tool) => format!("result of {tool}"),
    };
    format!("--- turn {turn}, {speaker} ---")
}

/// Stands in for the arguments of an old shell call.
pub const NO_ARGUMENTS: &str = "{}";

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_of_nested_arrays_holds_no_marker_but_the_one_in_it() {
        let line = format!("[{}] [3 lines archived]", "[1,2],".repeat(140_000));
        assert!(super::markers_in(&line).eq(["[3 lines archived]"]));
    }
}

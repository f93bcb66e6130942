//! What stands in for repeated and swept text.

use crate::text::clip::headline;

const QUOTED_START_CHARS: usize = 40;

/// A call as the model can find it again. It sees neither call ids nor the ordinals of results.
pub fn call_name(tool: &str, label: &str) -> String {
    if label.contains(' ') { format!("{tool} `{label}`") } else { format!("{tool} {label}") }
}

fn lines(count: usize) -> String {
    if count == 1 { "1 line".into() } else { format!("{count} lines") }
}

pub fn same_lines(count: usize, call: &str, (first, last): (usize, usize)) -> String {
    format!("[{} omitted: same as {call} lines {first}-{last}]", lines(count))
}

pub fn same_result(call: &str, text: &str) -> String {
    let (count, start) = (text.chars().count(), headline(text, QUOTED_START_CHARS));
    format!("[{count} characters omitted: same as all of {call}, which starts {start}]")
}

pub fn same_image(call: &str) -> String {
    format!("[1 image omitted: same as the image of {call}]")
}

/// The first gap in a digest: where the whole result is, and names in it by which the model can tell whether to look.
pub fn archived_lines(count: usize, path: &str, names: &[&str]) -> String {
    let mentions = if names.is_empty() { String::new() } else { format!(" with: {}", names.join(" ")) };
    format!("[{} archived in {path}{mentions}]", lines(count))
}

/// The same for a gap inside a line.
pub fn archived_characters(count: usize, path: &str) -> String {
    format!("[{count} characters archived in {path}]")
}

/// A later gap in a digest.
pub fn more_archived_lines(count: usize) -> String {
    format!("[{} archived]", lines(count))
}

pub fn is_digest(text: &str, archive: &str) -> bool {
    text.contains(&format!(" archived in {archive}"))
}

/// Whether text already holds a pointer or is a digest. It is not trimmed a second time.
pub fn is_trimmed(text: &str, archive: &str) -> bool {
    text.contains(" omitted: same as ") || is_digest(text, archive)
}

/// What looks like a marker of either stage in a text: `[`, a count, and `omitted` or `archived` before the `]`.
pub fn markers_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let start = line.match_indices('[').map(|(at, _)| &line[at..]).find(|rest| {
            let words = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            words.len() + 1 < rest.len() && words.splitn(6, ' ').take(5).any(is_omission_word)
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
         result in place of the real lines. Read or print the source again, which now shows all of it, or copy it with a \
         command. To write that very note, repeat this call unchanged."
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

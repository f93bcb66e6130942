//! Finds the lines that differ only in numbers, names or time stamps.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::text::signal::Signal;
use crate::text::words::{is_name, words};

/// A word that comes less often than this is taken for a name.
const MIN_FIXED_WORD_COUNT: u32 = 4;
/// Lines that start alike for this many words are of one kind.
const COMPARED_WORDS: usize = 12;
/// A number is a count if no value of it is in more than one line in this many. Otherwise it may be a status.
const LINES_PER_EQUAL_COUNT: usize = 9;

/// A line without the time stamp that a CI runner puts before each, and without its ending.
pub fn message(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim_end();
    let is_stamp = |word: &str| {
        word.len() >= 8 && word.contains(':') && word.bytes().all(|byte| b"0123456789-:.,TZ+[]".contains(&byte))
    };
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    if is_stamp(first) { rest } else { line }
}

/// A hash for each message, the same for those that are alike. It is a guess, so no marker rests on it.
pub fn templates(messages: &[&str], signals: &[Signal]) -> Vec<u64> {
    let mut counts = FxHashMap::<u64, u32>::default();
    for word in messages.iter().copied().flat_map(hashed_words).flatten() {
        *counts.entry(word).or_default() += 1;
    }
    let template = |(&message, &signal): (&&str, &Signal)| {
        let fixed = hashed_words(message).map(|word| word.filter(|word| counts[word] >= MIN_FIXED_WORD_COUNT));
        let (mut hash, mut previous, mut has_fixed) = (0, None, false);
        for word in fixed {
            if word.is_some() || previous.is_some() {
                hash = xxh3_64_with_seed(&word.unwrap_or(0).to_le_bytes(), hash);
            }
            (previous, has_fixed) = (word, has_fixed || word.is_some());
        }
        signal as u64 ^ if has_fixed { hash } else { punctuation(message) }
    };
    messages.iter().zip(signals).map(template).collect()
}

/// The hash of each word, or nothing for a number, a path or an identifier.
fn hashed_words(message: &str) -> impl Iterator<Item = Option<u64>> {
    words(message).take(COMPARED_WORDS).map(|word| (!is_name(word)).then(|| xxh3_64(word.as_bytes())))
}

/// All that lines made of names alone can share.
fn punctuation(message: &str) -> u64 {
    let mut marks: Vec<_> = message.bytes().filter(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).collect();
    marks.dedup();
    xxh3_64(&marks)
}

/// Whether messages have the same text but for counts and times.
pub fn differ_only_in_counts<'a>(messages: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_in_number = |character: char| matches!(character, '0'..='9' | '.' | ':');
    let text = |message: &'a str| message.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty());
    let Some(first) = messages.clone().next() else { return false };
    if !messages.clone().all(|message| text(message).eq(text(first))) {
        return false;
    }
    let mut counts = FxHashMap::<(usize, &str), usize>::default();
    for message in messages.clone() {
        let numbers = message.split(|c| !is_in_number(c)).map(|number| number.trim_matches(['.', ':']));
        let counts_and_statuses = numbers.filter(|number| !number.is_empty()).enumerate();
        counts_and_statuses.filter(|(_, it)| !it.contains(':')).for_each(|it| *counts.entry(it).or_default() += 1);
    }
    let lines = messages.count();
    counts.into_values().all(|count| count == 1 || count == lines || count * LINES_PER_EQUAL_COUNT <= lines)
}

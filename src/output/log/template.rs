//! Finds the lines that differ only in numbers, names or time stamps.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::text::signal::Signal;

/// A word that comes less often than this is taken for a name.
const MIN_FIXED_WORD_COUNT: u32 = 4;
const COMPARED_WORDS: usize = 12;

/// A line without the time stamp that a CI runner puts before each, and without its ending.
pub fn message(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim_end();
    let is_stamp = |word: &str| {
        word.len() >= 8 && word.contains(':') && word.bytes().all(|byte| b"0123456789-:.,TZ+[]".contains(&byte))
    };
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    if is_stamp(first) { rest } else { line }
}

/// A hash for each message, the same for those that are alike. A failure is never like a success.
pub fn templates(messages: &[&str], signals: &[Signal]) -> Vec<u64> {
    let mut counts = FxHashMap::<u64, u32>::default();
    for word in messages.iter().flat_map(|message| words(message)).flatten() {
        *counts.entry(word).or_default() += 1;
    }
    let template = |(message, &signal): (&&str, &Signal)| {
        let fixed = words(message).map(|word| word.filter(|word| counts[word] >= MIN_FIXED_WORD_COUNT));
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
fn words(message: &str) -> impl Iterator<Item = Option<u64>> {
    message.split_ascii_whitespace().take(COMPARED_WORDS).map(|word| {
        let inner = word.trim_end_matches(['.', ':']).as_bytes();
        let varies = inner.iter().any(|byte| matches!(byte, b'0'..=b'9' | b'/' | b'\\' | b'.' | b'_'));
        (!varies).then(|| xxh3_64(word.as_bytes()))
    })
}

/// All that lines made of names alone can share.
fn punctuation(message: &str) -> u64 {
    let mut marks: Vec<_> = message.bytes().filter(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).collect();
    marks.dedup();
    xxh3_64(&marks)
}

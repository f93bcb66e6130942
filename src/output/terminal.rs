//! What a terminal would leave of one line.

use std::collections::BTreeSet;

use memchr::{memchr, memchr2};

pub const ESCAPE: u8 = 0x1B;
const BELL: u8 = 0x07;
pub const BACKSPACE: char = '\x08';
const MAX_PROGRESS_STARTS: usize = 3;

/// Writes `line` without its escape sequences. False if one is unknown or never ends: it may not be one at all.
pub fn strip_escapes(line: &str, out: &mut String) -> bool {
    out.clear();
    let mut rest = line;
    while let Some(at) = memchr(ESCAPE, rest.as_bytes()) {
        let Some(length) = escape_length(&rest.as_bytes()[at + 1..]) else { return false };
        out.push_str(&rest[..at]);
        rest = &rest[at + 1 + length..];
    }
    out.push_str(rest);
    true
}

/// The length of what follows the escape character in a sequence.
fn escape_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'[', rest @ ..] => {
            let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
            let end = parameters + rest[parameters..].iter().take_while(|byte| matches!(byte, b' '..=b'/')).count();
            matches!(rest.get(end)?, b'@'..=b'~').then_some(end + 2)
        }
        [b']', rest @ ..] => {
            let end = memchr2(BELL, ESCAPE, rest)?;
            if rest[end] == BELL { Some(end + 2) } else { (rest.get(end + 1) == Some(&b'\\')).then_some(end + 3) }
        }
        [b'(' | b')', b'0'..=b'9' | b'A' | b'B', ..] => Some(2),
        [b'=' | b'>' | b'7' | b'8' | b'M', ..] => Some(1),
        _ => None,
    }
}

/// The last of the texts that carriage returns laid over each other, passing over blank ones.
pub fn last_overlay(line: &str) -> &str {
    line.rsplit('\r').find(|overlay| !overlay.trim().is_empty()).unwrap_or_default()
}

/// Whether the carriage returns end lines, as in old Mac text. Redraws of a progress bar start with the same word.
pub fn has_cr_line_ends(text: &str) -> bool {
    let mut starts = BTreeSet::new();
    let is_varied = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        starts.insert(word.matches(char::is_alphabetic).collect::<String>());
        starts.len() > MAX_PROGRESS_STARTS
    };
    !text.contains([char::from(ESCAPE), BACKSPACE]) && text.split('\r').any(is_varied)
}

/// A backspace moves the cursor, and what follows overwrites.
pub fn apply_backspaces(line: &str) -> String {
    let (mut cells, mut cursor) = (Vec::new(), 0_usize);
    for character in line.chars() {
        if character == BACKSPACE {
            cursor = cursor.saturating_sub(1);
            continue;
        }
        match cells.get_mut(cursor) {
            Some(cell) => *cell = character,
            None => cells.push(character),
        }
        cursor += 1;
    }
    cells.into_iter().collect()
}

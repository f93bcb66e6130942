//! What a request shows that a model could hardly guess: long lines, paths and compound identifiers.
//!
//! A call is blind if it quotes one that stock DSH showed and we would not have. The recorded model saw everything, so
//! this tells how often a live one would have had to fetch something back.

use rustc_hash::FxHashMap;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::dsh::message::{Block, BlockKind};

/// A model could write a shorter line or identifier without having seen it.
const MIN_LINE_BYTES: usize = 30;
const MIN_IDENTIFIER_BYTES: usize = 10;
/// A shorter word is no path with a folder, and a longer one is data.
const WORD_BYTES: std::ops::RangeInclusive<usize> = 8..=200;
const MAX_EXTENSION_BYTES: usize = 5;

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn is_in_path(character: char) -> bool {
    is_in_name(character) || matches!(character, '.' | '/' | '-')
}

/// A line without the number, or the path and number, that a tool put before it.
fn unlabelled(line: &str) -> &str {
    fn after_number(text: &str) -> Option<&str> {
        let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
        if rest.len() < text.len() { rest.strip_prefix(['\t', ':', '-']) } else { None }
    }
    let line = line.trim();
    let after_path = || {
        let path = line.find(|character| !is_in_path(character)).map_or(line, |end| &line[..end]);
        let by_colon = line[path.len()..].strip_prefix(':').and_then(after_number);
        by_colon.or_else(|| path.rmatch_indices('-').find_map(|(at, _)| after_number(&line[at + 1..])))
    };
    after_path().or_else(|| after_number(line.strip_prefix("Line ").unwrap_or(line))).unwrap_or(line).trim()
}

/// A file's name with its folder.
fn path_in(word: &str) -> Option<&str> {
    let word = word.strip_suffix('.').unwrap_or(word);
    let (folders, name) = word.rsplit_once('/')?;
    let (stem, extension) = name.rsplit_once('.')?;
    let folder = folders.rsplit('/').next()?;
    let is_extension =
        (1..=MAX_EXTENSION_BYTES).contains(&extension.len()) && extension.bytes().all(|it| it.is_ascii_alphabetic());
    (is_extension && !stem.is_empty() && !folder.is_empty()).then(|| &word[folders.len() - folder.len()..])
}

fn is_compound(name: &str) -> bool {
    let bytes = name.as_bytes();
    bytes.len() >= MIN_IDENTIFIER_BYTES
        && (bytes.windows(2).any(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase())
            || bytes.windows(3).any(|it| it[1] == b'_' && it[0].is_ascii_alphabetic() && it[2].is_ascii_alphabetic()))
}

fn each_in_text(text: &str, take: &mut impl FnMut(&str)) {
    text.lines().map(unlabelled).filter(|line| line.len() >= MIN_LINE_BYTES).for_each(&mut *take);
    for word in text.split(|character| !is_in_path(character)).filter(|word| WORD_BYTES.contains(&word.len())) {
        path_in(word).into_iter().for_each(&mut *take);
        let names = word.split(|character| !is_in_name(character));
        let names = names.map(|name| name.trim_start_matches(|digit: char| digit.is_ascii_digit()));
        names.filter(|name| is_compound(name)).for_each(&mut *take);
    }
}

/// The whole paths of the names that a listing has under their folders.
fn listed_paths(text: &str) -> String {
    let (mut paths, mut folder) = (String::new(), "");
    for line in text.lines() {
        match line.strip_prefix("  ") {
            Some(name) if folder.ends_with(['/', '\\']) => paths.extend([folder, name, "\n"]),
            _ => folder = line,
        }
    }
    paths
}

pub fn each_quote(block: &Block, mut take: impl FnMut(&str)) {
    if block.kind != BlockKind::ToolCall {
        each_in_text(&listed_paths(&block.text), &mut take);
        return each_in_text(&block.text, &mut take);
    }
    let mut values: Vec<Value> = serde_json::from_str(&block.text).into_iter().collect();
    while let Some(value) = values.pop() {
        match value {
            Value::String(text) => each_in_text(&text, &mut take),
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => values.extend(fields.into_values()),
            _ => {}
        }
    }
}

pub fn hash(quote: &str) -> u64 {
    xxh3_64(quote.as_bytes())
}

pub fn quotes_in(blocks: &[Block]) -> Box<[u64]> {
    let mut quotes = Vec::new();
    blocks.iter().for_each(|block| each_quote(block, |quote| quotes.push(hash(quote))));
    quotes.into()
}

/// How often each quote is shown.
#[derive(Default)]
pub struct Sight(FxHashMap<u64, i32>);

impl Sight {
    pub fn count(&mut self, quotes: &[u64], times: i32) {
        quotes.iter().for_each(|&quote| *self.0.entry(quote).or_default() += times);
    }

    pub fn of(&self, quote: u64) -> i32 {
        self.0.get(&quote).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::each_in_text;

    #[test]
    fn a_quote_is_the_same_whichever_tool_labelled_its_line() {
        for label in ["", "12: ", "  12\t", "Line 12: ", "a.rs:12:", "a-b.rs-12-"] {
            let mut quotes = Vec::new();
            let text = format!("{label}let total_price = load(\"app/data/prices.json\");\r\nshort line");
            each_in_text(&text, &mut |quote| quotes.push(quote.to_owned()));
            assert_eq!(
                quotes,
                ["let total_price = load(\"app/data/prices.json\");", "total_price", "data/prices.json"]
            );
        }
    }
}

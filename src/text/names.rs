//! Paths, identifiers and imports: what later calls quote from old results, and what a model could not guess.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::clip::first_word;
use super::labels::LabelledLine;
use crate::dsh::paths::is_file_name;

/// A longer word is data.
const MAX_NAME_BYTES: usize = 100;
/// A shorter identifier, such as `is_ok`, can be guessed.
const MIN_COMPOUND_BYTES: usize = 8;
/// A `camelCase` name of four words has six changes.
const MIN_ENCODED_CHANGES: usize = 7;
/// A declaration that is indented further is local to something.
const MAX_DECLARATION_INDENT: usize = 4;
const MODIFIERS: [&str; 7] = ["pub", "pub(crate)", "export", "default", "async", "public", "abstract"];
const DECLARERS: [&str; 14] = [
    "class",
    "const",
    "def",
    "enum",
    "fn",
    "func",
    "function",
    "impl",
    "interface",
    "mod",
    "struct",
    "trait",
    "type",
    "var",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Path,
    Declaration,
    /// An identifier that is only used, or a file's name without a folder.
    Mention,
}

fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !(is_word_char(c) || matches!(c, '.' | '/' | '\\' | '-')));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

pub fn identifiers(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c| !is_word_char(c)).filter(|part| (3..=MAX_NAME_BYTES).contains(&part.len()))
}

/// The folder and the name of a file, which is enough to find it.
fn path_end(word: &str) -> Option<&str> {
    let mut separators = word.rmatch_indices(['/', '\\']).map(|(at, _)| at);
    if separators.next().is_none() || !is_file_name(word) {
        return None;
    }
    Some(separators.next().map_or(word, |at| &word[at + 1..])).filter(|end| end.len() <= MAX_NAME_BYTES)
}

/// `snake_case` or `camelCase`, as opposed to an ordinary word.
pub fn is_compound(identifier: &str) -> bool {
    let joins = |pair: &[u8]| {
        pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase() || pair[0].is_ascii_alphabetic() && pair[1] == b'_'
    };
    identifier.len() >= MIN_COMPOUND_BYTES
        && !identifier.starts_with(|first: char| first.is_ascii_digit())
        && identifier.as_bytes().windows(2).any(joins)
}

/// A piece of a hash or of base64 changes between digits, small and capital letters at about every other character.
fn is_encoded(identifier: &str) -> bool {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = identifier.as_bytes().windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    !identifier.contains('_') && changes >= MIN_ENCODED_CHANGES && changes * 2 >= identifier.len()
}

/// The name that a line of source declares.
pub fn declared(body: &str) -> Option<&str> {
    let text = body.trim_start();
    let indent = body.len() - text.len();
    // A Go method names its receiver before itself.
    if let Some((_, rest)) = text.strip_prefix("func (").and_then(|rest| rest.split_once(')')) {
        return leading_name(rest);
    }
    let mut parts = std::iter::successors(Some(first_word(text)), |(_, rest)| Some(first_word(rest)));
    let (keyword, rest) =
        parts.find(|(part, _)| !MODIFIERS.contains(part)).filter(|(part, _)| DECLARERS.contains(part))?;
    let is_local = indent > if matches!(keyword, "const" | "var") { 0 } else { MAX_DECLARATION_INDENT };
    if is_local { None } else { leading_name(first_word(rest).0) }
}

/// What comes before the parameters, the type or the value, so that none of them is taken for a short name.
fn leading_name(text: &str) -> Option<&str> {
    identifiers(text.split(['(', '<', ':', '=']).next()?).next()
}

/// Whether a line of source text says where something comes from. Go lists its imports as bare quoted paths.
pub fn is_import(text: &str) -> bool {
    ["import ", "use ", "using ", "#include "].iter().any(|start| text.starts_with(start))
        || text.starts_with("from ") && text.contains(" import ")
        || text.ends_with('"') && text.contains('/') && !text.contains(':') && text.split(' ').nth(2).is_none()
}

/// Whether a line is one path and nothing else, as in a listing.
pub fn is_path(text: &str) -> bool {
    !text.contains(' ') && path_end(text).is_some()
}

pub fn in_line<'a>(line: &LabelledLine<'a>) -> Vec<(&'a str, Sort)> {
    let mut names: Vec<_> = declared(line.body).map(|name| (name, Sort::Declaration)).into_iter().collect();
    let lead = line.label.map_or("", |label| label.lead.trim_end_matches([':', '-']));
    let last_word = line.body.split_whitespace().next_back();
    // The parts of an address, and a word that a tool broke off, name nothing.
    let whole = line.body.split_whitespace().filter(|chunk| !chunk.contains("://"));
    let whole = whole.map(|chunk| match chunk.strip_suffix("...").or(chunk.strip_suffix('…')) {
        Some(start) => start.trim_end_matches(is_word_char),
        None => chunk,
    });
    for word in words(lead).chain(whole.flat_map(words)) {
        match path_end(word) {
            Some(path) => names.push((path, Sort::Path)),
            None if is_file_name(word) && (word == lead || Some(word) == last_word) => {
                names.push((word, Sort::Mention))
            }
            None => names.extend(
                identifiers(word)
                    .filter(|part| is_compound(part) && !is_encoded(part))
                    .map(|name| (name, Sort::Mention)),
            ),
        }
    }
    names
}

/// The names and lines that a request shows outside its swept text. A digest need not repeat them.
#[derive(Clone, Default)]
pub struct Vocabulary(FxHashSet<u64>);

impl Vocabulary {
    pub fn learn(&mut self, text: &str) {
        let lines = text.lines().map(str::trim).filter(|line| is_import(line) || is_path(line));
        let names = words(text).flat_map(|word| {
            let file = if is_file_name(word) { word.rsplit(['/', '\\']).next() } else { None };
            identifiers(word).chain(path_end(word)).chain(file)
        });
        self.0.extend(lines.chain(names).map(|name| xxh3_64(name.as_bytes())));
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&xxh3_64(name.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::declared;

    #[test]
    fn a_name_that_is_too_short_to_list_is_not_replaced_by_what_follows_it() {
        for line in [
            "    pub fn of(route: &Route) -> Self {",
            "fn at<Item>(item: Item) {",
            "func (s *Server) Do(request Request) error {",
            "def 计算(amount):",
            "class DB(Model):",
            "function (callback) {",
            "const fs=require('fs')",
            "const id:string = ''",
        ] {
            assert_eq!(declared(line), None, "{line}");
        }
        for line in ["pub fn serve(route: &Route) {", "func (s *Server) serve(port int) {", "const serve=() => {}"] {
            assert_eq!(declared(line), Some("serve"), "{line}");
        }
    }
}

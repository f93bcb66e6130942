//! Paths and identifiers: what later calls quote from old results, and what a model could not guess.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::call::is_file_name;
use super::lines::Line;
use super::tune;

const MAX_NAME_BYTES: usize = 100;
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

pub struct Name<'a> {
    pub text: &'a str,
    pub weight: usize,
}

fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !(is_word_char(c) || matches!(c, '.' | '/' | '\\' | '-')));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

fn identifiers(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c| !is_word_char(c)).filter(|part| (3..=MAX_NAME_BYTES).contains(&part.len()))
}

/// The folder and the name of a file, which is enough to find it.
fn path_end(word: &str) -> Option<&str> {
    let word = Some(word).filter(|word| is_file_name(word))?;
    let mut separators = word.rmatch_indices(['/', '\\']).map(|(at, _)| at);
    separators.next()?;
    let end = separators.next().map_or(word, |at| &word[at + 1..]);
    // `grep -C` writes `path-12-`, so a word can run on past the path.
    Some(end).filter(|end| end.len() <= MAX_NAME_BYTES)
}

/// `snake_case` or `camelCase`, as opposed to an ordinary word.
fn is_compound(identifier: &str) -> bool {
    identifier.len() >= tune("ML", 8)
        && !identifier.starts_with(|first: char| first.is_ascii_digit())
        && identifier.as_bytes().windows(2).any(|pair| {
            pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
                || pair[0].is_ascii_alphabetic() && pair[1] == b'_'
        })
}

/// What a line at the left margin, or one level in, declares.
fn declared(body: &str) -> Option<&str> {
    let text = body.trim_start();
    if body.len() - text.len() > 4 {
        return None;
    }
    // A Go method names its receiver before itself.
    if let Some((_, rest)) = text.strip_prefix("func (").and_then(|rest| rest.split_once(')')) {
        return identifiers(rest).next();
    }
    let mut parts = text.split(' ').take(5).skip_while(|part| {
        matches!(*part, "pub" | "pub(crate)" | "export" | "default" | "async" | "public" | "abstract")
    });
    let keyword = parts.next().filter(|part| DECLARERS.contains(part))?;
    let is_local = matches!(keyword, "const" | "var") && text.len() < body.len();
    identifiers(parts.next()?).next().filter(|_| !is_local)
}

pub fn in_line<'a>(line: &Line<'a>) -> Vec<Name<'a>> {
    let mut names: Vec<_> = declared(line.body).map(|text| Name { text, weight: tune("WD", 10) }).into_iter().collect();
    let lead = line.label.map_or("", |label| label.lead.trim_end_matches([':', '-']));
    for word in words(lead).chain(words(line.body)) {
        match path_end(word) {
            Some(text) => names.push(Name { text, weight: tune("WP", 10) }),
            None if is_file_name(word) && word == line.body.rsplit(' ').next().unwrap_or_default().trim_end() => {
                names.push(Name { text: word, weight: tune("WF", 3) });
            }
            None => {
                names.extend(identifiers(word).filter(|part| is_compound(part)).map(|text| Name { text, weight: 1 }))
            }
        }
    }
    names
}

/// The names that a request shows outside its swept text.
#[derive(Default)]
pub struct Vocabulary(FxHashSet<u64>);

impl Vocabulary {
    pub fn learn(&mut self, text: &str) {
        for word in words(text) {
            let file = word.rsplit(['/', '\\']).next().filter(|_| is_file_name(word));
            self.0.extend(identifiers(word).chain(path_end(word)).chain(file).map(|name| xxh3_64(name.as_bytes())));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&xxh3_64(name.as_bytes()))
    }
}

//! Reads the result of a search, file by file, as it streams by.

use std::sync::LazyLock;

use regex::Regex;

use super::clip::Sought;
use crate::dsh::frame;
use crate::dsh::paths::{is_file_name, last_part};
use crate::dsh::shell::ShellStep;
use crate::output::rows::Row;
use crate::text::names;

/// A search with a longer line is not thinned.
const MAX_LINE_BYTES: usize = 4 << 20;
/// With more files and other lines than this, not even their names would fit a result.
const MAX_ENTRIES: usize = 5000;
/// Of one file, the text of this many lines is held, and the numbers of this many hits.
const MAX_HELD_LINES: usize = 150;
const MAX_NUMBERS: usize = 1500;
/// Past this much text, only the first passage of each file is held.
const MAX_HELD_BYTES: usize = 2 << 20;
/// A longer line is a whole minified file, so each of its matches is a hit of its own.
const MINIFIED_BYTES: usize = 8000;
/// The first such lines are shown around this many matches each.
const MATCHES_OF_FIRST_LINES: [usize; 3] = [12, 4, 2];

/// `Line 12: `, `12:`, `path:12:`, `C:\path:12:`, `> path:12:` or `path:`, and each with `-` for a line of context.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"(?:[A-Za-z]:[\\/])?[^:\s][^:\t]{0,300}?";
    let numbered = format!(r"(?:Line |(?:> |  )?(?<file>{path}):)?(?<number>[0-9]{{1,9}}): ?");
    Regex::new(&format!(r"^(?:{numbered}|(?<only_file>{path}):)")).expect("the pattern is valid")
});

/// A hit with the lines of context around it. Hits whose context touches are one passage.
#[derive(Default)]
pub struct Passage {
    /// Its lines, each with its ending. Empty if it was not held.
    pub text: String,
    pub hits: usize,
    pub is_definition: bool,
}

#[derive(Default)]
pub struct FileHits {
    /// Empty where the search names no file.
    pub path: String,
    /// The line above its hits that names it, where the hits do not.
    pub heading: Option<String>,
    pub passages: Vec<Passage>,
    /// Of its first hits. Empty where the search gives none.
    pub numbers: Vec<u32>,
    pub hits: usize,
    held_lines: usize,
}

pub enum SearchEntry {
    File(FileHits),
    /// A line that is no hit, such as a count or an error.
    Other(String),
}

pub struct Hits {
    sought: Sought,
    has_labels: bool,
    /// Whether a line of context has come.
    pub has_context: bool,
    /// None once there are too many.
    pub entries: Option<Vec<SearchEntry>>,
    line: String,
    /// Of the line above, if that was of the same file.
    last_number: Option<u32>,
    long_lines: usize,
    held_bytes: usize,
}

/// One line of a file, as a search prints it.
struct FileLine<'a> {
    path: &'a str,
    number: Option<u32>,
    is_hit: bool,
    /// The byte at which the file's own text starts.
    start: usize,
}

fn is_path(text: &str) -> bool {
    is_file_name(last_part(text)) && !text.contains(['"', '(', '='])
        || text.contains(['/', '\\']) && !text.contains(' ')
}

impl<'a> FileLine<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let hit = LABEL.captures(line).and_then(|label| {
            let path = label.name("file").or(label.name("only_file")).map_or("", |path| path.as_str());
            let number = label.name("number").and_then(|number| number.as_str().parse().ok());
            // `Select-String` indents its lines of context. `grep: a.txt: Permission denied` names no file first.
            let is_hit = !line.starts_with("  ");
            let is_named =
                is_path(path) && !line[label[0].len()..].starts_with(':') || number.is_some() && !path.contains(' ');
            is_named.then_some(Self { path, number, is_hit, start: label[0].len() })
        });
        [Self::of_context(line), hit].into_iter().flatten().min_by_key(|found| (found.number.is_none(), found.start))
    }

    /// `12-text` or `path-12-text`.
    fn of_context(line: &'a str) -> Option<Self> {
        let starts = std::iter::once(0).chain(line.match_indices('-').map(|(at, _)| at + 1).take(20));
        starts.into_iter().find_map(|at| {
            let (digits, _) = line[at..].split_once('-')?;
            let path = &line[..at.saturating_sub(1)];
            let number = digits.parse().ok()?;
            if at > 0 && !(is_file_name(path) && is_path(path)) {
                return None;
            }
            Some(Self { path, number: Some(number), is_hit: false, start: at + digits.len() + 1 })
        })
    }
}

/// Whether a line has the form of a hit.
pub fn is_hit(line: &str) -> bool {
    FileLine::of(line).is_some()
}

impl Hits {
    pub fn new(step: &ShellStep) -> Self {
        let (sought, entries, line) = (Sought::new(&step.patterns), Some(Vec::new()), String::new());
        Self {
            sought,
            has_labels: step.labels_hits,
            has_context: false,
            entries,
            line,
            last_number: None,
            long_lines: 0,
            held_bytes: 0,
        }
    }

    pub fn read(&mut self, row: Row) {
        if self.line.len() < MAX_LINE_BYTES {
            self.line.push_str(row.text);
        } else {
            self.entries = None;
        }
        if !row.is_wrapped {
            let line = std::mem::take(&mut self.line);
            let mut entries = self.entries.take().filter(|entries| entries.len() < MAX_ENTRIES);
            entries.iter_mut().for_each(|entries| self.add(&line, entries));
            self.entries = entries;
        }
    }

    fn add(&mut self, line: &str, entries: &mut Vec<SearchEntry>) {
        let found = if self.has_labels && !frame::is_frame(line) { FileLine::of(line) } else { None };
        let Some(found) = found else {
            self.last_number = None;
            if line.trim_end() != "--" {
                entries.push(SearchEntry::Other(if frame::is_frame(line) { line.into() } else { self.clipped(line) }));
            }
            return;
        };
        if !matches!(entries.last(), Some(SearchEntry::File(file)) if found.path.is_empty() || file.path == found.path)
        {
            let names_file =
                |entry: &mut SearchEntry| matches!(entry, SearchEntry::Other(above) if !above.trim().is_empty());
            let heading = entries.pop_if(|above| found.path.is_empty() && names_file(above));
            let heading =
                heading.and_then(|above| if let SearchEntry::Other(text) = above { Some(text) } else { None });
            let path = heading.as_deref().unwrap_or(found.path).trim_end().to_owned();
            entries.push(SearchEntry::File(FileHits { path, heading, ..FileHits::default() }));
            self.last_number = None;
        }
        if let Some(SearchEntry::File(file)) = entries.last_mut() {
            self.add_to_file(file, line, found);
        }
    }

    fn add_to_file(&mut self, file: &mut FileHits, line: &str, found: FileLine) {
        let (label, own) = line.split_at(found.start);
        self.has_context |= !found.is_hit;
        let is_definition =
            found.is_hit && names::declared(own.trim_start()).is_some_and(|name| self.sought.is_in(name));
        let follows = found.number.is_some_and(|number| self.last_number == Some(number.wrapping_sub(1)));
        let starts_passage = !(self.has_context && follows);
        self.last_number = found.number;
        let has_room = file.held_lines < MAX_HELD_LINES && self.held_bytes < MAX_HELD_BYTES;
        let is_held = match file.passages.last() {
            Some(last) if !starts_passage => !last.text.is_empty() && file.held_lines < MAX_HELD_LINES * 2,
            Some(_) => has_room || is_definition && file.held_lines < MAX_HELD_LINES * 2,
            None => true,
        };
        // Passages that are not held are only counted, so a run of them is one.
        if starts_passage && (is_held || file.passages.last().is_some_and(|last| !last.text.is_empty())) {
            file.passages.push(Passage::default());
        }
        let Some(passage) = file.passages.last_mut() else { return };
        if is_held {
            let text = self.clipped(own);
            (file.held_lines, self.held_bytes) = (file.held_lines + 1, self.held_bytes + label.len() + text.len());
            passage.text.extend([label, &text, "\n"]);
        } else {
            passage.text.clear();
        }
        passage.is_definition |= is_definition;
        if found.is_hit {
            if file.numbers.len() == file.hits && file.hits < MAX_NUMBERS {
                file.numbers.extend(found.number);
            }
            (passage.hits, file.hits) = (passage.hits + 1, file.hits + 1);
        }
    }

    fn clipped(&mut self, text: &str) -> String {
        let is_minified = text.len() > MINIFIED_BYTES;
        let most = if is_minified { MATCHES_OF_FIRST_LINES.get(self.long_lines) } else { None };
        self.long_lines += usize::from(is_minified);
        self.sought.clipped(text, most.copied().unwrap_or(1))
    }
}

//! A unified diff, or a history of them: every commit and file is named, and hunks are shown whole or not at all.

use super::commits::Commits;
use crate::marker::output::{self as marker, Span};
use crate::output::excerpt::Excerpt;
use crate::output::rows::Row;
use crate::text::clip::chars;

const HEADER_STARTS: &str = "index |--- |+++ |old |new |deleted |copy |rename |similarity |dissimilarity |Binary ";
/// These two bound the memory for names. A result has room for far fewer.
const MAX_FILES: usize = 20_000;
const MAX_NAME_BYTES: usize = 400;
/// The text of hunks is held within these limits, for one file and for all.
const MAX_FILE_BYTES: usize = 64 << 10;
const MAX_HELD_BYTES: usize = 4 << 20;
/// A longer hunk, such as a new file, is shown in parts of this size.
const MAX_HUNK_BYTES: usize = 6 << 10;
/// About what the marker after a hunk takes.
const GAP_CHARS: usize = 36;

/// A file's header, or a hunk. It has no text if it was too large to hold.
struct DiffPart {
    span: Span,
    text: Option<String>,
}

struct FileDiff {
    name: String,
    span: Span,
    /// The header, then the hunks.
    parts: Vec<DiffPart>,
    held: usize,
    has_hunks: bool,
    /// How many commits came before it.
    commits: usize,
}

pub struct Diff {
    commits: Commits,
    files: Vec<FileDiff>,
    held: usize,
    /// How many lines of the old and of the new side the hunk still has to come.
    due: (u64, u64),
    is_mid_line: bool,
    last_row: u64,
}

impl Diff {
    pub fn new() -> Self {
        Self { commits: Commits::new(), files: Vec::new(), held: 0, due: (0, 0), is_mid_line: false, last_row: 0 }
    }

    pub fn has_hunks(&self) -> bool {
        self.files.iter().any(|file| file.has_hunks)
    }

    pub fn take(&mut self, row: Row) -> bool {
        let is_taken = self.take_change(row) || self.commits.take(row);
        self.last_row = if is_taken { row.number } else { self.last_row };
        is_taken
    }

    fn take_change(&mut self, row: Row) -> bool {
        let (was_mid_line, is_taken) = (self.is_mid_line, self.is_mid_line || self.start_line(row));
        self.is_mid_line = is_taken && row.is_wrapped;
        if !is_taken {
            return false;
        }
        let Some(file) = self.files.last_mut() else { return false };
        file.span.last = row.number;
        self.commits.close();
        let length = file.parts.last().and_then(|part| part.text.as_ref()).map_or(0, String::len);
        if length >= MAX_HUNK_BYTES && !was_mid_line {
            file.parts.push(DiffPart { span: row.span(), text: Some(String::new()) });
        }
        if let Some(part) = file.parts.last_mut().filter(|part| part.text.is_some()) {
            part.span.last = row.number;
            (file.held, self.held) = (file.held + row.text.len() + 1, self.held + row.text.len() + 1);
            if file.held > MAX_FILE_BYTES || self.held > MAX_HELD_BYTES {
                part.text = None;
            }
            if let Some(text) = &mut part.text {
                text.extend([row.text, row.ending()]);
            }
        }
        true
    }

    /// Whether a line belongs to the diff. Opens the file or hunk that it starts.
    fn start_line(&mut self, row: Row) -> bool {
        let line = row.text.trim_end_matches('\r');
        let span = Span { first: row.number, last: row.number };
        let part = DiffPart { span, text: Some(String::new()) };
        let has_room = self.files.len() < MAX_FILES;
        let file = self.files.last_mut().filter(|file| file.span.last + 1 == row.number);
        let (old, new) = self.due;
        let due = match line.bytes().next() {
            Some(b' ') | None => old.checked_sub(1).zip(new.checked_sub(1)),
            Some(b'-') => old.checked_sub(1).zip(Some(new)),
            Some(b'+') => Some(old).zip(new.checked_sub(1)),
            Some(b'\\') => Some(self.due),
            _ => None,
        };
        self.due = due.unwrap_or_default();
        match (file, hunk_sizes(line)) {
            (Some(_), _) if due.is_some() => {}
            (Some(file), Some(sizes)) => {
                (self.due, file.has_hunks) = (sizes, true);
                if file.held <= MAX_FILE_BYTES && self.held <= MAX_HELD_BYTES {
                    file.parts.push(part);
                } else if file.parts.last().is_some_and(|last| last.text.is_some()) {
                    file.parts.push(DiffPart { span, text: None });
                }
            }
            (Some(file), _) if !file.has_hunks && HEADER_STARTS.split('|').any(|start| line.starts_with(start)) => {}
            _ if has_room && (line.starts_with("diff -") || is_old_name(line)) => {
                let (name, commits) = (file_name(line), self.commits.count);
                self.files.push(FileDiff { name, span, parts: vec![part], held: 0, has_hunks: false, commits });
            }
            _ => return false,
        }
        true
    }

    /// The first commits with their diffs, and the hashes and subjects of the others.
    pub fn excerpts(&self, budget: usize) -> Vec<Excerpt> {
        let mut room = budget / 2;
        let mut fits = |chars: usize| room.checked_sub(chars + 2 * GAP_CHARS).map(|left| room = left).is_some();
        let mut shown = self.commits.held.iter().take_while(|commit| fits(commit.chars)).count();
        if shown < self.commits.count {
            shown /= 4;
        }
        let (headed, others) = self.commits.held.split_at(shown);
        let rest = others.first().map(|commit| Span { first: commit.heading[0].row().number, last: self.last_row });
        let outline =
            rest.and_then(|rest| self.commits.outline.choose(rest.first..u64::MAX, budget * 3 / 4).gap(rest, &[]));
        let headings = headed.iter().flat_map(|commit| &commit.heading).map(|row| Excerpt::verbatim(row.row()));
        let mut excerpts: Vec<_> = headings.chain(outline).collect();
        let taken = excerpts.iter().map(|excerpt| chars(&excerpt.text)).sum::<usize>() + shown * GAP_CHARS;
        let files = &self.files[..self.files.partition_point(|file| file.commits <= shown)];
        excerpts.extend(Self::changes(files, budget.saturating_sub(taken)));
        excerpts
    }

    /// Names come first, since the model cannot ask for a file that it has not heard of.
    fn changes(files: &[FileDiff], budget: usize) -> Vec<Excerpt> {
        let name_chars = |file: &FileDiff| chars(&file.name) + 2;
        let shown = Self::choose(files, budget - files.iter().map(name_chars).sum::<usize>().min(budget * 3 / 4));
        let (mut excerpts, mut name_room) = (Vec::new(), budget);
        let files: Vec<_> = files.iter().zip(shown).collect();
        for group in files.chunk_by(|a, b| a.1.is_empty() && b.1.is_empty() && a.0.span.last + 1 == b.0.span.first) {
            let (file, parts) = &group[0];
            excerpts.extend(parts.iter().map(|&(span, text)| Excerpt { span, text: text.into(), is_marker: false }));
            if parts.is_empty() && name_room > GAP_CHARS {
                name_room -= GAP_CHARS;
                let named = group.iter().map_while(|(file, _)| {
                    name_room = name_room.checked_sub(name_chars(file))?;
                    Some(file.name.as_str())
                });
                let span = Span { first: file.span.first, last: group[group.len() - 1].0.span.last };
                excerpts.push(Excerpt::marker(span, marker::files(group.len(), &named.collect::<Vec<_>>(), span)));
            }
        }
        excerpts
    }

    /// The parts to show of each file: every file's first hunk before any file's second, and small before large.
    fn choose(files: &[FileDiff], mut budget: usize) -> Vec<Vec<(Span, &str)>> {
        let mut hunks = Vec::new();
        for (at, file) in files.iter().enumerate() {
            let mut parts = file.parts.iter().map_while(|part| Some((part.span, part.text.as_deref()?)));
            let Some(header) = parts.next() else { continue };
            hunks.extend(parts.enumerate().map(|(turn, hunk)| (turn, at, header, hunk)));
        }
        hunks.sort_by_key(|&(turn, _, _, (_, text))| (turn, text.len()));
        let mut shown = vec![Vec::new(); files.len()];
        for (_, at, header, hunk) in hunks {
            // A later part of a long hunk can be read only right after the part before it.
            let follows_shown = shown[at].last().is_some_and(|(last, _): &(Span, _)| last.last + 1 == hunk.0.first);
            if !hunk.1.starts_with("@@") && !follows_shown {
                continue;
            }
            let parts = if shown[at].is_empty() { &[header, hunk][..] } else { &[hunk] };
            if let Some(left) = budget.checked_sub(parts.iter().map(|part| chars(part.1)).sum::<usize>() + GAP_CHARS) {
                budget = left;
                shown[at].extend_from_slice(parts);
            }
        }
        shown
    }
}

/// The line counts in `@@ -12,7 +12,8 @@`. A count of 1 is left out there.
fn hunk_sizes(line: &str) -> Option<(u64, u64)> {
    let (old, new) = line.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
    let size = |range: &str| range.split_once(',').map_or(Some(1), |(_, count)| count.parse().ok());
    size(old).zip(size(new))
}

/// `--- a/file`, and not a test runner's `--- FAIL: name`.
fn is_old_name(line: &str) -> bool {
    line.starts_with("--- ") && !line.contains(": ")
}

fn file_name(line: &str) -> String {
    let line = line.split('\t').next().unwrap_or_default();
    let name = line.rsplit_once(" b/").or_else(|| line.rsplit_once(' ')).map_or(line, |(_, name)| name);
    name[..crate::text::clip::boundary_before(name, MAX_NAME_BYTES)].into()
}

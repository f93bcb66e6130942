//! What a tool call is, as far as the rules care: its kind, a name that a model recognizes, and the files in it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use xxhash_rust::xxh3::xxh3_64;

use super::lines::{Labels, end_of, headline, is_path_byte};

const MAX_LABEL_CHARS: usize = 60;
/// A longer command is a script, and the paths in it are not what it prints.
const MAX_COMMAND_FILES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Read,
    Write,
    Edit,
    Shell,
    Search,
    /// Instructions, and what people and subagents answered. These cannot be had again by repeating the call.
    Answer,
    Other,
}

impl Kind {
    pub fn of(tool: &str) -> Self {
        match tool.to_ascii_lowercase().as_str() {
            "read" | "read_image" => Self::Read,
            "write" => Self::Write,
            "edit" => Self::Edit,
            "bash" | "pwsh" => Self::Shell,
            "grep" | "glob" => Self::Search,
            "skill" | "ask_user_question" | "exit_plan_mode" | "send_message" | "workflow" => Self::Answer,
            name if name.starts_with("subagent") => Self::Answer,
            _ => Self::Other,
        }
    }
}

/// How much of its files' text a call's result holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Shows {
    NumberedLines,
    WholeFile,
    PartOfFiles,
    Nothing,
}

pub type FileId = usize;

/// Gives one id to all spellings of a path, such as `./a.rs` and `C:\repo\A.rs`. Taking two files for one only keeps more text.
#[derive(Default)]
pub struct Files {
    by_name: FxHashMap<String, Vec<(String, FileId)>>,
    count: usize,
}

impl Files {
    fn id(&mut self, path: &str) -> FileId {
        let path =
            format!("/{}", path.replace('\\', "/").trim_start_matches("./").trim_start_matches('/')).to_lowercase();
        let known = self.by_name.entry(path.rsplit('/').next().unwrap_or_default().to_owned()).or_default();
        if let Some((spelling, id)) =
            known.iter_mut().find(|(other, _)| other.ends_with(&path) || path.ends_with(other))
        {
            if path.len() > spelling.len() {
                *spelling = path;
            }
            return *id;
        }
        known.push((path, self.count));
        self.count += 1;
        self.count - 1
    }

    /// The file's name, with its folder once another file has that name.
    fn short_name(&self, path: &str) -> String {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let folders = usize::from(self.by_name.get(&name.to_lowercase()).is_some_and(|known| known.len() > 1));
        let end = path.rmatch_indices(['/', '\\']).nth(folders).map_or(path, |(at, _)| &path[at + 1..]);
        headline(end_of(end, MAX_LABEL_CHARS), MAX_LABEL_CHARS)
    }

    pub fn count(&self) -> usize {
        self.count
    }
}

#[derive(Default, Deserialize)]
struct Arguments<'a> {
    #[serde(borrow)]
    file_path: Option<Cow<'a, str>>,
    offset: Option<IgnoredAny>,
    limit: Option<IgnoredAny>,
    command: Option<String>,
    pattern: Option<String>,
    url: Option<String>,
    content: Option<String>,
    old_string: Option<String>,
    new_string: Option<String>,
}

pub struct Call {
    pub message: usize,
    pub block: usize,
    pub tool: Box<str>,
    pub kind: Kind,
    /// The end of its path, or the start of its command.
    pub label: Box<str>,
    /// Equal for calls that ask for the same thing.
    pub request: u64,
    /// The file that it reads, writes or edits, or those that its command names.
    pub files: Box<[FileId]>,
    pub shows: Shows,
    /// Whether it asks for a file from its first line to its last.
    pub wants_whole_file: bool,
    /// A `write`'s content or an `edit`'s new text.
    pub written: Box<str>,
    /// An `edit`'s old text.
    pub replaced: Box<str>,
}

impl Call {
    pub fn parse(tool: &str, arguments: &str, (message, block): (usize, usize), files: &mut Files) -> Self {
        let kind = Kind::of(tool);
        let parsed: Arguments = serde_json::from_str(arguments).unwrap_or_default();
        let command = parsed.command.as_deref().filter(|_| kind == Kind::Shell);
        let paths = command.map_or_else(|| parsed.file_path.as_deref().into_iter().collect(), paths_in);
        let ids = paths.into_iter().map(|path| files.id(path)).collect();
        let words = command.map(without_cd).or(parsed.pattern.as_deref()).or(parsed.url.as_deref());
        let label = match &parsed.file_path {
            Some(path) => files.short_name(path),
            None => headline(words.unwrap_or(arguments), MAX_LABEL_CHARS),
        };
        let shows = if kind == Kind::Read { Shows::NumberedLines } else { command.map_or(Shows::Nothing, printed_by) };
        let has_range = parsed.offset.is_some() || parsed.limit.is_some();
        let changes_file = matches!(kind, Kind::Write | Kind::Edit);
        Self {
            message,
            block,
            tool: tool.into(),
            kind,
            label: label.into(),
            request: xxh3_64(tool.as_bytes()) ^ xxh3_64(command.unwrap_or(arguments).as_bytes()),
            files: ids,
            shows,
            wants_whole_file: shows == Shows::WholeFile || shows == Shows::NumberedLines && !has_range,
            written: parsed.content.or(parsed.new_string).filter(|_| changes_file).unwrap_or_default().into(),
            replaced: parsed.old_string.filter(|_| changes_file).unwrap_or_default().into(),
        }
    }

    pub fn changes_file(&self) -> bool {
        matches!(self.kind, Kind::Write | Kind::Edit)
    }

    /// The one file whose text the result is.
    pub fn shown_file(&self) -> Option<FileId> {
        self.files.first().copied().filter(|_| self.shows != Shows::Nothing && self.files.len() == 1)
    }

    pub fn result_labels(&self) -> Labels {
        if matches!(self.kind, Kind::Read | Kind::Search) { Labels::Spaced } else { Labels::Tight }
    }
}

/// Most commands of a session start with the same `cd`, which would make their labels alike.
fn without_cd(command: &str) -> &str {
    let moves = command
        .split_once(' ')
        .is_some_and(|(first, _)| ["cd", "set-location"].iter().any(|cd| cd.eq_ignore_ascii_case(first)));
    let rest =
        command.find(['&', ';', '\n']).filter(|_| moves).map(|end| command[end..].trim_start_matches(['&', ';']));
    rest.unwrap_or(command)
}

fn printed_by(command: &str) -> Shows {
    let mut words = without_cd(command).split_whitespace();
    match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
        _ if command.contains("<<") => Shows::Nothing,
        "cat" | "type" | "get-content" | "gc" if words.nth(1).is_none() => Shows::WholeFile,
        "cat" | "type" | "get-content" | "gc" | "sed" | "head" | "tail" | "nl" | "bat" => Shows::PartOfFiles,
        _ => Shows::Nothing,
    }
}

/// Whether a word ends in a name and an extension, as `main.rs` does.
pub fn is_file_name(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(stem, extension)| {
        stem.ends_with(|last| !matches!(last, '.' | '/'))
            && (1..=5).contains(&extension.len())
            && extension.starts_with(|first: char| first.is_ascii_alphabetic())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn paths_in(command: &str) -> Vec<&str> {
    let first_line = without_cd(command).trim_start().lines().next().unwrap_or_default();
    let words = first_line.split(|c: char| c.is_ascii() && c != '\\' && !is_path_byte(c as u8));
    words.filter(|word| is_file_name(word)).take(MAX_COMMAND_FILES).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_share_an_id() {
        let mut files = Files::default();
        let ids =
            ["./src/mod.rs", r"C:\repo\src\mod.rs", "C:/repo/test/mod.rs", "src/mod.rs"].map(|path| files.id(path));
        assert_eq!(ids, [0, 0, 1, 0]);
    }

    #[test]
    fn a_command_that_prints_a_file_shows_that_file() {
        let mut files = Files::default();
        let mut shown = |command: &str| {
            let arguments = serde_json::json!({ "command": command }).to_string();
            Call::parse("bash", &arguments, (0, 0), &mut files).shown_file()
        };
        assert_eq!(shown("cd /repo && sed -n '1,20p' src/a.py"), Some(0));
        assert_eq!(shown(r"Get-Content .\src\a.py"), Some(0));
        assert_eq!(shown(r"Set-Location C:\repo; GC SRC\A.py"), Some(0));
        assert_eq!(shown("python src/a.py"), None);
    }
}

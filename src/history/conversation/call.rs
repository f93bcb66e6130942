//! A tool call, as far as the history rules care: its kind, the names that it is known by, and the files in it.

use xxhash_rust::xxh3::xxh3_64;

use super::files::{FileId, KnownFiles};
use crate::dsh::message::{Block, NestedCall};
use crate::dsh::shell::Expected;
use crate::dsh::tools::{self, Invocation, Prints, ToolKind};
use crate::marker::history::markers_in;
use crate::text::clip::{end_of, headline, on_one_line};
use crate::text::labels::Labels;

/// What a row of the Diet tab has room for.
const MAX_LABEL_CHARS: usize = 60;

/// A message's index, and a block's index in it.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Position {
    pub message: usize,
    pub block: usize,
}

/// The arguments by which a model finds a call again, each on one line.
pub struct Names {
    /// The most telling first. There is always one.
    pub all: Box<[Box<str>]>,
    /// Where the first one goes on after a leading `cd`.
    pub after_cd: usize,
    pub is_path: bool,
}

pub struct Call {
    pub at: Position,
    pub tool: Box<str>,
    pub kind: ToolKind,
    pub names: Names,
    /// For a person: the end of its path, or the start of its command.
    pub label: Box<str>,
    /// Equal for calls that ask for the same thing.
    pub request: u64,
    /// The files that it reads, writes or edits, or those that its command names.
    pub files: Box<[FileId]>,
    /// The files that it tries to change.
    pub changes: Box<[FileId]>,
    /// Whether one of its paths can mean several files.
    pub is_vague: bool,
    /// How often the session had gone to another folder by then.
    pub moves: usize,
    pub prints: Prints,
    /// Whether it shows only the lines that match a pattern.
    pub is_search: bool,
    /// Whether it runs a program whose output may be a report.
    pub may_report: bool,
    /// Whether the start of its output says more than the end.
    pub starts_with_gist: bool,
    /// A write's content or an edit's new text.
    pub written: Box<str>,
    /// An edit's old text.
    pub replaced: Box<str>,
    /// Whether it would put something like a marker of ours into a file.
    pub writes_marker: bool,
}

impl Names {
    fn of(call: &Invocation) -> Self {
        let all: Box<[Box<str>]> = call.names().iter().map(|name| on_one_line(name).into()).collect();
        let rest = call.command_after_cd().map_or(0, |command| on_one_line(command).len());
        let after_cd =
            all[0].len().checked_sub(rest).filter(|&at| rest > 0 && all[0].is_char_boundary(at)).unwrap_or(0);
        Self { all, after_cd, is_path: call.path().is_some() }
    }
}

impl Call {
    pub fn parse(block: &Block, at: Position, files: &mut KnownFiles) -> Self {
        let arguments = serde_json::from_str(&block.text).unwrap_or_default();
        let call = Invocation::new(&block.tool, &arguments);
        files.moves += usize::from(tools::moves_session(&block.tool, &arguments));
        let paths = call.paths();
        let meant: Vec<_> = paths.iter().map(|path| files.ids(path)).collect();
        let ids: Box<[FileId]> = meant.concat().into();
        let words = call.command_after_cd().or(call.name()).unwrap_or(&block.text);
        Self {
            at,
            tool: block.tool.clone(),
            kind: call.kind,
            names: Names::of(&call),
            label: headline(call.path().map_or(words, |path| short_name(path, files)), MAX_LABEL_CHARS).into(),
            request: xxh3_64(block.tool.as_bytes()) ^ xxh3_64(call.command().unwrap_or(&block.text).as_bytes()),
            changes: if call.kind.changes_files() { ids.clone() } else { Box::default() },
            files: ids,
            is_vague: meant.iter().any(|ids| ids.len() > 1) || paths.iter().any(|path| files.may_have_moved(path)),
            moves: files.moves,
            prints: call.prints(),
            is_search: call.kind == ToolKind::Search
                || call.line.as_ref().is_some_and(|line| line.has(&Expected::Hits)),
            may_report: call.line.iter().flat_map(|line| &line.steps).any(|step| step.expected.may_be_report()),
            starts_with_gist: call.line.iter().flat_map(|line| line.steps.last()).any(|step| step.starts_with_gist),
            written: call.written().into(),
            replaced: call.replaced().into(),
            writes_marker: markers_in(&block.text).next().is_some() && markers_in(&call.added_text()).next().is_some(),
        }
    }

    /// Gives a `run_code` call the properties of the calls that it made. If those are unknown, it counts as
    /// `ToolKind::Answer`, since its result might be impossible to get again.
    pub fn take_on(&mut self, nested: Option<&[NestedCall]>, files: &mut KnownFiles) {
        let parse = |call: &NestedCall| Self::parse(&Block::call(&call.tool, &call.arguments), self.at, files);
        let calls: Vec<_> = nested.unwrap_or_default().iter().map(parse).collect();
        if nested.is_none() || calls.iter().any(|call| call.kind == ToolKind::Answer) {
            self.kind = ToolKind::Answer;
        }
        let printing = calls.iter().filter(|call| call.prints != Prints::Nothing);
        self.prints = printing.clone().map(|call| call.prints).min().unwrap_or(Prints::Nothing);
        self.files = printing.flat_map(|call| call.files.iter().copied()).collect();
        self.changes = calls.iter().flat_map(|call| call.changes.iter().copied()).collect();
        self.may_report = calls.iter().any(|call| call.may_report);
        self.is_vague = calls.iter().any(|call| call.is_vague);
        self.moves = files.moves;
        self.starts_with_gist = calls.last().is_some_and(|call| call.starts_with_gist);
        self.writes_marker = calls.iter().any(|call| call.writes_marker);
    }

    /// Whether it asks for the lines of files.
    pub fn shows_files(&self) -> bool {
        matches!(self.prints, Prints::WholeFile | Prints::PartOfFiles)
    }

    /// The one file whose text the result is.
    pub fn shown_file(&self) -> Option<FileId> {
        if self.shows_files() && self.files.len() == 1 { Some(self.files[0]) } else { None }
    }

    /// Whether the result is that file from its first line on. A program prints what it likes of what it read.
    pub fn shows_whole_file(&self) -> bool {
        self.prints == Prints::WholeFile && self.kind != ToolKind::Program
    }

    pub fn result_labels(&self) -> Labels {
        if matches!(self.kind, ToolKind::Read | ToolKind::Search) { Labels::Spaced } else { Labels::Tight }
    }
}

/// A file's name, with its folder once another file has that name.
fn short_name<'a>(path: &'a str, files: &KnownFiles) -> &'a str {
    let folders = usize::from(files.has_namesakes(path.rsplit(['/', '\\']).next().unwrap_or_default()));
    end_of(path.rmatch_indices(['/', '\\']).nth(folders).map_or(path, |(at, _)| &path[at + 1..]), MAX_LABEL_CHARS)
}

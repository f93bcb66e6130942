//! A tool call, as far as the history rules care: its kind, a name that a person recognizes, and the files in it.

use xxhash_rust::xxh3::xxh3_64;

use super::files::{FileId, Files};
use crate::dsh::message::Block;
use crate::dsh::shell::{self, Prints};
use crate::dsh::tools::{Invocation, ToolKind};
use crate::text::clip::{end_of, headline};
use crate::text::labels::Labels;

const MAX_LABEL_CHARS: usize = 60;

/// A message's index, and a block's index in it.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Position {
    pub message: usize,
    pub block: usize,
}

pub struct Call {
    pub at: Position,
    pub tool: Box<str>,
    pub kind: ToolKind,
    /// The end of its path, or the start of its command.
    pub label: Box<str>,
    /// Equal for calls that ask for the same thing.
    pub request: u64,
    /// The files that it reads, writes or edits, or those that its command names.
    pub files: Box<[FileId]>,
    pub prints: Prints,
    /// A write's content or an edit's new text.
    pub written: Box<str>,
    /// An edit's old text.
    pub replaced: Box<str>,
}

impl Call {
    pub fn parse(block: &Block, at: Position, files: &mut Files) -> Self {
        let arguments = serde_json::from_str(&block.text).unwrap_or_default();
        let call = Invocation::new(&block.tool, &arguments);
        let ids = call.paths().into_iter().map(|path| files.id(path)).collect();
        let words = call.command().map(shell::without_cd).or(call.name()).unwrap_or(&block.text);
        Self {
            at,
            tool: block.tool.clone(),
            kind: call.kind,
            label: headline(call.path().map_or(words, |path| short_name(path, files)), MAX_LABEL_CHARS).into(),
            request: xxh3_64(block.tool.as_bytes()) ^ xxh3_64(call.command().unwrap_or(&block.text).as_bytes()),
            files: ids,
            prints: call.prints(),
            written: call.written().into(),
            replaced: call.replaced().into(),
        }
    }

    /// Whether its result is lines of files, and nothing else.
    pub fn shows_files(&self) -> bool {
        matches!(self.prints, Prints::WholeFile | Prints::PartOfFiles)
    }

    /// The one file whose text the result is.
    pub fn shown_file(&self) -> Option<FileId> {
        self.files.first().copied().filter(|_| self.shows_files() && self.files.len() == 1)
    }

    pub fn result_labels(&self) -> Labels {
        if matches!(self.kind, ToolKind::Read | ToolKind::Search) { Labels::Spaced } else { Labels::Tight }
    }
}

/// A file's name, with its folder once another file has that name.
fn short_name<'a>(path: &'a str, files: &Files) -> &'a str {
    let folders = usize::from(files.has_namesakes(path.rsplit(['/', '\\']).next().unwrap_or_default()));
    end_of(path.rmatch_indices(['/', '\\']).nth(folders).map_or(path, |(at, _)| &path[at + 1..]), MAX_LABEL_CHARS)
}

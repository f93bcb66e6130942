//! What the conversation knows of each file: its spellings, who named it, and when it was touched, shown and changed.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dsh::paths::is_path_byte;
use crate::dsh::tools::INSTRUCTION_FILES;

const PROSE_EXTENSIONS: [&str; 7] = ["md", "mdx", "mdc", "txt", "rst", "adoc", "org"];
/// Longer than the names that people type. It bounds the work on text without spaces.
const MAX_NAME_BYTES: usize = 120;

pub type FileId = usize;

#[derive(Default)]
pub struct KnownFile {
    /// The longest spelling so far.
    pub path: String,
    /// The same in lower case and with `/`.
    spelling: String,
    /// The last step at which a call named it.
    pub touched: usize,
    /// The last step at which a call tried to change it.
    pub worked_on: usize,
    /// The newest result that reports a change of this very file.
    pub changed_at: Option<usize>,
    /// The newest result that shows any of it.
    pub shown_at: Option<usize>,
    /// The newest result that shows all of it.
    pub shown_whole_at: Option<usize>,
}

impl KnownFile {
    fn name(&self) -> &str {
        self.spelling.rsplit(['/', ' ']).next().unwrap_or_default()
    }
}

/// Gives one id to all spellings of a path, such as `./a.rs` and `C:\repo\A.rs`.
#[derive(Default)]
pub struct KnownFiles {
    files: Vec<KnownFile>,
    by_name: FxHashMap<String, Vec<FileId>>,
    /// Words of prompts that may be the name of a file, in lower case.
    named: FxHashSet<Box<str>>,
    /// How often the session has gone to another folder.
    pub moves: usize,
}

impl Index<FileId> for KnownFiles {
    type Output = KnownFile;

    fn index(&self, id: FileId) -> &KnownFile {
        &self.files[id]
    }
}

impl IndexMut<FileId> for KnownFiles {
    fn index_mut(&mut self, id: FileId) -> &mut KnownFile {
        &mut self.files[id]
    }
}

fn is_prose(name: &str) -> bool {
    name.rsplit_once('.').is_none_or(|(_, extension)| PROSE_EXTENSIONS.contains(&extension))
}

/// The file names that a word may end in. Chinese puts no space before or after one.
fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let is_name_char = |character: char| character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.');
    word.match_indices('.').flat_map(move |(dot, _)| {
        let end = dot + 1 + word[dot + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let starts = word[..dot].char_indices().rev().take_while(move |&(at, c)| c != '/' && end - at < MAX_NAME_BYTES);
        let starts = starts.filter(move |&(at, first)| !first.is_ascii() || !word[..at].ends_with(is_name_char));
        starts.filter(move |_| end > dot + 1).map(move |(start, _)| &word[start..end])
    })
}

impl KnownFiles {
    /// The files that a path can mean. A relative one means several where worktrees share it.
    pub fn ids(&mut self, spelled: &str) -> Vec<FileId> {
        let path =
            format!("/{}", spelled.replace('\\', "/").trim_start_matches("./").trim_start_matches('/')).to_lowercase();
        let namesakes = self.by_name.entry(path.rsplit('/').next().unwrap_or_default().to_owned()).or_default();
        let is_it = |&id: &FileId| self.files[id].spelling.ends_with(&path) || path.ends_with(&self.files[id].spelling);
        let mut ids: Vec<_> = namesakes.iter().copied().filter(is_it).collect();
        if ids.is_empty() {
            ids.push(self.files.len());
            namesakes.push(self.files.len());
            self.files.push(KnownFile::default());
        }
        if path.len() > self.files[ids[0]].spelling.len() {
            self.files[ids[0]].spelling = path;
            self.files[ids[0]].path = spelled.replace(char::is_control, " ");
        }
        ids
    }

    /// Whether a path may mean another file than it did earlier in the session.
    pub fn may_have_moved(&self, spelled: &str) -> bool {
        self.moves > 0 && !spelled.starts_with(['/', '\\', '~']) && spelled.get(1..2) != Some(":")
    }

    /// Takes note of the files that a person names. A summary names all that was worked on, so only its prose files
    /// count.
    pub fn note_names(&mut self, text: &str, is_summary: bool) {
        for word in text.split(|c: char| c.is_ascii() && !is_path_byte(c as u8)) {
            let capitals = word.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            // As in "follow the PLAN".
            let capitals = capitals.filter(|part| part.len() > 3 && !part.contains(char::is_lowercase) && !is_summary);
            let names = names_in(word).chain(capitals).map(str::to_lowercase);
            self.named.extend(names.filter(|name| !is_summary || is_prose(name)).map(Box::from));
        }
    }

    /// Whether a file tells the model what to do. A named file that is not prose stops counting once it is worked on.
    pub fn is_instruction(&self, id: FileId) -> bool {
        let (file, name) = (&self.files[id], self.files[id].name());
        if is_prose(name) {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            INSTRUCTION_FILES.contains(&name) || self.named.contains(name) || self.named.contains(stem)
        } else {
            file.worked_on == 0 && self.named.contains(name)
        }
    }

    /// Whether files in several folders have this name.
    pub fn has_namesakes(&self, name: &str) -> bool {
        self.by_name.get(&name.to_lowercase()).is_some_and(|namesakes| namesakes.len() > 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_share_an_id() {
        let mut files = KnownFiles::default();
        let paths = ["./src/mod.rs", r"C:\repo\src\mod.rs", "C:/repo/test/mod.rs", "D:/copy/src/mod.rs", "src/mod.rs"];
        assert_eq!(paths.map(|path| files.ids(path)), [vec![0], vec![0], vec![1], vec![2], vec![0, 2]]);
    }

    #[test]
    fn a_file_is_named_in_any_language_and_letter_case() {
        for (prompt, path, expected) in [
            ("Follow PLAN.md to the letter.", "/repo/plan.md", true),
            ("See @docs\\Rules.yaml.", "docs/rules.yaml", true),
            ("按照计划.md执行", "/repo/计划.md", true),
            ("按照PLAN.md执行", "PLAN.md", true),
            ("Do what the TODO says", "/repo/TODO", true),
            ("Follow the PLAN", "PLAN.md", true),
            ("Follow my plan.md", "/repo/my plan.md", true),
            ("Follow old-plan.md", "plan.md", false),
            ("Make a plan", "plan.md", false),
        ] {
            let mut files = KnownFiles::default();
            files.note_names(prompt, false);
            let id = files.ids(path)[0];
            assert_eq!(files.is_instruction(id), expected, "{prompt}");
        }
    }
}

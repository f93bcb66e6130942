//! What the conversation knows of each file: its spellings, and every call that touched, showed or changed it.

use std::ops::Index;

use rustc_hash::FxHashMap;

pub type FileId = usize;

#[derive(Default)]
pub struct File {
    /// The longest spelling so far, in lower case and with `/`.
    spelling: String,
    /// The last step at which a call named it.
    pub touched: usize,
    /// The last step at which a call wrote or edited it.
    pub changed: usize,
}

/// Gives one id to all spellings of a path, such as `./a.rs` and `C:\repo\A.rs`. Taking two files for one only keeps more text.
#[derive(Default)]
pub struct Files {
    files: Vec<File>,
    by_name: FxHashMap<String, Vec<FileId>>,
}

impl Index<FileId> for Files {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id]
    }
}

impl Files {
    pub fn id(&mut self, path: &str) -> FileId {
        let path =
            format!("/{}", path.replace('\\', "/").trim_start_matches("./").trim_start_matches('/')).to_lowercase();
        let namesakes = self.by_name.entry(path.rsplit('/').next().unwrap_or_default().to_owned()).or_default();
        let is_it = |&id: &FileId| self.files[id].spelling.ends_with(&path) || path.ends_with(&self.files[id].spelling);
        let id = namesakes.iter().copied().find(is_it).unwrap_or_else(|| {
            namesakes.push(self.files.len());
            self.files.push(File::default());
            self.files.len() - 1
        });
        if path.len() > self.files[id].spelling.len() {
            self.files[id].spelling = path;
        }
        id
    }

    pub fn note_call(&mut self, id: FileId, step: usize, changes_it: bool) {
        self.files[id].touched = step;
        if changes_it {
            self.files[id].changed = step;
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
        let mut files = Files::default();
        let ids =
            ["./src/mod.rs", r"C:\repo\src\mod.rs", "C:/repo/test/mod.rs", "src/mod.rs"].map(|path| files.id(path));
        assert_eq!(ids, [0, 0, 1, 0]);
    }
}

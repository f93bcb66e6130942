//! The names in the archive: `3f9a1c/0be4127d55aa.txt`, a workspace's folder and then a file. Formats 1 and 2 had no
//! folder.

use sha2::{Digest, Sha256};

/// The model pays for every path, and 48 bits make a collision unlikely among a million files.
const FILE_DIGITS: usize = 12;
/// A person with a hundred workspaces has two in one folder with a chance of 1 in 3,000.
const FOLDER_DIGITS: usize = 6;
const SUFFIX: &str = ".txt";

fn hash(text: &str, digits: usize) -> String {
    Sha256::digest(text)[..digits / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn is_hash(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

/// With its closing slash. `owner` keeps apart the DSH homes that share an archive.
pub fn workspace_folder(owner: &str, cwd: &str) -> String {
    hash(&format!("{owner}\n{cwd}"), FOLDER_DIGITS) + "/"
}

pub fn file(folder: &str, text: &str) -> String {
    format!("{folder}{}{SUFFIX}", hash(text, FILE_DIGITS))
}

/// A name's folder, with its slash, and its file.
pub fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

/// Hidden, so that a search of the folder finds each line once.
pub fn fallback(name: &str) -> String {
    let (folder, file) = split(name);
    format!("{folder}.{file}")
}

/// Only such files are ours. Anything else in the folder is neither counted nor removed.
pub fn is_original(name: &str) -> bool {
    let (folder, file) = split(name);
    let is_folder = folder.strip_suffix('/').is_none_or(|folder| is_hash(folder, FOLDER_DIGITS));
    is_folder && file.strip_suffix(SUFFIX).is_some_and(|stem| is_hash(stem, FILE_DIGITS))
}

/// `archive` ends in the separator of its platform.
pub fn path(archive: &str, name: &str) -> String {
    archive.to_owned() + &if archive.ends_with('\\') { name.replace('/', "\\") } else { name.to_owned() }
}

/// The archive that an original's path leads into, with its closing separator.
pub fn archive_of(path: &str) -> Option<&str> {
    let lengths = [FOLDER_DIGITS + 1 + FILE_DIGITS, FILE_DIGITS].map(|digits| digits + SUFFIX.len());
    let mut parts = lengths.into_iter().filter_map(|length| path.split_at_checked(path.len().checked_sub(length)?));
    let found = parts.find(|(archive, name)| archive.ends_with(['/', '\\']) && is_original(&name.replace('\\', "/")));
    found.map(|(archive, _)| archive)
}

/// The files that a text names, without their folders.
pub fn files_in(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(SUFFIX).filter_map(|(at, _)| {
        let digits = text[..at].bytes().rev().take_while(u8::is_ascii_hexdigit).count();
        let is_whole = !text[..at - digits].ends_with(|last: char| last.is_alphanumeric() || "-_.".contains(last));
        (digits == FILE_DIGITS && is_whole).then(|| &text[at - digits..at + SUFFIX.len()])
    })
}

//! Files that hold the whole of something that was cut: our archive's, and DSH's own.

/// The model pays for every path, and 48 bits make a collision unlikely among a million files.
pub const NAME_DIGITS: usize = 12;
pub const NAME_SUFFIX: &str = ".txt";
/// Where DSH's spill policy cuts a result, as shipped.
pub const SHIPPED_INLINE_CHARS: usize = 49_984;
/// The default archive, and parts of the names of DSH's own recovery files.
const FOLDERS: [&str; 3] = ["dsh-diet/archive", "dsh-spill-", "dsh-subprocess-"];

/// The names of archive files in a text.
pub fn file_names(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(NAME_SUFFIX).filter_map(|(at, _)| {
        let digits = text[..at].bytes().rev().take_while(u8::is_ascii_hexdigit).count();
        let is_whole_name = !text[..at - digits].ends_with(|last: char| last.is_alphanumeric() || "-_.".contains(last));
        (digits == NAME_DIGITS && is_whole_name).then(|| &text[at - digits..at + NAME_SUFFIX.len()])
    })
}

/// Whether a call's arguments name a recovery file or its folder. What the model fetches from there has to arrive whole.
pub fn is_named_in(arguments: &str, archive: &str) -> bool {
    let plain = |path: &str| path.to_lowercase().replace("\\\\", "/").replace('\\', "/");
    let (asked, archive) = (plain(arguments), plain(archive));
    // `~` and `$DSH_HOME` stand for the start of a path, so the archive is known by its end.
    let mut parts = archive.trim_end_matches('/').rsplit('/');
    let (name, parent) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let is_under = |folder: &str| !name.is_empty() && asked.contains(&format!("{folder}/{name}"));
    FOLDERS.iter().any(|folder| asked.contains(folder))
        || [parent, "~", "$home", "${home}"].into_iter().any(is_under)
        // After a `cd`, the name is all there is. One of digits alone is more likely a date.
        || file_names(&asked).any(|name| name[..NAME_DIGITS].contains(char::is_alphabetic))
}

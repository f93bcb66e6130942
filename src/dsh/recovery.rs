//! Files that hold the whole of something that was cut: our archive's, and DSH's own.

use crate::archive_names;

/// Where DSH's spill policy cuts a result, as shipped.
pub const SHIPPED_INLINE_CHARS: usize = 49_984;
/// The default archive, and parts of the names of DSH's own recovery files.
const FOLDERS: [&str; 3] = ["dsh-diet/archive", "dsh-spill-", "dsh-subprocess-"];

/// Whether a call's arguments name a recovery file or its folder. What the model fetches from there has to arrive
/// whole.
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
        || archive_names::files_in(&asked).any(|name| name.split('.').next().is_some_and(|stem| stem.contains(char::is_alphabetic)))
}

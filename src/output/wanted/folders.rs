//! Writes each folder of a listing once, with the names in it indented below. Every name stays, in its order.

use rustc_hash::FxHashSet;

use super::listing::is_path;
use crate::dsh::frame;
use crate::text::tokens::estimate;

/// The new form has to save this many tokens, and a quarter of the listing. The notice takes about 50 of them.
const MIN_SAVED_TOKENS: u64 = 200;

/// None unless the text is a list of paths and nothing more, and this form is much shorter.
pub fn grouped(listing: &str) -> Option<String> {
    let lines: Vec<_> = listing.lines().map(str::trim_end).collect();
    if shows_more_than_paths(&lines) {
        return None;
    }
    let listed: FxHashSet<_> = lines.iter().copied().collect();
    let folder_of = |line: &str| {
        let end = line.trim_end_matches(['/', '\\']).rfind(['/', '\\'])? + 1;
        if !is_path(line) {
            return None;
        }
        // A name that is also listed by itself would be taken for that other file.
        Some(end).filter(|&end| !listed.contains(&line[end..]) && !line[end..].starts_with(' '))
    };
    let folder = |at: usize| folder_of(lines[at]).map(|end| &lines[at][..end]);
    let places: Vec<_> = (0..lines.len()).collect();
    let mut text = String::new();
    for run in places.chunk_by(|&a, &b| folder(a).is_some() && folder(a) == folder(b)) {
        // A folder that is an entry of the listing is not written a second time.
        let stands_above =
            |folder: &str| text.strip_suffix('\n').is_some_and(|text| text.rsplit('\n').next() == Some(folder));
        let heading =
            folder(run[0]).filter(|&folder| run.len() > 1 && (!listed.contains(folder) || stands_above(folder)));
        if let Some(folder) = heading.filter(|folder| !listed.contains(folder)) {
            text.extend([folder, "\n"]);
        }
        let (indent, skipped) = heading.map_or(("", 0), |folder| ("  ", folder.len()));
        run.iter().for_each(|&at| text.extend([indent, &lines[at][skipped..], "\n"]));
    }
    let (before, after) = (estimate(listing), estimate(&text));
    (after + MIN_SAVED_TOKENS.max(before / 4) <= before).then_some(text)
}

/// Sizes or dates stand behind a path, under more than one column of a table, or indented as in a tree.
fn shows_more_than_paths(lines: &[&str]) -> bool {
    let own = || lines.iter().filter(|line| !line.is_empty() && !frame::is_frame(line));
    let has_columns = |line: &&&str| line.starts_with("--") && line.contains("- ") || line.starts_with([' ', '\t']);
    let with_more = own().filter(|line| line.rsplit(['/', '\\']).next().is_some_and(|name| name.contains([' ', '\t'])));
    own().any(|line| has_columns(&line)) || with_more.count() * 2 > own().count()
}

//! The names that a digest lists, by which the model can tell whether to open the archive.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dsh::paths::is_file_name;
use crate::text::labels::LabelledLine;
use crate::text::names::{self, Sort, Vocabulary};
use crate::text::signal::{self, Signal};

/// A longer line is data, and not an import or a path.
pub const MAX_LISTED_LINE_BYTES: usize = 200;
/// A model picks its next file from any list of them, whether a line holds the path alone or a row of figures too.
pub const PATH_BYTES: usize = 3000;
/// A digest's room for names: this much, and one byte more for every `TEXT_BYTES_PER_NAME_BYTE` of the result, up to
/// `MAX_NAME_BYTES`. The rate was set with `npm run replay`.
const MIN_NAME_BYTES: usize = 60;
const MAX_NAME_BYTES: usize = 1200;
const TEXT_BYTES_PER_NAME_BYTE: usize = 15;
/// A declaration ranks like this many uses.
const DECLARATION_WEIGHT: usize = 10;

/// How many bytes of identifiers a digest may list, and again of imports.
pub fn budget(text: &str) -> usize {
    (MIN_NAME_BYTES + text.len() / TEXT_BYTES_PER_NAME_BYTE).min(MAX_NAME_BYTES)
}

pub fn spend(budget: &mut usize, text: &str) -> bool {
    budget.checked_sub(text.len() + 1).map(|left| *budget = left).is_some()
}

fn is_progress(line: &str) -> bool {
    let verb = line.split_whitespace().next().unwrap_or_default();
    ["Uploading", "Uploaded", "Downloading", "Downloaded", "Copying", "Compiling", "Extracting", "Fetching"]
        .iter()
        .any(|it| verb.eq_ignore_ascii_case(it))
}

/// Keeps the wanted lines that nothing else in the request shows, as far as `budget` goes.
pub fn keep_new(
    lines: &[LabelledLine],
    kept: &mut [bool],
    known: &mut Vocabulary,
    mut budget: usize,
    wanted: impl Fn(&LabelledLine) -> bool,
) {
    for (line, kept) in lines.iter().zip(kept) {
        let text = line.body.trim();
        if text.len() <= MAX_LISTED_LINE_BYTES && wanted(line) && !known.has(text) && spend(&mut budget, text) {
            *kept = true;
            known.learn(text);
        }
    }
}

/// The files that stand before the hits of a search, each once, whether or not the request shows them elsewhere.
pub fn hit_files<'a>(lines: impl Iterator<Item = &'a LabelledLine<'a>>, known: &mut Vocabulary) -> Vec<&'a str> {
    let (mut seen, mut budget) = (FxHashSet::default(), PATH_BYTES);
    let files = lines.filter_map(|line| {
        Some(
            line.label
                .map(|label| label.lead.trim_end_matches([':', '-']))
                .or(line.raw.split_once(':').map(|(lead, _)| lead))?,
        )
        .filter(|lead| is_file_name(lead) && !lead.contains(' '))
    });
    files.filter(|file| seen.insert(*file) && spend(&mut budget, file)).inspect(|file| known.learn(file)).collect()
}

/// The names that nothing else in the request shows, as many of the most telling as fit, in their original order.
pub fn of<'a>(
    lines: impl Iterator<Item = &'a LabelledLine<'a>>,
    mut for_others: usize,
    known: &mut Vocabulary,
) -> Vec<&'a str> {
    // By name: its weight, its place and whether it is a path.
    let mut found: FxHashMap<&str, (usize, usize, bool)> = FxHashMap::default();
    for line in lines {
        let mut new = names::in_line(line);
        new.retain(|(name, _)| !known.has(name));
        // Nobody asks again about a test that passed, or a file that went by in a progress line.
        if !new.is_empty() && (signal::of(line.raw) == Signal::Passed || is_progress(line.raw)) {
            continue;
        }
        for (name, sort) in new {
            let first = (0, found.len(), sort == Sort::Path);
            found.entry(name).or_insert(first).0 += if sort == Sort::Declaration { DECLARATION_WEIGHT } else { 1 };
        }
    }
    let mut ranked: Vec<_> = found.into_iter().collect();
    ranked.sort_unstable_by_key(|&(_, (weight, place, _))| (std::cmp::Reverse(weight), place));
    let mut for_paths = PATH_BYTES;
    ranked.retain(|&(name, (_, _, is_path))| spend(if is_path { &mut for_paths } else { &mut for_others }, name));
    ranked.sort_unstable_by_key(|&(_, (_, place, _))| place);
    ranked.into_iter().map(|(name, _)| name).inspect(|name| known.learn(name)).collect()
}

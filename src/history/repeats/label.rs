//! The words by which a pointer names a call: as few as tell it from the other calls of its tool.

use std::ops::Range;

use crate::history::conversation::call::Names;
use crate::marker::history::ELLIPSIS;
use crate::text::clip::start_of;

/// Enough for a program and its first arguments.
const START_CHARS: usize = 48;
/// A later piece shows where a command differs from one that starts alike.
const PIECE_CHARS: usize = 28;
/// A label of more pieces is hard to match with its call.
const MAX_PIECES: usize = 3;

/// Whether a reader could take a label for a call of these names.
pub fn fits(label: &str, names: &Names) -> bool {
    // Setting up a search for its place costs more than asking whether a name holds it at all.
    let start = &label[..label.find(ELLIPSIS).unwrap_or(label.len())];
    names.all.iter().filter(|name| name.contains(start)).any(|name| {
        let found = |from: usize, piece: &str| Some(from + name[from..].find(piece)? + piece.len());
        label.split(ELLIPSIS).try_fold(0, found).is_some()
    })
}

/// `others` are the newest first. Some may fit the label all the same, as `make test` fits `make`.
pub fn of(names: &Names, others: &[&Names]) -> String {
    let name = &*names.all[0];
    // A label that is all of one call's name would mean that call alone.
    let is_taken = |label: &str| label != name && others.iter().any(|other| other.all.iter().any(|it| **it == *label));
    if names.is_path {
        let is_same_file = |other: &Names| name.ends_with(&*other.all[0]) || other.all[0].ends_with(name);
        let is_clear = |end: &&str| !is_taken(end) && others.iter().all(|it| !fits(end, it) || is_same_file(it));
        let mut ends = name.rmatch_indices(['/', '\\']).map(|(at, _)| &name[at + 1..]).filter(|end| !end.is_empty());
        return ends.find(is_clear).unwrap_or(name).to_owned();
    }
    let mut pieces = Vec::from([piece(name, names.after_cd, START_CHARS); 1]);
    let mut label = join(names, &pieces);
    for other in others {
        if pieces.len() < MAX_PIECES && fits(&label, other) {
            pieces.extend(difference(names, other, &pieces));
            pieces.sort_by_key(|piece| piece.start);
            label = join(names, &pieces);
        }
    }
    if is_taken(&label) { format!("{ELLIPSIS}{label}") } else { label }
}

/// Up to `max` characters from `start`, in whole words where that leaves enough.
fn piece(name: &str, start: usize, max: usize) -> Range<usize> {
    let text = start_of(&name[start..], max);
    let is_cut = start + text.len() < name.len();
    start..start + text.rfind(' ').filter(|&space| is_cut && space > text.len() * 2 / 3).unwrap_or(text.len())
}

/// A piece that shows the first place, outside `pieces`, at which two names differ.
fn difference(names: &Names, other: &Names, pieces: &[Range<usize>]) -> Option<Range<usize>> {
    let name = &*names.all[0];
    let differs = |(ours, theirs): (usize, usize)| {
        let mut theirs = other.all[0][theirs..].chars();
        let (at, _) = name[ours..].char_indices().find(|&(_, character)| theirs.next() != Some(character))?;
        Some(ours + at).filter(|at| !pieces.iter().any(|piece| piece.contains(at)))
    };
    let at = [(names.after_cd, other.after_cd), (0, 0)].into_iter().find_map(differs)?;
    let before = name[..at].char_indices().rev().take(PIECE_CHARS / 2);
    let word = before.take_while(|&(_, character)| character != ' ').last();
    Some(piece(name, word.map_or(at, |(start, _)| start), PIECE_CHARS))
}

fn join(names: &Names, pieces: &[Range<usize>]) -> String {
    let name = &*names.all[0];
    let mut label = String::new();
    let mut end = if pieces[0].start == names.after_cd { names.after_cd } else { 0 };
    for piece in pieces {
        if piece.start > end + 1 {
            label.push(ELLIPSIS);
            end = piece.start;
        }
        label += &name[end..end.max(piece.end)];
        end = end.max(piece.end);
    }
    label.extend((end < name.len()).then_some(ELLIPSIS));
    label
}

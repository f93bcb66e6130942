//! What stays of a swept result: its outcome and the names that only it holds.

use rustc_hash::FxHashMap;

use super::names::{self, Sort, Vocabulary};
use crate::dsh::status;
use crate::dsh::tools::ToolKind;
use crate::history::conversation::call::Call;
use crate::marker::history as marker;
use crate::settings::Settings;
use crate::text::clip::{end_of, start_of};
use crate::text::labels::{self, Line};
use crate::text::signal::{self, Signal};

/// A longer line is data, and not a diagnostic, an import or a path.
const MAX_KEPT_LINE_BYTES: usize = 200;
const LISTED_PATH_BYTES: usize = 3000;
const MENTIONED_PATH_BYTES: usize = 400;
const MIN_NAME_BYTES: usize = 60;
const MAX_NAME_BYTES: usize = 1200;
const TEXT_BYTES_PER_NAME_BYTE: usize = 25;
/// A declaration ranks like this many uses.
const DECLARATION_WEIGHT: usize = 10;

/// How many bytes of identifiers a digest may list, and again of imports.
pub fn name_budget(text: &str) -> usize {
    (MIN_NAME_BYTES + text.len() / TEXT_BYTES_PER_NAME_BYTE).min(MAX_NAME_BYTES)
}

pub struct Subject<'a> {
    pub call: &'a Call,
    pub text: &'a str,
    pub failed: bool,
    /// The archive file that holds `text`.
    pub path: &'a str,
    pub archive: &'a str,
}

impl Subject<'_> {
    /// None if every line would stay. What the digest shows is added to `known`.
    pub fn write(&self, settings: &Settings, known: &mut Vocabulary) -> Option<String> {
        let lines = labels::parse_all(self.text.trim_end_matches(['\r', '\n']), self.call.result_labels());
        if !self.call.shows_files() && lines.iter().filter(|line| !is_status(line.raw)).count() == 1 {
            return Some(self.ends_of_one_line(&lines, settings));
        }
        let mut kept = self.outcome(&lines, settings);
        keep_new(&lines, &mut kept, known, LISTED_PATH_BYTES, |line| {
            line.label.is_none() && names::is_path(line.raw.trim())
        });
        if self.call.shows_files() {
            keep_new(&lines, &mut kept, known, name_budget(self.text), |line| names::is_import(line.body.trim()));
        }
        kept.contains(&false).then_some(())?;
        lines.iter().zip(&kept).filter(|(_, kept)| **kept).for_each(|(line, _)| known.learn(line.raw));
        let gone = lines.iter().zip(&kept).filter(|(_, kept)| !**kept).map(|(line, _)| line);
        let mut mentions = Some(self.telling_names(gone, known));
        let mut parts = Vec::new();
        let mut at = 0;
        for group in kept.chunk_by(|a, b| a == b) {
            if group[0] {
                parts.extend(lines[at..at + group.len()].iter().map(|line| line.raw.to_owned()));
            } else if let Some(names) = mentions.take() {
                parts.push(marker::archived_lines(group.len(), self.path, &names));
            } else {
                parts.push(marker::more_archived_lines(group.len()));
            }
            at += group.len();
        }
        Some(parts.join("\n"))
    }

    /// The lines that say how a call went.
    fn outcome(&self, lines: &[Line], settings: &Settings) -> Vec<bool> {
        // A notice of the output rule leads to text that the log, and so this result's file, does not have.
        let mut kept: Vec<_> =
            lines.iter().map(|line| line.raw.contains(self.archive) && line.raw.len() < 1000).collect();
        let status = lines.iter().rev().take_while(|line| is_status(line.raw)).count();
        kept[lines.len() - status..].fill(true);
        // The ends of a file or of a search say little, and the ends of a command's output say how it went.
        if !self.failed && (self.call.shows_files() || self.call.kind == ToolKind::Search) {
            return kept;
        }
        let body = &lines[..lines.len() - status];
        let head = count_within(body.iter(), settings.tool_head_chars);
        let tail = count_within(body.iter().rev(), settings.tool_tail_chars);
        kept[..head].fill(true);
        kept[body.len() - tail..].fill(true);
        let explains = |line: &Line| {
            line.raw.len() <= MAX_KEPT_LINE_BYTES && {
                let signal = signal::of(line.raw);
                signal == Signal::Failure || self.failed && signal == Signal::Trouble
            }
        };
        // The first is often the cause, and the last the summary.
        for at in [body.iter().position(explains), body.iter().rposition(explains)].into_iter().flatten() {
            kept[at] = true;
        }
        kept
    }

    fn ends_of_one_line(&self, lines: &[Line], settings: &Settings) -> String {
        let shorten = |line: &Line| {
            let head = start_of(line.raw, settings.tool_head_chars);
            let tail = end_of(&line.raw[head.len()..], settings.tool_tail_chars);
            let gone = line.raw[head.len()..line.raw.len() - tail.len()].chars().count();
            format!("{head}{}{tail}", marker::archived_characters(gone, self.path))
        };
        let parts = lines.iter().map(|line| if is_status(line.raw) { line.raw.to_owned() } else { shorten(line) });
        parts.collect::<Vec<_>>().join("\n")
    }

    /// The names that nothing else in the request shows, the most telling first, in their original order.
    fn telling_names<'a>(&self, lines: impl Iterator<Item = &'a Line<'a>>, known: &mut Vocabulary) -> Vec<&'a str> {
        // By name: its weight, its place and whether it is a path.
        let mut found: FxHashMap<&str, (usize, usize, bool)> = FxHashMap::default();
        for (name, sort) in lines.flat_map(names::in_line).filter(|(name, _)| !known.has(name)) {
            let first = (0, found.len(), sort == Sort::Path);
            found.entry(name).or_insert(first).0 += if sort == Sort::Declaration { DECLARATION_WEIGHT } else { 1 };
        }
        let mut ranked: Vec<_> = found.into_iter().collect();
        ranked.sort_unstable_by_key(|&(_, (weight, place, _))| (std::cmp::Reverse(weight), place));
        let (mut for_paths, mut for_others) = (MENTIONED_PATH_BYTES, name_budget(self.text));
        ranked.retain(|&(name, (_, _, is_path))| spend(if is_path { &mut for_paths } else { &mut for_others }, name));
        ranked.sort_unstable_by_key(|&(_, (_, place, _))| place);
        ranked.into_iter().map(|(name, _)| name).inspect(|name| known.learn(name)).collect()
    }
}

/// Keeps the wanted lines that nothing else in the request shows, as far as `budget` goes.
fn keep_new(
    lines: &[Line],
    kept: &mut [bool],
    known: &mut Vocabulary,
    mut budget: usize,
    wanted: impl Fn(&Line) -> bool,
) {
    for (line, kept) in lines.iter().zip(kept) {
        let text = line.body.trim();
        if text.len() <= MAX_KEPT_LINE_BYTES && wanted(line) && !known.has(text) && spend(&mut budget, text) {
            *kept = true;
            known.learn(text);
        }
    }
}

fn spend(budget: &mut usize, text: &str) -> bool {
    budget.checked_sub(text.len() + 1).map(|left| *budget = left).is_some()
}

/// DSH's own lines at the end of a command's output.
fn is_status(line: &str) -> bool {
    status::is_status(line) || status::is_divider(line)
}

fn count_within<'a>(lines: impl Iterator<Item = &'a Line<'a>>, max_chars: usize) -> usize {
    let sizes = lines.scan(0, |total, line| {
        *total += line.raw.trim_end_matches('\r').chars().count() + 1;
        Some(*total)
    });
    sizes.take_while(|&total| total <= max_chars).count()
}

//! What stays of swept text: the start of thinking, and for a result its outcome and the names that only it holds.

use rustc_hash::FxHashMap;

use super::call::{Call, Kind, Shows};
use super::lines::{self, Line, end_of, start_of};
use super::names::{self, Vocabulary};
use super::tune;
use crate::marker::history as marker;
use crate::settings::{Settings, SummaryMode};

const MAX_DIAGNOSTICS: usize = 2;
const MAX_DIAGNOSTIC_BYTES: usize = 200;

/// The start of some thinking. `previous` is the thinking before it: one sentence over and over gets imitated.
pub fn thinking<'a>(text: &'a str, previous: &str, settings: &Settings) -> &'a str {
    if settings.summary_mode == SummaryMode::None {
        return "";
    }
    let indent = text.len() - text.trim_start().len();
    let start = start_of(&text[indent..], settings.summary_max_chars);
    let first_line = start.lines().next().unwrap_or_default().trim_end();
    let kept = if previous.trim_start().starts_with(first_line) { start.trim_end() } else { first_line };
    let cuts_a_word = text[indent + kept.len()..].starts_with(|next: char| next.is_ascii_alphanumeric());
    let whole_words = kept.rfind(' ').filter(|&space| cuts_a_word && space > kept.len() / 2);
    &text[..indent + whole_words.unwrap_or(kept.len())]
}

/// How many bytes of names a digest may list.
pub fn name_budget(text: &str) -> usize {
    (tune("NB", 60) + text.len() / tune("ND", 25)).min(tune("NM", 1200))
}

pub struct Digest<'a> {
    pub call: &'a Call,
    pub text: &'a str,
    pub failed: bool,
    /// The archive file that holds `text`.
    pub path: &'a str,
    pub archive: &'a str,
}

impl Digest<'_> {
    /// Names that the digest shows are added to `known`.
    pub fn write(&self, settings: &Settings, known: &mut Vocabulary) -> Option<String> {
        let lines = lines::parse_all(self.text.trim_end_matches(['\r', '\n']), self.call.result_labels());
        let kept = self.kept_lines(&lines, settings);
        if self.call.shows == Shows::Nothing && lines.iter().filter(|line| !is_status(line.raw)).count() == 1 {
            return Some(self.ends_of_one_line(&lines, settings));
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

    fn kept_lines(&self, lines: &[Line], settings: &Settings) -> Vec<bool> {
        // A notice of the output rule leads to text that the log, and so this result's file, does not have.
        let mut kept: Vec<_> =
            lines.iter().map(|line| line.raw.contains(self.archive) && line.raw.len() < 1000).collect();
        let status = lines.iter().rev().take_while(|line| is_status(line.raw)).count();
        kept[lines.len() - status..].fill(true);
        // The ends of a file or of a search say little, and the ends of a command's output say how it went.
        if !self.failed && (self.call.shows != Shows::Nothing || self.call.kind == Kind::Search) {
            return kept;
        }
        let body = &lines[..lines.len() - status];
        let head = count_within(body.iter(), settings.tool_head_chars);
        let tail = count_within(body.iter().rev(), settings.tool_tail_chars);
        kept[..head].fill(true);
        kept[body.len() - tail..].fill(true);
        let explains = |line: &Line| line.raw.len() <= MAX_DIAGNOSTIC_BYTES && lines::is_diagnostic(line.raw);
        let mut diagnostics: Vec<_> = (0..body.len()).filter(|&at| explains(&body[at])).collect();
        diagnostics.retain(|&at| self.failed || lines::is_verdict(body[at].raw));
        // The first is often the cause, and the last the summary.
        diagnostics.first().into_iter().chain(diagnostics.last()).take(MAX_DIAGNOSTICS).for_each(|&at| kept[at] = true);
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
        let mut found: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
        for name in lines.flat_map(|line| names::in_line(line)).filter(|name| !known.has(name.text)) {
            let order = found.len();
            let entry = found.entry(name.text).or_insert((0, order));
            entry.0 += name.weight;
        }
        let mut ranked: Vec<_> = found.into_iter().filter(|(_, (weight, _))| *weight >= tune("MW", 1)).collect();
        ranked.sort_unstable_by_key(|&(_, (weight, order))| (std::cmp::Reverse(weight), order));
        let mut room = name_budget(self.text);
        ranked.retain(|(name, _)| room.checked_sub(name.len() + 1).map(|left| room = left).is_some());
        ranked.sort_unstable_by_key(|&(_, (_, order))| order);
        ranked.into_iter().map(|(name, _)| name).inspect(|name| known.learn(name)).collect()
    }
}

/// DSH's own lines at the end of a command's output.
fn is_status(line: &str) -> bool {
    ["[exit code: ", "[timed out", "[killed by", "[sandbox", "[output truncated", "[status: "]
        .iter()
        .any(|start| line.starts_with(start) && line.len() < 1000)
}

fn count_within<'a>(lines: impl Iterator<Item = &'a Line<'a>>, max_chars: usize) -> usize {
    let sizes = lines.scan(0, |total, line| {
        *total += line.raw.trim_end_matches('\r').chars().count() + 1;
        Some(*total)
    });
    sizes.take_while(|&total| total <= max_chars).count()
}

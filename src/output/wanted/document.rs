//! Text that is read in order: source, prose, a plan or a table. Like stock DSH it keeps both ends, and it adds the
//! merge conflicts and an outline of what lies between.

use super::quotations::Quotations;
use crate::dsh::shell::is_label;
use crate::dsh::status::is_divider;
use crate::marker::output::Quoted;
use crate::output::excerpt::Excerpt;
use crate::output::lines::gaps::{Gap, Gaps};
use crate::output::lines::reading::LogLine;
use crate::text::clip::{chars, start_of};
use crate::text::heading::is_ruled;
use crate::text::signal::{self, Signal};

/// Of a line in an outline: enough for a signature.
const QUOTED_CHARS: usize = 160;
/// How many rows stay on each side of a conflict, or of a match of `significantPattern`.
const CONTEXT_ROWS: usize = 5;
/// A conflict that does not end within this many rows is followed no further.
const MAX_CONFLICT_ROWS: usize = 200;
/// The part of the room that an outline may take. Any part of the text may be quoted in an edit, so most goes to the
/// ends.
const OUTLINE_DIVISOR: usize = 10;
const BRANCHES: [char; 11] = [' ', '\t', '|', '+', '-', '\\', '`', '│', '├', '└', '─'];

// The ranks of an outline's lines. Headings come last, the outer ones first.
const TITLE: usize = 0;
const FAILURE: usize = 1;
const ODD_LINE: usize = 2;
const HEADING: usize = 1000;

pub fn is_branch(line: &str) -> bool {
    let leaf = line.trim_start_matches(BRANCHES).trim_start_matches('┬');
    let branch = &line[..line.len() - leaf.len()];
    (branch.contains("--") || branch.contains("+-") || branch.contains('─')) && !leaf.is_empty()
}

pub struct Document<'a> {
    pub lines: &'a [LogLine<'a>],
    /// Source has the words of errors and odd lines everywhere, and they report nothing.
    pub is_source: bool,
    /// The lines that the command prints between the parts of its output.
    pub labels: &'a [String],
}

impl Document<'_> {
    pub fn with_outline(&self, room: usize) -> Vec<Excerpt> {
        self.with_quotes(&self.outline(), room / OUTLINE_DIVISOR, room)
    }

    /// The ends take what the quotes leave of `room`.
    pub fn with_quotes(&self, quotes: &Quotations, quote_room: usize, room: usize) -> Vec<Excerpt> {
        let mut kept = vec![false; self.lines.len()];
        let room = room - self.keep(self.passages().into_iter(), room / 2, &mut kept);
        let mut least = kept.clone();
        self.keep_ends(room.saturating_sub(quote_room), &mut least);
        let mut hidden = self.lines.iter().zip(least).filter(|(_, kept)| !kept).map(|(line, _)| line.row.number);
        let between = hidden.next().map_or(0..0, |first| first..hidden.next_back().unwrap_or(first) + 1);
        let chosen = quotes.choose(between, quote_room);
        self.keep_ends(room.saturating_sub(chosen.chars()), &mut kept);
        self.excerpts(kept, |gap| chosen.gap(gap.span, if gap.is_complete { &gap.findings } else { &[] }))
    }

    /// For text whose own lines are of no use, as the markup of a page that was fetched.
    pub fn only_quotes(&self, quotes: &Quotations, room: usize) -> Vec<Excerpt> {
        let chosen = quotes.choose(0..u64::MAX, room);
        self.excerpts(vec![false; self.lines.len()], |gap| chosen.gap(gap.span, &[]))
    }

    fn excerpts(&self, mut kept: Vec<bool>, quoted: impl Fn(&Gap) -> Option<Excerpt>) -> Vec<Excerpt> {
        // What follows a gap must not be read as a part of the file above it.
        let mut title = None;
        for (at, line) in self.lines.iter().enumerate() {
            kept[at] |= is_divider(line.row.text);
            title = if self.is_title(line) { Some(at) } else { title };
            if kept[at]
                && let Some(title) = title
            {
                kept[title] = true;
            }
        }
        let counts = !self.is_source;
        let gaps = Gaps { lines: self.lines, has_all_rows: true, counts_diagnostics: counts, counts_odd_lines: counts };
        gaps.excerpts(&kept, |gap| quoted(gap).unwrap_or_else(|| gap.marker()))
    }

    fn is_title(&self, line: &LogLine) -> bool {
        is_ruled(line.message) || self.labels.iter().any(|label| is_label(label, line.row.text))
    }

    /// Keeps lines for as long as they fit, and gives the characters that this took.
    fn keep(&self, order: impl Iterator<Item = usize>, room: usize, kept: &mut [bool]) -> usize {
        let mut spent = 0;
        for at in order {
            let length = if kept[at] { 0 } else { chars(self.lines[at].row.text) + 1 };
            if spent + length > room {
                break;
            }
            (spent, kept[at]) = (spent + length, true);
        }
        spent
    }

    fn keep_ends(&self, room: usize, kept: &mut [bool]) {
        let (lines, last) = (self.lines, self.lines.len().saturating_sub(1));
        let is_unbroken = |from: usize, to: usize| lines[to].row.number - lines[from].row.number == (to - from) as u64;
        let spent = self.keep((0..lines.len()).rev().take_while(|&at| is_unbroken(at, last)), room / 2, kept);
        self.keep((0..lines.len()).take_while(|&at| is_unbroken(0, at)), room - spent, kept);
    }

    /// Conflicts, and lines that match `significantPattern`, with the rows around them.
    fn passages(&self) -> Vec<usize> {
        let (mut rows, mut due) = (Vec::new(), 0);
        for (at, line) in self.lines.iter().enumerate() {
            due = match line.row.text.get(..7) {
                Some("<<<<<<<") => MAX_CONFLICT_ROWS,
                Some(">>>>>>>") if due > 0 => CONTEXT_ROWS + 1,
                _ if line.signal == Signal::AskedFor => due.max(CONTEXT_ROWS + 1),
                _ => due.saturating_sub(1),
            };
            if due > 0 {
                rows.extend(at.saturating_sub(CONTEXT_ROWS)..=at);
            }
        }
        rows
    }

    fn outline(&self) -> Quotations {
        let mut outline = Quotations::new(Quoted::Outline);
        let depth = |line: &LogLine| match is_branch(line.message) {
            true => line.message.chars().take_while(|character| BRANCHES.contains(character)).count(),
            false => line.indent(),
        };
        for (at, line) in self.lines.iter().enumerate().filter(|(_, line)| !line.message.is_empty()) {
            let has_children = self.lines.get(at + 1).is_some_and(|next| depth(next) > depth(line));
            let rank = match line.oddity.rare {
                _ if at > 0 && self.lines[at - 1].row.is_wrapped => continue,
                _ if self.is_title(line) => TITLE,
                _ if line.signal == Signal::Failure && (!self.is_source || depth(line) == 0) => FAILURE,
                // The first of each rare value comes before the second of any.
                Some((_, earlier)) if !self.is_source => (ODD_LINE + earlier).min(HEADING - 1),
                _ if line.is_unusual && !self.is_source => ODD_LINE,
                _ if has_children && (depth(line) == 0 || is_branch(line.message)) => HEADING + depth(line),
                _ if signal::is_heading(line.message) => HEADING + depth(line),
                _ => continue,
            };
            let text = line.row.text.trim_end();
            let start = start_of(text, QUOTED_CHARS);
            outline.add(line.row.number, rank, &format!("{start}{}", if start.len() < text.len() { "…" } else { "" }));
        }
        outline
    }
}

//! Text that is read from the top: source, prose, a tree or a search. It keeps a long unbroken start, its merge
//! conflicts and its end, with an outline of the rest.

use std::collections::VecDeque;

use super::quotes::Quotes;
use crate::marker::output::{Quoted, Span};
use crate::output::cut::{Budget, Excerpt};
use crate::output::rows::{HeldRow, Row};
use crate::text::clip::{boundary_before, chars, start_of};
use crate::text::signal::{self, Signal, Signals};

const HEADING_CHARS: usize = 120;
/// How much is quoted on each side of a match in a long line.
const AROUND_MATCH_BYTES: usize = 120;
/// How many rows stay on each side of a passage.
const CONTEXT_ROWS: usize = 5;
/// A conflict that does not end within this many rows is followed no further.
const MAX_CONFLICT_ROWS: usize = 200;
/// The part of the budget that the outline of source may take.
const SOURCE_OUTLINE_DIVISOR: usize = 10;
const BRANCHES: [char; 11] = [' ', '\t', '|', '+', '-', '\\', '`', '│', '├', '└', '─'];

pub enum Reading {
    /// Prose, and whatever else is read in order.
    Written,
    /// Any part of it may be quoted in an edit, so it keeps both ends at nearly the length that stock DSH shows.
    Source,
    Tree,
    /// With the words that were looked for, in lower case.
    Search(Vec<String>),
}

/// Rows, up to a number of characters.
struct Stretch {
    rows: VecDeque<HeldRow>,
    room: isize,
}

fn length(row: Row) -> usize {
    chars(row.text) + 1
}

fn size(rows: &[Row]) -> usize {
    rows.iter().copied().map(length).sum()
}

impl Stretch {
    fn new(room: usize) -> Self {
        Self { rows: VecDeque::new(), room: room as isize }
    }

    /// Keeps the first rows.
    fn fill(&mut self, row: Row) {
        if self.room > 0 {
            self.room -= length(row) as isize;
            self.rows.push_back(HeldRow::of(row));
        }
    }

    /// Keeps the last rows.
    fn slide(&mut self, row: Row) {
        self.room -= length(row) as isize;
        self.rows.push_back(HeldRow::of(row));
        while self.room < 0
            && self.rows.len() > CONTEXT_ROWS
            && let Some(oldest) = self.rows.pop_front()
        {
            self.room += length(oldest.row()) as isize;
        }
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> {
        self.rows.iter().map(HeldRow::row)
    }
}

fn within<'a>(rows: impl Iterator<Item = Row<'a>>, mut room: usize) -> Vec<Row<'a>> {
    rows.take_while(|&row| room.checked_sub(length(row)).map(|left| room = left).is_some()).collect()
}

pub fn is_branch(line: &str) -> bool {
    let leaf = line.trim_start_matches(BRANCHES).trim_start_matches('┬');
    let branch = &line[..line.len() - leaf.len()];
    (branch.contains("--") || branch.contains("+-") || branch.contains('─')) && !leaf.is_empty()
}

pub struct Document {
    reading: Reading,
    signals: Signals,
    start: Stretch,
    /// Conflicts, and lines that match `significantPattern`, with the rows around them.
    passages: Stretch,
    passage_rows_due: usize,
    end: Stretch,
    outline: Quotes,
    is_mid_line: bool,
}

impl Document {
    pub fn new(reading: Reading, budget: Budget, signals: Signals) -> Self {
        let quoted = if matches!(reading, Reading::Search(_)) { Quoted::Matches } else { Quoted::Outline };
        Self {
            end: Stretch::new(if matches!(reading, Reading::Source) { budget.total() / 2 } else { budget.tail }),
            reading,
            signals,
            start: Stretch::new(budget.total()),
            passages: Stretch::new(budget.total()),
            passage_rows_due: 0,
            outline: Quotes::new(quoted),
            is_mid_line: false,
        }
    }

    pub fn is_source(&self) -> bool {
        matches!(self.reading, Reading::Source)
    }

    pub fn take(&mut self, row: Row) {
        let starts_line = !std::mem::replace(&mut self.is_mid_line, row.is_wrapped);
        self.start.fill(row);
        self.follow_passage(row);
        match &self.reading {
            Reading::Search(words) => {
                quote_matches(&mut self.outline, words, row, starts_line);
                // The rest of a long line is not what was looked for.
                self.start.room *= isize::from(!row.is_wrapped);
            }
            _ if starts_line => self.outline_before(row),
            _ => {}
        }
        self.end.slide(row);
    }

    fn follow_passage(&mut self, row: Row) {
        let due = match row.text.get(..7) {
            Some("<<<<<<<") => MAX_CONFLICT_ROWS,
            Some(">>>>>>>") if self.passage_rows_due > 0 => CONTEXT_ROWS + 1,
            _ if self.signals.is_asked_for(row.text) => self.passage_rows_due.max(CONTEXT_ROWS + 1),
            _ => self.passage_rows_due,
        };
        if due > 0 {
            let last = self.passages.rows().next_back().map_or(0, |last| last.number);
            let before = self.end.rows().rev().take(CONTEXT_ROWS).take_while(|before| before.number > last);
            before.collect::<Vec<_>>().into_iter().rev().chain([row]).for_each(|row| self.passages.fill(row));
        }
        self.passage_rows_due = due.saturating_sub(1);
    }

    /// Whether a line is a heading can depend on the next, so this looks at the one before `next`.
    fn outline_before(&mut self, next: Row) {
        let Some(row) = self.end.rows().next_back().filter(|row| !row.text.trim().is_empty()) else { return };
        let is_tree = matches!(self.reading, Reading::Tree);
        let depth =
            |row: Row| row.text.chars().take_while(|c| BRANCHES[..if is_tree { 11 } else { 2 }].contains(c)).count();
        let has_children = depth(next) > depth(row) && !next.text.trim().is_empty();
        let is_outer = depth(row) == 0;
        let rank = match () {
            () if is_outer && signal::of(row.text) == Signal::Failure => 0,
            () if is_tree && is_outer || has_children && (is_tree || is_outer) => depth(row),
            () if !is_tree && signal::is_heading(row.text) => depth(row),
            () => return,
        };
        let heading = start_of(row.text.trim_end(), HEADING_CHARS);
        let ellipsis = if heading.len() < row.text.trim_end().len() { "…" } else { "" };
        self.outline.add(row.number, rank, &format!("{heading}{ellipsis}"));
    }

    pub fn excerpts(&self, budget: Budget) -> Vec<Excerpt> {
        let is_search = matches!(self.reading, Reading::Search(_));
        let mut rows = within(self.passages.rows(), budget.total() / 2);
        let room = budget.total() - size(&rows);
        let end = |room| within(self.end.rows().rev().take_while(|row| !(is_search && row.is_wrapped)), room);
        let (least_start, least_end) = if self.is_source() {
            let each = (room - room / SOURCE_OUTLINE_DIVISOR) / 2;
            (within(self.start.rows(), each), end(each))
        } else {
            let end = end(budget.tail.min(room));
            (within(self.start.rows(), (room - size(&end)) * 2 / 3), end)
        };
        let between =
            least_start.last().map_or(1, |row| row.number + 1)..least_end.last().map_or(u64::MAX, |row| row.number);
        let outline = self.outline.choose(between, room - size(&least_start) - size(&least_end));
        // The ends take what the outline leaves.
        let room = room - outline.chars();
        let end = if self.is_source() { end((room / 2).max(size(&least_end))) } else { least_end };
        rows.extend(within(self.start.rows(), room - size(&end)));
        rows.extend(end);
        rows.sort_by_key(|row| row.number);
        rows.dedup_by_key(|row| row.number);

        let last = self.end.rows().next_back().map_or(0, |row| row.number);
        let edges: Vec<_> = [0].into_iter().chain(rows.iter().map(|row| row.number)).chain([last + 1]).collect();
        let gaps = edges.windows(2).filter(|pair| pair[0] + 1 < pair[1]);
        let gaps = gaps.filter_map(|pair| outline.gap(Span { first: pair[0] + 1, last: pair[1] - 1 }));
        gaps.chain(rows.iter().copied().map(Excerpt::verbatim)).collect()
    }
}

/// Quotes the start of each line, which says where it was found, and the text around each match further on.
fn quote_matches(quotes: &mut Quotes, words: &[String], row: Row, starts_line: bool) {
    let lower = row.text.to_ascii_lowercase();
    let matches =
        words.iter().flat_map(|word| lower.match_indices(word.as_str()).map(|(at, word)| (at, at + word.len())));
    let mut places: Vec<_> = matches.chain(starts_line.then_some((0, 0))).collect();
    places.sort_unstable();
    let mut quoted = 0;
    for (from, to) in places {
        if to > quoted || quoted == 0 {
            let start = boundary_before(row.text, from.saturating_sub(AROUND_MATCH_BYTES));
            quoted = boundary_before(row.text, to + AROUND_MATCH_BYTES);
            let ellipsis = |goes_on| if goes_on { "…" } else { "" };
            let (before, after) = (start > 0 || !starts_line, quoted < row.text.len() || row.is_wrapped);
            quotes.add(
                row.number,
                0,
                &[ellipsis(before), row.text[start..quoted].trim_end(), ellipsis(after)].concat(),
            );
        }
    }
}

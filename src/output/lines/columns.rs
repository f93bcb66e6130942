//! Finds the values that are rare in a column, such as a status of 500 among 200s, or `nan` among numbers.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::words;

/// Further cells are not read. A line with that many is mostly free text.
const MAX_COLUMNS: usize = 24;
/// A column with more values than this holds names or measurements.
const MAX_VALUES: usize = 64;
/// A column with no more values than this holds a state.
const MAX_STATES: usize = 8;
/// A value is rare if no more than one row in this many has it.
pub const ROWS_PER_RARE_VALUE: usize = 20;
/// Where more than one row in this many has a rare value, rare values are the rule.
pub const ROWS_PER_RARE_ROW: usize = 6;
/// Of each value, this many rows are held on to while a long text streams by.
const HELD_SIGHTINGS: usize = 12;
/// A log's rows have fixed fields at their start, and then a message.
const COMPARED_COLUMNS: usize = 4;

pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    words::split(row, " \t,;|").take(MAX_COLUMNS)
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum CellForm {
    Number,
    Word,
    Marks,
}

/// A name may or may not have digits, so any cell that starts with a letter is a word. `loss=nan` is judged by its
/// value.
fn form(cell: &str) -> CellForm {
    let value = cell.rsplit(['=', ':']).find(|part| part.contains(char::is_alphanumeric)).unwrap_or_default();
    match value.chars().find(|c| c.is_alphanumeric()) {
        Some(first) if first.is_ascii_digit() => CellForm::Number,
        Some(_) => CellForm::Word,
        None => CellForm::Marks,
    }
}

/// Whether nearly all lines have the same number of cells, or start with the same kinds of cell, a number among them.
pub fn are_of_one_form(lines: &[&str]) -> bool {
    let mut forms = FxHashMap::<Vec<CellForm>, usize>::default();
    let mut widths = [0; MAX_COLUMNS + 1];
    for line in lines {
        let all: Vec<_> = cells(line).map(form).collect();
        widths[all.len()] += usize::from(all.len() < MAX_COLUMNS);
        let start = &all[..all.len().min(COMPARED_COLUMNS)];
        if start.contains(&CellForm::Number) {
            *forms.entry(start.to_vec()).or_default() += 1;
        }
    }
    forms.into_values().chain(widths).any(|count| count * 5 >= lines.len() * 4)
}

/// Whether a text starts with the names of its columns, as a table that was asked for does.
pub fn has_header(sample: &str) -> bool {
    let mut lines = sample.lines().filter(|line| line.contains(char::is_alphanumeric));
    let has_number = |line: &str| cells(line).any(|cell| form(cell) == CellForm::Number);
    lines.next().is_some_and(|first| cells(first).count() > 1 && !has_number(first)) && lines.take(9).any(has_number)
}

/// How often each value of one column has come.
#[derive(Default)]
pub struct ValueCounts {
    counts: FxHashMap<u64, usize>,
    rows: usize,
    has_overflowed: bool,
}

impl ValueCounts {
    /// How often the value has come now, unless the column has too many.
    pub fn add(&mut self, value: &str) -> Option<usize> {
        if self.has_overflowed {
            return None;
        }
        self.add_key(xxh3_64(value.as_bytes()))
    }

    fn add_key(&mut self, key: u64) -> Option<usize> {
        self.rows += 1;
        self.has_overflowed = self.counts.len() >= MAX_VALUES;
        let count = self.counts.entry(key).or_default();
        *count += 1;
        Some(*count)
    }

    /// Whether a few values keep coming back.
    pub fn is_settled(&self) -> bool {
        self.counts.len() * MAX_STATES <= self.rows
    }

    fn is_rare(&self, count: usize) -> bool {
        count * ROWS_PER_RARE_VALUE <= self.rows
    }

    fn has_usual_values(&self) -> bool {
        let rare_rows: usize = self.counts.values().filter(|&&count| self.is_rare(count)).sum();
        !self.has_overflowed && rare_rows * ROWS_PER_RARE_ROW <= self.rows
    }
}

/// A tally of the values, and one of their forms, for each column.
#[derive(Default)]
pub struct Columns(Vec<[ValueCounts; 2]>);

impl Columns {
    /// Whether the row has a value that has seldom come so far.
    pub fn add(&mut self, row: &str) -> bool {
        let mut is_novel = false;
        for (at, cell) in cells(row).enumerate() {
            if at == self.0.len() {
                self.0.push(Default::default());
            }
            let [values, forms] = &mut self.0[at];
            let counts = [values.add(cell), forms.add_key(form(cell) as u64)];
            is_novel |= counts.into_iter().flatten().any(|count| count <= HELD_SIGHTINGS);
        }
        is_novel
    }
}

#[derive(Clone, Copy, Default)]
pub struct Oddity<'a> {
    /// Its rarest value, if that is rare, and how many rows before it have that value.
    pub rare: Option<(&'a str, usize)>,
    /// Whether it is the first row with one of the usual values of a column.
    pub is_first: bool,
}

/// What sets each of these rows apart from the others.
pub fn oddities<'a>(rows: &[&'a str]) -> Vec<Oddity<'a>> {
    let mut columns = Columns::default();
    for row in rows {
        columns.add(row);
    }
    // A column that many rows lack lies in free text.
    let is_telling = |tally: &ValueCounts| tally.has_usual_values() && tally.rows * 10 >= rows.len() * 9;
    let telling = columns.0.iter().map(|[values, forms]| (is_telling(values), is_telling(forms)));
    let telling: Vec<_> = telling.collect();
    let mut seen = FxHashMap::<(usize, u64), usize>::default();
    let oddity = |row: &&'a str| {
        let (mut oddity, mut rarest) = (Oddity::default(), usize::MAX);
        for (at, cell) in cells(row).enumerate() {
            let (tally, key) = match (telling[at], &columns.0[at]) {
                ((true, _), [values, _]) => (values, xxh3_64(cell.as_bytes())),
                ((_, true), [_, forms]) => (forms, form(cell) as u64),
                _ => continue,
            };
            let (count, earlier) = (tally.counts[&key], seen.entry((at, key)).or_default());
            if tally.is_rare(count) && count < rarest {
                (oddity.rare, rarest) = (Some((cell, *earlier)), count);
            }
            if tally.counts.len() <= MAX_STATES {
                oddity.is_first |= *earlier == 0 && tally.counts.len() > 1;
            }
            *earlier += 1;
        }
        oddity
    };
    rows.iter().map(oddity).collect()
}

//! Holds the part of a text that is worth a close look: all of a short one; of a long one its start, its end and its
//! most unusual blocks. This is the only work done on every line of a 64 MiB stream, so it is kept coarse.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::columns::Columns;
use super::reading::without_nuls;
use super::sightings::{COMPARED_BYTES, Sightings};
use crate::dsh::status::is_divider;
use crate::output::rows::Row;
use crate::text::signal::Signals;

/// Rows are held or dropped in blocks of about one diagnostic's size.
const BLOCK_BYTES: usize = 2048;
/// Many times what a result can show, so that the rules still have a choice.
const MIDDLE_BYTES: usize = 512 << 10;
const TAIL_BYTES: usize = 128 << 10;
/// What holding a row costs besides its text, so that empty rows are not free.
const ROW_BYTES: usize = 32;

// The interest of a row. A failure ranks above any one kind of novelty.
const NEW_WORDING: u32 = 16;
const NEW_LAYOUT: u32 = 48;
const NEW_VALUE: u32 = 48;
const FAILURE: u32 = 64;
const FAILURE_FACTOR: u32 = 16;
const TOP_INTEREST: u32 = 1 << 12;

/// Consecutive rows. Ordered by interest, and then later before earlier.
#[derive(Default, Eq, Ord, PartialEq, PartialOrd)]
struct RowBlock {
    interest: u32,
    first: u64,
    count: u64,
    /// A bit for each row that is wrapped. `ROW_BYTES` keeps a block within 64 rows.
    wrapped: u64,
    text: String,
}

impl RowBlock {
    fn size(&self) -> usize {
        self.text.len() + self.count as usize * ROW_BYTES
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..).zip(self.text.split_terminator('\n')).map(|(at, text)| Row {
            number: self.first + at,
            text,
            is_wrapped: self.wrapped >> at & 1 == 1,
        })
    }
}

pub struct Pool {
    /// Room, in bytes, for the three parts.
    head_room: usize,
    middle_room: isize,
    tail_room: isize,
    head: Vec<RowBlock>,
    middle: BinaryHeap<Reverse<RowBlock>>,
    tail: VecDeque<RowBlock>,
    open: RowBlock,
    sightings: Sightings,
    /// Only for rows of one form, since it costs several times what all else does.
    columns: Option<Columns>,
}

impl Pool {
    /// It holds at least so many characters of each end.
    pub fn new(head_chars: usize, tail_chars: usize, has_columns: bool) -> Self {
        // A character has up to three bytes, and a short row's overhead is as much again.
        let bytes = |chars: usize| chars.saturating_mul(6).min(isize::MAX as usize);
        Self {
            head_room: bytes(head_chars),
            middle_room: MIDDLE_BYTES as isize,
            tail_room: TAIL_BYTES.max(bytes(tail_chars)) as isize,
            head: Vec::new(),
            middle: BinaryHeap::new(),
            tail: VecDeque::new(),
            open: RowBlock::default(),
            sightings: Sightings::new(),
            columns: has_columns.then(Columns::default),
        }
    }

    pub fn push(&mut self, row: Row, signals: &Signals) {
        if self.open.size() >= BLOCK_BYTES || row.number != self.open.first + self.open.count {
            self.start_block(row.number);
        }
        self.open.interest = self.open.interest.max(self.interest(row.text, signals));
        self.open.wrapped |= u64::from(row.is_wrapped) << self.open.count;
        self.open.count += 1;
        self.open.text.push_str(row.text);
        self.open.text.push('\n');
    }

    /// Every row that is held, in order.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let middle = self.middle.iter().map(|block| &block.0);
        let mut blocks: Vec<_> = self.head.iter().chain(middle).chain(&self.tail).chain([&self.open]).collect();
        blocks.sort_by_key(|block| block.first);
        blocks.into_iter().flat_map(RowBlock::rows).collect()
    }

    fn interest(&mut self, text: &str, signals: &Signals) -> u32 {
        if is_divider(text) {
            return TOP_INTEREST;
        }
        let (same_wording, same_layout) = self.sightings.count(text);
        let has_new_value = self.columns.as_mut().is_some_and(|columns| columns.add(text));
        let novelty = NEW_WORDING / same_wording + NEW_LAYOUT / same_layout + NEW_VALUE * u32::from(has_new_value);
        if signals.is_asked_for(text) {
            TOP_INTEREST / 2 + novelty
        } else if (novelty > 0 || text.len() > COMPARED_BYTES) && signals.is_failure(&without_nuls(text)) {
            FAILURE + novelty * FAILURE_FACTOR
        } else {
            novelty
        }
    }

    /// A block lends interest to its neighbours, since a diagnostic may begin or end in them.
    fn start_block(&mut self, first: u64) {
        let text = String::with_capacity(BLOCK_BYTES);
        let next = RowBlock { interest: self.open.interest / 2, first, text, ..RowBlock::default() };
        let block = std::mem::replace(&mut self.open, next);
        if self.head_room > 0 {
            self.head_room = self.head_room.saturating_sub(block.size());
            return self.head.push(block);
        }
        if let Some(previous) = self.tail.back_mut() {
            previous.interest = previous.interest.max(block.interest / 2);
        }
        self.tail_room -= block.size() as isize;
        self.tail.push_back(block);
        while self.tail_room < 0
            && let Some(oldest) = self.tail.pop_front()
        {
            self.tail_room += oldest.size() as isize;
            self.middle_room -= oldest.size() as isize;
            self.middle.push(Reverse(oldest));
        }
        while self.middle_room < 0
            && let Some(Reverse(dullest)) = self.middle.pop()
        {
            self.middle_room += dullest.size() as isize;
        }
    }
}

//! The pieces of a JSON text that may be shown. Each has a rank, which grows with its position in every list and
//! object around it. Showing all pieces up to one rank keeps the start of every list, and more of outer ones.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::marker::output::{self as marker, Span};
use crate::output::lines::columns::ValueCounts;
use crate::text::clip::chars;

/// No result has room for this many items, however small they are.
const MAX_RANK: u64 = 1 << 14;
/// Each time this much more is held, the highest rank still held is halved.
const BYTES_PER_HALVING: usize = 64 << 10;
/// This much of an item above that rank is held until the item's end shows whether it is odd.
const TRIAL_BYTES: usize = 1000;
/// Where even the first rank is too long, up to this many levels of it are tried.
const MAX_PARTIAL_DEPTH: usize = 6;
/// A list's first items show how many unseen values are usual in one.
const USUAL_ITEMS: u64 = 8;
/// With more than this, odd items are the rule, and would crowd out the starts of lists.
const MAX_ODD_ITEMS: usize = 24;
/// A value counts as rare for its key the first this many times that it is seen.
const ODD_SIGHTINGS: usize = 4;
/// Bounds the memory for counting values. With more keys, they are names and not fields.
const MAX_KEYS: usize = 1000;
/// An object whose values are objects is a list by name, and this many of them share a rank.
const NAMED_ITEMS_PER_RANK: u64 = 8;
/// This much is held of any container past the highest rank, since a marker would be no shorter.
const SPARE_BYTES: usize = 48;
/// Bounds the memory for telling new values, to a few megabytes.
const MAX_SEEN_VALUES: usize = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    List,
    Object,
    /// A long string, which is made of characters as a list is of items.
    String,
}

enum PieceRole {
    Open(Container),
    /// Stands for this many items or characters.
    Leaf(u64),
    Close,
}

struct Piece {
    role: PieceRole,
    rank: u64,
    depth: usize,
    /// How many items or characters come before it in its container.
    position: u64,
    row: u64,
    text: Range<usize>,
    /// How much of the JSON came before it. Pieces with no text lost between them are this far apart in `text` too.
    offset: usize,
}

struct Frame {
    container: Container,
    rank: u64,
    is_held: bool,
    count: u64,
    containers: u64,
    spare_bytes: usize,
    usual_unseen: u64,
    item: Option<OpenItem>,
}

/// The item that is being read.
struct OpenItem {
    rank: u64,
    first_piece: usize,
    unseen_before: u64,
}

#[derive(Default)]
pub struct Outline {
    /// The row that is being read.
    pub row: u64,
    text: String,
    pieces: Vec<Piece>,
    frames: Vec<Frame>,
    /// The length of `text` without the pieces that may still be dropped when their item ends.
    settled: usize,
    seen: FxHashSet<u64>,
    values_by_key: FxHashMap<u64, ValueCounts>,
    unseen: u64,
    offset: usize,
    odd_items: usize,
}

impl Outline {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn innermost(&self) -> Option<Container> {
        self.frames.last().map(|frame| frame.container)
    }

    /// Whether the innermost container has had an item since its start or its last comma.
    pub fn has_open_item(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.item.is_some())
    }

    pub fn open(&mut self, container: Container, text: &str) {
        let (rank, is_held) = self.start_item(PieceRole::Open(container), 1, text);
        self.frames.push(Frame {
            container,
            rank,
            is_held,
            count: 0,
            containers: 0,
            spare_bytes: SPARE_BYTES,
            usual_unseen: 0,
            item: None,
        });
    }

    pub fn leaf(&mut self, text: &str) {
        let amount = if self.innermost() == Some(Container::String) { chars(text) as u64 } else { 1 };
        self.start_item(PieceRole::Leaf(amount), amount, text);
        let letters = text.bytes().filter(|byte| !byte.is_ascii_digit());
        let value = letters.fold(0_u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
        self.unseen += u64::from(self.seen.len() < MAX_SEEN_VALUES && self.seen.insert(value));
        if self.values_by_key.len() < MAX_KEYS
            && let Some((key, value)) = text.split_once("\":")
        {
            let values = self.values_by_key.entry(xxh3_64(key.trim_start().as_bytes())).or_default();
            let is_rare = values.add(value).is_some_and(|count| count <= ODD_SIGHTINGS) && values.is_settled();
            self.unseen += u64::from(is_rare);
        }
    }

    pub fn close(&mut self, text: &str) {
        if let Some(frame) = self.frames.pop().filter(|frame| frame.is_held) {
            self.hold(PieceRole::Close, frame.rank, frame.count, text);
        }
        self.offset += text.len();
    }

    /// Settles the item that was last started: it is odd, ordinary, or dropped.
    pub fn end_item(&mut self, comma: &str) {
        let highest = self.highest_rank();
        self.offset += comma.len();
        let Some(frame) = self.frames.last_mut() else { return };
        let Some(item) = frame.item.take().filter(|item| item.first_piece < self.pieces.len()) else { return };
        let unseen = self.unseen - item.unseen_before;
        if (2..=USUAL_ITEMS).contains(&frame.count) {
            frame.usual_unseen = frame.usual_unseen.max(unseen);
        }
        let pieces = &mut self.pieces[item.first_piece..];
        let start = pieces[0].text.start;
        let is_odd = frame.container == Container::List && frame.count > USUAL_ITEMS && unseen > frame.usual_unseen;
        if is_odd && frame.rank <= highest && self.odd_items < MAX_ODD_ITEMS {
            self.odd_items += 1;
            pieces.iter_mut().for_each(|piece| piece.rank = frame.rank.saturating_mul(piece.rank / item.rank));
            self.settled = self.text.len();
        } else if item.rank > highest && frame.rank <= highest && start >= self.settled {
            frame.spare_bytes = frame.spare_bytes.saturating_sub(self.text.len() - start);
            if frame.spare_bytes == 0 {
                self.text.truncate(start);
                return self.pieces.truncate(item.first_piece);
            }
            self.settled = self.text.len();
        }
        self.text.push_str(comma);
        pieces[pieces.len() - 1].text.end = self.text.len();
    }

    /// As many ranks as fit.
    pub fn render(&self, budget: usize) -> Option<String> {
        let depths = (0..=MAX_PARTIAL_DEPTH).map(|depth| (1, depth));
        let steps: Vec<_> = depths.chain((1..=MAX_RANK).map(|rank| (rank, usize::MAX))).collect();
        let fitting = steps.partition_point(|&(rank, depth)| chars(&self.render_up_to(rank, depth)) <= budget);
        let &(rank, depth) = steps[..fitting].last()?;
        Some(self.render_up_to(rank, depth)).filter(|text| !text.is_empty())
    }

    fn highest_rank(&self) -> u64 {
        MAX_RANK >> (self.settled / BYTES_PER_HALVING).min(MAX_RANK.ilog2() as usize + 1)
    }

    fn start_item(&mut self, role: PieceRole, amount: u64, text: &str) -> (u64, bool) {
        let highest = self.highest_rank();
        let Some(frame) = self.frames.last_mut() else {
            self.hold(role, 1, 0, text);
            self.offset += text.len();
            return (1, true);
        };
        // An object's keys are its shape, so many share a rank.
        let step = match frame.container {
            Container::List => frame.count,
            Container::Object => (frame.count / 32).max(frame.containers / NAMED_ITEMS_PER_RANK),
            Container::String => frame.count / 1000,
        };
        let rank = frame.rank.saturating_mul(step + 1);
        let is_held = frame.is_held && (rank <= highest || self.text.len() - self.settled < TRIAL_BYTES);
        let position = frame.count;
        frame.count += amount;
        frame.containers += u64::from(matches!(role, PieceRole::Open(Container::Object)));
        frame.item = Some(OpenItem { rank, first_piece: self.pieces.len(), unseen_before: self.unseen });
        if is_held {
            self.hold(role, rank, position, text);
        }
        self.offset += text.len();
        (rank, is_held)
    }

    fn hold(&mut self, role: PieceRole, rank: u64, position: u64, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.pieces.push(Piece {
            role,
            rank,
            depth: self.depth(),
            position,
            row: self.row,
            text: start..self.text.len(),
            offset: self.offset,
        });
        if rank <= self.highest_rank() {
            self.settled = self.text.len();
        }
    }

    fn render_up_to(&self, rank: u64, depth: usize) -> String {
        let (mut out, mut previous) = (String::new(), None::<&Piece>);
        // For each open container, the position that the next piece has if nothing was left out.
        let mut open: Vec<(Container, u64)> = Vec::new();
        for piece in self.pieces.iter().filter(|piece| piece.rank <= rank && piece.depth <= depth) {
            let mut text = &self.text[piece.text.clone()];
            if let Some((container, next)) = open.last_mut() {
                if let Some(previous) = previous
                    && piece.position > *next
                {
                    let own_line = text.trim_start_matches('\r').strip_prefix('\n');
                    let edge = u64::from(own_line.is_some());
                    let last = piece.row - edge;
                    let span = Span { first: (previous.row + edge).min(last), last };
                    let gap = marker::json_gap(piece.position - *next, container.noun(), span);
                    let between = &self.text[previous.text.end..piece.text.start];
                    let is_all_held = piece.offset - previous.offset == piece.text.start - previous.text.start;
                    if is_all_held && between.len() <= gap.len() + 2 {
                        out.push_str(between);
                    } else {
                        out.extend(["\n", &gap, "\n"]);
                        text = own_line.unwrap_or(text);
                    }
                }
                *next = piece.position + if let PieceRole::Leaf(amount) = piece.role { amount } else { 1 };
            }
            match piece.role {
                PieceRole::Open(container) => open.push((container, 0)),
                PieceRole::Leaf(_) => {}
                PieceRole::Close => drop(open.pop()),
            }
            out.push_str(text);
            previous = Some(piece);
        }
        out
    }
}

impl Container {
    fn noun(self) -> &'static str {
        match self {
            Self::List => "item",
            Self::Object => "key",
            Self::String => "character",
        }
    }
}

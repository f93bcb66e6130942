//! The messages as we would have sent them, and how many of stock DSH's tokens each keeps out.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::sight::{self, Sight};
use super::stock::{self, Stock, StockMessage};
use crate::dsh::message::{Block, BlockKind, Message};
use crate::history::render::edit::Edit;
use crate::text::splice::Splice;
use crate::text::tokens;

struct TrialMessage {
    stock: Rc<StockMessage>,
    /// After the Output stage. The same as `stock` where that left it alone.
    logged: Rc<StockMessage>,
    edited: Option<Edited>,
}

struct Edited {
    /// Of the edit, which is handed out again with every sweep before it.
    hash: u64,
    tokens: u64,
    /// The part of `tokens` that is in our own words.
    written: u64,
    quotes: Box<[u64]>,
}

/// In the provider's tokens.
#[derive(Clone, Copy, Default)]
pub struct Removed {
    pub by_output: f64,
    pub by_history: f64,
}

#[derive(Default)]
pub struct Sent {
    messages: Vec<TrialMessage>,
    removed_through: Vec<Removed>,
    /// How many times less each quote is shown than by stock DSH.
    pub lost: Sight,
}

impl TrialMessage {
    fn count_lost(&self, lost: &mut Sight, times: i32) {
        if self.edited.is_some() || !Rc::ptr_eq(&self.stock, &self.logged) {
            lost.count(&self.stock.quotes, times);
            lost.count(self.edited.as_ref().map_or(&self.logged.quotes, |edited| &edited.quotes), -times);
        }
    }
}

fn hash_of(Edit { note, dropped, blocks, .. }: &Edit) -> u64 {
    let mut hasher = FxHasher::default();
    (note, dropped).hash(&mut hasher);
    for edit in blocks {
        edit.splices.iter().for_each(|Splice { start, end, text }| (edit.block, start, end, text).hash(&mut hasher));
    }
    hasher.finish()
}

/// Edits count in UTF-16 units, as the host does.
fn spliced(text: &str, splices: &[Splice]) -> Box<str> {
    let mut units: Vec<_> = text.encode_utf16().collect();
    for splice in splices.iter().rev() {
        units.splice(splice.start..splice.end, splice.text.encode_utf16());
    }
    String::from_utf16_lossy(&units).into()
}

fn edited(message: &Message, edit: &Edit, hash: u64) -> Edited {
    let mut blocks = message.blocks.to_vec();
    for change in &edit.blocks {
        let block = &mut blocks[change.block];
        block.text = spliced(&block.text, &change.splices);
        block.kind = if block.kind == BlockKind::Image { BlockKind::Text } else { block.kind };
    }
    blocks.retain(|_| !edit.dropped);
    let note = |text: &str| Block { kind: BlockKind::Text, text: text.into(), id: "".into(), tool: "".into() };
    blocks.extend(edit.note.as_deref().map(note));
    let splices = edit.blocks.iter().flat_map(|change| &change.splices);
    let written = splices.map(|splice| &*splice.text).chain(edit.note.as_deref()).map(tokens::estimate).sum();
    Edited { hash, tokens: stock::estimate(&blocks), written, quotes: sight::quotes_in(&blocks) }
}

impl Sent {
    pub fn put(&mut self, range: Range<usize>, stock: Rc<StockMessage>, logged: Rc<StockMessage>) {
        self.removed_through.truncate(range.start);
        let message = TrialMessage { stock, logged, edited: None };
        message.count_lost(&mut self.lost, 1);
        self.messages.splice(range, [message]).for_each(|gone| gone.count_lost(&mut self.lost, -1));
    }

    pub fn logged_from(&self, first: usize) -> Vec<Message> {
        self.messages[first..].iter().map(|message| message.logged.message.clone()).collect()
    }

    /// Takes the edits of the messages from `from` on, and gives the first message that they change.
    pub fn apply(&mut self, from: usize, edits: &[Edit], stock: &Stock) -> Option<usize> {
        let (mut edits, mut first_changed) = (edits.iter().peekable(), None);
        for (index, message) in self.messages.iter_mut().enumerate().skip(from) {
            let edit = edits.next_if(|edit| edit.message == index).map(|edit| (edit, hash_of(edit)));
            if edit.map(|(_, hash)| hash) != message.edited.as_ref().map(|edited| edited.hash) {
                message.count_lost(&mut self.lost, -1);
                message.edited = edit.map(|(edit, hash)| edited(&message.logged.message, edit, hash));
                message.count_lost(&mut self.lost, 1);
                first_changed.get_or_insert(index);
            }
        }
        self.removed_through.truncate(first_changed.unwrap_or(usize::MAX));
        for (index, message) in self.messages.iter().enumerate().skip(self.removed_through.len()) {
            let (before, logged) = (self.removed_before(index), message.logged.tokens);
            let removed = |from: u64, to: u64| (from as f64 - to as f64) * stock.scale_of(index);
            let (sent, written) = message.edited.as_ref().map_or((logged, 0), |edited| (edited.tokens, edited.written));
            // A marker is not counted like the text that it stands for.
            let rescaled = written as f64 * (stock.scale_of(index) - stock.mean_scale());
            self.removed_through.push(Removed {
                by_output: before.by_output + removed(message.stock.tokens, logged),
                by_history: before.by_history + removed(logged, sent) + rescaled,
            });
        }
        first_changed
    }

    pub fn removed_before(&self, index: usize) -> Removed {
        index.checked_sub(1).map_or_else(Removed::default, |last| self.removed_through[last])
    }

    pub fn first_edited(&self) -> Option<usize> {
        self.messages.iter().position(|message| message.edited.is_some())
    }
}

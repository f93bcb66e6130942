//! What the Diet tab lists: everything that is trimmed or pinned, with the original beside what the model gets.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::removed;
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::is_prompt;
use crate::history::record::ItemId;
use crate::history::render::original;
use crate::history::sweep::scene::Scene;
use crate::ledger::Ledger;
use crate::ledger::entry::TrimmedOutput;
use crate::rule::Rule;
use crate::text::splice::{self, Splice};

#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub id: String,
    pub rule: Rule,
    pub turn: usize,
    pub step: usize,
    /// Empty for thinking and for a middle turn.
    pub tool: String,
    /// The path, command or first words.
    pub label: String,
    pub tokens_before: i64,
    pub tokens_after: i64,
    /// A pinned item is sent in full and stays listed, so that it can be released.
    pub pinned: bool,
    /// False for `output`: that cut is in DSH's log, and the archive has the rest.
    pub can_pin: bool,
    /// The output rule cut it, whatever `rule` did afterwards. A pin undoes only the latter.
    pub was_cut: bool,
    /// DSH's compaction has put its summary in place of it.
    pub is_compacted: bool,
    /// Its archive file, where the conversation no longer has all of its text.
    pub archived_in: Option<String>,
    /// That file is gone. The host finds out.
    pub is_purged: bool,
    /// About how many tokens the next request has to rebuild if it is pinned.
    #[serde(default)]
    pub rebuild_tokens: u64,
}

/// Oldest first.
#[derive(Serialize, TS)]
pub struct ItemList {
    pub items: Vec<Item>,
}

/// All or a part of an item's archive file.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Archived {
    pub text: String,
    pub first_line: usize,
    pub is_whole: bool,
}

#[derive(Deserialize, TS)]
pub struct ItemRequest {
    pub id: String,
    #[ts(optional)]
    pub archived: Option<Archived>,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ItemDetail {
    pub original: String,
    pub sent: String,
    /// The archive file, where there is one.
    pub file: Option<String>,
    /// Whether `file` has more than `original`.
    pub clipped: bool,
    /// The line of `file` at which `original` starts.
    pub first_line: usize,
    /// The spans of `original` that the model does not get, in UTF-16 units.
    pub removed: Vec<(usize, usize)>,
}

pub struct Items<'a> {
    pub scene: Scene<'a>,
    pub ledger: &'a Ledger,
}

impl Items<'_> {
    /// The items whose tool, label or logged text holds `query`, in any letter case.
    pub fn list(&self, query: &str) -> Vec<Item> {
        let mut items = self.compacted();
        items.extend(self.present().into_iter().map(|(_, item)| item));
        let query = query.trim().to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&query);
        let text_holds = |item: &Item| {
            self.detail(&item.id, None).is_some_and(|detail| holds(&detail.original) || holds(&detail.sent))
        };
        items.retain(|item| query.is_empty() || holds(&item.tool) || holds(&item.label) || text_holds(item));
        items
    }

    /// The items of the first `length` messages, as they are to be listed once those are compacted.
    pub fn to_be_compacted(&self, length: usize) -> Vec<Item> {
        let items = self.present().into_iter().filter(|(at, _)| at.message < length);
        let compacted = |(_, item): (_, Item)| {
            let file = self.detail(&item.id, None).and_then(|detail| detail.file);
            Item { is_compacted: true, can_pin: false, archived_in: file, rebuild_tokens: 0, ..item }
        };
        items.map(compacted).collect()
    }

    /// A compaction can fail and be tried again, so the newest note on an item counts.
    fn compacted(&self) -> Vec<Item> {
        let mut seen = BTreeSet::new();
        let mut is_gone = |id: ItemId| {
            let place = (id.message.to_owned(), id.block);
            self.scene.conversation.position(id.message).is_none() && seen.insert(place)
        };
        let noted = self.ledger.noted_items.iter().rev().filter_map(|item| Item::deserialize(item).ok());
        let mut items: Vec<_> = noted.filter(|item| ItemId::parse(&item.id).is_some_and(&mut is_gone)).collect();
        items.reverse();
        items
    }

    fn present(&self) -> Vec<(Position, Item)> {
        let Scene { conversation, context, view, .. } = self.scene;
        let mut items = Vec::new();
        for ItemId { rule, message, block } in context.record.pinned() {
            let Some(message) = conversation.position(message) else { continue };
            let at = Position { message, block };
            let size = self.logged_tokens(rule, at);
            items.push((at, Item { pinned: true, ..self.item(rule, at, size, size) }));
        }
        for (index, (message, sent)) in conversation.messages.iter().zip(&view.messages).enumerate() {
            let start = Position { message: index, block: 0 };
            for change in &sent.changes {
                let at = Position { block: change.block, ..start };
                items.push((at, self.item(change.rule, at, conversation.tokens_at(at) as i64, change.tokens as i64)));
            }
            if let Some(output) = self.ledger.memory.outputs.get(&*message.call_id)
                && items.iter().all(|(at, _)| *at != start)
            {
                items.push((start, self.item(Rule::Output, start, output.tokens_in, output.tokens_out)));
            }
            if is_prompt(message) && self.turn_from(index).any(|at| view.messages[at].dropped) {
                let after = view.tokens_before(index + self.turn_from(index).count()) - view.tokens_before(index);
                let before = self.logged_tokens(Rule::Middle, start);
                items.push((start, self.item(Rule::Middle, start, before, after as i64)));
            }
        }
        items.sort_by_key(|(at, _)| *at);
        items
    }

    fn cut_output(&self, message: usize) -> Option<&TrimmedOutput> {
        let output = self.ledger.memory.outputs.get(&*self.scene.conversation.messages[message].call_id);
        output.filter(|output| output.file.is_some())
    }

    fn turn_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let messages = &self.scene.conversation.messages;
        (first..messages.len()).take_while(move |&at| messages[at].turn == messages[first].turn)
    }

    fn logged_tokens(&self, rule: Rule, at: Position) -> i64 {
        let messages = &self.scene.conversation.messages;
        let tokens = if rule == Rule::Middle {
            self.turn_from(at.message).map(|at| messages[at].tokens()).sum()
        } else {
            messages[at.message].block_tokens.get(at.block).copied().unwrap_or_default()
        };
        tokens as i64
    }

    fn item(&self, rule: Rule, at: Position, tokens_before: i64, tokens_after: i64) -> Item {
        let message = &self.scene.conversation.messages[at.message];
        let (tool, label) = self.scene.conversation.describe(at);
        let cut = if at.block == 0 { self.cut_output(at.message) } else { None };
        let Scene { context, view, .. } = self.scene;
        let first_edit = if context.policy().rebuilds_all { 0 } else { at.message };
        Item {
            id: ItemId { rule, message: &message.id, block: at.block }.to_string(),
            rule,
            turn: message.turn,
            step: message.step,
            tool: tool.to_owned(),
            label,
            tokens_before: cut.map_or(tokens_before, |cut| cut.tokens_in),
            tokens_after,
            pinned: false,
            can_pin: rule != Rule::Output,
            was_cut: cut.is_some(),
            is_compacted: false,
            archived_in: cut.and_then(|cut| cut.file.clone()),
            is_purged: false,
            rebuild_tokens: view.tokens().saturating_sub(view.tokens_before(first_edit))
                + self.logged_tokens(rule, at) as u64,
        }
    }

    /// Of an item that is `archived_in` a file, only `archived` gives the original.
    pub fn detail(&self, id: &str, archived: Option<Archived>) -> Option<ItemDetail> {
        let Scene { conversation, context, view, .. } = self.scene;
        let ItemId { rule, message, block } = ItemId::parse(id)?;
        let Archived { text, first_line, is_whole } =
            archived.unwrap_or(Archived { text: String::new(), first_line: 1, is_whole: false });
        let from_archive = ItemDetail { original: text, first_line, clipped: !is_whole, ..ItemDetail::default() };
        let Some(index) = conversation.position(message) else {
            return Some(ItemDetail {
                file: self.compacted().into_iter().find(|it| it.id == id)?.archived_in,
                ..from_archive
            });
        };
        let message = &conversation.messages[index];
        let logged = &*message.blocks.get(block)?.text;
        let change = view.messages[index].change(block);
        let splices = change.map_or(&[][..], |change| &change.splices);
        let sent = splice::apply(logged, splices);
        let from_log = ItemDetail { first_line: 1, ..ItemDetail::default() };
        let cut = if block == 0 { self.cut_output(index) } else { None };
        Some(match (rule, cut) {
            (_, Some(cut)) => {
                let removed = removed::from_cut(&from_archive.original, first_line, logged, splices);
                ItemDetail {
                    removed: spans(&from_archive.original, &removed),
                    sent,
                    file: cut.file.clone(),
                    ..from_archive
                }
            }
            // Its lines were only cleaned or counted, so no original was kept.
            (Rule::Output, None) => ItemDetail { sent, ..from_log },
            (Rule::Middle, None) => {
                let original = original::transcript(conversation, &self.turn_from(index).collect::<Vec<_>>());
                let note = view.middle.notes.values().find(|note| note.turns.contains(&message.turn));
                let file = note.filter(|note| note.files.len() == 1).map(|note| context.path(&note.files[0]));
                let removed = spans(&original, note.map(|_| Splice::new(0..original.len(), "")).as_slice());
                let sent = note.map_or(&original, |note| &note.text).clone();
                ItemDetail { sent, original, file, removed, ..from_log }
            }
            (Rule::Repeats | Rule::Thinking | Rule::Results | Rule::Terminal, None) => {
                let file = change.and_then(|change| change.file.as_deref()).map(|file| context.path(file));
                ItemDetail { sent, original: logged.into(), file, removed: spans(logged, splices), ..from_log }
            }
        })
    }
}

fn spans(text: &str, splices: &[Splice]) -> Vec<(usize, usize)> {
    splice::in_utf16(text, splices).iter().map(|splice| (splice.start, splice.end)).collect()
}

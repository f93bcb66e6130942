//! What the Diet tab lists: everything that is trimmed or pinned, with the original beside what the model gets.

use serde::Serialize;
use ts_rs::TS;

use crate::history::conversation::call::Position;
use crate::history::conversation::logged::is_prompt;
use crate::history::record::ItemId;
use crate::history::render::original;
use crate::history::sweep::scene::Scene;
use crate::ledger::Ledger;
use crate::ledger::entry::TrimmedOutput;
use crate::rule::Rule;
use crate::text::splice;

#[derive(Debug, Serialize, TS)]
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
    #[serde(skip)]
    at: Position,
}

/// Oldest first.
#[derive(Serialize, TS)]
pub struct ItemList {
    pub items: Vec<Item>,
}

#[derive(Serialize, TS)]
pub struct ItemDetail {
    pub original: String,
    pub sent: String,
    /// The archive file, where there is one.
    pub file: Option<String>,
    /// Whether `file` has more than `original`.
    pub clipped: bool,
}

pub struct Items<'a> {
    pub scene: Scene<'a>,
    pub ledger: &'a Ledger,
}

impl Items<'_> {
    /// The items whose tool, label or logged text holds `query`, in any letter case.
    pub fn list(&self, query: &str) -> Vec<Item> {
        let mut items = self.trimmed();
        for ItemId { rule, message, block } in self.scene.context.record.pinned() {
            let Some(message) = self.scene.conversation.position(message) else { continue };
            let at = Position { message, block };
            let size = self.logged_tokens(rule, at);
            items.push(Item { pinned: true, ..self.item(rule, at, size, size) });
        }
        let query = query.trim().to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&query);
        let text_holds = |item: &Item| {
            self.detail(&item.id)
                .is_some_and(|detail| holds(if detail.clipped { &detail.sent } else { &detail.original }))
        };
        items.retain(|item| query.is_empty() || holds(&item.tool) || holds(&item.label) || text_holds(item));
        items.sort_by_key(|item| item.at);
        items
    }

    fn trimmed(&self) -> Vec<Item> {
        let Scene { conversation, view, .. } = self.scene;
        let mut items = Vec::new();
        for (index, (message, shown)) in conversation.messages.iter().zip(&view.shown).enumerate() {
            let start = Position { message: index, block: 0 };
            if let Some(output) = self.cut_output(index) {
                items.push(self.item(Rule::Output, start, output.tokens_in, output.tokens_out));
            }
            for change in &shown.changes {
                let at = Position { block: change.block, ..start };
                items.push(self.item(change.rule, at, conversation.tokens_at(at) as i64, change.tokens as i64));
            }
            if is_prompt(message) && self.turn_from(index).any(|at| view.shown[at].dropped) {
                let after = view.tokens_before(index + self.turn_from(index).count()) - view.tokens_before(index);
                items.push(self.item(Rule::Middle, start, self.logged_tokens(Rule::Middle, start), after as i64));
            }
        }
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
        let (id, turn, step) =
            (ItemId { rule, message: &message.id, block: at.block }.to_string(), message.turn, message.step);
        let (tool, can_pin) = (tool.to_owned(), rule != Rule::Output);
        Item { id, rule, turn, step, tool, label, tokens_before, tokens_after, pinned: false, can_pin, at }
    }

    pub fn detail(&self, id: &str) -> Option<ItemDetail> {
        let Scene { conversation, context, view, .. } = self.scene;
        let ItemId { rule, message, block } = ItemId::parse(id)?;
        let index = conversation.position(message)?;
        let message = &conversation.messages[index];
        let logged = message.blocks.get(block)?.text.to_string();
        Some(match rule {
            Rule::Output => ItemDetail {
                original: String::new(),
                sent: logged,
                file: self.cut_output(index)?.file.clone(),
                clipped: true,
            },
            Rule::Middle => {
                let original = original::transcript(conversation, &self.turn_from(index).collect::<Vec<_>>());
                let note = view.middle.notes.values().find(|note| note.turns.contains(&message.turn));
                let file = note.filter(|note| note.files.len() == 1).map(|note| context.path(&note.files[0]));
                ItemDetail { sent: note.map_or(&original, |note| &note.text).clone(), original, file, clipped: false }
            }
            Rule::Repeats | Rule::Thinking | Rule::Results | Rule::Terminal => {
                let change = view.shown[index].change(block);
                let file = change.and_then(|change| change.file.as_deref()).map(|file| context.path(file));
                let sent = splice::apply(&logged, change.map_or(&[], |change| &change.splices));
                ItemDetail { sent, original: logged, file, clipped: false }
            }
        })
    }
}

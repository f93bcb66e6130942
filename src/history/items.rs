//! What the Diet tab lists: everything that is trimmed or pinned, with the original beside what the model gets.

use serde::Serialize;

use super::middle;
use super::record::{Rule, item_id, parse_item_id};
use super::session::Session;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item<'a> {
    id: String,
    rule: Rule,
    turn: usize,
    step: usize,
    tool: &'a str,
    label: String,
    tokens_before: i64,
    tokens_after: i64,
    pinned: bool,
    can_pin: bool,
    #[serde(skip)]
    position: (usize, usize),
}

#[derive(Serialize)]
pub struct Detail {
    /// None where only `file` has it.
    original: Option<String>,
    sent: String,
    file: Option<String>,
}

impl Session {
    /// The items whose tool, label or original text holds `query`, in any letter case.
    pub fn items(&self, query: &str) -> Vec<Item<'_>> {
        let mut items = self.trimmed_items();
        for (rule, id, block) in self.context.record.pins.iter().filter_map(|pin| parse_item_id(pin)) {
            let Some(message) = self.conversation.position(id) else { continue };
            let size = self.logged_tokens(rule, message, block);
            items.push(Item { pinned: true, ..self.item(rule, (message, block), size, size) });
        }
        let query = query.trim().to_lowercase();
        let holds = |text: &str| text.to_lowercase().contains(&query);
        let original_holds =
            |item: &Item| self.detail(&item.id).is_some_and(|detail| holds(&detail.original.unwrap_or(detail.sent)));
        items.retain(|item| query.is_empty() || holds(item.tool) || holds(&item.label) || original_holds(item));
        items.sort_by_key(|item| item.position);
        items
    }

    fn trimmed_items(&self) -> Vec<Item<'_>> {
        let mut items = Vec::new();
        for (index, (message, shown)) in self.conversation.messages.iter().zip(&self.view.shown).enumerate() {
            if let Some(&(before, after, Some(_))) = self.ledger.outputs.get(&*message.call_id) {
                items.push(self.item(Rule::Output, (index, 0), before, after));
            }
            for change in &shown.changes {
                let before = message.blocks[change.block].tokens as i64;
                items.push(self.item(change.rule, (index, change.block), before, change.tokens as i64));
            }
            if message.is_prompt() && self.turn_from(index).any(|at| self.view.shown[at].dropped) {
                let end = index + self.turn_from(index).count();
                let after = self.view.tokens_before(end) - self.view.tokens_before(index);
                items.push(self.item(
                    Rule::Middle,
                    (index, 0),
                    self.logged_tokens(Rule::Middle, index, 0),
                    after as i64,
                ));
            }
        }
        items
    }

    fn turn_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let messages = &self.conversation.messages;
        (first..messages.len()).take_while(move |&at| messages[at].turn == messages[first].turn)
    }

    fn logged_tokens(&self, rule: Rule, message: usize, block: usize) -> i64 {
        let messages = &self.conversation.messages;
        let tokens = match rule {
            Rule::Middle => self.turn_from(message).map(|at| messages[at].tokens()).sum(),
            _ => messages[message].blocks.get(block).map_or(0, |block| block.tokens),
        };
        tokens as i64
    }

    fn item(&self, rule: Rule, position: (usize, usize), tokens_before: i64, tokens_after: i64) -> Item<'_> {
        let message = &self.conversation.messages[position.0];
        let (tool, label) = self.describe(position.0, position.1);
        let (id, turn, step) = (item_id(rule, &message.id, position.1), message.turn, message.step);
        Item {
            id,
            rule,
            turn,
            step,
            tool,
            label,
            tokens_before,
            tokens_after,
            pinned: false,
            can_pin: rule != Rule::Output,
            position,
        }
    }

    pub fn detail(&self, id: &str) -> Option<Detail> {
        let (rule, message_id, block) = parse_item_id(id)?;
        let index = self.conversation.position(message_id)?;
        let message = &self.conversation.messages[index];
        let logged = message.blocks.get(block)?.text.to_string();
        Some(match rule {
            Rule::Output => Detail {
                original: None,
                sent: logged,
                file: Some(self.ledger.outputs.get(&*message.call_id)?.2.clone()?),
            },
            Rule::Middle => {
                let original = middle::transcript(&self.conversation, &self.turn_from(index).collect::<Vec<_>>());
                let note = self.view.middle.notes.values().find(|note| note.turns.contains(&message.turn));
                let file = note.filter(|note| note.files.len() == 1).map(|note| self.context.path(&note.files[0]));
                Detail { sent: note.map_or(&original, |note| &note.text).clone(), original: Some(original), file }
            }
            _ => {
                let change = self.view.shown[index].change(block);
                let file = change.and_then(|change| change.file.as_deref()).map(|file| self.context.path(file));
                Detail { sent: change.map_or(&*logged, |change| &change.text).to_owned(), original: Some(logged), file }
            }
        })
    }
}

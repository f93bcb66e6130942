//! The messages as the model gets them.

use crate::dsh::message::{Block, BlockKind, Message, Role, Sender};
use crate::history::render::edit::Edit;
use crate::text::tokens::estimate;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request(pub Vec<Message>);

fn tokens(messages: &[Message]) -> u64 {
    messages.iter().flat_map(|message| &message.blocks).map(|block| estimate(&block.text) + 4).sum()
}

impl Request {
    /// Applies edits as the host does, counting in UTF-16 units.
    pub fn edited(log: &[Message], edits: &[Edit]) -> Self {
        let (mut sent, mut edits) = (Vec::new(), edits.iter().peekable());
        for (index, mut message) in log.iter().cloned().enumerate() {
            let Some(edit) = edits.next_if(|edit| edit.message == index) else {
                sent.push(message);
                continue;
            };
            if let Some(note) = &edit.note {
                let block = Block { kind: BlockKind::Text, text: note.as_str().into(), id: "".into(), tool: "".into() };
                sent.push(Message {
                    id: "note".into(),
                    role: Role::User,
                    origin: Sender::Other,
                    blocks: [block].into(),
                    ..message.clone()
                });
            }
            for change in &edit.blocks {
                let block = &mut message.blocks[change.block];
                let mut units: Vec<_> = block.text.encode_utf16().collect();
                for splice in change.splices.iter().rev() {
                    units.splice(splice.start..splice.end, splice.text.encode_utf16());
                }
                block.text = String::from_utf16(&units).unwrap().into();
                block.kind = if block.kind == BlockKind::Image { BlockKind::Text } else { block.kind };
            }
            sent.extend((!edit.dropped).then_some(message));
        }
        Self(sent)
    }

    pub fn texts(&self, role: Role, kind: BlockKind) -> Vec<&str> {
        let blocks = self.0.iter().filter(|message| message.role == role).flat_map(|message| &message.blocks);
        blocks.filter(|block| block.kind == kind).map(|block| &*block.text).collect()
    }

    pub fn results(&self) -> Vec<&str> {
        self.texts(Role::Tool, BlockKind::Text)
    }

    pub fn last_result(&self) -> &str {
        self.results().last().unwrap()
    }

    pub fn thinking(&self) -> Vec<&str> {
        self.texts(Role::Assistant, BlockKind::Reasoning)
    }

    pub fn prompts(&self) -> Vec<&str> {
        self.texts(Role::User, BlockKind::Text)
    }

    pub fn text(&self) -> String {
        self.0.iter().flat_map(|message| &message.blocks).map(|block| format!("{}\n", block.text)).collect()
    }

    pub fn extends(&self, earlier: &Self) -> bool {
        self.0.starts_with(&earlier.0)
    }

    pub fn tokens(&self) -> u64 {
        tokens(&self.0)
    }

    pub fn tokens_shared_with(&self, other: &Self) -> u64 {
        tokens(&self.0[..self.0.iter().zip(&other.0).take_while(|(ours, theirs)| ours == theirs).count()])
    }
}

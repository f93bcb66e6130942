//! On request, old shell calls lose their arguments.

use super::scene::{Allowance, Scene};
use crate::history::conversation::call::Position;
use crate::history::conversation::logged::block_tokens;
use crate::marker::history::NO_ARGUMENTS;
use crate::text::splice::Splice;

pub fn allowance(scene: Scene, at: Position) -> Allowance {
    Allowance { stand_in: block_tokens(NO_ARGUMENTS), since: scene.seen_at(at.message), miss_chance: 0.0 }
}

pub fn stand_in(scene: Scene, at: Position) -> Vec<Splice> {
    vec![Splice::new(0..scene.conversation.block(at).text.len(), NO_ARGUMENTS)]
}

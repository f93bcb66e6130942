//! The _budget_: the characters that a cut report may spend on its start, its end and what stands out between them.

use super::options::{DEFAULT_INLINE_CHARS, Settings};
use crate::sentence::{Sentence, say};

/// Room that a trimmed result needs for a few markers, and for its notice with a long path.
pub const MARKER_ROOM: usize = 700;

impl Settings {
    /// The budgets that nobody set shrink with `maxInlineChars`, and give way to those that somebody did.
    pub(super) fn scale_budget(&mut self) {
        let is_free =
            [self.chosen.head_chars, self.chosen.tail_chars, self.chosen.significant_chars].map(|it| it.is_none());
        let max = self.max_inline_chars;
        let parts = [&mut self.head_chars, &mut self.tail_chars, &mut self.significant_chars];
        let (free, fixed): (Vec<_>, Vec<_>) = parts.into_iter().zip(is_free).partition(|&(_, is_free)| is_free);
        let [wanted, taken] = [&free, &fixed].map(|parts| parts.iter().map(|(part, _)| **part as u64).sum::<u64>());
        if max > 0 {
            let room = (max as u64).saturating_sub(taken + MARKER_ROOM as u64);
            let total = room.min(wanted * max.min(DEFAULT_INLINE_CHARS) as u64 / DEFAULT_INLINE_CHARS as u64);
            free.into_iter().for_each(|(part, _)| *part = (*part as u64 * total / wanted) as usize);
        }
    }

    /// A trimmed result must fit `maxInlineChars`, or a second pass would trim it again.
    pub(super) fn check_budget(&self) -> Result<(), Sentence> {
        let Self { head_chars, tail_chars, significant_chars, max_inline_chars, .. } = *self;
        let needed = head_chars + tail_chars + significant_chars + MARKER_ROOM;
        if max_inline_chars == 0 || needed <= max_inline_chars {
            return Ok(());
        }
        if max_inline_chars < MARKER_ROOM {
            return Err(say!("wrong.inline", min = MARKER_ROOM, value = max_inline_chars));
        }
        let sum = format!(
            "{head_chars} + {tail_chars} + {significant_chars} + {MARKER_ROOM} = {needed} > {max_inline_chars}"
        );
        Err(say!("wrong.budget", room = MARKER_ROOM, sum = sum))
    }
}

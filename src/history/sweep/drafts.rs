//! Code that a model drafted in its thinking, and has not written yet.

use std::ops::Range;

use crate::history::conversation::quotes::Quotes;
use crate::text::source::is_code;

/// Fewer lines than this are a remark, and not a draft.
const MIN_LINES: usize = 2;
const FENCE: &str = "```";

/// The bytes of each stretch of code with a line that stands in no call and no result. Its other lines stay too, since
/// the draft of an edit is mostly the code that it changes.
pub fn unused(thinking: &str, quotes: &Quotes) -> Vec<Range<usize>> {
    let is_unused = |code: &Range<usize>| {
        let held: Vec<bool> = thinking[code.clone()].lines().filter_map(|line| quotes.holds(line)).collect();
        held.len() >= MIN_LINES && held.contains(&false)
    };
    stretches_of_code(thinking).into_iter().filter(is_unused).collect()
}

/// What stands between fences, and runs of lines that read as code, with the indented lines that follow them.
fn stretches_of_code(text: &str) -> Vec<Range<usize>> {
    let (mut stretches, mut end, mut is_fenced) = (Vec::<Range<usize>>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let open = stretches.last_mut().filter(|stretch| stretch.end == start);
        let is_fence = line.trim_start().starts_with(FENCE);
        match open {
            Some(stretch) if is_fenced || !is_fence && (line.starts_with([' ', '\t']) || is_code(line)) => {
                stretch.end = end
            }
            _ if is_fence || is_code(line) => stretches.push(start..end),
            _ => {}
        }
        is_fenced ^= is_fence;
    }
    stretches
}

//! Where each long line of the conversation was last shown. It tells which results a reply draws on.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::labels::{LabelledLine, Labels};
use crate::text::names;

/// A shorter line, such as `return None`, turns up everywhere by chance.
const MIN_LINE_BYTES: usize = 24;

/// A line of a result, counted from 0.
#[derive(Clone, Copy)]
pub struct QuoteSource {
    pub result: u32,
    pub line: u32,
}

#[derive(Default)]
pub struct Quotes {
    /// By a line or a declared name. None for a line that only a call holds.
    origins: FxHashMap<u64, Option<QuoteSource>>,
}

/// The same for a line wherever it stands: indented, in a diff or between backticks.
fn key(line: &str) -> Option<u64> {
    let text = line.trim_start_matches(['+', '-']).trim().trim_matches('`');
    (text.len() >= MIN_LINE_BYTES).then(|| xxh3_64(text.as_bytes()))
}

impl Quotes {
    /// Takes a result's lines, and gives the earlier result that holds most of its long lines, if one does.
    pub fn see_result(&mut self, result: usize, lines: &[LabelledLine]) -> Option<usize> {
        let (mut long_lines, mut holders) = (Vec::with_capacity(lines.len()), FxHashMap::<u32, usize>::default());
        for (line, &LabelledLine { body, .. }) in lines.iter().enumerate() {
            let origin = QuoteSource { result: result as u32, line: line as u32 };
            if let Some(name) = names::declared(body).filter(|name| names::is_compound(name)) {
                self.origins.insert(xxh3_64(name.as_bytes()), Some(origin));
            }
            long_lines.extend(key(body).map(|key| (key, origin)));
        }
        // A loop of its own, so that the processor can wait for several places in memory at once.
        for &(key, origin) in &long_lines {
            let earlier = self.origins.insert(key, Some(origin)).flatten();
            if let Some(earlier) = earlier.filter(|earlier| earlier.result != origin.result) {
                *holders.entry(earlier.result).or_default() += 1;
            }
        }
        holders.into_iter().find(|&(_, held)| held * 2 > long_lines.len()).map(|(holder, _)| holder as usize)
    }

    /// Takes the text of a call. What it writes is no longer a mere draft.
    pub fn see_call(&mut self, text: &str) {
        // The first line of an argument stands after its name.
        let values = text.lines().filter_map(|line| Some(line.split_once(": ")?.1));
        for key in text.lines().chain(values).filter_map(key) {
            self.origins.entry(key).or_default();
        }
    }

    /// The lines of results that a text quotes, or whose declarations it names.
    pub fn drawn_on<'a>(&'a self, text: &'a str) -> impl Iterator<Item = QuoteSource> {
        let spans = text.lines().flat_map(|line| {
            let inline = line.split('`').skip(1).step_by(2);
            std::iter::once(LabelledLine::parse(line, Labels::Tight).body).chain(inline)
        });
        let named =
            names::identifiers(text).filter(|name| names::is_compound(name)).map(|name| xxh3_64(name.as_bytes()));
        spans.filter_map(key).chain(named).filter_map(|key| *self.origins.get(&key)?)
    }

    /// Whether a result or a call holds a line. None if it is too short to tell.
    pub fn holds(&self, line: &str) -> Option<bool> {
        key(line).map(|key| self.origins.contains_key(&key))
    }
}

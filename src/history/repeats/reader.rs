//! Follows a pointer as a model would, by the name of a call and the lines kept on either side, before it is written.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::label;
use super::seen::Seen;
use crate::dsh::tools::ToolKind;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Call;
use crate::marker::history::CallName;

/// The index of a text among all that were seen.
pub type SeenId = usize;

/// Calls of one tool that have the same names.
#[derive(Default)]
struct Namesakes {
    /// The newest one's result.
    result: usize,
    texts: Vec<SeenId>,
}

#[derive(Default)]
pub struct PointerReader {
    pub texts: Vec<Seen>,
    by_tool: FxHashMap<Box<str>, FxHashMap<u64, Namesakes>>,
}

/// A name for a target's call, and all that a reader could find under it.
pub struct Address<'a> {
    tool: &'a str,
    label: String,
    target: &'a Seen,
    /// The target is among them.
    texts: Vec<&'a Seen>,
    /// Whether `the last` would mean the target's call.
    is_newest: bool,
}

impl PointerReader {
    fn namesakes(&mut self, call: &Call, result: usize) -> &mut Namesakes {
        let key = call.names.all.iter().fold(0, |key: u64, name| key.rotate_left(7) ^ xxh3_64(name.as_bytes()));
        let namesakes = self.by_tool.entry(call.tool.clone()).or_default().entry(key);
        let namesakes = namesakes.or_default();
        namesakes.result = result;
        namesakes
    }

    pub fn see_call(&mut self, call: &Call, result: usize) {
        self.namesakes(call, result);
    }

    pub fn see(&mut self, conversation: &Conversation, seen: Seen) -> SeenId {
        let id = self.texts.len();
        self.namesakes(seen.place.call(conversation), seen.place.message).texts.push(id);
        self.texts.push(seen);
        id
    }

    /// For a pointer in the result of `from`. None where no name would do.
    pub fn address<'a>(&'a self, conversation: &'a Conversation, target: SeenId, from: &Call) -> Option<Address<'a>> {
        let target = &self.texts[target];
        let call = target.place.call(conversation);
        let names = |it: &Namesakes| conversation.call_of(&conversation.messages[it.result]).map(|call| &call.names);
        let mut earlier: Vec<_> = self.by_tool[&call.tool].values().filter_map(|it| Some((it, names(it)?))).collect();
        earlier.sort_unstable_by_key(|(namesakes, _)| std::cmp::Reverse(namesakes.result));
        let label = label::of(&call.names, &earlier.iter().map(|&(_, names)| names).collect::<Vec<_>>());
        earlier.retain(|(_, names)| label::fits(&label, names));
        // All calls of a reply stand before its results, so one that is not answered yet may be taken for the last.
        let mut unanswered = conversation.calls_in(from.at.message).iter().filter(|other| other.at > from.at);
        let is_newest = earlier.first()?.0.result == target.place.message
            && !unanswered.any(|other| other.tool == call.tool && label::fits(&label, &other.names));
        let texts = earlier.iter().flat_map(|(namesakes, _)| &namesakes.texts).map(|&id| &self.texts[id]).collect();
        // In another folder, the same path or command would be taken for what it gives there.
        let is_usable =
            call.at != from.at && call.moves == from.moves && !label.is_empty() && !label.contains(char::is_control);
        // Edits of one file all have its name, and nothing but their order tells them apart.
        let is_one_of_many = call.kind == ToolKind::Edit && !is_newest;
        (is_usable && !is_one_of_many).then_some(Address { tool: &call.tool, label, target, texts, is_newest })
    }
}

impl Address<'_> {
    fn is_own(&self, seen: &Seen) -> bool {
        seen.place.message == self.target.place.message
    }

    /// The call's name, and the texts that a reader then looks at. It says `the last` where other calls show other
    /// things.
    fn narrowed(&self) -> (CallName<'_>, Vec<&Seen>) {
        let differs = |seen: &&Seen| !self.is_own(seen) && seen.hash != self.target.hash;
        let is_last = self.is_newest && self.texts.iter().any(differs);
        // A copy of the target holds nothing that the target does not.
        let counts = |seen: &&Seen| self.is_own(seen) || !is_last && differs(seen);
        (CallName { tool: self.tool, label: &self.label, is_last }, self.texts.iter().copied().filter(counts).collect())
    }

    /// The call's name and the line numbers, if usable, for a pointer to the target's lines `hidden`.
    /// If that pointer could mislead, the error is the index in `hidden` of a line that has to be shown.
    pub fn of_lines(&self, hidden: Range<usize>) -> Result<(CallName<'_>, Option<RangeInclusive<u32>>), usize> {
        let (name, texts) = self.narrowed();
        let span = &self.target.lines[hidden.start - 1..=hidden.end];
        let numbers = if let Some(numbers) = self.target.numbers(&hidden)
            && self.target.place.block.is_some()
            && !texts.iter().any(|seen| seen.renumbers(&span[1..span.len() - 1]))
        {
            Some(numbers)
        } else {
            None
        };
        let contradiction = texts.iter().find_map(|seen| seen.contradicts(span, numbers.is_some(), !self.is_own(seen)));
        contradiction.map_or(Ok((name, numbers)), |at| Err(at - 1))
    }

    /// How to name all of the target, unless a later call shows something else or an earlier one could be taken for it.
    pub fn of_whole(&self) -> Option<CallName<'_>> {
        let (name, texts) = self.narrowed();
        let target = self.target;
        let misleads = |seen: &&Seen| match (&seen.start, &target.start) {
            _ if seen.hash == target.hash => false,
            (Some(start), Some(ours)) => seen.place.message >= target.place.message || start.starts_with(&**ours),
            (None, None) => true,
            (None, Some(_)) | (Some(_), None) => false,
        };
        (!texts.iter().any(misleads)).then_some(name)
    }
}

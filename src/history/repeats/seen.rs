//! The texts that a request shows, as a reader who follows a pointer would search them.

use std::ops::{Range, RangeInclusive};

use xxhash_rust::xxh3::xxh3_64;

use crate::dsh::paths::is_file_name;
use crate::history::conversation::Conversation;
use crate::history::conversation::call::Call;
use crate::text::labels::{LabelledLine, Labels};

/// A block of a result or, without a block, the text that the result's call wrote.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub message: usize,
    pub block: Option<usize>,
}

impl Place {
    pub fn call(self, conversation: &Conversation) -> &Call {
        conversation.call_of(&conversation.messages[self.message]).expect("only results with a call are indexed")
    }

    pub fn text(self, conversation: &Conversation) -> &str {
        match self.block {
            Some(block) => &conversation.messages[self.message].blocks[block].text,
            None => &self.call(conversation).written,
        }
    }

    pub fn labels(self, conversation: &Conversation) -> Labels {
        self.block.map_or(Labels::None, |_| self.call(conversation).result_labels())
    }
}

#[derive(Clone, Copy)]
pub struct SeenLine {
    /// A hash of its text.
    pub body: u32,
    /// Equal for lines that a hurried reader takes for the same, whatever their indentation and numbers.
    pub likeness: u32,
    /// The line number in front of it, or 0.
    pub number: u32,
}

impl SeenLine {
    pub fn of(line: &LabelledLine) -> Self {
        let mut plain = LabelledLine::parse(line.body, Labels::Tight);
        while plain.label.is_some() {
            plain = LabelledLine::parse(plain.body, Labels::Tight);
        }
        let plain = plain.body.trim().trim_start_matches(|first: char| first.is_ascii_digit());
        // A time stamp can look like a line number.
        let is_number = |lead: &str| matches!(lead, "" | "Line ") || is_file_name(lead.trim_end_matches([':', '-']));
        let number = line.label.filter(|label| is_number(label.lead)).map_or(0, |label| label.number);
        Self { body: xxh3_64(line.body.as_bytes()) as u32, likeness: xxh3_64(plain.as_bytes()) as u32, number }
    }
}

/// A result's text with its pointers followed, a digest, an image, or what a call wrote.
pub struct Seen {
    pub place: Place,
    /// Of all the text, or of the image's id.
    pub hash: u64,
    /// Its first words. None for an image.
    pub start: Option<Box<str>>,
    pub lines: Box<[SeenLine]>,
}

impl Seen {
    /// The numbers that stand in front of some lines, if they count up.
    pub fn numbers(&self, lines: &Range<usize>) -> Option<RangeInclusive<u32>> {
        let lines = &self.lines[lines.clone()];
        let counts_up = lines[0].number > 0 && lines.windows(2).all(|pair| pair[0].number + 1 == pair[1].number);
        counts_up.then(|| lines[0].number..=lines[lines.len() - 1].number)
    }

    /// Whether it shows other text under one of the numbers that `lines` have.
    pub fn renumbers(&self, lines: &[SeenLine]) -> bool {
        let ours = |line: &SeenLine| lines.get(line.number.checked_sub(lines[0].number)? as usize);
        self.lines.iter().any(|line| ours(line).is_some_and(|ours| ours.body != line.body))
    }

    /// Where a reader who looks here between the first and the last of `span` could find something else: the index in
    /// `span` of the first line that differs. With `is_numbered`, lines under other numbers mislead nobody.
    pub fn contradicts(&self, span: &[SeenLine], is_numbered: bool, at_any_distance: bool) -> Option<usize> {
        let last = span.len() - 1;
        let is_end = |line: &SeenLine| line.likeness == span[last].likeness;
        let last_end = self.lines.iter().rposition(is_end)?;
        let starts = (0..last_end.saturating_sub(1)).filter(|&at| self.lines[at].likeness == span[0].likeness);
        let differs = |start: usize| {
            let is_same = |&at: &usize| self.lines.get(start + at).is_some_and(|line| line.body == span[at].body);
            (1..last).find(|at| !is_same(at))
        };
        let is_elsewhere = |start: usize| {
            let inner = start + 1..(start + last).min(last_end);
            is_numbered && self.numbers(&inner).is_some_and(|numbers| *numbers.start() != span[1].number)
        };
        let (mut nearly, mut is_found) = (None, false);
        for start in starts.filter(|&start| !is_elsewhere(start)) {
            let ends_there = self.lines.get(start + last).is_some_and(is_end);
            match differs(start) {
                Some(at) if ends_there => return Some(at),
                Some(at) => nearly = nearly.or(Some(at)),
                None => is_found = true,
            }
        }
        if at_any_distance && !is_found { nearly } else { None }
    }
}

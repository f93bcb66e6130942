//! Holds the last lines back for as long as the cursor may return to them.

use std::collections::VecDeque;

use super::escapes::Effect;
use super::lines::End;
use super::redraw;

/// Taller than any terminal.
const MAX_LINES: usize = 200;
/// Holding costs time, so it stops this many lines after the start, or after the cursor last moved up.
const WATCHED_LINES: usize = 2000;
/// A line with more text than this is settled at once.
const MAX_HELD_BYTES: usize = 64 << 10;

#[derive(Default)]
struct Drawn {
    /// Every text that was drawn from the margin, and not erased. The last is the one being drawn.
    frames: Vec<String>,
    bytes: usize,
    /// The frames go once something takes their place. The last state of a spinner may be all that there is.
    is_erased: bool,
    is_revisited: bool,
    /// Whether text was put somewhere after its margin, and so may not cover what was there.
    is_patched: bool,
    /// Whether its start has been handed on.
    is_continued: bool,
    has_crlf: bool,
}

impl Drawn {
    fn is_at_margin(&self) -> bool {
        self.frames.last().is_none_or(String::is_empty)
    }

    fn put(&mut self, text: &str) {
        if self.is_erased && !text.trim_ascii().is_empty() {
            self.keep_last_frame();
        }
        self.bytes += text.len() + 1;
        match self.frames.last_mut() {
            Some(frame) => frame.push_str(text),
            None => self.frames.push(text.into()),
        }
    }

    fn keep_last_frame(&mut self) {
        self.frames.drain(..self.frames.len().saturating_sub(1));
        (self.bytes, self.is_erased) = (self.frames.first().map_or(0, String::len), false);
    }

    fn drop_redrawn(&mut self) {
        if self.frames.len() > 1 && !self.is_continued {
            let is_at_margin = self.is_at_margin();
            redraw::drop_redrawn(&mut self.frames, self.is_revisited && !self.is_patched);
            if is_at_margin && !self.is_at_margin() {
                self.frames.push(String::new());
            }
        }
        self.bytes = self.frames.iter().map(|frame| frame.len() + 1).sum();
    }

    fn into_text(mut self, end: End) -> String {
        self.drop_redrawn();
        let is_part = self.is_continued || end == End::More;
        let text = if is_part { self.frames.join("\r") } else { redraw::join(self.frames) };
        if self.has_crlf { text + "\r" } else { text }
    }
}

pub struct Screen {
    /// Never empty. Only the last has no newline yet.
    lines: VecDeque<Drawn>,
    cursor: usize,
    is_at_margin: bool,
    is_crowded: bool,
    watched_lines: usize,
}

impl Screen {
    pub fn new() -> Self {
        let lines = [Drawn::default()].into();
        Self { lines, cursor: 0, is_at_margin: true, is_crowded: false, watched_lines: WATCHED_LINES }
    }

    /// Whether a line that only prints text can pass it by.
    pub fn is_idle(&self) -> bool {
        self.watched_lines == 0 && self.lines.len() == 1 && self.lines[0].frames.is_empty() && self.is_at_margin
    }

    pub fn draw(&mut self, text: &str, effects: &[(usize, Effect)], end: End, mut take: impl FnMut(&str, End)) {
        let mut from = 0;
        for &(at, effect) in effects {
            self.write(&text[from..at]);
            self.apply(effect);
            from = at;
        }
        let has_crlf = end == End::Newline && text[from..].ends_with('\r');
        self.write(&text[from..text.len() - usize::from(has_crlf)]);
        if end == End::Newline {
            self.lines[self.cursor].has_crlf = has_crlf;
            self.new_line();
        }
        if std::mem::take(&mut self.is_crowded) {
            self.lines.iter_mut().for_each(Drawn::drop_redrawn);
            if self.lines.iter().any(|line| line.bytes > MAX_HELD_BYTES / 2) {
                return self.settle(if end == End::Text { end } else { End::More }, take);
            }
        }
        if end == End::Text {
            return self.settle(end, take);
        }
        let held = if self.watched_lines > 0 { MAX_LINES } else { 1 };
        while self.lines.len() > held && self.cursor > 0 {
            self.release_first(&mut take);
        }
    }

    /// Hands on a line as it is, after all that is held.
    pub fn pass(&mut self, text: &str, end: End, mut take: impl FnMut(&str, End)) {
        self.settle(End::More, &mut take);
        (self.lines[0].is_continued, self.is_at_margin) = (end == End::More, end != End::More);
        take(text, end);
    }

    /// Hands on all that is held. `end` is how an unfinished last line ends.
    pub fn settle(&mut self, end: End, mut take: impl FnMut(&str, End)) {
        while self.lines.len() > 1 {
            self.release_first(&mut take);
        }
        let last = std::mem::take(&mut self.lines[0]);
        let is_open = last.is_continued || last.frames.iter().any(|frame| !frame.is_empty());
        if is_open {
            take(&last.into_text(end), end);
        }
        self.lines[0].is_continued = is_open && end == End::More;
        self.is_at_margin = !self.lines[0].is_continued;
    }

    fn release_first(&mut self, take: &mut impl FnMut(&str, End)) {
        self.cursor = self.cursor.saturating_sub(1);
        let is_gone = |line: &Drawn| line.is_erased && line.is_revisited && !line.is_continued;
        if let Some(line) = self.lines.pop_front().filter(|line| !is_gone(line)) {
            take(&line.into_text(End::Newline), End::Newline);
        }
    }

    fn write(&mut self, text: &str) {
        let line = &mut self.lines[self.cursor];
        for (at, part) in text.split('\r').enumerate() {
            if at > 0 {
                line.frames.push(String::new());
            }
            line.is_patched |= !self.is_at_margin && at == 0 && !part.is_empty() && line.is_at_margin();
            line.put(part);
            self.is_at_margin = part.is_empty() && (at > 0 || self.is_at_margin);
        }
        self.is_crowded |= line.bytes > MAX_HELD_BYTES;
    }

    fn apply(&mut self, effect: Effect) {
        let line = &mut self.lines[self.cursor];
        match effect {
            Effect::Up(count) => {
                self.watched_lines = WATCHED_LINES;
                self.go_to(self.cursor.saturating_sub(count));
            }
            Effect::Down(count) => self.go_to(self.cursor.saturating_add(count).min(self.lines.len() - 1)),
            Effect::Skipped => line.is_patched = true,
            Effect::EraseLine | Effect::EraseRest | Effect::EraseBelow if line.is_continued => {}
            Effect::EraseLine => line.is_erased = true,
            Effect::EraseRest | Effect::EraseBelow if self.is_at_margin => line.is_erased = true,
            Effect::EraseRest | Effect::EraseBelow if !line.is_patched && !line.is_at_margin() => {
                line.keep_last_frame()
            }
            Effect::EraseRest | Effect::EraseBelow => {}
        }
        if effect == Effect::EraseBelow {
            for line in self.lines.range_mut(self.cursor + 1..) {
                (line.is_erased, line.is_revisited) = (true, true);
            }
        }
    }

    fn new_line(&mut self) {
        if self.cursor + 1 == self.lines.len() {
            self.lines.push_back(Drawn::default());
        }
        (self.is_at_margin, self.watched_lines) = (true, self.watched_lines.saturating_sub(1));
        self.go_to(self.cursor + 1);
    }

    fn go_to(&mut self, row: usize) {
        let (is_last, has_moved) = (row + 1 == self.lines.len(), row != self.cursor);
        let line = &mut self.lines[row];
        if !line.is_at_margin() {
            line.frames.push(String::new());
        }
        line.is_revisited = !is_last && (has_moved || line.is_revisited);
        self.cursor = row;
    }
}

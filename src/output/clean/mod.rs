//! Removes what no reader could miss: colour, and frames that were plainly redrawn. Nothing else goes without a marker,
//! except spacing in the report of a known build, test run or install that went well.

mod escapes;
mod identical;
mod lines;
mod redraw;
mod screen;

use std::borrow::Cow;

use memchr::{memchr, memchr3, memrchr};

use crate::settings::Settings;
use escapes::{ESCAPE, Effect, Stripped};
pub use identical::Identical;
use lines::Lines;
pub use lines::{CleanLine, End};
use redraw::{BACKSPACE, apply_backspaces};
use screen::Screen;

/// How much of a text is known to be noise.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Noise {
    /// As in a file, every byte may matter.
    None,
    /// Colour and redraws.
    Controls,
    /// And the carriage return that ends every line.
    LineEnds,
    /// And spaces at the ends of lines, and runs of blank lines.
    Spacing,
}

pub struct Cleaner {
    lines: Lines,
    controls: Controls,
    spacing: Spacing,
}

struct Controls {
    strips_escapes: bool,
    resolves_returns: bool,
    resolves_backspaces: bool,
    stripped: Stripped,
    screen: Screen,
}

struct Spacing {
    noise: Noise,
    drops_returns: bool,
    trims_ends: bool,
    max_blank_lines: usize,
    blank_lines: usize,
    is_mid_line: bool,
}

impl Cleaner {
    pub fn new(settings: &Settings, noise: Noise) -> Self {
        let on = settings.normalize && noise > Noise::None;
        let caps_blanks = on && settings.collapse_blank_runs;
        let controls = Controls {
            strips_escapes: on && settings.strip_ansi,
            resolves_returns: on && settings.resolve_carriage_returns,
            resolves_backspaces: on,
            stripped: Stripped::default(),
            screen: Screen::new(),
        };
        let spacing = Spacing {
            noise,
            drops_returns: controls.resolves_returns,
            trims_ends: on && settings.trim_trailing_whitespace,
            max_blank_lines: if caps_blanks { settings.max_consecutive_blank_lines } else { usize::MAX },
            blank_lines: 0,
            is_mid_line: false,
        };
        Self { lines: Lines::default(), controls, spacing }
    }

    pub fn feed(&mut self, bytes: &[u8], last: bool, mut take: impl FnMut(CleanLine)) {
        let mut space = |text: &str, end| self.spacing.apply(text, end, &mut take);
        self.lines.feed(bytes, last, |raw, end| {
            // A progress bar can redraw one line for megabytes. No frame of it is split between two parts.
            let frame = (end == End::More).then(|| memrchr(b'\r', raw.as_bytes())).flatten();
            let raw = &raw[..frame.filter(|&at| at > 0).unwrap_or(raw.len())];
            self.controls.apply(raw, end, &mut space);
            raw.len()
        });
        if last {
            self.controls.screen.settle(End::Text, space);
        }
    }
}

impl Controls {
    fn apply(&mut self, raw: &str, end: End, take: &mut impl FnMut(&str, End)) {
        let inner = if end == End::Newline { raw.strip_suffix('\r').unwrap_or(raw) } else { raw }.as_bytes();
        let has_controls = memchr3(ESCAPE, b'\r', BACKSPACE as u8, inner).is_some();
        let has_escapes = has_controls && memchr(ESCAPE, inner).is_some();
        let strips = has_escapes && self.strips_escapes;
        // In UTF-16 and in binary data, these bytes are no controls.
        let is_understood = !has_controls || memchr(0, inner).is_none() && (!strips || self.stripped.read(raw));
        let (text, effects) = match strips && is_understood {
            true => (self.stripped.text.as_str(), &self.stripped.effects[..]),
            false => (raw, &[][..]),
        };
        if starts_diff(text) {
            (self.resolves_returns, self.resolves_backspaces) = (false, false);
        }
        let has_backspaces = has_controls && memchr(BACKSPACE as u8, text.as_bytes()).is_some();
        let changes_line = effects.iter().any(|(_, effect)| matches!(effect, Effect::Up(_) | Effect::Down(_)));
        if !is_understood || changes_line && (has_backspaces || !self.resolves_returns) {
            return self.screen.pass(raw, end, take);
        }
        // Overwriting part of a sequence that stays would make a different sequence of it.
        let (text, effects) = match has_backspaces && self.resolves_backspaces && strips == has_escapes {
            true => (Cow::from(text.split('\r').map(apply_backspaces).collect::<Vec<_>>().join("\r")), &[][..]),
            false => (Cow::from(text), effects),
        };
        let returns = || memchr(b'\r', text.as_bytes()).is_some_and(|at| at + 1 < text.len() || end != End::Newline);
        if !self.resolves_returns {
            self.screen.pass(&text, end, take);
        } else if self.screen.is_idle() && end == End::Newline && effects.is_empty() && !(has_controls && returns()) {
            take(&text, end);
        } else {
            self.screen.draw(&text, effects, end, take);
        }
    }
}

impl Spacing {
    fn apply(&mut self, mut text: &str, end: End, take: &mut impl FnMut(CleanLine)) {
        let is_whole = !std::mem::replace(&mut self.is_mid_line, end == End::More) && end != End::More;
        if starts_diff(text) {
            self.noise = Noise::None;
        }
        let drops_returns = self.noise >= Noise::LineEnds && self.drops_returns && end == End::Newline;
        let trims_ends = self.noise == Noise::Spacing && self.trims_ends && is_whole;
        text = text.trim_end_matches(|last| drops_returns && last == '\r' || trims_ends && matches!(last, ' ' | '\t'));
        self.blank_lines = if text.is_empty() && is_whole { self.blank_lines + 1 } else { 0 };
        if self.noise < Noise::Spacing || self.blank_lines <= self.max_blank_lines {
            take(CleanLine { text, end, is_exact: self.noise == Noise::None });
        }
    }
}

fn starts_diff(line: &str) -> bool {
    line.starts_with("@@ ") || line.starts_with("@@@ ") || line.starts_with("diff --git ")
}

/// A text without its colour and its redraws.
pub fn without_controls(settings: &Settings, text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    Cleaner::new(settings, Noise::Controls).feed(text.as_bytes(), true, |line| {
        plain.extend([line.text, if line.end == End::Newline { "\n" } else { "" }]);
    });
    plain
}

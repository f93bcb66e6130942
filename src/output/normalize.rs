//! Removes what a terminal would not show. File text and diffs keep their whitespace, which is content there.

use memchr::{memchr, memchr2, memchr3};

use super::call::Source;
use super::lines::{End, Lines, MAX_LINE_BYTES};
use super::terminal::{BACKSPACE, ESCAPE, apply_backspaces, has_cr_line_ends, last_overlay, strip_escapes};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub end: End,
    /// Whether the line is known to belong to a file or a diff.
    pub is_exact: bool,
}

pub struct Normalizer {
    lines: Lines,
    rules: Rules,
    stripped: String,
    is_first_line: bool,
}

struct Rules {
    escapes: bool,
    overlays: bool,
    backspaces: bool,
    trailing_space: bool,
    max_blank_lines: usize,
    source: Source,
    blank_lines: usize,
    is_mid_line: bool,
}

impl Normalizer {
    pub fn new(settings: &Settings, source: Source) -> Self {
        let on = settings.normalize && source != Source::File;
        let caps_blanks = on && settings.collapse_blank_runs;
        let rules = Rules {
            escapes: on && settings.strip_ansi,
            overlays: on && settings.resolve_carriage_returns,
            backspaces: on,
            trailing_space: on && settings.trim_trailing_whitespace,
            max_blank_lines: if caps_blanks { settings.max_consecutive_blank_lines } else { usize::MAX },
            source,
            blank_lines: 0,
            is_mid_line: false,
        };
        Self { lines: Lines::default(), rules, stripped: String::new(), is_first_line: true }
    }

    pub fn feed(&mut self, bytes: &[u8], last: bool, mut take: impl FnMut(Line)) {
        self.lines.feed(bytes, last, |raw, end| {
            if std::mem::take(&mut self.is_first_line) && has_cr_line_ends(raw) {
                self.rules.overlays = false;
            }
            if end == End::More
                && let Some(hidden) = self.rules.overlaid_bytes(raw)
            {
                return hidden;
            }
            self.rules.apply(raw, end, &mut self.stripped, &mut take);
            raw.len()
        });
    }
}

impl Rules {
    /// A progress bar can redraw one line for megabytes. All but its last redraws can go before the line ends.
    fn overlaid_bytes(&self, part: &str) -> Option<usize> {
        let redraw = memchr::memrchr(b'\r', &part.as_bytes()[..MAX_LINE_BYTES / 2])?;
        let is_hidden = self.overlays && self.source != Source::File && !part[redraw..].trim().is_empty();
        is_hidden.then_some(redraw + 1)
    }

    fn apply(&mut self, raw: &str, end: End, stripped: &mut String, take: &mut impl FnMut(Line)) {
        let has_controls = memchr3(ESCAPE, b'\r', BACKSPACE as u8, raw.as_bytes()).is_some();
        let has_escapes = has_controls && memchr(ESCAPE, raw.as_bytes()).is_some();
        // Overwriting part of a sequence that stays would make a different sequence of it.
        let is_plain = !has_escapes || (self.escapes && strip_escapes(raw, stripped));
        let mut text = if has_escapes && is_plain { stripped.as_str() } else { raw };

        let overwritten;
        let moves_cursor = has_controls && memchr2(b'\r', BACKSPACE as u8, text.as_bytes()).is_some();
        if moves_cursor && self.source != Source::File && (is_plain || !self.escapes) {
            if self.overlays {
                let is_kept_crlf = self.source == Source::Unknown && text.find('\r') == text.len().checked_sub(1);
                text = if is_kept_crlf { text } else { last_overlay(text) };
            }
            if self.backspaces && is_plain && text.contains(BACKSPACE) {
                overwritten = apply_backspaces(text);
                text = &overwritten;
            }
        }
        if self.source != Source::File && starts_diff(text) {
            self.source = Source::File;
        }

        let is_whole = !std::mem::replace(&mut self.is_mid_line, end == End::More) && end != End::More;
        if self.source == Source::Terminal && is_whole {
            if self.trailing_space {
                text = text.trim_end_matches([' ', '\t']);
            }
            self.blank_lines = if text.is_empty() { self.blank_lines + 1 } else { 0 };
            if self.blank_lines > self.max_blank_lines {
                return;
            }
        }
        take(Line { text, end, is_exact: self.source == Source::File });
    }
}

fn starts_diff(line: &str) -> bool {
    line.starts_with("@@ -") || line.starts_with("@@@ -") || line.starts_with("diff --git ")
}

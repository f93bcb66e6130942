//! Builds the text that needs no archive: normalized lines, with each long run of identical ones as one and a count.

use super::lines::{CleanLine, End};
use crate::marker::output as marker;
use crate::settings::Settings;
use crate::text::clip::chars;

pub struct Identical {
    min_lines: usize,
    min_chars: usize,
    limit: usize,
    text: String,
    length: usize,
    saved: usize,
    /// For each run that became one line: the byte of `text` at which that stands, and how many lines went.
    runs: Vec<(usize, usize)>,
    /// The line that is being repeated, and how often it has come.
    line: String,
    count: usize,
    is_mid_line: bool,
}

impl Identical {
    pub fn new(settings: &Settings, may_collapse: bool, limit: usize) -> Self {
        let collapses = may_collapse && settings.collapse_repeated_lines;
        Self {
            min_lines: if collapses { settings.repeat_threshold } else { usize::MAX },
            min_chars: settings.repeat_min_run_chars,
            limit,
            text: String::new(),
            length: 0,
            saved: 0,
            runs: Vec::new(),
            line: String::new(),
            count: 0,
            is_mid_line: false,
        }
    }

    pub fn fits(&self) -> bool {
        self.length <= self.limit
    }

    /// The whole text if it fits, else its start.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The characters that folding removed.
    pub fn saved(&self) -> usize {
        self.saved
    }

    /// How many lines came before a byte of the text, but are not in it.
    pub fn lines_gone_before(&self, byte: usize) -> usize {
        self.runs.iter().take_while(|&&(at, _)| at < byte).map(|&(_, lines)| lines).sum()
    }

    pub fn push(&mut self, CleanLine { text, end, is_exact }: CleanLine) {
        if !self.fits() {
            return;
        }
        let is_whole = !std::mem::replace(&mut self.is_mid_line, end == End::More) && end == End::Newline;
        let may_fold = is_whole && !is_exact && !text.trim_ascii().is_empty();
        if !(may_fold && text == self.line) {
            self.end_run();
        }
        if may_fold {
            if self.count == 0 {
                text.clone_into(&mut self.line);
            }
            self.count += 1;
        } else {
            self.write(text, if end == End::Newline { "\n" } else { "" });
        }
    }

    pub fn end_run(&mut self) {
        let (line, count) = (std::mem::take(&mut self.line), std::mem::take(&mut self.count));
        let run_chars = (chars(&line) + 1).saturating_mul(count);
        if count >= self.min_lines && run_chars >= self.min_chars {
            let (text, newline) = line.strip_suffix('\r').map_or((&*line, "\n"), |text| (text, "\r\n"));
            let folded = format!("{text}{}{newline}", marker::identical(count));
            if chars(&folded) < run_chars {
                self.saved += run_chars - chars(&folded);
                self.runs.push((self.text.len(), count - 1));
                return self.write(&folded, "");
            }
        }
        for _ in 0..count {
            self.write(&line, "\n");
        }
    }

    fn write(&mut self, text: &str, newline: &str) {
        if self.fits() {
            self.length += chars(text) + newline.len();
            self.text.extend([text, newline]);
        }
    }
}

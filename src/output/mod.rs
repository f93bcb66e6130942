//! Trims one tool result, in up to two passes over its text. The host feeds both in chunks, so that neither the time
//! of one call nor the memory held grows with the result.
//!
//! 1. `begin` decides whether the result is ours to touch (`call`), and sets DSH's status lines aside.
//! 2. `fit` cleans the text (`clean`) and counts identical lines (`identical`), and gives up as soon as it is longer
//!    than any result may be. At its end, what the text is (`kind`) decides whether it stays, folds or is cut.
//! 3. Unless it stays, `cut` reads the text again. It hands back what the host must archive, and collects what is
//!    worth showing: by the text's structure where it has one (`shape`), else by what stands out (`log`).
//! 4. `finish` takes the archive's path, without which nothing can be omitted, and gives the new text.

mod call;
mod clean;
mod cut;
mod identical;
mod kind;
mod log;
mod rows;
mod shape;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::{shell, status};
use crate::ledger::entry::OutputNote;
use crate::settings::Settings;
use crate::text::clip::chars;
use crate::text::tokens;
pub use call::{Call, Job};
use call::{Limits, Origin};
use clean::{CleanLine, Cleaner, End};
use cut::Cut;
pub use cut::Files;
use identical::Identical;
use kind::TextKind;

/// A fold is worth its notice, and the chance of a second call, if it saves this many characters and a tenth of the text.
const MIN_FOLDED_CHARS: usize = 1200;
/// The log of a failed job is cut from this fraction of `maxInlineChars` on.
const JOB_DIVISOR: usize = 2;

#[derive(Deserialize, TS)]
#[ts(rename = "OutputRequest")]
pub struct Request {
    pub settings: Settings,
    pub call: Call,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Begun {
    /// DSH's status lines. The host leaves them out of what it feeds.
    pub status: String,
    pub may_cut: bool,
}

#[derive(Serialize, TS)]
pub struct CutProgress {
    /// Whether the archive file differs from the output so far, which must then be stored too.
    pub wrapped: bool,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(rename = "OutputOutcome")]
pub struct Outcome {
    /// None if the result stays as DSH made it.
    pub text: Option<String>,
    pub note: OutputNote,
}

enum Plan {
    Whole,
    /// With the bytes of its archive file.
    Fold(Cut, Vec<u8>),
    Cut(Cut),
}

pub struct Trim {
    settings: Settings,
    call: Call,
    origin: Origin,
    limits: Limits,
    status: String,
    cleaner: Cleaner,
    cleaned: Identical,
    plan: Option<Plan>,
}

impl Trim {
    /// None for a result that is left alone.
    pub fn begin(Request { settings, call }: Request) -> Result<Option<Self>, String> {
        if call.is_left_alone(&settings)? {
            return Ok(None);
        }
        let status = status::ending(&call.logged).to_owned();
        let (origin, limits) = (call.origin(&settings), call.limits(&settings));
        let cleaner = Cleaner::new(&settings, origin.noise);
        let cleaned = Identical::new(&settings, limits.whole.saturating_sub(chars(&status)));
        Ok(Some(Self { settings, call, origin, limits, status, cleaner, cleaned, plan: None }))
    }

    pub fn begun(&self) -> Begun {
        Begun { status: self.status.clone(), may_cut: self.settings.max_inline_chars > 0 }
    }

    /// Whether the text so far needs no archive.
    pub fn fit(&mut self, bytes: &[u8], last: bool) -> Result<bool, String> {
        self.cleaner.feed(bytes, last, |line| self.cleaned.push(line));
        if last {
            self.cleaned.end_run();
        }
        if self.plan.is_none() && (last || !self.cleaned.fits()) {
            self.plan = Some(self.plan()?);
        }
        Ok(matches!(self.plan, None | Some(Plan::Whole)))
    }

    fn plan(&mut self) -> Result<Plan, String> {
        let Self { settings, origin, limits, .. } = self;
        let (text, status_chars) = (self.cleaned.text(), chars(&self.status));
        let length = if self.cleaned.fits() { chars(text) + status_chars } else { usize::MAX };
        let may_fold = origin.is_run()
            && !self.call.wants_text
            && !shell::searches(&origin.commands)
            && settings.max_inline_chars > 0
            && (1..length).contains(&settings.fold_routine_chars)
            && self.cleaned.fits();
        if length <= limits.short && !may_fold {
            return Ok(Plan::Whole);
        }
        let cut = Cut::new(settings, origin, text, *limits)?;
        if length > cut.uncut_limit {
            self.cleaner = Cleaner::new(settings, origin.noise);
            return Ok(Plan::Cut(cut));
        }
        if !(may_fold && cut.is_log()) {
            return Ok(Plan::Whole);
        }
        let (mut fold, mut archived) = (Cut::folding(settings, origin, length)?, Vec::new());
        for line in text.split_inclusive('\n') {
            let (text, end) = line.strip_suffix('\n').map_or((line, End::Text), |text| (text, End::Newline));
            fold.push(CleanLine { text, end, is_exact: false }, &mut archived);
        }
        // Most of such a log is of the steps that went well. With no budget to keep, only what is worth least goes.
        let is_long =
            fold.folded_chars() > settings.max_inline_chars / JOB_DIVISOR && !settings.is_chosen("maxInlineChars");
        fold.only_folds = !(cut.kind == TextKind::FailedJob && is_long);
        let pays = fold.folded_chars() + MIN_FOLDED_CHARS.max(length / 10) <= length - status_chars;
        Ok(if pays { Plan::Fold(fold, archived) } else { Plan::Whole })
    }

    /// Appends the next bytes of the archive file to `archived`.
    pub fn cut(&mut self, bytes: &[u8], last: bool, archived: &mut Vec<u8>) -> Result<CutProgress, String> {
        let cut = match &mut self.plan {
            Some(Plan::Cut(cut)) => {
                archived.reserve(bytes.len());
                self.cleaner.feed(bytes, last, |line| cut.push(line, archived));
                cut
            }
            Some(Plan::Fold(cut, whole)) => {
                archived.append(whole);
                cut
            }
            Some(Plan::Whole) | None => return Err("only text that does not fit can be cut".into()),
        };
        Ok(CutProgress { wrapped: cut.has_altered() })
    }

    pub fn finish(self, files: Option<Files>) -> Result<Outcome, String> {
        let (was_cut, was_folded) =
            (matches!(self.plan, Some(Plan::Cut(_))), matches!(self.plan, Some(Plan::Fold(..))));
        let text = match (self.plan, &files) {
            (Some(Plan::Cut(cut) | Plan::Fold(cut, _)), Some(files)) => cut.render(files, &self.status),
            (Some(Plan::Whole), _) => format!("{}{}", self.cleaned.text(), self.status),
            _ => return Err("text cannot be cut before it is archived".into()),
        };
        let logged = &self.call.logged;
        let to_beat = if self.call.is_previewed { chars(logged) } else { self.call.chars };
        let text = Some(text).filter(|text| chars(text) < to_beat && !text.trim().is_empty());
        let sent = text.as_ref().filter(|text| chars(text) < chars(logged)).unwrap_or(logged);
        let (chars_in, chars_out) = (chars(logged) as i64, chars(sent) as i64);
        let cut = if was_cut { chars_in - chars_out } else { 0 };
        let routine =
            if was_folded { (chars(self.cleaned.text()) + chars(&self.status)) as i64 - chars_out } else { 0 };
        let folded = (self.cleaned.saved() as i64 + routine.max(0)).min(chars_in - chars_out - cut);
        let note = OutputNote {
            chars_in,
            chars_out,
            tokens_in: tokens::estimate(logged) as i64,
            tokens_out: tokens::estimate(sent) as i64,
            normalized: chars_in - chars_out - cut - folded,
            folded,
            cut,
            file: files.filter(|_| text.is_some()).map(|files| files.file),
        };
        Ok(Outcome { text, note })
    }
}

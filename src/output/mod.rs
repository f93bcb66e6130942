//! Trims one tool result, in up to two passes over its text. The host feeds both in chunks, so that neither the time
//! of one call nor the memory held grows with the result.
//!
//! 1. `begin` decides whether the result is ours to touch (`call`), and sets DSH's status lines aside (`status`).
//! 2. `fit` normalizes (`normalize`) and folds (`fold`), and gives up as soon as the text is over `maxInlineChars`.
//! 3. Only then, `cut` reads the text again. It hands back what the host must archive, and collects what is worth
//!    showing: by the text's structure where it has one (`shape`), else by what stands out (`log`).
//! 4. `finish` takes the archive's path, without which nothing can be omitted, and gives the new text.

mod call;
mod cut;
mod fold;
mod lines;
mod log;
mod normalize;
mod rows;
mod shape;
mod terminal;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use ts_rs::TS;

use crate::dsh::status;
use crate::ledger::entry::OutputNote;
use crate::settings::Settings;
use crate::text::clip::chars;
use crate::text::tokens;
pub use call::{Call, Job};
use cut::Cut;
pub use cut::Files;
use fold::Fold;
use normalize::Normalizer;
use shape::Shape;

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
    /// Whether the archive file has wrapped lines so far.
    pub wrapped: bool,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(rename = "OutputOutcome")]
pub struct Outcome {
    /// None if the result stays as DSH made it.
    pub text: Option<String>,
    pub note: OutputNote,
}

pub struct Trim {
    settings: Settings,
    call: Call,
    status: String,
    normalizer: Normalizer,
    fold: Fold,
    cut: Option<Cut>,
}

impl Trim {
    /// None for a result that is left alone.
    pub fn begin(Request { settings, call }: Request) -> Result<Option<Self>, String> {
        if call.is_left_alone(&settings)? {
            return Ok(None);
        }
        let status = status::ending(&call.logged).to_owned();
        let normalizer = Normalizer::new(&settings, call.source(&settings));
        let fold = Fold::new(&settings, call.limit(&settings).saturating_sub(chars(&status)));
        Ok(Some(Self { settings, call, status, normalizer, fold, cut: None }))
    }

    pub fn begun(&self) -> Begun {
        Begun { status: self.status.clone(), may_cut: self.settings.max_inline_chars > 0 }
    }

    /// Whether the text so far needs no cut.
    pub fn fit(&mut self, bytes: &[u8], last: bool) -> bool {
        self.normalizer.feed(bytes, last, |line| self.fold.push(line));
        if last {
            self.fold.end_run();
        }
        self.fold.fits()
    }

    /// Appends the next bytes of the archive file to `archived`.
    pub fn cut(&mut self, bytes: &[u8], last: bool, archived: &mut Vec<u8>) -> Result<CutProgress, String> {
        let cut = match &mut self.cut {
            Some(cut) => cut,
            empty => {
                self.normalizer = Normalizer::new(&self.settings, self.call.source(&self.settings));
                let shape = Shape::of(self.fold.text(), self.call.may_be_file());
                empty.insert(Cut::new(&self.settings, shape)?)
            }
        };
        archived.reserve(bytes.len());
        self.normalizer.feed(bytes, last, |line| cut.push(line, archived));
        Ok(CutProgress { wrapped: cut.has_wrapped() })
    }

    pub fn finish(self, files: Option<Files>) -> Result<Outcome, String> {
        let was_cut = self.cut.is_some();
        let text = match (self.cut, &files) {
            (Some(cut), Some(files)) => cut.render(files, &self.status, self.call.limit(&self.settings)),
            (None, _) if self.fold.fits() => format!("{}{}", self.fold.text(), self.status),
            _ => return Err("text cannot be cut before it is archived".into()),
        };
        let logged = &self.call.logged;
        let to_beat = if self.call.is_previewed { chars(logged) } else { self.call.chars };
        let text = Some(text).filter(|text| chars(text) < to_beat && !text.trim().is_empty());
        let sent = text.as_ref().filter(|text| chars(text) < chars(logged)).unwrap_or(logged);
        let (chars_in, chars_out) = (chars(logged) as i64, chars(sent) as i64);
        let cut = if was_cut { chars_in - chars_out } else { 0 };
        let folded = (self.fold.saved() as i64).min(chars_in - chars_out - cut);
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

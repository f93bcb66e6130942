//! Trims one tool result, in up to two passes over its text. The host feeds both in chunks, so that neither the time
//! of one call nor the memory held grows with the result.
//!
//! A result is made of _sections_: runs of lines of one `kind`. A _report_ is a section that gives an account of work
//! done, and is shortened early. What the call was for is _wanted_, and stays whole up to the size at which DSH cuts.
//! A _row_ is a line of the archive file, in which long lines are wrapped. To _fold_ is to leave out only routine
//! lines, and to _cut_ is to choose the lines that fit a limit.
//!
//! 1. `begin` decides whether the result is ours to touch (`call`), and reads its command line (`origin`).
//! 2. `feed` cleans the text (`clean`), and stops early if it is too long. The text so far is then `split` into sections.
//! 3. If anything is to go, `feed` takes the text again (`cut`). It hands back what the host must archive, and gives each
//!    row to its `section`, which holds what its rule needs (`report`, `search`, `wanted`).
//! 4. `finish` takes the archive's path, without which nothing can be omitted, and gives the new text.

mod call;
mod clean;
mod cut;
mod excerpt;
mod kind;
mod lines;
mod origin;
mod report;
mod rows;
mod search;
mod section;
mod split;
#[cfg(test)]
pub mod tests;
mod wanted;

use serde::Serialize;
use ts_rs::TS;

use crate::dsh::status;
use crate::error::Error;
use crate::ledger::entry::OutputNote;
use crate::settings::Settings;
use crate::text::clip::chars;
use crate::text::tokens;
use call::Limits;
pub use call::OutputCall;
use clean::{CleanLine, Cleaner, End, Identical};
use cut::Cut;
pub use cut::StoredOutput;
use excerpt::Budget;
use origin::Origin;

/// A fold is worth its notice, and the chance of a second call, if it saves this many characters and a tenth of the
/// text.
const MIN_FOLDED_CHARS: usize = 1200;
/// A text is split into sections by this much of its start. The last section found goes on to the end.
const SPLIT_CHARS: usize = 256 << 10;

/// What is known of a result after some of its bytes.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FeedState {
    /// Something is to go. When this first holds, the host starts again from the first byte and stores what it gets
    /// back.
    pub needs_archive: bool,
    /// The archive file differs from the output so far, so the exact output has to be stored too.
    pub is_altered: bool,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct OutputOutcome {
    /// None if the result stays as DSH made it.
    pub text: Option<String>,
    pub note: OutputNote,
}

enum Plan {
    /// The result stays as DSH made it.
    Stock,
    /// Nothing goes but what cleaning took.
    Whole,
    /// The text is within the limit, and its reports are shortened. With the bytes of its archive file.
    Shortened(Cut, Vec<u8>),
    /// The text is past the limit, and is read again.
    Cut(Cut),
}

pub struct Trim {
    settings: Settings,
    call: OutputCall,
    origin: Origin,
    limits: Limits,
    status: String,
    cleaner: Cleaner,
    cleaned: Identical,
    plan: Option<Plan>,
}

impl Trim {
    /// None for a result that is left alone.
    pub fn begin(settings: &Settings, call: OutputCall) -> Result<Option<Self>, Error> {
        if call.is_left_alone(settings)? {
            return Ok(None);
        }
        let status = status::ending(&call.logged).to_owned();
        let (origin, limits) = (call.origin(settings)?, call.limits(settings));
        let cleaner = Cleaner::new(settings, origin.noise);
        let cleaned = Identical::new(settings, origin.is_all_runs(), limits.whole.max(SPLIT_CHARS));
        Ok(Some(Self { settings: settings.clone(), call, origin, limits, status, cleaner, cleaned, plan: None }))
    }

    /// DSH's status lines at the end of the result. They are not fed.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// Takes the next bytes of the text. In the second pass, appends those of the archive file to `archived`.
    pub fn feed(&mut self, bytes: &[u8], last: bool, archived: &mut Vec<u8>) -> FeedState {
        match &mut self.plan {
            None => self.clean(bytes, last),
            Some(Plan::Stock | Plan::Whole) => {}
            Some(Plan::Shortened(_, whole)) => archived.append(whole),
            Some(Plan::Cut(cut)) => {
                archived.reserve(bytes.len());
                self.cleaner.feed(bytes, last, |line| cut.push(line, &self.origin, archived));
            }
        }
        let cut = if let Some(Plan::Cut(cut) | Plan::Shortened(cut, _)) = &self.plan { Some(cut) } else { None };
        FeedState { needs_archive: cut.is_some(), is_altered: cut.is_some_and(Cut::has_altered) }
    }

    fn clean(&mut self, bytes: &[u8], last: bool) {
        self.cleaner.feed(bytes, last, |line| self.cleaned.push(line));
        if last {
            self.cleaned.end_run();
        }
        if last || !self.cleaned.fits() {
            self.plan = Some(self.plan());
        }
    }

    fn plan(&mut self) -> Plan {
        let Self { settings, origin, limits, cleaned, .. } = self;
        let (text, length) = (cleaned.text(), chars(cleaned.text()));
        let is_past_limit = !cleaned.fits() || length + chars(&self.status) > limits.whole;
        if self.call.wants_text || text.is_empty() {
            return if is_past_limit { Plan::Stock } else { Plan::Whole };
        }
        if !is_past_limit && (length <= MIN_FOLDED_CHARS.min(limits.report) || limits.whole == usize::MAX) {
            return Plan::Whole;
        }
        let (mut lines, mut counted) = (0, 0);
        let parts = origin.parts(text, cleaned.fits()).into_iter().map(|part| {
            lines += text[std::mem::replace(&mut counted, part.start)..part.start].matches('\n').count();
            // The second pass sees identical lines one by one.
            (lines + if is_past_limit { cleaned.lines_gone_before(part.start) } else { 0 }, part)
        });
        let mut cut = Cut::new(parts.collect(), Budget::of(settings), *limits);
        if is_past_limit {
            self.cleaner = Cleaner::new(settings, origin.noise);
            return Plan::Cut(cut);
        }
        let mut archived = Vec::new();
        for line in text.split_inclusive('\n') {
            let (text, end) = line.strip_suffix('\n').map_or((line, End::Text), |text| (text, End::Newline));
            cut.push(CleanLine { text, end, is_exact: false }, origin, &mut archived);
        }
        let pays = || chars(&cut.body(origin, usize::MAX)) + MIN_FOLDED_CHARS.max(length / 10) <= length;
        if cut.has_long_report() || pays() { Plan::Shortened(cut, archived) } else { Plan::Whole }
    }

    pub fn finish(self, files: Option<StoredOutput>) -> Result<OutputOutcome, Error> {
        let was_folded =
            matches!(&self.plan, Some(Plan::Shortened(cut, _)) if !cut.has_long_report() && cut.has_report());
        let was_cut = files.is_some() && !was_folded;
        let text = match (self.plan, &files) {
            (Some(Plan::Cut(cut) | Plan::Shortened(cut, _)), Some(files)) => {
                Some(cut.render(&self.origin, files, &self.status))
            }
            (Some(Plan::Whole), _) => Some(format!("{}{}", self.cleaned.text(), self.status)),
            (Some(Plan::Stock), _) => None,
            _ => return Err(Error::OutOfOrder),
        };
        let logged = &self.call.logged;
        let to_beat = if self.call.is_previewed { chars(logged) } else { self.call.chars };
        let text = text.filter(|text| chars(text) < to_beat && !text.trim().is_empty());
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
            file: if text.is_some() { files.map(|files| files.file) } else { None },
        };
        Ok(OutputOutcome { text, note })
    }
}

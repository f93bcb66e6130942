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
mod status;
mod terminal;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::engine::parse;
use crate::settings::Settings;
use crate::{Reply, tokens};
use call::Call;
use cut::{Cut, Files};
use fold::Fold;
use normalize::Normalizer;
use shape::Shape;

/// Length as JavaScript and DSH count it, in UTF-16 units.
fn chars(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

#[derive(Deserialize)]
struct Begin {
    settings: Settings,
    call: Call,
}

#[derive(Deserialize)]
struct Chunk {
    last: bool,
}

/// The new text, if there is one, and its size beside what stock DSH would have logged.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    text: Option<String>,
    chars_in: i64,
    chars_out: i64,
    tokens_in: u64,
    tokens_out: u64,
    normalized: i64,
    folded: i64,
    cut: i64,
}

struct Trim {
    settings: Settings,
    call: Call,
    status: String,
    normalizer: Normalizer,
    fold: Fold,
    cut: Option<Cut>,
}

impl Trim {
    fn begin(Begin { settings, call }: Begin) -> Result<Option<Self>, String> {
        if call.is_left_alone(&settings)? {
            return Ok(None);
        }
        let status = status::ending(&call.logged).to_owned();
        let normalizer = Normalizer::new(&settings, call.source(&settings));
        let fold = Fold::new(&settings, call.limit(&settings).saturating_sub(chars(&status)));
        Ok(Some(Self { settings, call, status, normalizer, fold, cut: None }))
    }

    /// Whether the text so far needs no cut.
    fn fit(&mut self, bytes: &[u8], last: bool) -> bool {
        self.normalizer.feed(bytes, last, |line| self.fold.push(line));
        if last {
            self.fold.end_run();
        }
        self.fold.fits()
    }

    /// The next bytes of the archive file.
    fn cut(&mut self, bytes: &[u8], last: bool) -> Result<Reply, String> {
        let cut = match &mut self.cut {
            Some(cut) => cut,
            empty => {
                self.normalizer = Normalizer::new(&self.settings, self.call.source(&self.settings));
                let shape = Shape::of(self.fold.text(), self.call.may_be_file());
                empty.insert(Cut::new(&self.settings, shape)?)
            }
        };
        let mut archived = Vec::with_capacity(bytes.len());
        self.normalizer.feed(bytes, last, |line| cut.push(line, &mut archived));
        Ok(Reply { bytes: archived, ..Reply::of(&serde_json::json!({ "wrapped": cut.has_wrapped() }))? })
    }

    fn finish(self, files: Option<Files>) -> Result<Outcome, String> {
        let was_cut = self.cut.is_some();
        let text = match (self.cut, files) {
            (Some(cut), Some(files)) => cut.render(&files, &self.status, self.call.limit(&self.settings)),
            (None, _) if self.fold.fits() => format!("{}{}", self.fold.text(), self.status),
            _ => return Err("text cannot be cut before it is archived".into()),
        };
        let text = Some(text).filter(|text| chars(text) < self.call.chars && !text.trim().is_empty());
        let logged = &self.call.logged;
        // A text that is still longer than this goes on to DSH's own cut.
        let sent = text.as_ref().filter(|text| chars(text) < chars(logged)).unwrap_or(logged);
        let (chars_in, chars_out) = (chars(logged) as i64, chars(sent) as i64);
        let cut = if was_cut { chars_in - chars_out } else { 0 };
        let folded = (self.fold.saved() as i64).min(chars_in - chars_out - cut);
        Ok(Outcome {
            chars_in,
            chars_out,
            tokens_in: tokens::estimate(logged),
            tokens_out: tokens::estimate(sent),
            normalized: chars_in - chars_out - cut - folded,
            folded,
            cut,
            text,
        })
    }
}

#[derive(Default)]
pub(crate) struct Api(Option<Box<Trim>>);

impl Api {
    pub(crate) fn call(&mut self, operation: &str, json: &str, bytes: &[u8]) -> Result<Reply, String> {
        const NOT_BEGUN: &str = "no result is being trimmed";
        match operation {
            "begin" => {
                self.0 = Trim::begin(parse(json)?)?.map(Box::new);
                Reply::of(&self.0.as_ref().map(
                    |trim| serde_json::json!({ "status": trim.status, "mayCut": trim.settings.max_inline_chars > 0 }),
                ))
            }
            "fit" => Reply::of(&self.0.as_mut().ok_or(NOT_BEGUN)?.fit(bytes, parse::<Chunk>(json)?.last)),
            "cut" => self.0.as_mut().ok_or(NOT_BEGUN)?.cut(bytes, parse::<Chunk>(json)?.last),
            "finish" => Reply::of(&self.0.take().ok_or(NOT_BEGUN)?.finish(parse(json)?)?),
            _ => Err(format!("the core has no operation {operation:?}")),
        }
    }
}

//! Takes a text in hand through the Output stage in one go, for `dsh-diet preview` and the forecast.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::dsh::recovery::SHIPPED_INLINE_CHARS;
use crate::dsh::status;
use crate::error::Error;
use crate::output::{Call, Files, Outcome, Request, Trim};
use crate::settings::{Settings, SettingsPatch};
use crate::text::clip::{chars, end_of, start_of};
use crate::text::tokens;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewRequest {
    settings: SettingsPatch,
    tool: String,
    command: String,
    exit_code: i64,
    output: String,
}

#[derive(Serialize, TS)]
pub struct TextSize {
    chars: usize,
    tokens: u64,
}

#[derive(Serialize, TS)]
pub struct Preview {
    text: String,
    printed: TextSize,
    stock: TextSize,
    sent: TextSize,
}

impl TextSize {
    fn of(text: &str) -> Self {
        Self { chars: chars(text), tokens: tokens::estimate(text) }
    }
}

/// `file` is the path that a notice names. None for a result that is left alone.
pub fn trim_text(settings: Settings, call: Call, text: &str, file: &str) -> Result<Option<Outcome>, Error> {
    let call = Call { logged: as_on_stock(text), chars: chars(text), ..call };
    let Some(mut trim) = Trim::begin(Request { settings, call })? else { return Ok(None) };
    let body = &text.as_bytes()[..text.len() - trim.begun().status.len()];
    if trim.fit(body, true) {
        return trim.finish(None).map(Some);
    }
    trim.cut(body, true, &mut Vec::new())?;
    trim.finish(Some(Files { file: file.into(), unwrapped: None })).map(Some)
}

/// The two ends, of a text that DSH would cut.
fn as_on_stock(text: &str) -> String {
    let half = SHIPPED_INLINE_CHARS / 2;
    if text.chars().count() <= SHIPPED_INLINE_CHARS {
        text.into()
    } else {
        [start_of(text, half), end_of(text, half)].concat()
    }
}

pub fn preview(
    PreviewRequest { settings, tool, command, exit_code, output }: PreviewRequest,
) -> Result<Preview, Error> {
    let printed = status::with_exit_code(output, exit_code);
    let call = Call { tool, arguments: json!({ "command": command }), ..Call::default() };
    let outcome = trim_text(Settings::resolve(&settings, None)?, call, &printed, "")?;
    let stock = as_on_stock(&printed);
    let text = outcome.and_then(|outcome| outcome.text).unwrap_or_else(|| stock.clone());
    Ok(Preview { printed: TextSize::of(&printed), stock: TextSize::of(&stock), sent: TextSize::of(&text), text })
}

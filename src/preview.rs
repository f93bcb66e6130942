//! Takes a text in hand through the Output stage in one go, for `dsh-diet preview` and the forecast.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::dsh::recovery::SHIPPED_INLINE_CHARS;
use crate::dsh::status;
use crate::error::Error;
use crate::output::{OutputCall, StoredOutput};
use crate::session::results::{OutputChunk, OutputEnd, OutputStart};
use crate::session::{Session, Surroundings};
use crate::settings::SettingsPatch;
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

/// Makes the calls that the host makes. `file` is the path that a notice names. None if the text stays as it is.
pub fn trim_text(
    session: &mut Session,
    call_id: &str,
    call: OutputCall,
    text: &str,
    file: &str,
    time: u64,
) -> Result<Option<String>, Error> {
    let call = OutputCall { logged: as_on_stock(text), chars: chars(text), ..call };
    let id = || call_id.to_owned();
    let Some(begun) = session.begin_output(OutputStart { id: id(), call_id: id(), call })? else { return Ok(None) };
    let body = &text.as_bytes()[..text.len() - begun.status.len()];
    let mut feed = || session.feed_output(OutputChunk { id: id(), last: true }, body, &mut Vec::new());
    let mut files = None;
    if feed()?.needs_archive {
        feed()?;
        files = Some(StoredOutput { file: file.into(), unwrapped: None });
    }
    Ok(session.finish_output(OutputEnd { id: id(), time, files })?.outcome.text)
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
    let call = OutputCall { tool, arguments: json!({ "command": command }), ..OutputCall::default() };
    let mut session = Session::default();
    session.configure(Surroundings { global: settings, ..Surroundings::default() })?;
    let stock = as_on_stock(&printed);
    let text = trim_text(&mut session, "", call, &printed, "", 0)?.unwrap_or_else(|| stock.clone());
    Ok(Preview { printed: TextSize::of(&printed), stock: TextSize::of(&stock), sent: TextSize::of(&text), text })
}

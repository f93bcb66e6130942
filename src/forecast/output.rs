//! Takes a logged result through the Output stage in one go.

use serde_json::Value;

use crate::output::{Call, Files, Outcome, Request, Trim};
use crate::settings::Settings;
use crate::text::clip::chars;

/// None for a result that is left alone.
pub fn trim_text(
    settings: &Settings,
    tool: &str,
    arguments: Value,
    text: &str,
    file: &str,
) -> Result<Option<Outcome>, String> {
    let call = Call {
        tool: tool.into(),
        arguments,
        nested: false,
        job: None,
        archive_dir: String::new(),
        logged: text.into(),
        is_previewed: false,
        chars: chars(text),
    };
    let Some(mut trim) = Trim::begin(Request { settings: settings.clone(), call })? else { return Ok(None) };
    let body = &text.as_bytes()[..text.len() - trim.begun().status.len()];
    if trim.fit(body, true) {
        return trim.finish(None).map(Some);
    }
    trim.cut(body, true, &mut Vec::new())?;
    trim.finish(Some(Files { file: file.into(), unwrapped: None })).map(Some)
}

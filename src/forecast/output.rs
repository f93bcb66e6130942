//! Takes a logged result through the Output stage in one go.

use crate::dsh::message::Block;
use crate::output::{Call, Files, Outcome, Request, Trim};
use crate::session::results::ResultContext;
use crate::text::clip::chars;

/// None for a result that is left alone.
pub fn trim_text(context: &ResultContext, call: &Block, text: &str, file: &str) -> Result<Option<Outcome>, String> {
    let call = Call {
        tool: call.tool.to_string(),
        arguments: serde_json::from_str(&call.text).unwrap_or_default(),
        logged: text.into(),
        chars: chars(text),
        wants_text: context.wants_text,
        ..Call::default()
    };
    let Some(mut trim) = Trim::begin(Request { settings: context.settings.clone(), call })? else { return Ok(None) };
    let body = &text.as_bytes()[..text.len() - trim.begun().status.len()];
    if trim.fit(body, true) {
        return trim.finish(None).map(Some);
    }
    trim.cut(body, true, &mut Vec::new())?;
    trim.finish(Some(Files { file: file.into(), unwrapped: None })).map(Some)
}

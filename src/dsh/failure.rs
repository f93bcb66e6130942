//! What DSH's codes for a failed request say of its cause.

use serde::Deserialize;
use ts_rs::TS;

pub const EMPTY_RESPONSE: &str = "EMPTY_RESPONSE";

#[derive(Deserialize, TS)]
pub struct RequestFailure {
    pub code: String,
    #[serde(default)]
    #[ts(as = "Option<String>", optional)]
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The request's form was found wrong.
    Refused,
    /// The code also stands for faults that pass.
    PerhapsRefused,
    Overflow,
    /// Such as a busy server, or `CONTENT_REFUSED`, which is about what was said and not how.
    Other,
}

impl RequestFailure {
    pub fn cause(&self) -> Cause {
        match &*self.code {
            "HTTP_422" | "UNSUPPORTED_CONTENT" => Cause::Refused,
            // On pi-ai's routes the status is only in the text.
            "PI_AI_ERROR" if self.message.starts_with("422") => Cause::Refused,
            "INVALID_REQUEST" | "PI_AI_ERROR" => Cause::PerhapsRefused,
            "CONTEXT_WINDOW_EXCEEDED" => Cause::Overflow,
            _ => Cause::Other,
        }
    }
}

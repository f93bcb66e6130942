//! The archive files that swept text goes to. The core names and fills them; the host writes them.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::conversation::{Block, BlockKind};
use super::record::Rule;

/// DSH's `read` cuts a line after this many UTF-16 units.
const READ_LINE_LIMIT: usize = 2000;
/// The model pays for every path, and 48 bits make a collision unlikely among a million files.
const NAME_BYTES: usize = 6;

/// An archive file with its line for the index.
#[derive(Serialize)]
pub struct Original {
    pub text: String,
    pub kind: Rule,
    pub turn: usize,
    pub step: usize,
    pub tool: String,
    pub summary: String,
}

/// A block's text. A call's arguments are written out, since JSON would put a whole script on one escaped line.
pub fn plain_text(block: &Block) -> Cow<'_, str> {
    let arguments =
        (block.kind == BlockKind::ToolCall).then(|| serde_json::from_str::<Map<String, Value>>(&block.text).ok());
    let Some(arguments) = arguments.flatten() else { return Cow::Borrowed(&block.text) };
    let line = |(name, value): (&String, &Value)| match value {
        Value::String(text) => format!("{name}: {text}"),
        other => format!("{name}: {other}"),
    };
    arguments.iter().map(line).collect::<Vec<_>>().join("\n").into()
}

/// Breaks lines that `read` would cut. A line that fills the limit goes on in the next one, so the text can be rejoined.
pub fn readable(text: &str) -> String {
    let mut wrapped = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.len() < READ_LINE_LIMIT - 1 {
            wrapped.push_str(line);
            continue;
        }
        let mut width = 0;
        for character in line.chars() {
            if width >= READ_LINE_LIMIT - 1 {
                wrapped.push('\n');
                width = 0;
            }
            wrapped.push(character);
            width += character.len_utf16();
        }
    }
    wrapped
}

pub fn file_name(readable: &str) -> String {
    let hex: String = Sha256::digest(readable)[..NAME_BYTES].iter().map(|byte| format!("{byte:02x}")).collect();
    hex + ".txt"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_are_broken_between_characters() {
        let text = format!("short\r\nx{}\nend", "🧪".repeat(3000));
        let wrapped = readable(&text);
        assert!(wrapped.lines().all(|line| line.encode_utf16().count() <= READ_LINE_LIMIT));
        assert_eq!(wrapped.replace('\n', ""), text.replace('\n', ""));
        assert!(wrapped.starts_with("short\r\nx🧪"));
    }

    #[test]
    fn a_file_is_named_by_its_sha256() {
        assert_eq!(file_name("abc"), "ba7816bf8f01.txt");
    }
}

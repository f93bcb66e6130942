//! Breaks lines that are too long for DSH's `read`, so that the model can fetch all of an archive file.
//!
//! Swept text is wrapped by `readable`, whose result can never change: records name files by its hash. Output that was
//! cut is wrapped at `wrap_point`, into shorter rows that a marker can name.

use super::clip::boundary_before;
use crate::dsh::frame::READ_LINE_LIMIT;

/// A wrapped row has between this many bytes and twice as many.
pub const WRAP_BYTES: usize = 800;

/// Breaks lines that `read` would cut. A line that fills the limit goes on in the next one, so the text can be
/// rejoined.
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

/// Prefers a comma or space outside quotes, which keeps JSON valid, then any space, which keeps words whole for grep.
pub fn wrap_point(text: &str, is_quoted: &mut bool) -> usize {
    let end = boundary_before(text, 2 * WRAP_BYTES - 1);
    let (mut is_escaped, mut space) = (false, None);
    for (at, &byte) in text.as_bytes()[..end].iter().enumerate() {
        *is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        if at >= WRAP_BYTES && matches!(byte, b',' | b' ') {
            if !*is_quoted {
                return at + 1;
            }
            space = Some(at + 1);
        }
    }
    // Any space that is left lies in the quotes that were open when the search began.
    *is_quoted |= space.is_some();
    space.unwrap_or(end - usize::from(is_escaped))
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
}

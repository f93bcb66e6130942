//! The lines that DSH's own tools put around the text of a result.

use super::status;

/// `read` cuts a line after this many UTF-16 units.
pub const READ_LINE_LIMIT: usize = 2000;

fn is_partial_footer(line: &str) -> bool {
    ["(Showing ", "(Output capped", "(Full grep result", "(The complete result"]
        .iter()
        .any(|start| line.starts_with(start))
}

/// Whether a line says how much of a file or a listing stands above it.
pub fn is_footer(line: &str) -> bool {
    line.starts_with("(End of file") || is_partial_footer(line)
}

/// For a result of `grep` or `glob` that shows a part, whether its footer names a file with all of it.
pub fn has_saved_search(text: &str) -> Option<bool> {
    let footer = text.lines().next_back().filter(|last| is_partial_footer(last))?;
    Some(!footer.contains("could not be saved"))
}

/// Whether a result's footer says that there is more.
pub fn shows_a_part(text: &str) -> bool {
    text.lines().rev().take(2).any(is_partial_footer)
}

/// Whether `read`, `write`, `grep` or `glob` wrote this line to say what the result is, and how much of it is shown.
fn is_envelope(line: &str) -> bool {
    let is_count = |rest: &str| rest.starts_with(|first: char| first.is_ascii_digit()) && rest.contains(" match");
    matches!(line, "<content>" | "</content>" | "<type>file</type>" | "<type>directory</type>")
        || line.starts_with("<path>") && line.ends_with("</path>")
        || is_footer(line)
        || line.strip_prefix("Found ").is_some_and(is_count)
}

/// Whether a line is a tool's own, and no part of the text that it fetched.
pub fn is_frame(line: &str) -> bool {
    // Nearly every line is ruled out by its first byte.
    matches!(line.bytes().next(), Some(b'<' | b'(' | b'[' | b'F' | b'T'))
        && (is_envelope(line) || status::is_status(line) || status::is_divider(line))
}

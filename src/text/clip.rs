//! Measures text, and takes its start or its end without cutting a character.

/// Length as JavaScript and DSH count it, in UTF-16 units.
pub fn chars(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

/// Whether a text has at least `count` characters.
pub fn has_chars(text: &str, count: usize) -> bool {
    // Counting is left for the few texts whose length in bytes does not settle it.
    text.len() >= count && (text.len() >= count * 4 || text.chars().count() >= count)
}

/// The last character boundary at or before byte `at`.
pub fn boundary_before(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// The first `max` characters.
pub fn start_of(text: &str, max: usize) -> &str {
    text.char_indices().nth(max).map_or(text, |(end, _)| &text[..end])
}

/// The last `max` characters.
pub fn end_of(text: &str, max: usize) -> &str {
    text.char_indices().rev().take(max).last().map_or("", |(start, _)| &text[start..])
}

/// What stands before the first space, and after it. Words are short, so this beats a search that has to be set up.
pub fn first_word(text: &str) -> (&str, &str) {
    text.bytes().position(|byte| byte == b' ').map_or((text, ""), |space| (&text[..space], &text[space + 1..]))
}

/// With one space for each run of whitespace, and none at the ends.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first line with any text in it, cut to `max` characters.
pub fn headline(text: &str, max: usize) -> String {
    let text = text.trim();
    let start = start_of(text.lines().next().unwrap_or_default(), max);
    let printable = start.replace(char::is_control, " ");
    if start.len() < text.len() { printable.trim_end_matches(['.', ' ']).to_owned() + "…" } else { printable }
}

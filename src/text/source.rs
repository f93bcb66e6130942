//! Tells source code from other text, whichever tool showed it.

use super::labels::{self, Labels};

/// Fewer lines of code than this are a quotation in a message, such as a stack frame.
const MIN_CODE_LINES: usize = 8;
/// Comments, strings and closing words are no evidence either way, so source may have as few as one in this many.
const LINES_PER_CODE_LINE: usize = 4;
const OPENING_WORDS: &str = "def class import from return if elif else for while with try except fn func function let \
    const var pub use package public private protected static export async await struct impl #include #define";

/// Whether a line, without its number, reads as a statement or a declaration in a common language.
pub fn is_code(line: &str) -> bool {
    let text = line.trim_start_matches(['+', '-']).trim();
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    let opens = || OPENING_WORDS.split_ascii_whitespace().any(|word| word == first.trim_end_matches(':'));
    let is_name = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.[]'\"".contains(&byte));
    text.ends_with([';', '{', '}', '(', '['])
        || (text.ends_with([':', ')', ']']) || rest.contains(['=', '(', '_'])) && opens()
        || is_name(first) && ["= ", ":= ", "+= "].iter().any(|sign| rest.starts_with(sign))
        || text.ends_with(')') && text.split_once('(').is_some_and(|(callee, _)| !callee.is_empty() && is_name(callee))
}

/// Whether a good part of a text is code.
pub fn has_source(text: &str) -> bool {
    let lines = text.lines().map(|raw| labels::Line::parse(raw, Labels::Tight).body);
    let filled = lines.filter(|line| !line.trim().is_empty());
    let (all, code) = filled.fold((0, 0), |(all, code), line| (all + 1, code + usize::from(is_code(line))));
    code >= MIN_CODE_LINES && code * LINES_PER_CODE_LINE >= all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_told_from_reports_and_prose() {
        let python = "def total(items):\n    \"\"\"Adds up.\"\"\"\n    count = 0\n    return sum(items)\n";
        let numbered = "12: fn main() {\r\n13:     run();\r\n14: }\r\n";
        let report = "tests/test_a.py::test_one PASSED [ 10%]\n   Compiling serde v1.0 (registry)\n";
        let prose = "if you like, read on\nThe plan (see above) has three parts:\n";
        assert_eq!(
            [python, numbered, report, prose].map(|text| has_source(&text.repeat(5))),
            [true, true, false, false]
        );
        assert!(!has_source(python));
    }
}

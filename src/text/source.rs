//! Tells source code from other text, whichever tool showed it.

use super::clip::first_word;
use super::labels::{self, LabelledLine, Labels};

/// Fewer lines of code than this are a quotation in a message, such as a stack frame.
const MIN_CODE_LINES: usize = 8;
/// Comments, strings and closing words are no evidence either way, so source may have as few as one in this many.
const LINES_PER_CODE_LINE: usize = 4;
#[rustfmt::skip]
const OPENING_WORDS: [&str; 33] = [
    "def", "class", "import", "from", "return", "if", "elif", "else", "for", "while", "with", "try", "except", "fn",
    "func", "function", "let", "const", "var", "pub", "use", "package", "public", "private", "protected", "static",
    "export", "async", "await", "struct", "impl", "#include", "#define",
];

/// Whether a line, without its number, reads as a statement or a declaration in a common language.
pub fn is_code(line: &str) -> bool {
    let text = line.trim_start_matches(['+', '-']).trim();
    let (first, rest) = first_word(text);
    let is_in_name =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'[' | b']' | b'\'' | b'"');
    let name = first.bytes().take_while(is_in_name).count();
    text.ends_with([';', '{', '}', '(', '['])
        || OPENING_WORDS.contains(&first.trim_end_matches(':'))
            && (text.ends_with([':', ')', ']']) || rest.contains(['=', '(', '_']))
        || name == first.len() && ["= ", ":= ", "+= "].iter().any(|sign| rest.starts_with(sign))
        || text.ends_with(')') && name > 0 && text[name..].starts_with('(')
}

/// Whether a good part of a text is code.
pub fn has_source(text: &str) -> bool {
    is_largely_code(&labels::parse_all(text, Labels::Tight))
}

pub fn is_largely_code(lines: &[LabelledLine]) -> bool {
    let filled = lines.iter().map(|line| line.body).filter(|line| !line.trim().is_empty());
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

//! Estimates DeepSeek tokens from character classes. Characters / 4 is wrong by half on Chinese and on logs.

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Punctuation,
    Other,
}

// Hundredths of a token, so that every core adds up the same integers.
const LETTER_RUN: u64 = 46;
const LETTER: u64 = 11;
const DIGIT_TRIPLE: u64 = 99;
const PUNCTUATION_RUN: u64 = 125;
const NEWLINE: u64 = 50;
const HAN: u64 = 51;
const OTHER_NON_ASCII: u64 = 140;

/// About how many tokens `text` takes.
pub fn estimate(text: &str) -> u64 {
    let (mut total, mut previous, mut digits) = (0, Class::Other, 0_u32);
    for byte in text.bytes() {
        let (class, cost) = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => (Class::Letter, LETTER + LETTER_RUN * u64::from(previous != Class::Letter)),
            b'0'..=b'9' => {
                digits = if previous == Class::Digit { (digits + 1) % 3 } else { 0 };
                (Class::Digit, DIGIT_TRIPLE * u64::from(digits == 0))
            }
            b'!'..=b'~' => (Class::Punctuation, PUNCTUATION_RUN * u64::from(previous != Class::Punctuation)),
            b'\n' => (Class::Other, NEWLINE),
            // The first bytes of U+4000 to U+9FFF in UTF-8.
            0xE4..=0xE9 => (Class::Other, HAN),
            0xC0.. => (Class::Other, OTHER_NON_ASCII),
            _ => (Class::Other, 0),
        };
        total += cost;
        previous = class;
    }
    total.div_ceil(100)
}

#[cfg(test)]
mod tests {
    use super::estimate;

    #[test]
    fn dense_text_costs_more_than_a_quarter_of_its_characters() {
        assert_eq!(estimate(&"上下文".repeat(100)), 153);
        assert_eq!(estimate("2026-12-25"), 7);
        assert_eq!(estimate(""), 0);
    }
}

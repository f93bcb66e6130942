//! Estimates DeepSeek tokens from character classes. Characters / 4 is wrong by half on Chinese and on logs.

// Fitted to DeepSeek V3's tokenizer on source, prose, logs and Chinese. They are hundredths of a token, so that every
// core adds up the same integers.
const LETTER_RUN: u8 = 46;
const LETTER: u8 = 11;
const DIGIT_TRIPLE: u8 = 99;
const PUNCTUATION_RUN: u8 = 125;
const NEWLINE: u8 = 50;
const HAN: u8 = 51;
const OTHER_NON_ASCII: u8 = 140;

/// The cost of a byte, given the one before it. It has no branches, so that many bytes are taken at once.
#[inline(always)]
fn cost(previous: u8, byte: u8) -> u8 {
    let starts_run = |is_in_run: fn(&u8) -> bool| u8::from(is_in_run(&byte) & !is_in_run(&previous));
    // The first bytes of U+4000 to U+9FFF in UTF-8.
    let is_han = (0xE4..=0xE9).contains(&byte);
    LETTER * u8::from(byte.is_ascii_alphabetic())
        + LETTER_RUN * starts_run(u8::is_ascii_alphabetic)
        + DIGIT_TRIPLE * starts_run(u8::is_ascii_digit)
        + PUNCTUATION_RUN * starts_run(u8::is_ascii_punctuation)
        + NEWLINE * u8::from(byte == b'\n')
        + HAN * u8::from(is_han)
        + OTHER_NON_ASCII * u8::from((byte >= 0xC0) & !is_han)
}

/// Numbers are cut into threes. This counts the pieces after each one's first.
fn later_triples(bytes: &[u8]) -> u64 {
    let (mut triples, mut at) = (0, 3);
    // A run of four digits covers one of every fourth byte.
    while let Some(byte) = bytes.get(at) {
        if byte.is_ascii_digit() {
            let before = bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let after = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            triples += (before + after - 1) as u64 / 3;
            at += after;
        }
        at += 4;
    }
    triples
}

/// About how many tokens `text` takes.
pub fn estimate(text: &str) -> u64 {
    /// A build for size uses vector instructions only in loops of a fixed length.
    const LANES: usize = 32;
    let bytes = text.as_bytes();
    let Some((&first, rest)) = bytes.split_first() else { return 0 };
    let (blocks, tail) = rest.as_chunks::<LANES>();
    let mut of_rest = 0;
    for (before, block) in bytes.as_chunks::<LANES>().0.iter().zip(blocks) {
        of_rest += u64::from((0..LANES).map(|at| u16::from(cost(before[at], block[at]))).sum::<u16>());
    }
    let before_tail = &bytes[rest.len() - tail.len()..];
    of_rest += before_tail.iter().zip(tail).map(|(&previous, &byte)| u64::from(cost(previous, byte))).sum::<u64>();
    (u64::from(cost(b' ', first)) + of_rest + u64::from(DIGIT_TRIPLE) * later_triples(bytes)).div_ceil(100)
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

    #[test]
    fn a_number_takes_a_token_for_each_three_digits_wherever_it_stands() {
        for (indent, digits) in (250..260).chain(0..5).flat_map(|indent| (1..12).map(move |digits| (indent, digits))) {
            let text = " ".repeat(indent) + &format!("{} ", "7".repeat(digits)).repeat(3);
            assert_eq!(estimate(&text), 3 * digits.div_ceil(3) as u64, "{text}");
        }
    }
}

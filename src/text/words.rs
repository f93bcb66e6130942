//! Splits a line into words. Chinese has no spaces, so there a word also ends where the script changes.

pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}')
}

/// The words between `separators`, which are ASCII, and Chinese punctuation.
pub fn split<'a>(mut text: &'a str, separators: &'static str) -> impl Iterator<Item = &'a str> {
    let separates = move |next: char| match next {
        '0'..='9' | 'a'..='z' | 'A'..='Z' => false,
        _ if next.is_ascii() => separators.as_bytes().contains(&(next as u8)),
        _ => "，。：；、！？（）【】".contains(next),
    };
    std::iter::from_fn(move || {
        text = text.trim_start_matches(separates);
        let starts_with_han = is_han(text.chars().next()?);
        let end = text.find(|next| separates(next) || is_han(next) != starts_with_han);
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        Some(word)
    })
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    split(text, " \t\r")
}

/// Whether a word is a number, a path or an identifier, and so no ordinary word.
pub fn is_name(word: &str) -> bool {
    word.trim_end_matches(['.', ':']).bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'/' | b'\\' | b'.' | b'_'))
}

#[cfg(test)]
mod tests {
    #[test]
    fn chinese_words_end_at_numbers_letters_and_punctuation() {
        let words: Vec<_> = super::words("INFO 订单12已支付，接口/api/a：未通过").collect();
        assert_eq!(words, ["INFO", "订单", "12", "已支付", "接口", "/api/a", "未通过"]);
    }
}

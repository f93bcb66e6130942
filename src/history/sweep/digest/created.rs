//! What a command says that it made: ids, addresses and tickets. Running it again to see them would make another.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::text::labels::LabelledLine;
use crate::text::signal::pattern;

/// More than this are a listing, and not news.
const MAX_HANDLES: usize = 6;
/// A longer one is data, such as a signed URL.
const MAX_HANDLE_BYTES: usize = 300;

/// A UUID, a URL, a ticket's key, or a value that is called an id.
static HANDLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b | \bhttps?://[\w.~:/?\#@!$&*+=%-]*[\w/=]
        | \b[A-Z][A-Z0-9]{1,9}-[1-9]\d{0,5}\b | (?:\b[Ii]d|\bID|_id|[a-z]Id)"?\ ?[:=]\ ?"?[\w-]*\d[\w-]*"#,
    )
});
/// These have the form of a ticket's key.
const STANDARDS: [&str; 7] = ["UTF-", "SHA-", "ISO-", "AES-", "RFC-", "GPL-", "BSD-"];

static SAYS_MADE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i:creat|deploy|publish|opened|submit|releas|version|\bid\b|\burl\b) | 创建 | 部署 | 发布 | 提交")
});

/// Each handle with its line, in order. Of many, those on a line that speaks of making something, from both ends.
pub fn handles<'a>(lines: impl Iterator<Item = (usize, &'a LabelledLine<'a>)>) -> Vec<(usize, &'a str)> {
    let in_line = |(at, line): (usize, &'a LabelledLine<'a>)| {
        let says_made = SAYS_MADE.is_match(line.raw.as_bytes());
        HANDLE.find_iter(line.raw.as_bytes()).map(move |found| (at, &line.raw[found.range()], says_made))
    };
    let mut found: Vec<_> = lines.flat_map(in_line).collect();
    found.retain(|(_, text, _)| text.len() <= MAX_HANDLE_BYTES && !STANDARDS.iter().any(|it| text.starts_with(it)));
    if found.len() > MAX_HANDLES {
        found.retain(|&(_, _, says_made)| says_made);
    }
    if found.len() > MAX_HANDLES {
        found.drain(MAX_HANDLES / 2..found.len() - MAX_HANDLES / 2);
    }
    found.into_iter().map(|(at, text, _)| (at, text)).collect()
}

//! What a person typed after `/diet`.

use serde::Serialize;
use ts_rs::TS;

use crate::sentence::{Sentence, say};
use crate::text::clip::headline;

/// The files that `/diet find` lists: about a screenful.
pub const MAX_HITS: usize = 20;
/// How much of a mistaken word a refusal repeats.
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Debug, PartialEq)]
pub enum Command {
    Summary,
    Details,
    Settings,
    Help,
    Switch(bool),
    Now {
        insists: bool,
    },
    Resume,
    Reset,
    /// Without a name, it tells the level.
    Level(String),
    /// No text clears the option.
    Set {
        name: String,
        text: String,
    },
    Host(Errand),
}

/// What only the host can do for a command.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Errand {
    Find { text: String, limit: usize },
    Purge { all: bool },
    Overview,
}

fn split(text: &str, is_separator: fn(char) -> bool) -> (&str, &str) {
    text.split_once(is_separator).map_or((text, ""), |(word, rest)| (word, rest.trim_start_matches(is_separator)))
}

fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix(['"', '\'', '“']).and_then(|text| text.strip_suffix(['"', '\'', '”']));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(text)
}

pub fn parse(line: &str) -> Result<Command, Sentence> {
    let (word, rest) = split(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'), char::is_whitespace);
    let word = word.to_lowercase();
    let usage = |example: &str| Err(say!("usage", example = example));
    let plain = match (word.as_str(), rest) {
        ("set", _) => {
            return match split(rest, |c| c.is_whitespace() || c == '=') {
                (_, "") => usage("set keepRecentSteps 20"),
                (name, text) => Ok(Command::Set { name: name.into(), text: text.into() }),
            };
        }
        ("unset", "") => return usage("unset keepRecentSteps"),
        ("unset", name) => return Ok(Command::Set { name: name.into(), text: String::new() }),
        ("level", name) => return Ok(Command::Level(name.into())),
        ("find", "") => return usage("find connection refused"),
        ("find", text) => return Ok(Command::Host(Errand::Find { text: unquoted(text).into(), limit: MAX_HITS })),
        ("purge", all) if all.eq_ignore_ascii_case("all") => return Ok(Command::Host(Errand::Purge { all: true })),
        ("purge", _) => Command::Host(Errand::Purge { all: false }),
        ("all", _) => Command::Host(Errand::Overview),
        ("", _) => Command::Summary,
        ("details", _) => Command::Details,
        ("settings", _) => Command::Settings,
        ("help", _) => Command::Help,
        ("on", _) => Command::Switch(true),
        ("off", _) => Command::Switch(false),
        ("now", rest) if rest.eq_ignore_ascii_case("anyway") => return Ok(Command::Now { insists: true }),
        ("now", _) => Command::Now { insists: false },
        ("resume", _) => Command::Resume,
        ("reset", _) => Command::Reset,
        _ => {
            return Err(say!("unknownCommand", word = headline(&word, MAX_QUOTED_CHARS)));
        }
    };
    if rest.is_empty() {
        return Ok(plain);
    }
    Err(say!("extraWords", word = word, rest = headline(rest, MAX_QUOTED_CHARS)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letter_case_spaces_and_quotes_do_not_matter() {
        assert_eq!(parse("\u{feff} OFF\r\n"), Ok(Command::Switch(false)));
        assert_eq!(parse("Purge\u{3000}ALL"), Ok(Command::Host(Errand::Purge { all: true })));
        assert_eq!(parse("set a = b=c"), Ok(Command::Set { name: "a".into(), text: "b=c".into() }));
        assert_eq!(parse("find “价格 A”"), Ok(Command::Host(Errand::Find { text: "价格 A".into(), limit: MAX_HITS })));
    }

    #[test]
    fn what_is_nearly_a_command_is_none() {
        for line in ["of", "reset all", "off now", "purge everything", "all sessions", "set timing", "unset", "find"] {
            assert!(parse(line).unwrap_err().text.starts_with("Nothing changed"), "{line}");
        }
    }
}

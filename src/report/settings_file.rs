//! The mistakes in our row of DSH's settings file, each with its line.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::sentence::{Sentence, say};
use crate::settings::{self, SettingsPatch};

#[derive(Deserialize, TS)]
pub struct SettingsFile {
    pub path: String,
    pub text: String,
    /// The id of our row.
    pub row: String,
    /// Its `config`, as DSH read it. A slip can make that anything.
    #[ts(type = "unknown")]
    pub config: Value,
}

impl SettingsFile {
    /// The lines of our row that start with a word and a colon: each one's number, that word, and what follows.
    fn keyed_lines(&self) -> Vec<(usize, &str, &str)> {
        let lines: Vec<_> = self.text.trim_start_matches('\u{feff}').lines().zip(1..).collect();
        let is_id = |(line, _): &(&str, usize)| {
            let words =
                line.split(|c: char| c.is_whitespace() || "'\",{}:".contains(c)).filter(|word| !word.is_empty());
            !line.trim_start().starts_with('#')
                && words.collect::<Vec<_>>().windows(2).any(|pair| pair == ["id", &self.row])
        };
        let rows = lines.chunk_by(|_, (next, _)| !next.starts_with('-')).filter(|row| row.iter().any(is_id));
        let keyed = rows.flatten().filter_map(|&(line, number)| {
            let (key, rest) = line.trim().split_once([':', '：'])?;
            Some((number, key, rest))
        });
        keyed.collect()
    }

    pub fn mistakes(&self) -> Vec<Sentence> {
        let (lines, mut config) = (self.keyed_lines(), self.config.as_object().cloned().unwrap_or_default());
        let at = |name: &str, cause: Sentence| {
            let line = lines.iter().rfind(|(_, key, _)| *key == name).map(|(number, ..)| format!(":{number}"));
            let place = format!("{}{}", self.path, line.unwrap_or_default());
            say!("settingsMistake", place = place, cause = cause.text).caused_by(cause)
        };
        let is_stray =
            |key: &str| !config.contains_key(key) && settings::describe().iter().any(|option| option.name == key);
        let strays = lines.iter().filter(|(_, key, _)| is_stray(key)).map(|&(_, key, rest)| {
            match rest.starts_with(' ') || rest.is_empty() {
                true => at(key, say!("wrong.depth", option = key)),
                false => at(key, say!("wrong.colon", option = key)),
            }
        });
        let strays: Vec<_> = strays.collect();
        // Only DSH can work out an expression.
        config.retain(|_, value| value.get("__jsExpr").is_none());
        let wrong = SettingsPatch(config).sorted_out().1.into_iter().map(|(name, cause)| at(&name, cause));
        strays.into_iter().chain(wrong).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_slip_is_named_with_its_line() {
        for (lines, config, expected) in [
            ("    level:careful", json!("level:careful"), "level needs a plain colon and a space after it"),
            ("    level：careful", json!("level：careful"), "level needs a plain colon and a space after it"),
            ("  level: careful", json!(null), "level must be indented under config"),
            ("    prices:\n      a: 1", json!({"prices": {"a": 1}}), r#"prices must be a list of names, not {"a":1}"#),
        ] {
            let text =
                format!("\u{feff}# level: lean\n- id: 'dsh-diet'\n  config:\n{lines}\n- id: other\n  trace: 1\n");
            let file =
                SettingsFile { path: "f".into(), text: text.replace('\n', "\r\n"), row: "dsh-diet".into(), config };
            let said: Vec<_> = file.mistakes().into_iter().map(|mistake| mistake.text).collect();
            assert_eq!(said, [format!("Diet ignores f:4: {expected}")]);
        }
    }
}

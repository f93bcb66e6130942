//! What a person would lose if DSH wrote our row of its settings file: it drops comments, and options that we refuse.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::notice::Notice;
use crate::say;
use crate::settings::{Settings, SettingsPatch};

#[derive(Deserialize, TS)]
pub struct SettingsFile {
    pub path: String,
    pub text: String,
    /// The id of our row.
    pub row: String,
    /// Its options, as DSH read them.
    pub config: SettingsPatch,
}

#[derive(Serialize, TS)]
pub struct SettingsFileRisks {
    pub mistake: Option<Notice>,
    pub comments: Option<Notice>,
}

pub fn risks(SettingsFile { path, text, row, mut config }: SettingsFile) -> SettingsFileRisks {
    // An object is an expression, which only DSH can work out.
    config.0.retain(|_, value| !value.is_object());
    let mistake = Settings::resolve(&config, None).err().map(|cause| {
        say!(
            "settingsMistake",
            "Diet's block in {path} has a mistake, so the last good settings hold, and none can be saved for all sessions: {cause}",
            path = path,
            cause = cause,
        )
    });
    let comments = has_comments(&text, &row).then(|| {
        say!("commentsWouldGo", "Saving makes DSH delete the comments in Diet's block of {path}.", path = path)
    });
    SettingsFileRisks { mistake, comments }
}

/// Errs towards yes: a `#` after a space counts inside quotes too.
fn has_comments(yaml: &str, row: &str) -> bool {
    let lines: Vec<_> = yaml.trim_start_matches('\u{feff}').lines().collect();
    let is_id = |line: &&str| {
        let words = line.split(|c: char| c.is_whitespace() || "'\",{}:".contains(c)).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().windows(2).any(|pair| pair == ["id", row])
    };
    let is_comment = |line: &&str| line.split_whitespace().any(|word| word.starts_with('#'));
    lines.chunk_by(|_, next| !next.starts_with('-')).filter(|block| block.iter().any(is_id)).any(|block| {
        // Comments at the margin after the block belong to what follows.
        let end = block.iter().rposition(|line| !line.starts_with('#') && !line.trim().is_empty());
        block[..end.map_or(0, |last| last + 1)].iter().any(is_comment)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_inside_our_block_count() {
        let file = |ours: &str| format!("# top\n- id: 'dsh-diet'\n  config:\n{ours}\n\n# next\n- id: other # why\n");
        for ours in ["    trace: true # why", "    # why\n    trace: true", "# trace: true\n    level: lean"] {
            assert!(has_comments(&file(ours), "dsh-diet"), "{ours}");
            assert!(has_comments(&format!("\u{feff}{}", file(ours).replace('\n', "\r\n")), "dsh-diet"), "{ours}");
        }
        assert!(!has_comments(&file("    significantPattern: a#b"), "dsh-diet"));
    }
}

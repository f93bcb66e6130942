//! What a call says about its result: whether to leave it alone, and whether it is the text of a file.

use serde::Deserialize;
use serde_json::Value;

use crate::marker::output::archive_path;
use crate::settings::{Settings, compile_pattern};

/// File text that the model quotes back, searches that DSH caps itself, instructions, and answers.
const LEFT_ALONE: &str = "read read_image write edit str_replace_editor grep glob skill ask_user_question \
    exit_plan_mode subagent subagent_fork send_message workflow";
const SHELLS: &str = "bash pwsh";
/// Programs, and calls in a one-line script, that print files.
const PRINTERS: &str = "cat tac bat batcat zcat nl head tail sed awk gawk cut paste less more diff colordiff sdiff \
    grep egrep rg ag jq yq curl type gc get-content select-string sls readfilesync readalltext read_text open";
const VERSION_CONTROL: &str = "git gh svn hg jj";
const PRINTING_VERBS: &str = "show blame cat-file format-patch -p --patch";
/// Parts of the names of DSH's own recovery files.
const HOST_RECOVERY_FILES: [&str; 2] = ["dsh-spill-", "dsh-subprocess-"];
/// How DSH's spill policy and context-diet name their recovery files, near the end of a result.
const RECOVERY_NOTICE: &str = " result stored at:";
const RECOVERY_NOTICE_BYTES: usize = 1000;

/// Where text comes from, which decides how much of it is noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Every byte may matter.
    File,
    /// Perhaps a file: terminal controls go, whitespace stays.
    Unknown,
    /// What a program wrote for a person to watch.
    Terminal,
}

#[derive(Deserialize)]
pub struct Job {
    kind: String,
    label: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    tool: String,
    #[serde(default)]
    arguments: Value,
    /// Whether a `run_code` program made the call.
    nested: bool,
    /// The background job whose output this is.
    job: Option<Job>,
    archive_dir: String,
    /// What stock DSH would log: the whole text, or its two ends.
    pub logged: String,
    /// The length of the text that DSH handed over.
    pub chars: usize,
}

fn is_one_of(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

impl Call {
    pub fn is_left_alone(&self, settings: &Settings) -> Result<bool, String> {
        Ok(!(settings.enabled && settings.trim_output)
            || self.nested
            || is_one_of(LEFT_ALONE, &self.tool)
            || self.job.as_ref().is_some_and(|job| is_one_of(LEFT_ALONE, &job.kind))
            || settings.exempt_tools.iter().any(|tool| tool.eq_ignore_ascii_case(&self.tool))
            || self.reads_recovery_file()
            || (self.chars <= self.limit(settings) && archive_path(&self.logged).is_some())
            || self.names_recovery_file(&settings.recovery_notice_pattern)?)
    }

    /// The most characters that the result may have. A stream that DSH cut must not come back larger than it was.
    pub fn limit(&self, settings: &Settings) -> usize {
        if settings.max_inline_chars == 0 { usize::MAX } else { settings.max_inline_chars.min(self.chars) }
    }

    pub fn source(&self, settings: &Settings) -> Source {
        let Some(command) = self.command().map(str::to_lowercase) else { return Source::Unknown };
        if !prints_files(&command) {
            return Source::Terminal;
        }
        // Colour that was asked for, a saved log and a file too long to show whole will not be quoted back exactly.
        let has_noise = ["--color", "color.", ".log"].iter().any(|sign| command.contains(sign));
        if has_noise || self.chars > self.limit(settings) { Source::Unknown } else { Source::File }
    }

    /// Whether the text may be a file or a page, rather than the log of a run.
    pub fn may_be_file(&self) -> bool {
        self.command().map(str::to_lowercase).is_none_or(|command| prints_files(&command) && !command.contains(".log"))
    }

    fn command(&self) -> Option<&str> {
        match &self.job {
            Some(job) => is_one_of(SHELLS, &job.kind).then_some(&job.label),
            None => self.arguments["command"].as_str().filter(|_| is_one_of(SHELLS, &self.tool)),
        }
    }

    /// The archive is known by the last two parts of its path, which `~` and `$DSH_HOME` leave in place.
    fn reads_recovery_file(&self) -> bool {
        let plain = |path: &str| path.to_lowercase().replace("\\\\", "/").replace('\\', "/");
        let asked = plain(&format!("{} {}", self.arguments, self.command().unwrap_or_default()));
        let archive = plain(&self.archive_dir);
        let start = archive.rmatch_indices('/').nth(1).map_or(0, |(at, _)| at + 1);
        HOST_RECOVERY_FILES.iter().chain([&&archive[start..]]).any(|name| !name.is_empty() && asked.contains(name))
    }

    fn names_recovery_file(&self, pattern: &str) -> Result<bool, String> {
        if !pattern.is_empty() {
            return Ok(compile_pattern(pattern)?.is_match(&self.logged));
        }
        Ok(self.logged.rfind(RECOVERY_NOTICE).is_some_and(|at| self.logged.len() - at < RECOVERY_NOTICE_BYTES))
    }
}

/// A printer right after a pipe only filters what another program wrote, as in `make | tail`.
fn prints_files(command: &str) -> bool {
    command.replace("||", ";").split('|').enumerate().any(|(stage, text)| {
        let words: Vec<_> = text
            .split(|c: char| c.is_whitespace() || ";&()`'\"{}".contains(c))
            .filter_map(|word| word.trim_end_matches(".exe").rsplit(['/', '\\', '.', ':']).next())
            .filter(|word| !word.is_empty())
            .collect();
        let has = |known, skipped| words.iter().skip(skipped).any(|word| is_one_of(known, word));
        has(PRINTERS, usize::from(stage > 0))
            || has("get-content gc", 0)
            || (has(VERSION_CONTROL, 0) && has(PRINTING_VERBS, 0))
    })
}

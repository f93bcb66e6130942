//! What a call says about its result: whether to leave it alone, and whether it is the text of a file.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::dsh::recovery;
use crate::dsh::shell::{self, Prints};
use crate::dsh::tools::{self, Invocation, ToolKind};
use crate::marker::output::archive_path;
use crate::settings::{Settings, compile_pattern};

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

#[derive(Deserialize, TS)]
pub struct Job {
    pub kind: String,
    pub label: String,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "OutputCall")]
pub struct Call {
    pub tool: String,
    #[serde(default)]
    #[ts(type = "unknown")]
    pub arguments: Value,
    /// Whether a `run_code` program made the call.
    pub nested: bool,
    /// The background job whose output this is.
    #[ts(optional)]
    pub job: Option<Job>,
    pub archive_dir: String,
    /// What stock DSH would log: the whole text, or its two ends.
    pub logged: String,
    /// Whether DSH has made that cut already. If not, it still cuts what we leave too long.
    pub is_previewed: bool,
    /// The length of the text that DSH handed over.
    pub chars: usize,
}

impl Call {
    pub fn is_left_alone(&self, settings: &Settings) -> Result<bool, String> {
        Ok(!(settings.enabled && settings.trim_output)
            || self.nested
            || !matches!(self.invocation().kind, ToolKind::Shell | ToolKind::Program | ToolKind::Other)
            || self.job.as_ref().is_some_and(|job| !tools::is_command_job(&job.kind))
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
        if shell::prints(&command) == Prints::Nothing {
            return Source::Terminal;
        }
        // Colour that was asked for, a saved log and a file too long to show whole will not be quoted back exactly.
        let has_noise = ["--color", "color.", ".log"].iter().any(|sign| command.contains(sign));
        if has_noise || self.chars > self.limit(settings) { Source::Unknown } else { Source::File }
    }

    /// Whether the text may be a file or a page, rather than the log of a run.
    pub fn may_be_file(&self) -> bool {
        self.command()
            .map(str::to_lowercase)
            .is_none_or(|command| shell::prints(&command) != Prints::Nothing && !command.contains(".log"))
    }

    fn invocation(&self) -> Invocation<'_> {
        Invocation::new(&self.tool, &self.arguments)
    }

    fn command(&self) -> Option<&str> {
        self.job.as_ref().map(|job| job.label.as_str()).or(self.invocation().command())
    }

    fn reads_recovery_file(&self) -> bool {
        recovery::is_named_in(&format!("{} {}", self.arguments, self.command().unwrap_or_default()), &self.archive_dir)
    }

    fn names_recovery_file(&self, pattern: &str) -> Result<bool, String> {
        if !pattern.is_empty() {
            return Ok(compile_pattern(pattern)?.is_match(&self.logged));
        }
        Ok(self.logged.rfind(RECOVERY_NOTICE).is_some_and(|at| self.logged.len() - at < RECOVERY_NOTICE_BYTES))
    }
}

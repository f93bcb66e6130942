//! What a call says about its result: whether to leave it alone, how long it may be, and what it is likely to be.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use super::clean::{self, Noise};
use crate::dsh::message::NestedCall;
use crate::dsh::shell::{self, Prints};
use crate::dsh::tools::{self, Invocation, ToolKind};
use crate::dsh::{recovery, status};
use crate::marker::output::archive_path;
use crate::settings::{Settings, compile_pattern};
use crate::text::signal::{self, Signal};

/// How DSH's spill policy and context-diet name their recovery files, near the end of a result.
const RECOVERY_NOTICE: &str = " result stored at:";
const RECOVERY_NOTICE_BYTES: usize = 1000;

#[derive(Deserialize, TS)]
pub struct Job {
    pub kind: String,
    pub label: String,
}

#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "OutputCall")]
pub struct Call {
    pub tool: String,
    #[serde(default)]
    #[ts(type = "unknown")]
    pub arguments: Value,
    /// Whether a `run_code` program made the call.
    pub nested: bool,
    /// The calls that it made, if it is such a program and they are known.
    #[ts(optional)]
    pub made: Option<Vec<NestedCall>>,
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
    /// The length past which DSH cuts a result, if it has a spill policy.
    #[ts(optional)]
    pub stock_chars: Option<usize>,
    /// The model has shown that it needs all of this output.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub wants_text: bool,
}

/// The most characters that a result may have.
#[derive(Clone, Copy)]
pub struct Limits {
    /// For what the call was for.
    pub whole: usize,
    /// For reports and rows, and for any text but source that is cut.
    pub short: usize,
}

/// What is known of a result before its text is read.
pub struct Origin {
    /// The commands that printed it. Empty if no command did.
    pub commands: String,
    pub prints: Prints,
    /// Whether a command ended badly, or its output speaks of a failure.
    pub has_trouble: bool,
    pub has_failed: bool,
    pub noise: Noise,
}

impl Origin {
    /// Whether the text is a program's account of its own work, and so no file, page or search.
    pub fn is_run(&self) -> bool {
        !self.commands.is_empty() && self.prints == Prints::Nothing
    }

    pub fn is_saved_log(&self) -> bool {
        self.commands.contains(".log") && !shell::searches(&self.commands)
    }
}

impl Call {
    pub fn is_left_alone(&self, settings: &Settings) -> Result<bool, String> {
        let is_exempt = |tool: &str, arguments: &Value| {
            !matches!(ToolKind::of(tool, arguments), ToolKind::Shell | ToolKind::Program | ToolKind::Other)
                || settings.exempt_tools.iter().any(|exempt| exempt.eq_ignore_ascii_case(tool))
        };
        // What a change of a file answers is too short to be what a program printed.
        let protects = |(tool, arguments): (&str, Value)| {
            is_exempt(tool, &arguments) && !ToolKind::of(tool, &arguments).changes_files()
        };
        Ok(!(settings.enabled && settings.trim_output)
            || self.nested
            || is_exempt(&self.tool, &self.arguments)
            || self.invocation().kind == ToolKind::Program && (self.made.is_none() || self.made_calls().any(protects))
            || self.job.as_ref().is_some_and(|job| !tools::is_command_job(&job.kind))
            || recovery::is_named_in(&format!("{} {}", self.arguments, self.commands().join(" ")), &self.archive_dir)
            || (self.chars <= self.limits(settings).whole && archive_path(&self.logged).is_some())
            || self.names_recovery_file(&settings.recovery_notice_pattern)?)
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        let (inline, is_chosen) = (settings.max_inline_chars, settings.is_chosen("maxInlineChars"));
        if inline == 0 {
            return Limits { whole: usize::MAX, short: usize::MAX };
        }
        let ceiling = if is_chosen { inline } else { self.stock_chars.unwrap_or(recovery::SHIPPED_INLINE_CHARS) };
        // A stream that DSH cut must not come back larger than it was.
        let whole = ceiling.min(self.stock_chars.unwrap_or(usize::MAX)).min(self.chars);
        Limits { whole, short: if self.wants_text { whole } else { whole.min(inline) } }
    }

    pub fn origin(&self, settings: &Settings) -> Origin {
        let commands = self.commands();
        let prints = commands.iter().map(|command| shell::prints(command)).min().unwrap_or(Prints::Nothing);
        let body = &self.logged[..self.logged.len() - status::ending(&self.logged).len()];
        let plain = clean::without_controls(settings, body);
        let has_failed = status::reports_failure(&self.logged);
        let has_trouble = has_failed || plain.lines().any(|line| signal::of(line) == Signal::Failure);
        let commands = commands.join("\n");
        let mut origin = Origin { commands, prints, has_trouble, has_failed, noise: Noise::Controls };
        let is_own = |line: &&str| line.ends_with('\n') && !status::is_divider(line.trim_end());
        origin.noise = if self.invocation().kind == ToolKind::Program || origin.commands.is_empty() {
            Noise::Controls
        } else if !origin.is_run() {
            // Colour that was asked for, a saved log and a file too long to show whole will not be quoted back exactly.
            let has_noise = ["--color", "color.", ".log"].iter().any(|sign| origin.commands.contains(sign));
            if has_noise || self.chars > self.limits(settings).whole { Noise::Controls } else { Noise::None }
        } else if !has_trouble {
            Noise::Spacing
        } else if plain.split_inclusive('\n').filter(is_own).all(|line| line.ends_with("\r\n")) {
            Noise::LineEnds
        } else {
            Noise::Controls
        };
        origin
    }

    fn invocation(&self) -> Invocation<'_> {
        Invocation::new(&self.tool, &self.arguments)
    }

    fn made_calls(&self) -> impl Iterator<Item = (&str, Value)> {
        self.made.iter().flatten().map(|call| (&*call.tool, serde_json::from_str(&call.arguments).unwrap_or_default()))
    }

    /// In lower case.
    fn commands(&self) -> Vec<String> {
        let own = self.job.as_ref().map(|job| job.label.as_str()).or(self.invocation().command());
        let command =
            |(tool, arguments): (&str, Value)| Invocation::new(tool, &arguments).command().map(str::to_lowercase);
        own.map(str::to_lowercase).into_iter().chain(self.made_calls().filter_map(command)).collect()
    }

    fn names_recovery_file(&self, pattern: &str) -> Result<bool, String> {
        if !pattern.is_empty() {
            return Ok(compile_pattern(pattern)?.is_match(&self.logged));
        }
        Ok(self.logged.rfind(RECOVERY_NOTICE).is_some_and(|at| self.logged.len() - at < RECOVERY_NOTICE_BYTES))
    }
}

//! What a call says about its result: whether to leave it alone, how long it may be, and which steps printed it.

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::origin::Origin;
use crate::dsh::message::NestedCall;
use crate::dsh::shell::{CommandLine, Expected, ShellStep};
use crate::dsh::tools::{self, Invocation, ToolKind};
use crate::dsh::{frame, recovery, spill};
use crate::error::PatternError;
use crate::marker::output::archive_path;
use crate::settings::{MARKER_ROOM, Settings, compile_pattern};

/// The log of a failed job is cut from this fraction of `maxInlineChars` on.
const JOB_DIVISOR: usize = 2;

#[derive(Deserialize, TS)]
pub struct Job {
    pub kind: String,
    pub label: String,
}

#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OutputCall {
    pub tool: String,
    #[serde(default)]
    #[ts(type = "unknown")]
    pub arguments: Value,
    /// Whether a `run_code` program made the call.
    pub nested: bool,
    /// The calls that it made, if it is such a program and they are known.
    #[ts(optional)]
    pub made: Option<Vec<NestedCall>>,
    /// The background job that its value names.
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
    /// The model has shown that it needs all of this output. The session fills it in.
    #[serde(skip)]
    pub wants_text: bool,
}

/// Lengths, in characters.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most that a result may have.
    pub whole: usize,
    /// The most that stays of a section that is cut.
    pub cut: usize,
    /// A longer report is cut.
    pub report: usize,
    /// The same for a failed job, once it is folded.
    pub failed_job: usize,
    /// In a longer report, routine work folds.
    pub fold: usize,
}

impl OutputCall {
    pub fn is_left_alone(&self, settings: &Settings) -> Result<bool, PatternError> {
        let is_exempt = |call: &Invocation| {
            !matches!(call.kind, ToolKind::Shell | ToolKind::Search | ToolKind::Program | ToolKind::Other)
                || settings.exempt_tools.iter().any(|exempt| exempt.eq_ignore_ascii_case(call.tool))
        };
        let is_spared = |call: &Invocation| {
            call.matches_any(&settings.never_trim)
                || recovery::is_named_in(&call.arguments.to_string(), &self.archive_dir)
        };
        let (own, inner) = (Invocation::new(&self.tool, &self.arguments), self.inner_calls());
        let inner: Vec<_> = inner.iter().map(|(tool, arguments)| Invocation::new(tool, arguments)).collect();
        // The result of a write or an edit is too short to be the source of a program's output.
        let is_printed = |call: &&Invocation| !call.kind.changes_files();
        Ok(!(settings.enabled && settings.trim_output)
            || self.nested
            || is_exempt(&own)
            || is_spared(&own)
            || own.kind == ToolKind::Program
                && (self.made.is_none()
                    || inner.iter().filter(is_printed).any(|call| is_exempt(call) || call.kind == ToolKind::Search))
            || inner.iter().any(is_spared)
            || self.job.as_ref().is_some_and(|job| !tools::is_command_job(&job.kind))
            || (self.chars <= self.limits(settings).whole && archive_path(&self.logged).is_some())
            || match frame::has_saved_search(&self.logged) {
                // DSH may be about to save the rest, and does not once another plugin has changed the result.
                Some(is_saved) if own.kind == ToolKind::Search => !is_saved,
                _ => self.names_recovery_file(&settings.recovery_notice_pattern)?,
            })
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        const NONE: usize = usize::MAX;
        let inline = settings.max_inline_chars;
        if inline == 0 {
            return Limits { whole: NONE, cut: NONE, report: NONE, failed_job: NONE, fold: NONE };
        }
        let is_chosen = settings.chosen.max_inline_chars.is_some() && !self.wants_text;
        let ceiling = if is_chosen { inline } else { self.stock_chars.unwrap_or(recovery::SHIPPED_INLINE_CHARS) };
        // A stream that DSH cut must not come back larger than it was.
        let whole = ceiling.min(self.stock_chars.unwrap_or(NONE)).min(self.chars);
        let budget = settings.head_chars + settings.tail_chars + settings.significant_chars;
        Limits {
            whole,
            cut: if settings.chosen.significant_chars.is_some() { budget + MARKER_ROOM } else { NONE },
            report: ceiling.min(inline),
            failed_job: if is_chosen { NONE } else { inline / JOB_DIVISOR },
            fold: if settings.fold_routine_chars == 0 { NONE } else { settings.fold_routine_chars },
        }
    }

    pub fn origin(&self, settings: &Settings) -> Result<Origin, PatternError> {
        let (own, inner) = (Invocation::new(&self.tool, &self.arguments), self.inner_calls());
        if let Some(step) = own.search_step() {
            return Origin::new(settings, vec![step], &self.logged, true);
        }
        let is_program = own.kind == ToolKind::Program;
        let inner = inner.iter().map(|(tool, arguments)| Invocation::new(tool, arguments).line);
        let lines: Vec<_> = inner.chain([own.line]).flatten().collect();
        // Colour that was asked for, a saved log and a file too long to show whole will not be quoted back exactly.
        let has_noise = |line: &CommandLine| {
            line.paths.iter().any(|path| path.to_lowercase().ends_with(".log"))
                || line.commands.iter().flatten().any(|word| word.starts_with("--color") || word.starts_with("color."))
        };
        let is_exact = !is_program && self.chars <= self.limits(settings).whole && !lines.iter().any(has_noise);
        let is_from_shell = !lines.is_empty();
        let mut steps: Vec<_> = lines.into_iter().flat_map(|line| line.steps).collect();
        // A program prints what it likes of what its commands printed, and in any order.
        if is_program || !is_from_shell {
            let is_run = is_from_shell && steps.iter().all(|step| step.expected.may_be_report());
            let lints = steps.iter().any(|step| step.lints);
            steps =
                vec![ShellStep { lints, ..ShellStep::new(if is_run { Expected::Unknown } else { Expected::Answer }) }];
        }
        Origin::new(settings, steps, &self.logged, is_exact)
    }

    /// The tool and the arguments of each call that printed this one's result: those of a program, or a job's command.
    fn inner_calls(&self) -> Vec<(&str, Value)> {
        let made = self.made.iter().flatten();
        let made = made.map(|call| (&*call.tool, serde_json::from_str(&call.arguments).unwrap_or_default()));
        let of_job = self.job.iter().map(|job| (tools::shell_of_job(&job.kind), json!({ "command": job.label })));
        made.chain(of_job).collect()
    }

    fn names_recovery_file(&self, pattern: &str) -> Result<bool, PatternError> {
        if !pattern.is_empty() {
            return Ok(compile_pattern(pattern)?.is_match(&self.logged));
        }
        Ok(spill::names_file(&self.logged))
    }
}

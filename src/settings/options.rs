//! Every option with its default and its allowed values, stated once for DSH's schema, the web UI and `/diet set`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::kind::OptionKind::{self, Choice, Folder, Names, Number, Pattern, Switch, Wildcards};
use super::level::Level;
use crate::money::Currency;

/// Far above any provider's. It keeps a cached price near zero from making every figure infinite.
pub const MAX_MISS_RATIO: u32 = 10_000;
/// Room for the default `headChars`, `tailChars` and `significantChars`. `bench/logs.js` scores other values.
pub const DEFAULT_INLINE_CHARS: usize = 32_000;
/// The most that DSH keeps of a command's output.
const MAX_CHARS: u64 = 64 << 20;

/// When sweeps happen.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    Auto,
    Always,
}

/// What stays of swept thinking.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SummaryMode {
    FirstLine,
    None,
}

/// One option, as the host needs it to build DSH's schema.
#[derive(Serialize, TS)]
pub struct OptionDescription {
    pub name: &'static str,
    #[serde(flatten)]
    pub kind: OptionKind,
    #[ts(type = "unknown")]
    pub default: Value,
    /// Its default depends on the level, the model or another option, so DSH must not fill one in.
    pub varies: bool,
}

/// What a person set, of the options whose default depends on something else. `None` is an option that nobody set.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct Chosen {
    /// Of all the options that a person set.
    pub names: Vec<String>,
    pub max_inline_chars: Option<usize>,
    pub head_chars: Option<usize>,
    pub tail_chars: Option<usize>,
    pub significant_chars: Option<usize>,
    pub strip_think: Option<bool>,
    pub strip_old_results: Option<bool>,
    pub cache_miss_ratio: Option<f64>,
    pub sweep_providers: Option<Vec<String>>,
}

fn count(min: u64, max: u64) -> OptionKind {
    OptionKind::Count { min, max }
}

macro_rules! options {
    ($($name:literal $field:ident: $type:ty = $default:expr, $kind:expr;)*) => {
        /// The value of every option. `docs/settings.md` says what each means.
        #[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
        pub struct Settings {
            $(#[serde(rename = $name)] pub $field: $type,)*
            #[serde(skip)]
            pub chosen: Chosen,
        }

        /// Every option with its default and its allowed values.
        pub fn describe() -> Vec<OptionDescription> {
            vec![$(OptionDescription { name: $name, kind: $kind, default: Value::from($default), varies: varies($name) },)*]
        }
    };
}

options! {
    "enabled" enabled: bool = true, Switch;
    "level" level: Level = "balanced", Choice { choices: Level::NAMES };
    "neverTrim" never_trim: Vec<String> = Vec::<String>::new(), Wildcards;

    "trimOutput" trim_output: bool = true, Switch;
    "normalize" normalize: bool = true, Switch;
    "stripAnsi" strip_ansi: bool = true, Switch;
    "resolveCarriageReturns" resolve_carriage_returns: bool = true, Switch;
    "trimTrailingWhitespace" trim_trailing_whitespace: bool = true, Switch;
    "collapseBlankRuns" collapse_blank_runs: bool = true, Switch;
    "maxConsecutiveBlankLines" max_consecutive_blank_lines: usize = 1, count(0, 1_000_000);
    "collapseRepeatedLines" collapse_repeated_lines: bool = true, Switch;
    "repeatThreshold" repeat_threshold: usize = 8, count(2, 1_000_000);
    "repeatMinRunChars" repeat_min_run_chars: usize = 1000, count(0, MAX_CHARS);
    "foldRoutineChars" fold_routine_chars: usize = 3000, count(0, MAX_CHARS);
    "maxInlineChars" max_inline_chars: usize = DEFAULT_INLINE_CHARS, count(0, MAX_CHARS);
    "headChars" head_chars: usize = 300, count(0, MAX_CHARS);
    "tailChars" tail_chars: usize = 1400, count(0, MAX_CHARS);
    "significantChars" significant_chars: usize = 26_000, count(0, MAX_CHARS);
    "significantPattern" significant_pattern: String = "", Pattern;
    "exemptTools" exempt_tools: Vec<String> = vec!["read"], Names;
    "recoveryNoticePattern" recovery_notice_pattern: String = "", Pattern;

    "dedupeReads" dedupe_reads: bool = true, Switch;

    "stripThink" strip_think: bool = true, Switch;
    "summaryMode" summary_mode: SummaryMode = "first-line", Choice { choices: &["first-line", "none"] };
    "summaryMaxChars" summary_max_chars: usize = 60, count(1, 100_000);
    "minReasoningChars" min_reasoning_chars: usize = 0, count(0, MAX_CHARS);
    "stripOldResults" strip_old_results: bool = true, Switch;
    "toolStripChars" tool_strip_chars: usize = 300, count(0, MAX_CHARS);
    "toolHeadChars" tool_head_chars: usize = 0, count(0, MAX_CHARS);
    "toolTailChars" tool_tail_chars: usize = 150, count(0, MAX_CHARS);
    "stripTerminal" strip_terminal: bool = false, Switch;
    "stripMiddle" strip_middle: bool = false, Switch;
    "keepHeadTurns" keep_head_turns: usize = 5, count(0, 1_000_000);
    "keepTailTurns" keep_tail_turns: usize = 5, count(0, 1_000_000);
    "keepRecentSteps" keep_recent_steps: usize = 3, count(0, 1_000_000);
    "timing" timing: Timing = "auto", Choice { choices: &["auto", "always"] };
    "cacheMissRatio" cache_miss_ratio: f64 = 50, Number { min: 1, max: MAX_MISS_RATIO };
    "cacheMinutes" cache_minutes: u64 = 0, count(0, 1_000_000);
    "sweepProviders" sweep_providers: Vec<String> = vec!["deepseek-official", "deepseek-account"], Names;
    "trimCompaction" trim_compaction: bool = false, Switch;

    "currency" currency: Currency = "USD", Choice { choices: Currency::NAMES };
    "yuanPerDollar" yuan_per_dollar: f64 = 6.8, Number { min: 1, max: 100 };
    "prices" prices: Vec<String> = Vec::<String>::new(), Names;

    "archiveDir" archive_dir: String = "", Folder;
    "archiveMaxMegabytes" archive_max_megabytes: u64 = 1024, count(1, 1_000_000);
    "trace" trace: bool = false, Switch;
}

/// All sessions share one archive, so no session may move or resize it.
pub const GLOBAL_ONLY: [&str; 2] = ["archiveDir", "archiveMaxMegabytes"];

/// The options that have to fit each other.
pub const BUDGET: [&str; 4] = ["maxInlineChars", "headChars", "tailChars", "significantChars"];

/// Unless a person sets these, the model decides.
pub const BY_MODEL: [&str; 2] = ["cacheMissRatio", "sweepProviders"];

fn varies(name: &str) -> bool {
    let mut by_level = Level::ALL.into_iter().flat_map(Level::defaults);
    BUDGET.contains(&name) || BY_MODEL.contains(&name) || by_level.any(|(option, _)| option == name)
}

//! The options: their names, defaults and allowed values, stated once for the host, the route and `/diet set`.

mod kind;
mod level;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::money::{Currency, Quote};
use crate::notice::Notice;
use crate::notice::say;
use kind::Kind;
pub use kind::compile_pattern;
pub use level::Level;

/// Room that a trimmed result needs for its markers and its notice.
pub const MARKER_ROOM: usize = 700;
pub const MAX_MISS_RATIO: u32 = 10_000;
const DEFAULT_INLINE_CHARS: usize = 32_000;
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
#[ts(rename = "OptionDescription")]
pub struct Description {
    pub name: &'static str,
    #[serde(flatten)]
    kind: Kind,
    #[ts(type = "unknown")]
    default: Value,
    /// Its default depends on the level, the model or another option, so DSH must not fill one in.
    varies: bool,
}

/// Options by name, as a person gave them. `null` leaves an option to the layer below.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct SettingsPatch(#[ts(type = "Record<string, unknown>")] pub Map<String, Value>);

impl SettingsPatch {
    pub fn of(name: &str, value: impl Into<Value>) -> Self {
        Self([(name.to_owned(), value.into())].into_iter().collect())
    }

    /// The options that it sets, each as `Settings` holds it, or what is wrong with one.
    pub fn checked(&self) -> Result<Self, Notice> {
        let (options, mut checked) = (describe(), Map::new());
        for (name, value) in &self.0 {
            let option = find(&options, name, |known| known == name)?;
            if !value.is_null() {
                checked.insert(name.clone(), option.kind.accept(name, value)?);
            }
        }
        Ok(Self(checked))
    }

    /// The options that can be used, and what is wrong with each of the others.
    pub fn sorted_out(&self) -> (Self, Vec<(String, Notice)>) {
        let (mut sound, mut mistakes) = (Self::default(), Vec::new());
        // The other budgets have to fit this one, and a larger one makes room for them.
        let (limit, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|(name, _)| *name == BUDGET[0]);
        for (name, value) in limit.into_iter().chain(others) {
            let tried = sound.and(Self::of(name, value.clone()));
            match Settings::resolve(&tried, None).and_then(|_| tried.checked()) {
                Ok(checked) => sound = checked,
                Err(mistake) => mistakes.push((name.clone(), mistake)),
            }
        }
        (sound, mistakes)
    }

    /// This one with another laid over it.
    pub fn and(&self, other: Self) -> Self {
        Self(self.0.clone().into_iter().chain(other.0).collect())
    }
}

#[derive(Serialize, TS)]
pub struct SettingsView {
    /// What is in force: `global` with `overrides` laid over it.
    pub settings: Settings,
    pub global: Settings,
    #[ts(type = "Partial<Settings>")]
    pub overrides: SettingsPatch,
    /// The options that a person set, in either layer.
    pub chosen: Vec<String>,
}

impl SettingsView {
    /// Its two `Settings` hold options and nothing else, so that a caller can send one back as a patch.
    pub fn new(mut settings: Settings, global: Settings, overrides: SettingsPatch) -> Self {
        let chosen = std::mem::take(&mut settings.chosen).names;
        Self { settings, global: Settings { chosen: Chosen::default(), ..global }, overrides, chosen }
    }
}

/// An option and its value as a person types them after `/diet set`. No text clears the option.
#[derive(Deserialize, TS)]
pub struct TypedSetting {
    pub name: String,
    pub text: String,
}

/// What a person set, of the options whose default depends on something else. `None` is an option that nobody set.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Chosen {
    /// Of all the options that a person set.
    names: Vec<String>,
    pub max_inline_chars: Option<usize>,
    head_chars: Option<usize>,
    tail_chars: Option<usize>,
    pub significant_chars: Option<usize>,
    pub strip_think: Option<bool>,
    pub strip_old_results: Option<bool>,
    pub cache_miss_ratio: Option<f64>,
    pub sweep_providers: Option<Vec<String>>,
}

impl Chosen {
    fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

macro_rules! options {
    ($($name:literal $field:ident: $type:ty = $default:expr, $kind:expr;)*) => {
        /// The value of every option. `docs/settings.md` says what each means.
        #[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
        pub struct Settings {
            $(#[serde(rename = $name)] pub $field: $type,)*
            #[serde(default, skip_serializing_if = "Chosen::is_empty")]
            #[ts(as = "Option<Chosen>", optional)]
            pub chosen: Chosen,
        }

        /// Every option with its default and its allowed values.
        pub fn describe() -> Vec<Description> {
            vec![$(Description { name: $name, kind: $kind, default: Value::from($default), varies: varies($name) },)*]
        }
    };
}

options! {
    "enabled" enabled: bool = true, Kind::Switch;
    "level" level: Level = "balanced", Kind::Choice { choices: Level::NAMES };
    "neverTrim" never_trim: Vec<String> = Vec::<String>::new(), Kind::Wildcards;

    "trimOutput" trim_output: bool = true, Kind::Switch;
    "normalize" normalize: bool = true, Kind::Switch;
    "stripAnsi" strip_ansi: bool = true, Kind::Switch;
    "resolveCarriageReturns" resolve_carriage_returns: bool = true, Kind::Switch;
    "trimTrailingWhitespace" trim_trailing_whitespace: bool = true, Kind::Switch;
    "collapseBlankRuns" collapse_blank_runs: bool = true, Kind::Switch;
    "maxConsecutiveBlankLines" max_consecutive_blank_lines: usize = 1, Kind::count(0, 1_000_000);
    "collapseRepeatedLines" collapse_repeated_lines: bool = true, Kind::Switch;
    "repeatThreshold" repeat_threshold: usize = 8, Kind::count(2, 1_000_000);
    "repeatMinRunChars" repeat_min_run_chars: usize = 1000, Kind::count(0, MAX_CHARS);
    "foldRoutineChars" fold_routine_chars: usize = 3000, Kind::count(0, MAX_CHARS);
    "maxInlineChars" max_inline_chars: usize = DEFAULT_INLINE_CHARS, Kind::count(0, MAX_CHARS);
    "headChars" head_chars: usize = 300, Kind::count(0, MAX_CHARS);
    "tailChars" tail_chars: usize = 1400, Kind::count(0, MAX_CHARS);
    "significantChars" significant_chars: usize = 26_000, Kind::count(0, MAX_CHARS);
    "significantPattern" significant_pattern: String = "", Kind::Pattern;
    "exemptTools" exempt_tools: Vec<String> = vec!["read"], Kind::Names;
    "recoveryNoticePattern" recovery_notice_pattern: String = "", Kind::Pattern;

    "dedupeReads" dedupe_reads: bool = true, Kind::Switch;

    "stripThink" strip_think: bool = true, Kind::Switch;
    "summaryMode" summary_mode: SummaryMode = "first-line", Kind::Choice { choices: &["first-line", "none"] };
    "summaryMaxChars" summary_max_chars: usize = 60, Kind::count(1, 100_000);
    "minReasoningChars" min_reasoning_chars: usize = 0, Kind::count(0, MAX_CHARS);
    "stripOldResults" strip_old_results: bool = true, Kind::Switch;
    "toolStripChars" tool_strip_chars: usize = 300, Kind::count(0, MAX_CHARS);
    "toolHeadChars" tool_head_chars: usize = 0, Kind::count(0, MAX_CHARS);
    "toolTailChars" tool_tail_chars: usize = 150, Kind::count(0, MAX_CHARS);
    "stripTerminal" strip_terminal: bool = false, Kind::Switch;
    "stripMiddle" strip_middle: bool = false, Kind::Switch;
    "keepHeadTurns" keep_head_turns: usize = 5, Kind::count(0, 1_000_000);
    "keepTailTurns" keep_tail_turns: usize = 5, Kind::count(0, 1_000_000);
    "keepRecentSteps" keep_recent_steps: usize = 3, Kind::count(0, 1_000_000);
    "timing" timing: Timing = "auto", Kind::Choice { choices: &["auto", "always"] };
    "cacheMissRatio" cache_miss_ratio: f64 = 50, Kind::Number { min: 1, max: MAX_MISS_RATIO };
    "cacheMinutes" cache_minutes: u64 = 0, Kind::count(0, 1_000_000);
    "sweepProviders" sweep_providers: Vec<String> = vec!["deepseek-official", "deepseek-account"], Kind::Names;
    "trimCompaction" trim_compaction: bool = false, Kind::Switch;

    "currency" currency: Currency = "USD", Kind::Choice { choices: Currency::NAMES };
    "yuanPerDollar" yuan_per_dollar: f64 = 6.8, Kind::Number { min: 1, max: 100 };
    "prices" prices: Vec<String> = Vec::<String>::new(), Kind::Names;

    "archiveDir" archive_dir: String = "", Kind::Folder;
    "archiveMaxMegabytes" archive_max_megabytes: u64 = 1024, Kind::count(1, 1_000_000);
    "trace" trace: bool = false, Kind::Switch;
}

/// All sessions share one archive, so no session may move or resize it.
const GLOBAL_ONLY: [&str; 2] = ["archiveDir", "archiveMaxMegabytes"];

/// The options that have to fit each other.
const BUDGET: [&str; 4] = ["maxInlineChars", "headChars", "tailChars", "significantChars"];

/// Unless a person sets these, the model decides.
pub const BY_MODEL: [&str; 2] = ["cacheMissRatio", "sweepProviders"];

fn varies(name: &str) -> bool {
    let mut by_level = Level::ALL.into_iter().flat_map(Level::defaults);
    BUDGET.contains(&name) || BY_MODEL.contains(&name) || by_level.any(|(option, _)| option == name)
}

/// A mistyped name is at least this like the one that was meant, from 0 to 1.
const LIKENESS: f64 = 0.85;

/// Options of the earlier plugins that have another name here.
const REPLACED: [(&str, &str); 4] = [
    ("keepSummary", "summaryMode: none"),
    ("reasoningDefault", "stripThink"),
    ("toolsDefault", "stripOldResults"),
    ("archive", "archiveDir"),
];

impl Default for Settings {
    fn default() -> Self {
        Self::resolve(&SettingsPatch::default(), None).expect("the defaults are valid")
    }
}

impl Settings {
    /// Lays the global settings and then a session's over the defaults.
    pub fn resolve(global: &SettingsPatch, overrides: Option<&SettingsPatch>) -> Result<Self, Notice> {
        let (options, mut chosen) = (describe(), global.checked()?);
        // DSH fills these in, so they are nobody's choice.
        chosen.0.retain(|name, value| !options.iter().any(|it| it.name == name && !it.varies && it.default == *value));
        if let Some(overrides) = overrides {
            if let Some(name) = GLOBAL_ONLY.iter().find(|&&name| overrides.0.contains_key(name)) {
                return Err(say!("wrong.globalOnly", option = name));
            }
            chosen = chosen.and(overrides.checked()?);
        }
        let level = chosen.0.get("level").and_then(|level| Level::deserialize(level).ok()).unwrap_or(Level::Balanced);
        let defaults = options.into_iter().map(|option| (option.name, option.default)).chain(level.defaults());
        let values = defaults.map(|(name, value)| (name.to_owned(), value)).chain(chosen.0.clone());
        let mut settings: Self = serde_json::from_value(values.collect()).expect("each value was checked");
        let names = chosen.0.keys().cloned().collect();
        settings.chosen = Chosen { names, ..serde_json::from_value(chosen.0.into()).expect("each value was checked") };
        settings.scale_budget();
        settings.keep_head_turns = settings.keep_head_turns.max(1);
        settings.keep_tail_turns = settings.keep_tail_turns.max(1);
        settings.check_budget()?;
        settings.check_prices()?;
        Ok(settings)
    }

    /// How much of its start a block of swept thinking may keep.
    pub fn kept_thinking_chars(&self) -> usize {
        if self.summary_mode == SummaryMode::None { 0 } else { self.summary_max_chars }
    }

    /// The budgets that nobody set shrink with `maxInlineChars`, and give way to those that somebody did.
    fn scale_budget(&mut self) {
        let is_free =
            [self.chosen.head_chars, self.chosen.tail_chars, self.chosen.significant_chars].map(|it| it.is_none());
        let max = self.max_inline_chars;
        let parts = [&mut self.head_chars, &mut self.tail_chars, &mut self.significant_chars];
        let (free, fixed): (Vec<_>, Vec<_>) = parts.into_iter().zip(is_free).partition(|&(_, is_free)| is_free);
        let [wanted, taken] = [&free, &fixed].map(|parts| parts.iter().map(|(part, _)| **part as u64).sum::<u64>());
        if max > 0 {
            let room = (max as u64).saturating_sub(taken + MARKER_ROOM as u64);
            let total = room.min(wanted * max.min(DEFAULT_INLINE_CHARS) as u64 / DEFAULT_INLINE_CHARS as u64);
            free.into_iter().for_each(|(part, _)| *part = (*part as u64 * total / wanted) as usize);
        }
    }

    /// As `resolve`, with the global budget. Only a budget can be valid in each layer and not in both.
    pub fn resolve_without_budget(global: &SettingsPatch, overrides: &SettingsPatch) -> Result<Self, Notice> {
        let mut overrides = overrides.clone();
        overrides.0.retain(|name, _| !BUDGET.contains(&name.as_str()));
        Self::resolve(global, Some(&overrides))
    }

    fn check_prices(&self) -> Result<(), Notice> {
        let unread = self.prices.iter().find(|text| Quote::parse(text).is_none());
        unread.map_or(Ok(()), |text| Err(say!("wrong.price", value = kind::shown(&text.as_str().into()))))
    }

    /// A trimmed result must fit `maxInlineChars`, or a second pass would trim it again.
    fn check_budget(&self) -> Result<(), Notice> {
        let Self { head_chars, tail_chars, significant_chars, max_inline_chars, .. } = *self;
        let needed = head_chars + tail_chars + significant_chars + MARKER_ROOM;
        if max_inline_chars == 0 || needed <= max_inline_chars {
            return Ok(());
        }
        if max_inline_chars < MARKER_ROOM {
            return Err(say!("wrong.inline", min = MARKER_ROOM, value = max_inline_chars));
        }
        let sum = format!(
            "{head_chars} + {tail_chars} + {significant_chars} + {MARKER_ROOM} = {needed} > {max_inline_chars}"
        );
        Err(say!("wrong.budget", room = MARKER_ROOM, sum = sum))
    }
}

pub fn read_typed(TypedSetting { name, text }: &TypedSetting) -> Result<SettingsPatch, Notice> {
    let options = describe();
    let option = find(&options, name, |known| known.eq_ignore_ascii_case(name))?;
    Ok(SettingsPatch::of(option.name, if text.is_empty() { Value::Null } else { option.kind.read(text) }))
}

fn find<'a>(options: &'a [Description], name: &str, is_it: impl Fn(&str) -> bool) -> Result<&'a Description, Notice> {
    options.iter().find(|option| is_it(option.name)).ok_or_else(|| {
        let shown = kind::shown(&name.into());
        let likeness =
            |option: &&Description| strsim::jaro(&option.name.to_lowercase(), &shown.trim_matches('"').to_lowercase());
        let similar =
            options.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|it| likeness(it) >= LIKENESS);
        match (REPLACED.iter().find(|(old, _)| *old == name), similar) {
            (Some((_, new)), _) => {
                say!("unknown.replaced", name = shown, new = new)
            }
            (None, Some(similar)) => say!("unknown.similar", name = shown, similar = similar.name),
            (None, None) => {
                say!("unknown.option", name = shown)
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn resolve(layers: &[Value]) -> Result<Settings, String> {
        let layers: Vec<_> = layers.iter().map(|layer| SettingsPatch(layer.as_object().unwrap().clone())).collect();
        Settings::resolve(&layers[0], layers.get(1)).map_err(|mistake| mistake.text)
    }

    fn refusal(layer: Value) -> String {
        resolve(&[layer]).unwrap_err()
    }

    fn typed(name: &str, text: &str) -> SettingsPatch {
        read_typed(&TypedSetting { name: name.into(), text: text.into() }).unwrap()
    }

    #[test]
    fn a_session_wins_over_the_global_value_and_null_falls_through() {
        let global = json!({"stripThink": false, "keepRecentSteps": 3});
        let settings = resolve(&[global, json!({"stripThink": true, "keepRecentSteps": null})]).unwrap();
        assert_eq!((settings.strip_think, settings.keep_recent_steps), (true, 3));
    }

    #[test]
    fn a_choice_is_read_in_any_letter_case() {
        assert_eq!(resolve(&[json!({"timing": " Always"})]).unwrap().timing, Timing::Always);
    }

    #[test]
    fn a_refusal_names_the_option_and_what_is_allowed() {
        assert_eq!(refusal(json!({"enabled": "yes"})), r#"enabled must be true or false, not "yes""#);
        assert_eq!(refusal(json!({"timing": "soon"})), r#"timing must be one of auto, always, not "soon""#);
        assert_eq!(
            refusal(json!({"repeatThreshold": 2.5})),
            "repeatThreshold must be a whole number from 2 to 1000000, not 2.5"
        );
        assert_eq!(refusal(json!({"stripthink": true})), r#"unknown option "stripthink"; did you mean stripThink?"#);
        assert_eq!(refusal(json!({"keepSummary": true})), r#"unknown option "keepSummary"; use summaryMode: none"#);
        assert!(refusal(json!({"toolStripChar": 1})).ends_with("did you mean toolStripChars?"));
        assert!(refusal(json!({"colour": 1})).ends_with("/diet settings lists them all"));
        assert!(refusal(json!({"archiveDir": "archive"})).contains("an absolute path"));
    }

    #[test]
    fn the_budget_check_shows_its_arithmetic() {
        let budget = |max| json!({"maxInlineChars": max, "headChars": 10, "tailChars": 20, "significantChars": 30});
        assert!(refusal(budget(759)).ends_with("10 + 20 + 30 + 700 = 760 > 759"));
        assert!(resolve(&[budget(760)]).is_ok());
        assert!(resolve(&[budget(0)]).is_ok());
    }

    #[test]
    fn max_inline_chars_alone_scales_the_budgets() {
        let budgets = |layer| resolve(&[layer]).map(|it| [it.head_chars, it.tail_chars, it.significant_chars]);
        let full = budgets(json!({})).unwrap();
        assert_eq!(budgets(json!({"maxInlineChars": 8000})), Ok(full.map(|part| part / 4)));
        assert_eq!(budgets(json!({"maxInlineChars": 8000, "headChars": 5000})).unwrap()[0], 5000);
        assert!(budgets(json!({"headChars": 11_000})).is_ok(), "as it was when the other budgets were smaller");
        assert!(budgets(json!({"maxInlineChars": 1000})).unwrap().iter().sum::<usize>() <= 300);
        assert!(refusal(json!({"maxInlineChars": 100})).ends_with("or at least 700, not 100"));
    }

    #[test]
    fn an_option_that_a_person_set_wins_over_the_level() {
        let settings = resolve(&[json!({"stripThink": true}), json!({"level": "Careful"})]).unwrap();
        assert_eq!((settings.strip_think, settings.strip_old_results), (true, false));
    }

    #[test]
    fn a_pattern_that_is_huge_or_looks_around_is_refused() {
        assert!(refusal(json!({"significantPattern": "error(?!s)"})).contains("look-around"));
        assert!(refusal(json!({"significantPattern": "a".repeat(1 << 20)})).contains("at most 4096 bytes"));
        assert!(refusal(json!({"significantPattern": r"(\w{1000}){1000}"})).contains("size limit"));
    }

    #[test]
    fn a_mistake_costs_only_its_own_option() {
        let given = json!({"toolStripChar": 900, "level": "lean", "prices": ["x"], "maxInlineChars": 9, "timing": 1});
        let (sound, mistakes) = SettingsPatch(given.as_object().unwrap().clone()).sorted_out();
        assert_eq!((sound, mistakes.len()), (SettingsPatch::of("level", "lean"), 4));
    }

    #[test]
    fn a_session_cannot_move_the_archive() {
        let refusal = resolve(&[json!({}), json!({"archiveDir": "/elsewhere"})]).unwrap_err();
        assert_eq!(refusal, "archiveDir can only be set for all sessions");
    }

    #[test]
    fn typed_values_are_read_as_people_write_them() {
        assert_eq!(typed("STRIPTHINK", "Off"), SettingsPatch::of("stripThink", json!(false)));
        assert_eq!(typed("maxInlineChars", "64,000"), SettingsPatch::of("maxInlineChars", json!(64000)));
        assert_eq!(typed("cacheMissRatio", "12,5"), SettingsPatch::of("cacheMissRatio", json!("12,5")));
        assert_eq!(
            typed("exemptTools", "read，bash, pwsh"),
            SettingsPatch::of("exemptTools", json!(["read", "bash", "pwsh"]))
        );
        for text in ["git diff， *.sql", r#"["git diff", "*.sql"]"#, "[git diff, '*.sql']"] {
            assert_eq!(typed("neverTrim", text), SettingsPatch::of("neverTrim", json!(["git diff", "*.sql"])));
        }
        assert_eq!(typed("exemptTools", "[]"), SettingsPatch::of("exemptTools", json!([])));
        assert_eq!(typed("significantPattern", "404"), SettingsPatch::of("significantPattern", json!("404")));
    }
}

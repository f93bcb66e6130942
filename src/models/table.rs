//! The facts about each family of models. The first row that fits a model's name is its row.

use std::ops::Range;

use super::name::{Name, Version};
use crate::money::Rates;

/// What a model needs of the history that it is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    /// Old thinking must come back, but may be short.
    Nothing,
    /// Its thinking is signed, or its makers ask for it whole.
    Thinking,
    /// Its thinking is signed over all that came before, so any change voids it.
    Everything,
}

/// The makers' own prices outside peak hours.
pub struct ListPrice {
    /// The ids under which the makers sell it. Resellers use others, at other prices.
    pub ids: &'static [&'static str],
    pub dollars: Rates,
    pub yuan: Rates,
}

pub struct ModelFacts {
    /// Its name has all of these words.
    words: &'static [&'static str],
    /// And one of these versions after the first word.
    versions: Option<Range<Version>>,
    pub needs: Needs,
    /// What a rebuilt token costs, in cached tokens.
    pub miss_ratio: Option<f64>,
    /// How the name of its maker's own provider starts, and the minutes after which the cache is gone there. OpenAI
    /// states only a least lifetime, and so has none.
    cache: Option<(&'static str, u64)>,
    /// The cache is kept only at a few points, so an edit anywhere rebuilds all messages.
    pub rebuilds_all: bool,
    pub price: Option<ListPrice>,
    /// When and where the row was read.
    #[expect(dead_code, reason = "it is for whoever checks the row again")]
    pub source: Citation,
}

#[derive(Clone, Copy)]
#[expect(dead_code, reason = "it is for whoever checks a row again")]
pub struct Citation {
    pub date: &'static str,
    pub place: &'static str,
}

const DEEPSEEK_PRICING: Citation = page("https://api-docs.deepseek.com/quick_start/pricing");
const PRESERVED_THINKING: Citation = page("https://platform.claude.com/docs/en/build-with-claude/preserved-thinking");
const OPENAI_CACHING: Citation = page("https://developers.openai.com/api/docs/guides/prompt-caching");
const ALIBABA_CACHING: Citation = page("https://www.alibabacloud.com/help/en/model-studio/context-cache");
const MODELS_DEV: Citation = page("https://github.com/anomalyco/models.dev");
const CATALOGUE: Citation = Citation { date: "2026-10-15", place: "pi-ai 1.3.0" };

const FIRST: Version = (0, 0);
const LAST: Version = (u8::MAX, u8::MAX);
/// Claude has bound its thinking to the history since Fable 5.1.
const CLAUDE_BINDS: Version = (5, 1);

const FLASH: ListPrice = ListPrice {
    ids: &["deepseek-flash", "deepseek-v4-flash", "deepseek-v4-flash-vision-exp"],
    dollars: rates(0.003, 0.15, 0.6),
    yuan: rates(0.02, 1.0, 4.0),
};
const PRO: ListPrice =
    ListPrice { ids: &["deepseek-v4-pro"], dollars: rates(0.022, 0.66, 1.98), yuan: rates(0.15, 4.5, 13.5) };

/// Claude comes first, since a name that fits two families gets the stricter one.
pub static ROWS: [ModelFacts; 23] = [
    // pi-ai treats it as it does the models that bind.
    ModelFacts { source: CATALOGUE, ..claude(&["opus"], Needs::Everything, 12.5).versions((5, 0)..CLAUDE_BINDS) },
    claude(&["claude"], Needs::Thinking, 12.5).versions(FIRST..CLAUDE_BINDS),
    claude(&["fable"], Needs::Everything, 50.0),
    claude(&["haiku"], Needs::Everything, 12.5),
    claude(&["opus"], Needs::Everything, 25.0),
    claude(&["sonnet"], Needs::Everything, 25.0),
    ModelFacts { miss_ratio: None, ..claude(&["claude"], Needs::Everything, 0.0) },
    ModelFacts { price: Some(FLASH), ..deepseek(&["deepseek", "flash"], Some(50.0)) },
    ModelFacts { price: Some(PRO), ..deepseek(&["deepseek", "pro"], Some(30.0)) },
    deepseek(&["deepseek"], None),
    other(&["gpt", "sol"], 25.0, CATALOGUE).versions((6, 1)..LAST),
    other(&["gpt"], 12.5, OPENAI_CACHING).versions((5, 6)..(10, 0)),
    other(&["gpt"], 10.0, OPENAI_CACHING),
    other(&["gemini"], 20.0, CATALOGUE).versions((4, 0)..LAST),
    other(&["gemini"], 10.0, CATALOGUE),
    other(&["kimi"], 6.0, CATALOGUE).versions(FIRST..(3, 0)).cache("moonshot", 5),
    other(&["kimi"], 10.0, CATALOGUE).cache("moonshot", 5),
    other(&["glm"], 5.5, CATALOGUE),
    other(&["qwen"], 5.0, ALIBABA_CACHING),
    other(&["doubao"], 5.0, MODELS_DEV),
    other(&["minimax"], 10.0, CATALOGUE),
    other(&["grok"], 7.0, CATALOGUE),
    other(&["mimo"], 121.0, CATALOGUE),
];

/// The providers that DSH itself sets up for DeepSeek's API.
pub const DEEPSEEK_PROVIDERS: [&str; 3] = ["deepseek-official", "deepseek-account", "deepseek"];
/// DeepSeek's prices double in these hours of a working day, by Beijing time.
pub const PEAK_HOURS: [Range<u64>; 2] = [9..12, 14..18];
pub const PEAK_FACTOR: f64 = 2.0;
/// The holidays that China's law fixes to a month and day: New Year's Day, Labour Day and National Day.
pub const FIXED_HOLIDAYS: [(u8, u8); 6] = [(1, 1), (5, 1), (5, 2), (10, 1), (10, 2), (10, 3)];

/// China's other public holidays that fall on a weekday. The State Council announces a year's in November.
#[rustfmt::skip]
pub const HOLIDAYS: [(i32, &[(u8, u8)]); 1] = [(2026, &[
    (1, 2), (2, 16), (2, 17), (2, 18), (2, 19), (2, 20), (2, 23), (4, 6), (5, 4), (5, 5), (6, 19), (9, 25), (10, 5),
    (10, 6), (10, 7),
])];

pub fn row_of(model: &str) -> Option<&'static ModelFacts> {
    let name = Name::of(model);
    ROWS.iter().find(|ModelFacts { words, versions, .. }| {
        let has_version =
            |versions: &Range<Version>| name.version_after(words[0]).is_some_and(|it| versions.contains(&it));
        words.iter().all(|word| name.has(word)) && versions.as_ref().is_none_or(has_version)
    })
}

const fn page(place: &'static str) -> Citation {
    Citation { date: "2026-12-26", place }
}

const fn rates(cache_read: f64, input: f64, output: f64) -> Rates {
    Rates { cache_read, input, cache_write: 0.0, output }
}

const fn other(words: &'static [&'static str], miss_ratio: f64, source: Citation) -> ModelFacts {
    let (needs, miss_ratio) = (Needs::Thinking, Some(miss_ratio));
    ModelFacts { words, versions: None, needs, miss_ratio, cache: None, rebuilds_all: false, price: None, source }
}

const fn claude(words: &'static [&'static str], needs: Needs, miss_ratio: f64) -> ModelFacts {
    ModelFacts { needs, rebuilds_all: true, ..other(words, miss_ratio, PRESERVED_THINKING).cache("anthropic", 5) }
}

/// Its cache lasts for hours or days, and no lifetime is promised.
const fn deepseek(words: &'static [&'static str], miss_ratio: Option<f64>) -> ModelFacts {
    ModelFacts { needs: Needs::Nothing, miss_ratio, ..other(words, 0.0, DEEPSEEK_PRICING) }
}

impl ModelFacts {
    const fn versions(self, versions: Range<Version>) -> Self {
        Self { versions: Some(versions), ..self }
    }

    const fn cache(self, maker: &'static str, minutes: u64) -> Self {
        Self { cache: Some((maker, minutes)), ..self }
    }

    /// A reseller's cache lasts as long as the reseller likes.
    pub fn cache_minutes_at(&self, provider: &str) -> Option<u64> {
        self.cache.filter(|(maker, _)| provider.to_lowercase().starts_with(maker)).map(|(_, minutes)| minutes)
    }
}

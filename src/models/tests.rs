use serde_json::{Value, json};

use super::policy::{Policy, Scope, ScopeReason};
use super::prices::{PriceSource, Prices};
use super::replies::{Replies, Wire};
use super::route::{Listed, Route};
use crate::money::Rates;
use crate::settings::{Settings, SettingsPatch};

const HOUR: u64 = 3_600_000;
/// Monday 2026-12-21, 00:00 in Beijing.
const MONDAY: u64 = 1_797_782_400_000;
const LISTED: Rates = Rates { cache_read: 0.5, input: 4.0, cache_write: 5.0, output: 20.0 };

fn resolve(settings: Value) -> Result<Settings, crate::sentence::Sentence> {
    Settings::resolve(&SettingsPatch(settings.as_object().unwrap().clone()), None)
}

fn route(name: &str) -> Route {
    let (provider, model) = name.split_once('/').unwrap();
    Route { provider: provider.into(), model: model.into(), ..Route::default() }
}

fn policy(name: &str, settings: Value) -> Policy {
    Policy::of(&route(name), &Replies::default(), &resolve(settings).unwrap())
}

fn prices(route: &Route, time: u64, settings: Value) -> Option<Prices> {
    Prices::of(route, time, &resolve(settings).unwrap())
}

#[test]
fn a_model_is_known_however_its_provider_spells_it() {
    let models = [
        ("deepseek-flash", Scope::Everything, 50.0, None),
        ("deepseek-v4-pro", Scope::Everything, 30.0, None),
        ("Pro/deepseek-ai/DeepSeek-V4-Pro", Scope::Everything, 30.0, None),
        ("Pro/deepseek-ai/DeepSeek-V4-Flash", Scope::Everything, 50.0, None),
        ("claude-fable-5-1", Scope::Output, 50.0, Some(5)),
        ("anthropic/claude-opus-5.5", Scope::Output, 25.0, Some(5)),
        ("us.anthropic.claude-haiku-5-5-v1:0", Scope::Output, 12.5, Some(5)),
        ("Claude Sonnet 6", Scope::Output, 25.0, Some(5)),
        ("claude-latest", Scope::Output, 50.0, Some(5)),
        ("claude-opus-5", Scope::Output, 12.5, Some(5)),
        ("claude-sonnet-5", Scope::Results, 12.5, Some(5)),
        ("opus", Scope::Output, 25.0, Some(5)),
        ("claude-opus-4-20250514", Scope::Results, 12.5, Some(5)),
        ("claude-3-7-sonnet@20250219", Scope::Results, 12.5, Some(5)),
        ("gpt-5.5", Scope::Results, 10.0, None),
        ("gpt-5-2025-08-07", Scope::Results, 10.0, None),
        ("gpt-oss-20b", Scope::Results, 10.0, None),
        ("openai/gpt-5.6", Scope::Results, 12.5, None),
        ("gpt-6.1-sol", Scope::Results, 25.0, None),
        ("gemini-3.1-pro", Scope::Results, 10.0, None),
        ("gemini-4-pro", Scope::Results, 20.0, None),
        ("moonshotai/Kimi-K2.6", Scope::Results, 6.0, Some(5)),
        ("kimi-k3", Scope::Results, 10.0, Some(5)),
        ("GLM-5", Scope::Results, 5.5, None),
        ("通义 qwen3-coder", Scope::Results, 5.0, None),
    ];
    for (model, scope, ratio, minutes) in models {
        let [resold, at_makers @ ..] = ["mine", "anthropic", "moonshotai-cn", "openai"]
            .map(|provider| policy(&format!("{provider}/{model}"), json!({})));
        assert_eq!((resold.scope, resold.miss_ratio, resold.cache_minutes), (scope, ratio, None), "{model}");
        assert_eq!(at_makers.iter().find_map(|policy| policy.cache_minutes), minutes, "{model}");
    }
}

#[test]
fn an_unknown_model_is_judged_by_its_replies() {
    let reason = |seen: &[(&str, bool, bool)]| {
        let mut replies = Replies::default();
        replies
            .see("other/model", Some(&Wire { api: "anthropic-messages".into(), has_thinking: true, is_signed: true }));
        for &(api, has_thinking, is_signed) in seen {
            replies.see("mine/model", Some(&Wire { api: api.into(), has_thinking, is_signed }));
        }
        Policy::of(&route("mine/model"), &replies, &Settings::default()).reason
    };
    let [silent, unsigned, signed] =
        [(false, false), (true, false), (true, true)].map(|(a, b)| ("anthropic-messages", a, b));
    assert_eq!(reason(&[]), ScopeReason::NotYetKnown);
    assert_eq!(reason(&[silent]), ScopeReason::NotYetKnown);
    assert_eq!(reason(&[unsigned, silent]), ScopeReason::KeepsThinking);
    assert_eq!(reason(&[signed, silent, unsigned]), ScopeReason::SignsThinking);
    assert_eq!(reason(&[("openai-responses", true, true)]), ScopeReason::KeepsThinking);
    assert_eq!(reason(&[("deepseek-messages", true, true)]), ScopeReason::DeepSeek);
    assert_eq!(policy("deepseek-official/next", json!({})).reason, ScopeReason::DeepSeek);
}

#[test]
fn a_list_of_providers_decides_but_never_adds_repeats_to_a_model_that_binds() {
    let scope = |name| policy(name, json!({"sweepProviders": ["Mine"]})).scope;
    assert_eq!(scope("mine/claude-opus-5-5"), Scope::Everything);
    assert_eq!(scope("deepseek-official/deepseek-flash"), Scope::Repeats);
    assert_eq!(scope("anthropic/claude-opus-5-5"), Scope::Output);
}

#[test]
fn the_ratio_comes_from_the_setting_then_the_catalogue_then_the_table() {
    let ratio = |name, rates: Option<Rates>, settings| {
        let listed = rates.map(|rates| Listed { rates, tiers: Vec::new() });
        let policy = Policy::of(&Route { listed, ..route(name) }, &Replies::default(), &resolve(settings).unwrap());
        (policy.miss_ratio, policy.ratio_source)
    };
    let quoted = json!(["glm-5=1/8/9"]);
    assert_eq!(
        ratio("a/glm-5", Some(LISTED), json!({"cacheMissRatio": 50, "prices": quoted})),
        (50.0, Some(PriceSource::Setting))
    );
    assert_eq!(ratio("a/glm-5", Some(LISTED), json!({"prices": quoted})), (8.0, Some(PriceSource::Setting)));
    assert_eq!(ratio("a/glm-5", Some(LISTED), json!({})), (10.0, Some(PriceSource::Catalogue)));
    assert_eq!(ratio("a/glm-5", Some(Rates::default()), json!({})), (5.5, Some(PriceSource::Table)));
    assert_eq!(ratio("a/local", None, json!({"prices": ["local=0/0/0"]})), (50.0, None));
    assert_eq!(ratio("a/local", None, json!({"prices": ["local=0/1/1"]})).0, 10_000.0);
}

#[test]
fn deepseek_costs_double_in_beijings_working_hours() {
    let flash = Route { listed: Some(Listed { rates: LISTED, tiers: Vec::new() }), ..route("deepseek/deepseek-flash") };
    let yuan = |time| prices(&flash, time, json!({"currency": "cny"})).unwrap().output(1_000_000);
    let peaks: Vec<_> = (0..24 * 7).filter(|hour| yuan(MONDAY + hour * HOUR) == 8.0).collect();
    assert_eq!(
        peaks,
        (0..5).flat_map(|day| [9, 10, 11, 14, 15, 16, 17].map(|hour| day * 24 + hour)).collect::<Vec<_>>()
    );
    assert_eq!(yuan(MONDAY + 9 * HOUR - 1), 4.0);
    let pro = prices(&route("deepseek-official/deepseek-v4-pro"), MONDAY, json!({})).unwrap();
    assert!((pro.input(3_000_000, 2_000_000, 0) - 0.704).abs() < 1e-12);
}

#[test]
fn a_price_in_the_other_currency_is_converted_and_says_so() {
    let listed = Route { listed: Some(Listed { rates: LISTED, tiers: Vec::new() }), ..route("a/b") };
    let yuan = prices(&listed, MONDAY + 10 * HOUR, json!({"currency": "CNY", "yuanPerDollar": 8})).unwrap();
    assert_eq!((yuan.input(4_000_000, 2_000_000, 1_000_000), yuan.is_converted), (80.0, true));
    let dollars = prices(&listed, 0, json!({"prices": ["A/B＝￥8／16／32", "b=1/1/1"], "yuanPerDollar": 8})).unwrap();
    assert_eq!((dollars.output(1_000_000), dollars.source), (4.0, PriceSource::Setting));
}

#[test]
fn a_ratio_alone_gives_no_money() {
    for name in ["siliconflow/deepseek-ai/DeepSeek-V4-Flash", "mine/gpt-5.5", "mine/local"] {
        assert_eq!(prices(&route(name), 0, json!({"cacheMissRatio": 5})), None);
    }
}

#[test]
fn a_price_that_cannot_be_read_is_refused_by_name() {
    for quote in
        ["", "a", "=1/2/3", "a=1/2", "a=1/2/3/4/5", "a=-1/2/3", "a=1/inf/3", "a=NaN/2/3", "a=$1/¥2/3", "a=2/1/3"]
    {
        assert!(resolve(json!({"prices": [quote]})).unwrap_err().text.starts_with("prices must be"), "{quote}");
    }
}

#[test]
fn a_holiday_is_off_peak_and_what_is_only_assumed_says_so() {
    let at = |name, days_after_monday: i64| {
        let time = (MONDAY + 10 * HOUR).saturating_add_signed(days_after_monday * 24 * HOUR as i64);
        let Prices { is_peak, may_be_holiday, is_assumed, .. } = prices(&route(name), time, json!({})).unwrap();
        (is_peak, may_be_holiday, is_assumed)
    };
    let [national_day, next_year] = [-81, 14].map(|days| at("deepseek/deepseek-flash", days));
    assert_eq!([national_day, next_year], [(false, false, false), (true, true, false)]);
    assert_eq!(at("deepseek/deepseek-flash", 11), (false, false, false), "New Year's Day of a year that we lack");
    assert_eq!(at("reseller/deepseek-flash", 0), (true, false, true));
}

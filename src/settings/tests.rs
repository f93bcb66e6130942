//! Layers, checks and typed values.

use serde_json::{Value, json};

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

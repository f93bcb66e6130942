//! What holds for any output and any settings, tried on seeded mixtures of awkward text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::driver::Host;
use super::{lines, name, seeded};

const SCRAPS: &str = "\n|\n|\n\n\n|\r\n|\r|\x08| |\t|\x1b[31m|\x1b]8;;x\x07|\x1b|\x1b[|错误|🧪|é|\0|error: no|  at a.js:1\n|\
    ok |[stderr]\n|{|}|[|]|\"|,|:|12|@@ -1,2 +1,2 @@\n|diff --git a/x b/x\n|+|-|src/|\u{feff}|\x1b[A|\x1b[2K|\x1b[3C|9%|\
    a PASSED\n|commit 1234567\n";
const SWITCHES: [&str; 6] = [
    "normalize",
    "stripAnsi",
    "resolveCarriageReturns",
    "trimTrailingWhitespace",
    "collapseBlankRuns",
    "collapseRepeatedLines",
];

fn json_text() -> impl Strategy<Value = String> {
    let leaf =
        prop_oneof![any::<u32>().prop_map(Value::from), (0..12_usize).prop_map(|n| "é \"🧪\\".repeat(n * n).into())];
    let keyed = |values: Vec<Value>| values.into_iter().enumerate().map(|(at, value)| (name(at), value)).collect();
    let nested = leaf.prop_recursive(3, 40, 6, move |inner| {
        prop_oneof![vec(inner.clone(), 0..6).prop_map(Value::from), vec(inner, 0..6).prop_map(keyed)]
    });
    let written = |(values, is_pretty): (Vec<Value>, bool)| match Value::from(values) {
        list if is_pretty => format!("{list:#}\n"),
        list => list.to_string(),
    };
    (vec(nested, 0..40), any::<bool>()).prop_map(written)
}

fn output() -> impl Strategy<Value = String> {
    let start = prop_oneof![
        2 => json_text(),
        1 => (0..200_usize).prop_map(|count| lines(count, |at| format!("a/{}/{}", at / 30, name(at)))),
        1 => (0..99_usize).prop_map(|count| lines(count, |at| format!("diff --git a/{at} b/{at}\n@@ -1 +1,2 @@\n {}\n+", name(at)))),
        1 => (0..99_usize).prop_map(|count| lines(count, |at| format!("def {}():\n    return {at}", name(at)))),
        1 => (0..99_usize).prop_map(|count| lines(count, |at| format!("   Compiling {} v1.{at}.0", name(at)))),
        2 => Just(String::new()),
    ];
    let times = prop_oneof![11 => Just(1), 1 => 0..400_usize];
    let part = (vec(select(SCRAPS.split('|').collect::<Vec<_>>()), 1..6), times, prop::option::of(0..50_usize))
        .prop_map(|(scraps, times, word)| scraps.concat().repeat(times) + &word.map(name).unwrap_or_default());
    (start, vec(part, 0..30), select(&["", "\n[exit code: 1]"][..]))
        .prop_map(|(start, parts, end)| start + &parts.concat() + end)
}

fn host() -> impl Strategy<Value = Host> {
    let budgets = (0..600_usize, 0..600_usize, 0..2000_usize, 700..1300_usize);
    let folds = (0..3_usize, 2..9_usize, 0..200_usize, 0..2000_usize);
    let calls =
        select(&[("bash", "make"), ("bash", "make"), ("bash", "cat a"), ("bash", "grep 12"), ("web_fetch", "")][..]);
    (budgets, folds, vec(prop::bool::weighted(0.8), SWITCHES.len()), calls).prop_map(
        |(budgets, folds, switches, call)| {
            let ((head, tail, significant, room), (blanks, repeats, run_chars, routine_chars)) = (budgets, folds);
            let mut settings = json!({
                "headChars": head, "tailChars": tail, "significantChars": significant,
                "maxInlineChars": head + tail + significant + room, "foldRoutineChars": routine_chars,
                "maxConsecutiveBlankLines": blanks, "repeatThreshold": repeats, "repeatMinRunChars": run_chars,
            });
            SWITCHES.into_iter().zip(switches).for_each(|(switch, is_on)| settings[switch] = is_on.into());
            Host { tool: call.0, ..Host::running(call.1).with(settings) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn off_is_off(host in host(), text in output()) {
        let every_rule = json!({"normalize": false, "collapseRepeatedLines": false, "maxInlineChars": 0});
        for settings in [json!({"enabled": false}), json!({"trimOutput": false}), every_rule] {
            let trimmed = host.clone().with(settings).trim(&text);
            prop_assert_eq!((&trimmed.text, trimmed.archive), (&text, None));
        }
    }

    #[test]
    fn the_same_text_gives_the_same_bytes_however_it_arrives(host in host(), text in output(), chunk_bytes in 1..99_usize) {
        prop_assert_eq!(Host { chunk_bytes, ..host.clone() }.trim(&text), host.trim(&text));
    }

    #[test]
    fn every_omission_is_marked_and_what_stays_is_verbatim_smaller_and_stable(host in host(), text in output()) {
        host.checked(text);
    }

    #[test]
    fn the_archive_has_the_whole_text(mut host in host(), text in output()) {
        host.settings["normalize"] = false.into();
        host.settings["collapseRepeatedLines"] = false.into();
        if let Some(archive) = host.trim(&text).archive {
            let text = text.trim_end_matches("[exit code: 1]").replace('\0', "␀");
            prop_assert_eq!(archive.replace('\n', ""), text.replace('\n', ""));
        }
    }
}

#[test]
fn the_cases_of_those_properties_are_cut_and_not_cut() {
    let (mut runner, cases) = (TestRunner::new(seeded(1)), (host(), output()));
    let cases = (0..40).map(|_| cases.new_tree(&mut runner).unwrap().current());
    let cuts = cases.filter(|(host, text)| host.trim(text).archive.is_some()).count();
    assert!((10..=35).contains(&cuts), "{cuts} of 40 cases were cut");
}

#[test]
fn no_budget_cuts_inside_a_character() {
    for text in [format!("x{}", "🧪".repeat(5000)), format!("x{}", "汉".repeat(9000))] {
        for budget in 790..810 {
            let settings =
                json!({"maxInlineChars": 4000, "headChars": budget, "tailChars": budget, "significantChars": 99});
            let trimmed = Host { chunk_bytes: budget, ..Host::running("make").with(settings) }.checked(&text);
            assert!(trimmed.text.chars().take(9).eq(text.chars().take(9)));
            assert_eq!(trimmed.archive.unwrap().replace('\n', ""), text);
        }
    }
}

//! What holds for any run of lines, and for any two commands on one line.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::driver::{Host, gap};
use super::{lines, name, seeded};

/// A usual line, with `#` for its number and `@` for a name, and lines that are odd among its kind.
const RUNS: [(&str, &[&str]); 9] = [
    ("tests/test_a.py::test_@ PASSED", &["tests/test_a.py::test_@ XPASS", "tests/test_a.py::test_@ PASSED on rerun"]),
    ("ok # packs parcel #", &["ok # packs parcel # # skip", "ok # packs parcel # but torn", "ok # 跳过 parcel #"]),
    (
        "  ✓ packs @ (# ms)",
        &["  ✓ packs @ (slow)", "  ○ packs @ (# ms)", "  ✓ packs @ twice (# ms)", "  ✓ packs @ 未通过"],
    ),
    (
        "   Compiling @ v1.#.0",
        &["   Compiling @ v1.#.0 unsigned", "   Compiling @ v2.0.0 (was v1.#.0)", "   编译 @ 中断"],
    ),
    ("Downloading @-#.whl (12 kB)", &["Downloading @-#.whl (yanked)", "Downloading @-#.whl (12 kB) 校验和不符"]),
    ("=== RUN   Test@\n--- PASS: Test@ (0.00s)", &["=== RUN   TestThatHangs", "--- SKIP: Test@ (0.00s)"]),
    (
        "10:00:00 order # was paid, status 200",
        &["10:00:00 order # was paid, status 409", "10:00:00 order # was paid twice"],
    ),
    ("订单#已完成支付，金额#元", &["订单#被重复扣款，金额#元", "订单#未完成支付，金额#元", "order # is gone"]),
    ("row # a b c d e f g h i j k l m state=open", &["row # a b c d e f g h i j k l m state=lost"]),
];

fn filled(form: &str, at: usize) -> String {
    form.replace("# # ", "# \0 ").replace('#', &at.to_string()).replace('@', &name(at)).replace('\0', "#")
}

fn source(count: usize) -> String {
    lines(count, |at| format!("def {}(error):\n    # FAILED once\n    return check({at})", name(at)))
}

fn passing(count: usize) -> String {
    lines(count, |at| format!("tests/test_a.py::test_{} PASSED", name(at)))
}

fn compiled(count: usize) -> String {
    lines(count, |at| format!("gcc -O2 -c {}.c", name(at)))
}

/// Commands whose output is what the call was for.
fn asked_for(count: usize) -> Vec<(&'static str, String)> {
    let change =
        |at| format!("diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -1 +1,2 @@\n ok\n+test_a PASSED", name(at));
    vec![
        ("cat app.py", source(count)),
        ("python show.py", source(count + 5)),
        (
            "cat README.md",
            format!("# Use\n{}{}", passing(6), lines(count + 30, |at| format!("Then ask {} why.", name(at)))),
        ),
        ("git diff", lines(count / 3 + 1, change)),
        ("make -n", compiled(count)),
        ("cat saved.log", passing(count)),
        ("grep PASSED saved.log", passing(count)),
        ("pytest --collect-only", lines(count, |at| format!("<Function test_{}>", name(at)))),
        ("curl -s localhost", format!("{:#}\n", json!((0..count).map(name).collect::<Vec<_>>()))),
        ("kubectl get pods", format!("NAME STATE AGE\n{}", lines(count, |at| format!("{} Error {at}d", name(at))))),
    ]
}

fn reports(count: usize) -> Vec<(&'static str, String)> {
    let errors = lines(count, |at| format!("src/{}.ts(3,1): error TS2304: Cannot find name 'it'.", name(at)));
    vec![("pytest -v", passing(count)), ("sh build.sh", compiled(count)), ("tsc", errors)]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn an_odd_line_is_shown_or_its_marker_claims_nothing(
        (usual, odd) in select(&RUNS[..]).prop_flat_map(|(usual, odd)| (Just(usual), select(odd))),
        (count, place) in select(&[150_usize, 700, 3000][..]).prop_flat_map(|count| (Just(count), 0..count)),
        ending in select(&["Tests: 9 total\n", "Tests: 9 total\n[exit code: 1]"][..]),
        newline in select(&["\n", "\r\n"][..]),
    ) {
        let run = lines(count, |at| filled(if at == place { odd } else { usual }, at));
        let shown = Host::running("./job").checked((run + ending).replace('\n', newline).replace("\r\n[exit", "\n[exit")).text;
        let number = place * usual.lines().count() + 1;
        let marker = shown.lines().find(|line| gap(line).is_some_and(|(first, last)| (first..=last).contains(&number)));
        match marker {
            Some(marker) => prop_assert!(!marker.contains(" similar ") && !marker.contains(" of "), "{marker}"),
            None => prop_assert!(shown.contains(&filled(odd, place))),
        }
    }

    #[test]
    fn what_was_asked_for_is_as_whole_beside_a_report_as_alone(
        asked in (1..300_usize).prop_flat_map(|count| select(asked_for(count))),
        report in select(&[40_usize, 400, 2500][..]).prop_flat_map(|count| select(reports(count))),
        is_first in any::<bool>(),
        has_label in any::<bool>(),
    ) {
        prop_assert_eq!(&Host::running(asked.0).trim(&asked.1).text, &asked.1);
        let (first, second) = if is_first { (&asked, &report) } else { (&report, &asked) };
        let (echo, label) = if has_label { ("echo '--- next'; ", "--- next\n") } else { ("", "") };
        let command = format!("{}; {echo}{}", first.0, second.0).leak();
        let output = format!("{}{label}{}", first.1, second.1);
        let shown = Host::running(command).checked(&output).text;
        prop_assert!(shown.contains(&asked.1), "{command}");
    }
}

#[test]
fn a_label_lets_tests_fold_beside_a_saved_run_of_them() {
    let (saved, output) = (passing(200), format!("{}---\n{}", passing(200), passing(300)));
    let shown = Host::running("cat saved.log; echo ---; pytest -v").checked(&output).text;
    assert!(shown.starts_with(&format!("{saved}---\n[299 lines of passing tests")), "{shown}");
    assert_eq!(Host::running("cat saved.log; pytest -v").checked(&output).text, output);
}

#[test]
fn a_build_on_standard_error_folds_beside_the_answer_on_standard_output() {
    let answer = source(50);
    let output = format!("{answer}[stderr]\n{}", lines(200, |at| format!("   Compiling {} v1.{at}.0", name(at))));
    let shown = Host::running("cargo run").checked(&output).text;
    assert!(shown.starts_with(&format!("{answer}[stderr]\n[199 lines of progress")), "{shown}");
    assert_eq!(Host::running("cargo install --dry-run a").checked(&output).text, output);
}

#[test]
fn a_file_after_megabytes_of_a_build_stays_as_on_stock() {
    let file = source(200);
    assert!(Host::running("make; cat app.py").checked(compiled(60_000) + &file).text.contains(&file));
}

#[test]
fn sections_keep_their_places_after_identical_lines() {
    let (noise, file) = ("waiting for the lock on the package cache\n".repeat(500), source(300));
    let shown = Host::running("sh build.sh; sh show.sh").checked(format!("{noise}{}{file}", compiled(3000))).text;
    assert!(shown.contains(&file) && shown.contains("[2998 lines of progress omitted: 502-3499]"), "{shown}");
}

#[test]
fn never_trim_names_tools_commands_and_paths() {
    let run = passing(200);
    let is_spared = |pattern: &str, command| {
        Host::running(command).with(json!({ "neverTrim": [pattern] })).checked(&run).text == run
    };
    for (pattern, command) in [
        ("BASH", "pytest"),
        ("b*", "pytest"),
        ("pytest", "cd a && CI=1 uv run ./bin/pytest -v | tail -300"),
        ("npm run test:*", "make; npm  run  test:unit --silent"),
        ("tests/pay", "pytest ./tests/pay/test_a.py"),
        ("tests/pay/", "pytest 'C:\\app\\Tests\\Pay'"),
        ("tests/**/*_db.py", "pytest tests/test_db.py"),
    ] {
        assert!(is_spared(pattern, command), "{pattern}");
    }
    for (pattern, command) in [("py", "pytest"), ("npm test", "npm run test"), ("pay", "pytest tests/payments")] {
        assert!(!is_spared(pattern, command), "{pattern}");
    }
}

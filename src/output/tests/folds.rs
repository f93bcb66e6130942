//! Routine work in a short report.

use serde_json::json;

use super::driver::{FILE, Host};
use super::logs::WARNINGS;
use super::{lines, name};

fn passing(from: usize) -> String {
    lines(60, |at| format!("tests/test_cart.py::test_{} PASSED [ 50%]", name(from + at)))
}

fn is_whole(host: Host, text: &str) -> bool {
    host.checked(text).text == text
}

#[test]
fn a_run_of_passing_tests_becomes_its_count_and_its_last_line() {
    let failure = "tests/test_cart.py::test_tax FAILED [ 50%]\nthe rate was 19\n";
    let run = format!("{}{failure}{}1 failed, 120 passed\n", passing(0), passing(60));
    for variant in [run.clone(), run.replace('\n', "\r\n"), run.replace("PASSED", "\x1b[32mPASSED\x1b[0m")] {
        let trimmed = Host::running("pytest -v").checked(variant + "[exit code: 1]");
        let last = |at| format!("tests/test_cart.py::test_{} PASSED [ 50%]\n", name(at));
        assert_eq!(
            trimmed.text,
            format!(
                "[59 lines of passing tests omitted: 1-59]\n{}{failure}[59 lines of passing tests omitted: 63-121]\n{}\
                 1 failed, 120 passed\n\
                 [dsh-diet shortened this. All 123 lines are in {FILE} (read with offset and limit, or grep)]\n[exit code: 1]",
                last(59),
                last(119)
            )
        );
        assert_eq!(trimmed.archive.as_ref(), Some(&run));
    }
}

#[test]
fn a_line_is_never_folded_for_being_unlike_an_error() {
    let results = lines(300, |at| format!("account {} has a balance of {at}", name(at)));
    assert!(is_whole(Host::running("./audit"), &results));
    assert!(is_whole(Host::running("./audit"), &format!("{results}Error: too late\n[exit code: 1]")));
    assert!(Host::running("./audit").checked(passing(0) + &results).text.contains(&results));
}

#[test]
fn a_model_that_asks_for_the_lines_gets_them() {
    let run = passing(0) + &passing(60);
    assert!(!is_whole(Host::running("pytest -v | tail -200"), &run));
    for host in [
        Host { wants_text: true, ..Host::running("pytest -v") },
        Host::running("pytest -v | grep PASSED"),
        Host::running("cat run.log"),
        Host::running("pytest -v").with(json!({"foldRoutineChars": 0})),
        Host::running("pytest -v").with(json!({"foldRoutineChars": 9000})),
    ] {
        assert!(is_whole(host, &run));
    }
    assert!(is_whole(Host { wants_text: true, ..Host::running("pytest -v") }, &run.repeat(7)));
}

#[test]
fn a_build_that_succeeded_keeps_its_verdict_and_each_kind_of_warning_once() {
    for text in [WARNINGS.to_owned(), WARNINGS.repeat(9)] {
        let shown = Host::running("gradle build").checked(text).text;
        assert_eq!(["[deprecation]", "[unchecked]"].map(|kind| shown.matches(kind).count().min(4)), [1, 1], "{shown}");
        assert!(
            shown.contains("BUILD SUCCESSFUL") && shown.contains(" with a warning]") && shown.len() < 2500,
            "{shown}"
        );
    }
    let warnings = |host: Host, status| host.checked(format!("{WARNINGS}{status}")).text.matches(": warning: ").count();
    assert_eq!(
        [warnings(Host::running("gradle lint"), ""), warnings(Host::running("gradle"), "[exit code: 1]")],
        [48, 48]
    );
}

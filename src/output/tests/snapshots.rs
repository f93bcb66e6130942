//! What the model gets for each captured log, and for each input that once misled it.
//!
//! After a change to a rule, run `INSTA_UPDATE=always cargo test` and read the diff of `snapshots/`.

use std::collections::HashSet;

use serde_json::json;

use super::driver::Host;
use super::logs::{CAPTURED, WARNINGS, buried};
use super::{lines, name};

/// Of a longer run of unchanged lines, a snapshot has only the ends.
const LONG_RUN: usize = 40;
const RUN_END: usize = 3;
const LONG_LINE: usize = 240;
const FAILED: &str = "[exit code: 1]";

fn abridged_line(line: &str) -> String {
    let visible = line.replace('\r', "␍").replace('\x1b', "␛").replace('\0', "␀");
    let length = visible.chars().count();
    if length <= LONG_LINE {
        return visible;
    }
    format!("{} ⋯ {length} characters", visible.chars().take(LONG_LINE).collect::<String>())
}

/// The sizes, and then what the model gets.
fn view(host: &Host, output: &str) -> String {
    let shown = host.checked(output).text;
    let sizes = format!("$ {}\n{} characters become {}\n", host.command, output.chars().count(), shown.chars().count());
    if shown == output {
        return sizes + "(unchanged)";
    }
    let printed: HashSet<_> = output.lines().collect();
    let shown: Vec<_> = shown.split('\n').collect();
    let is_plain = |line: &str| printed.contains(line) || line.starts_with("[line ");
    let mut abridged = Vec::new();
    for run in shown.chunk_by(|a, b| is_plain(a) && is_plain(b) && a.starts_with("[line ") == b.starts_with("[line ")) {
        if run.len() > LONG_RUN {
            abridged.extend(run[..RUN_END].iter().copied().map(abridged_line));
            abridged.push(format!("⋮ {} more lines", run.len() - 2 * RUN_END));
            abridged.extend(run[run.len() - RUN_END..].iter().copied().map(abridged_line));
        } else {
            abridged.extend(run.iter().copied().map(abridged_line));
        }
    }
    format!("{sizes}\n{}", abridged.join("\n"))
}

/// Takes the snapshot, and gives what the model gets.
pub fn snapshot_on(host: &Host, name: &str, output: &str) -> String {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, view(host, output));
    });
    host.trim(output).text
}

fn snapshot(name: &str, command: &'static str, output: &str) -> String {
    snapshot_on(&Host::running(command), name, output)
}

fn pytest(count: usize) -> String {
    lines(count, |at| format!("tests/test_ship.py::test_parcel_of_weight_{at} PASSED"))
}

fn module(prefix: &str, count: usize) -> String {
    lines(count, |at| format!("def {prefix}_{at}(parcel):\n    return parcel.weight * {at}"))
}

fn go_tests() -> String {
    let tests = lines(120, |at| format!("=== RUN   Test{0}\n--- PASS: Test{0} (0.00s)", name(at)));
    tests + "PASS\nok  \texample.org/ship/internal/diff\t0.012s\n"
}

#[test]
fn captured_logs() {
    for (tool, output) in CAPTURED {
        snapshot(&format!("captured-{tool}"), "make", &buried(output));
    }
}

#[test]
fn tests_with_another_outcome() {
    let note = |at| match at {
        20..50 => " # SKIP needs a printer",
        80 => " # TODO round up",
        _ => "",
    };
    snapshot(
        "skips",
        "bash checks.sh",
        &lines(150, |at| format!("ok {at} prints the label of parcel {at}{}", note(at))),
    );
    let retry = |at| if at == 70 { " (retry x2)" } else { "" };
    let ticks = lines(150, |at| format!(" ✓ prints the label of {} 3ms{}", name(at), retry(at)));
    snapshot("retries", "npx vitest run", &(ticks + "\n      Tests  150 passed (150)\n"));
}

#[test]
fn a_plan_that_looks_like_tests() {
    snapshot("roles", "bash stack.sh", &lines(90, |at| format!("[+] AWS::IAM::Role Courier{at}/Role Courier{at}Role")));
}

#[test]
fn an_odd_line_in_chinese() {
    let check = |at| format!("第{at}项 接口/v1/parcels/{at}/label：检查{}", if at == 900 { "未通过" } else { "通过" });
    snapshot("chinese-check", "bash checks.sh", &(lines(1600, check) + FAILED));
    let order =
        |at| format!("08:30:00 INFO 运单{at}{}，运费{}元", if at == 800 { "被重复收费" } else { "已收取运费" }, at * 3);
    snapshot("chinese-charge", "bash charges.sh", &lines(1800, order));
}

#[test]
fn a_dry_run() {
    snapshot("make-n", "make -n", &lines(90, |at| format!("gcc -O2 -g -Isrc/include -fPIC -c unit{at}.c")));
    let added =
        |at| if at == 500 { "add 'src/post/.env'".into() } else { format!("add 'src/post/parcel_view_{at}.ts'") };
    snapshot("git-add-n", "cd stage && git add -An .", &lines(1100, added));
}

#[test]
fn tests_beside_a_file() {
    snapshot("tests-then-file", "bash tests.sh 1000; cat app.py", &(pytest(1000) + &module("fee", 150)));
    snapshot("file-then-tests", "cat VERSION; bash tests.sh 600", &format!("3.1\n{}", pytest(600)));
    let diff = "diff --git a/fee.py b/fee.py\n--- a/fee.py\n+++ b/fee.py\n@@ -1,2 +1,2 @@\n-RATE = 2\n+RATE = 3\n \n";
    snapshot("diff-then-tests", "git diff && bash tests.sh 600", &format!("{diff}{}", pytest(600)));
}

#[test]
fn tap_with_details() {
    let details = "  ---\n  duration_ms: 0.41\n  type: 'test'\n  ...";
    let tests = lines(200, |at| format!("# Subtest: parcel {at}\nok {} - parcel {at}\n{details}", at + 1));
    let output = format!("TAP version 13\n{tests}1..200\n# tests 200\n# pass 200\n# fail 0\n# duration_ms 93.5\n");
    snapshot("tap", "node --test-reporter=tap many.js", &output);
}

#[test]
fn paths_in_a_failed_build() {
    let paths =
        lines(1100, |at| format!("    /app/.build/checkouts/kit/Sources/Clients/Client{}/call{at}.swift", at % 180));
    let output = format!("warning: found 1100 stray files:\n{paths}error: 3 tests failed\n{FAILED}");
    snapshot("paths-in-a-failure", "bash build.sh", &output);
}

#[test]
fn files_in_a_loop() {
    let files = ["a", "b", "c", "d", "e", "f"].map(|file| format!("=== pkg/{file}.py ===\n{}", module(file, 280)));
    snapshot("loop", r#"for f in pkg/*.py; do echo "=== $f ==="; cat $f; done"#, &files.concat());
}

#[test]
fn warnings_that_each_name_something() {
    let warning = |at| {
        format!("warning: crate \"kit{at}\" 2.1 has a known flaw of high severity, see https://example.org/flaws/{at}")
    };
    snapshot("audit", "bash review.sh", &format!("   Compiling ship v0.3.0\n{}", lines(40, warning)));
}

#[test]
fn figures_and_changed_versions() {
    let package =
        |at| format!("ok  \texample.org/ship/internal/{}\t0.0{at}s\tcoverage: {}.5% of statements", name(at), 40 + at);
    snapshot("coverage", "go test -cover ./...", &lines(48, package));
    let gem = |at| match at % 20 {
        7 => format!("Installing {} 7.0.{at} (was 6.2.1)", name(at)),
        _ => format!("Using {} 1.{at}.0", name(at)),
    };
    snapshot("upgrades", "bundle update", &(lines(200, gem) + "Bundle updated!\n"));
}

#[test]
fn words_that_are_no_program() {
    snapshot("diff-as-a-folder", "go test -v ./internal/diff", &go_tests());
    snapshot("type-in-a-script-name", "npm run test:type", &pytest(120));
    let commit = "[main 1f2e3d4] add more tests\n 1 file changed, 9 insertions(+)\n";
    snapshot(
        "more-in-a-message",
        r#"git commit -m "add more tests" && go test -v"#,
        &format!("{commit}{}", go_tests()),
    );
    snapshot("check-in-checkout", "git checkout main && gradle build", WARNINGS);
    snapshot("dated-file", "pytest -v --log-file run-202612251030.txt", &pytest(120));
}

#[test]
fn a_zero_that_is_no_count() {
    let line = |at| if at == 60 { "Error: bind failed: 0.0.0.0:8080 is in use".into() } else { format!("{at}") };
    let host = Host::running("./serve").with(json!({"headChars": 8, "tailChars": 11, "significantChars": 0}));
    snapshot_on(&host, "bind-failed", &(lines(12_000, line) + FAILED));
}

#[test]
fn spacing_from_an_unknown_program() {
    let source = "import os  \n\n\n\ndef main():\t\n    pass\n";
    snapshot("unzip", "unzip -p app.zip main.py", source);
    snapshot("unknown-program", "./show main.py", source);
}

#[test]
fn rare_deletions_in_a_long_plan() {
    let resource = |at| {
        let fate = if at % 70 == 35 { "deleted" } else { "created" };
        format!("  # queue.{0} will be {fate}\n  resource \"queue\" {{\n    name = \"{0}\";\n  }}", name(at))
    };
    snapshot("plan", "cat plan.txt", &lines(840, resource));
}

#[test]
fn a_page_between_two_scripts() {
    let script = format!("<script>\n{}</script>\n", lines(900, |at| format!("var {} = lookUp({at}, true);", name(at))));
    let text = "<h1>Returns</h1>\n<p>A parcel can be sent back for <b>30</b> days.</p>\n";
    snapshot("page", "cat page.html", &format!("<!doctype html>\n<html>\n{script}{text}{script}</html>\n"));
}

#[test]
fn a_long_list_from_a_tool() {
    let row = |at| json!({"id": at, "title": format!("Parcel of {} is late", name(at)), "state": "open", "owner": name(at % 9)});
    let host = Host { tool: "mcp__desk__list", ..Host::running("") };
    let rows = format!("[\n{}\n]", (0..700).map(|at| row(at).to_string()).collect::<Vec<_>>().join(",\n"));
    snapshot_on(&host, "mcp-list", &rows);
}

#[test]
fn a_long_run_that_the_model_asked_for_again() {
    let host = Host { wants_text: true, ..Host::running("pytest -v") };
    snapshot_on(&host, "asked-again", &pytest(1000));
}

#[test]
fn a_stream_whose_start_is_gone() {
    snapshot("start-is-gone", "make", &format!("{}[output truncated; full output: (unavailable)]", pytest(1100)));
}

#[test]
fn one_failure_many_times_over() {
    for (tool, command, output, other) in [
        ("pytest", "pytest -q", include_str!("../../../__test__/fixtures/output/pytest-repeated.log"), "KeyError"),
        ("jest", "npx jest", include_str!("../../../__test__/fixtures/output/jest-repeated.log"), "Bergen"),
        ("go", "go test", include_str!("../../../__test__/fixtures/output/go-repeated.log"), "Bergen"),
        ("cargo", "cargo test", include_str!("../../../__test__/fixtures/output/cargo-repeated.log"), "Bergen"),
        ("pwsh", "./clean.ps1", include_str!("../../../__test__/fixtures/output/pwsh-repeated.log"), "notes.txt'"),
    ] {
        let shown = snapshot(&format!("repeated-{tool}"), command, &format!("{output}{FAILED}"));
        assert!(shown.contains(" more failures like ") && shown.contains(other), "{shown}");
        assert_eq!(Host::running(command).checked(format!("{}{FAILED}", output.replace('\n', "\r\n"))).text, shown);
    }
}

#[test]
fn error_records_of_windows_powershell() {
    let record = |at| {
        let reason = if at == 20 { "The directory is not empty" } else { "Access to the path is denied" };
        format!(
            "Remove-Item : Cannot remove item C:\\项目\\bin\\{0}.dll: {reason}.\nAt line:1 char:1\n+ Remove-Item -Recurse bin\n\
             + ~~~~~~~~~~~~~~~~~~~~~~~~\n    + CategoryInfo          : PermissionDenied: ({0}.dll:FileInfo) [Remove-Item], \
             IOException\n    + FullyQualifiedErrorId : RemoveFileSystemItemIOError\n ",
            name(at)
        )
    };
    let host = Host { tool: "pwsh", ..Host::running("Remove-Item -Recurse bin") };
    let output = format!("[stderr]\n{}{FAILED}", lines(30, record).replace('\n', "\r\n"));
    assert!(snapshot_on(&host, "repeated-windows-powershell", &output).contains("is not empty.\nAt line"));
}

#[test]
fn failures_at_other_places_all_stay() {
    let failure = |at| {
        format!(
            "____ test_{} ____\n\n>   assert fee(1) == 2\nE   assert 3 == 2\n\ntest_a.py:{at}: AssertionError",
            name(at)
        )
    };
    let output = lines(60, failure) + FAILED;
    assert_eq!(Host::running("pytest").checked(&output).text, output);
}

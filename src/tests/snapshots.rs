//! Each kind of digest, as the model gets it. After `INSTA_UPDATE=always cargo test`, read the diff of `snapshots/`.

use serde_json::json;

use super::chat::lines;
use super::digests::{chat, digest_of, digest_of_command, swept};

const SOURCE: &str = include_str!("../../scripts/demo/project/roman.js");
const PYTEST: &str = include_str!("../../__test__/fixtures/output/pytest.log");

fn snapshot(name: &str, digest: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, digest);
    });
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|at| line(at) + "\n").collect()
}

fn change(file: &str) -> String {
    let added = numbered(12, |at| format!("+line {at} of the change to {file}"));
    format!("diff --git a/{file} b/{file}\nindex 1..2 100644\n--- a/{file}\n+++ b/{file}\n@@ -0,0 +1,12 @@\n{added}")
}

#[test]
fn of_files() {
    let mut read = chat();
    read.read("/repo/roman.js", SOURCE);
    snapshot("read", &swept(&mut read));
    let mut edited = chat();
    edited.read("/repo/roman.js", SOURCE);
    edited.edit("/repo/roman.js", "old", "new");
    snapshot("read-then-edited", &swept(&mut edited));
    snapshot("cat", &digest_of_command("cat roman.js", SOURCE));
}

#[test]
fn of_commands() {
    let plain = regex::Regex::new(r"\x1b\[[0-9;]*m").unwrap().replace_all(PYTEST, "");
    snapshot("failed-tests", &digest_of_command("pytest", &format!("{plain}[exit code: 1]")));
    let passed = numbered(40, |at| format!("tests/test_ship.py::test_parcel_{at} PASSED"));
    snapshot("passed-tests", &digest_of_command("pytest -v", &format!("{passed}40 passed in 0.31s\n")));
    let mut cut = chat();
    cut.cut("make", &lines("log", 90));
    cut.idle(1);
    snapshot("cut-output", cut.sweep_now().results()[0]);
    let mypy = "src/fee.py:9: error: Incompatible return value type  [return-value]\nFound 1 error in 1 file (checked 9 source files)";
    snapshot("two-checks", &digest_of_command("mypy src; pytest", &format!("{mypy}\n{plain}[exit code: 1]")));
    let json = (1..=40).map(|id| (format!("parcel {id}"), json!({"state": "open"}))).collect::<serde_json::Value>();
    snapshot("one-line", &digest_of_command("curl -s localhost/parcels", &json.to_string()));
}

#[test]
fn of_version_control() {
    snapshot("diff", &digest_of_command("git diff", &["fee.py", "label.py"].map(change).concat()));
    let log = numbered(30, |age| format!("ab{age:05} A change that was made {age} days ago"));
    snapshot("log", &digest_of_command("git log --oneline -30", &log));
    let commits =
        numbered(3, |at| format!("ab{at:05} Subject number {at}\n{}", change(&format!("part{at}.py")).trim_end()));
    snapshot("log-with-diffs", &digest_of_command("git log -p -3 --oneline", &commits));
}

#[test]
fn of_searches() {
    let paths = numbered(12, |at| format!("src/shipping/carriers/carrier{at}.py"));
    snapshot("glob", &digest_of("glob", json!({"pattern": "**/*.py"}), &paths));
    let hits = numbered(5, |at| {
        format!("\nsrc/shipping/carriers/carrier{at}.py\nLine {at}0:     fee = base_fee(parcel) * {at}")
    });
    let (search, hits) = (json!({"pattern": "base_fee"}), format!("Found 5 matches\n{hits}"));
    snapshot("grep", &digest_of("grep", search.clone(), &hits));
    let mut after_glob = chat();
    after_glob.tool("glob", json!({"pattern": "**/*.py"}), &paths);
    after_glob.tool("grep", search, &hits);
    after_glob.idle(2);
    snapshot("grep-after-glob", after_glob.sweep_now().results()[1]);
}

//! What a swept result still says, and which results are never swept.

use crate::dsh::message::NestedCall;
use serde_json::{Value, json};

use super::chat::{ARCHIVE, Chat, lines, read_result};
use super::rebuild;

pub fn chat() -> Chat {
    Chat::started(json!({"keepRecentSteps": 1, "cacheMissRatio": 10_000}))
}

/// The first result after a sweep, with its archive path shortened.
pub fn swept(chat: &mut Chat) -> String {
    chat.idle(60);
    let request = chat.sweep_now();
    rebuild::check(chat, &request);
    chat.archive.keys().fold(request.results()[0].to_owned(), |digest, path| digest.replace(path, "COPY"))
}

pub fn digest_of(tool: &str, arguments: Value, result: &str) -> String {
    let mut chat = chat();
    chat.tool(tool, arguments, result);
    swept(&mut chat)
}

pub fn digest_of_command(command: &str, output: &str) -> String {
    digest_of("bash", json!({ "command": command }), output)
}

#[test]
fn a_file_that_was_edited_since_is_named_before_its_old_copy() {
    for (outcome, gap) in [
        (
            "Updated.",
            "[49 lines omitted. /repo/Pay.py has changed since, so read it again. Its old text is archived in COPY]",
        ),
        ("Error: no match", "[49 lines as read then, archived in COPY]"),
    ] {
        let mut chat = chat();
        chat.read("/repo/Pay.py", &lines("file", 49));
        chat.tool("edit", json!({"file_path": "Pay.py", "old_string": "bug", "new_string": "fix"}), outcome);
        let frame = read_result("/repo/Pay.py", "", 1);
        assert_eq!(swept(&mut chat), frame.replace("<content>\n", &format!("<content>\n{gap}\n")));
    }
}

#[test]
fn a_list_that_starts_with_the_newest_keeps_its_start() {
    let log: String = (0..30).map(|age| format!("ab{age:05} A change that was made {age} days ago\n")).collect();
    let digest = digest_of_command("git log --oneline -30", &log);
    assert!(digest.starts_with("ab00000 A change") && !digest.contains("29 days"), "{digest}");
}

#[test]
fn every_file_of_a_table_is_named_whole_although_its_name_holds_a_date() {
    let names: Vec<_> = (1..=30).map(|day| format!("runs/2026-03-{day:02}-0400.log")).collect();
    let table: String = names.iter().map(|name| format!("{name} {}\n", "loss 3.25 ".repeat(12))).collect();
    let digest = digest_of_command("./summarise", &table);
    assert!(digest.len() * 2 < table.len() && names.iter().all(|name| digest.contains(name)), "{digest}");
}

#[test]
fn errors_show_whatever_the_exit_code_and_the_rest_are_counted() {
    let long_type = "Record<string, Promise<Receipt>> | ".repeat(7);
    let error =
        |n| format!("src/a.ts({n},5): error TS2322: Type '{long_type}' is wrong.\n  Its part {n} is missing.\n");
    let errors: String = (1..=9).map(error).collect();
    let of_job =
        digest_of("job_output", json!({"job_id": "bash-1"}), &format!("{errors}[status: completed, exit code: 2]"));
    for digest in [digest_of_command("tsc 2>&1 | head -18", &errors), of_job] {
        assert!(
            digest.starts_with("src/a.ts(1,5): error") && digest.contains(" (7 with errors) archived in "),
            "{digest}"
        );
        assert!(!digest.contains("]\n  Its part"), "{digest}");
    }
}

#[test]
fn a_kept_line_stands_under_its_own_heading() {
    let report =
        |file: &str, last: &str| format!("{file}\n{}{last}\n", "  1:1  warning  Unused name  no-unused\n".repeat(9));
    let output = [report("first", ""), report("second", "  9:2  error  Parsing failed"), report("third", "")].concat();
    let digest = digest_of_command("eslint .", &format!("{output}{}[exit code: 1]", lines("summary", 9)));
    assert!(digest.contains("\nsecond\n[9 lines archived]\n  9:2  error"), "{digest}");
}

#[test]
fn a_listing_keeps_its_count() {
    let files: String = (0..100).map(|n| format!("src/a/long/way/down/into/the/project/module{n}.rs\n")).collect();
    let footer = "(Showing 100 of 150 paths. Narrow the pattern to see more.)";
    assert!(digest_of("glob", json!({"pattern": "**/*.rs"}), &format!("{files}\n{footer}")).ends_with(footer));
}

#[test]
fn a_diff_keeps_its_files_and_none_of_their_lines() {
    let file = |name: &str| {
        let added = lines(name, 20).replace("the ", "+error: the ");
        format!("diff --git a/{name} b/{name}\nindex 1..2 100644\n--- a/{name}\n+++ b/{name}\n@@ -1 +1,20 @@\n{added}")
    };
    let digest = digest_of_command("git diff", &["one", "two", "three"].map(file).concat());
    let expected = "diff --git a/one b/one\n[24 lines archived]\ndiff --git a/two b/two\n[24 lines archived]\n\
        diff --git a/three b/three\n[24 lines archived in COPY]\n";
    assert_eq!(digest, expected);
}

#[test]
fn an_output_that_was_cut_keeps_its_one_path() {
    let mut chat = chat();
    let notice = chat.cut("make", &lines("log", 90));
    chat.idle(1);
    let request = chat.sweep_now();
    let digest = request.results()[0];
    assert!(digest.len() < 600 && digest.contains(&notice) && digest.matches(ARCHIVE).count() == 1, "{digest}");
}

#[test]
fn tests_that_passed_are_not_listed() {
    let passed: String = (0..40).map(|n| format!("tests/test_pay.py::test_charge_{n} PASSED\n")).collect();
    let digest = digest_of_command("pytest -v", &format!("using payment_gateway\n{passed}{}", lines("summary", 9)));
    assert!(digest.contains(" with: payment_gateway]"), "{digest}");
}

#[test]
fn a_file_that_a_person_named_stays_in_its_newest_form() {
    let mut chat = Chat::new(json!({"timing": "always"}));
    chat.prompt("Follow PLAN.md to the letter.");
    chat.read("/repo/PLAN.md", &lines("plan", 40));
    chat.edit("/repo/PLAN.md", "[ ]", "[x]");
    (0..130).for_each(|n| chat.bash("make", &lines(&format!("build {n}"), 20)));
    assert_eq!(chat.send().results()[0], chat.logged().results()[0]);
    chat.bash("cat PLAN.md", &lines("new plan", 40));
    chat.idle(60);
    let request = chat.send();
    assert!(request.results()[0].contains("archived") && request.text().contains(&lines("new plan", 40)));
}

#[test]
fn a_program_is_what_its_calls_make_it() {
    let call = |tool: &str, arguments: Value| NestedCall { tool: tool.into(), arguments: arguments.to_string() };
    for (nested, stays) in [
        (Some(vec![call("bash", json!({"command": "make"})), call("skill", json!({"name": "rules"}))]), true),
        (Some(vec![call("read", json!({"file_path": "big.py"}))]), true),
        (None, true),
        (Some(vec![call("bash", json!({"command": "make"}))]), false),
    ] {
        let mut chat = chat();
        chat.tool("run_code", json!({"code": "return await work()"}), &lines("result", 80));
        chat.log.last_mut().unwrap().nested = nested;
        chat.idle(2);
        assert_eq!(chat.sweep_now() == chat.logged(), stays);
    }
}

#[test]
fn answers_stay_whichever_tool_brings_them() {
    let mut chat = chat();
    chat.tool("job_output", json!({"job_id": "workflow-1"}), &lines("workflow", 50));
    for tool in ["ralph", "team_task_get", "wait_agent", "workflow"] {
        chat.tool(tool, json!({}), &lines(tool, 50));
    }
    chat.idle(60);
    assert_eq!(chat.sweep_now(), chat.logged());
}

#[test]
fn a_lockfile_leaves_neither_its_links_nor_its_hashes() {
    let package = |n| {
        format!("  \"url\": \"https://example.org/{n}\"\n  \"integrity\": \"sha512-iwDZqg0QAGrg9Rav5H4n0M{n}==\"\n")
    };
    let digest = digest_of_command("cat package-lock.json", &(0..40).map(package).collect::<String>());
    assert_eq!(digest.trim_end(), "[80 lines as read then, archived in COPY]");
}

#[test]
fn a_head_inside_a_substitution_does_not_cost_the_verdict() {
    let digest = digest_of_command("$(ls -t target/tests-* | head -1) --all", &(lines("case", 60) + "60 passed\n"));
    assert!(digest.contains("60 passed"), "{digest}");
}

#[test]
fn output_that_only_quotes_a_notice_is_archived() {
    let notice = crate::marker::output::notice(9000, true, "/home/you/archive/0123456789ab.txt", None);
    let digest = digest_of_command("head -72 docs/output.md", &format!("{}{notice}\n```\n", lines("manual", 70)));
    assert!(digest.contains("archived in COPY") && !digest.contains("shortened copy"), "{digest}");
}

#[test]
fn an_older_copy_of_a_file_goes_as_soon_as_all_of_it_is_shown_again() {
    let mut chat = chat();
    chat.read("/repo/pay.py", &lines("buggy file", 60));
    chat.edit("/repo/pay.py", "buggy", "fixed");
    chat.read("/repo/pay.py", &lines("fixed file", 60));
    let request = chat.sweep_now();
    assert!(request.results()[0].contains("has changed since") && !request.text().contains("buggy file"));
    assert_eq!(request.last_result(), chat.logged().last_result());
}

#[test]
fn tracebacks_go_once_the_same_check_has_passed() {
    let failure = |n| {
        format!("def test_{n}():\n    total = charge(order, {n})\n    assert_equal(total, {n})\nE   AssertionError\n")
    };
    for (rerun, goes) in [("45 passed", true), ("1 failed\n[exit code: 1]", false)] {
        let mut chat = chat();
        chat.bash("pytest", &format!("{}45 failed\n[exit code: 1]", (0..45).map(failure).collect::<String>()));
        chat.bash("pytest", rerun);
        assert_eq!(chat.sweep_now().results()[0].contains("archived"), goes);
    }
}

#[test]
fn what_a_command_created_stays() {
    let assets: String = (0..40).map(|n| format!("Uploaded assets/chunk_{n}.js\n")).collect();
    for made in
        ["Version ID: 7c1e04b2-55aa-4f0e-9d31-0b6c2f8e1a77", "Created PAY-1042", "See https://ci.example.org/run/88"]
    {
        let digest = digest_of_command("./deploy", &format!("{assets}{made}\n{}", lines("cleanup", 20)));
        assert!(digest.contains(made) && !digest.contains("chunk_7"), "{digest}");
    }
    let reply = json!({"before": "x".repeat(900), "key": "PAY-1042", "after": "y".repeat(900)});
    let digest = digest_of("mcp__tickets__create", json!({}), &reply.to_string());
    assert!(digest.contains("with: PAY-1042]"), "{digest}");
}

#[test]
fn the_archived_copy_of_a_read_has_each_line_at_its_number_in_the_file() {
    for first in [1, 2, 300] {
        let mut chat = chat();
        chat.tool(
            "read",
            json!({"file_path": "a.txt", "offset": first}),
            &read_result("a.txt", &lines("part", 60), first),
        );
        swept(&mut chat);
        let copy = chat.archive.values().next().unwrap();
        assert_eq!(copy.lines().nth(first - 1), lines("part", 1).lines().next());
    }
}

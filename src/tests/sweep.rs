use crate::dsh::message::{BlockKind, Role, Sender};
use serde_json::json;

use super::chat::{Chat, lines, read_result, route};

fn chat() -> Chat {
    Chat::started(json!({"keepRecentSteps": 1, "cacheMissRatio": 10_000}))
}

#[test]
fn old_thinking_keeps_its_own_start_and_recent_thinking_is_untouched() {
    let mut chat = Chat::started(json!({}));
    for step in 0..60 {
        chat.step(
            &format!("Let me think.\nIn step {step} {}", lines("thought", 60)),
            &[("bash", json!({"command": "true"}), "ok")],
        );
    }
    let (request, logged) = (chat.sweep_now(), chat.logged());
    let (sent, originals) = (request.thinking(), logged.thinking());
    assert_eq!(sent[57..], originals[57..]);
    assert!(
        sent[..50]
            .iter()
            .zip(&originals)
            .all(|(sent, original)| original.starts_with(sent) && (10..=100).contains(&sent.len()))
    );
    assert_eq!(sent.iter().collect::<std::collections::HashSet<_>>().len(), 60, "no sentence stands for two thoughts");
    assert!(originals[..50].iter().all(|original| chat.archive.values().any(|text| text == original)));
}

#[test]
fn thinking_is_cut_between_characters() {
    for max in 1..8 {
        let mut chat = chat();
        chat.set("summaryMaxChars", max);
        chat.step(&format!("x{}", "🧪思".repeat(500)), &[]);
        chat.answer();
        assert_eq!(chat.sweep_now().thinking()[0].chars().count(), max);
    }
}

#[test]
fn summary_mode_none_empties_even_the_shortest_thinking_above_the_minimum() {
    let mut chat =
        Chat::started(json!({"timing": "always", "keepRecentSteps": 0, "summaryMode": "none", "minReasoningChars": 3}));
    chat.step("Hm", &[]);
    chat.step("Hmm", &[]);
    assert_eq!(chat.send().thinking(), ["Hm", ""]);
}

#[test]
fn the_digest_of_a_command_keeps_its_outcome() {
    let mut chat = chat();
    let output =
        format!("{}FAILED test_charge\n{}1 failed, 59 passed\n[exit code: 1]", lines("run", 30), lines("rest", 30));
    chat.bash("pytest", &output);
    chat.idle(1);
    let request = chat.sweep_now();
    let digest = request.results()[0];
    assert!(
        digest.contains("\nFAILED test_charge\n") && digest.ends_with("\n1 failed, 59 passed\n[exit code: 1]"),
        "{digest}"
    );
    assert_eq!(chat.archived(digest), output);
    let counted = digest
        .lines()
        .map(|line| line.strip_prefix('[').and_then(|rest| rest.split(' ').next()?.parse().ok()).unwrap_or(1));
    assert_eq!(counted.sum::<usize>(), output.lines().count());
}

#[test]
fn the_digest_of_a_file_is_its_imports_and_outline() {
    let mut chat = chat();
    let body = lines("body", 20);
    chat.read(
        "/repo/pay.py",
        &format!("from billing.cards import Card\nclass Ledger:\n    def charge(self):\n{body}def refund():\n{body}"),
    );
    chat.idle(15);
    let request = chat.sweep_now();
    let digest = request.results()[0];
    assert!(
        digest.contains("1: from billing.cards import Card\n") && digest.contains("line 2 Ledger, 3 charge, 24 refund"),
        "{digest}"
    );
}

#[test]
fn the_digest_of_a_search_names_the_files_that_it_hit() {
    let mut chat = chat();
    let hits: String = (0..40).map(|n| format!("Line {n}: let total = price + tax\n")).collect();
    chat.tool(
        "grep",
        json!({"pattern": "total"}),
        &format!("Found 80 matches\n\nsrc/cart.rs\n{hits}\nsrc/bill/tax.rs\n{hits}"),
    );
    chat.idle(4);
    let request = chat.sweep_now();
    let digest = request.results()[0];
    assert!(digest.contains("src/cart.rs") && digest.contains("src/bill/tax.rs") && digest.len() < 200, "{digest}");
}

#[test]
fn a_result_on_one_line_keeps_its_ends() {
    let mut chat = chat();
    chat.set("toolHeadChars", 3);
    chat.set("toolTailChars", 2);
    chat.bash("curl", &format!("<{}>", "数".repeat(5000)));
    chat.idle(1);
    let request = chat.sweep_now();
    assert!(
        request.results()[0].starts_with("<数数[4997 characters archived in /")
            && request.results()[0].ends_with(".txt]数>")
    );
}

#[test]
fn the_file_in_hand_stays() {
    let mut chat = Chat::started(json!({"timing": "always"}));
    let text = lines("file", 1000);
    chat.read("/repo/big.txt", &text);
    for round in 0..12 {
        (0..6).for_each(|n| chat.bash("make", &lines(&format!("build {round} {n}"), 40)));
        chat.edit("big.txt", "number 7", "number seven");
    }
    let request = chat.send();
    assert_eq!(request.results()[0], read_result("/repo/big.txt", &text, 1));
    assert!(request.results()[1].contains("archived"));
}

#[test]
fn skills_answers_images_and_what_the_host_injects_stay() {
    let mut chat = Chat::started(json!({"timing": "always"}));
    for tool in ["skill", "ask_user_question", "subagent", "subagent_fork"] {
        chat.tool(tool, json!({}), &format!("never edit migrations\n{}", lines(tool, 50)));
    }
    chat.tool("read_image", json!({"file_path": "a.png"}), "image:a");
    chat.inject(Sender::Other, &lines("rules", 50));
    let before = chat.logged();
    (0..200).for_each(|n| chat.bash("make", &lines(&format!("build {n}"), 20)));
    assert!(chat.send().extends(&before) && !chat.sweep_reasons().is_empty());
}

#[test]
fn arguments_go_only_on_request_and_never_before_their_result_is_seen() {
    let mut chat = Chat::started(json!({"timing": "always", "keepRecentSteps": 0}));
    (0..10).for_each(|n| chat.bash(&format!("echo {n} >\nB.txt"), "(no output)"));
    assert_eq!(chat.send(), chat.logged());
    chat.set("stripTerminal", true);
    let request = chat.send();
    let calls = request.texts(Role::Assistant, BlockKind::ToolCall);
    assert_eq!((&calls[..9], calls[9]), (&["{}"; 9][..], r#"{"command":"echo 9 >\nB.txt"}"#));
    assert!(chat.archive.values().any(|text| text == "command: echo 0 >\nB.txt"));
}

#[test]
fn a_pointer_turns_back_into_text_when_its_target_is_swept() {
    let mut chat = chat();
    chat.bash("first", &lines("output", 50));
    chat.bash("second", &lines("output", 50));
    assert!(chat.send().last_result().contains("omitted"));
    assert_eq!(chat.sweep_now().last_result(), lines("output", 50));
}

#[test]
fn a_pin_or_a_switch_brings_the_text_back() {
    let mut chat = chat();
    chat.step(&lines("thought", 20), &[("bash", json!({"command": "make"}), &lines("build", 50))]);
    chat.idle(1);
    let swept = chat.sweep_now();
    chat.pin("BUILD GOES", true);
    chat.set("stripThink", false);
    assert_eq!(chat.sweep_now(), chat.logged());
    assert!(chat.session.items().list("")[0].pinned);
    chat.pin("BUILD GOES", false);
    chat.set("stripThink", true);
    assert_eq!(chat.send(), swept);
}

#[test]
fn other_providers_get_no_sweep_unless_they_are_listed() {
    let mut chat = Chat::started(json!({"timing": "always", "keepRecentSteps": 0}));
    chat.route = route("anthropic", "claude");
    chat.step(&lines("thought", 20), &[("bash", json!({"command": "make"}), &lines("build", 50))]);
    chat.idle(1);
    assert_eq!(chat.send(), chat.logged());
    chat.set("sweepProviders", vec!["Anthropic"]);
    assert_ne!(chat.send(), chat.logged());
}

#[test]
fn new_digest_settings_do_not_move_an_old_sweep() {
    let mut chat = chat();
    chat.step(&lines("thought", 20), &[("bash", json!({"command": "make"}), &lines("build", 50))]);
    chat.idle(1);
    let swept = chat.sweep_now();
    chat.settings = json!({"cacheMissRatio": 2, "toolTailChars": 900, "summaryMaxChars": 5, "keepRecentSteps": 50});
    assert_eq!(chat.restarted().send(), swept);
}

#[test]
fn a_result_that_the_host_pruned_gets_a_digest_of_its_new_text() {
    let mut chat = chat();
    chat.bash("make", &lines("build", 300));
    chat.idle(1);
    chat.sweep_now();
    chat.prune(3, &lines("pruned", 80));
    let request = chat.send();
    assert_eq!(chat.archived(request.results()[0]), lines("pruned", 80));
}

#[test]
fn a_file_that_git_shows_is_file_text() {
    let mut chat = chat();
    chat.bash("git show HEAD:a.py", &lines("file", 50));
    (0..9).for_each(|_| chat.edit("a.py", "number 7", "number seven"));
    assert_eq!(chat.sweep_now(), chat.logged());
}

#[test]
fn no_stage_touches_what_never_trim_names() {
    let every_rule = json!({"timing": "always", "stripTerminal": true, "keepRecentSteps": 1});
    let mut chat = Chat::started(every_rule);
    chat.set("neverTrim", json!(["docs/specs", "terraform plan", "mcp__desk__*"]));
    for _ in 0..2 {
        chat.read("C:\\repo\\docs\\specs\\pay.md", &lines("spec", 40));
        chat.bash("cd infra && terraform plan -no-color", &lines("plan", 40));
        chat.tool("mcp__desk__ticket", json!({"id": 7}), &lines("ticket", 40));
        chat.bash("terraform apply", &lines("apply", 40));
    }
    chat.idle(60);
    let (request, logged) = (chat.send(), chat.logged());
    let is_whole = request.results().into_iter().zip(logged.results()).map(|(sent, logged)| sent == logged);
    assert_eq!(is_whole.take(8).collect::<Vec<_>>(), [true, true, true, false].repeat(2));
    assert!(request.text().contains("terraform plan -no-color") && !request.text().contains("terraform apply"));

    chat.set("neverTrim", json!(["terraform"]));
    assert!(chat.send().text().contains(&lines("apply", 40)), "a new pattern brings swept text back");
}

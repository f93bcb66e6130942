//! Text stays while the model works from it, whichever tool showed it.

use serde_json::json;

use super::chat::{Chat, lines};

const SCRIPT: &str = "python show.py";

fn chat() -> Chat {
    Chat::started(json!({"cacheMissRatio": 10_000}))
}

fn functions(count: usize) -> String {
    (0..count)
        .map(|n| format!("def charge_card_{n}(order):\n    total = order.price_of_item({n})\n    return total\n"))
        .collect()
}

#[test]
fn source_that_a_script_printed_outlasts_its_report() {
    for ending in ["\n", "\r\n"] {
        let (mut chat, source) = (chat(), functions(20).replace('\n', ending));
        chat.bash(SCRIPT, &source);
        chat.bash("make", &lines("build", 60));
        chat.idle(6);
        let request = chat.sweep_now();
        assert!(request.results()[0] == source && request.results()[1].contains("archived"));
        chat.idle(6);
        assert!(chat.sweep_now().results()[0].contains("archived"));
    }
}

#[test]
fn a_result_stays_while_thinking_or_calls_draw_on_it() {
    let quote = "the manual goes on with its line number 7";
    let (thought, command) = (format!("It says `{quote}`, so"), format!("cat > note <<EOF\n{quote}\nEOF"));
    for (thinking, command, stays) in [(&*thought, "true", true), ("", &command, true), ("Go on.", "true", false)] {
        let mut chat = chat();
        chat.bash("man pay", &lines("manual", 60));
        for _ in 0..4 {
            chat.idle(8);
            chat.step(thinking, &[("bash", json!({"command": command}), "(no output)")]);
        }
        assert_eq!(chat.sweep_now().results()[0] == lines("manual", 60), stays, "{thinking}{command}");
    }
}

#[test]
fn of_a_large_file_the_parts_in_play_stay() {
    let mut chat = chat();
    chat.read("/repo/pay.py", &functions(400));
    chat.idle(20);
    chat.step("The fault is in charge_card_200.", &[("bash", json!({"command": "true"}), "(no output)")]);
    let request = chat.sweep_now();
    let digest = request.results()[0];
    assert!(
        digest.contains("\n601: def charge_card_200(order):\n602:     total = order.price_of_item(200)\n"),
        "{digest}"
    );
    assert!(!digest.contains("price_of_item(100)") && digest.len() < 3000, "{digest}");
    assert_eq!(chat.archived(digest), functions(400));
}

#[test]
fn a_draft_stays_until_it_is_written_or_dropped() {
    let draft = format!("```python\n{}```\n", functions(3));
    let thinking = format!("I need a plan.\n{}{draft}{}", lines("thought", 20), lines("doubt", 20));
    let swept_after = |work: &dyn Fn(&mut Chat)| {
        let mut chat = chat();
        chat.step(&thinking, &[("bash", json!({"command": "ls"}), "pay.py")]);
        work(&mut chat);
        chat.idle(4);
        chat.sweep_now().thinking()[0].to_owned()
    };
    let write =
        |chat: &mut Chat| chat.tool("write", json!({"file_path": "pay.py", "content": functions(3)}), "Created.");
    assert_eq!(swept_after(&|_| {}), format!("I need a plan.\n{draft}"));
    assert_eq!(swept_after(&write), "I need a plan.");
    assert_eq!(swept_after(&|chat| chat.idle(10)), "I need a plan.");
}

#[test]
fn the_draft_of_an_edit_stays_although_only_one_of_its_lines_is_new() {
    let draft = format!("```python\n{}```\n", functions(3).replace("price_of_item(1)", "price_with_tax(1)"));
    let mut chat = chat();
    chat.read("/repo/pay.py", &functions(3));
    chat.step(&format!("A plan.\n{}{draft}", lines("thought", 20)), &[("bash", json!({"command": "ls"}), "pay.py")]);
    chat.idle(3);
    assert_eq!(chat.sweep_now().thinking()[0], format!("A plan.\n{draft}"));
}

#[test]
fn source_stays_longer_where_a_sweep_is_cheap() {
    let mut chat = Chat::started(json!({"cacheMissRatio": 2}));
    chat.bash(SCRIPT, &functions(60));
    let mut is_swept_after = |steps: usize| {
        for step in 0..steps {
            chat.bash("make", &lines(&format!("build {steps} {step}"), 60));
            chat.send();
        }
        chat.send().results()[0].contains("archived")
    };
    assert_eq!([is_swept_after(40), is_swept_after(60)], [false, true]);
}

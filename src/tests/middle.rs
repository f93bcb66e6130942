use crate::dsh::message::{BlockKind, Role, Sender};
use serde_json::json;

use super::chat::{Chat, lines, message, text_block};

fn chat(head: usize, tail: usize) -> Chat {
    Chat::new(json!({
        "stripMiddle": true, "keepHeadTurns": head, "keepTailTurns": tail, "timing": "always", "stripOldResults": false,
    }))
}

fn talk(chat: &mut Chat, turns: impl IntoIterator<Item = usize>) {
    for turn in turns {
        chat.prompt(&format!("Question {turn}. {}", "Why? ".repeat(60)));
        chat.answer();
    }
}

fn questions(chat: &mut Chat) -> Vec<usize> {
    let request = chat.send();
    let numbers = request
        .prompts()
        .into_iter()
        .filter_map(|text| text.strip_prefix("Question ")?.split('.').next()?.parse().ok());
    numbers.collect()
}

#[test]
fn of_17_turns_keeping_7_and_8_exactly_8_and_9_go() {
    let mut chat = chat(7, 8);
    talk(&mut chat, 1..=15);
    assert_eq!(chat.send(), chat.logged());
    talk(&mut chat, 16..=17);
    assert_eq!(questions(&mut chat), (1..=7).chain(10..=17).collect::<Vec<_>>());
    let request = chat.send();
    let note = request.prompts()[7];
    assert!(note.starts_with("[I left out 2 turns of our conversation here. They are archived in /"));
    assert!(
        chat.archived(note).starts_with("--- turn 8, user ---\nQuestion 8.")
            && chat.archived(note).contains("Question 9.")
    );
}

#[test]
fn zero_counts_as_one() {
    let mut chat = chat(0, 0);
    talk(&mut chat, 1..=4);
    assert_eq!(questions(&mut chat), [1, 4]);
}

#[test]
fn reminders_are_no_turns_and_the_current_prompt_stays() {
    let mut chat = chat(1, 1);
    talk(&mut chat, 1..=4);
    (0..6).for_each(|_| chat.inject(Sender::Other, "You repeated a call."));
    assert_eq!(questions(&mut chat), [1, 4]);
}

#[test]
fn the_note_comes_first_and_protected_messages_follow_with_their_calls() {
    let mut chat = chat(1, 1);
    talk(&mut chat, [1]);
    chat.prompt(&lines("second prompt", 20));
    chat.push(message(Role::Other, Sender::Other, vec![text_block(BlockKind::Other, "")]));
    chat.bash("make", &lines("build", 20));
    chat.step("", &[("skill", json!({}), "never edit migrations"), ("bash", json!({"command": "ls"}), "a sibling")]);
    chat.inject(Sender::Other, "The mode changed.");
    chat.answer();
    talk(&mut chat, [3]);
    let request = chat.send();
    let roles: Vec<_> = request.0[3..].iter().map(|message| message.role).collect();
    assert_eq!(
        roles,
        [Role::User, Role::Other, Role::Assistant, Role::Tool, Role::Tool, Role::User, Role::User, Role::Assistant]
    );
    assert_eq!((&*request.0[3].id, request.results()), ("note", vec!["never edit migrations", "a sibling"]));
}

#[test]
fn a_file_first_read_in_a_middle_turn_is_in_full_when_read_again() {
    let mut chat = chat(1, 1);
    chat.set("keepRecentSteps", 0);
    talk(&mut chat, [1]);
    for _ in 0..2 {
        chat.prompt("Read it.");
        chat.read("a.txt", &lines("file", 40));
    }
    assert_eq!(chat.send().results(), [chat.logged().last_result()]);
}

#[test]
fn a_pinned_turn_comes_back_and_so_do_turns_that_a_wider_window_covers() {
    let mut chat = chat(1, 1);
    talk(&mut chat, 1..=7);
    chat.send();
    chat.pin("Question 3", true);
    chat.set("keepTailTurns", 2);
    assert_eq!(questions(&mut chat), [1, 3, 6, 7]);
}

#[test]
fn turns_that_are_smaller_than_the_note_stay() {
    let mut chat = chat(1, 1);
    for _ in 0..3 {
        chat.prompt("Go.");
        chat.answer();
    }
    assert_eq!(chat.send(), chat.logged());
}

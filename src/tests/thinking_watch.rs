//! A model that imitates the stubs of its swept thinking gets that thinking back.

use crate::history::context::PauseReason;
use crate::rule::Rule;
use crate::session::apply::UserChange;
use serde_json::json;

use super::chat::{Chat, lines, route};

const STUB: &str = "Let me look at the next file, and then run the tests.";

/// Each is the number of lines that a reply thinks. With none it thinks as much as a stub holds.
fn think(chat: &mut Chat, lengths: impl IntoIterator<Item = usize>) {
    for length in lengths {
        let thought = if length == 0 { STUB.into() } else { lines(&format!("thought {}", chat.log.len()), length) };
        chat.step(&thought, &[("bash", json!({"command": "true"}), "(no output)")]);
    }
}

fn swept_after(habit: impl IntoIterator<Item = usize>) -> Chat {
    let mut chat = Chat::started(json!({"cacheMissRatio": 10_000}));
    think(&mut chat, habit);
    chat.sweep_now();
    chat
}

fn is_restored(chat: &mut Chat) -> bool {
    let paused = chat.report().paused;
    paused.iter().any(|pause| (pause.rule, pause.reason) == (Rule::Thinking, PauseReason::ThinkingShrank))
}

/// How many thoughts of this length it takes, of up to 80.
fn alarm_after(chat: &mut Chat, length: usize) -> Option<usize> {
    (1..=80).find(|_| {
        think(chat, [length]);
        is_restored(chat)
    })
}

#[test]
fn a_collapse_restores_thinking_across_restarts_until_a_person_resumes() {
    let mut chat = swept_after([20; 12]);
    think(&mut chat, [0; 10]);
    let mut chat = chat.restarted();
    assert_eq!(alarm_after(&mut chat, 0), Some(11));
    let mut chat = chat.restarted();
    assert_eq!(chat.send().0, chat.logged().0);
    chat.apply(UserChange::Resume);
    assert_ne!(chat.send().0, chat.logged().0);
    assert_eq!(alarm_after(&mut chat, 0), Some(20));
}

#[test]
fn what_is_brief_depends_on_how_much_the_model_thought() {
    assert_eq!(alarm_after(&mut swept_after([200; 12]), 5), Some(21));
    assert_eq!(alarm_after(&mut swept_after([20; 12]), 5), None);
}

#[test]
fn a_model_that_often_thought_briefly_is_given_longer() {
    assert_eq!(alarm_after(&mut swept_after([0, 0, 0, 20].repeat(10)), 0), Some(47));
}

#[test]
fn bursts_of_thought_another_model_and_an_unswept_past_raise_no_alarm() {
    let mut bursts = swept_after([20; 12]);
    think(&mut bursts, [[0; 19].as_slice(), &[20]].concat().repeat(3));
    assert!(!is_restored(&mut bursts));

    let mut changed = swept_after([20; 12]);
    think(&mut changed, [0; 15]);
    changed.route = route("deepseek-official", "deepseek-v4-pro");
    think(&mut changed, [0; 15]);
    assert!(!is_restored(&mut changed));

    let mut unswept = Chat::started(json!({"level": "careful"}));
    think(&mut unswept, [20; 12]);
    assert_eq!(alarm_after(&mut unswept, 0), None);
}

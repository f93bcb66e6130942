//! An install, a level and a change of model act on what comes next.

use serde_json::json;

use super::chat::{Chat, lines};

fn work(chat: &mut Chat, steps: usize) {
    for step in chat.log.len()..chat.log.len() + steps {
        chat.bash(&format!("make {step}"), &lines(&format!("build {step}"), 60));
    }
}

#[test]
fn an_install_leaves_old_repeats_until_a_sweep_rebuilds_them_anyway() {
    let mut chat = Chat::started(json!({"stripOldResults": false}));
    let read = ("bash", json!({"command": "cat rules.txt"}), &*lines("rule", 60));
    chat.log_reply(&lines("thought", 40), &[("bash", json!({"command": "make"}), &lines("build", 60))]);
    for _ in 0..2 {
        chat.log_reply("", std::slice::from_ref(&read));
        (0..3).for_each(|_| chat.log_reply("", &[("bash", json!({"command": "true"}), "(no output)")]));
    }
    chat.prompt("Go on.");
    assert_eq!(chat.send(), chat.logged());
    assert_eq!(chat.restarted().send(), chat.logged());
    let swept = chat.sweep_now().text();
    assert_eq!(swept.matches("omitted: same as").count(), 1, "{swept}");
}

#[test]
fn at_careful_what_was_swept_stays_swept_and_nothing_more_is() {
    let mut chat = Chat::started(json!({"timing": "always"}));
    work(&mut chat, 10);
    let before = chat.send();
    chat.set("level", "careful");
    work(&mut chat, 10);
    let after = chat.send();
    assert!(after.extends(&before) && before.text().contains("archived"));
    assert_eq!(after.0[before.0.len()..], chat.log[before.0.len()..]);
    chat.set("stripOldResults", false);
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn a_model_that_answered_earlier_is_sent_what_it_may_still_hold() {
    let mut chat = Chat::started(json!({"cacheMissRatio": 10_000}));
    work(&mut chat, 10);
    let before = chat.requests.last().unwrap().0.clone();
    let flash = std::mem::replace(&mut chat.route, super::chat::route("anthropic", "claude-opus-5"));
    work(&mut chat, 1);
    chat.route = flash;
    assert!(chat.send().extends(&before));
}

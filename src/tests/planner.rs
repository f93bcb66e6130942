use crate::history::record::Reason;
use serde_json::json;

use super::chat::{Chat, lines};

fn bill(chat: &Chat) -> u64 {
    let costs = chat.requests.windows(2).map(|pair| {
        let cached = pair[1].0.tokens_shared_with(&pair[0].0);
        cached + (pair[1].0.tokens() - cached) * 50
    });
    costs.sum()
}

fn work(chat: &mut Chat, steps: usize) {
    for step in chat.log.len()..chat.log.len() + steps {
        chat.step(
            &lines(&format!("thought {step}"), 10),
            &[("bash", json!({"command": "make"}), &lines(&format!("build {step}"), 60))],
        );
    }
}

#[test]
fn each_of_200_requests_extends_the_last_except_at_a_sweep_that_pays() {
    let [ours, stock] = [true, false].map(|enabled| {
        let mut chat = Chat::started(json!({"enabled": enabled}));
        work(&mut chat, 200);
        chat
    });
    assert!(ours.requests.windows(2).all(|pair| pair[1].0.extends(&pair[0].0) == pair[1].1.is_none()));
    assert!(
        (1..=10).contains(&ours.sweep_reasons().len())
            && ours.sweep_reasons().iter().all(|&reason| reason == Reason::Paid)
    );
    assert!(bill(&ours) * 100 < bill(&stock) * 90, "{} against {}", bill(&ours), bill(&stock));
}

#[test]
fn a_dearer_miss_puts_the_sweep_off() {
    let [cheap, dear] = [10, 30].map(|ratio| {
        let mut chat = Chat::started(json!({"cacheMissRatio": ratio}));
        work(&mut chat, 100);
        chat.requests.iter().position(|(_, reason)| reason.is_some()).unwrap()
    });
    assert!(cheap < dear, "{cheap}, {dear}");
}

#[test]
fn a_change_of_model_and_a_compaction_sweep_at_once_and_only_once() {
    let mut chat = Chat::started(json!({"cacheMissRatio": 10_000}));
    work(&mut chat, 10);
    chat.route.model = "deepseek-v4-pro".into();
    work(&mut chat, 10);
    chat.compact(18);
    work(&mut chat, 10);
    assert_eq!(chat.sweep_reasons(), [Reason::ModelChanged, Reason::HostRewrote]);
}

#[test]
fn steady_turns_keep_their_cache_under_the_middle_rule() {
    let [ours, stock] = [true, false].map(|enabled| {
        let mut chat = Chat::new(json!({"stripMiddle": true, "enabled": enabled}));
        for turn in 0..100 {
            chat.prompt(&lines(&format!("prompt {turn}"), 150));
            chat.answer();
        }
        chat
    });
    assert!((1..10).contains(&ours.sweep_reasons().len()) && bill(&ours) < bill(&stock), "{:?}", ours.sweep_reasons());
}

#[test]
fn set_to_the_behaviour_of_context_saver_it_sends_a_sixth_and_keeps_the_cache() {
    let mut chat =
        Chat::new(json!({"timing": "always", "keepRecentSteps": 0, "summaryMode": "none", "stripOldResults": false}));
    for turn in 0..60 {
        chat.prompt(&format!("Question {turn}"));
        chat.step(
            &lines("thought", 25),
            &[("read", json!({"file_path": "a.txt"}), &super::chat::read_result("a.txt", &lines("file", 40), 1))],
        );
        chat.step(&lines("conclusion", 25), &[]);
    }
    let [before, last] = [2, 0].map(|back| chat.requests[chat.requests.len() - 1 - back].0.clone());
    assert!(chat.logged().tokens() * 10 >= last.tokens() * 65);
    assert!(last.tokens_shared_with(&before) * 10 >= last.tokens() * 9);
}

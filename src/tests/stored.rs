//! The record and the ledger: what they keep, what they drop and what they refuse.

use crate::history::record::Record;
use crate::ledger::Ledger;
use crate::session::apply::UserChange;
use serde_json::json;

use super::chat::{Chat, lines};

fn work(chat: &mut Chat, steps: usize) {
    for _ in 0..steps {
        let topic = format!("build {}", chat.requests.len());
        chat.step(&lines(&topic, 4), &[("bash", json!({"command": "make"}), &lines(&topic, 30))]);
    }
}

#[test]
fn a_history_that_is_shortened_and_restored_sends_what_it_did_before() {
    for settings in [json!({}), json!({"timing": "always"})] {
        for sweeps_meanwhile in [false, true] {
            let mut chat = Chat::started(settings.clone());
            work(&mut chat, 12);
            chat.sweep_now();
            work(&mut chat, 2);
            let before = chat.send();
            let rest = chat.log.split_off(14);
            chat.set("toolTailChars", 400);
            assert!(if sweeps_meanwhile { chat.sweep_now() } else { chat.send() }.0.len() == 14);
            chat.log.extend(rest);
            assert_ne!(before, chat.logged());
            assert_eq!(chat.send(), before);
            assert_eq!(chat.restarted().send(), before);
        }
    }
}

#[test]
fn after_compactions_the_record_holds_only_what_is_still_in_the_history() {
    let mut chat = Chat::started(json!({}));
    for _ in 0..5 {
        work(&mut chat, 60);
        chat.compact(80);
    }
    chat.send();
    let record = chat.stored_record();
    let items: Vec<_> = record.sweeps.iter().flat_map(|sweep| &sweep.items).collect();
    assert!(items.len() > 40 && items.iter().all(|item| chat.log.iter().any(|message| message.id == item.message)));
    assert_eq!(record.checkpoints.len(), 1);
}

#[test]
fn a_record_of_a_later_format_is_refused() {
    let refusal = Record::parse(r#"{"format": 9}"#).err().unwrap();
    assert!(refusal.to_string().starts_with("its format is 9, and this version of dsh-diet reads format"));
    assert!(Record::parse("{}").is_err() && Record::parse(r#"{"format": 1, "sweeps": 3}"#).is_err());
}

#[test]
fn the_ledger_agrees_with_the_provider_and_survives_a_restart_and_half_a_line() {
    let mut chat = Chat::started(json!({}));
    work(&mut chat, 10);
    chat.ledger += r#"{"kind":"request","ti"#;
    let sent: u64 = chat.requests.iter().map(|(request, _)| request.tokens()).sum();
    let mut chat = chat.restarted();
    assert_eq!(chat.report().totals.tokens.sent, sent);
    work(&mut chat, 1);
    assert_eq!(chat.restarted().report().requests, 11);
    chat.apply(UserChange::ResetCounters { time: 0 });
    assert_eq!(chat.restarted().report().requests, 0);
}

#[test]
fn a_ledger_that_counts_a_rule_of_a_later_version_still_opens() {
    let mut chat = Chat::started(json!({}));
    work(&mut chat, 2);
    let mut ledger = Ledger::default();
    ledger.read(&chat.ledger.replace(r#""saved":{}"#, r#""saved":{"seventh":5}"#)).unwrap();
    assert_eq!(ledger.counters.saved["seventh"], 10);
}

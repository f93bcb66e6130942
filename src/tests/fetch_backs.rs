//! A model that misses what was hidden, and a session that learns from it.

use crate::fetch_back::{BackOff, FetchKind};
use crate::marker::output::notice;
use crate::rule::Rule;
use serde_json::json;

use super::chat::{ARCHIVE, Chat, lines, read_result};

const FILE: &str = "/repo/pay.txt";

fn chat() -> Chat {
    Chat::started(json!({"keepRecentSteps": 1, "cacheMissRatio": 10_000}))
}

/// Gives the archive file that the digest names.
fn read_and_sweep(chat: &mut Chat, path: &str) -> String {
    chat.read(path, &lines(path, 60));
    chat.idle(5);
    let request = chat.sweep_now();
    chat.archive
        .keys()
        .find(|file| request.results().iter().any(|it| it.contains(path) && it.contains(*file)))
        .unwrap()
        .clone()
}

fn fetched(chat: &mut Chat) -> Vec<(FetchKind, Rule, String)> {
    chat.send();
    chat.report().fetch_backs.into_iter().map(|it| (it.how, it.rule, it.subject)).collect()
}

#[test]
fn each_way_of_missing_swept_text_is_charged_once() {
    let edit = json!({"file_path": FILE, "old_string": "a guess", "new_string": "b"});
    for how in [FetchKind::Archive, FetchKind::Reread, FetchKind::FailedEdit] {
        let mut chat = chat();
        let copy = read_and_sweep(&mut chat, FILE);
        match how {
            FetchKind::Archive => chat.bash(&format!("grep -n 7 {copy}"), "7: found"),
            FetchKind::FailedEdit => chat.tool("edit", edit.clone(), "Error: old_string was not found"),
            _ => chat.read(FILE, &lines(FILE, 60)),
        }
        chat.send();
        assert_eq!(fetched(&mut chat), [(how, Rule::Results, FILE.into())]);
        assert!(chat.report().back_offs.is_empty());
    }
}

#[test]
fn quoting_hidden_text_or_reading_after_a_change_is_no_fetch_back() {
    let mut chat = chat();
    read_and_sweep(&mut chat, FILE);
    chat.edit(FILE, &lines(FILE, 3), "shorter");
    chat.read(FILE, &lines(FILE, 60));
    assert_eq!(fetched(&mut chat), []);
}

#[test]
fn a_file_that_is_fetched_back_twice_stays_also_after_a_restart() {
    let mut chat = chat();
    (0..2).for_each(|_| drop(read_and_sweep(&mut chat, FILE)));
    chat.read(FILE, &lines(FILE, 60));
    chat.idle(20);
    let (mut restarted, request) = (chat.restarted(), chat.sweep_now());
    assert!(request.results().contains(&&*read_result(FILE, &lines(FILE, 60), 1)));
    assert_eq!(restarted.sweep_now(), request);
    assert_eq!(restarted.report().back_offs, [BackOff::KeepsText { subject: FILE.into() }]);
}

#[test]
fn a_burst_of_fetch_backs_widens_the_window_and_moves_no_earlier_sweep() {
    let mut chat = chat();
    let copies = ["/a.txt", "/b.txt", "/c.txt", "/d.txt"].map(|path| read_and_sweep(&mut chat, path));
    let before = chat.send();
    copies.iter().for_each(|copy| chat.bash(&format!("head -1 {copy}"), "<path>"));
    chat.read(FILE, &lines(FILE, 60));
    chat.idle(5);
    assert!(chat.sweep_now().extends(&before) && chat.send() == chat.restarted().send());
    assert!(chat.send().text().contains("60: the /repo/pay.txt goes on"));
    assert_eq!(chat.report().back_offs, [BackOff::WiderWindow { factor: 2 }]);
}

#[test]
fn a_command_whose_cut_output_is_fetched_back_twice_is_no_longer_cut() {
    let wants_text = |chat: &mut Chat| {
        let mut next = chat.restarted();
        next.log_reply("", &[("bash", json!({"command": "cd /repo && make test"}), "")]);
        let call_id = next.log.pop().unwrap().call_id;
        next.sync();
        next.session.wants_text(&call_id)
    };
    let (mut chat, path) = (chat(), format!("{ARCHIVE}0123456789ab.txt"));
    let cut = format!("{}{}", lines("run", 5), notice(900, true, &path, None));
    chat.bash("make test", &cut);
    chat.bash("make test", &lines("run", 900));
    chat.idle(3);
    assert!(!wants_text(&mut chat));
    chat.read(&path, &lines("run", 900));
    chat.idle(3);
    assert_eq!(
        fetched(&mut chat),
        [FetchKind::Rerun, FetchKind::Archive].map(|how| (how, Rule::Output, "make test".into()))
    );
    assert!(wants_text(&mut chat));
}

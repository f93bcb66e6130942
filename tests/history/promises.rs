//! The design's promises, on seeded random conversations with random settings.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::chat::{Chat, Request, Sent, lines, read_result};

const SEEDS: u64 = 40;

fn random_settings(rng: &mut Rng) -> Value {
    json!({
        "dedupeReads": rng.u8(..5) > 0, "stripThink": rng.bool(), "stripOldResults": rng.u8(..4) > 0,
        "stripTerminal": rng.u8(..4) == 0, "stripMiddle": rng.u8(..3) == 0, "keepHeadTurns": rng.u8(..3),
        "keepTailTurns": rng.u8(..3), "keepRecentSteps": rng.u8(..4), "cacheMissRatio": rng.u8(1..12),
        "timing": if rng.u8(..4) == 0 { "always" } else { "auto" }, "toolStripChars": rng.u16(..600),
        "summaryMode": if rng.u8(..4) == 0 { "none" } else { "first-line" }, "summaryMaxChars": rng.u8(1..90),
    })
}

fn random_step(chat: &mut Chat, files: &mut [Vec<String>], rng: &mut Rng) {
    let file = rng.usize(..files.len());
    let (path, text) = (format!("/repo/文件{file}.txt"), &mut files[file]);
    let start = rng.usize(..text.len());
    let part = text[start..rng.usize(start..text.len()) + 1].join("\n");
    let read =
        |part: &str, first| ("read", json!({"file_path": path, "offset": first}), read_result(&path, part, first));
    let call = match rng.u8(..12) {
        0..=1 => read(&text.join("\n"), 1),
        2..=3 => read(&part, start + 1),
        4 => ("bash", json!({"command": format!("cat {path}")}), text.join(if rng.bool() { "\n" } else { "\r\n" })),
        5 => (
            "bash",
            json!({"command": "make test"}),
            format!("{part}\nerror: it broke 🧪\n{}[exit code: 1]", lines("run", 12)),
        ),
        6 => {
            let old = std::mem::replace(&mut text[start], format!("an edited line of the file, {}", rng.u8(..3)));
            ("edit", json!({"file_path": path, "old_string": old, "new_string": text[start]}), "Updated.".into())
        }
        7 => ("write", json!({"file_path": path, "content": text.join("\n")}), "Written.".into()),
        8 => ("skill", json!({"name": "rules"}), lines("skill", 12)),
        9 => ("read_image", json!({"file_path": "a.png"}), format!("image:{}", rng.u8(..2))),
        10 => ("mcp__db__query", json!({}), "数据🧪".repeat(rng.usize(1..4) * 400)),
        _ => ("edit", json!({"file_path": path, "old_string": "x"}), "Error: no match".into()),
    };
    let thinking = if rng.bool() { lines(&format!("想法 {}", rng.u16(..)), rng.usize(1..15)) } else { String::new() };
    let sibling = ("bash", json!({"command": "ls -l"}), part.as_str());
    chat.step(&thinking, &[(call.0, call.1, call.2.as_str()), sibling][..rng.usize(1..=2)]);
}

/// Calls `check` after each step of each conversation.
fn for_random_chats(settings: impl Fn(&mut Rng) -> Value, mut check: impl FnMut(&mut Chat, &mut Rng)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut files: Vec<Vec<_>> =
            (0..3).map(|n| lines(&format!("file {n}"), 30).lines().map(str::to_owned).collect()).collect();
        let mut chat = Chat::started(settings(rng));
        for _ in 0..30 {
            random_step(&mut chat, &mut files, rng);
            if rng.u8(..4) == 0 {
                chat.answer();
                chat.prompt(&lines(&format!("prompt {}", rng.u16(..)), 3));
            }
            if rng.u8(..10) == 0 {
                chat.inject("time-context", "It is late.");
            }
            check(&mut chat, rng);
        }
    }
}

/// Each message that was sent, beside the one in the log.
fn pairs<'a>(request: &'a Request, logged: &'a Request) -> impl Iterator<Item = (&'a Sent, &'a Sent)> {
    request.0.iter().filter_map(|sent| Some((sent, logged.0.iter().find(|original| original.id == sent.id)?)))
}

fn is_marker(line: &str) -> bool {
    line.contains(" omitted: same as ") || line.contains(" archived")
}

#[test]
fn off_is_off() {
    let off = |rng: &mut Rng| {
        let mut settings = random_settings(rng);
        let rules = ["dedupeReads", "stripThink", "stripOldResults", "stripTerminal", "stripMiddle"];
        (if rng.bool() { &["enabled"][..] } else { &rules }).iter().for_each(|&switch| settings[switch] = false.into());
        settings
    };
    for_random_chats(off, |chat, _| assert_eq!(chat.send(), chat.logged()));
}

#[test]
fn a_restart_a_retry_and_a_fork_send_the_same_bytes() {
    let mut earlier: Option<(usize, Request)> = None;
    for_random_chats(random_settings, |chat, rng| {
        let planned_elsewhere = chat.restarted().send();
        let request = chat.send();
        assert_eq!(planned_elsewhere, request);
        assert_eq!(chat.send(), request);
        assert_eq!(chat.restarted().send(), request);
        if let Some((length, then)) = earlier.take().filter(|(length, _)| *length < chat.log.len()) {
            let mut fork = chat.restarted();
            fork.log.truncate(length);
            assert_eq!(fork.send(), then);
        }
        earlier = rng.bool().then_some((chat.log.len(), request));
    });
}

#[test]
fn only_a_sweep_changes_what_was_sent() {
    let (mut sweeps, mut requests) = (0, 0);
    for_random_chats(random_settings, |chat, _| {
        for pair in chat.requests.windows(2).rev().take(2) {
            assert!(pair[1].0.extends(&pair[0].0) || pair[1].1.is_some());
            sweeps += usize::from(pair[1].1.is_some());
            requests += 1;
        }
    });
    assert!(sweeps > 100 && sweeps * 2 < requests, "{sweeps} of {requests}");
}

#[test]
fn nothing_is_lost() {
    for_random_chats(random_settings, |chat, _| {
        let (request, logged) = (chat.send(), chat.logged());
        let visible = request.text().replace("\\n", "\n");
        let everything: String = chat.archive.values().map(String::as_str).collect();
        for original in &logged.0 {
            let sent = request.0.iter().find(|sent| sent.id == original.id);
            for (at, (kind, text)) in original.blocks.iter().enumerate().filter(|(_, block)| block.0 != "tool-call") {
                let reachable = match sent {
                    Some(sent) if sent.blocks[at].1 == *text => continue,
                    Some(_) if kind == "reasoning" => everything.clone(),
                    Some(sent) if sent.blocks[at].1.contains(" archived") => chat.archived(&sent.blocks[at].1),
                    Some(_) => visible.clone(),
                    None => chat.archived(&request.prompts().concat()),
                };
                let reachable = reachable.replace('\n', "");
                for line in text
                    .lines()
                    .map(|line| line.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(": "))
                {
                    assert!(reachable.contains(line), "{line:?} of {} is nowhere", original.id);
                }
            }
        }
    });
}

#[test]
fn kept_text_is_verbatim_and_every_omitted_line_is_counted() {
    for_random_chats(random_settings, |chat, _| {
        let (request, logged) = (chat.send(), chat.logged());
        for (sent, original) in pairs(&request, &logged) {
            for ((_, sent), (kind, original)) in sent.blocks.iter().zip(&original.blocks).filter(|(a, b)| a != b) {
                match kind.as_str() {
                    "reasoning" => assert!(original.starts_with(sent)),
                    "tool-call" => assert_eq!(sent, "{}"),
                    "text" if original.contains('\n') => {
                        let mut originals = original.trim_end().lines().map(str::trim_end);
                        for line in sent.trim_end().lines().map(str::trim_end) {
                            match is_marker(line)
                                .then(|| line[1..].split(' ').next().unwrap().parse::<usize>().unwrap())
                            {
                                Some(count) => assert!(originals.nth(count - 1).is_some()),
                                None => assert_eq!(Some(line), originals.next(), "{sent}"),
                            }
                        }
                        assert_eq!(originals.next(), None);
                    }
                    _ => assert!(is_marker(sent)),
                }
            }
        }
    });
}

#[test]
fn nothing_grows_and_a_second_pass_changes_nothing() {
    for_random_chats(random_settings, |chat, rng| {
        let (request, logged) = (chat.send(), chat.logged());
        for (sent, original) in pairs(&request, &logged) {
            let texts = sent.blocks.iter().zip(&original.blocks).filter(|(a, b)| a != b && b.0 != "image");
            assert!(texts.into_iter().all(|(sent, original)| sent.1.chars().count() < original.1.chars().count()));
        }
        if chat.settings["stripMiddle"] == false && rng.u8(..4) == 0 {
            let mut again = chat.restarted();
            for (message, sent) in again.log.iter_mut().zip(&request.0) {
                for (at, (kind, text)) in sent.blocks.iter().enumerate() {
                    (message["blocks"][at]["kind"], message["blocks"][at]["text"]) = (json!(kind), json!(text));
                }
            }
            let second = again.sweep_now();
            for (second, (first, original)) in second.0.iter().zip(pairs(&request, &logged)) {
                let changed = (0..first.blocks.len()).filter(|&at| first.blocks[at] != original.blocks[at]);
                // A result with a pointer in it can still grow old.
                let mut kept = changed.filter(|&at| {
                    !first.blocks[at].1.contains(" omitted: ") || !second.blocks[at].1.contains(" archived")
                });
                assert!(kept.all(|at| second.blocks[at] == first.blocks[at]), "{first:?} became {second:?}");
            }
        }
    });
}

#[test]
fn every_call_keeps_its_result_and_every_block_its_place() {
    for_random_chats(random_settings, |chat, _| {
        let (request, logged) = (chat.send(), chat.logged());
        let mut unanswered = 0;
        for message in &request.0 {
            assert_eq!(unanswered > 0, message.role == "tool");
            unanswered += message.blocks.iter().filter(|block| block.0 == "tool-call").count();
            unanswered -= usize::from(message.role == "tool");
        }
        for (sent, original) in pairs(&request, &logged).filter(|(sent, _)| sent.role != "tool") {
            assert!(sent.blocks.iter().map(|block| &block.0).eq(original.blocks.iter().map(|block| &block.0)));
            assert!(sent.role == "assistant" || sent == original);
        }
        assert_eq!((unanswered, request.prompts().last()), (0, logged.prompts().last()));
    });
}

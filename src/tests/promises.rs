//! The design's promises, on seeded random conversations with random settings.

use std::cell::RefCell;

use crate::dsh::message::{BlockKind, Message, Role};
use crate::history::record::Reason;
use proptest::prelude::*;

use super::chat::Chat;
use super::rebuild;
use super::request::Request;
use super::scenario::{for_each_action, settings};

/// Each message that was sent, beside the one in the log.
fn pairs<'a>(request: &'a Request, logged: &'a Request) -> impl Iterator<Item = (&'a Message, &'a Message)> {
    request.0.iter().filter_map(|sent| Some((sent, logged.0.iter().find(|original| original.id == sent.id)?)))
}

fn for_each_request(check: impl Fn(&Chat, &Request, &Request)) {
    for_each_action(settings(), |chat, _, ()| {
        let request = chat.send();
        check(chat, &request, &chat.logged());
    });
}

#[test]
fn off_is_off() {
    let off = (settings(), any::<bool>()).prop_map(|(mut settings, by_master_switch)| {
        let rules = ["dedupeReads", "stripThink", "stripOldResults", "stripTerminal", "stripMiddle"];
        (if by_master_switch { &["enabled"][..] } else { &rules })
            .iter()
            .for_each(|&name| settings[name] = false.into());
        settings
    });
    for_each_action(off, |chat, _, ()| assert_eq!(chat.send(), chat.logged()));
}

#[test]
fn a_restart_a_retry_and_a_fork_send_the_same_bytes() {
    for_each_action(settings(), |chat, action, earlier: &mut Option<(usize, Request)>| {
        let planned_elsewhere = chat.restarted().send();
        let request = chat.send();
        assert_eq!(planned_elsewhere, request);
        assert_eq!(chat.send(), request);
        assert_eq!(chat.restarted().send(), request);
        assert_eq!(chat.forked(chat.log.len()).send(), request);
        // Near compaction a sweep depends on the provider's latest count, which has moved on.
        if let Some((length, then)) = earlier.take().filter(|_| !action.may_rewrite() && chat.route.window == 0) {
            assert_eq!(chat.forked(length).send(), then);
        }
        *earlier = Some((chat.log.len(), request));
    });
}

#[test]
fn only_a_sweep_or_a_person_changes_what_was_sent() {
    let reasons = RefCell::new(Vec::new());
    for_each_action(settings(), |chat, action, checked: &mut usize| {
        chat.send();
        for pair in chat.requests[*checked..].windows(2).filter(|_| !action.may_rewrite()) {
            assert!(pair[1].0.extends(&pair[0].0) || pair[1].1.is_some());
            reasons.borrow_mut().push(pair[1].1);
        }
        *checked = chat.requests.len() - 1;
    });
    for reason in [None, Some(Reason::Paid), Some(Reason::Always), Some(Reason::NearCompaction)] {
        assert!(reasons.borrow().contains(&reason), "no request with {reason:?} was tried");
    }
}

#[test]
fn nothing_is_lost() {
    for_each_request(|chat, request, logged| {
        rebuild::check(chat, request);
        let everything: String = chat.archive.values().map(String::as_str).collect();
        for original in &logged.0 {
            let sent = request.0.iter().find(|sent| sent.id == original.id);
            for (at, block) in original.blocks.iter().enumerate().filter(|(_, block)| block.kind != BlockKind::ToolCall)
            {
                let reachable = match sent.map(|sent| &sent.blocks[at].text) {
                    Some(sent) if *sent == block.text => continue,
                    Some(_) if block.kind == BlockKind::Reasoning => everything.clone(),
                    Some(sent) if sent.contains(" archived") => chat.archived(sent) + sent,
                    // `rebuild::check` has followed each pointer to exactly the text that it stands for.
                    Some(_) if original.role == Role::Tool => continue,
                    Some(sent) => sent.to_string(),
                    None => chat.archived(&request.prompts().concat()),
                };
                let reachable = reachable.replace('\n', "");
                for line in block.text.lines() {
                    let line = line.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(": ");
                    assert!(reachable.contains(line), "{line:?} of {} is nowhere", original.id);
                }
            }
        }
    });
}

#[test]
fn thinking_keeps_its_own_start_and_nothing_grows() {
    for_each_request(|_, request, logged| {
        for (sent, original) in
            pairs(request, logged).flat_map(|(sent, original)| sent.blocks.iter().zip(&original.blocks))
        {
            let is_shorter = sent.text.chars().count() < original.text.chars().count();
            assert!(sent == original || is_shorter || original.kind == BlockKind::Image);
            assert!(sent.kind != BlockKind::Reasoning || original.text.starts_with(&*sent.text));
        }
    });
}

#[test]
fn a_second_pass_changes_nothing() {
    for_each_action(settings(), |chat, _, ()| {
        let (request, logged) = (chat.send(), chat.logged());
        if request.0.len() != logged.0.len() || chat.settings["stripMiddle"] == true {
            return;
        }
        let mut again = chat.restarted();
        again.log.clone_from(&request.0);
        let second = again.sweep_now();
        let blocks =
            |request: &Request| request.0.iter().flat_map(|message| message.blocks.clone()).collect::<Vec<_>>();
        for ((second, first), original) in blocks(&second).into_iter().zip(blocks(&request)).zip(blocks(&logged)) {
            // A result with a pointer in it can still grow old.
            let grew_old = first.text.contains(" omitted: ") && second.text.contains(" archived");
            assert!(first == original || grew_old || second == first, "{first:?} became {second:?}");
        }
    });
}

#[test]
fn every_call_keeps_its_result_and_every_block_its_place() {
    for_each_request(|_, request, logged| {
        let mut unanswered = 0;
        for message in &request.0 {
            assert_eq!(unanswered > 0, message.role == Role::Tool);
            unanswered += message.blocks.iter().filter(|block| block.kind == BlockKind::ToolCall).count();
            unanswered -= usize::from(message.role == Role::Tool);
        }
        for (sent, original) in pairs(request, logged).filter(|(sent, _)| sent.role != Role::Tool) {
            assert!(sent.blocks.iter().map(|block| block.kind).eq(original.blocks.iter().map(|block| block.kind)));
            assert!(sent.role == Role::Assistant || sent == original);
        }
        assert_eq!((unanswered, request.prompts().last()), (0, logged.prompts().last()));
    });
}

#[test]
fn the_meter_never_lets_the_untrimmed_log_outgrow_the_window() {
    for_each_action(settings(), |chat, _, ()| {
        let (logged, window) = (chat.logged().tokens(), chat.route.window);
        chat.sync();
        assert!(window == 0 || logged < window || chat.session.measure(logged) >= logged);
    });
}

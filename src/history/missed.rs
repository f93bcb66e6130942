//! Finds what a live model does when it misses something that a rule hid.
//!
//! A call that quotes hidden text is no such sign. Only a recorded model, which saw everything, can make one.

use super::conversation::call::{Call, Position};
use super::conversation::logged::Logged;
use super::render::original::Content;
use super::sweep::scene::Scene;
use crate::archive_names;
use crate::dsh::tools::ToolKind;
use crate::fetch_back::{FetchBack, FetchKind};
use crate::rule::Rule;

/// The fetch-backs among the results that no request has carried yet.
pub fn fetch_backs(scene: Scene) -> Vec<FetchBack> {
    let fresh = &scene.conversation.messages[scene.conversation.first_fresh()..];
    let of_result = |result: &Logged| {
        if result.id.is_empty() {
            return None;
        }
        let call = scene.conversation.call_of(result)?;
        let (how, rule, origin) = read_of_archive(scene, call)
            .or_else(|| failed_edit(scene, call, result))
            .or_else(|| rerun(scene, call, result))
            .or_else(|| reread(scene, call, result))?;
        let subject = origin.map(|call| scene.conversation.subject(call).to_owned()).unwrap_or_default();
        Some(FetchBack { message_id: result.id.to_string(), how, rule, subject, step: result.step, place: None })
    };
    fresh.iter().filter_map(of_result).collect()
}

/// The kind of a fetch-back, the rule that hid the text, and the call that first gave that text.
type Fetched<'a> = Option<(FetchKind, Rule, Option<&'a Call>)>;

fn is_swept(scene: Scene, message: usize) -> bool {
    let sent = &scene.view.messages[message];
    sent.changes.iter().any(|change| change.rule == Rule::Results)
}

fn read_of_archive<'a>(Scene { conversation, view, .. }: Scene<'a>, call: &Call) -> Fetched<'a> {
    if call.kind.changes_files() {
        return None;
    }
    let call_of = |message: usize| conversation.call_of(&conversation.messages[message]);
    let mut files = archive_names::files_in(&conversation.block(call.at).text);
    let content_of = |name| view.files.iter().find(|(path, _)| path.ends_with(name)).map(|(_, file)| &file.content);
    files.find_map(|name| match content_of(name) {
        Some(&Content::Block { at: Position { message, .. }, rule, .. }) => {
            Some((FetchKind::Archive, rule, call_of(message)))
        }
        Some(Content::Messages(_)) => Some((FetchKind::Archive, Rule::Middle, None)),
        None => {
            let names_it = |result: &Logged| result.cut_file().is_some_and(|path| path.ends_with(name));
            let cut = conversation.messages[..call.at.message].iter().rposition(names_it)?;
            Some((FetchKind::Archive, Rule::Output, call_of(cut)))
        }
    })
}

fn failed_edit<'a>(scene: Scene<'a>, call: &Call, result: &Logged) -> Fetched<'a> {
    let Scene { conversation, .. } = scene;
    let mut last_shown = call.changes.iter().filter_map(|&file| conversation.files[file].shown_at);
    let swept =
        last_shown.find(|&shown| call.kind == ToolKind::Edit && result.missed_its_text() && is_swept(scene, shown))?;
    Some((FetchKind::FailedEdit, Rule::Results, conversation.call_of(&conversation.messages[swept])))
}

fn rerun<'a>(Scene { conversation, .. }: Scene<'a>, call: &Call, result: &Logged) -> Fetched<'a> {
    let cut = conversation.just_asked(call).filter(|earlier| earlier.cut_file().is_some() && !result.is_error)?;
    Some((FetchKind::Rerun, Rule::Output, conversation.call_of(cut)))
}

/// After a change, a model reads a file or runs a command again whatever it can still see.
fn reread<'a>(scene: Scene<'a>, call: &Call, result: &Logged) -> Fetched<'a> {
    let Scene { conversation, .. } = scene;
    let swept = result.repeats.filter(|&earlier| is_swept(scene, earlier))?;
    let earlier = conversation.call_of(&conversation.messages[swept])?;
    let is_for_the_same = match call.shown_file() {
        Some(file) => earlier.shown_file() == Some(file) && conversation.files[file].changed_at < Some(swept),
        None => earlier.request == call.request && conversation.last_change < Some(swept),
    };
    is_for_the_same.then_some((FetchKind::Reread, Rule::Results, Some(earlier)))
}

//! Rebuilds every result from the request and the archive alone, following each marker as it is worded.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use crate::dsh::message::{Block, BlockKind, Role};
use regex::{Captures, Regex};
use serde_json::Value;

use super::chat::{Chat, read_result};
use super::request::Request;
use super::scenario::{for_each_action, settings};

const CALL: &str = r"(?<last>the last )?(?<tool>\S+) (?:`(?<quoted>.*)`|(?<label>\S+))";

fn pattern(source: &str) -> Regex {
    Regex::new(&source.replace("CALL", CALL)).unwrap()
}

static SPAN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\[(?<count>\d+) lines? omitted: same as CALL(?: lines (?<first>\d+)-(?<end>\d+))?\]$"));
static WHOLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\[(?<count>\d+) characters omitted: same as all of CALL, which starts (?<start>.*)…\]$")
});
static IMAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[1 image omitted: same as the image of CALL\]$"));
static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[(?<count>\d+) lines? .*archived.*\]$"));
static GAP_IN_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[(?<count>\d+) characters archived in [^\]]+\]"));
static COPY: LazyLock<Regex> = LazyLock::new(|| pattern(r"archived in (\S+\.txt)"));
static COPY_START: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[Only a part .* starts at line (?<line>\d+)"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d+): "));

/// An earlier call, with what it wrote or else its result.
struct Shown {
    tool: String,
    names: Vec<String>,
    block: Block,
}

fn number(captures: &Captures, name: &str) -> Option<usize> {
    captures.name(name).map(|found| found.as_str().parse().unwrap())
}

fn split_number(line: &str) -> (Option<usize>, &str) {
    NUMBER.captures(line).map_or((None, line), |found| (found[1].parse().ok(), &line[found[0].len()..]))
}

fn named<'a>(pointer: &Captures, earlier: &'a [Shown]) -> Vec<&'a Block> {
    let label = pointer.name("quoted").or(pointer.name("label")).unwrap().as_str();
    let fits = |name: &String| label.split('…').try_fold(0, |at, part| Some(at + name[at..].find(part)? + part.len()));
    let fitting =
        earlier.iter().filter(|call| call.tool == pointer["tool"] && call.names.iter().find_map(fits).is_some());
    fitting.rev().take(if pointer.name("last").is_some() { 1 } else { usize::MAX }).map(|call| &call.block).collect()
}

fn only<T: Ord + std::fmt::Debug>(readings: impl Iterator<Item = T>, marker: &str) -> T {
    let mut readings: BTreeSet<_> = readings.collect();
    assert_eq!(readings.len(), 1, "{marker} can be read as {readings:#?}");
    readings.pop_first().unwrap()
}

/// The lines that a pointer stands for, without their numbers.
fn follow_span<'a>(pointer: &Captures, before: &str, after: &str, earlier: &'a [Shown]) -> Vec<&'a str> {
    let (count, first) = (number(pointer, "count").unwrap(), number(pointer, "first"));
    assert_eq!(number(pointer, "end"), first.map(|first| first + count - 1));
    let mut readings = Vec::new();
    for block in named(pointer, earlier) {
        let lines: Vec<_> = block.text.split('\n').map(split_number).collect();
        for run in lines.windows(count + 2) {
            let inner = &run[1..=count];
            let has_ends = (run[0].1, run[count + 1].1) == (split_number(before).1, split_number(after).1);
            let has_numbers = first.is_none_or(|first| inner.iter().zip(first..).all(|(line, n)| line.0 == Some(n)));
            // A reader may go by the numbers alone.
            if (has_ends || first.is_some())
                && has_numbers
                && !inner.iter().any(|line| SPAN.is_match(line.1) || GAP.is_match(line.1))
            {
                readings.push(inner.iter().map(|line| line.1).collect());
            }
        }
    }
    only(readings.into_iter(), &pointer[0])
}

fn follow_pointers(text: &str, earlier: &[Shown]) -> String {
    if let Some(pointer) = WHOLE.captures(text) {
        let texts = named(&pointer, earlier).into_iter().map(|block| &*block.text);
        let newest = texts.clone().find(|text| !WHOLE.is_match(text));
        let whole = only(texts.filter(|text| text.starts_with(&pointer["start"])), text);
        assert_eq!((Some(whole.chars().count()), Some(whole)), (number(&pointer, "count"), newest));
        return whole.into();
    }
    let lines: Vec<_> = text.split('\n').collect();
    let mut rebuilt = Vec::new();
    for (at, &line) in lines.iter().enumerate() {
        let Some(pointer) = SPAN.captures(line) else {
            rebuilt.push(line.to_owned());
            continue;
        };
        let last_number = split_number(lines[at - 1]).0;
        for (line, count) in follow_span(&pointer, lines[at - 1], lines[at + 1], earlier).into_iter().zip(1..) {
            rebuilt.push(last_number.map_or(line.into(), |last| format!("{}: {line}", last + count)));
        }
    }
    rebuilt.join("\n")
}

/// The copy of a file as `read` shows it, from the line at which the copy says that it starts.
fn as_read(digest: &str, copy: &str) -> String {
    let path = &digest["<path>".len()..digest.find("</path>").unwrap()];
    let first = COPY_START.captures(copy).and_then(|start| number(&start, "line")).unwrap_or(1);
    read_result(path, &copy.split_inclusive('\n').skip(first - 1).collect::<String>(), first)
}

/// Kept lines come from the digest, and each gap takes from the archive as many as it counts.
fn fill_gaps(digest: &str, archive: &HashMap<String, String>) -> String {
    let copy = &archive[only(COPY.captures_iter(digest).map(|path| path.get(1).unwrap().as_str()), digest)];
    if let Some(gap) = GAP_IN_LINE.captures(digest) {
        let (head, tail) = digest.split_once(&gap[0]).unwrap();
        let unwrapped = copy.replace('\n', "");
        let middle: String =
            unwrapped.chars().skip(head.chars().count()).take(number(&gap, "count").unwrap()).collect();
        return format!("{head}{middle}{tail}");
    }
    let copy =
        if digest.starts_with("<path>") && !copy.starts_with("<path>") { as_read(digest, copy) } else { copy.clone() };
    let (archived, mut rebuilt): (Vec<_>, Vec<_>) = (copy.split('\n').collect(), Vec::new());
    for line in digest.split('\n') {
        match GAP.captures(line) {
            Some(gap) => rebuilt.extend(&archived[rebuilt.len()..][..number(&gap, "count").unwrap()]),
            None => rebuilt.push(line),
        }
    }
    rebuilt.join("\n")
}

/// Fails unless the request leads to every result in the log. Gives the number of those that had a marker.
pub fn check(chat: &Chat, request: &Request) -> usize {
    let (mut calls, mut earlier, mut marked) = (HashMap::new(), Vec::new(), 0);
    for message in &request.0 {
        calls.extend(
            message.blocks.iter().filter(|block| block.kind == BlockKind::ToolCall).map(|call| (&call.id, call)),
        );
        if message.role != Role::Tool {
            continue;
        }
        let (sent, call) = (&message.blocks[0], calls[&message.call_id]);
        let logged = &chat.log.iter().find(|logged| logged.id == message.id).unwrap().blocks[0];
        marked += usize::from(sent != logged);
        if let Some(pointer) = IMAGE.captures(&sent.text) {
            let images = named(&pointer, &earlier).into_iter().filter(|block| block.kind == BlockKind::Image);
            assert_eq!(*only(images.map(|image| &image.id), &sent.text), logged.id);
        } else if COPY.is_match(&sent.text) {
            assert_eq!(fill_gaps(&sent.text, &chat.archive), *logged.text);
        } else {
            assert_eq!(follow_pointers(&sent.text, &earlier), *logged.text);
        }
        let arguments: Value = serde_json::from_str(&call.text).unwrap();
        let text_of = |name: &&str| arguments[name].as_str();
        let names: Vec<_> = ["command", "file_path", "url"].iter().filter_map(text_of).map(str::to_owned).collect();
        let written = ["content", "new_string"].iter().find_map(text_of);
        earlier.push(Shown {
            tool: call.tool.to_string(),
            names: if names.is_empty() { vec![call.text.to_string()] } else { names },
            block: written.map_or(sent.clone(), |text| Block { text: text.into(), ..sent.clone() }),
        });
    }
    marked
}

#[test]
fn every_marker_leads_to_one_text_and_that_the_right_one() {
    let marked = std::cell::Cell::new(0);
    for_each_action(settings(), |chat, _, ()| {
        let request = chat.send();
        marked.set(marked.get() + check(chat, &request));
        let replies = (1..chat.log.len()).filter(|&at| chat.log[at].role == Role::Assistant);
        for mut other in [chat.restarted(), chat.forked(replies.rev().nth(2).unwrap_or(chat.log.len()))] {
            let request = other.send();
            check(&other, &request);
        }
    });
    assert!(marked.get() > 1000);
}

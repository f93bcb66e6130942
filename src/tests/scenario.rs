//! Random conversations for the promises. They are lists of plain actions, so that a failure shrinks to a few.

use crate::dsh::message::{Role, Sender};
use crate::session::apply::{PinRequest, UserChange};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::chat::{Chat, lines, read_result};

const CASES: u32 = 48;
/// Two of them have one name, and two one text.
const PATHS: [&str; 3] = ["/repo/main/文件.txt", "/repo/copy/文件.txt", "/repo/other.txt"];
const FILE_LINES: usize = 30;
/// Small enough that a conversation comes near compaction.
const SMALL_WINDOW: u64 = 6000;

#[derive(Clone, Copy, Debug)]
pub enum Tool {
    Read,
    ReadPart,
    Cat { crlf: bool },
    Test { passes: bool },
    Status,
    Edit,
    Insert,
    FailedEdit,
    Write,
    Skill,
    Image,
    Query,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// `start` and `count` pick lines of the file, and the variant of a result.
    Call {
        tool: Tool,
        file: usize,
        start: usize,
        count: usize,
        thinking: usize,
        with_sibling: bool,
    },
    NewTurn,
    Reminder,
    /// The rest may change what was sent.
    SweepNow,
    TogglePin(usize),
    Compact,
}

impl Action {
    pub fn may_rewrite(self) -> bool {
        matches!(self, Self::SweepNow | Self::TogglePin(_) | Self::Compact)
    }
}

fn action() -> impl Strategy<Value = Action> {
    let tool = prop_oneof![
        2 => Just(Tool::Read),
        2 => Just(Tool::ReadPart),
        2 => any::<bool>().prop_map(|crlf| Tool::Cat { crlf }),
        2 => any::<bool>().prop_map(|passes| Tool::Test { passes }),
        8 => prop::sample::select(vec![
            Tool::Status, Tool::Edit, Tool::Insert, Tool::FailedEdit, Tool::Write, Tool::Skill, Tool::Image, Tool::Query,
        ]),
    ];
    let call = (tool, 0..PATHS.len(), 0..FILE_LINES, 1..FILE_LINES, 0..12_usize, any::<bool>());
    prop_oneof![
        24 => call.prop_map(|(tool, file, start, count, thinking, with_sibling)| {
            Action::Call { tool, file, start, count, thinking, with_sibling }
        }),
        5 => Just(Action::NewTurn),
        2 => Just(Action::Reminder),
        1 => Just(Action::SweepNow),
        1 => (0..9_usize).prop_map(Action::TogglePin),
        1 => Just(Action::Compact),
    ]
}

pub fn settings() -> impl Strategy<Value = Value> {
    let on = prop::bool::weighted;
    let switches = (on(0.8), on(0.5), on(0.75), on(0.25), on(0.3), on(0.25), on(0.25));
    let numbers = (0..3, 0..3, 0..4, prop_oneof![1..12, Just(10_000)], 0..600, 1..90);
    (switches, numbers).prop_map(|((repeats, think, results, terminal, middle, always, blank), numbers)| {
        let (head, tail, recent, ratio, result_chars, summary_chars) = numbers;
        json!({
            "dedupeReads": repeats, "stripThink": think, "stripOldResults": results, "stripTerminal": terminal,
            "stripMiddle": middle, "timing": if always { "always" } else { "auto" },
            "summaryMode": if blank { "none" } else { "first-line" }, "keepHeadTurns": head, "keepTailTurns": tail,
            "keepRecentSteps": recent, "cacheMissRatio": ratio, "toolStripChars": result_chars, "summaryMaxChars": summary_chars,
        })
    })
}

fn call_of(
    tool: Tool,
    path: &str,
    text: &mut Vec<String>,
    start: usize,
    count: usize,
) -> (&'static str, Value, String) {
    let part = text[start..text.len().min(start + count)].join("\n");
    let bash = |command: &str, output: String| ("bash", json!({ "command": command }), output);
    let edit = |old: &str, new: &str| {
        ("edit", json!({"file_path": path, "old_string": old, "new_string": new}), "Updated.".into())
    };
    match tool {
        Tool::Read => ("read", json!({ "file_path": path }), read_result(path, &text.join("\n"), 1)),
        Tool::ReadPart => {
            ("read", json!({"file_path": path, "offset": start + 1}), read_result(path, &part, start + 1))
        }
        Tool::Cat { crlf } => bash(&format!("cat {path}"), text.join(if crlf { "\r\n" } else { "\n" })),
        Tool::Test { passes: true } => bash("make test", format!("{}{part}\n", lines("run", 12))),
        Tool::Test { passes: false } => {
            bash("make test", format!("{part}\nerror: it broke 🧪\n{}[exit code: 1]", lines("run", 12)))
        }
        // Commands that start alike, and whose outputs differ in one line.
        Tool::Status => bash(
            &format!("{} --host {}", "check --with-a-long-option ".repeat(4), start % 3),
            format!("{}state: {}\n{}", lines("head", 6), count % 2, lines("tail", 6)),
        ),
        Tool::Edit => {
            let old = std::mem::replace(&mut text[start], format!("an edited line of the file, {}", count % 3));
            edit(&old, &text[start])
        }
        Tool::Insert => {
            text.insert(start + 1, "an inserted line".into());
            edit(&text[start], &text[start..start + 2].join("\n"))
        }
        Tool::FailedEdit => ("edit", json!({"file_path": path, "old_string": "x"}), "Error: no match".into()),
        Tool::Write => ("write", json!({"file_path": path, "content": text.join("\n")}), "Written.".into()),
        Tool::Skill => ("skill", json!({"name": "rules"}), lines("skill", 12)),
        Tool::Image => ("read_image", json!({ "file_path": format!("{path}.png") }), format!("image:{}", count % 2)),
        Tool::Query => ("mcp__db__query", json!({}), "数据🧪".repeat((count % 3 + 1) * 400)),
    }
}

fn perform(chat: &mut Chat, files: &mut [Vec<String>], action: Action) {
    match action {
        Action::Call { tool, file, start, count, thinking, with_sibling } => {
            let (name, arguments, result) = call_of(tool, PATHS[file], &mut files[file], start, count);
            let listing = files[file][start..].join("\n");
            let calls = [(name, arguments, &*result), ("bash", json!({"command": "ls -l"}), &*listing)];
            chat.step(&lines(&format!("想法 {}", chat.log.len()), thinking), &calls[..=usize::from(with_sibling)]);
        }
        Action::NewTurn => {
            chat.answer();
            chat.prompt(&lines(&format!("prompt {}", chat.log.len()), 3));
        }
        Action::Reminder => chat.inject(Sender::Other, "It is late."),
        Action::SweepNow => chat.apply(UserChange::Queue),
        Action::TogglePin(choice) => {
            let mut items = chat.session.items().list("");
            if !items.is_empty() {
                let item = items.swap_remove(choice % items.len());
                chat.apply(UserChange::Pin(PinRequest { id: item.id, pinned: !item.pinned }));
            }
        }
        Action::Compact => {
            let mut replies = (1..chat.log.len()).rev().filter(|&at| chat.log[at].role == Role::Assistant);
            let kept = replies.nth(2).map(|at| chat.log.len() - at);
            kept.into_iter().for_each(|kept| chat.compact(kept));
        }
    }
}

/// Plays seeded conversations, and calls `check` after each action with the state that it keeps for that conversation.
pub fn for_each_action<State: Default>(
    settings: impl Strategy<Value = Value>,
    check: impl Fn(&mut Chat, Action, &mut State),
) {
    let config = Config { cases: CASES, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let scenarios = (settings, any::<bool>(), prop::collection::vec(action(), 0..60));
    let outcome = TestRunner::new(config).run(&scenarios, |(settings, is_cramped, actions)| {
        let mut files = [0, 0, 1].map(|n| lines(&format!("file {n}"), FILE_LINES).lines().map(str::to_owned).collect());
        let (mut chat, mut state) = (Chat::started(settings), State::default());
        chat.route.window = if is_cramped { SMALL_WINDOW } else { 0 };
        for action in actions {
            perform(&mut chat, &mut files, action);
            check(&mut chat, action, &mut state);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

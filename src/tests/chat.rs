//! A conversation, and as much of the host and the provider as it takes to send it.

use std::collections::{BTreeSet, HashMap};

use crate::dsh::message::{Block, BlockKind, Message, Role, Sender};
use crate::history::context::ArchivePlace;
use crate::history::record::{Reason, Record};
use crate::history::render::edit::Edit;
use crate::ledger::entry::{OutputNote, Usage};
use crate::models::route::Route;
use crate::report::{Report, ReportRequest};
use crate::session::apply::{PinRequest, UserChange};
use crate::session::attempts::{Attempt, Purpose};
use crate::session::effects::{Effects, TraceLine};
use crate::session::observe::ReplyOutcome;
use crate::session::prepare::PrepareRequest;
use crate::session::stored::{Stored, StoredLedger, StoredText};
use crate::session::{Session, Surroundings, Update};
use crate::settings::SettingsPatch;
use serde_json::{Value, json};

use super::request::Request;

pub const ARCHIVE: &str = "/home/a/.dsh/dsh-diet/archive/";

pub fn text_block(kind: BlockKind, text: &str) -> Block {
    Block { kind, text: text.into(), id: "".into(), tool: "".into() }
}

pub fn message(role: Role, origin: Sender, blocks: Vec<Block>) -> Message {
    Message {
        id: "".into(),
        role,
        origin,
        route: None,
        call_id: "".into(),
        is_error: false,
        nested: None,
        replay_state: None,
        blocks: blocks.into(),
    }
}

pub fn route(provider: &str, model: &str) -> Route {
    Route { provider: provider.into(), model: model.into(), ..Route::default() }
}

#[derive(Default)]
pub struct Chat {
    pub session: Session,
    /// The messages that the session has.
    known: Vec<Box<str>>,
    pub log: Vec<Message>,
    pub settings: Value,
    pub route: Route,
    /// In milliseconds since 1970.
    pub time: u64,
    /// The stored files.
    pub record: Option<String>,
    pub ledger: String,
    pub archive: HashMap<String, String>,
    /// Every request so far, with the reason for its sweep.
    pub requests: Vec<(Request, Option<Reason>)>,
    edits: Vec<Edit>,
    attempt: Option<Attempt>,
    ids: usize,
}

impl Chat {
    pub fn new(settings: Value) -> Self {
        let mut chat = Self { settings, route: route("deepseek-official", "deepseek-flash"), ..Self::default() };
        chat.push(message(Role::Other, Sender::Other, vec![text_block(BlockKind::Text, "You are an agent.")]));
        chat.configure();
        chat
    }

    /// A chat in which someone has asked for something.
    pub fn started(settings: Value) -> Self {
        let mut chat = Self::new(settings);
        chat.prompt("Start.");
        chat
    }

    fn configure(&mut self) {
        let global = SettingsPatch(self.settings.as_object().unwrap().clone()).and(SettingsPatch::of("trace", true));
        let archive = ArchivePlace { folder: ARCHIVE.into(), ..ArchivePlace::default() };
        self.session.configure(Surroundings { global, archive, ..Surroundings::default() }).unwrap();
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.settings[name] = value.into();
        self.configure();
    }

    pub fn store(&mut self, effects: Effects) {
        self.record = effects.record.or(self.record.take());
        self.ledger += &effects.ledger;
    }

    pub fn stored(&self) -> Stored {
        let file = |text: Option<String>| StoredText { text, ..StoredText::default() };
        let ledger = StoredLedger { entries: file(Some(self.ledger.clone())), ..StoredLedger::default() };
        Stored { record: Some(file(self.record.clone())), ledger: Some(ledger), ..Stored::default() }
    }

    pub fn stored_record(&self) -> Record {
        Record::parse(self.record.as_deref().unwrap()).unwrap()
    }

    fn with_log(&self, length: usize) -> Self {
        let (log, route, archive) = (self.log[..length].to_vec(), self.route.clone(), self.archive.clone());
        Self { log, route, archive, ids: self.ids, time: self.time, ..Self::new(self.settings.clone()) }
    }

    /// Another process with the same log, settings and stored files.
    pub fn restarted(&self) -> Self {
        let mut chat =
            Self { record: self.record.clone(), ledger: self.ledger.clone(), ..self.with_log(self.log.len()) };
        assert_eq!(chat.session.load(self.stored()).warnings, []);
        chat
    }

    /// A new session with the first `length` messages of this one.
    pub fn forked(&self, length: usize) -> Self {
        let mut fork = self.with_log(length);
        fork.sync();
        let effects = fork.session.inherit(self.stored());
        fork.store(effects);
        fork
    }

    pub fn apply(&mut self, change: UserChange) {
        self.sync();
        let effects = self.session.apply(change).unwrap();
        self.store(effects);
    }

    /// Pins the first item that holds `text`, or releases it.
    pub fn pin(&mut self, text: &str, pinned: bool) {
        self.sync();
        let id = self.session.items().list(text).swap_remove(0).id;
        self.apply(UserChange::Pin(PinRequest { id, pinned }));
    }

    pub fn report(&mut self) -> Report {
        self.sync();
        self.session.report(ReportRequest::default())
    }

    pub fn push(&mut self, message: Message) {
        self.ids += 1;
        self.log.push(Message { id: format!("m{}", self.ids).into(), ..message });
    }

    pub fn prompt(&mut self, text: &str) {
        self.inject(Sender::User, text);
    }

    pub fn inject(&mut self, origin: Sender, text: &str) {
        self.push(message(Role::User, origin, vec![text_block(BlockKind::Text, text)]));
    }

    /// Sends a request, and logs a reply with its calls' results. A result that starts with `Error: ` is a failure.
    pub fn step(&mut self, thinking: &str, calls: &[(&str, Value, &str)]) {
        self.send();
        self.count_reply();
        self.log_reply(thinking, calls);
    }

    pub fn log_reply(&mut self, thinking: &str, calls: &[(&str, Value, &str)]) {
        let mut blocks = vec![text_block(BlockKind::Reasoning, thinking), text_block(BlockKind::Text, "Well.")];
        blocks.drain(..usize::from(thinking.is_empty()));
        let reply = self.ids;
        let id = |n: usize| Box::from(format!("call{reply}-{n}"));
        for (n, (tool, arguments, _)) in calls.iter().enumerate() {
            blocks.push(Block {
                id: id(n),
                tool: (*tool).into(),
                ..text_block(BlockKind::ToolCall, &arguments.to_string())
            });
        }
        self.push(Message { route: Some(self.route.name().into()), ..message(Role::Assistant, Sender::Other, blocks) });
        for (n, (_, _, result)) in calls.iter().enumerate() {
            let block = match result.strip_prefix("image:") {
                Some(attachment) => Block { id: attachment.into(), ..text_block(BlockKind::Image, "") },
                None => text_block(BlockKind::Text, result),
            };
            let is_error = result.starts_with("Error: ");
            self.push(Message { call_id: id(n), is_error, ..message(Role::Tool, Sender::Other, vec![block]) });
        }
    }

    /// Reports the last request's usage, as a provider with a prefix cache would.
    fn count_reply(&mut self) {
        let mut requests = self.requests.iter().rev().map(|(request, _)| request);
        let request = requests.next().unwrap();
        let cached = requests.next().map_or(0, |before| request.tokens_shared_with(before));
        self.end_request("stop", Some(Usage { sent: request.tokens(), cached, ..Usage::default() }));
    }

    pub fn end_request(&mut self, finish: &str, usage: Option<Usage>) {
        let reply = ReplyOutcome {
            time: self.time,
            attempt: self.attempt.take().unwrap(),
            fell_back: false,
            finish: finish.into(),
            failure: None,
            usage,
            said_something: true,
        };
        let effects = self.session.observe(reply);
        self.store(effects);
    }

    pub fn answer(&mut self) {
        self.step("", &[]);
    }

    pub fn tool(&mut self, tool: &str, arguments: Value, result: &str) {
        self.step("", &[(tool, arguments, result)]);
    }

    pub fn bash(&mut self, command: &str, output: &str) {
        self.tool("bash", json!({"command": command}), output);
    }

    pub fn read(&mut self, path: &str, text: &str) {
        self.tool("read", json!({"file_path": path}), &read_result(path, text, 1));
    }

    pub fn edit(&mut self, path: &str, old: &str, new: &str) {
        self.tool("edit", json!({"file_path": path, "old_string": old, "new_string": new}), "Updated.");
    }

    /// A command whose output the output rule cut to `kept`. Gives the notice.
    pub fn cut(&mut self, command: &str, kept: &str) -> String {
        let file = format!("{ARCHIVE}0123456789ab.txt");
        let notice = crate::marker::output::notice(9000, true, &file, None);
        self.bash(command, &format!("{kept}{notice}\n[exit code: 2]"));
        let call_id = self.log.last().unwrap().call_id.to_string();
        let note = OutputNote { file: Some(file), ..OutputNote::default() };
        let effects = self.session.count_output(0, call_id, note);
        self.store(effects);
        notice
    }

    /// Steps that have nothing to do with the rest.
    pub fn idle(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.bash("true", "(no output)"));
    }

    /// Puts a summary in place of the log's start, as DSH's compaction does.
    pub fn compact(&mut self, kept: usize) {
        let tail = self.log.split_off(self.log.len() - kept);
        self.log.truncate(1);
        self.inject(Sender::CompactCheckpoint, "The story so far.");
        self.log.extend(tail);
    }

    /// Changes a result and keeps its id, as DSH's pruner does.
    pub fn prune(&mut self, index: usize, text: &str) {
        self.log[index].blocks[0].text = text.into();
        self.known.truncate(index);
    }

    pub fn sweep_now(&mut self) -> Request {
        self.apply(UserChange::Queue);
        self.send()
    }

    pub fn logged(&self) -> Request {
        Request(self.log.clone())
    }

    pub fn sync(&mut self) {
        let keep = self.known.iter().zip(&self.log).take_while(|(id, message)| **id == message.id).count();
        self.known.truncate(keep);
        self.known.extend(self.log[keep..].iter().map(|message| message.id.clone()));
        self.session.update(Update { keep, messages: self.log[keep..].to_vec(), route: Some(self.route.clone()) });
    }

    pub fn send(&mut self) -> Request {
        self.sync();
        let length = self.log.len();
        let prepared = self.session.prepare(PrepareRequest {
            time: Some(self.time),
            place: None,
            purpose: Purpose::Step,
            length,
            may_plan: true,
            unwritten: BTreeSet::new(),
        });
        let sweep = prepared.effects.trace.iter().find_map(|line| match line {
            TraceLine::Sweep { reason, .. } => Some(*reason),
            _ => None,
        });
        self.store(prepared.effects);
        for file in prepared.files {
            let original = || self.session.original(&file.name).unwrap().text;
            assert_eq!(
                self.archive.entry(format!("{ARCHIVE}{}", file.name)).or_insert_with(original).len(),
                file.bytes
            );
        }
        self.edits.retain(|edit| edit.message < prepared.from);
        self.edits.extend(prepared.edits);
        self.attempt = Some(prepared.attempt);
        let request = Request::edited(&self.log, &self.edits);
        self.requests.push((request.clone(), sweep));
        request
    }

    pub fn sweep_reasons(&self) -> Vec<Reason> {
        self.requests.iter().filter_map(|(_, reason)| *reason).collect()
    }

    /// The text of the archive files that `text` names.
    pub fn archived(&self, text: &str) -> String {
        let named = self.archive.iter().filter(|(path, _)| text.contains(path.as_str()));
        named.map(|(_, original)| original.as_str()).collect()
    }
}

/// As DSH's `read` shows `text`, counting from `first`.
pub fn read_result(path: &str, text: &str, first: usize) -> String {
    let lines: String = text.lines().zip(first..).map(|(line, number)| format!("{number}: {line}\n")).collect();
    format!("<path>{path}</path>\n<type>file</type>\n<content>\n{lines}\n(End of file)\n</content>")
}

/// Lines that differ from each other, and from those of another topic.
pub fn lines(topic: &str, count: usize) -> String {
    (1..=count).map(|n| format!("the {topic} goes on with its line number {n}\n")).collect()
}

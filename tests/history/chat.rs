//! A conversation, and as much of the host as it takes to send it.

use std::collections::HashMap;

use dsh_diet::Engine;
use serde_json::{Value, json};

pub const ARCHIVE: &str = "/home/a/.dsh/dsh-diet/archive/";

/// A message as the model gets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sent {
    pub id: String,
    pub role: String,
    pub blocks: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request(pub Vec<Sent>);

impl Request {
    pub fn texts(&self, role: &str, kind: &str) -> Vec<&str> {
        let blocks = self.0.iter().filter(|message| message.role == role).flat_map(|message| &message.blocks);
        blocks.filter(|block| block.0 == kind).map(|block| block.1.as_str()).collect()
    }

    pub fn results(&self) -> Vec<&str> {
        self.texts("tool", "text")
    }

    pub fn last_result(&self) -> &str {
        self.results().last().unwrap()
    }

    pub fn thinking(&self) -> Vec<&str> {
        self.texts("assistant", "reasoning")
    }

    pub fn prompts(&self) -> Vec<&str> {
        self.texts("user", "text")
    }

    pub fn text(&self) -> String {
        self.0.iter().flat_map(|message| &message.blocks).map(|block| format!("{}\n", block.1)).collect()
    }

    pub fn extends(&self, earlier: &Self) -> bool {
        self.0.starts_with(&earlier.0)
    }
}

pub struct Chat {
    engine: Engine,
    /// How many messages of the log the engine has.
    pub known: usize,
    pub log: Vec<Value>,
    pub settings: Value,
    pub record: Value,
    pub route: Value,
    pub archive: HashMap<String, String>,
    /// Every request so far, with the reason for its sweep.
    pub requests: Vec<(Request, Option<String>)>,
    edits: HashMap<usize, Value>,
    ids: usize,
}

impl Chat {
    pub fn new(settings: Value) -> Self {
        let mut chat = Self {
            engine: Engine::default(),
            known: 0,
            log: vec![
                json!({"id": "system", "role": "system", "blocks": [{"kind": "text", "text": "You are an agent."}]}),
            ],
            settings,
            record: Value::Null,
            route: json!({"provider": "deepseek-official", "model": "flash"}),
            archive: HashMap::new(),
            requests: Vec::new(),
            edits: HashMap::new(),
            ids: 0,
        };
        chat.record = chat.call("history.readRecord", Value::Null);
        chat.configure();
        chat
    }

    /// A chat in which someone has asked for something.
    pub fn started(settings: Value) -> Self {
        let mut chat = Self::new(settings);
        chat.prompt("Start.");
        chat
    }

    pub fn call(&mut self, operation: &str, input: Value) -> Value {
        serde_json::from_str(&self.engine.call(operation, &input.to_string(), &[]).unwrap().json).unwrap()
    }

    pub fn configure(&mut self) {
        let settings = self.call("resolveSettings", json!([self.settings]));
        self.call("history.configure", json!({"settings": settings, "record": self.record, "archive": ARCHIVE}));
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.settings[name] = value.into();
        self.configure();
    }

    /// Another process with the same log, settings and record.
    pub fn restarted(&self) -> Self {
        let (log, record, route) = (self.log.clone(), self.record.clone(), self.route.clone());
        let mut chat = Self { log, record, route, ids: self.ids, ..Self::new(self.settings.clone()) };
        chat.configure();
        chat
    }

    pub fn push(&mut self, mut message: Value) {
        self.ids += 1;
        message["id"] = format!("m{}", self.ids).into();
        self.log.push(message);
    }

    pub fn prompt(&mut self, text: &str) {
        self.inject("user", text);
    }

    pub fn inject(&mut self, source: &str, text: &str) {
        self.push(json!({"role": "user", "source": source, "blocks": [{"kind": "text", "text": text}]}));
    }

    /// Sends a request, and logs a reply with its calls' results. A result that starts with `Error: ` is a failure.
    pub fn step(&mut self, thinking: &str, calls: &[(&str, Value, &str)]) {
        self.send();
        let mut blocks = vec![json!({"kind": "reasoning", "text": thinking}), json!({"kind": "text", "text": "Well."})];
        blocks.drain(..usize::from(thinking.is_empty()));
        let id = |n: usize, reply: usize| format!("call{reply}-{n}");
        let reply = self.ids;
        for (n, (tool, arguments, _)) in calls.iter().enumerate() {
            blocks.push(json!({"kind": "tool-call", "id": id(n, reply), "tool": tool, "text": arguments.to_string()}));
        }
        let route = format!("{}/{}", self.route["provider"].as_str().unwrap(), self.route["model"].as_str().unwrap());
        self.push(json!({"role": "assistant", "route": route, "blocks": blocks}));
        for (n, (_, _, result)) in calls.iter().enumerate() {
            let block = match result.strip_prefix("image:") {
                Some(attachment) => json!({"kind": "image", "id": attachment}),
                None => json!({"kind": "text", "text": result}),
            };
            self.push(json!({"role": "tool", "callId": id(n, reply), "isError": result.starts_with("Error: "), "blocks": [block]}));
        }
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

    /// Steps that have nothing to do with the rest.
    pub fn idle(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.bash("true", "(no output)"));
    }

    /// Puts a summary in place of the log's start, as DSH's compaction does.
    pub fn compact(&mut self, kept: usize) {
        let tail = self.log.split_off(self.log.len() - kept);
        self.log.truncate(1);
        self.inject("compact-checkpoint", "The story so far.");
        self.log.extend(tail);
        self.known = 1;
    }

    pub fn sweep_now(&mut self) -> Request {
        self.record["queued"] = true.into();
        self.configure();
        self.send()
    }

    pub fn logged(&self) -> Request {
        Request(self.log.iter().map(as_sent).collect())
    }

    pub fn send(&mut self) -> Request {
        self.call(
            "history.update",
            json!({"keep": self.known, "messages": self.log[self.known..], "route": self.route}),
        );
        self.known = self.log.len();
        let plan = self.call("history.plan", Value::Null);
        if !plan.is_null() {
            self.record = plan["record"].clone();
            self.configure();
        }
        let rendering = self.call("history.render", Value::Null);
        for file in rendering["files"].as_array().unwrap() {
            let text = self.call("history.original", file[0].clone())["text"].as_str().unwrap().to_owned();
            assert_eq!(file[1], text.len());
            self.archive.insert(format!("{ARCHIVE}{}", file[0].as_str().unwrap()), text);
        }
        let index = |value: &Value| value.as_u64().unwrap() as usize;
        self.edits.retain(|&message, _| message < index(&rendering["from"]));
        self.edits
            .extend(rendering["edits"].as_array().unwrap().iter().map(|edit| (index(&edit["message"]), edit.clone())));
        let edited = self.log.iter().enumerate().flat_map(|(at, message)| apply(as_sent(message), self.edits.get(&at)));
        let request = Request(edited.collect());
        self.requests.push((request.clone(), plan["sweep"][0].as_str().map(str::to_owned)));
        request
    }

    pub fn sweep_reasons(&self) -> Vec<&str> {
        self.requests.iter().filter_map(|(_, reason)| reason.as_deref()).collect()
    }

    /// The text of the archive files that `text` names.
    pub fn archived(&self, text: &str) -> String {
        let named = self.archive.iter().filter(|(path, _)| text.contains(path.as_str()));
        named.map(|(_, original)| original.as_str()).collect()
    }
}

fn as_sent(message: &Value) -> Sent {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let blocks = message["blocks"].as_array().unwrap().iter().map(|block| (text(&block["kind"]), text(&block["text"])));
    Sent { id: text(&message["id"]), role: text(&message["role"]), blocks: blocks.collect() }
}

fn apply(mut message: Sent, edit: Option<&Value>) -> Vec<Sent> {
    let Some(edit) = edit else { return vec![message] };
    let note = edit["note"].as_str().map(|note| Sent {
        id: "note".into(),
        role: "user".into(),
        blocks: vec![("text".into(), note.into())],
    });
    for change in edit["blocks"].as_array().unwrap() {
        let block = &mut message.blocks[change[0].as_u64().unwrap() as usize];
        *block = (block.0.replace("image", "text"), change[1].as_str().unwrap().to_owned());
    }
    note.into_iter().chain((edit["dropped"] != true).then_some(message)).collect()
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

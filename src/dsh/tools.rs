//! DSH's tools, the opt-in ones too, and what their arguments say.

use std::borrow::Cow;

use serde_json::Value;
use wildmatch::WildMatch;

use super::shell::{CommandLine, Dialect, Expected, ShellStep};

/// What people, subagents and workflows answer, and instructions. Repeating the call does not bring these back.
const ANSWERS: &str = "skill ask_user_question exit_plan_mode send_message wait_agent spawn_teammate workflow ralph \
    create_goal get_goal update_goal";
const ANSWER_FAMILIES: [&str; 3] = ["subagent", "team_task_", "schedule_"];
/// Tools that run a program of the model's, which calls other tools.
pub const PROGRAMS: [&str; 2] = ["run_code", "cua_run_code"];
/// Kinds of background job whose output a program printed. Any other job's output is an answer.
const COMMAND_JOBS: [&str; 3] = ["bash", "pwsh", "pty"];
/// The arguments by which a model knows a call again, the most telling first.
const NAMING_ARGUMENTS: [&str; 6] = ["file_path", "command", "pattern", "url", "query", "path"];
/// Files that agents are told to follow, in lower case.
pub const INSTRUCTION_FILES: [&str; 3] = ["agents.md", "claude.md", "skill.md"];
const PATCH_HEADINGS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Move to: ", "*** Delete File: "];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToolKind {
    Read,
    Write,
    Edit,
    Shell,
    Search,
    Answer,
    /// `run_code`. Its result is what the calls inside it make it.
    Program,
    Other,
}

impl ToolKind {
    pub fn of(tool: &str, arguments: &Value) -> Self {
        match tool.to_ascii_lowercase().as_str() {
            "read" | "read_image" => Self::Read,
            "write" => Self::Write,
            "edit" | "apply_patch" => Self::Edit,
            "str_replace_editor" => match arguments["command"].as_str() {
                Some("view") => Self::Read,
                Some("create") => Self::Write,
                _ => Self::Edit,
            },
            "bash" | "pwsh" => Self::Shell,
            name if name.starts_with("terminal_") => Self::Shell,
            "grep" | "glob" => Self::Search,
            name if PROGRAMS.contains(&name) => Self::Program,
            // A job's id starts with its kind.
            "job_output" | "job_kill" => match arguments["job_id"].as_str().and_then(|id| id.rsplit_once('-')) {
                Some((kind, _)) if !is_command_job(kind) => Self::Answer,
                _ => Self::Other,
            },
            name if ANSWERS.split(' ').any(|answer| answer == name) => Self::Answer,
            name if ANSWER_FAMILIES.iter().any(|family| name.starts_with(family)) => Self::Answer,
            _ => Self::Other,
        }
    }

    pub fn changes_files(self) -> bool {
        matches!(self, Self::Write | Self::Edit)
    }
}

pub fn is_command_job(kind: &str) -> bool {
    COMMAND_JOBS.iter().any(|known| kind.starts_with(known))
}

/// Whether each call of a tool gives what is new since the last. Calling it again does not ask for the same text.
pub fn is_poll(tool: &str) -> bool {
    matches!(tool, "job_output" | "terminal_send")
}

/// The tool that runs commands as a job of this kind does.
pub fn shell_of_job(kind: &str) -> &'static str {
    if kind.starts_with("pwsh") { "pwsh" } else { "bash" }
}

/// Whether a failed edit may have been refused for not finding its text. DSH's other reasons say nothing against
/// what the model knows of the file.
pub fn may_have_missed_text(error: &str) -> bool {
    let other_reasons = ["changed since it was read", "file has not been read", "old_string matched ", "[sandbox: "];
    !other_reasons.iter().any(|reason| error.contains(reason))
}

/// Whether a call that changes files changed fewer than it meant to. To DSH that is no error.
pub fn stopped_partway(result: &str) -> bool {
    result.starts_with("Patch stopped after ")
}

/// Whether a call takes the session to another folder, where relative paths mean other files.
pub fn moves_session(tool: &str, arguments: &Value) -> bool {
    matches!(tool, "create_worktree" | "enter_worktree" | "exit_worktree")
        || tool == "working_directory" && arguments["cd"].is_string()
}

/// How much of a call's result is the text of files, from most to least.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Prints {
    WholeFile,
    PartOfFiles,
    /// Text picked from files, or mixed with other output, as by a search or a diff.
    Excerpts,
    Nothing,
}

impl Prints {
    fn of(line: &CommandLine) -> Self {
        let steps = line.steps.iter().filter(|step| !matches!(step.expected, Expected::Label(_)));
        let picks =
            |expected: &Expected| !expected.may_be_report() && !matches!(expected, Expected::Paths | Expected::Plan);
        match (&line.steps[..], steps.clone().next()) {
            ([only], _) if only.expected == Expected::WholeFile && !only.in_loop => Self::WholeFile,
            (_, Some(first)) if first.expected.is_file_text() => Self::PartOfFiles,
            _ if steps.clone().any(|step| picks(&step.expected)) => Self::Excerpts,
            _ => Self::Nothing,
        }
    }
}

/// One call of a tool.
pub struct Invocation<'a> {
    pub tool: &'a str,
    pub kind: ToolKind,
    pub arguments: &'a Value,
    /// For a shell.
    pub line: Option<CommandLine>,
}

impl<'a> Invocation<'a> {
    pub fn new(tool: &'a str, arguments: &'a Value) -> Self {
        let call = Self { tool, kind: ToolKind::of(tool, arguments), arguments, line: None };
        let dialect = if tool.eq_ignore_ascii_case("pwsh") { Dialect::PowerShell } else { Dialect::Bash };
        Self { line: call.command().map(|command| CommandLine::parse(command, dialect)), ..call }
    }

    fn first_of(&self, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|&name| self.arguments[name].as_str())
    }

    pub fn command(&self) -> Option<&'a str> {
        if self.kind == ToolKind::Shell { self.first_of(&["command"]) } else { None }
    }

    /// For `grep` and `glob`, what they print.
    pub fn search_step(&self) -> Option<ShellStep> {
        let expected = if self.tool.eq_ignore_ascii_case("glob") { Expected::Paths } else { Expected::Hits };
        let patterns = self.first_of(&["pattern"]).map(str::to_owned).into_iter().collect();
        (self.kind == ToolKind::Search).then(|| ShellStep { patterns, labels_hits: true, ..ShellStep::new(expected) })
    }

    /// Its command, without a leading `cd`.
    pub fn command_after_cd(&self) -> Option<&'a str> {
        Some(&self.command()?[self.line.as_ref()?.after_cd..])
    }

    /// The one file that it reads, writes or edits.
    pub fn path(&self) -> Option<&'a str> {
        let has_file = self.kind == ToolKind::Read || self.kind.changes_files();
        self.first_of(&["file_path", "path"][..1 + usize::from(has_file)])
    }

    /// The files that it reads, writes, edits or patches, or those that its command names.
    pub fn paths(&self) -> Vec<&str> {
        let patched = |line: &'a str| PATCH_HEADINGS.iter().find_map(|heading| line.trim_end().strip_prefix(heading));
        match (&self.line, self.patch()) {
            (Some(line), _) => line.paths.iter().map(String::as_str).collect(),
            (_, Some(patch)) => patch.lines().filter_map(patched).collect(),
            _ => self.path().into_iter().collect(),
        }
    }

    fn patch(&self) -> Option<&'a str> {
        if self.kind == ToolKind::Edit { self.first_of(&["input"]) } else { None }
    }

    /// Its path, command, pattern or address.
    pub fn name(&self) -> Option<&'a str> {
        self.path().or_else(|| self.first_of(&NAMING_ARGUMENTS))
    }

    /// All that could be taken for its name, the most telling first. There is always one.
    pub fn names(&self) -> Vec<Cow<'a, str>> {
        let Some(name) = self.name() else {
            let values = self.arguments.as_object().into_iter().flat_map(|arguments| arguments.values());
            let mut texts: Vec<_> = values.filter_map(Value::as_str).map(Cow::from).collect();
            texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
            return texts.into_iter().chain([self.arguments.to_string().into()]).collect();
        };
        let others = NAMING_ARGUMENTS.iter().filter_map(|&key| self.arguments[key].as_str());
        std::iter::once(name).chain(others.filter(|&other| other != name)).map(Cow::from).collect()
    }

    pub fn prints(&self) -> Prints {
        let has_range = ["offset", "limit", "view_range"].iter().any(|&name| !self.arguments[name].is_null());
        match self.kind {
            ToolKind::Read if has_range => Prints::PartOfFiles,
            ToolKind::Read => Prints::WholeFile,
            _ => self.line.as_ref().map_or(Prints::Nothing, Prints::of),
        }
    }

    /// Whether one of the patterns of `neverTrim` names its tool, one of its commands or one of its paths.
    pub fn matches_any(&self, patterns: &[String]) -> bool {
        let plain = |text: &str| text.to_lowercase().replace('\\', "/");
        let commands = self.line.iter().flat_map(|line| &line.commands);
        let arguments = ["file_path", "path", "url"].into_iter().filter_map(|name| self.arguments[name].as_str());
        let paths =
            || arguments.clone().chain(self.paths()).chain(commands.clone().flatten().skip(1).map(String::as_str));
        patterns.iter().any(|pattern| {
            let pattern = plain(pattern.trim()).replace("**/", "*");
            let path = pattern.trim_start_matches("./").trim_matches('/');
            let (command, path) = (WildMatch::new(&format!("{pattern} *")), WildMatch::new(&format!("*/{path}/*")));
            command.matches(&plain(&format!("{} ", self.tool)))
                || commands.clone().any(|words| command.matches(&plain(&(words.join(" ") + " "))))
                || paths().any(|given| path.matches(&plain(&format!("/{given}/"))))
        })
    }

    /// A write's content, or an edit's new text.
    pub fn written(&self) -> &'a str {
        if !self.kind.changes_files() {
            return "";
        }
        self.first_of(&["content", "new_string", "file_text", "new_str"]).unwrap_or_default()
    }

    /// What it would put into files: written text, a patch's new lines, or a command that redirects its output.
    pub fn added_text(&self) -> String {
        match (self.patch(), self.command()) {
            (Some(patch), _) => patch.split_inclusive('\n').filter_map(|line| line.strip_prefix('+')).collect(),
            (_, Some(command)) if self.line.as_ref().is_some_and(|line| line.may_write) => command.to_owned(),
            _ => self.written().to_owned(),
        }
    }

    /// An edit's old text.
    pub fn replaced(&self) -> &'a str {
        if !self.kind.changes_files() {
            return "";
        }
        self.first_of(&["old_string", "old_str"]).unwrap_or_default()
    }
}

/// The server of a tool that is named `mcp__server__tool`.
pub fn mcp_server(tool: &str) -> Option<&str> {
    Some(tool.strip_prefix("mcp__")?.split_once("__")?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_of_later_hosts_are_known() {
        assert!(ToolKind::of("terminal_open", &Value::Null) == ToolKind::Shell);
        assert!(ToolKind::of("cua_run_code", &Value::Null) == ToolKind::Program);
        assert!(moves_session("create_worktree", &Value::Null));
    }
}

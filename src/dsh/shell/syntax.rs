//! Splits a bash or PowerShell command line into pipelines of simple commands, in one pass.
//!
//! Libraries for shell words drop the operators, and none reads PowerShell. Text that a shell would refuse still gives
//! some commands, since a wrong guess only changes how much is trimmed.

/// Stands in a word for what only the shell knows, such as the value of `$name` or `$(…)`.
pub const EXPANSION: char = '\u{FFFC}';
const BASH_KEYWORDS: [&str; 9] = ["if", "then", "elif", "else", "fi", "while", "until", "esac", "!"];
const POWERSHELL_KEYWORDS: [&str; 7] = ["if", "elseif", "else", "switch", "try", "catch", "finally"];
const POWERSHELL_LOOPS: [&str; 4] = ["foreach", "for", "while", "do"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Bash,
    PowerShell,
}

/// A program with its arguments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SimpleCommand {
    /// Without their quotes. A PowerShell script block is one word, with its braces.
    pub words: Vec<String>,
    /// In PowerShell, such a command is a string to print.
    pub starts_with_quote: bool,
    /// Where its standard output goes, if not to the result or a pipe.
    pub output_file: Option<String>,
    pub heredoc: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pipeline {
    /// The first has no words where the pipe follows a group, as in `done | sort`.
    pub commands: Vec<SimpleCommand>,
    pub in_loop: bool,
    /// The byte of the command line at which it starts.
    pub start: usize,
}

/// A heredoc whose text starts on the next line.
struct OpenHeredoc {
    delimiter: String,
    pipeline: usize,
    command: usize,
}

struct Parser<'a> {
    dialect: Dialect,
    length: usize,
    rest: &'a str,
    pipelines: Vec<Pipeline>,
    pipeline: Pipeline,
    command: SimpleCommand,
    heredocs: Vec<OpenHeredoc>,
    /// For each open group, whether it lies in a loop.
    groups: Vec<bool>,
    next_group_loops: bool,
}

pub fn parse(text: &str, dialect: Dialect) -> Vec<Pipeline> {
    let mut parser = Parser {
        dialect,
        length: text.len(),
        rest: text.trim_start_matches('\u{feff}'),
        pipelines: Vec::new(),
        pipeline: Pipeline::default(),
        command: SimpleCommand::default(),
        heredocs: Vec::new(),
        groups: Vec::new(),
        next_group_loops: false,
    };
    while !parser.rest.is_empty() {
        let unread = parser.rest.len();
        parser.read_token();
        // A character that starts no token in this dialect, such as the `<` of `<(…)` in PowerShell, is passed over.
        if parser.rest.len() == unread {
            parser.take_char();
        }
    }
    parser.end_pipeline();
    parser.pipelines
}

impl<'a> Parser<'a> {
    fn is_bash(&self) -> bool {
        self.dialect == Dialect::Bash
    }

    fn escape(&self) -> char {
        if self.is_bash() { '\\' } else { '`' }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn take_char(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.take(next.len_utf8());
        Some(next)
    }

    fn skip(&mut self, text: &str) -> bool {
        let is_next = self.rest.starts_with(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }

    /// Takes the text before `end`, or all the rest, and passes over `end`.
    fn take_until(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        self.skip(end);
        taken
    }

    fn read_token(&mut self) {
        let escape = self.escape();
        let starts_command = self.command.words.is_empty();
        if starts_command && self.pipeline.commands.is_empty() {
            self.pipeline.start = self.length - self.rest.len();
        }
        if let Some(after) = self.rest.strip_prefix(escape).map(|rest| rest.trim_start_matches('\r'))
            && let Some(next_line) = after.strip_prefix('\n')
        {
            self.rest = next_line;
        } else if self.skip(" ") || self.skip("\t") || self.skip("\r") {
        } else if self.rest.starts_with('#') {
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        } else if self.skip("\n") {
            // A line that ends in a pipe goes on.
            if !starts_command {
                self.end_pipeline();
            }
            self.read_heredocs();
        } else if self.read_redirection() {
        } else if self.skip("&&") || self.skip("||") || self.skip(";") {
            self.end_pipeline();
        } else if self.skip("|&") || self.skip("|") {
            self.pipeline.commands.push(std::mem::take(&mut self.command));
        } else if self.skip("&") {
            // Before a command, this is PowerShell's operator for calling it.
            if starts_command {
                self.rest = self.rest.trim_start();
                let program = self.read_word();
                self.command.words.push(program);
            } else {
                self.end_pipeline();
            }
        } else if (starts_command || self.is_bash()) && self.skip("(") || starts_command && self.skip("{") {
            self.open_group();
        } else if self.skip(")") || (starts_command || !self.is_bash()) && self.skip("}") {
            self.close_group();
        } else {
            self.command.starts_with_quote |= starts_command && self.rest.starts_with(['"', '\'']);
            let word = self.read_word();
            if !(starts_command && self.read_keyword(&word)) {
                self.command.words.push(word);
            }
        }
    }

    /// Whether a command's first word only gives structure.
    fn read_keyword(&mut self, word: &str) -> bool {
        let is_one_of = |keywords: &[&str]| keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        match (self.dialect, word) {
            (Dialect::Bash, "do") => {
                self.next_group_loops = true;
                self.open_group();
            }
            (Dialect::Bash, "done") => self.close_group(),
            (Dialect::Bash, _) => return is_one_of(&BASH_KEYWORDS),
            // After a pipe, `foreach` is a command.
            (Dialect::PowerShell, _) if !self.pipeline.commands.is_empty() => return false,
            (Dialect::PowerShell, _) if is_one_of(&POWERSHELL_KEYWORDS) || is_one_of(&POWERSHELL_LOOPS) => {
                self.next_group_loops = is_one_of(&POWERSHELL_LOOPS);
                self.rest = self.rest.trim_start();
                if self.rest.starts_with('(') {
                    self.take_brackets();
                }
            }
            (Dialect::PowerShell, _) => return false,
        }
        true
    }

    fn open_group(&mut self) {
        self.end_pipeline();
        self.groups.push(std::mem::take(&mut self.next_group_loops) || self.groups.last() == Some(&true));
    }

    fn close_group(&mut self) {
        self.end_pipeline();
        self.groups.pop();
        // As in `(Get-Content a.txt)[0..9]`.
        if self.rest.starts_with(['[', '.']) {
            self.read_word();
        }
    }

    fn end_pipeline(&mut self) {
        let (mut pipeline, command) = (std::mem::take(&mut self.pipeline), std::mem::take(&mut self.command));
        if !command.words.is_empty() {
            pipeline.commands.push(command);
        }
        if !pipeline.commands.is_empty() {
            self.pipelines.push(Pipeline { in_loop: self.groups.last() == Some(&true), ..pipeline });
        }
    }

    fn read_redirection(&mut self) -> bool {
        let stream = self.rest.chars().next().filter(|first| matches!(first, '0'..='9' | '&' | '*'));
        let after = &self.rest[usize::from(stream.is_some())..];
        let operators = ["<<<", "<<-", "<<", ">>", ">&", ">|", "<&", ">", "<"];
        let Some(operator) = operators.into_iter().find(|operator| after.starts_with(operator)) else { return false };
        let target = &after[operator.len()..];
        if target.starts_with('(') {
            return false;
        }
        self.rest = target.trim_start_matches([' ', '\t']);
        let target = self.read_word();
        match operator {
            "<<" | "<<-" => {
                let (pipeline, command) = (self.pipelines.len(), self.pipeline.commands.len());
                self.heredocs.push(OpenHeredoc { delimiter: target, pipeline, command });
            }
            ">" | ">>" | ">|" if matches!(stream, None | Some('1' | '&' | '*')) => {
                self.command.output_file = Some(target);
            }
            "<" if !self.command.words.is_empty() => self.command.words.push(target),
            _ => {}
        }
        true
    }

    fn read_heredocs(&mut self) {
        for OpenHeredoc { delimiter, pipeline, command } in std::mem::take(&mut self.heredocs) {
            let lines = self.rest.split_inclusive('\n').take_while(|line| line.trim() != delimiter);
            let text = self.take(lines.map(str::len).sum());
            self.take_until("\n");
            let pipeline = self.pipelines.get_mut(pipeline).unwrap_or(&mut self.pipeline);
            if let Some(command) = pipeline.commands.get_mut(command) {
                command.heredoc = Some(text.into());
            }
        }
    }

    fn read_word(&mut self) -> String {
        let mut word = String::new();
        while let Some(next) = self.rest.chars().next() {
            match (self.dialect, next) {
                (Dialect::Bash, '<' | '>') if self.rest[1..].starts_with('(') => {
                    self.take(1);
                    self.read_expansion(&mut word);
                }
                (Dialect::PowerShell, '(') => self.read_expansion(&mut word),
                (Dialect::PowerShell, '{') => word.push_str(self.take_brackets()),
                (Dialect::PowerShell, '@') if self.skip("@'") => word.push_str(self.take_until("\n'@")),
                (Dialect::PowerShell, '@') if self.skip("@\"") => word.push_str(self.take_until("\n\"@")),
                (Dialect::PowerShell, '}')
                | (_, ' ' | '\t' | '\r' | '\n' | ';' | '&' | '|' | '<' | '>' | '(' | ')') => break,
                (_, '\'') => {
                    self.take(1);
                    word.push_str(self.take_until("'"));
                }
                (_, '"') => {
                    self.take(1);
                    while !self.rest.is_empty() && !self.skip("\"") {
                        self.read_character(&mut word, true);
                    }
                }
                _ => self.read_character(&mut word, false),
            }
        }
        word
    }

    /// Reads one character of a word, or the escape or expansion that it starts.
    fn read_character(&mut self, word: &mut String, is_quoted: bool) {
        let Some(next) = self.take_char() else { return };
        if next == self.escape() {
            match (self.dialect, self.take_char()) {
                (_, None | Some('\n')) => {}
                (Dialect::PowerShell, Some('n')) => word.push('\n'),
                // Between double quotes, bash keeps most backslashes.
                (Dialect::Bash, Some(escaped)) if is_quoted && !"$`\"\\".contains(escaped) => {
                    word.extend([next, escaped]);
                }
                (_, Some(escaped)) => word.push(escaped),
            }
        } else if next == '`' {
            self.take_until("`");
            word.push(EXPANSION);
        } else if next == '$' && self.rest.starts_with(|first: char| first.is_alphanumeric() || "_({?@".contains(first))
        {
            self.read_expansion(word);
        } else {
            word.push(next);
        }
    }

    fn read_expansion(&mut self, word: &mut String) {
        if self.rest.starts_with(['(', '{']) {
            self.take_brackets();
        } else {
            self.take_char();
            self.rest = self.rest.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
        }
        word.push(EXPANSION);
    }

    /// Takes an opening bracket, and all up to the one that closes it.
    fn take_brackets(&mut self) -> &'a str {
        let (mut depth, mut quote, mut is_escaped) = (0, None, false);
        let escape = self.escape();
        let closes = |next: char| {
            match next {
                _ if is_escaped => is_escaped = false,
                _ if next == escape && quote != Some('\'') => is_escaped = true,
                _ if quote == Some(next) => quote = None,
                _ if quote.is_some() => {}
                '"' | '\'' => quote = Some(next),
                '(' | '{' => depth += 1,
                ')' | '}' => depth -= 1,
                _ => {}
            }
            depth == 0
        };
        self.take(self.rest.find(closes).map_or(self.rest.len(), |last| last + 1))
    }
}

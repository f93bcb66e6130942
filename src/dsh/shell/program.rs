//! A simple command as a program with its flags and operands, without what only launches it.

use super::syntax::{Dialect, EXPANSION, SimpleCommand};
use crate::dsh::paths::last_part;

/// They run the rest of their words as a command.
const LAUNCHERS: &str = "sudo env time timeout nice nohup exec command stdbuf xargs npx bunx uvx winpty";
/// The same, after this subcommand or flag.
const LAUNCHING: [(&str, &str); 4] = [
    ("uv poetry pipenv pdm", "run"),
    ("npm pnpm yarn bundle", "exec"),
    ("pnpm yarn", "dlx"),
    ("python python3 py", "-m"),
];
const BASH_LIKE: &str = "sh bash zsh dash";
/// They run a command somewhere else, often through a shell.
const REMOTES: &str = "docker podman kubectl wsl";
/// Flags that come before a subcommand and take the next word.
const FLAGS_WITH_VALUE: &str = "-c --git-dir --prefix --filter --cwd --dir --namespace --context";

pub fn is_one_of(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

fn name_of(word: &str) -> String {
    let name = last_part(word).to_lowercase();
    [".exe", ".cmd", ".bat"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(&name).to_owned()
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
}

pub struct Program<'a> {
    /// In lower case, without its folder or `.exe`. Empty for a command that only sets variables.
    pub name: String,
    pub arguments: &'a [String],
    pub command: &'a SimpleCommand,
    /// Whether it gets the lines of the pipe as arguments, and not as input.
    pub is_under_xargs: bool,
}

impl<'a> Program<'a> {
    pub fn of(command: &'a SimpleCommand) -> Self {
        let mut words = &command.words[..];
        let (mut is_launched, mut is_under_xargs) = (false, false);
        if words.first().is_some_and(|first| name_of(first) == "find")
            && let Some(exec) = words.iter().position(|word| is_one_of("-exec -execdir", word))
        {
            words = &words[exec + 1..];
        }
        while let [first, rest @ ..] = words {
            let name = name_of(first);
            let is_option = first.starts_with(|first: char| matches!(first, '-' | '{' | '0'..='9'));
            let launches = |&(programs, word): &(&str, &str)| {
                is_one_of(programs, &name) && rest.first().is_some_and(|next| next == word)
            };
            words = if LAUNCHING.iter().any(launches) {
                &rest[1..]
            } else if is_assignment(first) || is_one_of(LAUNCHERS, &name) || is_launched && is_option {
                rest
            } else {
                return Self { name, arguments: rest, command, is_under_xargs };
            };
            (is_launched, is_under_xargs) = (true, is_under_xargs || name == "xargs");
        }
        Self { name: String::new(), arguments: &[], command, is_under_xargs }
    }

    pub fn is(&self, names: &str) -> bool {
        is_one_of(names, &self.name)
    }

    /// The arguments that are no flags. The value of a flag is among them, since only the program knows its flags.
    pub fn operands(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    pub fn subcommand(&self) -> &'a str {
        let words = self.arguments;
        let is_value = |at: usize| at > 0 && is_one_of(FLAGS_WITH_VALUE, &words[at - 1]);
        (0..words.len()).find(|&at| !words[at].starts_with(['-', '+']) && !is_value(at)).map_or("", |at| &words[at])
    }

    pub fn runs(&self, names: &str, subcommands: &str) -> bool {
        self.is(names) && is_one_of(subcommands, self.subcommand())
    }

    /// Whether it has one of these flags, with or without a value.
    pub fn has_flag(&self, flags: &str) -> bool {
        self.arguments.iter().any(|word| is_one_of(flags, word.split(['=', ':']).next().unwrap_or_default()))
    }

    /// Whether it has a flag of one letter, alone or among others as in `-An`.
    pub fn has_letter(&self, letter: char) -> bool {
        let mut clusters = self.arguments.iter().filter_map(|word| word.strip_prefix('-'));
        clusters.any(|letters| letters.contains(letter) && letters.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    }

    /// Whether PowerShell takes the command for a value, as it does `$x.Count` or `[IO.File]::ReadAllText(…)`.
    pub fn is_expression(&self) -> bool {
        self.command.words.first().is_some_and(|first| first.starts_with([EXPANSION, '[', '@', '-']))
    }

    /// The command line that it hands to a shell, as `sh -c` and `ForEach-Object` do.
    pub fn script(&self) -> Option<(String, Dialect)> {
        let after = |is_flag: fn(&str) -> bool| {
            self.arguments.iter().position(|word| is_flag(word)).map(|at| &self.arguments[at + 1..])
        };
        let has_bash = self.is(BASH_LIKE)
            || self.is(REMOTES) && self.arguments.iter().any(|word| is_one_of(BASH_LIKE, last_part(word)));
        if has_bash {
            let script = after(|word| is_one_of("-c -lc -ic -ec -xc -euc", word)).and_then(<[String]>::first);
            return script.or(self.command.heredoc.as_ref()).map(|script| (script.clone(), Dialect::Bash));
        }
        let script = if self.is("pwsh powershell cmd") {
            after(|word| is_one_of("-c -command /c", word))?.join(" ")
        } else if self.is_for_each() {
            self.arguments.iter().find(|word| word.starts_with('{'))?.clone()
        } else {
            return None;
        };
        Some((script, Dialect::PowerShell))
    }

    pub fn is_for_each(&self) -> bool {
        self.is("foreach-object foreach %")
    }
}

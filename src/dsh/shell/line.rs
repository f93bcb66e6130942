//! A whole command line: the steps that print its output, and the files that it names.

use super::program::Program;
use super::step::{self, Expected, ShellStep};
use super::syntax::{self, Dialect, Pipeline, SimpleCommand};
use crate::dsh::paths::{is_file_name, is_path_byte};

/// A script that lies inside more scripts than this, as with `sh -c`, counts as an unknown program.
const MAX_DEPTH: usize = 3;
/// A command line that names more files is a script, and they are not what it prints.
const MAX_PATHS: usize = 8;
const WRITERS: &str = "tee sed set-content add-content out-file new-item patch";

#[derive(Debug, Default)]
pub struct CommandLine {
    /// In order, without those that print nothing.
    pub steps: Vec<ShellStep>,
    /// The words of each simple command, both as typed and from its program on.
    pub commands: Vec<Vec<String>>,
    /// The first few files that it names.
    pub paths: Vec<String>,
    /// Whether it may put some of its own text into a file.
    pub may_write: bool,
    /// The byte at which it goes on after a leading `cd`, which most commands of a session share.
    pub after_cd: usize,
}

/// A pipeline that is still to be read.
struct Pending {
    pipeline: Pipeline,
    dialect: Dialect,
    depth: usize,
}

impl CommandLine {
    pub fn parse(text: &str, dialect: Dialect) -> Self {
        let pipelines = syntax::parse(text, dialect);
        let after_cd = match &pipelines[..] {
            [first, second, ..] if Program::of(&first.commands[0]).is("cd set-location") => second.start,
            _ => 0,
        };
        let mut line = Self { after_cd, ..Self::default() };
        let mut pending: Vec<_> =
            pipelines.into_iter().rev().map(|pipeline| Pending { pipeline, dialect, depth: 0 }).collect();
        while let Some(next) = pending.pop() {
            match next.script() {
                Some(inner) => pending.extend(inner.into_iter().rev()),
                None => line.add(&next),
            }
        }
        line
    }

    fn add(&mut self, Pending { pipeline, dialect, .. }: &Pending) {
        let programs: Vec<_> = pipeline.commands.iter().map(Program::of).collect();
        programs.iter().for_each(|program| self.note(program));
        let follows_group = pipeline.commands[0].words.is_empty();
        let first =
            if follows_group { ShellStep::new(Expected::Unknown) } else { ShellStep::of(&programs[0], *dialect) };
        let step = programs[1..].iter().fold(first, |step, filter| step.through(filter, *dialect));
        let is_redirected = pipeline.commands.iter().any(|command| command.output_file.is_some());
        // After a group, a filter such as `tail` adds no output of its own.
        let only_filters = follows_group && step.expected == Expected::Unknown;
        if !is_redirected && !only_filters && step.expected != Expected::Nothing {
            self.steps.push(ShellStep { in_loop: pipeline.in_loop, ..step });
        }
    }

    fn note(&mut self, program: &Program) {
        let SimpleCommand { words, output_file, heredoc, .. } = program.command;
        let script = if step::has_inline_script(program) { heredoc.as_ref() } else { None };
        self.may_write |= output_file.as_ref().is_some_and(|file| file != "/dev/null")
            || heredoc.is_some()
            || program.is(WRITERS)
            || program.is_expression()
            || step::has_inline_script(program);
        if !program.is("cd set-location echo printf") {
            let texts = words.iter().chain(output_file).chain(script);
            let is_in_path = |c: char| c != syntax::EXPANSION && (!c.is_ascii() || c == '\\' || is_path_byte(c as u8));
            let paths = texts.flat_map(|text| text.split(|c| !is_in_path(c))).filter(|word| is_file_name(word));
            self.paths.extend(paths.take(MAX_PATHS - self.paths.len()).map(str::to_owned));
        }
        let from_program = std::iter::once(&program.name).chain(program.arguments).cloned().collect();
        self.commands.extend([words.clone(), from_program]);
    }

    pub fn has(&self, expected: &Expected) -> bool {
        self.steps.iter().any(|step| step.expected == *expected)
    }
}

impl Pending {
    /// The pipelines of a script that this one runs. What this one does with their output follows them, as after a
    /// group.
    fn script(&self) -> Option<Vec<Self>> {
        let commands = &self.pipeline.commands;
        if self.depth == MAX_DEPTH {
            return None;
        }
        let programs = commands.iter().map(Program::of).enumerate();
        let (at, repeats, (text, dialect)) = programs
            .rev()
            .find_map(|(at, program)| Some((at, program.is_for_each() || program.is_under_xargs, program.script()?)))?;
        let (in_loop, depth) = (self.pipeline.in_loop, self.depth + 1);
        let inner = syntax::parse(&text, dialect).into_iter().map(|mut pipeline| {
            pipeline.in_loop |= in_loop || repeats;
            Self { pipeline, dialect, depth }
        });
        let group = SimpleCommand { output_file: commands[at].output_file.clone(), ..SimpleCommand::default() };
        let filters = Pipeline { commands: [&[group], &commands[at + 1..]].concat(), in_loop, start: 0 };
        Some(inner.chain([Self { pipeline: filters, dialect: self.dialect, depth }]).collect())
    }
}

//! What one pipeline is expected to print. Only a program, its subcommand and its flags decide that.

use super::program::{Program, is_one_of};
use super::syntax::{Dialect, EXPANSION};
use crate::dsh::paths::{is_file_name, last_part};

const SILENT: &str = "cd pushd popd export set unset source . for case [ [[ test true false : sleep wait exit read local \
    mkdir rmdir touch rm cp mv ln chmod kill pkill set-location sl push-location pop-location start-sleep out-null \
    set-content add-content out-file remove-item copy-item move-item import-module";
const ECHOES: &str = "echo printf write-host write-output";
const WHOLE_PRINTERS: &str = "cat type get-content gc";
const PART_PRINTERS: &str = "sed head tail nl bat batcat tac zcat less more";
const SEARCHERS: &str = "grep egrep fgrep zgrep rg ag findstr select-string sls";
const LISTERS: &str = "find fd fdfind ls dir tree du get-childitem gci";
/// After a pipe, these leave lines as they are.
const PASSING_FILTERS: &str = "head tail cat tee sed less more nl sort uniq tac select-object select sort-object \
    where-object where ? tee-object out-string out-host format-table ft";
/// All that these print is an answer to a question.
const ANSWERERS: &str = "diff awk gawk cut paste column tr sort uniq jq yq curl wget gh glab aws az gcloud kubectl psql mysql \
    sqlite3 wc stat file which pwd date whoami uname printenv ps df xxd od hexdump strings man test-path \
    invoke-webrequest iwr invoke-restmethod irm";
const ANSWERING_SUBCOMMANDS: &str = "list ls ps diff show view status log logs reflog blame branch tag remote rev-parse info \
    describe get inspect tree why outdated audit search freeze help";
const DIFF_SUMMARIES: &str = "--stat --numstat --shortstat --name-only --name-status --word-diff";
const INTERPRETERS: &str = "python python3 py node deno bun tsx ruby perl php";
const PLANNING_FLAGS: &str = "--dry-run --dryrun --just-print --simulate --noop --pretend -whatif --collect-only --co \
    --list -list --list-tests --listtests --show-only";
/// Programs that build, test or install, and do nothing else.
const WORKERS: &str = "make gmake ninja cmake ctest msbuild gcc g++ clang javac tsc gradle gradlew mvn mvnw pytest jest \
    vitest mocha rspec phpunit apt apt-get";
const PACKAGE_MANAGERS: &str = "cargo go dotnet npm pnpm yarn bun pip pip3 uv poetry bundle composer swift docker";
const WORKING_SUBCOMMANDS: &str = "build test check clippy vet install i ci add update sync restore pull";
const LINTING_WORDS: &str = "check clippy vet tidy typecheck analyze ruff mypy flake8";
/// Files in which the output of a program is often saved.
const SAVED_OUTPUT: &str = "log txt out output err tap tmp";

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Nothing,
    /// A line that the command itself spells out, as `echo` does. It may hold an `EXPANSION`.
    Label(String),
    WholeFile,
    PartOfFiles,
    Diff,
    /// The lines that match a pattern.
    Hits,
    Paths,
    /// What a command would do, if it were not told only to list or to plan.
    Plan,
    /// Anything else that was asked for: a page, a table, a status, or what a script in the command prints.
    Answer,
    /// A report of a build, a test run or an install.
    Work,
    Unknown,
}

impl Expected {
    /// Whether the text may be a report on work done. Everything else is what the call was for.
    pub fn may_be_report(&self) -> bool {
        matches!(self, Self::Work | Self::Unknown)
    }

    pub fn is_file_text(&self) -> bool {
        matches!(self, Self::WholeFile | Self::PartOfFiles)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShellStep {
    pub expected: Expected,
    /// Whether it was asked for and may still read like a report, as a saved log or a dry run does.
    pub may_quote_report: bool,
    /// Whether it is run for its warnings.
    pub lints: bool,
    /// Whether its start says more than its end: the newest entries, or the start that was asked for.
    pub starts_with_gist: bool,
    /// For a search, what it looks for.
    pub patterns: Vec<String>,
    /// For a search, whether it puts a file or a line number before each hit.
    pub labels_hits: bool,
    pub in_loop: bool,
}

impl ShellStep {
    pub fn new(expected: Expected) -> Self {
        let may_quote_report = !expected.may_be_report();
        Self {
            expected,
            may_quote_report,
            lints: false,
            starts_with_gist: false,
            patterns: Vec::new(),
            labels_hits: false,
            in_loop: false,
        }
    }

    /// For the first command of a pipeline.
    pub fn of(program: &Program, dialect: Dialect) -> Self {
        let expected = expected_of(program, dialect);
        let may_quote_report = match expected {
            Expected::WholeFile | Expected::PartOfFiles => !names_written_files(program),
            Expected::Hits => !program.has_letter('n') && !program.is("select-string sls"),
            Expected::Plan => true,
            Expected::Answer => !program.is("git svn hg wc pwd which date uname") && !asks_version(program),
            _ => false,
        };
        let is_newest_first = program.runs("git svn hg jj", "log reflog") && !program.has_flag("--reverse")
            || program.is("gh") && program.operands().take(2).any(|word| word == "list")
            || program.is("ls") && program.has_letter('t') && !program.has_letter('r');
        Self {
            may_quote_report,
            lints: expected.may_be_report() && lints(program, &expected),
            starts_with_gist: is_newest_first || program.is("head"),
            labels_hits: "nrRH".contains(|letter| program.has_letter(letter)) || !program.is("grep egrep fgrep zgrep"),
            patterns: if expected == Expected::Hits { patterns(program) } else { Vec::new() },
            ..Self::new(expected)
        }
    }

    /// What is left of this step's output after a pipe into `filter`.
    pub fn through(self, filter: &Program, dialect: Dialect) -> Self {
        let own = Self::of(filter, dialect);
        if filter.is_under_xargs || filter.is("get-content gc") {
            let expected = if own.expected == Expected::WholeFile { Expected::PartOfFiles } else { own.expected };
            return Self { expected, labels_hits: true, ..own };
        }
        if filter.is(PASSING_FILTERS) || own.expected == Expected::PartOfFiles {
            let keeps_start = filter.is("head") || filter.has_flag("-first");
            let keeps_end = filter.is("tail tac") || filter.has_flag("-last");
            let expected = match self.expected {
                Expected::WholeFile => Expected::PartOfFiles,
                Expected::Label(_) | Expected::Nothing => Expected::Answer,
                other => other,
            };
            return Self { expected, starts_with_gist: keeps_start || self.starts_with_gist && !keeps_end, ..self };
        }
        match (&self.expected, &own.expected) {
            (Expected::Hits, Expected::Hits) => self,
            (Expected::Paths, Expected::Hits) if !filter.is("select-string sls") => self,
            (_, Expected::Hits) => {
                // What looks like a label in a filtered line is a part of that line.
                let labels_hits =
                    self.expected == Expected::Paths || self.expected.is_file_text() && filter.has_letter('n');
                Self { starts_with_gist: self.starts_with_gist, may_quote_report: true, labels_hits, ..own }
            }
            // The pipe only answers the program's questions.
            (Expected::Label(_) | Expected::Nothing, _) | (_, Expected::Nothing | Expected::Work) => own,
            _ => Self::new(Expected::Answer),
        }
    }
}

fn expected_of(program: &Program, dialect: Dialect) -> Expected {
    let is_powershell = dialect == Dialect::PowerShell;
    let words = &program.command.words;
    let assigns = is_powershell && program.is_expression() && words.iter().take(2).any(|word| word.contains('='));
    if is_powershell && program.command.starts_with_quote {
        return label(&words[0]);
    }
    if program.name.is_empty() || assigns || program.is("sed") && program.has_letter('i') {
        Expected::Nothing
    } else if only_plans(program) {
        Expected::Plan
    } else if program.is(SILENT) {
        Expected::Nothing
    } else if program.is(ECHOES) {
        let is_flag = |word: &&String| is_one_of("-e -n -ne -en -- -nonewline", word);
        let words =
            program.arguments.iter().skip_while(is_flag).take_while(|word| !is_one_of("-foregroundcolor", word));
        let text = words.take(if program.is("printf") { 1 } else { usize::MAX }).cloned().collect::<Vec<_>>().join(" ");
        label(&text.replace("\\n", "\n").replace("%s", &EXPANSION.to_string()))
    } else if let Some(expected) = of_files(program) {
        expected
    } else if answers(program) || is_powershell && program.is_expression() {
        Expected::Answer
    } else if program.is(WORKERS) || program.runs(PACKAGE_MANAGERS, WORKING_SUBCOMMANDS) {
        Expected::Work
    } else {
        Expected::Unknown
    }
}

/// A text with no fixed character cannot be found in the output.
fn label(text: &str) -> Expected {
    let line = text.lines().map(str::trim).find(|line| line.contains(|c: char| c != EXPANSION && c != ' '));
    line.map_or(Expected::Nothing, |line| Expected::Label(line.into()))
}

fn only_plans(program: &Program) -> bool {
    program.has_flag(PLANNING_FLAGS)
        || is_one_of("plan preview synth", program.subcommand())
            && ![SILENT, ECHOES].iter().any(|names| program.is(names))
            && of_files(program).is_none()
        || program.has_letter('n')
            && (program.is("make gmake ninja rsync") || program.runs("git", "add clean rm mv push"))
        || program.has_flag("-n") && program.is("go")
        || program.has_flag("-m") && program.is("gradle gradlew")
        || program.has_flag("-s") && program.is("apt apt-get")
}

/// For the programs that print the text of files, their changes or their names.
fn of_files(program: &Program) -> Option<Expected> {
    let is_file_of_commit = |word: &str| word.split_once(':').is_some_and(|(_, path)| !path.is_empty());
    let is_search = program.is(SEARCHERS) || program.runs("git", "grep");
    let lists_only = program.has_flag("--files --files-with-matches") || program.has_letter('l');
    if program.command.heredoc.is_some() {
        None
    } else if program.is(WHOLE_PRINTERS) && program.arguments.len() <= 1 {
        Some(Expected::WholeFile)
    } else if program.is(WHOLE_PRINTERS)
        || program.is(PART_PRINTERS)
        || is_search
            && !lists_only
            && (program.has_flag("-notmatch") || program.has_letter('v') && !program.is("select-string sls"))
        || program.is("unzip") && program.has_letter('p')
        || program.is("tar") && program.has_letter('O')
        || program.runs("git", "show cat-file") && program.operands().any(is_file_of_commit)
    {
        Some(Expected::PartOfFiles)
    } else if program.is("diff colordiff") && (program.has_letter('u') || program.has_letter('U'))
        || program.runs("git svn hg jj", "diff show format-patch") && !program.has_flag(DIFF_SUMMARIES)
        || program.runs("git", "log stash") && program.has_flag("-p --patch")
        || program.is("gh") && program.operands().nth(1) == Some("diff")
    {
        Some(Expected::Diff)
    } else if program.is(LISTERS)
        || program.runs("git", "ls-files ls-tree")
        || is_search && lists_only && !program.is("select-string sls")
    {
        Some(Expected::Paths)
    } else {
        is_search.then_some(Expected::Hits)
    }
}

fn answers(program: &Program) -> bool {
    program.is(ANSWERERS)
        || program.is(WHOLE_PRINTERS)
        || ["get-", "select-", "format-", "convertto-", "measure-"].iter().any(|verb| program.name.starts_with(verb))
        || is_one_of(ANSWERING_SUBCOMMANDS, program.subcommand())
        || asks_version(program)
        || has_inline_script(program)
}

fn asks_version(program: &Program) -> bool {
    program.has_flag("--version --help")
}

/// Whether the command holds the source that it runs. The model then chose every line that is printed.
pub fn has_inline_script(program: &Program) -> bool {
    let leading_flags = || program.arguments.iter().take_while(|word| word.starts_with('-'));
    program.is(INTERPRETERS)
        && (program.command.heredoc.is_some() || leading_flags().any(|flag| is_one_of("-c -e -p -ne -pe --eval", flag)))
}

/// Whether all the files that it names are of a kind that people write, such as `app.py` or `VERSION`.
fn names_written_files(program: &Program) -> bool {
    let is_written = |name: &str| match name.rsplit_once('.') {
        Some((_, extension)) => is_file_name(name) && !is_one_of(SAVED_OUTPUT, extension),
        None => name.starts_with(|first: char| first.is_ascii_uppercase()),
    };
    // A count or a range of lines starts with a digit.
    let operands = program.operands().filter(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
    let mut names = operands.map(last_part).peekable();
    names.peek().is_some() && names.all(is_written)
}

/// The name of a program, a target or a script says so, as in `eslint`, `make check` and `npm run lint:css`.
fn lints(program: &Program, expected: &Expected) -> bool {
    let targets = if *expected == Expected::Work || program.is(PACKAGE_MANAGERS) { usize::MAX } else { 1 };
    let names = program.operands().take(targets).filter(|word| !word.contains(['/', '\\', ' ']));
    let mut words = names.chain([&*program.name]).flat_map(|name| name.split([':', '-', '_', '.']));
    words.any(|word| word.starts_with("lint") || word.ends_with("lint") || is_one_of(LINTING_WORDS, word))
        || program.has_flag("-wall -wextra -xlint --warning-mode")
}

fn patterns(program: &Program) -> Vec<String> {
    let follows = |flags: &'static str| program.arguments.windows(2).filter(move |pair| is_one_of(flags, &pair[0]));
    let named: Vec<_> = follows("-e --regexp -pattern").map(|pair| pair[1].clone()).collect();
    if !named.is_empty() {
        return named;
    }
    let values: Vec<_> = follows("-g --glob -t --type --include --exclude -path").map(|pair| &*pair[1]).collect();
    let is_pattern = |word: &&str| !values.contains(word) && word.parse::<u8>().is_err();
    program.operands().skip(usize::from(program.is("git"))).find(is_pattern).map(str::to_owned).into_iter().collect()
}

/// Whether a line of the output is the one that a label spells out.
pub fn is_label(label: &str, line: &str) -> bool {
    let line = line.trim();
    match (label.split_once(EXPANSION), label.rsplit_once(EXPANSION)) {
        (Some((start, _)), Some((_, end))) => {
            line.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
                && label.split(EXPANSION).all(|part| line.contains(part))
        }
        _ => line == label,
    }
}

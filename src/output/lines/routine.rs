//! Lines by which a tool says that its work goes on as it should.
//!
//! A line is routine only if it has a known form, carries no note, and agrees with the lines around it. It is never
//! routine because it merely is no error.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::signal::{Signal, pattern};
use crate::text::words::{self, is_name, words};

/// Where no more than one line in this many disagrees with the rest of a run, it is no part of the run.
const LINES_PER_DISSENT: usize = 10;
/// A line of progress has a note of its own if fewer lines than this, of its opening, have as many words.
const MIN_LINES_OF_A_LENGTH: usize = 3;
/// Words that stand between brackets in routine lines. Any other word there is a note.
const BRACKETED_WORDS: [&str; 7] = ["at", "cached", "b", "kb", "mb", "kib", "mib"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Routine {
    /// A test that passed, its start, or its time.
    PassingTest,
    /// A download, a compiled unit, an installed package, or a bar.
    Progress,
}

/// What loggers and build tools put before a line: `[INFO]`, `[12:00:01]`, `#9 0.412`, `npm info`.
const TAGS: &str = r"^\s*(?:(?:\[[\w:.%\ -]+\]|\#\d+(?:\ [\d.]+)?|INFO:?|info|remote:|go:|--|=>|[-+*>])\s+)*?";

/// A test's time, or the share of the run that is done.
static MEASURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\s+(?:[\[(]?(?:<\ )?\d[\d.,]*\ ?(?:m?s|sec|seconds)(?:\ \([\dms|.]+\))?[\])]?\.?|\[\ *\d+%\])$")
});

/// Without its measure. The one group that matches is the test's name.
static PASSED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{TAGS}(?: ok\ \d+(?:\ -)?\ ?(.*) | ok\s+(\S+)(?:\s+\(cached\))? | (?:---\ )?PASS(?:ED)?:?\ +(.+) | Passed\ (.+)
            | \[\s*OK\s*\]\ (.+) | \d+/\d+\ Test\ +\#\d+:\ (\S+)\ \.*\ *Passed | (.+?)\ +PASSED(?:\ in)? | (.*\D)\ passed
            | (.+?)\ ?\.\.\.\ ?ok | (\S+\.t)\ \.+\ ok | (?:\S+\ )?\.{{2,}}\ *(?:\d+\ /\ \d+\ \(\ *\d+%\))?
            | Tests\ run:\ \d+,\ Failures:\ 0,\ Errors:\ 0,\ Skipped:\ 0,\ Time\ elapsed:(?:\ [\d.,]+\ \w+\ -+\ in\ (\S+))?
        )$"
    ))
});

static STARTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{TAGS}(?: ===\ (?:RUN|PAUSE|CONT)\ +(\S+) | \[\s*RUN\s*\]\ (\S+) | Running\ ([\w.$]+Tests?)
            | Start\ +\d+:\ (\S+) | \#\ Subtest:\ (.+) )$"
    ))
});

/// What TAP prints under a test that passed.
static DETAIL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s+(?:---|\.\.\.|duration_ms:\ [\d.]+|type:\ '(?:test|suite)'|1\.\.\d+)$"));

/// Other tools print ticks and `[+]` too. Each mark comes with the lines by which its test runners are known.
static MARKS: LazyLock<[(Regex, Regex); 2]> = LazyLock::new(|| {
    let ticking = r"^\s*(?:Tests?(?:\ Suites|\ Files)?:?\ +\d | \d+\ (?:passing|passed|specs?)\b | (?:ℹ|\#)\ tests\ \d
        | (?:PASS|FAIL)\ +\S+\.\w+ | RUN\ +v\d | Running\ \d+\ tests)";
    let pester = r"^\s*(?:Tests\ Passed:\ \d | Starting\ discovery\ in | Describing\ )";
    [(r"(?:✓|✔|√)", ticking), (r"\[\+\]", pester)]
        .map(|(mark, runner)| (pattern(&format!(r"{TAGS}{mark}\ +(.+)$")), pattern(runner)))
});

static PROGRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{TAGS}(?:
            (?i:compiling|download(?:ing|ed)?|fetching|retrieving|installing|uninstalling|unpacking|extracting|linking|collecting)
                (?:\ |:\ )
            | (?:Checking|Fresh|Documenting)\ \S+\ v\d | Using\ (?:cached\ |\S+\ \(?\d+\.\d)
            | Building\ (?:wheels?|C|CXX)\  | Built\ target\  | Scanning\ dependencies\ of | Created\ wheel
            | Stored\ in\ directory: | Successfully\ (?:un)?installed\ \S+$ | Requirement\ already\ (?:satisfied|up-to-date)
            | Preparing\ (?:to\ unpack|metadata) | Selecting\ previously | Setting\ up\ \S+\ \( | Processing\ triggers
            | \(Reading\ database | (?:Get|Hit):\d+\  | Progress\ \(\d+\): | npm\ (?:http|verb|sill|timing)\w*\s
            | (?:copying|byte-compiling)\ \S+\ (?:->|to)\ \S+$ | creating\ \S+/\S+$ | (?:inflating|creating):\s
            | (?:Counting|Compressing|Receiving|Resolving|Enumerating)\ (?:objects|deltas):
            | checking\ .+\.\.\.\ (?:\(cached\)\ )?yes$ | (?:Looking\ for|Performing\ Test|Detecting)\ .+(?:-\ (?:found|Success|done))$
            | [0-9a-f]{{12}}:\ (?:Pull|Waiting|Verifying|Download|Already|Extracting) | sha256:[0-9a-f]{{64}}\s
            | (?:Task\ )?:\w[\w:-]*(?:\ (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE))?$
            | \[\ *\d+(?:%|/\d+)\]\ (?:Building|Built|Compiling|Linking|Generating)
            | (?:CC|CXX|AR|LD|CCLD|CXXLD)\ +\S+$ | make\[\d+\]:\ (?:Entering|Leaving|Nothing)
            | (?:libtool:\ compile:\ +)?(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)\ .*\ -c\s
        )
        | \d%.*(?:\[[=\#>.\ -]{{8,}}\]|█|━) | (?:\[[=\#>.\ -]{{8,}}\]|█|━).*\d(?:%|\ ?[kKM]i?B) | ^\s*\d+K\ (?:\.{{10}}\ )+"
    ))
});

/// A comment, or a word for another outcome than a plain success.
static NOTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^|\s)\#\ ?[A-Za-z] | ‹(?i:skip|skipped|todo|retry|retried|retrying|flaky|pending|xfail)› | 跳过 | 重试 | （",
    )
});

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum RoutineForm<'a> {
    /// With the test's name, where the line has one.
    Passed(&'a str),
    Started(&'a str),
    Detail,
    Progress,
}

/// Which of `MARKS` stand for a passing test in a text.
#[derive(Clone, Copy)]
pub struct TestMarks([bool; 2]);

impl TestMarks {
    pub fn in_lines<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        Self(MARKS.each_ref().map(|(_, runner)| lines.clone().any(|line| runner.is_match(line.as_bytes()))))
    }
}

/// The first group of a match, or "" where the form has no name.
fn name_in<'a>(form: &Regex, text: &'a str) -> Option<&'a str> {
    let groups = form.is_match(text.as_bytes()).then(|| form.captures(text.as_bytes()))??;
    Some(groups.iter().skip(1).flatten().next().and_then(|name| text.get(name.range())).unwrap_or_default())
}

fn has_note(text: &str) -> bool {
    let inside = text.split(['(', '[']).skip(1).map(|part| part.split([')', ']']).next().unwrap_or_default());
    // Brackets that follow a name at once, as in `test_a[large]`, are a part of it.
    let stands_apart = text.split(['(', '[']).map(|before| before.ends_with([' ', '\t']));
    let is_remark = |word: &str| {
        word.contains(char::is_alphabetic)
            && !is_name(word)
            && !BRACKETED_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let is_note = |(inside, stands_apart): (&str, bool)| {
        stands_apart && !inside.starts_with("from ") && words::split(inside, " ,").any(is_remark)
    };
    NOTE.is_match(text.as_bytes()) || inside.zip(stands_apart).any(is_note)
}

fn form(message: &str, signal: Signal, marks: TestMarks) -> Option<RoutineForm<'_>> {
    if !matches!(signal, Signal::Passed | Signal::None | Signal::Location) {
        return None;
    }
    let text = MEASURE.find(message.as_bytes()).map_or(message, |measure| &message[..measure.start()]);
    let mut passing = MARKS.iter().zip(marks.0).filter(|&(_, is_test)| is_test).map(|((mark, _), _)| mark);
    if DETAIL.is_match(text.as_bytes()) {
        Some(RoutineForm::Detail)
    } else if let Some(name) = passing.find_map(|mark| name_in(mark, text)).or_else(|| name_in(&PASSED, text)) {
        (!has_note(name)).then_some(RoutineForm::Passed(name))
    } else if let Some(name) = name_in(&STARTED, text) {
        Some(RoutineForm::Started(name))
    } else {
        (PROGRESS.is_match(message.as_bytes()) && !has_note(message.trim_start())).then_some(RoutineForm::Progress)
    }
}

/// Whether a line has a routine form, whatever stands around it.
pub fn looks_routine(message: &str, signal: Signal, marks: TestMarks) -> bool {
    form(message, signal, marks).is_some()
}

/// For each line, given as its message and what its words say.
pub fn of(messages: &[&str], signals: &[Signal], marks: TestMarks) -> Vec<Option<Routine>> {
    let mut forms: Vec<_> = messages.iter().zip(signals).map(|(line, &signal)| form(line, signal, marks)).collect();
    let filled: Vec<_> = (0..messages.len()).filter(|&at| !messages[at].is_empty()).collect();
    let is_progress = |at: usize| forms[at].map(|form| form == RoutineForm::Progress);
    let runs = filled.chunk_by(|&a, &b| is_progress(a) == is_progress(b));
    let dissenters: Vec<_> = runs.flat_map(|run| dissenters(run, messages, &forms)).collect();
    dissenters.into_iter().for_each(|at| forms[at] = None);

    let found: FxHashSet<_> = forms.iter().flatten().collect();
    let mut routines = vec![None; forms.len()];
    for (at, form) in forms.iter().enumerate() {
        routines[at] = match form {
            Some(RoutineForm::Passed(_)) => Some(Routine::PassingTest),
            // A test that starts may still fail, or hang.
            Some(RoutineForm::Started(name))
                if found.contains(&RoutineForm::Passed(name))
                    || forms.get(at + 1) == Some(&Some(RoutineForm::Passed(""))) =>
            {
                Some(Routine::PassingTest)
            }
            Some(RoutineForm::Detail) if at > 0 => routines[at - 1].filter(|&above| above == Routine::PassingTest),
            Some(RoutineForm::Progress) => Some(Routine::Progress),
            _ => None,
        };
    }
    routines
}

/// Whether a routine line only adds to the one above it.
pub fn is_detail(message: &str) -> bool {
    DETAIL.is_match(message.as_bytes())
}

/// The lines of a run that differ where nearly all others agree: in their number of words, or in one of the words.
fn dissenters(run: &[usize], messages: &[&str], forms: &[Option<RoutineForm>]) -> Vec<usize> {
    let mut groups = FxHashMap::<Option<&str>, Vec<(usize, Vec<&str>)>>::default();
    for &at in run {
        let wording = |text| words(text).map(|word| if is_name(word) { "" } else { word }).collect::<Vec<_>>();
        let (wording, has_opening) = match forms[at] {
            Some(RoutineForm::Passed(name)) => (wording(name), false),
            Some(RoutineForm::Progress) => (wording(messages[at]), true),
            _ => continue,
        };
        let opening = wording.iter().copied().find(|word| word.starts_with(char::is_alphabetic));
        groups.entry(has_opening.then(|| opening.unwrap_or_default())).or_default().push((at, wording));
    }
    let mut found = Vec::new();
    for (opening, lines) in groups {
        let (mut lengths, mut places) = (FxHashMap::<usize, usize>::default(), FxHashMap::<_, usize>::default());
        for (_, wording) in &lines {
            *lengths.entry(wording.len()).or_default() += 1;
            wording.iter().enumerate().for_each(|place| *places.entry(place).or_default() += 1);
        }
        let is_usual = |count: usize| count + (lines.len() / LINES_PER_DISSENT).max(1) >= lines.len() && count > 1;
        let usual_length = lengths.iter().find(|&(_, &count)| is_usual(count)).map(|(&length, _)| length);
        let usual_words: Vec<_> = places.into_iter().filter(|&(_, count)| is_usual(count)).map(|(it, _)| it).collect();
        let dissents = |wording: &Vec<&str>| {
            usual_length.is_some_and(|usual| usual != wording.len())
                || opening.is_some() && lengths[&wording.len()] < MIN_LINES_OF_A_LENGTH
                || usual_words.iter().any(|&(place, word)| wording.get(place) != Some(word))
        };
        found.extend(lines.iter().filter(|(_, wording)| dissents(wording)).map(|&(at, _)| at));
    }
    found
}

//! Lines by which a tool says that its work goes on as it should. A line is routine only if it has a known form, and
//! never because it merely is no error.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::signal::{Signal, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Routine {
    /// A test that passed, or that starts.
    PassingTest,
    /// A download, a compiled unit, an installed package, or a bar.
    Progress,
}

/// What loggers and build tools put before a line: `[INFO]`, `[12:00:01]`, `#9 0.412`, `npm info`.
const TAGS: &str = r"^\s*(?:(?:\[[\w:.\ -]+\]|\#\d+(?:\ [\d.]+)?|INFO:?|info|remote:|go:|--|=>|[-+*>])\s+)*";

static PASSING_TEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{TAGS}(?: ok\s | (?:---\ )?PASS(?:ED)?[:\ ] | Passed\ \S | ===\ (?:RUN|PAUSE|CONT)\  | ✓ | ✔ | √
            | \[\+\]\  | \[\s*(?:OK|RUN)\s*\]\  | Running\ [\w.$]+Tests?$ | Start\ +\d+:\  | \#\ Subtest:
            | Tests\ run:\ \d+,\ Failures:\ 0,\ Errors:\ 0,\ Skipped:\ 0,\ Time )
        | \S\ +PASSED(?:$|\ +[\[(]) | \.\.\.\ ?ok(?:$|\ \() | \.\.\ *Passed\ +[\d.]+\ sec$ | \ passed\ \([\d.]+\ \w+\)\.?$
        | ^(?:\S+\ )?\.{{2,}}\ *(?:\[\ *\d+%\]|\d+\ /\ \d+\ \(\ *\d+%\))?$ | ^\S+\.t\ \.+\ ok"
    ))
});

static PROGRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{TAGS}(?:
            (?i:compiling|download(?:ing|ed)?|fetching|retrieving|installing|uninstalling|unpacking|extracting|linking|collecting)
                (?:\ |:\ )
            | (?:Checking|Fresh|Documenting|Adding)\ \S+\ v\d | Using\ (?:cached\ |\S+\ \(?\d+\.\d)
            | Building\ (?:wheels?|C|CXX)\  | Built\ target\  | Scanning\ dependencies\ of | Created\ wheel
            | Stored\ in\ directory: | Successfully\ (?:un)?installed\ \S+$ | Requirement\ already\ (?:satisfied|up-to-date)
            | Preparing\ (?:to\ unpack|metadata) | Selecting\ previously | Setting\ up\ \S+\ \( | Processing\ triggers
            | \(Reading\ database | (?:Get|Hit|Ign):\d+\  | Progress\ \(\d+\): | npm\ (?:http|verb|sill|timing)\w*\s
            | (?:copying|byte-compiling)\ \S+\ (?:->|to)\ \S+$ | creating\ \S+/\S+$ | (?:inflating|creating):\s
            | (?:Counting|Compressing|Receiving|Resolving|Enumerating)\ (?:objects|deltas):
            | checking\ .+\.\.\.\ (?:\(cached\)\ )?yes$ | (?:Looking\ for|Performing\ Test|Detecting)\ .+(?:-\ (?:found|Success|done))$
            | [0-9a-f]{{12}}:\ (?:Pull|Waiting|Verifying|Download|Already|Extracting) | sha256:[0-9a-f]{{64}}\s
            | (?:Task\ )?:\w[\w:-]*(?:\ (?:UP-TO-DATE|NO-SOURCE|FROM-CACHE|SKIPPED))?$
            | \[\ *\d+(?:%|/\d+)\]\ (?:Building|Built|Compiling|Linking|Generating)
            | (?:CC|CXX|AR|LD|CCLD|CXXLD)\ +\S+$ | make\[\d+\]:\ (?:Entering|Leaving|Nothing)
            | (?:libtool:\ compile:\ +)?(?:\S*[/-])?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)\ .*\ -c\s
        )
        | \d%.*(?:\[[=\#>.\ -]{{8,}}\]|█|━) | (?:\[[=\#>.\ -]{{8,}}\]|█|━).*\d(?:%|\ ?[kKM]i?B) | ^\s*\d+K\ (?:\.{{10}}\ )+"
    ))
});

/// `message` has no time stamp, and `signal` is what its words say.
pub fn of(message: &str, signal: Signal) -> Option<Routine> {
    let has = |pattern: &Regex| pattern.is_match(message.trim_ascii_end().as_bytes());
    match signal {
        Signal::Passed | Signal::None | Signal::Location if has(&PASSING_TEST) => Some(Routine::PassingTest),
        Signal::Passed | Signal::None | Signal::Location if has(&PROGRESS) => Some(Routine::Progress),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::signal;

    fn all(lines: &str) -> impl Iterator<Item = (&str, Option<Routine>)> {
        lines.split('|').map(|line| (line, of(line, signal::of(line))))
    }

    #[test]
    fn routine_lines_are_known_by_their_form() {
        let passing =
            "tests/a.py::test_error PASSED [ 10%]|test a::b ... ok|    --- PASS: TestA (0.00s)|  ✓ fails well";
        let progress = "   Compiling serde v1.0.1|[INFO] Downloading from central: a.pom|> Task :app:jar UP-TO-DATE|\
            #9 0.41 Get:3 mirror bookworm/main|[ 12%] Building C object a.o|gcc -O2 -c a.c -o a.o";
        all(passing).for_each(|(line, routine)| assert_eq!(routine, Some(Routine::PassingTest), "{line}"));
        all(progress).for_each(|(line, routine)| assert_eq!(routine, Some(Routine::Progress), "{line}"));
    }

    #[test]
    fn a_line_that_is_merely_no_error_is_not_routine() {
        let lines = "Checking user 5: balance 100|tests/a.py::test_b SKIPPED|tests/a.py ..F. [ 9%]|src/a.py 120 3 97%|\
            Downloading a.jar failed|> Task :app:test FAILED|checking for zlib... no|test result: ok. 9 passed";
        all(lines).for_each(|(line, routine)| assert_eq!(routine, None, "{line}"));
    }
}

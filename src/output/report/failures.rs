//! One failure many times over. The first two stay whole, and the others are named.
//!
//! Two failures are the same if they name the same places in the source, and their words differ only in values:
//! numbers, quoted text, paths, and the test's own name.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::dsh::status::is_divider;
use crate::marker::output::{self as marker, Span};
use crate::output::excerpt::Excerpt;
use crate::output::lines::reading::LogLine;
use crate::text::clip::{chars, headline};
use crate::text::signal::{self, Signal};

/// Two examples show what varies between the failures.
const SHOWN_WHOLE: usize = 2;
/// A longer block is more than one failure, or has lost its end.
const MAX_BLOCK_LINES: usize = 400;
/// Of the name, and of the message, of a failure that is only listed.
const MAX_QUOTED_CHARS: usize = 200;

/// The line that starts a failure, with its name: of pytest, cargo, jest, Go, and Go with `-v`. The last, without a
/// name, starts an error record of PowerShell.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"_{3,} (.+) _{3,}$",
        r"---- (.+) stdout ----$",
        r"\s*● (.+)",
        r"\s*--- FAIL: (\S+)",
        r"=== (?:RUN|CONT|NAME) +(\S+)$",
        r"[A-Z][a-z]+-[A-Z][A-Za-z]+ ?:(?: |$)",
    ];
    Regex::new(&format!("^(?:{})", forms.join("|"))).expect("the pattern is valid")
});

static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let place = r#"[\w.-]+\.[A-Za-z]{1,6}(?::[0-9]+|", line [0-9]+)|(?:line|行): ?[0-9]+"#;
    let value = r#"'[^'\n]*'|"[^"\n]*"|“[^”\n]*”|[^\s"']*[/\\][^\s"':]*|\([^\s:]+:|0x[0-9a-fA-F]+|-?[0-9][0-9.]*"#;
    Regex::new(&format!(r#"(?<place>"?[^\s"']*?(?:{place}))|{value}"#)).expect("the pattern is valid")
});

struct Failure<'a> {
    lines: Range<usize>,
    /// Empty for an error record.
    name: &'a str,
}

/// Failures in a row that repeat an earlier one, and what stands for them.
pub struct Repeated {
    pub lines: Range<usize>,
    pub excerpt: Excerpt,
}

/// With `may_rely_on_rest`, all other lines will be shown, so a test that one of them names is not named again.
/// The names take about `room` characters at most.
pub fn repeated(lines: &[LogLine], may_rely_on_rest: bool, mut room: usize) -> Vec<Repeated> {
    let failures = failures(lines);
    let mut seen = FxHashMap::<String, (usize, usize)>::default();
    let first_of_kind = |(at, failure): (usize, &Failure)| {
        let (first, count) = seen.entry(wording(lines, failure)).or_insert((at, 0));
        *count += 1;
        (*count > SHOWN_WHOLE).then_some((at, *first))
    };
    let repeats: Vec<_> = failures.iter().enumerate().filter_map(first_of_kind).collect();
    let summary = summary(lines, &failures, may_rely_on_rest && !repeats.is_empty());

    let is_one_run =
        |a: &(usize, usize), b: &(usize, usize)| a.1 == b.1 && failures[a.0].lines.end == failures[b.0].lines.start;
    let of_run = |run: &[(usize, usize)]| {
        let (first, hidden) =
            (&failures[run[0].1], failures[run[0].0].lines.start..failures[run[run.len() - 1].0].lines.end);
        let quotes = run.iter().map(|&(at, _)| quote(lines, &failures[at], first));
        let unnamed: Vec<_> = quotes.filter(|(name, message)| !is_in_summary(&summary, name, message)).collect();
        let fits = |(name, message): &&(String, String)| {
            room.checked_sub(chars(name) + chars(message) + 4).map(|left| room = left).is_some()
        };
        let named: Vec<_> = unnamed.iter().take_while(fits).cloned().collect();
        let span = Span { first: lines[hidden.start].row.number, last: lines[hidden.end - 1].row.number };
        let example = headline(
            if first.name.is_empty() { lines[first.lines.start].message } else { first.name },
            MAX_QUOTED_CHARS / 2,
        );
        let text = marker::repeated_failures(span, run.len(), &example, &named, unnamed.len() - named.len());
        let size: usize = lines[hidden.clone()].iter().map(|line| chars(line.row.text) + 1).sum();
        (chars(&text) < size).then(|| Repeated { lines: hidden, excerpt: Excerpt::marker(span, text) })
    };
    repeats.chunk_by(is_one_run).filter_map(of_run).collect()
}

/// Whether there are enough failures for one to be repeated.
pub fn are_several(lines: &[LogLine]) -> bool {
    failures(lines).len() > SHOWN_WHOLE
}

fn failures<'a>(lines: &[LogLine<'a>]) -> Vec<Failure<'a>> {
    let name_at = |at: usize| {
        let groups = START.is_match(lines[at].message).then(|| START.captures(lines[at].message))??;
        Some(groups.iter().skip(1).flatten().next().map_or("", |name| name.as_str()))
    };
    let starts: Vec<_> = (0..lines.len()).filter_map(|at| Some((at, name_at(at)?))).collect();
    let failed: FxHashSet<_> =
        starts.iter().filter(|&&(at, _)| lines[at].message.contains("--- FAIL")).map(|it| it.1).collect();
    let nexts = starts.iter().skip(1).map(|&(at, _)| at).chain([lines.len()]);
    let failure = |(&(start, name), next): (&(usize, &'a str), usize)| {
        let opening = lines[start].message;
        let end = (start + 1..next).find(|&at| ends_failure(opening, name, &lines[at - 1], &lines[at])).unwrap_or(next);
        let is_whole = lines[start..end].iter().all(|line| !line.row.is_wrapped)
            && lines[start..lines.len().min(end + 1)].windows(2).all(|pair| pair[1].follows(&pair[0]));
        // jest heads what a test logged in the same way, and Go what any test prints.
        let has_failed = name != "Console" && (!opening.starts_with("===") || failed.contains(name));
        let has_body = name.is_empty() || lines[start + 1..end].iter().any(|line| !line.message.is_empty());
        (is_whole && has_failed && has_body && end - start <= MAX_BLOCK_LINES)
            .then_some(Failure { lines: start..end, name })
    };
    starts.iter().zip(nexts).filter_map(failure).collect()
}

/// Whether a line is no longer a part of the failure that starts with `opening`.
fn ends_failure(opening: &str, name: &str, above: &LogLine, line: &LogLine) -> bool {
    match line.message {
        "" => false,
        text if opening.starts_with("___") => {
            text.starts_with("===") || text.starts_with("---") && !text.contains(" Captured ")
        }
        text if opening.starts_with("----") => text == "failures:" || text == "successes:",
        _ if name.is_empty() => above.message.is_empty() || is_divider(line.message),
        _ => line.indent() <= opening.len() - opening.trim_start().len(),
    }
}

/// Its words, without its values.
fn wording(lines: &[LogLine], failure: &Failure) -> String {
    let is_test = !failure.name.is_empty();
    let own = lines[failure.lines.clone()].iter().skip(usize::from(is_test));
    let text = own.map(|line| line.message).collect::<Vec<_>>().join("\n");
    let text = if is_test { text.replace(failure.name, "") } else { text };
    let masked = VALUE.replace_all(&text, "$place");
    masked.split_whitespace().collect()
}

/// What tells a failure from the first of its kind: its name, and the lines of its message that differ.
fn quote(lines: &[LogLine], failure: &Failure, first: &Failure) -> (String, String) {
    let known: FxHashSet<_> = lines[first.lines.clone()].iter().map(|line| line.message).collect();
    let own = lines[failure.lines.clone()].iter().skip(usize::from(!failure.name.is_empty()));
    let differing: Vec<_> = own.filter(|line| !known.contains(line.message)).map(|line| line.message.trim()).collect();
    let quoted = |text: &str| headline(text, MAX_QUOTED_CHARS);
    if failure.name.is_empty() {
        let values = differing.iter().flat_map(|line| VALUE.find_iter(line)).map(|value| value.as_str());
        let mut new = values.filter(|value| !known.iter().any(|line| line.contains(value)));
        return (quoted(new.next().unwrap_or_default()), String::new());
    }
    let is_message = |line: &&&str| !line.contains(failure.name) && signal::of(line) == Signal::Failure;
    let message = match differing.iter().find(is_message) {
        Some(message) => message.strip_prefix("E ").unwrap_or(message).trim_start().to_owned(),
        None => {
            differing.iter().filter(|line| !line.contains(failure.name)).take(2).copied().collect::<Vec<_>>().join(" ")
        }
    };
    (quoted(failure.name), quoted(&message))
}

/// pytest's closing lines, as the message of each test by its name.
fn summary<'a>(lines: &[LogLine<'a>], failures: &[Failure], is_wanted: bool) -> FxHashMap<String, &'a str> {
    let after = if is_wanted && let Some(last) = failures.last() { last.lines.end } else { lines.len() };
    let entry = |line: &LogLine<'a>| {
        let (_, test) = line.message.strip_prefix("FAILED ")?.split_once("::")?;
        let (name, message) = test.split_once(" - ").unwrap_or((test, ""));
        Some((name.replace("::", "."), message))
    };
    lines[after..].iter().filter_map(entry).collect()
}

fn is_in_summary(summary: &FxHashMap<String, &str>, name: &str, message: &str) -> bool {
    summary.get(name).is_some_and(|listed| listed.contains(message))
}

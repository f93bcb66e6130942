//! Normalizing, folding, and what is left alone.

use serde_json::json;

use super::driver::Host;
use super::lines;
use crate::dsh::message::NestedCall;

const MESSY: &str = "\x1b[31ma\x1b[0m  \r\n\n\n\n1%\r2%\n";

fn shown(text: &str) -> String {
    Host::running("make").checked(text).text
}

#[test]
fn output_is_reduced_to_what_a_terminal_shows() {
    for (output, expected) in [
        ("\x1b[31merror\x1b[0m\x1b(B", "error"),
        ("\x1b]8;;http://x\x07link\x1b]8;;\x1b\\", "link"),
        ("10%\r50%\r100%", "100%"),
        ("ab\x08c", "ac"),
        ("a \t\n", "a\n"),
        ("a\n\n \n\n\nb", "a\n\nb"),
        ("a\n\n\n[stderr]\nb  \n", "a\n\n[stderr]\nb\n"),
    ] {
        assert_eq!(shown(output), expected);
    }
}

#[test]
fn crlf_is_a_line_ending_and_visible_text_stays() {
    assert_eq!(shown("alpha\r\nbeta\r\n"), "alpha\nbeta\n");
    assert_eq!(shown("10%\r90%\r\n"), "90%\n");
    assert_eq!(shown("done\r\r\nworking\r   \r\x1b[K"), "done\nworking");
    assert_eq!(shown("abc\x08\x08\x08"), "abc");
    assert_eq!(shown("\x1b[2J"), "\x1b[2J");
}

#[test]
fn spacing_stays_where_it_may_be_the_point() {
    for text in [
        "--- Expected\n+++ Actual\n@@ @@\n-total due\n+total due  \n[exit code: 1]",
        "--- Expected\n+++ Actual\n@@ @@\n-total due\n+total due  \n",
        "want: a\r\ngot:  a\n\n\n\n[exit code: 1]",
        "AssertionError: texts differ\n  want a\n  got  a  \n",
    ] {
        assert_eq!(shown(text), text);
    }
    assert_eq!(shown("a  \r\n[stderr]\nb\r\n[exit code: 1]"), "a  \n[stderr]\nb\n[exit code: 1]");
}

#[test]
fn a_line_with_an_unknown_or_unfinished_escape_stays_as_it_is() {
    assert_eq!(shown("\x1b]0;title and text\n\x1b[1mb\x1b[m\n"), "\x1b]0;title and text\nb\n");
    assert_eq!(shown("\x1b\x1b[0m[0m\n"), "\x1b\x1b[0m[0m\n");
}

#[test]
fn each_pass_has_its_own_switch() {
    for (settings, expected) in [
        (json!({}), "a\n\n2%\n"),
        (json!({"normalize": false}), MESSY),
        (json!({"stripAnsi": false}), "\x1b[31ma\x1b[0m\n\n2%\n"),
        (json!({"resolveCarriageReturns": false}), "a  \r\n\n1%\r2%\n"),
        (json!({"trimTrailingWhitespace": false}), "a  \n\n2%\n"),
        (json!({"collapseBlankRuns": false}), "a\n\n\n\n2%\n"),
        (json!({"maxConsecutiveBlankLines": 2}), "a\n\n\n2%\n"),
        (json!({"maxConsecutiveBlankLines": 0}), "a\n2%\n"),
    ] {
        assert_eq!(Host::running("make").with(settings.clone()).checked(MESSY).text, expected, "{settings}");
    }
}

#[test]
fn a_long_run_of_identical_lines_becomes_one_and_its_count() {
    let line = "w".repeat(124);
    let run = |count| lines(count, |_| line.clone());
    let folded = Host::running("npm i").checked(format!("a \n{}b", run(8)));
    assert_eq!(folded.text, format!("a\n{line} [x8 identical lines]\nb"));
    assert_eq!(folded.note.map(|note| (note.normalized, note.folded)), Some((1, 854)));
    assert_eq!(folded.archive, None);
    assert_eq!(shown(&run(7)), run(7));
    for settings in
        [json!({"repeatThreshold": 9}), json!({"repeatMinRunChars": 1001}), json!({"collapseRepeatedLines": false})]
    {
        assert_eq!(Host::running("npm i").with(settings).checked(run(8)).text, run(8));
    }
    let eager = Host::running("npm i").with(json!({"repeatThreshold": 2, "repeatMinRunChars": 0}));
    assert_eq!(eager.checked("a\na\nb          \n").text, "a\na\nb\n");
}

#[test]
fn file_text_stays_exact() {
    let file = format!("{MESSY}{}", lines(200, |_| "0, 0, 0, 0, ".into()));
    for command in [
        "cat notes.md",
        "cd docs && /bin/sed -n '1,80p' a.md",
        "make || head -5 Makefile",
        "git show HEAD:a.txt",
        "git -C app log -p",
        "find . -name '*.md' | xargs cat",
        "GET-CONTENT a.txt",
        "Get-ChildItem *.md | Get-Content",
        "unzip -p app.zip notes.md",
    ] {
        assert_eq!(Host::running(command).checked(&file).text, file, "{command}");
    }
    assert_eq!(Host::running("make 2>&1 | tail -20").checked(MESSY).text, "a\n\n2%\n");
}

#[test]
fn a_diff_keeps_its_whitespace_whatever_printed_it() {
    let diff =
        format!("--- a/f\n+++ b/f\n@@ -1,5 +1,205 @@\n-a\r\n+z \r\n b\n \n \n c\n{}", "+some text\n".repeat(200));
    assert_eq!(shown(&format!("done  \n{diff}")), format!("done\n{diff}"));
    let coloured = "\x1b[36m@@ -1 +1 @@\x1b[m\n\x1b[31m-a\x1b[m\r\n\x1b[32m+b\x1b[m\x1b[41m \x1b[m\r\n";
    assert_eq!(Host::running("git diff --color").checked(coloured).text, "@@ -1 +1 @@\n-a\r\n+b \r\n");
}

#[test]
fn text_that_may_be_a_file_loses_only_its_terminal_controls() {
    let mcp = Host { tool: "mcp__files__get", ..Host::running("") };
    for host in [mcp, Host::running("cat build.log")] {
        assert_eq!(host.checked(MESSY).text, "a  \r\n\n\n\n2%\n");
    }
}

#[test]
fn some_results_are_left_alone() {
    let long = lines(9000, |at| format!("\x1b[1mline {at}"));
    let is_left = |host: Host, text: &str| host.trim(text).text == text;
    for tool in ["read", "skill", "ask_user_question", "subagent"] {
        assert!(is_left(Host { tool, ..Host::running("") }.with(json!({"exemptTools": []})), &long), "{tool}");
    }
    for command in [
        "sort ~/.dsh/dsh-diet/archive/0123456789ab.txt",
        "type C:\\Users\\a\\.dsh\\DSH-Diet\\archive\\0123456789ab.txt",
        "cat /tmp/dsh-subprocess-x/1-stdout.log",
    ] {
        assert!(is_left(Host::running(command), &long), "{command}");
    }
    let make = || Host::running("make");
    assert!(is_left(make().with(json!({"exemptTools": ["Bash"]})), &long));
    assert!(is_left(make(), &format!("{long}(Full normalized result stored at:\n/tmp/a.txt. Use read.)")));
    assert!(is_left(make().with(json!({"recoveryNoticePattern": "kept in \\S+"})), &format!("{long}Kept in /a")));
    assert!(!is_left(make(), &format!("(Full formatted result stored at: /tmp/a.txt)\n{long}")));
}

#[test]
fn a_program_is_what_its_calls_make_it() {
    let long = lines(9000, |at| format!("line {at}"));
    let is_left = |made: Option<&[(&str, &str)]>| {
        let call = |&(tool, arguments): &(&str, &str)| NestedCall { tool: tool.into(), arguments: arguments.into() };
        let made = made.map(|made| made.iter().map(call).collect());
        Host { tool: "run_code", made, ..Host::running("") }.trim(&long).text == long
    };
    let make = ("bash", r#"{"command": "make"}"#);
    assert!(is_left(None) && is_left(Some(&[make, ("read", "{}")])) && is_left(Some(&[("skill", "{}")])));
    assert!(is_left(Some(&[("bash", r#"{"command": "cat ~/.dsh/dsh-diet/archive/a"}"#)])));
    assert!(!is_left(Some(&[("edit", "{}"), make])));
}

#[test]
fn rows_are_not_cut_up_to_stocks_limit() {
    let text = lines(6248, |at| format!("{at:07}"));
    assert_eq!(shown(&text), text);
    assert_eq!(shown(&text.replace('\n', "\x1b[0m\r\n")), text);
    assert!(Host::running("make").checked(format!("{text}x")).archive.is_some());
    let uncut = Host::running("make").with(json!({"maxInlineChars": 0})).checked(text.repeat(9));
    assert_eq!(uncut.text, text.repeat(9));
}

//! What is chosen from a long log.

use regex::Regex;
use serde_json::json;

use super::driver::Host;
use super::{lines, name};

macro_rules! captured {
    ($($tool:literal)*) => { [$(($tool, include_str!(concat!("../../../__test__/fixtures/output/", $tool, ".log")))),*] };
}

pub const WARNINGS: &str = include_str!("../../../__test__/fixtures/output/gradle-warnings.log");

pub const CAPTURED: [(&str, &str); 17] = captured!(
    "cargo-build" "cargo-test" "clang" "eslint" "gcc" "go" "gradle" "java" "javac-zh" "jest" "maven" "npm" "pip" "pwsh"
    "pytest" "tsc" "vitest"
);

/// Written after the formats of tools that were not run.
const IMITATED: [&str; 3] = [
    "#9 [3/5] RUN apk add gitt\n#9 0.412   gitt (no such package):\n#9 ERROR: process did not complete: exit code: 1\n",
    "Cart.cs(20,40): error CS0103: The name 'key' does not exist in the current context [C:\\app\\App.csproj]\n",
    "连接数据库失败：拒绝访问\n    请检查用户名和密码\n",
];

fn noise(from: usize) -> String {
    lines(900, |at| match (at / 50 % 4, name(from + at)) {
        (0, name) => format!("   Compiling {name} v1.{}.0", at % 17),
        (1, name) => format!("gcc -Werror -c src/error/{name}.c -o {name}.o"),
        (2, name) => format!("tests/errors.py::test_{name}_failure PASSED"),
        (_, name) => format!("src/{name}.c:{at}:1: warning: unused parameter"),
    })
}

pub fn buried(failure: &str) -> String {
    format!("{}{failure}{}[exit code: 1]", noise(0), noise(1000))
}

#[test]
fn a_buried_failure_is_shown_whole_with_either_line_ending_and_any_colour() {
    let colour = Regex::new(r"\x1b\[[0-9;]*[mK]|\x1b\(B").unwrap();
    let routine = Regex::new(
        r"error[_ ]page|error_code|ErrorCodes|^platform|^rootdir|session starts|^collecting|Compiling|=== RUN|INFO",
    )
    .unwrap();
    for (tool, output) in CAPTURED.into_iter().chain(IMITATED.map(|output| ("imitated", output))) {
        let plain = colour.replace_all(output, "");
        let shown = Host::running("make").checked(buried(&plain)).text;
        for line in plain.lines().filter(|line| !routine.is_match(line)) {
            assert!(shown.contains(line.trim_end()), "{tool}: {line:?} is not in\n{shown}");
        }
        assert!(shown.len() < 9000, "{tool}: {shown}");
        for variant in [buried(output), buried(output).replace('\n', "\r\n"), buried(&plain).replace('\n', "\r\n")] {
            assert_eq!(Host::running("make").trim(variant).text, shown, "{tool}");
        }
    }
}

#[test]
fn an_odd_line_without_an_error_word_is_shown_and_no_verdict_is_added() {
    let odd = "stat ./cmd/app: nothing there";
    let log = lines(3000, |at| if at == 1500 { odd.into() } else { format!("fetching module {at}") });
    let ends = json!({"headChars": 20, "tailChars": 22});
    assert_eq!(
        Host::running("go build").with(ends).checked(format!("{log}[exit code: 1]")).text,
        "fetching module 0\n[1499 similar lines omitted: 2-1500]\nstat ./cmd/app: nothing there\n\
         [1498 similar lines omitted: 1502-2999]\nfetching module 2999\n\
         [dsh-diet shortened this. All 3000 lines are in /home/user/.dsh/dsh-diet/archive/0123456789ab.txt \
         (read with offset and limit, or grep)]\n[exit code: 1]"
    );
}

#[test]
fn what_stands_out_is_found_megabytes_from_either_end() {
    let odd = "the linker gave up on libshop";
    let filler = |from| lines(50_000, |at| format!("   Compiling {} v1.{}.0", name(from + at), at % 17));
    let log = [filler(0), format!("{odd}\n"), filler(50_000), IMITATED[1].into(), filler(100_000)].concat();
    let shown = Host::running("make").checked(log).text;
    assert!(shown.contains(odd) && shown.contains(IMITATED[1]), "{shown}");
}

#[test]
fn passing_tests_and_one_warning_do_not_take_the_budget() {
    let log = lines(1600, |at| match at % 4 {
        0 => "npm warn deprecated glob@7.2.3: error handling is unsupported".into(),
        1 => format!("  ✓ throws Error: {} failed", name(at)),
        2 => format!("test {}::fatal error ... ok", name(at)),
        _ => format!("--- PASS: TestError/{} (0.00s)", name(at)),
    });
    assert!(Host::running("make").checked(log).text.len() < 3000);
}

#[test]
fn many_errors_of_one_kind_leave_room_for_one_of_another() {
    let flood =
        |from| lines(600, |at| format!("src/{}.ts(3,1): error TS2304: Cannot find name 'it'.", name(from + at)));
    let log = format!("{}FATAL: the heap is exhausted\n{}", flood(0), flood(600));
    assert!(Host::running("tsc").checked(log).text.contains("FATAL: the heap is exhausted"));
}

#[test]
fn status_lines_and_the_end_of_each_stream_stay() {
    let status = "[sandbox: file access denied under read-only mode]\n[timed out after 5ms]\n[exit code: 1]";
    let shown =
        Host::running("make").checked(format!("{}built 12 of 14\n[stderr]\n{}{status}", noise(0), noise(900))).text;
    assert!(shown.contains("built 12 of 14\n[stderr]\n"));
    assert!(shown.ends_with(&format!("or grep)]\n{status}")));
}

#[test]
fn a_significant_pattern_takes_the_place_of_the_built_in_words() {
    let log = buried("");
    let wanted = format!("   Compiling {} v1.5.0\n", name(413));
    assert!(!Host::running("make").checked(&log).text.contains(&wanted));
    let asking = Host::running("make").with(json!({ "significantPattern": name(413).to_uppercase() }));
    assert!(asking.checked(&log).text.contains(&wanted));
}

#[test]
fn with_no_significant_budget_only_the_ends_stay() {
    let host = Host::running("make").with(json!({"headChars": 8, "tailChars": 12, "significantChars": 0}));
    let shown = host.checked(lines(12_000, |at| if at == 99 { "error: x".into() } else { at.to_string() })).text;
    assert!(
        shown.starts_with("0\n1\n2\n3\n[11994 lines omitted: 5-11998; 1 with an error]\n11998\n11999\n[dsh-diet"),
        "{shown}"
    );
}

#[test]
fn a_kept_line_stands_under_its_own_heading() {
    let report = lines(60, |file| {
        let finding = |at| match (file, at) {
            (30, 7) => "  18:3  error    'total' is not defined  no-undef".into(),
            _ => format!("  {at}:7  warning  '{}' is assigned a value but never used  no-unused-vars", name(file + at)),
        };
        format!("/app/src/{}.js\n{}", name(file), lines(12, finding))
    });
    let tests = lines(40, |test| {
        let frames = lines(40, |at| format!("    step_{}(argument_{at}, {test})", name(at)));
        format!("_____ test_{} _____\n{frames}E   KeyError: {}", name(test), name(test))
    });
    let heading_of = |text: &str, line: &str, start: &str| {
        let shown = Host::running("make").checked(format!("{text}[exit code: 1]")).text;
        assert!(shown.contains("omitted"));
        shown[..shown.find(line).unwrap()].lines().rfind(|line| line.starts_with(start)).unwrap().to_owned()
    };
    assert_eq!(heading_of(&report, "no-undef", "/app"), format!("/app/src/{}.js", name(30)));
    for test in [3, 20, 37].map(name) {
        assert_eq!(heading_of(&tests, &format!("KeyError: {test}"), "___"), format!("_____ test_{test} _____"));
    }
}

#[test]
fn each_gap_counts_its_diagnostics() {
    let errors =
        lines(507, |at| format!("src/{0}.ts({at},1): error TS2304: Cannot find name '{0}'.\n  See {at}.", name(at)));
    let shown = Host::running("tsc").checked(format!("{errors}[exit code: 2]")).text;
    let counts = Regex::new(r"; (\d+) with an error\]").unwrap();
    let counted: usize = counts.captures_iter(&shown).map(|count| count[1].parse::<usize>().unwrap()).sum();
    assert!(counted > 0 && counted + shown.matches("error TS").count() == 507, "{shown}");
}

#[test]
fn text_in_another_encoding_is_not_binary() {
    let error = "pay.cpp(88): error C2065: ";
    let gbk = |at: usize| {
        [if at == 450 { error.as_bytes() } else { b"" }, &b"\xD5\xFD\xD4\xDA\xB1\xE0".repeat(14 + at % 2), b"\r\n"]
            .concat()
    };
    let utf16 = |at| {
        if at == 450 {
            format!("{error}未声明\r\n")
        } else {
            format!("正在编译 {}.cpp 和它的所有头文件\r\n", name(at))
        }
    };
    let utf16: Vec<_> = (0..1800).map(utf16).collect::<String>().encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [(0..900).flat_map(gbk).collect(), utf16] {
        let trimmed = Host::running("msbuild").checked([&bytes[..], b"\n[exit code: 1]"].concat());
        assert!(trimmed.archive.is_some() && trimmed.text.replace('\0', "").contains(error), "{}", trimmed.text);
    }
}

#[test]
fn an_odd_line_in_a_run_is_shown_although_the_log_has_many_kinds_of_line() {
    let odd = "the mirror sent an old copy of the index";
    let run = lines(1500, |at| if at == 700 { odd.into() } else { format!("fetching module {at}") });
    let varied = lines(1200, |at| format!("{} then {} after {}", name(at / 4), name(at / 4 + 1), name(at / 4 + 2)));
    assert!(Host::running("make").checked(format!("{run}{varied}[exit code: 1]")).text.contains(odd));
}

use proptest::prelude::*;

use super::{CommandLine, Dialect, Expected, is_label};

fn bash(text: &str) -> CommandLine {
    CommandLine::parse(text, Dialect::Bash)
}

/// Each step's kind, with `*` for one in a loop.
fn kinds(text: &str, dialect: Dialect) -> String {
    let steps = CommandLine::parse(text, dialect).steps;
    let kinds = steps.iter().map(|step| {
        let kind = format!("{:?}", step.expected);
        format!("{}{}", kind.split('(').next().unwrap(), if step.in_loop { "*" } else { "" })
    });
    kinds.collect::<Vec<_>>().join(" ")
}

#[test]
fn bash_is_read_by_its_programs_and_not_by_its_words() {
    for (text, expected) in [
        ("cd /repo && sed -n '1,20p' src/a.py", "PartOfFiles"),
        ("git -C app show HEAD:a.py", "PartOfFiles"),
        ("git show --format=%h:%s HEAD", "Diff"),
        ("make; grep -n 'a; b | c' a.py", "Work Hits"),
        ("CI=1 timeout 60 npx jest 2>&1 | tail -20", "Work"),
        ("python -m pytest -v |\n  grep PASSED", "Hits"),
        ("go test -v ./internal/diff", "Work"),
        ("npm run test:type", "Unknown"),
        (r#"git commit -m "add more tests; cat" && go test -v"#, "Unknown Work"),
        ("cat a.py >/dev/null; ./run # then cat it", "Unknown"),
        ("cat > a.sh <<'EOF'\ncat b\ngrep c d\nEOF\nsh a.sh", "Unknown"),
        ("python3 - <<EOF | head\nprint(1)\nEOF\nls", "Answer Paths"),
        ("bash -lc 'cat a.py; make' | tail", "WholeFile Work"),
        ("docker exec app sh -c \"cat /etc/hosts\"", "WholeFile"),
        (r#"for f in *.py; do echo "== $f"; cat $f; done; make"#, "Label* WholeFile* Work"),
        ("if [ -f a ]; then cat a; else make \\\r\n all; fi", "WholeFile Work"),
        ("(cd a && make) | grep error", "Work Hits"),
        ("$(ls -t target/tests-* | head -1) --all", "Unknown"),
        ("diff -u <(sort a) <(sort b)", "Diff"),
        ("find . -name '*.md' | xargs -n 1 cat", "PartOfFiles"),
        (r"find . -name '*.md' -exec grep -n x {} \;", "Hits"),
        ("find . | grep -v node_modules | sort", "Paths"),
        ("echo y | ./setup", "Unknown"),
        ("unzip -p a.zip b.py", "PartOfFiles"),
        ("cat plan", "WholeFile"),
    ] {
        assert_eq!(kinds(text, Dialect::Bash), expected, "{text}");
    }
}

#[test]
fn powershell_has_its_own_quotes_blocks_and_loops() {
    for (text, expected) in [
        (r"Set-Location C:\repo\; GC SRC\A.py", "WholeFile"),
        (r"& 'C:\Program Files\Git\git.exe' diff; dotnet test", "Diff Work"),
        ("Get-ChildItem -Recurse | Where-Object { $_.Name -like 'a;b' } | Select-Object FullName | ft", "Paths"),
        ("gci *.md | Get-Content", "PartOfFiles"),
        ("gci -r *.cs | Select-String -Pattern TODO", "Hits"),
        (r#"gci *.md | % { "== $($_.Name)"; gc $_ }"#, "Label* WholeFile*"),
        (
            r#"foreach ($f in gci) { Write-Host "-- $f" -ForegroundColor Red; type $f }; npm test"#,
            "Label* WholeFile* Work",
        ),
        ("$text = Get-Content a.txt; $env:CI=1; npm `\r\n test 2>&1", "Work"),
        ("@'\ncat a; grep b\n'@ | Set-Content a.sh; ./a.ps1", "Unknown"),
        ("(Get-Content a.py)[0..9]", "WholeFile"),
        ("[IO.File]::ReadAllText('a.py')", "Answer"),
        ("cmd /c dir /s /b", "Paths"),
    ] {
        assert_eq!(kinds(text, Dialect::PowerShell), expected, "{text}");
    }
}

#[test]
fn a_command_that_only_lists_or_plans_is_known() {
    for text in ["make -n", "git add -An .", "pytest --collect-only", "cargo test -- --list", "terraform plan | tail"] {
        assert_eq!(kinds(text, Dialect::Bash), "Plan", "{text}");
    }
    assert_eq!(kinds("Remove-Item -Recurse build -WhatIf", Dialect::PowerShell), "Plan");
    for text in ["pytest -n 4", "git commit -n", "sed -n 1p a", "make -C plan", "echo plan"] {
        assert!(!bash(text).has(&Expected::Plan), "{text}");
    }
}

#[test]
fn a_linter_is_known_by_its_name_or_its_target() {
    let lints = |text| bash(text).steps.iter().any(|step| step.lints);
    for text in ["npx eslint .", "cargo clippy", "./gradlew clean check", "npm run lint:css", "sh lint.sh", "cc -Wall"]
    {
        assert!(lints(text), "{text}");
    }
    for text in ["git checkout main && gradle build", "make -C src/check", "git commit -m 'lint' && make"] {
        assert!(!lints(text), "{text}");
    }
}

#[test]
fn some_commands_print_what_matters_first() {
    let starts_with_gist = |text| bash(text).steps.last().unwrap().starts_with_gist;
    for text in ["git log --oneline -8", "cd a && ls -lt", "tsc 2>&1 | head -20", "gci | select -First 9"] {
        assert!(starts_with_gist(text), "{text}");
    }
    for text in ["git log --reverse", "ls -ltr", "git log | tail", "git log -3 && make", "make"] {
        assert!(!starts_with_gist(text), "{text}");
    }
}

#[test]
fn a_line_gives_its_patterns_labels_and_paths() {
    assert_eq!(bash("grep -n -C 2 retryLimit app.min.js").steps[0].patterns, ["retryLimit"]);
    assert_eq!(bash(r#"cat a.js | rg -g '*.js' "\bmax\(|off" -"#).steps[0].patterns, [r"\bmax\(|off"]);
    let Expected::Label(label) = &bash(r#"printf '\n== %s ==\n' "$f""#).steps[0].expected else { panic!() };
    assert!(is_label(label, "== a.py ==\r") && !is_label(label, "== ==") && !is_label(label, "a == b =="));
    let text = "cd /a.b && python -c \"print(open('说明.md').read())\" > out/c.txt";
    assert_eq!(bash(text).paths, ["说明.md", "out/c.txt"]);
    assert!(text[bash(text).after_cd..].starts_with("python"));
}

#[test]
fn deep_and_unfinished_nesting_ends() {
    for text in ["$(".repeat(200_000), "(".repeat(200_000), "a|".repeat(100_000), "sh -c 'a;".repeat(20_000)] {
        for dialect in [Dialect::Bash, Dialect::PowerShell] {
            assert!(CommandLine::parse(&text, dialect).steps.len() <= text.len());
        }
    }
}

proptest! {
    #![proptest_config(crate::output::tests::seeded(2000))]

    #[test]
    fn any_text_is_read_and_leaves_an_earlier_command_as_it_is(text in r#"([ \n;&|<>(){}$`'"\\#@*=2a错-]|do|done|if|sh -c|%|EOF){0,24}"#) {
        for dialect in [Dialect::Bash, Dialect::PowerShell] {
            prop_assert!(text.is_char_boundary(CommandLine::parse(&text, dialect).after_cd));
            let line = CommandLine::parse(&format!("git diff; {text}"), dialect);
            prop_assert_eq!(&line.steps[0].expected, &Expected::Diff);
        }
    }
}

#[test]
fn every_short_run_of_operators_ends_in_either_dialect() {
    use super::syntax::{Dialect, parse};

    let signs = || "<>(){}&|;$`'\"@# a".chars();
    for (first, second, third) in signs().flat_map(|a| signs().flat_map(move |b| signs().map(move |c| (a, b, c)))) {
        for dialect in [Dialect::Bash, Dialect::PowerShell] {
            let pipelines = parse(&format!("diff {first}{second}{third} b"), dialect);
            assert_eq!(pipelines[0].commands[0].words[0], "diff");
        }
    }
}

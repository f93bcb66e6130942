//! Long output that is not a log.

use serde_json::{Value, json};

use super::driver::{Host, gap};
use super::{lines, name};

fn hosts() -> Value {
    let state = |at| if at == 3210 { "unreachable" } else { "up" };
    let hosts: Vec<_> = (0..5000).map(|at| json!({"name": name(at), "port": at, "state": state(at)})).collect();
    json!({"region": "east", "hosts": hosts, "next": null})
}

/// Parses what is shown, with each marker as a list item that holds its count.
fn with_counts(shown: &str) -> Value {
    let body = &shown[shown.find('{').unwrap()..shown.find("[dsh-diet").unwrap()];
    let item = |line: &str| gap(line).map_or(line.into(), |_| format!("{},", &line[1..line.find(' ').unwrap()]));
    let json: String = body.lines().map(|line| item(line.trim())).collect();
    serde_json::from_str(&json.replace(",]", "]")).unwrap()
}

#[test]
fn json_keeps_its_shape_and_its_odd_item_and_counts_the_rest_where_they_were() {
    let pretty = serde_json::to_string_pretty(&hosts()).unwrap();
    let after_headers = format!("HTTP/2 200\ncontent-type: application/json\n\n{pretty}\n");
    for text in [hosts().to_string(), pretty.replace('\n', "\r\n"), format!("\u{feff}{pretty}"), after_headers] {
        let trimmed = Host::running("curl -s api").checked(&text);
        let shown = with_counts(&trimmed.text);
        assert_eq!((&shown["region"], shown.get("next")), (&json!("east"), Some(&Value::Null)));
        let list = shown["hosts"].as_array().unwrap();
        let kept = list.len() - 3;
        assert!(trimmed.text.len() > 48_000, "it gets the room that stock DSH gives it");
        assert_eq!(list[..kept], hosts()["hosts"].as_array().unwrap()[..kept]);
        assert_eq!(list[kept..], [json!(3210 - kept), hosts()["hosts"][3210].clone(), json!(1789)]);

        let archive = trimmed.archive.unwrap();
        assert_eq!(serde_json::from_str::<Value>(&archive[archive.find('{').unwrap()..]).unwrap(), hosts());
        let (first, last) = trimmed.text.lines().find_map(gap).unwrap();
        let fetched: String = archive.lines().take(last).skip(first - 1).collect();
        assert!([kept, 3209].iter().all(|&at| fetched.contains(&format!("\"{}\"", name(at)))));
    }
}

#[test]
fn a_long_string_in_json_is_cut_and_counted() {
    let shown = Host::running("./get").checked(json!({"body": "字 ".repeat(60_000), "id": 7}).to_string()).text;
    let (start, rest) = shown.split_once("\n[").unwrap();
    let (count, rest) = rest.split_once(" characters omitted: lines ").unwrap();
    assert_eq!(start.chars().count() - r#"{"body":""#.len() + count.parse::<usize>().unwrap(), 120_000);
    assert!(rest.contains("]\n\",\"id\":7}\n"));
}

#[test]
fn an_error_after_json_or_in_the_middle_of_it_is_shown() {
    let pretty = serde_json::to_string_pretty(&hosts()).unwrap();
    let error = "[stderr]\ncurl: (18) transfer closed with 12 bytes remaining\n";
    for json in [&pretty, &pretty[..100_000]] {
        let shown = Host::running("curl api").checked(format!("{json}\n{error}[exit code: 1]")).text;
        assert!(shown.contains(error) && shown.contains(" items omitted: "), "{shown}");
    }
}

#[test]
fn a_comma_with_no_item_before_it_is_not_dropped_from_kept_text() {
    for start in ["[1,,2,", "[,1,", r#"[{,"a":1},"#] {
        for separator in ["", "\n"] {
            let text = format!("{start}{}0]", lines(9000, |at| format!("{{\"id\":{at}}},")).replace('\n', separator));
            let shown = Host::running("./get").checked(text).text;
            assert!(shown.starts_with(start) && shown.contains(" omitted: "), "{start} {}", &shown[..40]);
        }
    }
}

#[test]
fn a_listing_too_long_to_regroup_keeps_its_directories_with_counts() {
    let mut paths =
        lines(3000, |at| format!("./src/{}/{}_view_model.rs", ["api", "db", "ui/error"][at / 1000], name(at)));
    paths.insert_str(paths.find("./src/db").unwrap(), "find: './private': Permission denied\n");
    let shown = Host::running("find .").checked(paths).text;
    assert!(shown.contains("find: './private': Permission denied"));
    assert!(shown.contains(
        "[Entries under the largest directories:]\n[./src/ 3000 in lines 1-3001]\n[./src/api/ 1000 in lines 1-1000]\n\
         [./src/db/ 1000 in lines 1002-2001]\n[./src/ui/error/ 1000 in lines 2002-3001]\n[dsh-diet"
    ));
}

#[test]
fn other_forms_of_listing_are_counted_too() {
    let recursive = lines(6, |folder| format!("./part{folder}:\n{}", lines(1000, |at| name(at) + ".txt")));
    let windows = lines(5000, |at| format!("C:\\My App\\part{}\\{}.cs\r", at / 1000, name(at)));
    let sizes = lines(3000, |at| format!("4.0K\tlib/part{}/{}", at / 1000, name(at)));
    for (command, listing, counted) in [
        ("ls -R", recursive, "[./part1/ 1000 in lines 1004-2003]"),
        ("dir /s /b", windows, "[C:\\My App\\part1\\ 1000 in lines 1001-2000]"),
        ("du -a lib", sizes, "[lib/part1/ 1000 in lines 1001-2000]"),
    ] {
        let shown = Host::running(command).checked(listing).text;
        assert!(shown.contains(counted), "{shown}");
    }
}

#[test]
fn one_large_directory_keeps_a_long_start() {
    let listing = lines(1200, |at| format!("drwxr-xr-x 2 user user 4096 Jan  1 12:00 {}", name(at)));
    assert!(Host::running("ls -l").checked(&listing).text.starts_with(&listing[..9000]));
}

#[test]
fn a_diff_keeps_whole_hunks_and_names_every_file() {
    let hunk =
        |file: usize, at: usize| format!("@@ -{at},3 +{at},3 @@\n \n--- {} \n+++ {}\n end\n", name(file), name(at));
    for files in [90, 900] {
        let diff: String = (0..files)
            .map(|file| {
                let hunks: String = (1..=12).map(|at| hunk(file, at)).collect();
                format!("diff --git a/{0}.rs b/{0}.rs\nindex 1..2\n--- a/{0}.rs\n+++ b/{0}.rs\n{hunks}", name(file))
            })
            .collect();
        let trimmed = Host::running("git diff").checked(&diff);
        assert_eq!(trimmed.archive.as_ref(), Some(&diff));
        assert!((0..files).all(|file| trimmed.text.contains(&format!("{}.rs", name(file)))));
        let hunks: Vec<_> = trimmed.text.split("@@ -").skip(1).collect();
        assert!(hunks.len() > 40, "{}", trimmed.text);
        assert!(hunks.iter().all(|hunk| hunk.lines().nth(4) == Some(" end")));
    }
}

#[test]
fn source_text_keeps_both_ends_nearly_as_stock_does_and_the_definitions_between() {
    let function =
        |at| format!("pub fn {}() {{ \n{}}}\n\n", name(at), lines(12, |step| format!("    step({step}, {at});")));
    let source = lines(300, function);
    let trimmed = Host::running("cat src/lib.rs").checked(&source);
    assert_eq!(trimmed.archive.as_ref(), Some(&source));
    assert!(trimmed.text.starts_with(&source[..22_000]) && trimmed.text.contains(&source[source.len() - 22_000..]));
    assert!(trimmed.text.contains(&format!("\n[line 2401: pub fn {}() {{]\n", name(150))));
}

#[test]
fn binary_noise_becomes_one_line() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..200_000).map(|_| random.u8(..)).collect();
    let shown = Host::running("cat a.bin b").checked([&noise[..], b"\n[stderr]\ncat: b: No such file\n"].concat()).text;
    let shown: Vec<_> = shown.lines().collect();
    assert!(shown[0].contains(" lines of binary data omitted: 1-"), "{shown:?}");
    assert_eq!(shown[1..shown.len() - 1], ["[stderr]", "cat: b: No such file"]);
}

fn source(functions: usize) -> String {
    lines(functions, |at| {
        format!("def {}(error):\n{}", name(at), lines(8, |step| format!("    total = step({step}, {at})")))
    })
}

fn history(commits: usize) -> String {
    let change = |at| format!("diff --git a/{0}.py b/{0}.py\n--- a/{0}.py\n+++ b/{0}.py\n@@ -0,0 +1,40 @@\n", name(at));
    lines(commits, |at| {
        let added = lines(40, |line| format!("+line {line} of the change called {}", name(at)));
        format!(
            "commit {:012x}{at:028x}\nAuthor: A\nDate:   today\n\n    Add {}\n\n{}{added}",
            at + 1,
            name(at),
            change(at)
        )
    })
}

fn prose(paragraphs: usize) -> String {
    lines(paragraphs, |at| {
        format!("{}\n", format!("We saw an error when {} was paid twice in a row", name(at)).repeat(1 + at % 7))
    })
}

#[test]
fn what_the_call_was_for_stays_whole_up_to_stocks_limit() {
    let table = format!("NAME STATE AGE\n{}", lines(2200, |at| format!("{} Running {at}d", name(at))));
    let json = json!(hosts()["hosts"].as_array().unwrap()[..900]).to_string();
    for (command, text) in [
        ("cat a.py", source(180)),
        ("python show.py", source(180)),
        ("git log -p", history(26)),
        ("gh issue view 7 --comments", prose(210)),
        ("kubectl get pods", table),
        ("./hosts --json", json),
    ] {
        assert!((36_000..49_000).contains(&text.len()), "{command}: {}", text.len());
        assert_eq!(Host::running(command).checked(&text).archive, None, "{command}");
        assert!(Host::running(command).with(json!({"maxInlineChars": 32_000})).checked(&text).archive.is_some());
        assert!(Host { stock_chars: 8000, ..Host::running(command) }.checked(&text).archive.is_some());
    }
}

#[test]
fn a_history_keeps_every_commit_and_each_hunk_under_its_own() {
    for commits in [40, 300] {
        let shown = Host::running("git log -p").checked(history(commits)).text;
        for at in 0..commits {
            assert!(shown.contains(&format!("commit {:012x}", at + 1)) && shown.contains(&format!("Add {}", name(at))));
        }
        let mut subject = "";
        for line in shown.lines() {
            subject = line.strip_prefix("    Add ").unwrap_or(subject);
            assert!(!line.starts_with("+line") || line.ends_with(subject), "{line} is under {subject}");
        }
        assert!(shown.contains("+line 39 "));
    }
}

#[test]
fn a_long_file_shows_its_conflict_with_few_gaps() {
    let conflict = "<<<<<<< HEAD\n    rate = 19\n=======\n    rate = 20\n>>>>>>> tax\n";
    let shown = Host::running("cat a.py").checked([&source(300), conflict, &source(300)].concat()).text;
    assert!(shown.contains(conflict) && shown.matches(" omitted: ").count() == 2, "{shown}");
}

#[test]
fn long_prose_keeps_an_unbroken_start() {
    assert!(Host::running("gh issue view 7").checked(prose(600)).text.starts_with(&prose(600)[..20_000]));
}

#[test]
fn a_page_shows_its_text() {
    let rules = lines(1300, |at| format!(".{} > a {{ color: #{at:06}; margin: 0 auto }}", name(at)));
    let body =
        "<body><p class=\"a\">Refunds take <b>3</b> days if 1 < 2.</p><script>if (a<b) run('</p>')</script></body>";
    let page =
        format!("<!DOCTYPE html>\n<html><head><title>Help</title><STYLE>\n{rules}</style></head>\n{body}</html>\n");
    for page in [page.clone(), page.replace('\n', "")] {
        let shown = Host::running("curl -s help").checked(page).text;
        assert!(shown.contains(": Help]") && shown.contains(": Refunds take 3 days if 1 < 2.]"), "{shown}");
        assert!(shown.len() < 400);
    }
    assert!(Host::running("cat help.html").checked(&page).text.starts_with(&page[..9000]));
}

#[test]
fn a_search_of_one_long_line_shows_the_text_around_each_match() {
    let code = |from| (from..from + 2000).map(|at| format!("var {}=f({at},1);", name(at))).collect::<String>();
    let line = format!("1:{}a.retryLimit=5;{}if(n>retryLimit)stop();{}\n", code(0), code(2000), code(4000));
    let shown = Host::running("grep -n retryLimit app.min.js").checked(line).text;
    assert!(
        shown.contains("a.retryLimit=5;") && shown.contains("if(n>retryLimit)stop();") && shown.len() < 4000,
        "{shown}"
    );
}

#[test]
fn a_lockfile_keeps_its_root_and_no_marker_is_longer_than_what_it_hides() {
    let needs = |count| (0..count).map(|at| (name(at), json!("^1.0.0"))).collect::<Value>();
    let package = |at| json!({"version": "1.0.0", "integrity": name(at).repeat(14), "dependencies": needs(at % 3), "n": vec![7; 34]});
    let packages = (0..400).map(|at| (format!("node_modules/{}", name(at)), package(at)));
    let packages: Value = [(String::new(), json!({"dependencies": needs(40)}))].into_iter().chain(packages).collect();
    let trimmed = Host::running("cat package-lock.json").checked(format!("{:#}", json!({"packages": packages})));
    assert!(trimmed.text.contains(&format!("\"{}\": \"^1.0.0\"\n", name(39))));
    let rows: Vec<_> = trimmed.archive.as_ref().unwrap().lines().collect();
    for (line, (first, last)) in trimmed.text.lines().filter_map(|line| Some((line, gap(line)?))) {
        assert!(rows[first - 1..last].join("\n").len() >= line.len(), "{line}");
    }
}

#[test]
fn a_tree_keeps_its_headings_before_its_leaves() {
    let branch = |at| format!("+--- org.{0}:core:1.{at}\n|    \\--- org.{0}:base:2.0", name(at));
    let tree = lines(12, |part| format!("{}Classpath - Of a source set.\n{}", name(part), lines(95, branch)));
    let shown = Host::running("gradle dependencies").checked(tree).text;
    assert!((0..12).all(|part| shown.contains(&format!("{}Classpath - Of", name(part)))), "{shown}");
}

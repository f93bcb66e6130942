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
        assert_eq!(list[..32], hosts()["hosts"].as_array().unwrap()[..32]);
        assert_eq!(list[32..], [json!(3178), hosts()["hosts"][3210].clone(), json!(1789)]);

        let archive = trimmed.archive.unwrap();
        assert_eq!(serde_json::from_str::<Value>(&archive[archive.find('{').unwrap()..]).unwrap(), hosts());
        let (first, last) = trimmed.text.lines().find_map(gap).unwrap();
        let fetched: String = archive.lines().take(last).skip(first - 1).collect();
        assert!([32, 3209].iter().all(|&at| fetched.contains(&format!("\"{}\"", name(at)))));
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
fn a_listing_keeps_its_directories_with_counts() {
    let mut paths = lines(3000, |at| format!("./src/{}/{}.rs", ["api", "db", "ui/error"][at / 1000], name(at)));
    paths.insert_str(paths.find("./src/db").unwrap(), "find: './private': Permission denied\n");
    let shown = Host::running("find .").checked(paths).text;
    assert!(shown.contains("find: './private': Permission denied\n"));
    assert!(shown.contains(
        "[Entries under the largest directories:]\n[./src/ 3000 in lines 1-3001]\n[./src/api/ 1000 in lines 1-1000]\n\
         [./src/db/ 1000 in lines 1002-2001]\n[./src/ui/error/ 1000 in lines 2002-3001]\n[dsh-diet"
    ));
}

#[test]
fn other_forms_of_listing_are_counted_too() {
    let recursive = lines(4, |folder| format!("./part{folder}:\n{}", lines(1000, |at| name(at) + ".txt")));
    let windows = lines(3000, |at| format!("C:\\My App\\part{}\\{}.cs\r", at / 1000, name(at)));
    let sizes = lines(3000, |at| format!("4.0K\tlib/part{}/{}", at / 1000, name(at)));
    let hits = lines(3000, |at| format!("lib/part{}.js:{at}:  call({})", at / 1000, name(at)));
    for (command, listing, counted) in [
        ("ls -R", recursive, "[./part1/ 1000 in lines 1004-2003]"),
        ("dir /s /b", windows, "[C:\\My App\\part1\\ 1000 in lines 1001-2000]"),
        ("du -a lib", sizes, "[lib/part1/ 1000 in lines 1001-2000]"),
        ("grep -rn call lib", hits, "[lib/part1.js: 1000 in lines 1001-2000]"),
    ] {
        let shown = Host::running(command).checked(listing).text;
        assert!(shown.contains(counted), "{shown}");
    }
}

#[test]
fn one_large_directory_keeps_a_long_start() {
    let listing = lines(900, |at| format!("drwxr-xr-x 2 user user 4096 Jan  1 12:00 {}", name(at)));
    assert!(Host::running("ls -l").checked(&listing).text.starts_with(&listing[..9000]));
}

#[test]
fn a_diff_keeps_whole_hunks_and_names_every_file() {
    let hunk =
        |file: usize, at: usize| format!("@@ -{at},3 +{at},3 @@\n \n--- {} \n+++ {}\n end\n", name(file), name(at));
    for files in [60, 900] {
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
        assert!(hunks.len() > 40);
        assert!(hunks.iter().all(|hunk| hunk.lines().nth(4) == Some(" end")));
    }
}

#[test]
fn source_text_keeps_its_start_and_its_definitions_as_whole_lines() {
    let function =
        |at| format!("pub fn {}() {{ \n{}}}\n\n", name(at), lines(12, |step| format!("    step({step}, {at});")));
    let source = lines(300, function);
    let trimmed = Host::running("cat src/lib.rs").checked(&source);
    assert_eq!(trimmed.archive.as_ref(), Some(&source));
    assert!(trimmed.text.starts_with(&source[..9000]));
    assert!(trimmed.text.contains(&format!("\npub fn {}() {{ \n[", name(120))));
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

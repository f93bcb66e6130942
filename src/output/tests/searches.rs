//! Floods of search hits, and long listings.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use regex::Regex;
use serde_json::json;

use super::driver::Host;
use super::snapshots::snapshot_on;
use super::{lines, name, seeded};
use crate::text::tokens::estimate;

/// A file, and the number and the text of each hit in it.
type Hits = Vec<(String, Vec<(usize, String)>)>;

fn uses(count: usize) -> Vec<(usize, String)> {
    (0..count)
        .map(|at| (at * 7 + 3, format!("    total += baseFee({}, rates.{}) * weight", name(at), name(at + 1))))
        .collect()
}

fn project() -> Hits {
    let mut fees = uses(60);
    fees[45].1 = "export function baseFee(parcel, rate) {".into();
    let minified = format!("{0}baseFee(a,b){0}", "var a=f(1);".repeat(80));
    vec![
        ("node_modules/post/index.js".into(), uses(90)),
        ("dist/app.js".into(), vec![(1, minified.clone())]),
        ("src/fees.ts".into(), fees),
        ("src/标签/label.ts".into(), uses(2)),
        ("src/table.ts".into(), vec![(9, minified)]),
        ("src/cart.ts".into(), uses(90)),
    ]
}

fn under_headings(hits: &Hits, lead: &str, separator: &str) -> String {
    let file = |(path, hits): &(String, Vec<_>)| {
        format!(
            "{path}\n{}",
            lines(hits.len(), |at| {
                let (number, text): &(usize, String) = &hits[at];
                format!("{lead}{number}{separator}{text}")
            })
        )
    };
    hits.iter().map(file).collect::<Vec<_>>().join("\n")
}

fn with_paths(hits: &Hits) -> String {
    hits.iter()
        .flat_map(|(path, hits)| hits.iter().map(move |(number, text)| format!("{path}:{number}:{text}\n")))
        .collect()
}

fn grep() -> Host {
    Host { tool: "grep", ..Host::running("baseFee") }
}

const FOOTER: &str = "\n(Full grep result stored at: /tmp/spill/grep-results.txt. Use read with offset/limit.)";

/// Each hit that the model can tell of, as its file and its number.
fn rebuilt(shown: &str) -> BTreeSet<(String, usize)> {
    let marker = Regex::new(r"^\[(\d+) hits? omitted(?: in (.+))? at lines? ([\d ]+)\]$").unwrap();
    let hit = Regex::new(r"^(?:Line |(.+?\.\w+):)?(\d+):").unwrap();
    let (mut found, mut heading) = (BTreeSet::new(), "");
    for line in shown.lines() {
        let mut add = |path: Option<regex::Match>, number: &str| {
            assert!(found.insert((path.map_or(heading, |path| path.as_str()).to_owned(), number.parse().unwrap())));
        };
        if let Some(parts) = marker.captures(line) {
            assert_eq!(parts[3].split(' ').count().to_string(), parts[1]);
            parts[3].split(' ').for_each(|number| add(parts.get(2), number));
        } else if let Some(parts) = hit.captures(line) {
            add(parts.get(1), &parts[2]);
        } else {
            heading = line;
        }
    }
    found
}

#[test]
fn a_flood_keeps_own_files_definitions_and_files_with_few_hits() {
    let output = format!("Found 244 of 603 matches\n\n{}{FOOTER}", under_headings(&project(), "Line ", ": "));
    let shown = snapshot_on(&grep(), "flood", &output);
    assert!(estimate(&shown) <= 3100 && shown.starts_with("Found 244 of 603 matches\n") && shown.contains(FOOTER));
    assert!(
        shown.contains("Line 318: export function baseFee")
            && shown.contains("index.js\n[90 hits omitted at lines 3 10 ")
    );
    assert!(shown.contains(&under_headings(&project()[3..4].to_vec(), "Line ", ": ")));
    snapshot_on(&Host::running("grep -rn baseFee ."), "flood-in-a-shell", &with_paths(&project()));
}

#[test]
fn a_search_that_is_small_or_spared_is_not_touched() {
    let (small, flood) = (with_paths(&project()[1..5].to_vec()), with_paths(&project()));
    let is_whole = |host: Host, text: &str| host.checked(text).text == text;
    let shell = || Host::running("grep -rn baseFee .");
    assert!(is_whole(shell(), &small) && !is_whole(shell(), &flood));
    assert!(is_whole(Host { wants_text: true, ..shell() }, &flood));
    for settings in [json!({"trimOutput": false}), json!({"exemptTools": ["grep"]}), json!({"neverTrim": ["grep"]})] {
        assert!(is_whole(grep().with(settings), &flood));
    }
    assert!(is_whole(grep(), &format!("{flood}\n(The complete result could not be saved; narrow pattern.)")));
}

#[test]
fn lines_that_only_look_like_hits_keep_their_text() {
    let errors = lines(400, |at| format!("src/{}.py:{at}: error: Name \"total\" is not defined", name(at % 5)));
    let numbered = lines(600, |at| format!("{}:    total += fee({})", at + 1, name(at)));
    for (command, output) in
        [("mypy . | grep error", &errors), ("grep error a.log", &errors), ("grep -n '' a.py", &numbered)]
    {
        assert_eq!(&Host::running(command).checked(output).text, output, "{command}");
    }
}

#[test]
fn a_hit_stays_or_goes_with_its_context() {
    let passage = |at: usize| {
        let (path, number) = (format!("src/my-{}.py", name(at / 30)), at * 10 + 5);
        let line = |number, mark, text| format!("{path}{mark}{number}{mark}    {text}({at}) + a-1-b:2:c\n");
        [line(number - 1, '-', "before"), line(number, ':', "baseFee"), line(number + 1, '-', "after"), "--".into()]
            .concat()
    };
    let shown = Host::running("grep -rn -C1 baseFee src").checked(lines(120, passage)).text;
    let counts = ["before(", "baseFee(", "after("].map(|word| shown.matches(word).count());
    assert!(
        counts[0] > 20
            && counts == [counts[0]; 3]
            && rebuilt(&shown).iter().filter(|it| !it.0.contains(' ')).count() == 120,
        "{shown}"
    );
}

#[test]
fn where_the_numbers_do_not_fit_the_counts_do_and_a_marker_says_so() {
    let hits: Hits = (0..40).map(|at| (format!("{}/{}.js", ["src", "vendor"][at % 2], name(at)), uses(120))).collect();
    let shown = Host::running("rg -n baseFee").checked(with_paths(&hits)).text;
    assert!(hits.iter().all(|(path, _)| shown.contains(path)) && estimate(&shown) < 3600, "{shown}");
    assert!(shown.contains(&format!(" hits omitted in {}]", hits[39].0)), "{shown}");
    assert!(shown.contains("count is given.]\n[dsh-diet") && shown.contains(" in src/gubaba.js at lines "));
}

#[test]
fn a_listing_writes_each_folder_once() {
    let folder = |at: usize| ["cart", "购物 车", "mail\\outbox"][at / 40];
    let paths =
        lines(120, |at| format!("{:<80}", format!("C:\\Users\\li\\shop\\src\\{}\\{}.ts", folder(at), name(at))));
    let table = format!("\nFullName\n--------\n{paths}\n").replace('\n', "\r\n");
    let host = Host { tool: "pwsh", ..Host::running("Get-ChildItem -Recurse | Select-Object FullName | Format-Table") };
    assert!(snapshot_on(&host, "listing", &table).contains(&format!("\\购物 车\\\n  {}.ts\n", name(40))));
}

#[test]
fn a_listing_that_shows_more_than_paths_or_saves_little_stays() {
    let path = |at: usize| format!("./packages/shop/src/cart/{}.ts", name(at));
    for (command, listing) in [
        ("du -a", lines(300, |at| format!("4\t{}", path(at)))),
        ("find . -printf '%p %s\\n'", lines(300, |at| format!("{} {at}", path(at)))),
        ("grep -rc fee .", lines(100, |at| format!("{}:{at}", path(at)))),
        ("cat files.lst", lines(300, path)),
        ("find .", lines(20, path)),
        ("find .", lines(300, |at| format!("./{0}/{0}.ts", name(at)))),
    ] {
        assert_eq!(Host::running(command).checked(&listing).text, listing, "{command}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_file_and_every_line_number_can_be_rebuilt(counts in vec(1..40_usize, 20..30), form in 0..4_usize, newline in select(&["\n", "\r\n"][..])) {
        let folder = |at: usize| [["src/", "vendor/", "文档/"], ["C:\\my app\\", "node_modules\\", ""]][form / 3][at % 3];
        let hits: Hits = counts.iter().enumerate().map(|(at, &count)| (format!("{}{}.ts", folder(at), name(at)), uses(count))).collect();
        let (host, output) = match form {
            0 => (grep(), format!("Found 9 matches\n\n{}", under_headings(&hits, "Line ", ": "))),
            1 => (Host::running("rg -n --heading baseFee"), under_headings(&hits, "", ":")),
            2 => (Host::running("grep -rn baseFee"), with_paths(&hits)),
            _ => (Host { tool: "pwsh", ..Host::running("gci -r | Select-String baseFee") }, format!("\n{}\n", with_paths(&hits))),
        };
        let shown = host.checked(output.replace('\n', newline)).text;
        let all = hits.iter().flat_map(|(path, hits)| hits.iter().map(|&(number, _)| (path.clone(), number)));
        prop_assert!(estimate(&shown) <= 3200);
        prop_assert_eq!(rebuilt(&shown), all.collect());
    }

    #[test]
    fn every_path_can_be_rebuilt_in_its_order(runs in vec((0..6_usize, 1..30_usize), 20..30), separator in select(&["/", "\\"][..])) {
        let folders = ["", "packages/shop/src/", "packages/shop/src/cart/", "packages/邮件/templates/", "/usr/share/doc/shop/", "a/"];
        let run = |(at, &(folder, count)): (usize, &(usize, usize))| {
            let own = if at == 9 && folder > 0 { format!("{}\n", folders[folder]) } else { String::new() };
            own + &lines(count, |file| format!("{}{}.json", folders[folder], name(at * 30 + file).repeat(usize::from(file != 3))))
        };
        let listing = runs.iter().enumerate().map(run).collect::<String>().replace('/', separator);
        let shown = Host::running("git ls-files").checked(&listing).text;
        let (mut paths, mut folder) = (Vec::new(), "");
        for line in shown.lines().filter(|line| !line.starts_with("[dsh-diet")) {
            folder = if line.starts_with(' ') { folder } else { line };
            paths.push(line.strip_prefix("  ").map_or(line.to_owned(), |name| format!("{folder}{name}")));
        }
        // A folder's own line is an entry only where the listing had it.
        let is_file = |path: &&str| !path.ends_with(separator);
        prop_assert!(paths.iter().map(String::as_str).filter(is_file).eq(listing.lines().filter(is_file)));
    }
}

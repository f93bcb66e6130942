//! What holds for any output and any settings, tried on seeded mixtures of awkward text.

use fastrand::Rng;
use serde_json::{Value, json};

use super::driver::Host;
use super::name;

const CASES: u64 = 250;
const SCRAPS: &str = "\n|\n|\n\n\n|\r\n|\r|\x08| |\t|\x1b[31m|\x1b]8;;x\x07|\x1b|\x1b[|错误|🧪|é|\0|error: no|  at a.js:1\n|\
    ok |[stderr]\n|{|}|[|]|\"|,|:|12|@@ -1,2 +1,2 @@\n|diff --git a/x b/x\n|+|-|src/|\u{feff}";
const SWITCHES: &str =
    "normalize stripAnsi resolveCarriageReturns trimTrailingWhitespace collapseBlankRuns collapseRepeatedLines";

fn value(random: &mut Rng, depth: usize) -> Value {
    let count = random.usize(..[1, 4, 8, 60][depth]);
    match random.usize(..if depth == 0 { 2 } else { 2 + depth * 3 }) {
        0 => random.u32(..).into(),
        1 => "é \"🧪\\".repeat(random.usize(..12).pow(2)).into(),
        kind if kind % 2 == 0 => (0..count).map(|_| value(random, depth - 1)).collect(),
        _ => (0..count).map(|at| (name(at), value(random, depth - 1))).collect(),
    }
}

fn output(random: &mut Rng) -> String {
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    let mut text = match random.usize(..6) {
        0 => value(random, 3).to_string(),
        1 => format!("{:#}\n", value(random, 3)),
        2 => (0..200).map(|at| format!("a/{}/{}\n", at / 30, name(at))).collect(),
        3 => (0..99).map(|at| format!("diff --git a/{at} b/{at}\n@@ -1 +1,2 @@\n {}\n+\n", name(at))).collect(),
        _ => String::new(),
    };
    for _ in 0..random.usize(..8).pow(3) {
        let part: String = (0..random.usize(1..6)).map(|_| scraps[random.usize(..scraps.len())]).collect();
        text += &part.repeat(if random.usize(..12) == 0 { random.usize(..400) } else { 1 });
        text += &name(random.usize(..50))[..random.usize(..2) * 6];
    }
    text + if random.bool() { "\n[exit code: 1]" } else { "" }
}

fn host(random: &mut Rng) -> Host {
    let (head, tail, significant) = (random.usize(..600), random.usize(..600), random.usize(..2000));
    let mut settings = json!({
        "headChars": head, "tailChars": tail, "significantChars": significant,
        "maxInlineChars": head + tail + significant + 700 + random.usize(..2) * 500,
        "maxConsecutiveBlankLines": random.usize(..3), "repeatThreshold": random.usize(2..9),
        "repeatMinRunChars": random.usize(..200),
    });
    for switch in SWITCHES.split(' ') {
        settings[switch] = (random.usize(..5) > 0).into();
    }
    let tool = if random.usize(..4) == 0 { "web_fetch" } else { "bash" };
    Host { tool, ..Host::running(["make", "make", "cat a"][random.usize(..3)]).with(settings) }
}

fn for_each_case(mut check: impl FnMut(Host, &str)) {
    for seed in 0..CASES {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        check(host(&mut random), &output(&mut random));
    }
}

#[test]
fn off_is_off() {
    for_each_case(|host, text| {
        let every_rule = json!({"normalize": false, "collapseRepeatedLines": false, "maxInlineChars": 0});
        for settings in [json!({"enabled": false}), json!({"trimOutput": false}), every_rule] {
            let trimmed = host.clone().with(settings).trim(text);
            assert_eq!((&*trimmed.text, trimmed.archive), (text, None));
        }
    });
}

#[test]
fn the_same_text_gives_the_same_bytes_however_it_arrives() {
    for_each_case(|host, text| {
        let in_bits = Host { chunk_bytes: 1 + text.len() % 97, ..host.clone() };
        assert_eq!(in_bits.trim(text), host.trim(text));
    });
}

#[test]
fn every_omission_is_marked_and_what_stays_is_verbatim_smaller_and_stable() {
    let mut cuts = 0;
    for_each_case(|host, text| cuts += u64::from(host.checked(text).archive.is_some()));
    assert!(cuts > CASES / 4 && cuts < CASES * 7 / 8, "{cuts} cases were cut");
}

#[test]
fn the_archive_has_the_whole_text() {
    for_each_case(|mut host, text| {
        host.settings["normalize"] = false.into();
        if let Some(archive) = host.trim(text).archive {
            assert_eq!(archive.replace('\n', ""), text.trim_end_matches("[exit code: 1]").replace('\n', ""));
        }
    });
}

#[test]
fn no_budget_cuts_inside_a_character() {
    for text in [format!("x{}", "🧪".repeat(5000)), format!("x{}", "汉".repeat(9000))] {
        for budget in 790..810 {
            let settings =
                json!({"maxInlineChars": 4000, "headChars": budget, "tailChars": budget, "significantChars": 99});
            let trimmed = Host { chunk_bytes: budget, ..Host::running("make").with(settings) }.checked(&text);
            assert!(trimmed.text.chars().take(9).eq(text.chars().take(9)));
            assert_eq!(trimmed.archive.unwrap().replace('\n', ""), text);
        }
    }
}

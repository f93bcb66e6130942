//! A rare value among many rows is shown, and a gap is called similar only if it is.

use serde_json::json;

use super::driver::Host;
use super::{lines, name};

fn shown(text: &str) -> String {
    let trimmed = Host { stock_chars: 30_000, ..Host::running("./report") }.checked(text);
    assert!(trimmed.archive.is_some());
    trimmed.text
}

fn request(at: usize, status: usize) -> String {
    let (method, client) = (["GET", "POST"][at % 7 / 6], ["curl/8.1", "Mozilla/5.0 (X11; Linux)"][at % 2]);
    let time = format!("[09/Mar/2026:10:{:02}:{:02} +0000]", at / 60 % 60, at % 60);
    format!(
        "10.0.{}.{} - - {time} \"{method} /items/{at} HTTP/1.1\" {status} {} \"{client}\"",
        at % 5,
        at % 251,
        at * 7
    )
}

#[test]
fn a_rare_status_is_shown_however_long_the_log() {
    for rows in [700, 40_000] {
        let is_rare = |at| at == rows / 3 || at == rows / 2;
        let shown = shown(&lines(rows, |at| request(at, if is_rare(at) { 500 } else { 200 })));
        assert!([rows / 3, rows / 2].iter().all(|&at| shown.contains(&request(at, 500))), "{shown}");
        assert!(shown.len() < 8000, "{shown}");
    }
}

#[test]
fn a_rare_value_of_a_key_is_shown() {
    let items: Vec<_> =
        (0..900).map(|at| json!({"id": at, "path": name(at), "status": if at == 611 { 503 } else { 200 }})).collect();
    for text in [json!(items).to_string(), format!("{:#}", json!(items)), lines(900, |at| items[at].to_string())] {
        assert!(shown(&text).replace(' ', "").contains("\"status\":503"));
    }
}

#[test]
fn every_pod_that_is_not_ready_is_shown() {
    let pod = |at| format!("api-{}-x{at}   {}/1   Running   0   {}d", name(at), usize::from(at % 200 != 150), at % 90);
    assert_eq!(
        shown(&format!("NAME   READY   STATUS   RESTARTS   AGE\n{}", lines(900, pod))).matches(" 0/1 ").count(),
        4
    );
}

#[test]
fn the_first_value_that_is_no_number_is_shown() {
    for (from, separator) in [(600, " "), (1190, " "), (600, "=")] {
        let loss = |at| if at < from { format!("0.{}", 9000 - at) } else { "nan".into() };
        let shown = shown(&lines(1200, |at| format!("step {at} rate 0.001 loss{separator}{}", loss(at))));
        assert!(shown.contains(&format!("step {from} rate 0.001 loss{separator}nan\n")), "{shown}");
    }
}

#[test]
fn all_of_a_rare_kind_are_shown_or_counted() {
    let plan = |resources: usize| {
        lines(resources, |at| {
            let (fate, sign) = if at % 41 == 20 { ("destroyed", '-') } else { ("created", '+') };
            let settings = lines(5, |line| format!("      {sign} {} = \"{}\"", name(line), name(at + line)));
            format!(
                "  # bucket.{0} will be {fate}\n  {sign} resource \"bucket\" \"{0}\" {{\n{settings}    }}\n",
                name(at)
            )
        })
    };
    assert_eq!(shown(&plan(330)).matches("will be destroyed").count(), 8);
    let tight = Host::running("terraform plan").with(json!({"maxInlineChars": 2000})).checked(plan(1025)).text;
    let counts = regex::Regex::new(r"(\d+) with destroyed").unwrap();
    let counted: usize = counts.captures_iter(&tight).map(|count| count[1].parse::<usize>().unwrap()).sum();
    assert_eq!(counted + tight.matches("will be destroyed\n").count(), 25, "{tight}");
}

#[test]
fn a_gap_with_another_state_in_it_is_not_similar() {
    let shown = shown(&lines(3000, |at| format!("request {at} gave {}", if at % 4 == 0 { 500 } else { 200 })));
    assert!(!shown.contains("similar"), "{shown}");
}

#[test]
fn the_first_of_each_rare_value_comes_before_the_rest_of_any() {
    let status = |at| {
        if at == 1001 {
            503
        } else if at % 25 == 7 {
            404
        } else {
            200
        }
    };
    let rows = lines(3000, |at| request(at, status(at)));
    let shown = Host::running("./report").with(json!({"maxInlineChars": 4000})).checked(rows).text;
    assert!(shown.contains(&request(1001, 503)) && shown.contains(" with 404]"), "{shown}");
}

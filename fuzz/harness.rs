//! What the fuzz targets check. The core compiles this file as its module `fuzzing`, so that it can reach inside.

#[path = "../src/output/tests/driver.rs"]
pub mod driver;

use driver::Host;
use serde_json::json;

use crate::dsh::tools::Invocation;
use crate::{Engine, call};

/// Runs bytes through Output, under the checks of the property tests. `start` steers the text towards one parser, and
/// the first byte chooses the command and the switches.
pub fn output(start: &str, input: &[u8]) {
    let Some((&choices, bytes)) = input.split_first() else { return };
    let is_on = |bit: u8| choices >> bit & 1 == 0;
    let settings = json!({
        "maxInlineChars": 1200, "headChars": 50, "tailChars": 50, "significantChars": 400,
        "repeatThreshold": 2, "repeatMinRunChars": 0,
        "stripAnsi": is_on(0), "resolveCarriageReturns": is_on(1), "trimTrailingWhitespace": is_on(2),
    });
    let host = Host::running(if is_on(3) { "make" } else { "cat a.log" }).with(settings);
    let text = [start.as_bytes(), &bytes.repeat(if is_on(4) { 1 } else { 12 })].concat();
    assert_eq!(host.checked(&text), Host { chunk_bytes: 37, ..host }.trim(&text));
}

/// Any command line can be read, in either shell, and then decides how a result is trimmed.
pub fn command_line(command: &str) {
    for tool in ["bash", "pwsh"] {
        let arguments = json!({ "command": command });
        let invocation = Invocation::new(tool, &arguments);
        assert!(invocation.command_after_cd().is_none_or(|rest| command.contains(rest)));
        invocation.prints();
        let request =
            json!({ "settings": {}, "tool": tool, "command": command, "exitCode": 0, "output": "one\ntwo\n" });
        let preview = call(&mut Engine::default(), "previewOutput", &request.to_string(), &[]).unwrap();
        assert!(preview.json.contains(r"one\ntwo"), "a short result stays whole");
    }
}

/// Any file is either replayed or skipped with a reason.
pub fn session_log(file: &[u8]) {
    let (mut engine, absent) = (Engine::default(), json!({ "path": "" }));
    let request = json!({
        "forecast": { "period": { "now": 0, "utcOffset": 0 }, "settings": {}, "levels": ["lean"] },
        "ledger": { "totals": absent, "entries": absent },
        "lookups": { "prices": {}, "spills": {} },
    });
    call(&mut engine, "logHeader", "null", file).unwrap();
    call(&mut engine, "beginReplay", &request.to_string(), &[]).unwrap();
    let mut unread = file;
    while call(&mut engine, "replayLog", "null", unread).unwrap().json == "true" {
        unread = &[];
    }
    call(&mut engine, "finishReplay", "null", &[]).unwrap();
}

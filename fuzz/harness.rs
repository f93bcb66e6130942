//! Runs the fuzzer's bytes through the Output stage, under the checks of the property tests.

#[path = "../src/output/tests/driver.rs"]
pub mod driver;

use driver::Host;
// The driver names these from the root of its crate.
pub use dsh_diet::{dsh, ledger, output, settings};
use serde_json::json;

/// `start` steers the text towards one parser. The first byte chooses the command and the switches.
pub fn check(start: &str, input: &[u8]) {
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

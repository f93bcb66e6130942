//! Hostile text. `__test__/output/scan.test.js` tries the full sizes, under a cap on time and memory.

use super::driver::Host;

fn shown(bytes: impl AsRef<[u8]>) -> String {
    Host::running("make").checked(bytes).text
}

#[test]
fn one_endless_line_is_wrapped_and_its_error_is_found() {
    let line = format!("{0}Error: the disk is full {0}", "all is well, ".repeat(60_000));
    let trimmed = Host::running("make").checked(&line);
    assert!(trimmed.text.contains("Error: the disk is full"));
    assert_eq!(trimmed.archive.unwrap().replace('\n', ""), line);
}

#[test]
fn an_endless_progress_bar_leaves_its_last_state() {
    let redraws: String = (0..=100_000).map(|step| format!("\r\x1b[K{step} of 100000")).collect();
    assert_eq!(shown(format!("a\n{redraws}\r\nb\n")), "a\n100000 of 100000\nb\n");
}

#[test]
fn escapes_that_never_end_hide_nothing() {
    for start in ["\x1b]8;;", "\x1b["] {
        let text = format!("{start}{}\nerror: last\n", "1;".repeat(300_000));
        let trimmed = Host::running("make").checked(&text);
        assert!(trimmed.text.contains("error: last"));
        assert_eq!(trimmed.archive.unwrap().replace('\n', ""), text.replace('\n', ""));
    }
}

#[test]
fn json_nested_too_deep_is_cut_as_text() {
    assert!(shown("[".repeat(100_000) + &"]".repeat(100_000)).contains("]]]]\n[dsh-diet"));
    assert!(shown("{\"a\":\n".repeat(50_000) + "[\n" + &"{\"b\":\n[\n".repeat(50_000)).len() < 50_000);
}

#[test]
fn bytes_that_are_not_utf8_become_replacement_characters() {
    let bytewise = Host { chunk_bytes: 1, ..Host::running("make") };
    assert_eq!(bytewise.checked(b"caf\xE9 \xF0\x9F\xA7\xAA \xF0\x9F  \n\xE6").text, "caf� 🧪 �\n�");
}

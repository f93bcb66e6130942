//! Text goes without a marker only where it was plainly drawn over.

use proptest::prelude::*;

use super::driver::Host;
use super::{lines, name, seeded};

fn shown(text: impl AsRef<[u8]>) -> String {
    Host::running("make").checked(text).text
}

#[test]
fn lines_that_end_in_a_carriage_return_are_no_redraw() {
    for text in [
        "rows:\nalpha one\rbeta two\rend five",
        "building\rerror: no such file\rretrying\rdone\r",
        "1,10\r2,20\r3,30\r",
        "2024,10%\r2025,20%\r",
        "10:00:01 INFO at 10%\r10:00:02 ERROR lost\r10:00:03 INFO at 20%\r10:00:04 INFO at 30%\r",
        "cpu 45%\rcpu 99%\rcpu 12%\n",
    ] {
        assert_eq!(shown(text), text);
    }
}

#[test]
fn utf16_stays_as_it_is() {
    let bytes: Vec<_> = "NAME STATE\r\nDebian Running\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(shown(&bytes).as_bytes(), bytes);
}

#[test]
fn progress_and_erased_frames_leave_their_last_state() {
    for (output, expected) in [
        ("get 1/3\rget 2/3\rget 3/3\rput 1/3\rput 3/3\n", "get 3/3\rput 3/3\n"),
        ("\r⠋ Thinking\r⠙ Thinking\r⠹ Thinking\n", "⠹ Thinking\n"),
        ("one\r\x1b[Ktwo\x1b[2K\x1b[1Gthree\n", "three\n"),
        ("resolving a\r           \rdone\n", "done\n"),
        ("at 10%\rat 50%\rdisk full\rat 60%\rat 70%\n", "at 50%\rdisk full\rat 70%\n"),
    ] {
        assert_eq!(shown(output), expected);
    }
}

#[test]
fn a_move_to_the_right_parts_columns() {
    assert_eq!(
        shown("\x1b[1mPID\x1b[5CCPU\x1b[3CMEM\x1b[0m\n41\x1b[6C7\x1b[5C12\n"),
        "PID     CPU   MEM\n41      7     12\n"
    );
    assert_eq!(shown("a\x1b[4Gb\n"), "a  b\n");
    assert_eq!(shown("41\x1b[3;9H7\n"), "41\x1b[3;9H7\n");
}

#[test]
fn lines_that_the_cursor_went_back_to_leave_their_last_state() {
    let frame = |step: usize, erase: &str| lines(3, |task| format!("{erase}task {task}: {}", name(step)));
    for (up, erase) in
        [("\x1b[3A", "\x1b[2K"), ("\x1b[3A", ""), ("\x1b[3F\x1b[J", ""), (&"\x1b[1A\x1b[2K".repeat(3), "")]
    {
        let redraws: String = (1..60).map(|step| format!("{up}{}", frame(step, erase))).collect();
        assert_eq!(shown(format!("start\n{}{redraws}end\n", frame(0, ""))), format!("start\n{}end\n", frame(59, "")));
    }
    assert_eq!(shown("  Build the app\n\x1b[1A✔\n"), "  Build the app\r✔\n");
}

/// What may stand between two words without drawing one over the other.
const HARMLESS: [&str; 20] = [
    " ",
    ",",
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\r\r\n",
    "\n\n\n",
    "\0",
    "\r\0\n\0",
    "\x1b[31m",
    "\x1b[0m\x1b[K",
    "\x1b[3C",
    "\x1b[9G",
    "\x1b[2;5H",
    "\x1b[2J",
    "\x1b[?25l",
    "\x1b[1B",
    " 10% ",
    "错误",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cleaning_never_loses_text_that_was_not_drawn_over(between in prop::collection::vec(prop::sample::select(&HARMLESS[..]), 1..40)) {
        let words: Vec<_> = (0..between.len()).map(name).collect();
        let text: String = words.iter().zip(&between).flat_map(|(word, between)| [word, *between]).collect();
        let shown = Host::running("make").trim(&text).text;
        let mut rest = &*shown;
        for word in &words {
            prop_assert!(rest.contains(word), "{word} is not in {rest:?}");
            rest = &rest[rest.find(word).unwrap()..];
        }
    }
}

use crate::dsh::message::{BlockKind, Role};
use serde_json::json;

use super::chat::{Chat, lines, read_result, route};

fn chat() -> Chat {
    Chat::started(json!({"stripThink": false, "stripOldResults": false}))
}

#[test]
fn a_second_read_keeps_its_ends_and_points_at_the_first() {
    let mut chat = chat();
    let text = lines("file", 40);
    chat.read("/repo/a.txt", &text);
    let part: Vec<_> = text.lines().skip(9).take(20).collect();
    chat.tool(
        "read",
        json!({"file_path": "/repo/a.txt", "offset": 10}),
        &read_result("/repo/a.txt", &part.join("\n"), 10),
    );
    let request = chat.send();
    assert_eq!(request.results()[0], chat.logged().results()[0]);
    assert_eq!(
        request.last_result(),
        "<path>/repo/a.txt</path>\n<type>file</type>\n<content>\n\
         10: the file goes on with its line number 10\n\
         [18 lines omitted: same as read a.txt lines 11-28]\n\
         29: the file goes on with its line number 29\n\n(End of file)\n</content>"
    );
}

#[test]
fn files_with_one_name_are_told_apart_by_their_folder() {
    let mut chat = chat();
    chat.read("/repo/a/mod.rs", &lines("first", 20));
    chat.read("/repo/b/mod.rs", &lines("second", 20));
    chat.bash("cat b/mod.rs", &lines("second", 20));
    assert!(chat.send().last_result().contains("same as read b/mod.rs lines"));
}

#[test]
fn line_numbers_and_line_ends_make_no_difference() {
    for text in [lines("file", 30), lines("文件的内容", 30), lines("file", 30).replace('\n', "\r\n")] {
        let mut chat = chat();
        let numbered: String = text.split_inclusive('\n').zip(1..).map(|(line, n)| format!("{n:6}\t{line}")).collect();
        chat.bash("cat -n a.txt", &numbered);
        chat.bash("cat a.txt", &text);
        assert!(chat.send().last_result().contains("[28 lines omitted: same as bash `cat -n a.txt` lines 2-29]"));
    }
}

#[test]
fn numbers_that_cannot_be_counted_on_stay() {
    let mut chat = chat();
    let log = |start: usize| {
        lines("log", 30).lines().zip((start..).step_by(7)).map(|(line, n)| format!("{n}:{line}\n")).collect::<String>()
    };
    chat.bash("first", &log(100));
    chat.bash("second", &log(500));
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn a_change_of_indentation_is_shown() {
    let mut chat = chat();
    chat.read("a.py", &lines("code", 30));
    chat.read("a.py", &lines("code", 30).replace("the code", "    the code"));
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn text_that_the_model_wrote_counts_as_visible() {
    let mut chat = chat();
    chat.tool("write", json!({"file_path": "new.txt", "content": lines("draft", 30)}), "Created file");
    chat.read("new.txt", &lines("draft", 30));
    assert!(chat.send().last_result().contains("omitted: same as write new.txt]"));
}

#[test]
fn short_spans_stay() {
    let mut chat = chat();
    chat.bash("one", &lines("note", 4));
    chat.bash("two", &lines("note", 4));
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn a_whole_result_on_one_line_gets_a_pointer() {
    let mut chat = chat();
    let page = format!("{{\"hosts\": [{}]}}", "\"alpha\", ".repeat(100));
    chat.tool("web_fetch", json!({"url": "http://localhost/hosts"}), &page);
    chat.tool("web_fetch", json!({"url": "http://localhost/hosts"}), &page);
    assert!(
        chat.send()
            .last_result()
            .starts_with("[913 characters omitted: same as all of web_fetch http://localhost/hosts,")
    );
}

#[test]
fn an_identical_image_is_sent_once() {
    let mut chat = chat();
    for (path, attachment) in [("shot.png", "image:one"), ("logo.png", "image:two"), ("shot.png", "image:one")] {
        chat.tool("read_image", json!({ "file_path": path }), attachment);
    }
    let request = chat.send();
    assert_eq!(request.texts(Role::Tool, BlockKind::Image).len(), 2);
    assert_eq!(request.results(), ["[1 image omitted: same as the image of read_image shot.png]"]);
}

#[test]
fn a_line_that_read_differently_in_between_is_shown() {
    let original = lines("file", 40);
    let line = "the file goes on with its line number 20\n";
    for changed in [
        original.replace(line, "a changed line\n"),
        original.replace(line, &format!("{line}an added line\n")),
        original.replace(line, ""),
    ] {
        for by_shell in [false, true] {
            let mut chat = chat();
            chat.read("a.txt", &original);
            chat.read("a.txt", &changed);
            chat.idle(3);
            if by_shell {
                chat.bash("cat a.txt", &original)
            } else {
                chat.read("a.txt", &original)
            }
            let request = chat.send();
            assert!(request.last_result().contains(line) && request.last_result().contains("omitted"), "{request:#?}");
        }
    }
}

#[test]
fn an_edit_that_was_undone_is_shown_without_a_read_in_between() {
    let mut chat = chat();
    chat.read("a.txt", &lines("file", 40));
    chat.edit("a.txt", "number 20", "number twenty");
    chat.bash("git checkout a.txt", "");
    chat.read("a.txt", &lines("file", 40));
    assert!(chat.send().last_result().contains("20: the file goes on with its line number 20\n"));
}

#[test]
fn a_pointer_never_names_another_pointer() {
    let mut chat = chat();
    for command in ["first", "second", "third"] {
        chat.bash(command, &lines("output", 30));
    }
    assert!(chat.send().results()[1..].iter().all(|result| result.contains("same as bash first]")));
}

#[test]
fn asking_again_for_what_got_a_pointer_gets_it_in_full() {
    for in_one_turn in [true, false] {
        let mut chat = chat();
        for _ in 0..3 {
            chat.read("a.txt", &lines("file", 40));
            if !in_one_turn {
                chat.answer();
                chat.prompt("Again.");
            }
        }
        let request = chat.send();
        assert!(request.results()[1].contains("omitted"));
        assert_eq!(request.results()[2], request.results()[0]);
    }
}

#[test]
fn the_read_after_a_failed_edit_is_in_full() {
    let mut chat = chat();
    chat.read("/repo/a.txt", &lines("file", 40));
    chat.tool("edit", json!({"file_path": "a.txt", "old_string": "x", "new_string": "y"}), "Error: no match");
    chat.read("/repo/a.txt", &lines("file", 40));
    chat.read("/repo/a.txt", &lines("file", 40));
    let request = chat.send();
    assert_eq!(request.results()[2], request.results()[0]);
    assert!(request.last_result().contains("omitted"));
}

#[test]
fn a_failing_command_keeps_its_diagnostics_and_its_last_lines() {
    let mut chat = chat();
    let output = format!("{}Error: no such table\n{}[exit code: 1]", lines("setup", 30), lines("teardown", 30));
    chat.bash("make test", &output);
    chat.bash("make test", &output);
    let request = chat.send();
    assert_eq!(request.last_result().matches("omitted").count(), 2);
    assert!(request.last_result().contains("\nError: no such table\n"));
    assert!(request.last_result().ends_with(&output[output.len() - 200..]));
}

#[test]
fn a_repeated_crash_or_time_out_keeps_its_message() {
    for status in ["[killed by signal: SIGSEGV]", "[timed out after 500ms]"] {
        let mut chat = chat();
        let output = format!("{}fatal: the heap is corrupt\n{}{status}", lines("setup", 30), lines("dump", 30));
        (0..2).for_each(|_| chat.bash("./server", &output));
        let request = chat.send();
        assert!(request.last_result().contains("omitted") && request.last_result().contains("the heap is corrupt"));
    }
}

#[test]
fn a_read_of_another_archive_through_the_home_folder_arrives_whole() {
    let mut chat = chat();
    chat.bash("make", &lines("text", 40));
    chat.bash("cat ~/archive/*", &lines("text", 40));
    chat.read("~/kept/0123456789ab.txt", &lines("text", 40));
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn skills_and_reads_of_the_archive_arrive_whole() {
    let mut chat = chat();
    let text = lines("text", 40);
    chat.bash("cat notes", &text);
    chat.tool("skill", json!({"name": "notes"}), &text);
    chat.read(r"C:\Users\a\.dsh\dsh-diet\archive\0123456789ab.txt", &text);
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn the_first_copy_that_survives_a_compaction_expands() {
    let mut chat = chat();
    chat.read("a.txt", &lines("file", 40));
    chat.read("a.txt", &lines("file", 40));
    assert_ne!(chat.send(), chat.logged());
    chat.compact(2);
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn signed_history_keeps_what_was_first_sent_while_the_rule_was_off() {
    let mut chat = Chat::started(json!({"dedupeReads": false}));
    chat.route = route("openai", "gpt-5.5");
    chat.set("sweepProviders", vec!["deepseek-official"]);
    chat.bash("one", &lines("output", 30));
    chat.bash("two", &lines("output", 30));
    chat.bash("three", &lines("output", 30));
    chat.set("dedupeReads", true);
    let request = chat.send();
    assert!(request.extends(&chat.requests[2].0) && request.last_result().contains("omitted"));
    assert_eq!(chat.restarted().send(), request);
}

#[test]
fn only_an_edit_that_missed_its_text_calls_for_the_whole_file() {
    for (error, is_whole) in [
        ("Error: old_string was not found in \"a.py\"", true),
        ("Error: cannot edit \"a.py\": file changed since it was read — re-read the file, then retry", false),
        ("Error: old_string matched 2 times in \"a.py\"", false),
    ] {
        let mut chat = chat();
        chat.read("a.py", &lines("file", 60));
        chat.tool("edit", json!({"file_path": "a.py", "old_string": "bug", "new_string": "fix"}), error);
        chat.read("a.py", &lines("file", 60));
        assert_eq!(chat.send() == chat.logged(), is_whole, "{error}");
    }
}

#[test]
fn a_failure_keeps_its_message_although_a_pipe_hides_the_exit_code() {
    let report = format!("{}E   KeyError: 'from'\n{}1 failed in 0.1s\n", lines("frame", 12), lines("local", 12));
    let mut chat = chat();
    chat.bash("pytest test_a.py 2>&1 | tail -30", &report);
    chat.edit("a.py", "bug", "fix");
    chat.bash("pytest test_a.py 2>&1 | tail -30", &report);
    let request = chat.send();
    assert!(
        request.last_result().contains("E   KeyError: 'from'") && request.last_result().contains(" omitted: same as ")
    );
}

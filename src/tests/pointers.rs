//! A pointer has one meaning.

use crate::dsh::message::NestedCall;
use serde_json::json;

use super::chat::{Chat, lines, read_result};
use super::rebuild;

fn chat() -> Chat {
    Chat::started(json!({"stripThink": false, "stripOldResults": false}))
}

/// The last result, once every pointer in the request has been followed.
fn last_result(chat: &mut Chat) -> String {
    let request = chat.send();
    rebuild::check(chat, &request);
    request.last_result().into()
}

fn read_part(chat: &mut Chat, path: &str, text: &str, first: usize, count: usize) {
    let part: Vec<_> = text.lines().skip(first - 1).take(count).collect();
    let footer =
        format!("(Showing lines {first}-{} of 999. Use offset={} to continue.)", first + count - 1, first + count);
    let result = read_result(path, &part.join("\n"), first).replace("(End of file)", &footer);
    chat.tool("read", json!({"file_path": path, "offset": first, "limit": count}), &result);
}

#[test]
fn numbers_are_those_of_the_file_and_the_footer_stays() {
    let mut chat = chat();
    (0..2).for_each(|_| read_part(&mut chat, "/repo/a.js", &lines("file", 200), 100, 20));
    assert_eq!(
        last_result(&mut chat),
        "<path>/repo/a.js</path>\n<type>file</type>\n<content>\n100: the file goes on with its line number 100\n\
         [18 lines omitted: same as read a.js lines 101-118]\n119: the file goes on with its line number 119\n\n\
         (Showing lines 100-119 of 999. Use offset=120 to continue.)\n</content>"
    );
}

#[test]
fn a_target_that_shows_no_numbers_is_given_none() {
    let mut chat = chat();
    let text = lines("file", 1200);
    let tail: String = text.split_inclusive('\n').skip(1170).collect();
    chat.bash("cat big.py", &format!("{}[1160 lines omitted: 11-1170]\n{tail}", lines("file", 10)));
    chat.bash("tail -n 20 big.py", &text.split_inclusive('\n').skip(1180).collect::<String>());
    assert!(last_result(&mut chat).contains("\n[18 lines omitted: same as bash `cat big.py`]\n"));
}

#[test]
fn numbered_lines_never_point_at_output_without_numbers() {
    let mut chat = chat();
    let text = lines("file", 60);
    chat.bash("sed -n 1,60p a.py", &text);
    chat.read("a.py", &text);
    assert_eq!(chat.send(), chat.logged());
}

#[test]
fn a_diff_keeps_its_headers_and_a_few_lines_get_no_pointer() {
    let hunk =
        |at: usize| format!("@@ -{at},9 +{at},9 @@\n{}", lines(&format!("hunk {at}"), 3 + at).replace("the ", "+the "));
    let diff = format!("diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n{}{}{}", hunk(1), hunk(30), hunk(40));
    let mut chat = chat();
    chat.bash("git diff", &diff);
    chat.bash("git diff HEAD", &diff);
    let sent = last_result(&mut chat);
    assert!(sent.contains(&format!("--- a/a.py\n+++ b/a.py\n{}@@ -30,9", hunk(1))) && sent.contains("\n@@ -40,9"));
    assert_eq!(sent.matches(" omitted: same as ").count(), 2);
}

#[test]
fn of_several_edits_of_a_file_only_the_last_is_pointed_at() {
    let mut chat = chat();
    chat.edit("utils.py", "a", &lines("first", 20));
    chat.edit("utils.py", "b", &lines("second", 20));
    chat.bash("cat utils.py", &(lines("first", 20) + &lines("second", 20)));
    let sent = last_result(&mut chat);
    assert!(sent.contains(&lines("first", 20)) && sent.contains("omitted: same as the last edit utils.py]"), "{sent}");
}

#[test]
fn a_path_is_as_long_as_it_takes_to_tell_worktrees_apart() {
    let mut chat = chat();
    chat.read("/r/main/src/conf.yaml", &lines("first", 20));
    chat.read("/r/wt1/src/conf.yaml", &lines("first", 20).replace("number 9", "number nine"));
    chat.read("/r/wt2/src/conf.yaml", &lines("first", 20));
    assert!(last_result(&mut chat).contains("same as read main/src/conf.yaml lines 2-19]"));
}

#[test]
fn commands_that_start_alike_are_named_by_where_they_differ() {
    let command =
        |host: &str| format!("kubectl --context production --namespace payments get deployment {host} -o yaml");
    let output = |state: &str| format!("{}enabled: {state}\n{}", lines("head", 8), lines("tail", 8));
    let third = ["on", "off"].map(|state| {
        let mut chat = chat();
        chat.bash(&command("alpha"), &output("on"));
        chat.bash(&command("beta"), &output("off"));
        chat.bash(&command("gamma"), &output(state));
        last_result(&mut chat)
    });
    assert_ne!(third[0], third[1]);
    assert!(third[0].contains("`kubectl --context production --namespace…alpha -o yaml`]"), "{}", third[0]);
}

#[test]
fn two_reads_of_one_file_are_never_mixed_up() {
    let mut chat = chat();
    let before = lines("file", 90);
    let after = before.replace("number 40\n", &format!("number 40\n{}", lines("insert", 12)));
    chat.read("c.js", &before);
    chat.edit("c.js", "number 40\n", "number 40\nand more");
    read_part(&mut chat, "c.js", &after, 35, 30);
    chat.idle(3);
    chat.read("c.js", &after);
    let result = last_result(&mut chat);
    assert!(result.contains("same as the last read c.js lines ") && result.contains("same as read c.js]"), "{result}");
}

#[test]
fn a_result_that_flips_back_is_sent() {
    let status = |state: &str| format!("{{\"service\": \"{}\", \"state\": \"{state}\"}}", "payments ".repeat(60));
    let mut chat = chat();
    ["DOWN", "UP", "DOWN"].iter().for_each(|state| chat.bash("curl localhost/health", &status(state)));
    for colour in ["image:red", "image:green", "image:red"] {
        chat.tool("read_image", json!({"file_path": "shot.png"}), colour);
    }
    assert_eq!(chat.send(), chat.logged());
    chat.tool("read_image", json!({"file_path": "shot.png"}), "image:red");
    assert_eq!(last_result(&mut chat), "[1 image omitted: same as the image of the last read_image shot.png]");
}

#[test]
fn the_lines_on_either_side_can_be_found() {
    let mut chat = chat();
    let code = format!("\n}}\n{}  }}\n\n", lines("code", 20));
    chat.bash("first", &format!("one{code}two"));
    chat.bash("second", &format!("three{code}four"));
    let result = last_result(&mut chat);
    assert!(result.contains("number 1\n[18 lines omitted: same as bash first]\nthe code"), "{result}");
}

#[test]
fn a_marker_that_was_sent_is_not_written_and_its_text_comes_next() {
    let mut chat = chat();
    (0..2).for_each(|_| chat.bash("cat a.txt", &lines("file", 30)));
    let copied = json!({"file_path": "copy.txt", "content": last_result(&mut chat)});
    let check = |chat: &mut Chat, tool: &str, arguments: &serde_json::Value| {
        chat.sync();
        chat.session.check_call(&NestedCall { tool: tool.into(), arguments: arguments.to_string() })
    };
    let by_shell = json!({"command": format!("cat > copy.txt <<EOF\n{}EOF", last_result(&mut chat))});
    assert!(check(&mut chat, "bash", &by_shell).is_some());
    let never_sent = json!({"file_path": "notes.md", "content": "[7 lines omitted: same as read b.txt]"});
    assert_eq!(check(&mut chat, "write", &never_sent), None);
    let refusal = check(&mut chat, "write", &copied).unwrap();
    chat.tool("write", copied, &format!("Error: {refusal}"));
    chat.idle(5);
    chat.read("a.txt", &lines("file", 30));
    assert_eq!(last_result(&mut chat), read_result("a.txt", &lines("file", 30), 1));
}

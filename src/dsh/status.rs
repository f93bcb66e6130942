//! The lines that DSH adds to a command's output. They always stay, and those at the end stay at the end.

/// How a command ended if a status line starts so.
#[derive(Clone, Copy)]
enum Ending {
    Failed,
    /// The line may give an exit code, or a job's state.
    AsStated,
    Unknown,
}

/// Heads what a command printed to its standard error.
pub const STDERR: &str = "[stderr]";
const EXIT_CODE: &str = "[exit code: ";
const TRUNCATED: &str = "[output truncated; full output: ";
const DROPPED: &str = "[some output was dropped from memory; ";
const STARTS: [(&str, Ending); 19] = [
    (EXIT_CODE, Ending::AsStated),
    ("[killed by signal: ", Ending::Failed),
    ("[timed out after ", Ending::Failed),
    ("[stopped: ", Ending::Failed),
    ("[sandbox: ", Ending::Failed),
    ("[status: ", Ending::AsStated),
    (DROPPED, Ending::Unknown),
    ("[still running after ", Ending::Unknown),
    ("The command keeps running in the background.", Ending::Unknown),
    ("[Command timed out", Ending::Failed),
    ("[Command ", Ending::AsStated),
    ("[shell killed ", Ending::Failed),
    ("[shell ", Ending::AsStated),
    ("The persistent ", Ending::Unknown),
    ("(Content truncated. ", Ending::Unknown),
    ("[wait: ", Ending::Unknown),
    ("[session: ", Ending::AsStated),
    ("[lines: ", Ending::Unknown),
    ("[output truncated]", Ending::Unknown),
];
/// More status lines than DSH's tools put after one result.
const MAX_LINES: usize = 6;
/// Room for a status line that names a long path. A longer line is the command's own.
const MAX_LINE_BYTES: usize = 600;

fn read(line: &str) -> Option<Ending> {
    let &(_, ending) = STARTS.iter().find(|(start, _)| line.starts_with(start))?;
    (line.len() <= MAX_LINE_BYTES && !line.contains(char::is_control)).then_some(ending)
}

pub fn is_status(line: &str) -> bool {
    read(line).is_some()
}

/// A command's output as DSH's shells give it.
pub fn with_exit_code(output: String, code: i64) -> String {
    let newline = if output.is_empty() || output.ends_with('\n') { "" } else { "\n" };
    if code == 0 { output } else { format!("{output}{newline}{EXIT_CODE}{code}]") }
}

/// The status lines that `text` ends with.
pub fn ending(text: &str) -> &str {
    let lines = text.rsplit('\n').take(MAX_LINES).take_while(|line| is_status(line));
    let bytes: usize = lines.map(|line| line.len() + 1).sum();
    &text[text.len() - bytes.saturating_sub(1)..]
}

/// Whether the status lines at the end of `text` say that the command failed. To DSH that is no error.
pub fn reports_failure(text: &str) -> bool {
    ending(text.trim_end()).lines().any(|line| match read(line) {
        Some(Ending::Failed) => true,
        Some(Ending::AsStated) => {
            let code = line.split_once("code").map(|(_, rest)| rest.trim_start_matches([':', '=', ' ', '-']));
            code.is_some_and(|code| code.starts_with(|first| matches!(first, '1'..='9')))
                || ["[status: failed", "[status: killed"].iter().any(|start| line.starts_with(start))
        }
        Some(Ending::Unknown) | None => false,
    })
}

/// Whether DSH says with this line that it dropped a part of the output.
pub fn admits_loss(line: &str) -> bool {
    [DROPPED, TRUNCATED].iter().any(|start| line.starts_with(start))
}

/// Whether DSH's shell tools dropped the start of a stream of this result.
pub fn is_truncated(text: &str) -> bool {
    text.lines().skip(1).any(|line| line.starts_with(TRUNCATED))
}

/// Whether DSH put this line after a stream, or between two.
pub fn is_divider(line: &str) -> bool {
    line == STDERR || (line.starts_with(TRUNCATED) && line.len() <= MAX_LINE_BYTES)
}

#[cfg(test)]
mod tests {
    use super::reports_failure;

    #[test]
    fn every_way_in_which_a_command_ends_badly_is_a_failure() {
        for status in [
            "[exit code: 2]",
            "[exit code: -1073741819]",
            "[killed by signal: SIGSEGV]",
            "[timed out after 500ms]\n[exit code: 0]",
            "[status: completed, exit code: 2]",
            "[status: killed]",
            "[wait: session_exit]\n[session: exited code=2 signal=null]\n[output truncated]",
            "[Command finished with exit code 1]",
            "[shell exited: code 3]\nThe persistent bash shell was reset.",
        ] {
            assert!(reports_failure(&format!("output\n{status}")), "{status}");
        }
        for text in ["[exit code: 0]", "[status: completed, exit code: 0]", "[status: running]", "[exit code: 1]\nok"] {
            assert!(!reports_failure(text), "{text}");
        }
    }
}

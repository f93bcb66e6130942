//! The lines that DSH adds to a command's output. They always stay, and those at the end stay at the end.

const ENDINGS: [&str; 13] = [
    "[exit code: ",
    "[killed by signal: ",
    "[timed out after ",
    "[stopped: ",
    "[sandbox: ",
    "[status: ",
    "[some output was dropped from memory; ",
    "[still running after ",
    "The command keeps running in the background.",
    "[Command ",
    "[shell ",
    "The persistent ",
    "(Content truncated. ",
];
const MAX_LINES: usize = 6;
const MAX_LINE_BYTES: usize = 600;

/// The status lines that `text` ends with.
pub fn ending(text: &str) -> &str {
    let is_status = |line: &&str| {
        line.len() <= MAX_LINE_BYTES
            && ENDINGS.iter().any(|start| line.starts_with(start))
            && !line.contains(char::is_control)
    };
    let bytes: usize = text.rsplit('\n').take(MAX_LINES).take_while(is_status).map(|line| line.len() + 1).sum();
    &text[text.len() - bytes.saturating_sub(1)..]
}

/// Whether DSH put this line after a stream, or between two.
pub fn is_divider(line: &str) -> bool {
    line == "[stderr]" || (line.starts_with("[output truncated; full output: ") && line.len() <= MAX_LINE_BYTES)
}

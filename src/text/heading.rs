//! The line that another line stands under, so that neither is shown under a stranger's heading.

/// A heading that is further up is not looked for.
const MAX_DISTANCE: usize = 500;

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Such as `____ test_pay ____`, `=== FAILURES ===` or `==> a.log <==`.
fn is_ruled(line: &str) -> bool {
    let is_rule = |end: &str| end.len() >= 3 && end.bytes().all(|byte| b"_=-*#<>".contains(&byte));
    let mut words = line.split_whitespace();
    words.next().is_some_and(is_rule) && words.next_back().is_some_and(is_rule) && words.next().is_some()
}

/// The nearest line above that is less indented or, for a line at the margin, that is ruled.
pub fn above<'a>(line: impl Fn(usize) -> &'a str, at: usize) -> Option<usize> {
    let depth = indent(line(at));
    let is_heading = |&other: &usize| match depth {
        0 => is_ruled(line(other)),
        _ => indent(line(other)) < depth && !line(other).trim().is_empty(),
    };
    (at.saturating_sub(MAX_DISTANCE)..at).rfind(is_heading).filter(|_| !is_ruled(line(at)))
}

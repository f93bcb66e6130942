//! The line that another line stands under, so that neither is shown under a stranger's heading.

/// A heading that is further up is not looked for.
const MAX_DISTANCE: usize = 500;

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Such as `____ test_pay ____`, `=== FAILURES ===` or `==> a.log <==`.
pub fn is_ruled(line: &str) -> bool {
    let is_rule = |end: &str| end.len() >= 3 && end.bytes().all(|byte| b"_=-*#<>".contains(&byte));
    let mut words = line.split_whitespace();
    words.next().is_some_and(is_rule) && words.next_back().is_some_and(is_rule) && words.next().is_some()
}

/// Follows a text line by line. A line's heading is the nearest above that is less indented or, for a line at the
/// margin, that is ruled.
#[derive(Default)]
pub struct Headings {
    /// The indent and the place of each line that may still head others, outermost first.
    open: Vec<(usize, usize)>,
    ruled: Option<usize>,
}

impl Headings {
    /// Takes the line at `at`, and gives its heading.
    pub fn next(&mut self, at: usize, line: &str) -> Option<usize> {
        if line.trim().is_empty() {
            return None;
        }
        let depth = indent(line);
        self.open.truncate(self.open.partition_point(|&(other, _)| other < depth));
        let heading = if depth == 0 { self.ruled } else { self.open.last().map(|&(_, heading)| heading) };
        self.open.push((depth, at));
        if is_ruled(line) {
            self.ruled = Some(at);
            return None;
        }
        heading.filter(|heading| at - heading <= MAX_DISTANCE)
    }
}

/// The heading of one line.
pub fn above<'a>(line: impl Fn(usize) -> &'a str, at: usize) -> Option<usize> {
    let mut headings = Headings::default();
    (at.saturating_sub(MAX_DISTANCE)..=at).fold(None, |_, other| headings.next(other, line(other)))
}

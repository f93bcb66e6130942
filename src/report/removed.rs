//! Which parts of an archived output the model does not get. The markers name the lines, and the kept text is verbatim.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::marker::output::is_marker;
use crate::text::splice::Splice;

/// A gap that says `lines` before its numbers can end inside its last line.
static GAP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\[[^:]* omitted: (lines )?([0-9]+)(?:-([0-9]+))?").expect("the pattern is valid"));

struct Gap {
    first_line: usize,
    /// The first line on which kept text can go on.
    next_line: usize,
}

impl Gap {
    fn parse(marker: &str) -> Option<Self> {
        let found = GAP.captures(marker)?;
        let first_line = found[2].parse().ok()?;
        let last: usize = found.get(3).map_or(Some(first_line), |last| last.as_str().parse().ok())?;
        Some(Self { first_line, next_line: last.saturating_add(found.get(1).is_none().into()) })
    }
}

/// A text without its line breaks, since the archive wraps long lines.
struct Flat {
    bytes: Vec<u8>,
    /// Where each byte stands in the text.
    offsets: Vec<usize>,
}

impl Flat {
    fn of(text: &str, span: Range<usize>) -> Self {
        let (offsets, bytes) = span.map(|at| (at, text.as_bytes()[at])).filter(|&(_, byte)| !is_break(byte)).unzip();
        Self { bytes, offsets }
    }
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())..*end)).collect()
}

/// `archived` is the file from `first_line` on, `logged` the output as it was cut, and `swept` what was done to it since.
pub fn from_cut(archived: &str, first_line: usize, logged: &str, swept: &[Splice]) -> Vec<Splice> {
    let (flat, lines) = (Flat::of(archived, 0..archived.len()), line_spans(archived));
    let start_of = |line: usize| {
        let start = lines.get(line.saturating_sub(first_line)).map_or(archived.len(), |span| span.start);
        flat.offsets.partition_point(|&at| at < start)
    };
    let mut is_kept = vec![false; archived.len()];
    let mut keep = |span: Range<usize>, within: &mut Range<usize>| {
        let piece = Flat::of(logged, span);
        let found = memchr::memmem::find(flat.bytes.get(within.clone())?, &piece.bytes)? + within.start;
        for (&here, there) in flat.offsets[found..].iter().zip(&piece.offsets) {
            is_kept[here] = !swept.iter().any(|splice| (splice.start..splice.end).contains(there));
        }
        within.start = found + piece.bytes.len();
        Some(())
    };
    let marker = |span: &Range<usize>| Some(logged[span.clone()].trim_end()).filter(|line| is_marker(line));
    let mut start = 0;
    for part in line_spans(logged).split_inclusive(|span| marker(span).is_some()) {
        let closing = part.last().and_then(marker);
        let (run, gap) = (&part[..part.len() - usize::from(closing.is_some())], closing.and_then(Gap::parse));
        let end = gap.as_ref().map_or(flat.bytes.len(), |gap| start_of(gap.first_line.saturating_add(1)));
        let mut within = start..end;
        let whole = run.first().zip(run.last()).map(|(first, last)| first.start..last.end);
        // Only a part of the run may lie in what is shown of the file.
        if whole.and_then(|whole| keep(whole, &mut within)).is_none() {
            run.iter().for_each(|line| _ = keep(line.clone(), &mut within));
        }
        start = within.start.max(gap.map_or(0, |gap| start_of(gap.next_line)));
    }
    for (at, byte) in archived.bytes().enumerate().skip(1) {
        is_kept[at] |= is_break(byte) && is_kept[at - 1];
    }
    let runs = is_kept.chunk_by(|a, b| a == b).scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    runs.filter(|run| !is_kept[run.start]).map(|run| Splice::new(run, "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marker::output::{Span, gap, json_gap};

    fn removed<'a>(archived: &'a str, first_line: usize, logged: &str, swept: &[Splice]) -> Vec<(usize, &'a str)> {
        let spans = from_cut(archived, first_line, logged, swept);
        spans.iter().map(|span| (span.start, &archived[span.start..span.end])).collect()
    }

    #[test]
    fn of_two_equal_lines_the_one_in_the_gap_is_removed() {
        let logged = format!("甲\r\n{}\nsame\r\n", gap(Span { first: 2, last: 3 }));
        assert_eq!(removed("甲\r\nb\r\nsame\r\nsame\r\n", 1, &logged, &[]), [(5, "b\r\nsame\r\n")]);
    }

    #[test]
    fn a_gap_in_json_starts_and_ends_inside_a_wrapped_line() {
        let logged = format!("{{\"a\":[1,2,\n{}\n],\"b\":7}}\n", json_gap(3, "item", Span { first: 2, last: 3 }));
        assert_eq!(removed("{\"a\":[1,\n2,3,\n4,5],\"b\":7}\n", 1, &logged, &[]), [(11, "3,\n4,5")]);
    }

    #[test]
    fn a_part_of_the_file_is_placed_by_its_first_line_and_a_later_sweep_counts() {
        let logged = format!("x\n{}\nx\ny\nz\n", gap(Span { first: 2, last: 8 }));
        assert_eq!(removed("x\nx\ny\n", 8, &logged, &[]), [(0, "x\n")]);
        let sweep = Splice::new(0..logged.len() - 2, "");
        assert_eq!(removed("x\nx\ny\nz\n", 8, &logged, &[sweep]), [(0, "x\nx\ny\n")]);
    }
}

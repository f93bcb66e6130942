//! Which parts of an archived output the model does not get. The markers name the lines, and the kept text is verbatim.

use std::ops::Range;

use crate::marker::output::{is_marker, read_gap, read_quotation};
use crate::text::splice::Splice;

/// A word is looked for only this far after the one before, so that a chance match cannot skip the rest.
const NEAR_BYTES: usize = 4000;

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

/// A quotation's line in the file, and where its text stands in `logged`.
fn quoted(logged: &str, marker: Range<usize>) -> Option<(usize, Range<usize>)> {
    let line = logged[marker.clone()].trim_end();
    let (number, text) = read_quotation(line)?;
    let end = marker.start + line.len() - 1;
    Some((number, end - text.len()..end))
}

/// A page's text has lost its tags, and a listing's names their folder.
fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let pieces = text[span.clone()].split_inclusive([' ', '…']);
    let spans = pieces.scan(span.start, |end, piece| Some((std::mem::replace(end, *end + piece.len()), piece)));
    spans
        .map(|(start, piece)| start..start + piece.trim_end_matches([' ', '…', '\r', '\n']).len())
        .filter(|word| !word.is_empty())
}

fn keep_near(
    keep: &mut impl FnMut(Range<usize>, &mut Range<usize>) -> Option<()>,
    word: Range<usize>,
    within: &mut Range<usize>,
) {
    let mut near = within.start..within.end.min(within.start + NEAR_BYTES);
    keep(word, &mut near);
    within.start = near.start;
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())..*end)).collect()
}

/// `archived` is the file from `first_line` on, `logged` the output as it was cut, and `swept` what was done to it
/// since.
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
        let (run, gap) = (&part[..part.len() - usize::from(closing.is_some())], closing.and_then(read_gap));
        let end = gap.as_ref().map_or(flat.bytes.len(), |gap| start_of(gap.first_line.saturating_add(1)));
        let mut within = start..end;
        let whole = run.first().zip(run.last()).map(|(first, last)| first.start..last.end);
        // Only a part of the run may lie in what is shown of the file.
        if whole.and_then(|whole| keep(whole, &mut within)).is_none() {
            for line in run {
                if keep(line.clone(), &mut within).is_none() {
                    words(logged, line.clone()).for_each(|word| keep_near(&mut keep, word, &mut within));
                }
            }
        }
        if let Some((line, text)) = part.last().and_then(|span| quoted(logged, span.clone())) {
            let mut within = start_of(line)..flat.bytes.len();
            words(logged, text).for_each(|word| keep_near(&mut keep, word, &mut within));
        }
        start = within.start.max(gap.map_or(0, |gap| start_of(gap.next_line)));
    }
    for (at, byte) in archived.bytes().enumerate().skip(1) {
        is_kept[at] |= is_kept[at - 1] && (is_break(byte) || byte == b' ' && is_kept.get(at + 1) == Some(&true));
    }
    let runs = is_kept.chunk_by(|a, b| a == b).scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    runs.filter(|run| !is_kept[run.start]).map(|run| Splice::new(run, "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marker::output::{Span, gap, json_gap, quotation};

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
    fn what_a_marker_quotes_and_a_name_under_its_folder_are_not_removed() {
        let logged = format!("{}\n{}\n", gap(Span { first: 1, last: 2 }), quotation(2, "Prices rose today"));
        let page = "<div>\n<p>Prices <b>rose</b> today</p>\n";
        let tags: String = removed(page, 1, &logged, &[]).into_iter().map(|(_, text)| text).collect();
        assert_eq!(tags, "<div>\n<p> <b></b> </p>\n");
        assert_eq!(removed("src/a.rs\nsrc/b.rs\n", 1, "src/\n  a.rs\n  b.rs\n", &[]), [(9, "src/")]);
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

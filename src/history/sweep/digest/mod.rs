//! What stays of a swept result: its frame, its outcome, what it created, and an outline or the names that only it
//! holds.

mod created;
mod mentions;
mod outcome;

use std::ops::Range;

use crate::dsh::frame;
use crate::dsh::tools::{Prints, ToolKind};
use crate::history::conversation::call::Call;
use crate::marker::history::{self as marker, DigestGap, Whereabouts};
use crate::marker::output;
use crate::settings::Settings;
use crate::text::clip::{end_of, start_of};
use crate::text::labels::{self, LabelledLine};
use crate::text::names::{self, Vocabulary};
use crate::text::source;
use crate::text::splice::Splice;
pub use mentions::budget as name_budget;
use outcome::Ends;

/// Fewer bytes than this between two kept lines take no more room than a marker would.
const MIN_GAP_BYTES: usize = 40;

pub struct SweptResult<'a> {
    pub call: &'a Call,
    pub text: &'a str,
    pub failed: bool,
    pub whereabouts: Whereabouts<'a>,
    /// Lines that the model is working from.
    pub in_play: &'a [Range<usize>],
}

/// The runs of lines that go.
fn gaps(lines: &[LabelledLine], kept: &[bool]) -> Vec<Range<usize>> {
    let runs = kept.chunk_by(|a, b| a == b).scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    runs.filter(|run| !kept[run.start] && bytes(&lines[run.clone()]) >= MIN_GAP_BYTES).collect()
}

fn bytes(lines: &[LabelledLine]) -> usize {
    lines.iter().map(|line| line.raw.len() + 1).sum()
}

impl SweptResult<'_> {
    /// Empty if every line would stay. What the digest shows is added to `known`.
    pub fn write(&self, settings: &Settings, known: &mut Vocabulary) -> Vec<Splice> {
        let lines = labels::parse_all(self.text.trim_end_matches(['\r', '\n']), self.call.result_labels());
        let mut kept: Vec<_> = lines.iter().map(|line| self.always_stays(line)).collect();
        // The empty line above a footer is no line of the file, and would make a gap's count one too many.
        for at in 1..lines.len() {
            kept[at - 1] |= lines[at - 1].raw.is_empty() && frame::is_footer(lines[at].raw);
        }
        let mut own = (0..lines.len()).filter(|&at| !kept[at]);
        if let (Some(only), None, false) = (own.next(), own.next(), self.call.shows_files()) {
            return self.ends_of_line(&lines, only, settings);
        }
        let quoted = self.keep_outcome(&lines, settings, &mut kept);
        for part in self.in_play {
            kept.iter_mut().take(part.end).skip(part.start).for_each(|kept| *kept = true);
        }
        let is_listed = |line: &LabelledLine| line.label.is_none() && names::is_path(line.raw.trim());
        // Keep the paths that a search found even if the request names them elsewhere: that they matched is new.
        let mut nothing = Vocabulary::default();
        let paths_known = if self.call.is_search { &mut nothing } else { &mut *known };
        mentions::keep_new(&lines, &mut kept, paths_known, mentions::PATH_BYTES, is_listed);
        if self.call.shows_files() {
            let is_import = |line: &LabelledLine| names::is_import(line.body.trim());
            mentions::keep_new(&lines, &mut kept, known, name_budget(self.text), is_import);
        }
        let mut handles = self.handles(&lines, &quoted);
        handles.iter().for_each(|&(at, _)| kept[at] |= lines[at].raw.len() <= mentions::MAX_LISTED_LINE_BYTES);
        handles.retain(|&(at, _)| !kept[at]);
        self.mark(&lines, &gaps(&lines, &kept), &quoted, handles.into_iter().map(|(_, text)| text).collect(), known)
    }

    /// A tool's own line, or the notice that leads to the whole of an output that was cut.
    fn always_stays(&self, line: &LabelledLine) -> bool {
        frame::is_frame(line.raw)
            || matches!(self.whereabouts, Whereabouts::Notice) && output::archive_path(line.raw).is_some()
    }

    /// The handles of what the call created. Lines that only quote files are not searched for them.
    fn handles<'a>(&self, lines: &'a [LabelledLine<'a>], quoted: &[bool]) -> Vec<(usize, &'a str)> {
        let is_quotation = self.call.is_search
            || self.call.prints != Prints::Nothing && !self.call.may_report
            || source::is_largely_code(lines);
        created::handles(lines.iter().enumerate().filter(|&(at, _)| !is_quotation && !quoted[at]))
    }

    /// The declarations among the lines that go, each with its number in the file where that is known.
    fn outline(
        &self,
        lines: &[LabelledLine],
        gone: impl Iterator<Item = usize>,
        known: &mut Vocabulary,
    ) -> Vec<String> {
        if self.call.shown_file().is_none() {
            return Vec::new();
        }
        let is_from_line_1 = self.call.shows_whole_file() && !matches!(self.whereabouts, Whereabouts::Notice);
        let number = |at: usize| lines[at].number().or(is_from_line_1.then_some(at as u32 + 1));
        let mut budget = name_budget(self.text);
        let entries = gone.filter_map(|at| Some((number(at)?, names::declared(lines[at].body)?)));
        let fitting = entries.filter(|(_, name)| mentions::spend(&mut budget, name));
        fitting.inspect(|(_, name)| known.learn(name)).map(|(number, name)| format!("{number} {name}")).collect()
    }

    /// Keeps the lines that say how the call went, and gives those that only quote a file.
    fn keep_outcome(&self, lines: &[LabelledLine], settings: &Settings, kept: &mut [bool]) -> Vec<bool> {
        // The ends of a file or of a search say little, and the ends of a command's output say how it went.
        if !self.failed && (self.call.shows_files() || self.call.kind == ToolKind::Search) {
            return vec![true; lines.len()];
        }
        let quoted = outcome::in_diff(lines);
        outcome::keep_diff_headings(lines, &quoted, kept);
        outcome::keep(lines, &quoted, self.failed, self.ends(settings), kept);
        quoted
    }

    fn ends(&self, settings: &Settings) -> Ends {
        let (head, tail) = (settings.tool_head_chars, settings.tool_tail_chars);
        if self.call.starts_with_gist && !self.failed {
            Ends { head: head + tail, tail: 0 }
        } else {
            Ends { head, tail }
        }
    }

    /// The largest gap says where the text is, and lists the names.
    fn mark(
        &self,
        lines: &[LabelledLine],
        gaps: &[Range<usize>],
        quoted: &[bool],
        handles: Vec<&str>,
        known: &mut Vocabulary,
    ) -> Vec<Splice> {
        let Some(largest) = gaps.iter().rev().max_by_key(|&gap| bytes(&lines[gap.clone()])) else { return Vec::new() };
        let kept_starts = std::iter::once(0).chain(gaps.iter().map(|gap| gap.end));
        for (start, end) in kept_starts.zip(gaps.iter().map(|gap| gap.start).chain([lines.len()])) {
            lines[start..end].iter().for_each(|line| known.learn(line.raw));
        }
        let gone = || gaps.iter().flat_map(Range::clone);
        let outline = self.outline(lines, gone(), known);
        let hit_files =
            if self.call.is_search { mentions::hit_files(gone().map(|at| &lines[at]), known) } else { Vec::new() };
        let budget = if outline.is_empty() { name_budget(self.text) } else { 0 };
        let names = [handles, hit_files, mentions::of(gone().map(|at| &lines[at]), budget, known)].concat();
        let markers = gaps.iter().map(|range| {
            let errors = range.clone().filter(|&at| !quoted[at] && outcome::is_error(lines[at].raw)).count();
            let gap = DigestGap { lines: range.len(), errors, whereabouts: self.whereabouts };
            (range.clone(), if range == largest { gap.with_way_back(&outline, &names) } else { gap.plain() })
        });
        labels::splices(lines, markers)
    }

    fn ends_of_line(&self, lines: &[LabelledLine], at: usize, settings: &Settings) -> Vec<Splice> {
        let (line, start, Ends { head, tail }) = (lines[at].raw, bytes(&lines[..at]), self.ends(settings));
        let head = start_of(line, head).len();
        let gone = head..line.len() - end_of(&line[head..], tail).len();
        let mut handles: Vec<_> =
            self.handles(lines, &vec![false; lines.len()]).into_iter().map(|(_, text)| text).collect();
        handles.retain(|handle| !line[..gone.start].contains(handle) && !line[gone.end..].contains(handle));
        let marker = marker::characters_gap(line[gone.clone()].chars().count(), self.whereabouts, &handles);
        vec![Splice::new(start + gone.start..start + gone.end, marker)]
    }
}

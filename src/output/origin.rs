//! What is known of a result before its text is split: which steps printed it, and how they ended.

use super::clean::{self, Noise};
use super::kind::SectionKind;
use super::lines::reading::{self, LineReader};
use super::lines::routine::TestMarks;
use super::split::{self, MAX_STEPS};
use crate::dsh::shell::{Expected, ShellStep};
use crate::dsh::status;
use crate::error::PatternError;
use crate::settings::Settings;
use crate::text::clip::boundary_before;
use crate::text::signal::{self, Signal, Signals};

/// This much of a section's start decides its kind.
const SAMPLE_BYTES: usize = 64 << 10;

/// A part of a result that is of one kind.
pub struct SectionStart {
    /// The byte of the text at which it starts.
    pub start: usize,
    pub kind: SectionKind,
    pub step: ShellStep,
}

pub struct Origin {
    /// Never empty.
    steps: Vec<ShellStep>,
    pub labels: Vec<String>,
    pub has_failed: bool,
    pub noise: Noise,
    pub reader: LineReader,
}

impl Origin {
    /// `logged` is the result, or its two ends. Unless `is_exact`, no line of it will be quoted back byte for byte.
    pub fn new(
        settings: &Settings,
        mut steps: Vec<ShellStep>,
        logged: &str,
        is_exact: bool,
    ) -> Result<Self, PatternError> {
        let label =
            |step: &ShellStep| if let Expected::Label(label) = &step.expected { Some(label.clone()) } else { None };
        let labels: Vec<_> = steps.iter().filter_map(label).collect();
        if labels.len() == steps.len() || steps.len() > MAX_STEPS {
            let is_run = steps.iter().all(|step| step.expected.may_be_report());
            steps = vec![ShellStep::new(if is_run { Expected::Unknown } else { Expected::Answer })];
        }
        let plain = clean::without_controls(settings, &logged[..logged.len() - status::ending(logged).len()]);
        let marks = TestMarks::in_lines(plain.lines().map(reading::message));
        let reader = LineReader { signals: Signals::new(&settings.significant_pattern)?, marks };
        let has_failed = status::reports_failure(logged);
        let mut origin = Self { steps, labels, has_failed, noise: Noise::None, reader };
        origin.labels.truncate(MAX_STEPS);
        origin.noise = origin.noise(&plain, is_exact);
        Ok(origin)
    }

    fn printing(&self) -> impl Iterator<Item = &ShellStep> {
        self.steps.iter().filter(|step| !matches!(step.expected, Expected::Label(_)))
    }

    fn may_have_report(&self) -> bool {
        self.printing().any(|step| step.expected.may_be_report())
    }

    pub fn is_all_runs(&self) -> bool {
        self.printing().all(|step| step.expected.may_be_report())
    }

    fn has_several_steps(&self) -> bool {
        self.printing().nth(1).is_some() && self.printing().any(|step| step.expected != Expected::Work)
    }

    pub fn wants_warnings(&self) -> bool {
        self.steps.iter().any(|step| step.lints)
    }

    fn noise(&self, plain: &str, is_exact: bool) -> Noise {
        let quotes_files =
            |step: &ShellStep| matches!(step.expected, Expected::Diff | Expected::Hits) || step.expected.is_file_text();
        let is_known = self.printing().all(|step| matches!(step.expected, Expected::Work | Expected::Paths));
        let has_trouble = self.has_failed || plain.lines().any(|line| signal::of(line) == Signal::Failure);
        let is_own = |line: &&str| line.ends_with('\n') && !status::is_divider(line.trim_end());
        let is_all_crlf = plain.split_inclusive('\n').filter(is_own).all(|line| line.ends_with("\r\n"));
        if is_exact && self.printing().any(quotes_files) {
            Noise::None
        } else if is_known && !has_trouble {
            Noise::Spacing
        } else if is_all_crlf && has_trouble && (is_known || self.is_all_runs()) {
            Noise::LineEnds
        } else {
            Noise::Controls
        }
    }

    /// The parts of a text, or of its start unless `is_whole`. The last one goes on to the end.
    pub fn parts(&self, text: &str, is_whole: bool) -> Vec<SectionStart> {
        let mut line_starts =
            text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
        let stderr = line_starts.find(|(_, line)| line.trim_end() == status::STDERR).map(|(start, _)| start);
        let stdout = &text[..stderr.unwrap_or(text.len())];
        let mut starts =
            if self.has_several_steps() { split::split(stdout, &self.steps, self.reader.marks) } else { Vec::new() };
        let first = self.steps.iter().position(|step| !matches!(step.expected, Expected::Label(_))).unwrap_or(0);
        starts.extend((starts.is_empty() && !stdout.is_empty()).then_some((0, first)));
        // The rounds of a loop over files are one text.
        starts.dedup_by(|next, last| next.1 == last.1 && !self.steps[last.1].expected.may_be_report());

        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([stdout.len()]);
        let mut parts: Vec<_> = starts
            .iter()
            .zip(ends)
            .map(|(&(start, at), end)| self.part(text, start..end, self.steps[at].clone()))
            .collect();
        if let Some(start) = stderr {
            let has_plan = self.steps.iter().any(|step| step.expected == Expected::Plan);
            let is_run = !has_plan;
            parts.push(self.part(
                text,
                start..text.len(),
                ShellStep::new(if is_run { Expected::Unknown } else { Expected::Answer }),
            ));
        } else if let (Some(last), Some(&(_, at)), false) = (parts.last_mut(), starts.last(), is_whole) {
            // What a later step was asked for lies somewhere in the rest, so that keeps its ends as on stock DSH.
            let is_asked_for =
                |step: &ShellStep| !step.expected.may_be_report() && !matches!(step.expected, Expected::Label(_));
            if self.steps[at + 1..].iter().any(is_asked_for) {
                last.kind = SectionKind::Text;
            }
        }
        // Reports that follow each other share one budget.
        parts.dedup_by(|next, last| {
            let is_one = next.kind.is_report() && last.kind.is_report();
            if is_one && next.kind == SectionKind::FailedJob {
                last.kind = next.kind;
            }
            is_one
        });
        parts
    }

    fn part(&self, text: &str, span: std::ops::Range<usize>, step: ShellStep) -> SectionStart {
        let section = &text[span.clone()];
        let sample = &section[..boundary_before(section, SAMPLE_BYTES)];
        let kind = SectionKind::of(sample, &step, self.has_failed, &self.reader);
        // A report that could not be told from what was asked for must not decide the kind of both.
        let may_be_mixed = !step.expected.may_be_report() && self.may_have_report() && !kind.is_wanted();
        SectionStart { start: span.start, kind: if may_be_mixed { SectionKind::Text } else { kind }, step }
    }
}

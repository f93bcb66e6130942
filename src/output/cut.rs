//! The pass that leaves lines out. It hands each row to its section, and shares the room between the sections.

use std::collections::VecDeque;

use serde::Deserialize;
use ts_rs::TS;

use super::call::Limits;
use super::clean::{CleanLine, End};
use super::excerpt::Budget;
use super::kind::SectionKind;
use super::origin::{Origin, SectionStart};
use super::rows::Rows;
use super::section::Section;
use crate::dsh::shell::{Expected, ShellStep};
use crate::dsh::status;
use crate::marker::output as marker;
use crate::text::clip::chars;

/// However much else was asked for, reports keep this part of the room, since one of them may explain a failure.
const LEAST_REPORTS_DIVISOR: usize = 8;

/// Where the host stored the text.
#[derive(Deserialize, TS)]
pub struct StoredOutput {
    pub file: String,
    /// The output byte for byte, if `file` differs from it by more than cleaning.
    #[ts(optional)]
    pub unwrapped: Option<String>,
}

pub struct Cut {
    budget: Budget,
    limits: Limits,
    /// The parts that have not begun, each with the number of lines before it.
    coming: VecDeque<(usize, SectionStart)>,
    sections: Vec<Section>,
    rows: Rows,
    lines: usize,
    /// Whether DSH says that it dropped some of the output.
    has_loss: bool,
}

impl Cut {
    pub fn new(parts: VecDeque<(usize, SectionStart)>, budget: Budget, limits: Limits) -> Self {
        Self { budget, limits, coming: parts, sections: Vec::new(), rows: Rows::default(), lines: 0, has_loss: false }
    }

    pub fn push(&mut self, line: CleanLine, origin: &Origin, file: &mut Vec<u8>) {
        let starts_late_stderr =
            || line.text == status::STDERR && self.sections.last().is_some_and(|it| it.kind.is_wanted());
        let next = match self.coming.front() {
            Some(&(start, _)) if start == self.lines => self.coming.pop_front().map(|(_, part)| (part.kind, part.step)),
            None if starts_late_stderr() => Some((SectionKind::Log, ShellStep::new(Expected::Unknown))),
            _ => None,
        };
        if let Some((kind, step)) = next {
            self.sections.push(Section::new(kind, &step, self.rows.count + 1, self.budget, self.limits.whole));
        }
        self.lines += usize::from(line.end != End::More);
        self.has_loss |= status::admits_loss(line.text);
        let section = self.sections.last_mut().expect("the first part starts at the first line");
        self.rows.push(line, file, |row| section.push(row, origin));
    }

    /// Whether the archive file is other than the text so far.
    pub fn has_altered(&self) -> bool {
        self.rows.difference.is_some()
    }

    pub fn has_report(&self) -> bool {
        self.sections.iter().any(|section| section.kind.is_report())
    }

    pub fn has_long_report(&self) -> bool {
        self.sections.iter().any(|section| section.kind.is_report() && section.chars() > self.limits.report)
    }

    pub fn render(mut self, origin: &Origin, files: &StoredOutput, status: &str) -> String {
        self.sections.iter_mut().for_each(Section::end);
        let is_all = !self.has_loss && !status.lines().any(status::admits_loss);
        let exact = files.unwrapped.as_deref().zip(self.rows.difference);
        let notice = marker::notice(self.rows.count, is_all, &files.file, exact);
        let ending = if status.is_empty() { notice } else { format!("{notice}\n{status}") };
        self.body(origin, self.limits.whole.saturating_sub(chars(&ending))) + &ending
    }

    /// All that comes before the notice. Reports are shortened first, and the rest is cut only if it still does not
    /// fit.
    pub fn body(&self, origin: &Origin, room: usize) -> String {
        let sections = &self.sections;
        let mut texts: Vec<_> = sections.iter().map(|section| self.shortened(section, origin)).collect();
        let length = |text: &Option<String>| text.as_deref().map_or(usize::MAX, chars);
        let (reports, others): (Vec<_>, Vec<_>) = (0..sections.len()).partition(|&at| sections[at].kind.is_report());
        let wanted = others.iter().fold(0, |sum: usize, &at| sum.saturating_add(length(&texts[at])));
        // The shortest come first, and leave what they do not need of an equal share to the longer ones.
        let mut share = |mut order: Vec<usize>, room: usize| {
            order.sort_by_key(|&at| length(&texts[at]));
            let mut spent = 0;
            for (done, &at) in order.iter().enumerate() {
                let share = room.saturating_sub(spent) / (order.len() - done);
                if length(&texts[at]) > share {
                    texts[at] = Some(sections[at].cut(origin, self.budget, share.min(self.limits.cut)));
                }
                spent += length(&texts[at]);
            }
            spent
        };
        let spent = share(reports, room.saturating_sub(wanted).max(room / LEAST_REPORTS_DIVISOR));
        share(others, room.saturating_sub(spent));
        texts.into_iter().flatten().collect()
    }

    /// A section's text as it would be if the result held nothing else. None if it would be past the limit.
    fn shortened(&self, section: &Section, origin: &Origin) -> Option<String> {
        let Limits { report, failed_job, fold, .. } = self.limits;
        let length = section.chars();
        if !section.kind.is_report() || length <= fold.min(report) {
            return section.condensed().or_else(|| section.whole().map(str::to_owned));
        }
        // Most of a failed job's log is of the steps that went well.
        let most = if section.kind == SectionKind::FailedJob { failed_job.min(report) } else { report };
        let folded = section
            .folded(origin)
            .filter(|(text, has_repeats)| chars(text) <= most && (length <= report || *has_repeats));
        Some(folded.map_or_else(|| section.cut(origin, self.budget, report), |(text, _)| text))
    }
}

//! Chooses the lines of a report, or of many rows, that explain it.
//!
//! A short report loses only what is `needless`, and its repeated `failures`. Of a long one, `worth` weighs each line,
//! and `select` chooses the lines with the most worth that fit the budget.

pub mod failures;
mod needless;
mod select;
mod worth;

use super::excerpt::{self, Budget, Excerpt};
use super::lines::gaps::{Gap, Gaps};
use super::lines::reading::LogLine;
use crate::text::clip::chars;
use crate::text::signal::Signal;
use failures::Repeated;

/// The part of a budget that the names of repeated failures may take.
const NAMES_DIVISOR: usize = 4;

pub struct WorkReport<'a> {
    pub lines: &'a [LogLine<'a>],
    /// False where another rule answers for some rows of the section.
    pub has_all_rows: bool,
    pub has_failed: bool,
    pub wants_warnings: bool,
}

impl WorkReport<'_> {
    /// All but the needless lines, and whether any failure was repeated.
    pub fn folded(&self) -> (Vec<Excerpt>, bool) {
        let repeated = failures::repeated(self.lines, true, usize::MAX);
        let has_repeats = !repeated.is_empty();
        let excerpts = self.beside(repeated, |rest, _| {
            let kept: Vec<_> = rest.needless().into_iter().map(|is_needless| !is_needless).collect();
            rest.excerpts(&kept, false)
        });
        (excerpts, has_repeats)
    }

    /// Where a report shows a failure, that is the news. In rows of one form, a rare value is news too.
    pub fn cut(&self, budget: Budget, are_rows: bool) -> Vec<Excerpt> {
        let mut repeated = failures::repeated(self.lines, false, budget.significant / NAMES_DIVISOR);
        // Scattered repeats each take a marker, and then choosing among all lines does better.
        if repeated.iter().map(|it| chars(&it.excerpt.text)).sum::<usize>() > budget.significant / 2 {
            repeated.clear();
        }
        self.beside(repeated, |rest, taken| {
            let is_sound_build = self.is_sound_build();
            let values_matter = !(is_sound_build || !are_rows && self.has_trouble());
            let needless = rest.needless();
            let worth = worth::of(rest.lines, &needless, worth::Setting { values_matter, is_sound_build });
            let budget = Budget { significant: budget.significant - taken, ..budget };
            rest.excerpts(&select::choose(rest.lines, &worth, &needless, budget), values_matter)
        })
    }

    /// The markers of repeated failures, and what `choose` makes of the other lines, given the size of those markers.
    fn beside(&self, repeated: Vec<Repeated>, choose: impl Fn(&WorkReport, usize) -> Vec<Excerpt>) -> Vec<Excerpt> {
        let mut is_repeated = vec![false; self.lines.len()];
        repeated.iter().for_each(|it| is_repeated[it.lines.clone()].fill(true));
        let rest: Vec<_> = self.lines.iter().zip(is_repeated).filter(|(_, is)| !is).map(|(line, _)| *line).collect();
        let rest = WorkReport { lines: &rest, has_all_rows: self.has_all_rows && repeated.is_empty(), ..*self };
        let mut excerpts: Vec<_> = repeated.into_iter().map(|it| it.excerpt).collect();
        excerpts.extend(choose(&rest, excerpt::size(&excerpts)));
        excerpts
    }

    fn excerpts(&self, kept: &[bool], counts_odd_lines: bool) -> Vec<Excerpt> {
        let Self { lines, has_all_rows, .. } = *self;
        Gaps { lines, has_all_rows, counts_diagnostics: true, counts_odd_lines }
            .excerpts(kept, |gap: &Gap| gap.marker())
    }

    fn has_trouble(&self) -> bool {
        self.has_failed || self.lines.iter().any(|line| line.signal == Signal::Failure)
    }

    fn is_sound_build(&self) -> bool {
        !self.has_trouble() && !self.wants_warnings && needless::is_build(self.lines)
    }

    fn needless(&self) -> Vec<bool> {
        let mut is_needless = needless::routine_runs(self.lines);
        if self.is_sound_build() {
            needless::mark_further_warnings(self.lines, &mut is_needless);
        }
        is_needless
    }
}

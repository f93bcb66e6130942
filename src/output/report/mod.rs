//! Chooses the lines of a report, or of many rows, that explain it.
//!
//! A short report loses only what is `needless`. Of a long one, `worth` weighs each line, and `select` buys the most
//! worth for the budget.

mod needless;
mod select;
mod worth;

use super::excerpt::{Budget, Excerpt};
use super::lines::gaps::{Gap, Gaps};
use super::lines::reading::LogLine;
use crate::text::signal::Signal;

pub struct Report<'a> {
    pub lines: &'a [LogLine<'a>],
    /// False where another rule answers for some rows of the section.
    pub has_all_rows: bool,
    pub has_failed: bool,
    pub wants_warnings: bool,
}

impl Report<'_> {
    /// All but the needless lines.
    pub fn folded(&self) -> Vec<Excerpt> {
        let kept: Vec<_> = self.needless().into_iter().map(|is_needless| !is_needless).collect();
        self.excerpts(&kept, false)
    }

    /// Where a report shows a failure, that is the news. In rows of one form, a rare value is news too.
    pub fn cut(&self, budget: Budget, are_rows: bool) -> Vec<Excerpt> {
        let is_sound_build = self.is_sound_build();
        let values_matter = !(is_sound_build || !are_rows && self.has_trouble());
        let needless = self.needless();
        let worth = worth::of(self.lines, &needless, worth::Setting { values_matter, is_sound_build });
        self.excerpts(&select::choose(self.lines, &worth, &needless, budget), values_matter)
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

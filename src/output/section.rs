//! One section of a result. It takes its rows as they stream by, and afterwards gives its text for a given room.

use super::excerpt::{self, Budget, Excerpt};
use super::kind::SectionKind;
use super::lines::pool::Pool;
use super::lines::reading::LogLine;
use super::origin::Origin;
use super::report::WorkReport;
use super::rows::Row;
use super::search::hits::Hits;
use super::search::thin;
use super::wanted::diff::Diff;
use super::wanted::document::Document;
use super::wanted::folders;
use super::wanted::json::Json;
use super::wanted::listing::Listing;
use super::wanted::page::Page;
use crate::dsh::shell::{Expected, ShellStep};
use crate::marker::output::Span;
use crate::text::clip::chars;

/// The part of the room for the counts of a listing's directories.
const COUNTS_DIVISOR: usize = 10;
/// The part of the room for lines beside JSON or a diff, such as an error after it.
const STRAY_DIVISOR: usize = 3;

/// A listing of up to this many times the limit may fit once each folder is written once.
const MOST_REGROUPED: usize = 8;

/// What reads every row of a section, where a sample of the rows would not do.
enum RowParser {
    None,
    Json(Json),
    Diff(Diff),
    /// With whether it is a file, whose markup may be edited.
    Page(Page, bool),
    Listing(Listing),
    Search(Hits),
}

pub struct Section {
    pub kind: SectionKind,
    span: Span,
    /// Whether it was asked for as a list of paths, and is no file that holds one.
    may_regroup: bool,
    /// All of its text, while that may still fit.
    whole: Option<String>,
    room_for_whole: usize,
    parser: RowParser,
    /// The rows that the parser does not answer for.
    pool: Pool,
}

impl Section {
    /// `limit` is the most characters that the result may have.
    pub fn new(kind: SectionKind, step: &ShellStep, first_row: u64, budget: Budget, limit: usize) -> Self {
        let parser = match kind {
            SectionKind::Json(skipped) => RowParser::Json(Json::starting_at(first_row + skipped)),
            SectionKind::Diff => RowParser::Diff(Diff::new()),
            SectionKind::Page => RowParser::Page(Page::new(), step.expected.is_file_text()),
            SectionKind::Listing => RowParser::Listing(Listing::default()),
            SectionKind::Search => RowParser::Search(Hits::new(step)),
            _ => RowParser::None,
        };
        let tail = if kind.is_wanted() { limit / 2 } else { budget.tail };
        let pool = Pool::new(limit, tail, matches!(kind, SectionKind::Rows | SectionKind::Text));
        let span = Span { first: first_row, last: first_row - 1 };
        // The last line gets a newline, whether or not it had one.
        let may_regroup = kind == SectionKind::Listing
            && matches!(step.expected, Expected::Paths | Expected::Hits | Expected::Answer);
        let room_for_whole = limit.saturating_mul(if may_regroup { MOST_REGROUPED } else { 1 }).saturating_add(1);
        Self { kind, span, may_regroup, whole: Some(String::new()), room_for_whole, parser, pool }
    }

    pub fn push(&mut self, row: Row, origin: &Origin) {
        self.span.last = row.number;
        if let Some(whole) = &mut self.whole {
            whole.extend([row.text, row.ending()]);
            match self.room_for_whole.checked_sub(chars(row.text) + row.ending().len()) {
                Some(room) => self.room_for_whole = room,
                None => self.whole = None,
            }
        }
        let mut is_taken = false;
        match &mut self.parser {
            RowParser::None => {}
            RowParser::Json(json) => is_taken = json.take(row),
            RowParser::Diff(diff) => is_taken = diff.take(row),
            RowParser::Page(page, _) => page.read(row),
            RowParser::Listing(listing) => _ = listing.count(row),
            RowParser::Search(hits) => hits.read(row),
        }
        if !is_taken {
            self.pool.push(row, &origin.reader.signals);
        }
    }

    pub fn end(&mut self) {
        if let RowParser::Json(json) = &mut self.parser {
            json.stop();
        }
    }

    pub fn whole(&self) -> Option<&str> {
        self.whole.as_deref()
    }

    /// Its length, or more than any limit.
    pub fn chars(&self) -> usize {
        self.whole().map_or(usize::MAX, chars)
    }

    /// A flood of hits thinned, or a listing with each folder once. None where that does not apply.
    pub fn condensed(&self) -> Option<String> {
        match &self.parser {
            RowParser::Search(hits) if self.whole().is_none_or(|whole| thin::is_flood(hits, whole)) => {
                Some(thin::thinned(hits.entries.as_ref()?)).filter(|thinned| chars(thinned) < self.chars())
            }
            RowParser::Listing(_) if self.may_regroup => folders::grouped(self.whole()?),
            _ => None,
        }
    }

    /// Without its routine work and its repeated failures, and whether it had any of those. None if rows are missing.
    pub fn folded(&self, origin: &Origin) -> Option<(String, bool)> {
        let rows = Some(self.pool.rows()).filter(|rows| rows.len() as u64 == self.span.count())?;
        let (excerpts, has_repeats) = origin.reader.with_lines(&rows, |lines| self.report(lines, origin).folded());
        Some((excerpt::join(excerpts, self.span), has_repeats))
    }

    /// In at most `room` characters, if that is enough for a marker. A report takes no more than `budget` of them.
    pub fn cut(&self, origin: &Origin, budget: Budget, room: usize) -> String {
        origin.reader.with_lines(&self.pool.rows(), |lines| {
            let (mut aim, mut step) = (if self.kind.is_wanted() { room } else { room.min(budget.total()) }, 0);
            loop {
                let text = self.text(lines, origin, budget, aim);
                // The rules only estimate what the markers between their excerpts take.
                if chars(&text) <= room || aim == 0 {
                    return text;
                }
                step = (chars(&text) - room).max(step * 2).min(aim.div_ceil(8));
                aim -= step;
            }
        })
    }

    fn report<'a>(&self, lines: &'a [LogLine<'a>], origin: &Origin) -> WorkReport<'a> {
        let has_all_rows = !matches!(self.parser, RowParser::Json(_) | RowParser::Diff(_));
        WorkReport { lines, has_all_rows, has_failed: origin.has_failed, wants_warnings: origin.wants_warnings() }
    }

    fn text(&self, lines: &[LogLine], origin: &Origin, budget: Budget, room: usize) -> String {
        let report = |room| self.report(lines, origin).cut(budget.within(room), self.kind == SectionKind::Rows);
        let with_strays = |parsed: &dyn Fn(usize) -> Vec<Excerpt>| {
            let mut excerpts = report(room / STRAY_DIVISOR);
            excerpts.extend(parsed(room.saturating_sub(excerpt::size(&excerpts))));
            excerpts
        };
        let is_source = matches!(self.kind, SectionKind::Source | SectionKind::Page | SectionKind::Search);
        let document = Document { lines, is_source, labels: &origin.labels };
        let mut counts = String::new();
        let excerpts = match &self.parser {
            RowParser::None if !self.kind.is_wanted() => report(room),
            RowParser::None | RowParser::Search(_) => document.with_outline(room),
            RowParser::Json(json) => with_strays(&|room| json.excerpt(room).into_iter().collect()),
            RowParser::Diff(diff) => with_strays(&|room| diff.excerpts(room)),
            RowParser::Page(page, true) => document.with_quotes(&page.text, room / 2, room),
            RowParser::Page(page, false) => document.only_quotes(&page.text, room),
            RowParser::Listing(listing) => {
                counts = listing.summary(room / COUNTS_DIVISOR);
                document.with_outline(room.saturating_sub(chars(&counts)))
            }
        };
        excerpt::join(excerpts, self.span) + &counts
    }
}

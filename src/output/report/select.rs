//! Spends a budget on rows: first the two ends, then the most worth that the rest can buy.

use crate::dsh::status::is_divider;
use crate::output::excerpt::Budget;
use crate::output::lines::reading::LogLine;
use crate::text::clip::chars;
use crate::text::heading::Headings;
use crate::text::tokens;

/// About what the marker of a gap costs.
const GAP_COST: usize = 32;
/// Dense text, such as hashes and time stamps, is charged by its tokens at this rate.
const CHARS_PER_TOKEN: usize = 3;
/// Rows below this worth for each unit of cost are left out even when there is room.
const MIN_PRICE: f32 = 0.0075;
/// No row is worth this much, so at this price only the required rows stay.
const MAX_PRICE: f32 = 1e4;
/// This many halvings of the range find the price to within 0.03%.
const PRICE_SEARCH_STEPS: usize = 16;
/// DSH puts only a few such lines between and after the two streams. Any further ones are the output's own.
const MAX_DIVIDERS: usize = 4;

struct PricedRow {
    cost: usize,
    worth: f32,
    is_required: bool,
    /// Whether rows that are no longer held come just before it.
    follows_gap: bool,
}

/// Which lines to keep.
pub fn choose(lines: &[LogLine], worth: &[f32], is_needless: &[bool], budget: Budget) -> Vec<bool> {
    let mut offers: Vec<_> = (0..lines.len())
        .map(|at| {
            let text = lines[at].row.text.trim_end_matches('\r');
            let cost = chars(text).max(tokens::estimate(text) as usize * CHARS_PER_TOKEN) + 1;
            let follows_gap = at > 0 && !lines[at].follows(&lines[at - 1]);
            PricedRow { cost, worth: worth[at] * (cost as f32).sqrt(), is_required: false, follows_gap }
        })
        .collect();
    require(lines.iter().zip(&mut offers), budget.head, budget.significant / 4);
    require(lines.iter().zip(&mut offers).rev(), budget.tail, budget.significant / 4);
    for at in (1..lines.len()).filter(|&at| is_needless[at] && budget.significant > 0) {
        offers[at].is_required = false;
    }
    let dividers = lines.iter().zip(&mut offers).rev().filter(|(line, _)| is_divider(line.row.text));
    dividers.take(MAX_DIVIDERS).for_each(|(_, offer)| offer.is_required = true);
    if budget.significant == 0 {
        return offers.iter().map(|offer| offer.is_required).collect();
    }

    let headings = headings(lines);
    let choice_at = |price| {
        let mut kept = best_at(&offers, price);
        for at in (0..kept.len()).rev() {
            if kept[at]
                && let Some(heading) = headings[at]
            {
                kept[heading] = true;
            }
        }
        kept
    };
    let (mut too_low, mut enough) = (MIN_PRICE, MAX_PRICE);
    for _ in 0..PRICE_SEARCH_STEPS {
        let price = (too_low * enough).sqrt();
        if cost(&offers, &choice_at(price)) <= budget.total() { enough = price } else { too_low = price }
    }
    choice_at(enough)
}

/// The line that each stands under. Without it, a line would be read as part of whatever is kept above it.
fn headings(lines: &[LogLine]) -> Vec<Option<usize>> {
    let mut outline = Headings::default();
    let heading = |(at, line): (usize, &LogLine)| {
        if at > 0 && !line.follows(&lines[at - 1]) || is_divider(line.row.text) {
            outline = Headings::default();
        }
        let starts_line = at == 0 || !lines[at - 1].row.is_wrapped;
        outline.next(at, if starts_line && !line.is_binary { line.message } else { "" })
    };
    lines.iter().enumerate().map(heading).collect()
}

/// Marks lines for as long as they fit in `room` characters. The first may borrow, so that a long one is not all gone.
fn require<'a>(lines: impl Iterator<Item = (&'a LogLine<'a>, &'a mut PricedRow)>, mut room: usize, mut loan: usize) {
    for (line, offer) in lines {
        let length = chars(line.row.text.trim_end_matches('\r')) + 1;
        if room == 0 || length > room + loan || line.is_binary {
            break;
        }
        (room, loan, offer.is_required) = (room.saturating_sub(length), 0, true);
    }
}

fn cost(offers: &[PricedRow], kept: &[bool]) -> usize {
    let opens_gap = |at: usize| at > 0 && kept[at - 1] && (!kept[at] || offers[at].follows_gap);
    (0..offers.len()).map(|at| usize::from(kept[at]) * offers[at].cost + usize::from(opens_gap(at)) * GAP_COST).sum()
}

/// The choice with the most worth less its cost at `price`. Each gap costs a marker, so blocks hold together.
fn best_at(offers: &[PricedRow], price: f32) -> Vec<bool> {
    let gap = price * GAP_COST as f32;
    // How much better the best choice so far is with its last row kept than with it left out.
    let mut lead = gap;
    let mut leads = Vec::with_capacity(offers.len());
    for offer in offers {
        let carried = if offer.follows_gap { 0.0 } else { lead.clamp(0.0, gap) };
        lead = if offer.is_required { f32::MAX } else { carried + offer.worth - price * offer.cost as f32 };
        leads.push(lead);
    }
    let mut kept = vec![false; offers.len()];
    let mut joins_next = true;
    for at in (0..offers.len()).rev() {
        kept[at] = leads[at] > if joins_next { 0.0 } else { gap };
        joins_next = kept[at] && !offers[at].follows_gap;
    }
    kept
}

//! Spends a budget on rows: first the two ends, then the most worth that the rest can buy.

use crate::dsh::status::is_divider;
use crate::output::cut::Budget;
use crate::output::rows::Row;
use crate::text::clip::chars;
use crate::text::tokens;

/// About what the marker of a gap costs.
const GAP_COST: usize = 32;
/// Dense text, such as hashes and time stamps, is charged by its tokens at this rate.
const CHARS_PER_TOKEN: usize = 3;
/// Rows below this worth for each unit of cost are left out even when there is room.
const MIN_PRICE: f32 = 0.0075;
const MAX_PRICE: f32 = 1e4;
const PRICE_SEARCH_STEPS: usize = 16;
const MAX_DIVIDERS: usize = 4;

struct Item {
    cost: usize,
    worth: f32,
    is_required: bool,
    /// Whether rows that are no longer held come just before it.
    follows_gap: bool,
}

/// Which rows to keep.
pub fn choose(rows: &[Row], worth: &[f32], budget: Budget) -> Vec<bool> {
    let mut items: Vec<_> = (0..rows.len())
        .map(|at| {
            let text = rows[at].text.trim_end_matches('\r');
            let cost = chars(text).max(tokens::estimate(text) as usize * CHARS_PER_TOKEN) + 1;
            let follows_gap = at > 0 && rows[at - 1].number + 1 != rows[at].number;
            Item { cost, worth: worth[at] * (cost as f32).sqrt(), is_required: false, follows_gap }
        })
        .collect();
    require(rows.iter().zip(&mut items), budget.head, budget.significant / 4);
    require(rows.iter().zip(&mut items).rev(), budget.tail, budget.significant / 4);
    let dividers = rows.iter().zip(&mut items).rev().filter(|(row, _)| is_divider(row.text));
    dividers.take(MAX_DIVIDERS).for_each(|(_, item)| item.is_required = true);
    if budget.significant == 0 {
        return items.iter().map(|item| item.is_required).collect();
    }

    let (mut too_low, mut enough) = (MIN_PRICE, MAX_PRICE);
    for _ in 0..PRICE_SEARCH_STEPS {
        let price = (too_low * enough).sqrt();
        if cost(&items, &best_at(&items, price)) <= budget.total() { enough = price } else { too_low = price }
    }
    best_at(&items, enough)
}

/// Marks rows for as long as they fit in `room` characters. The first may borrow, so that a long one is not all gone.
fn require<'a>(rows: impl Iterator<Item = (&'a Row<'a>, &'a mut Item)>, mut room: usize, mut loan: usize) {
    for (row, item) in rows {
        let length = chars(row.text.trim_end_matches('\r')) + 1;
        if room == 0 || length > room + loan {
            break;
        }
        (room, loan, item.is_required) = (room.saturating_sub(length), 0, true);
    }
}

fn cost(items: &[Item], kept: &[bool]) -> usize {
    let opens_gap = |at: usize| at > 0 && kept[at - 1] && (!kept[at] || items[at].follows_gap);
    (0..items.len()).map(|at| usize::from(kept[at]) * items[at].cost + usize::from(opens_gap(at)) * GAP_COST).sum()
}

/// The choice with the most worth less its cost at `price`. Each gap costs a marker, so blocks hold together.
fn best_at(items: &[Item], price: f32) -> Vec<bool> {
    let gap = price * GAP_COST as f32;
    // How much better the best choice so far is with its last row kept than with it left out.
    let mut lead = gap;
    let mut leads = Vec::with_capacity(items.len());
    for item in items {
        let carried = if item.follows_gap { 0.0 } else { lead.clamp(0.0, gap) };
        lead = if item.is_required { f32::MAX } else { carried + item.worth - price * item.cost as f32 };
        leads.push(lead);
    }
    let mut kept = vec![false; items.len()];
    let mut joins_next = true;
    for at in (0..items.len()).rev() {
        kept[at] = leads[at] > if joins_next { 0.0 } else { gap };
        joins_next = kept[at] && !items[at].follows_gap;
    }
    kept
}

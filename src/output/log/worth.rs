//! How much each line of a log is worth showing.
//!
//! Only `+ - * /` and `sqrt` are used on floats here: IEEE 754 fixes their results, so every core agrees.

use rustc_hash::FxHashMap;

use super::signal::{Signal, Signals};
use crate::output::rows::Row;
use crate::output::status::is_divider;

pub fn of_log(rows: &[Row], messages: &[&str], templates: &[u64], signals: &Signals) -> Vec<f32> {
    let mut alike = FxHashMap::<u64, f32>::default();
    for &template in templates {
        *alike.entry(template).or_default() += 1.0;
    }
    let rarity: Vec<f32> = templates.iter().map(|template| 1.0 / alike[template].sqrt()).collect();
    let signal: Vec<_> = rows.iter().zip(messages).map(|(row, message)| signals.read(row.text, message)).collect();
    let alarm: Vec<f32> = signal
        .iter()
        .zip(&rarity)
        .map(|(signal, rarity)| match signal {
            Signal::Passed | Signal::None => 0.0,
            Signal::Warning => 0.08 * rarity,
            Signal::Location => 0.15 * rarity.sqrt(),
            Signal::Trouble => 0.3 * rarity.sqrt(),
            Signal::Failure => rarity.sqrt(),
            Signal::AskedFor => 100.0,
        })
        .collect();
    let mut worth = vec![0.0_f32; rows.len()];
    let mut heat = 0.0_f32;
    for at in 0..rows.len() {
        heat = (heat * if signal[at] == Signal::Passed { 0.3 } else { 0.88 }).max(alarm[at].min(1.0));
        worth[at] = heat + alarm[at];
    }
    let (mut heat, mut distance) = (0.0_f32, 0.0);
    for at in (0..rows.len()).rev() {
        heat = (heat * 0.6).max(alarm[at].min(1.0));
        distance = if is_divider(rows[at].text) { 0.0 } else { distance + rarity[at] };
        let nearness = 1.0 / (1.0 + distance / 30.0);
        worth[at] =
            (worth[at] + 0.5 * heat + 0.05 * rarity[at] + 0.4 * nearness * rarity[at].sqrt()) * (0.3 + nearness);
    }
    worth
}

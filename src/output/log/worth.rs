//! How much each line is worth showing, where 1 is about a lone error message.
//!
//! The weights were set with `bench/logs.js`. Only `+ - * /` and `sqrt` are used on floats, here and in `select`:
//! IEEE 754 fixes their results, so every core agrees.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::dsh::status::is_divider;
use crate::output::rows::Row;
use crate::output::shape::is_noise;
use crate::text::signal::{self, Signal, Signals};

const ASKED_FOR: f32 = 100.0;
/// A diagnostic's block mostly follows it, so its alarm fades this much faster upwards.
const UPWARD_FADE: f32 = 3.0;
/// Nearness to the end of a stream is halved this many rare lines before it. Common lines count for less.
const NEAR_LINES: f32 = 30.0;
/// How much a line far from the end counts, beside one at the end.
const FAR: f32 = 0.3;
/// A line stands out if few within this distance are rare.
const NEIGHBOURS: usize = 24;
/// A line is routine if it reports nothing and over 150 are like it.
const ROUTINE_RARITY: f32 = 0.08;

struct Line<'a> {
    message: &'a str,
    signal: Signal,
    /// 1 for a line like no other, and less the more are alike.
    rarity: f32,
}

impl Line<'_> {
    fn is_routine(&self) -> bool {
        self.rarity < ROUTINE_RARITY
            && matches!(self.signal, Signal::None | Signal::Warning)
            && !self.message.is_empty()
    }

    fn alarm(&self) -> f32 {
        match self.signal {
            Signal::Passed | Signal::None => 0.0,
            Signal::Warning => 0.08 * self.rarity,
            Signal::Trouble => 0.2 * self.rarity.sqrt(),
            Signal::Location => 0.5 * self.rarity.sqrt(),
            Signal::Failure | Signal::AskedFor => 0.3 + 0.7 * self.rarity,
        }
    }
}

fn indent(text: &str) -> usize {
    text.len() - text.trim_ascii_start().len()
}

pub fn in_log(rows: &[Row], messages: &[&str], templates: &[u64], signals: &[Signal]) -> Vec<f32> {
    let mut alike = FxHashMap::<u64, f32>::default();
    for &template in templates {
        *alike.entry(template).or_default() += 1.0;
    }
    let lines: Vec<_> = (0..rows.len())
        .map(|at| Line { message: messages[at], signal: signals[at], rarity: 1.0 / alike[&templates[at]].sqrt() })
        .collect();
    let from_above = spread(lines.iter(), 1.0);
    let from_below = spread(lines.iter().rev(), UPWARD_FADE);
    // The fewer kinds of line a log has, the more each tells.
    let novelty = (6.0 / alike.len() as f32).clamp(0.04, 1.0);

    let (mut worth, mut distance) = (vec![0.0; rows.len()], 0.0);
    for ((at, line), below) in lines.iter().enumerate().rev().zip(from_below) {
        distance = if is_divider(rows[at].text) { 0.0 } else { distance + line.rarity + 0.05 };
        let nearness = 1.0 / (1.0 + distance / NEAR_LINES);
        let in_block = from_above[at] + 0.5 * below + (from_above[at] * below).sqrt();
        let unusual = novelty * line.rarity * line.rarity + 0.3 * nearness * line.rarity.sqrt();
        worth[at] = (line.alarm() + in_block + unusual) * (FAR + nearness) + 0.2 * contrast(&lines, at);
        worth[at] *= match line.signal {
            Signal::Passed => line.rarity.min(0.5),
            _ if line.is_routine() => line.rarity / ROUTINE_RARITY / 2.0,
            _ => 1.0,
        };
    }
    discount_repeats(&mut worth, &lines, templates);
    worth
}

/// Carries each alarm on through the lines of its block: far through indented lines and frames, hardly past a success.
fn spread<'a>(lines: impl Iterator<Item = &'a Line<'a>>, speed: f32) -> Vec<f32> {
    let (mut heat, mut margin) = (0.0_f32, 0);
    let carry = |line: &Line| {
        let is_outside = indent(line.message) <= margin && !line.message.is_empty();
        let fade = match line.signal {
            Signal::Passed => 0.7,
            _ if line.is_routine() => 0.4,
            Signal::None | Signal::Warning if is_outside => 0.22 - 0.1 * line.rarity,
            _ => 0.02,
        };
        heat /= 1.0 + fade * speed;
        if line.alarm() > heat {
            (heat, margin) = (line.alarm(), indent(line.message));
        }
        // Arithmetic on subnormal numbers is slow.
        heat = if heat < 1e-6 { 0.0 } else { heat };
        heat
    };
    lines.map(carry).collect()
}

/// Near 1 for a rare line among common ones, whatever its words.
fn contrast(lines: &[Line], at: usize) -> f32 {
    let around = &lines[at.saturating_sub(NEIGHBOURS)..lines.len().min(at + NEIGHBOURS + 1)];
    let usual = around.iter().map(|line| line.rarity).sum::<f32>() / around.len() as f32;
    (lines[at].rarity - 4.0 * usual).max(0.0)
}

/// The best-placed copy of a line keeps its worth. Further copies add little, and lines alike less and less.
fn discount_repeats(worth: &mut [f32], lines: &[Line], templates: &[u64]) {
    let mut order: Vec<_> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
    let (mut copies, mut alike) = (FxHashMap::<u64, f32>::default(), FxHashMap::<u64, f32>::default());
    for at in order {
        let copies = copies.entry(xxh3_64(lines[at].message.as_bytes())).or_default();
        let alike = alike.entry(templates[at]).or_default();
        worth[at] = match lines[at].signal {
            Signal::AskedFor => ASKED_FOR / (1.0 + *copies),
            _ if is_noise(lines[at].message) => 0.0,
            _ => worth[at] / ((1.0 + 6.0 * *copies) * (1.0 + 0.03 * *alike)),
        };
        *alike += f32::from(*copies == 0.0);
        *copies += 1.0;
    }
}

/// Outer headings before inner ones, and among equals the earlier.
pub fn in_document(rows: &[Row], signals: &Signals) -> Vec<f32> {
    let worth = |row: &Row| match signals.read(row.text, row.text) {
        Signal::AskedFor => ASKED_FOR,
        _ if signal::is_heading(row.text) => 4.0 / (4 + indent(row.text)) as f32,
        Signal::Failure if indent(row.text) == 0 => 1.0,
        _ => 0.0,
    };
    rows.iter().enumerate().map(|(at, row)| worth(row) * (2.0 - at as f32 / rows.len() as f32)).collect()
}

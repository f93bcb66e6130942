//! How much each line is worth showing, where 1 is about a lone error message.
//!
//! The weights were set with `bench/logs.js`. Only `+ - * /` and `sqrt` are used on floats, here and in `select`:
//! IEEE 754 fixes their results, so every core agrees.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::dsh::status::is_divider;
use crate::output::lines::reading::LogLine;
use crate::text::signal::Signal;

// What a line's own words are worth, if no other line is like it.
const ASKED_FOR: f32 = 100.0;
const LOCATION: f32 = 0.5;
const TROUBLE: f32 = 0.1;
/// The part of its worth that a failure keeps however many are like it.
const COMMON_FAILURE: f32 = 0.3;
const FIRST_WARNING_OF_A_BUILD: f32 = 0.5;
const RARE_VALUE: f32 = 3.0;
const FIRST_OF_A_VALUE: f32 = 1.0;

// How much of an alarm's heat each line of its block takes away.
const FADE_AT_SUCCESS: f32 = 0.7;
const FADE_AT_COMMON_LINE: f32 = 0.4;
const FADE_AT_MARGIN: f32 = 0.22;
const LESS_FADE_AT_RARE_LINE: f32 = 0.1;
const FADE_IN_BLOCK: f32 = 0.02;
/// A diagnostic's block mostly follows it, so its alarm fades this much faster upwards, and counts for less there.
const UPWARD_FADE: f32 = 3.0;
const UPWARD_SHARE: f32 = 0.5;

/// Nearness to the end of a stream is halved this many rare lines before it.
const NEAR_LINES: f32 = 30.0;
/// Any line is this much further from the end than the next, and a rare one by up to 1 more.
const LINE_DISTANCE: f32 = 0.05;
/// How much a line far from the end counts, beside one at the end.
const FAR: f32 = 0.3;
const NEAR_THE_END: f32 = 0.35;

/// In a log with this few kinds of line, a line of its own kind is worth 1. With more it is worth less.
const FEW_KINDS: f32 = 6.0;
/// A line stands out if it is this many times as rare as those within `NEIGHBOURS` of it.
const STANDING_OUT: f32 = 4.0;
const NEIGHBOURS: usize = 24;
const CONTRAST: f32 = 0.2;
/// A line is common if it reports nothing and over 150 are like it.
const COMMON_RARITY: f32 = 0.08;
/// The most that a line keeps of its worth if it is common, or reports a success.
const DULL_SHARE: f32 = 0.5;

// How much each better-placed copy of a line, and each line like it, takes from its worth.
const COPY_DISCOUNT: f32 = 6.0;
const ALIKE_DISCOUNT: f32 = 0.015;
const RARE_VALUE_DISCOUNT: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Setting {
    pub values_matter: bool,
    /// A build that succeeded needs its verdict, and each kind of warning once.
    pub is_sound_build: bool,
}

struct Weighed<'a> {
    line: &'a LogLine<'a>,
    /// 1 for a line like no other, and less the more are alike.
    rarity: f32,
}

impl Weighed<'_> {
    fn is_common(&self) -> bool {
        self.rarity < COMMON_RARITY
            && matches!(self.line.signal, Signal::None | Signal::Warning)
            && !self.line.message.is_empty()
    }

    fn alarm(&self) -> f32 {
        match self.line.signal {
            Signal::Passed | Signal::None | Signal::Warning => 0.0,
            Signal::Trouble => TROUBLE * self.rarity.sqrt(),
            Signal::Location => LOCATION * self.rarity.sqrt(),
            Signal::Failure | Signal::AskedFor => COMMON_FAILURE + (1.0 - COMMON_FAILURE) * self.rarity,
        }
    }
}

pub fn of(lines: &[LogLine], is_needless: &[bool], setting: Setting) -> Vec<f32> {
    let mut worth = by_surroundings(lines);
    discount_repeats(&mut worth, lines);
    for ((worth, line), &is_needless) in worth.iter_mut().zip(lines).zip(is_needless) {
        let oddity = match line.oddity.rare {
            _ if !setting.values_matter || line.routine.is_some() => 0.0,
            Some((_, earlier)) => RARE_VALUE / (1.0 + RARE_VALUE_DISCOUNT * earlier as f32),
            None => FIRST_OF_A_VALUE * f32::from(line.oddity.is_first),
        };
        *worth = match line.signal {
            Signal::AskedFor => *worth,
            _ if is_needless || line.is_binary => 0.0,
            Signal::Warning if setting.is_sound_build => FIRST_WARNING_OF_A_BUILD,
            _ => *worth + oddity,
        };
    }
    worth
}

fn by_surroundings(lines: &[LogLine]) -> Vec<f32> {
    let mut alike = FxHashMap::<u64, f32>::default();
    for line in lines {
        *alike.entry(line.template).or_default() += 1.0;
    }
    let lines: Vec<_> = lines.iter().map(|line| Weighed { line, rarity: 1.0 / alike[&line.template].sqrt() }).collect();
    let from_above = spread(lines.iter(), 1.0);
    let from_below = spread(lines.iter().rev(), UPWARD_FADE);
    let novelty = (FEW_KINDS / alike.len() as f32).min(1.0);

    let (mut worth, mut distance) = (vec![0.0; lines.len()], 0.0);
    for ((at, weighed), below) in lines.iter().enumerate().rev().zip(from_below) {
        let &Weighed { line, rarity } = weighed;
        distance = if is_divider(line.row.text) { 0.0 } else { distance + rarity + LINE_DISTANCE };
        let nearness = 1.0 / (1.0 + distance / NEAR_LINES);
        let in_block = from_above[at] + UPWARD_SHARE * below + (from_above[at] * below).sqrt();
        let unusual = novelty * rarity * rarity + NEAR_THE_END * nearness * rarity.sqrt();
        worth[at] = (weighed.alarm() + in_block + unusual) * (FAR + nearness) + CONTRAST * contrast(&lines, at);
        worth[at] *= match line.signal {
            Signal::Passed => rarity.min(DULL_SHARE),
            _ if weighed.is_common() => DULL_SHARE * rarity / COMMON_RARITY,
            _ => 1.0,
        };
    }
    worth
}

/// Carries each alarm on through the lines of its block: far through indented lines and frames, hardly past a success.
fn spread<'a>(lines: impl Iterator<Item = &'a Weighed<'a>>, speed: f32) -> Vec<f32> {
    let (mut heat, mut margin) = (0.0_f32, 0);
    let carry = |weighed: &Weighed| {
        let line = weighed.line;
        let is_outside = line.indent() <= margin && !line.message.is_empty();
        let fade = match line.signal {
            Signal::Passed => FADE_AT_SUCCESS,
            _ if weighed.is_common() => FADE_AT_COMMON_LINE,
            Signal::None | Signal::Warning if is_outside => FADE_AT_MARGIN - LESS_FADE_AT_RARE_LINE * weighed.rarity,
            _ => FADE_IN_BLOCK,
        };
        heat /= 1.0 + fade * speed;
        if weighed.alarm() > heat {
            (heat, margin) = (weighed.alarm(), line.indent());
        }
        // Arithmetic on subnormal numbers is slow.
        heat = if heat < 1e-6 { 0.0 } else { heat };
        heat
    };
    lines.map(carry).collect()
}

/// Near 1 for a rare line among common ones, whatever its words.
fn contrast(lines: &[Weighed], at: usize) -> f32 {
    let around = &lines[at.saturating_sub(NEIGHBOURS)..lines.len().min(at + NEIGHBOURS + 1)];
    let usual = around.iter().map(|line| line.rarity).sum::<f32>() / around.len() as f32;
    (lines[at].rarity - STANDING_OUT * usual).max(0.0)
}

/// The best-placed copy of a line keeps its worth. Further copies add little, and lines alike less and less.
fn discount_repeats(worth: &mut [f32], lines: &[LogLine]) {
    let mut order: Vec<_> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
    let (mut copies, mut alike) = (FxHashMap::<u64, f32>::default(), FxHashMap::<u64, f32>::default());
    for at in order {
        let copies = copies.entry(xxh3_64(lines[at].message.as_bytes())).or_default();
        let alike = alike.entry(lines[at].template).or_default();
        worth[at] = match lines[at].signal {
            Signal::AskedFor => ASKED_FOR / (1.0 + *copies),
            _ => worth[at] / ((1.0 + COPY_DISCOUNT * *copies) * (1.0 + ALIKE_DISCOUNT * *alike)),
        };
        *alike += f32::from(*copies == 0.0);
        *copies += 1.0;
    }
}

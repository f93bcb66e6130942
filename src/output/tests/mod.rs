mod driver;
mod folds;
mod limits;
mod logs;
mod lossless;
mod promises;
mod rare;
mod redraws;
mod searches;
mod sections;
mod shapes;
mod snapshots;

/// One line for each number below `count`.
fn lines(count: usize, line: impl FnMut(usize) -> String) -> String {
    (0..count).map(line).map(|line| line + "\n").collect()
}

/// A different made-up word for each number.
fn name(number: usize) -> String {
    (number + 400)
        .to_string()
        .bytes()
        .map(|digit| &"bacedifogukaleminopu"[usize::from(digit - b'0') * 2..][..2])
        .collect()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

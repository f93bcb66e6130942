//! How a provider counts text that it never saw.
//!
//! What Output takes is mostly logs, which are dense in digits and punctuation, and tokenizers differ most on those. So
//! the session's mean would mislead. The results that were sent show how the provider's count goes with density.

use serde::{Deserialize, Serialize};

/// A longer result is no better a sample than one of this many tokens.
const FULL_WEIGHT_TOKENS: f64 = 500.0;
/// Keeps the line level until the samples differ enough in density to tilt it.
const DAMPING: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Amount {
    pub chars: i64,
    /// By our estimate.
    pub tokens: i64,
}

impl Amount {
    fn chars_per_token(self) -> f64 {
        self.chars as f64 / self.tokens as f64
    }
}

/// What a request added to the one before, and the provider's count of that.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Sample {
    pub added: Amount,
    pub counted: u64,
}

/// The weighted sums of a least-squares line. `x` is characters a token, and `y` the provider's tokens for one of ours.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Fit {
    weight: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
}

impl Fit {
    pub fn add(&mut self, Sample { added, counted }: Sample) {
        if added.tokens <= 0 {
            return;
        }
        let weight = (added.tokens as f64 / FULL_WEIGHT_TOKENS).min(1.0);
        let (x, y) = (added.chars_per_token(), counted as f64 / added.tokens as f64);
        self.weight += weight;
        self.x += weight * x;
        self.y += weight * y;
        self.xx += weight * x * x;
        self.xy += weight * x * y;
    }

    /// The provider's tokens for one of ours, in text as dense as this. None with nothing to go by.
    pub fn scale_for(&self, text: Amount) -> Option<f64> {
        (self.weight > 0.0 && text.tokens > 0).then(|| {
            let (x, y) = (self.x / self.weight, self.y / self.weight);
            let slope = (self.xy - self.x * y) / (self.xx - self.x * x + DAMPING);
            y + slope * (text.chars_per_token() - x)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale_of_a_log(count: fn(Amount) -> i64) -> f64 {
        let mut fit = Fit::default();
        for chars in [3300, 4600, 3900, 4400] {
            let added = Amount { chars, tokens: 1000 };
            fit.add(Sample { added, counted: count(added) as u64 });
        }
        fit.scale_for(Amount { chars: 2500, tokens: 1000 }).unwrap()
    }

    #[test]
    fn a_log_is_counted_as_the_provider_would_count_it() {
        assert!((scale_of_a_log(|text| text.tokens * 11 / 10) - 1.1).abs() < 1e-9);
        assert!((scale_of_a_log(|text| text.chars / 5) - 0.5).abs() < 0.03);
    }
}

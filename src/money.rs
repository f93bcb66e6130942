//! Currencies, the rates of tokens, and how a person writes a price.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Far above any price, and low enough that sums stay finite.
const MAX_RATE: f64 = 1e6;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "UPPERCASE")]
pub enum Currency {
    Usd,
    Cny,
}

impl Currency {
    pub const NAMES: &[&str] = &["USD", "CNY"];

    pub fn sign(self) -> char {
        match self {
            Self::Usd => '$',
            Self::Cny => '¥',
        }
    }
}

/// What a million tokens cost.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Rates {
    pub cache_read: f64,
    pub input: f64,
    /// 0 where a write to the cache costs what other input does.
    pub cache_write: f64,
    pub output: f64,
}

impl Rates {
    /// What a token costs when the cache is rebuilt.
    pub fn rebuilt(&self) -> f64 {
        self.input.max(self.cache_write)
    }

    pub fn times(self, factor: f64) -> Self {
        let [cache_read, input, cache_write, output] =
            [self.cache_read, self.input, self.cache_write, self.output].map(|rate| rate * factor);
        Self { cache_read, input, cache_write, output }
    }
}

/// A price in the `prices` option: `MODEL=CACHED/INPUT/OUTPUT`, and perhaps `/WRITE`.
pub struct GivenPrice {
    /// A model, or `provider/model`.
    name: String,
    pub rates: Rates,
    /// None where it has no sign.
    pub currency: Option<Currency>,
}

impl GivenPrice {
    pub fn parse(text: &str) -> Option<Self> {
        // As a Chinese keyboard types them.
        let text = text.replace('＝', "=").replace('／', "/").replace('￥', "¥");
        let (name, figures) = text.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty())?;
        let currency = [Currency::Usd, Currency::Cny].into_iter().find(|currency| figures.contains(currency.sign()));
        let rate = |figure: &str| {
            let number = figure.trim().trim_start_matches(|sign| Some(sign) == currency.map(Currency::sign));
            number.parse().ok().filter(|rate| (0.0..=MAX_RATE).contains(rate))
        };
        let rates = match figures.split('/').map(rate).collect::<Option<Vec<f64>>>()?[..] {
            [cache_read, input, output] => Rates { cache_read, input, output, cache_write: 0.0 },
            [cache_read, input, output, cache_write] => Rates { cache_read, input, output, cache_write },
            _ => return None,
        };
        // Figures in another order would make every sweep look free.
        (rates.cache_read <= rates.input).then(|| Self { name: name.trim().into(), rates, currency })
    }

    /// The text of a price, with a currency sign if it has none.
    pub fn signed(text: &str, currency: Currency) -> String {
        match (Self::parse(text), text.rsplit_once(['=', '＝'])) {
            (Some(Self { currency: None, .. }), Some((name, figures))) => {
                format!("{name}={}{figures}", currency.sign())
            }
            _ => text.into(),
        }
    }

    /// A later one wins over an earlier.
    pub fn find(prices: &[String], name: &str) -> Option<Self> {
        prices.iter().rev().filter_map(|text| Self::parse(text)).find(|price| price.name.eq_ignore_ascii_case(name))
    }
}

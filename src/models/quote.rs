//! A price that a person gives in the `prices` option: `MODEL=CACHED/INPUT/OUTPUT`, and perhaps `/WRITE`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::route::{Rates, Route};

pub const FORM: &str =
    "MODEL=CACHED/INPUT/OUTPUT for a million tokens, the cached price being the lowest, such as my-model=$0.1/1/4";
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

pub struct Quote {
    /// A model, or `provider/model`.
    name: String,
    pub rates: Rates,
    /// None where it has no sign.
    pub currency: Option<Currency>,
}

impl Quote {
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

    /// One that names the provider wins over one that names the model alone, and a later one over an earlier.
    pub fn find(quotes: &[String], route: &Route) -> Option<Self> {
        let named = |name: &str| {
            quotes.iter().rev().filter_map(|text| Self::parse(text)).find(|quote| quote.name.eq_ignore_ascii_case(name))
        };
        named(&route.name()).or_else(|| named(&route.model))
    }
}

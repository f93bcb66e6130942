//! What tokens cost on a route: by a person's setting, else by DSH's catalogue, else by our table.

use serde::Serialize;
use time::OffsetDateTime;
use ts_rs::TS;

use super::route::Route;
use super::table::{self, DEEPSEEK_PROVIDERS, FIXED_HOLIDAYS, HOLIDAYS, ListPrice, PEAK_FACTOR, PEAK_HOURS};
use crate::money::{Currency, GivenPrice, Rates};
use crate::settings::{MAX_MISS_RATIO, Settings};

const MILLION: f64 = 1e6;
const BEIJING_OFFSET_SECONDS: i64 = 8 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PriceSource {
    Setting,
    Catalogue,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Prices {
    pub rates: Rates,
    /// Always that of the `currency` option, so that amounts can be added up.
    pub currency: Currency,
    pub source: PriceSource,
    /// They were given in the other currency, and changed at `yuanPerDollar`.
    pub is_converted: bool,
    pub is_peak: bool,
    /// They are the maker's, and the provider is a reseller.
    pub is_assumed: bool,
    /// They are peak prices, on a day that may be a holiday.
    pub may_be_holiday: bool,
}

impl Prices {
    /// `time` is in milliseconds since 1970. None where no price is known.
    pub fn of(route: &Route, time: u64, settings: &Settings) -> Option<Self> {
        Self::at(route, None, time, settings)
    }

    /// The same in one of the catalogue's higher tiers.
    pub fn at(route: &Route, tier: Option<Rates>, time: u64, settings: &Settings) -> Option<Self> {
        let currency = settings.currency;
        let (lowest, given_in, source) = off_peak(route, settings)?;
        let mut rates = if source == PriceSource::Catalogue { tier.unwrap_or(lowest) } else { lowest };
        if settings.chosen.cache_miss_ratio.is_some() && source != PriceSource::Setting {
            rates.cache_read = rates.rebuilt() / settings.cache_miss_ratio;
        }
        let (in_peak_hours, is_holiday) = peak_hours(time);
        let is_peak = source == PriceSource::Table && in_peak_hours && is_holiday != Some(true);
        let is_assumed = source == PriceSource::Table && !DEEPSEEK_PROVIDERS.contains(&&*route.provider);
        let exchange = match (given_in, currency) {
            (Currency::Usd, Currency::Cny) => settings.yuan_per_dollar,
            (Currency::Cny, Currency::Usd) => settings.yuan_per_dollar.recip(),
            _ => 1.0,
        };
        let rates = rates.times(if is_peak { PEAK_FACTOR * exchange } else { exchange });
        Some(Self {
            rates,
            currency,
            source,
            is_converted: given_in != currency,
            is_peak,
            is_assumed,
            may_be_holiday: is_peak && is_holiday.is_none(),
        })
    }

    /// `sent` is all of the input. `cached` of it was read from the cache, and `written` was charged as a write.
    pub fn input(&self, sent: u64, cached: u64, written: u64) -> f64 {
        let cached = cached.min(sent);
        let written = written.min(sent - cached);
        let plain = sent - cached - written;
        let rates = self.rates;
        (cached as f64 * rates.cache_read + written as f64 * rates.rebuilt() + plain as f64 * rates.input) / MILLION
    }

    pub fn output(&self, tokens: u64) -> f64 {
        tokens as f64 * self.rates.output / MILLION
    }
}

/// What a rebuilt token costs on a route, in cached tokens. It is the same at all hours.
pub fn miss_ratio(route: &Route, settings: &Settings) -> f64 {
    miss_ratio_with_source(route, settings).0
}

/// With nothing known it is the option's default, which is high, so that sweeps are rare.
pub(super) fn miss_ratio_with_source(route: &Route, settings: &Settings) -> (f64, Option<PriceSource>) {
    if settings.chosen.cache_miss_ratio.is_some() {
        return (settings.cache_miss_ratio, Some(PriceSource::Setting));
    }
    let priced =
        off_peak(route, settings).filter(|&(rates, _, source)| source != PriceSource::Table && rates.input > 0.0);
    let by_price = priced.map(|(rates, _, source)| {
        ((rates.rebuilt() / rates.cache_read).clamp(1.0, MAX_MISS_RATIO.into()), Some(source))
    });
    let by_table = || Some((table::row_of(&route.model)?.miss_ratio?, Some(PriceSource::Table)));
    by_price.or_else(by_table).unwrap_or((settings.cache_miss_ratio, None))
}

fn off_peak(route: &Route, settings: &Settings) -> Option<(Rates, Currency, PriceSource)> {
    let by_setting = [&route.name(), &route.model]
        .into_iter()
        .find_map(|name| GivenPrice::find(&settings.prices, name))
        .map(|price| (price.rates, price.currency.unwrap_or(settings.currency), PriceSource::Setting));
    // Subscription plans are listed at zero.
    let listed =
        route.listed.as_ref().map(|listed| listed.rates).filter(|rates| rates.cache_read > 0.0 && rates.input > 0.0);
    let by_catalogue = listed.map(|rates| (rates, Currency::Usd, PriceSource::Catalogue));
    let by_table = list_price(route).map(|price| match settings.currency {
        Currency::Usd => (price.dollars, Currency::Usd, PriceSource::Table),
        Currency::Cny => (price.yuan, Currency::Cny, PriceSource::Table),
    });
    // The catalogue knows neither DeepSeek's peak hours nor its prices in yuan.
    let at_deepseek = if DEEPSEEK_PROVIDERS.contains(&&*route.provider) { by_table } else { None };
    by_setting.or(at_deepseek).or(by_catalogue).or(by_table)
}

fn list_price(route: &Route) -> Option<&'static ListPrice> {
    let price = table::row_of(&route.model)?.price.as_ref()?;
    price.ids.iter().any(|id| id.eq_ignore_ascii_case(&route.model)).then_some(price)
}

/// Whether it is in the peak hours of a weekday in Beijing, and whether that is a holiday, if we can tell.
fn peak_hours(time: u64) -> (bool, Option<bool>) {
    let Ok(beijing) = OffsetDateTime::from_unix_timestamp((time / 1000) as i64 + BEIJING_OFFSET_SECONDS) else {
        return (false, None);
    };
    let is_weekday = beijing.weekday().number_from_monday() <= 5;
    let holidays = HOLIDAYS.iter().find(|(year, _)| *year == beijing.year());
    let date = (beijing.month().into(), beijing.day());
    let is_holiday =
        if FIXED_HOLIDAYS.contains(&date) { Some(true) } else { holidays.map(|(_, days)| days.contains(&date)) };
    (is_weekday && PEAK_HOURS.iter().any(|peak| peak.contains(&beijing.hour().into())), is_holiday)
}

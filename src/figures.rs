//! Numbers as a person reads them.

use crate::money::Currency;
use crate::sentence::{Phrase, phrase};

/// As in `12,345`.
pub fn number(amount: impl Into<i128>) -> String {
    let amount = amount.into();
    let digits = amount.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if amount < 0 { "-" } else { "" }, groups.join(","))
}

/// As in `3 items`. The noun is the entry `unit.NAME`, or `unit.NAME.one`.
pub fn counted(amount: impl Into<i128>, unit: &str) -> Phrase {
    let amount = amount.into();
    let noun = phrase("unit", format!("{unit}{}", if amount == 1 { ".one" } else { "" }));
    Phrase { english: format!("{} {noun}", number(amount)), neutral: number(amount) }
}

/// The size of a share, without its sign.
pub fn percent(share: f64) -> String {
    let rounded = (share.abs() * 100.0).round();
    if rounded == 0.0 && share.abs() > 1e-9 { "<1%".into() } else { format!("{rounded}%") }
}

/// The size of an amount. Under 0.10 it gets two significant digits, since a short session costs less than a cent.
pub fn money(amount: f64, currency: Currency) -> String {
    let size = amount.abs();
    let places = if (1e-6..0.1).contains(&size) { (1.0 - size.log10().floor()).min(6.0) as usize } else { 2 };
    format!("{}{size:.places$}", currency.sign())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_small_amounts_keep_two_digits() {
        assert_eq!([0, 999, -1000, 1_234_567].map(number), ["0", "999", "-1,000", "1,234,567"]);
        let dollars = [0.0, 0.00421, -0.05, 12.346].map(|amount| money(amount, Currency::Usd));
        assert_eq!(dollars, ["$0.00", "$0.0042", "$0.050", "$12.35"]);
    }
}

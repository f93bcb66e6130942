//! The table of `/diet details`, as the text that DSH logs. The web UI draws its own from the report.

use crate::figures::{money, number};
use crate::ledger::totals::RuleTotals;
use crate::report::{OutputChars, Report};
use crate::sentence::{Sentence, phrase, say};

fn row(label: &str, value: &str) -> String {
    format!("{label:24}{value}").trim_end().to_owned()
}

fn heading(label: Sentence, value: &str) -> String {
    row(&label.text, value)
}

fn entry(label: &Sentence, value: &str) -> String {
    row(&format!("  {} ", label.text), value)
}

pub fn lines(report: &Report) -> Vec<String> {
    let Report { results, totals, output_chars: OutputChars { normalized, folded, cut }, .. } = report;
    let (tokens, amount) = (&totals.tokens, |amount: f64| money(amount, totals.currency));
    let pair = |before: i64, after: i64| format!("{}, {}", number(before), number(after));
    let removed = say!("table.byPass", normalized = number(*normalized), folded = number(*folded), cut = number(*cut));
    let sent = say!("table.counted", all = number(tokens.sent), cached = number(tokens.cached));
    let stock = say!("table.estimated", all = number(tokens.stock), cached = number(tokens.stock_cached));
    let mut rows = vec![
        heading(say!("table.results"), &number(results.inspected)),
        entry(&say!("table.chars"), &pair(results.chars_in, results.chars_out)),
        entry(&say!("table.tokens"), &pair(results.tokens_in, results.tokens_out)),
        entry(&say!("table.removed"), &removed.text),
        heading(say!("table.requests"), &number(report.requests)),
        entry(&say!("table.sent"), &sent.text),
        entry(&say!("table.stock"), &stock.text),
    ];
    if totals.bill_share.is_some() {
        let against = |ours, stock| say!("table.against", ours = amount(ours), stock = amount(stock)).text;
        rows.push(entry(&say!("table.input"), &against(totals.diet.input, totals.stock.input)));
        rows.push(entry(&say!("table.output"), &against(totals.diet.output, totals.stock.output)));
    }
    let figures = |tokens: i64, money: Option<f64>| match money {
        Some(money) => format!("{:10} {}{}", number(tokens), if money < 0.0 { "-" } else { "" }, amount(money)),
        None => number(tokens),
    };
    rows.push(heading(say!("table.byRule"), &say!("unit.token").text));
    for RuleTotals { label, saving, .. } in &report.rules {
        rows.push(entry(label, &figures(saving.tokens, totals.bill_share.and(Some(saving.saved)))));
    }
    let next = &report.next_request;
    for (label, parts) in [(say!("table.next"), &next.kinds), (say!("table.costliest"), &next.results)] {
        if !parts.is_empty() {
            rows.push(heading(label, &say!("table.partColumns").text));
            rows.extend(parts.iter().map(|part| entry(&part.label, &figures(part.tokens, part.amount))));
        }
    }
    rows.push(heading(say!("table.sweeps"), &number(report.sweeps)));
    rows.push(heading(say!("table.core"), &phrase("core", report.core).neutral));
    rows
}

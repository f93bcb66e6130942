//! What the ledger claims, against a provider that bills both our requests and the ones that stock DSH would have sent.

use crate::ledger::Ledger;
use crate::ledger::entry::{Doubt, Entry, Input, RequestRow, Usage};
use crate::ledger::totals::{Tally, Totals};
use crate::models::route::{Listed, Route, Tier};
use crate::money::Rates;
use crate::session::apply::UserChange;
use crate::settings::Settings;
use serde_json::json;

use super::chat::{Chat, lines, route};
use super::provider::Account;

struct Billed {
    chat: Chat,
    ours: Account,
    stock: Account,
    reports_cache: bool,
}

impl Billed {
    fn new() -> Self {
        let chat = Chat::started(json!({"timing": "auto", "cacheMissRatio": 10_000, "keepRecentSteps": 1}));
        Self { chat, ours: Account::default(), stock: Account::default(), reports_cache: true }
    }

    fn send(&mut self) -> Usage {
        let (request, model) = (self.chat.send(), &self.chat.route.model);
        self.stock.bill(model, self.chat.logged());
        let usage = self.ours.bill(model, request);
        Usage { cached: if self.reports_cache { usage.cached } else { 0 }, ..usage }
    }

    fn work(&mut self, steps: usize) -> &mut Self {
        for _ in 0..steps {
            let (usage, topic) = (self.send(), format!("job {}", self.chat.log.len()));
            self.chat.end_request("stop", Some(usage));
            let call = ("bash", json!({"command": format!("make {topic}")}), &*lines(&topic, 150));
            self.chat.log_reply(&lines(&format!("thought on {topic}"), 10), &[call]);
        }
        self
    }

    /// Gives the length of the log.
    fn end_turn(&mut self) -> usize {
        let usage = self.send();
        self.chat.end_request("stop", Some(usage));
        self.chat.log_reply("", &[]);
        self.chat.log.len()
    }

    fn sweep(&mut self) -> &mut Self {
        self.chat.apply(UserChange::Queue);
        self
    }

    fn forked(&self, length: usize) -> Self {
        let [ours, stock] = [&self.ours, &self.stock].map(|account| Account { cost: 0.0, ..account.clone() });
        let mut chat = self.chat.forked(length);
        chat.prompt("Try it another way.");
        Self { chat, ours, stock, reports_cache: true }
    }

    fn totals(&self) -> Totals {
        self.chat.restarted().session.ledger().totals(&Settings::default())
    }

    #[track_caller]
    fn assert_true(&self, doubts: &[Doubt]) {
        let (totals, real) = (self.totals(), 1.0 - self.ours.cost / self.stock.cost);
        let claimed = totals.input_share.unwrap();
        assert!(real.abs() > 0.03 && (claimed - real).abs() < 0.01, "it claims {claimed}, and the bills say {real}");
        assert_eq!(Vec::from_iter(totals.doubts), doubts);
    }
}

#[test]
fn a_fork_at_any_turn_is_compared_with_a_stock_fork_that_finds_its_cache() {
    let mut parent = Billed::new();
    let earlier = parent.work(20).sweep().work(3).end_turn();
    parent.chat.prompt("More.");
    let end = parent.work(20).sweep().work(2).end_turn();
    for length in [earlier, end] {
        parent.forked(length).work(3).assert_true(&[]);
        parent.forked(length).sweep().work(2).assert_true(&[]);
    }
}

#[test]
fn a_sweep_whose_request_is_cancelled_is_charged() {
    let mut billed = Billed::new();
    billed.work(10).sweep().work(10).sweep().send();
    billed.chat.end_request("aborted", None);
    billed.chat.prompt("Go on.");
    billed.work(2).assert_true(&[Doubt::UnreportedRequest]);
    assert_eq!(billed.chat.report().sweeps, 2);
}

#[test]
fn a_provider_that_reports_no_cache_is_taken_to_have_one() {
    let mut billed = Billed { reports_cache: false, ..Billed::new() };
    billed.work(15).sweep().work(15).sweep().work(25).assert_true(&[Doubt::NoCacheFigures]);
}

#[test]
fn a_lost_cache_a_compaction_and_a_change_of_model_cost_stock_dsh_too() {
    let events: [fn(&mut Billed); 4] = [
        |billed| [&mut billed.ours, &mut billed.stock].into_iter().for_each(|account| account.seen.clear()),
        |billed| billed.chat.compact(8),
        |billed| billed.chat.route = route("deepseek-official", "deepseek-v4-pro"),
        |billed| {
            billed.chat.route = route("deepseek-official", "deepseek-v4-pro");
            billed.work(2).sweep().work(2).chat.route = route("deepseek-official", "deepseek-flash");
        },
    ];
    for event in events {
        let mut billed = Billed::new();
        event(billed.work(20).sweep().work(30));
        billed.work(3).assert_true(&[]);
    }
}

#[test]
fn a_rewrite_that_meets_a_lost_cache_is_no_loss() {
    for was_there_before in [true, false] {
        let mut billed = Billed::new();
        billed.work(30);
        if !was_there_before {
            (billed.chat.ledger, billed.chat.record, billed.ours.cost, billed.stock.cost) = Default::default();
            billed.chat = billed.chat.restarted();
        }
        [&mut billed.ours, &mut billed.stock].into_iter().for_each(|account| account.seen.clear());
        billed.sweep().work(3).assert_true(&[]);
    }
}

#[test]
fn a_model_that_answered_earlier_still_has_its_cache() {
    let mut billed = Billed::new();
    let flash = billed.work(20).sweep().work(60).chat.route.clone();
    billed.chat.route = route("deepseek-official", "deepseek-v4-pro");
    billed.work(1).chat.route = flash;
    billed.work(3).assert_true(&[]);
}

#[test]
fn the_smallest_loss_is_a_loss() {
    let mut billed = Billed::new();
    billed.work(3).sweep().work(1);
    let losses = (0..300).map(|_| billed.work(1).totals()).take_while(|totals| totals.saved < 0.0);
    let last = losses.last().unwrap();
    assert!(last.is_loss && last.input_share > Some(-0.005), "{last:?}");
}

#[test]
fn a_damaged_ledger_keeps_its_other_rows_and_counts_those_that_it_lost() {
    let mut billed = Billed::new();
    let lines: Vec<_> = billed.work(13).chat.ledger.split_inclusive('\n').collect();
    for (damaged, lost) in [(3..11, 8), (0..3, 2)] {
        let mut ledger = Ledger::default();
        ledger.read(&[&lines[..damaged.start], &["\0\0\0\n"], &lines[damaged.end..]].concat().concat()).unwrap();
        let totals = ledger.totals(&Settings::default());
        assert_eq!(
            (ledger.lost_entries + totals.requests, totals.doubts.contains(&Doubt::MissingRequests)),
            (13, true)
        );
        assert!(ledger.lost_entries.abs_diff(lost) <= 1);
    }
}

#[test]
fn each_side_pays_the_prices_of_its_own_tier() {
    let rates = |cache_read| Rates { cache_read, input: 10.0, cache_write: 0.0, output: 0.0 };
    let listed =
        Some(Listed { rates: rates(1.0), tiers: vec![Tier { input_tokens_above: 2_000_000, rates: rates(5.0) }] });
    let usage = Usage { sent: 1_000_000, cached: 1_000_000, ..Usage::default() };
    let stock = Input { sent: 3_000_000, cached: 3_000_000 };
    let mut ledger = Ledger::default();
    ledger.add(Entry::Request(RequestRow {
        route: Route { listed, ..route("a", "b") },
        usage,
        stock,
        ..RequestRow::default()
    }));
    let totals = ledger.totals(&Settings::default());
    assert_eq!((totals.diet.input, totals.stock.input), (1.0, 15.0));
}

#[test]
fn a_step_that_only_fetches_back_leaves_stock_dshs_bill_as_it_would_have_been() {
    let [mut plain, mut fetching] = [Billed::new(), Billed::new()];
    plain.work(10).sweep().work(6);
    let usage = fetching.work(10).sweep().work(2).send();
    fetching.chat.end_request("stop", Some(usage));
    let path = fetching.chat.archive.keys().min().unwrap().clone();
    fetching.chat.log_reply("", &[("read", json!({"file_path": path}), &lines("lost text", 400))]);
    let (plain, totals) = (plain.totals(), fetching.work(4).totals());
    assert!((totals.stock.input / plain.stock.input - 1.0).abs() < 0.005, "{totals:?} against {plain:?}");
    assert!((totals.stock.output - plain.stock.output).abs() < 1e-12 && totals.diet.output > plain.diet.output);

    let ledger = fetching.chat.session.ledger();
    let rules = Tally::of(&ledger.slots, &Settings::default()).rules;
    assert_eq!(ledger.counters.fetch_backs, 1);
    assert!((rules["fetchBack"].saved / (totals.saved - plain.saved) - 1.0).abs() < 0.05, "{rules:?}");
    assert!((rules.values().map(|rule| rule.saved).sum::<f64>() - totals.saved).abs() < 1e-9);
}

#[test]
fn requests_that_the_ledger_lacks_are_owned_up_to() {
    let mut billed = Billed::new();
    let stored = billed.work(3).chat.ledger.clone();
    billed.work(2).chat.ledger = stored;
    billed.chat = billed.chat.restarted();
    assert_eq!(Vec::from_iter(billed.work(1).totals().doubts), [Doubt::MissingRequests]);
}

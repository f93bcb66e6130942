//! What the ledger claims, against a provider that bills both our requests and the ones that stock DSH would have sent.

use dsh_diet::ledger::entry::{Doubt, Usage};
use dsh_diet::ledger::totals::{Tally, Totals};
use dsh_diet::session::apply::UserChange;
use dsh_diet::settings::Settings;
use serde_json::json;

use crate::chat::{Chat, lines, route};
use crate::provider::Account;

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
fn nothing_is_claimed_once_stock_dsh_would_have_compacted() {
    let mut billed = Billed::new();
    billed.work(20).sweep().work(2);
    let before = billed.totals();
    billed.chat.route.window = billed.chat.logged().tokens();
    let after = billed.work(2).totals();
    assert!((after.saved - before.saved).abs() < 1e-12 && after.doubts.contains(&Doubt::StockWouldCompact));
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

//! The plugin's own decisions keep the whole bill near stock DSH's, wherever a conversation ends.

use crate::history::record::Reason;
use serde_json::{Value, json};

use super::chat::{Chat, lines, read_result, route};
use super::provider::{Account, OUTPUT_TOKENS};

/// On Flash, in cached tokens.
const OUTPUT_COST: f64 = OUTPUT_TOKENS as f64 * 200.0;
const MINUTE: u64 = 60_000;

struct Billed {
    chat: Chat,
    ours: Account,
    stock: Account,
}

impl Billed {
    fn new(settings: Value) -> Self {
        let mut chat = Chat::started(settings);
        chat.time = MINUTE;
        Self { chat, ours: Account::default(), stock: Account::default() }
    }

    /// Gives our whole bill so far, over stock's.
    fn step(&mut self, thinking: &str, call: (&str, Value, &str)) -> f64 {
        let (request, model) = (self.chat.send(), self.chat.route.model.clone());
        self.stock.bill(&model, self.chat.logged());
        self.chat.end_request("stop", Some(self.ours.bill(&model, request)));
        self.chat.log_reply(thinking, &[call]);
        for account in [&mut self.ours, &mut self.stock] {
            account.seen.drain(..account.seen.len().saturating_sub(2));
        }
        let output = self.chat.requests.len() as f64 * OUTPUT_COST;
        (self.ours.cost + output) / (self.stock.cost + output)
    }

    fn work(&mut self, steps: usize) {
        for _ in 0..steps {
            let topic = format!("job {}", self.chat.log.len());
            self.step("", ("bash", json!({ "command": topic }), &lines(&topic, 150)));
        }
    }

    fn lose_cache(&mut self) {
        self.ours.seen.clear();
        self.stock.seen.clear();
    }
}

#[test]
fn no_request_of_a_random_conversation_takes_the_bill_past_the_limit() {
    let (mut random, mut sweeps, mut worst) = (fastrand::Rng::with_seed(1), 0, 0.0_f64);
    for (level, limit) in [("balanced", 1.03), ("lean", 1.06)].repeat(12) {
        let mut billed = Billed::new(json!({ "level": level }));
        let (most_thinking, most_lines, topics) = (random.usize(1..80), random.usize(5..300), random.usize(20..2000));
        for step in 0..random.usize(20..160) {
            let topic = random.usize(..topics);
            let text = lines(&format!("topic {topic}"), 1 + topic * 7 % most_lines);
            let path = format!("/repo/{topic}.txt");
            let call = match topic % 4 {
                0 => ("read", json!({ "file_path": path }), &*read_result(&path, &text, 1)),
                _ => ("bash", json!({"command": format!("make {topic}")}), &*text),
            };
            let share = billed.step(&lines(&format!("thought {step}"), random.usize(..most_thinking)), call);
            assert!(share <= limit, "{share} at step {step} at {level}");
            worst = worst.max(share);
        }
        sweeps += billed.chat.sweep_reasons().len();
    }
    assert!(sweeps > 24 && worst > 1.03, "{sweeps} sweeps, and {worst} at worst: the limit was not tried");
}

#[test]
fn a_pause_makes_a_sweep_free_only_where_the_cache_is_known_to_be_gone() {
    for (provider, was_seen_gone, is_free) in
        [("moonshotai", false, true), ("reseller", false, false), ("reseller", true, true)]
    {
        let mut billed = Billed::new(json!({"cacheMissRatio": 10_000}));
        billed.chat.route = route(provider, "kimi-k3");
        billed.work(2);
        if was_seen_gone {
            billed.chat.time += 7 * MINUTE;
            billed.lose_cache();
        }
        billed.work(8);
        billed.chat.time += 8 * MINUTE;
        billed.work(1);
        assert_eq!(billed.chat.sweep_reasons() == [Reason::CacheExpired], is_free, "{provider}");
    }
}

#[test]
fn a_sweep_comes_sooner_where_the_provider_keeps_missing_its_cache() {
    let [reliable, flaky] = [false, true].map(|is_flaky| {
        let mut billed = Billed::new(json!({}));
        for _ in 0..40 {
            billed.work(2);
            if is_flaky {
                billed.lose_cache();
            }
        }
        billed.chat.requests.iter().position(|(_, reason)| reason.is_some()).unwrap_or(80)
    });
    assert!(flaky * 2 < reliable, "{flaky}, {reliable}");
}

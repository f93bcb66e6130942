//! What a session tells its ledger: how a request compares with stock DSH's, and what the model had to fetch back.

use super::attempts::Purpose;
use super::state::Session;
use crate::dsh::message::Role;
use crate::fetch_back::{BackOffs, FetchBack, TurnAndStep};
use crate::history::context::{Context, Spending};
use crate::history::conversation::Conversation;
use crate::history::conversation::logged::Logged;
use crate::history::missed;
use crate::history::render::view::View;
use crate::history::sweep::scene::Scene;
use crate::ledger::Ledger;
use crate::ledger::cache::Caching;
use crate::ledger::entry::{ByRule, Entry, FETCH_BACK, LastRequest, Sizes, Usage};
use crate::ledger::stock::{Estimate, Past};
use crate::ledger::stock_log::prunable_share;
use crate::ledger::totals::Tally;
use crate::models::prices::Prices;
use crate::rule::Rule;
use crate::text::clip;

/// The provider may count a rebuild, or what we saved, this much differently than we do.
const ESTIMATE_MARGIN: f64 = 1.1;

pub(super) fn sizes_before(Scene { conversation, view, .. }: Scene, length: usize) -> Sizes {
    Sizes { sent: view.tokens_before(length) as i64, logged: conversation.tokens_before(length) as i64 }
}

/// A conversation beside the one that stock DSH would have had.
struct Comparison<'a> {
    scene: Scene<'a>,
    ledger: &'a Ledger,
    output_savings: &'a [i64],
}

impl Comparison<'_> {
    fn output_before(&self, end: usize) -> i64 {
        end.checked_sub(1).map_or(0, |last| self.output_savings[last])
    }

    /// The tokens of results that were fetched back, and of their calls, as stock DSH would have logged them.
    fn fetched_before(&self, end: usize) -> i64 {
        let conversation = self.scene.conversation;
        let results = self.ledger.memory.fetch_backs.iter().filter_map(|it| conversation.position(&it.message_id));
        let tokens = results.filter(|&at| at < end).map(|at| {
            let result = &conversation.messages[at];
            let call = conversation.call_of(result).map_or(0, |call| conversation.tokens_at(call.at));
            (result.tokens() + call) as i64 + self.ledger.output_saving(&result.call_id)
        });
        tokens.sum()
    }

    fn only_fetches_back(&self, length: usize) -> bool {
        let Conversation { messages, .. } = self.scene.conversation;
        let Some(reply) = self.scene.conversation.last_reply.filter(|&reply| reply + 1 < length) else { return false };
        let mut results = messages[reply + 1..length].iter().filter(|message| message.role == Role::Tool).peekable();
        messages[length - 1].turn == messages[reply].turn
            && results.peek().is_some()
            && results.all(|result| self.ledger.memory.was_fetched_back(&result.id))
    }

    fn follows_gap(&self, length: usize) -> bool {
        let conversation = self.scene.conversation;
        let mut last = self.ledger.memory.last.iter().filter(|last| !last.is_inherited && last.messages < length);
        last.any(|last| {
            let replies = conversation.messages[last.messages..length].iter().filter(|it| it.role == Role::Assistant);
            !self.has_changed_since(last, length) && replies.count() > 1
        })
    }

    /// Whether DSH has changed a message that an earlier request held.
    fn has_changed_since(&self, last: &LastRequest, length: usize) -> bool {
        last.messages > length || self.scene.conversation.tokens_before(last.messages) as i64 != last.estimate.logged
    }

    /// How many messages the route knows, and what has become of them.
    fn past(&self, length: usize, swept: bool) -> (usize, Past) {
        let Scene { conversation, context, .. } = self.scene;
        let route = context.route.name();
        let is_its_reply = |it: &Logged| it.role == Role::Assistant && it.route.as_deref().is_none_or(|it| it == route);
        let answered = conversation.messages[..length].iter().rposition(is_its_reply).map_or(0, |reply| reply + 1);
        let removed_before = |end: usize| sizes_before(self.scene, end).removed();
        match self.ledger.memory.last_on(&route) {
            _ if context.cache_has_expired => (0, Past::Unknown),
            // What it was sent before the plugin came was untrimmed.
            None => (answered, if removed_before(answered) == 0 { Past::Unknown } else { Past::Rewritten }),
            // A fork sends what its parent sent at that point.
            Some(last) if last.is_inherited => (answered, if swept { Past::Rewritten } else { Past::Intact }),
            Some(last) if self.has_changed_since(last, length) => (0, Past::Unknown),
            Some(last) => {
                // The reply to that request may have been swept as well.
                let known = answered.max(last.messages);
                (known, if removed_before(known) == last.estimate.removed() { Past::Intact } else { Past::Rewritten })
            }
        }
    }

    /// How many messages are known to go out as they did in the route's last request.
    fn unchanged(&self, length: usize) -> usize {
        let Scene { context, view, .. } = self.scene;
        if context.policy().rebuilds_all {
            return 0;
        }
        let before = self.ledger.last_sent.get(&context.route.name());
        let ends = (1..=length).map(|end| view.tokens_before(end));
        ends.zip(before.into_iter().flatten()).take_while(|(now, before)| now == *before).count()
    }

    /// The last reply and all after it as stock DSH would have logged them, and what its pruner would take of that.
    fn added(&self) -> (i64, i64) {
        let conversation = self.scene.conversation;
        let sizes = conversation.messages[conversation.last_reply.unwrap_or(0)..].iter().map(|message| {
            let tokens = message.tokens() as i64 + self.ledger.output_saving(&message.call_id);
            let chars: usize = message.blocks.iter().map(|block| clip::chars(&block.text)).sum();
            let share = prunable_share(chars as f64 * tokens as f64 / message.tokens() as f64);
            (tokens, if message.role == Role::Tool { (tokens as f64 * share) as i64 } else { 0 })
        });
        sizes.fold((0, 0), |sum, (tokens, prunable)| (sum.0 + tokens, sum.1 + prunable))
    }

    /// The saving within the messages that start in the first `tokens` of a request.
    fn saved_within(&self, tokens: i64, is_trimmed: bool) -> i64 {
        let mut saved = 0;
        for end in 0..=self.output_savings.len() {
            let Sizes { sent, logged } = sizes_before(self.scene, end);
            let sent = if is_trimmed { sent } else { logged };
            saved = logged - sent + self.output_before(end);
            if sent >= tokens {
                return saved - self.fetched_before(end);
            }
        }
        saved
    }

    fn estimate(&self, length: usize) -> Estimate {
        let Scene { conversation, context, view, .. } = self.scene;
        let swept = view.decisions.last_swept_at().is_some_and(|at| at + 1 == length);
        let (known, past) = self.past(length, swept);
        let (all, old) = (sizes_before(self.scene, length), sizes_before(self.scene, known));
        let fresh = Sizes { sent: all.sent - old.sent, logged: all.logged - old.logged };
        let fresh_blocks = conversation.messages[known..length].iter().flat_map(|message| &message.blocks);
        let unlogged_from = |start: usize| {
            let output = self.output_before(length) - self.output_before(start);
            [(Rule::Output.name(), output), (FETCH_BACK, self.fetched_before(start) - self.fetched_before(length))]
        };
        let saved = view.saved.iter().map(|(rule, &tokens)| (rule.name(), tokens));
        let (added, prunable) = self.added();
        let last = self.ledger.memory.last.as_ref();
        Estimate {
            log_has_changed: last.is_some_and(|last| self.has_changed_since(last, length)),
            added,
            prunable,
            system: conversation
                .messages
                .first()
                .filter(|it| it.role == Role::Other)
                .map_or(0, |it| it.tokens() as i64),
            route: context.route.clone(),
            messages: length,
            all,
            fresh,
            fresh_chars: fresh_blocks.map(|block| clip::chars(&block.text) as i64).sum(),
            unchanged: match past {
                Past::Rewritten => view.tokens_before(self.unchanged(known)) as i64,
                Past::Intact | Past::Unknown => old.sent,
            },
            past,
            saved: by_rule(saved.chain(unlogged_from(0))),
            saved_fresh: by_rule(unlogged_from(known).into_iter().chain([(Rule::Repeats.name(), fresh.removed())])),
            only_fetches_back: self.only_fetches_back(length),
            swept,
            follows_gap: self.follows_gap(length),
        }
    }
}

fn by_rule<'a>(savings: impl Iterator<Item = (&'a str, i64)>) -> ByRule {
    savings.filter(|&(_, tokens)| tokens != 0).map(|(rule, tokens)| (rule.into(), tokens)).collect()
}

impl Session {
    fn comparison(&mut self) -> Comparison<'_> {
        let scene = self.history.scene();
        for message in &scene.conversation.messages[self.output_savings.len()..] {
            let before = self.output_savings.last().copied().unwrap_or_default();
            self.output_savings.push(before + self.ledger.output_saving(&message.call_id));
        }
        Comparison { scene, ledger: &self.ledger, output_savings: &self.output_savings }
    }

    pub(super) fn estimate(&mut self, length: usize) -> Estimate {
        self.comparison().estimate(length)
    }

    /// Takes the results that the model has just fetched back off stock DSH's bill, and backs off if they recur.
    pub(super) fn charge_fetch_backs(&mut self, place: Option<TurnAndStep>) {
        for fetch_back in missed::fetch_backs(self.history.scene()) {
            if !self.ledger.memory.was_fetched_back(&fetch_back.message_id) {
                self.ledger.add(Entry::FetchBack(FetchBack { place, ..fetch_back }));
                self.follow_fetch_backs();
            }
        }
    }

    pub(crate) fn forget_spending(&mut self) {
        self.ledger.slots.clear();
    }

    pub(super) fn spending(&self, time: u64) -> Spending {
        let Context { route, settings, .. } = self.history.context();
        let tier = route.tier_for(self.ledger.memory.last.as_ref().map_or(0, |last| last.counted));
        let headroom =
            Tally::of(&self.ledger.slots, settings).headroom(Prices::at(route, tier, time, settings), settings);
        let miss_share = self.ledger.memory.caching.get(&route.name()).map_or(0.0, Caching::miss_share);
        let conversation = self.history.conversation();
        let log_has_changed = self.ledger.memory.last.as_ref().is_some_and(|last| {
            conversation.tokens_before(last.messages.min(conversation.messages.len())) as i64 != last.estimate.logged
        });
        Spending { log_has_changed, headroom: headroom / self.ledger.memory.scale() / ESTIMATE_MARGIN, miss_share }
    }

    /// Makes a change, and gives the cached tokens that the next request will have to rebuild because of it.
    pub(crate) fn rebuilding<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> (T, i64) {
        let before = View::new(self.history.conversation(), self.history.context());
        let changed = change(self);
        let planner = self.history.planner();
        (changed, planner.0.view.rebuilt_after(&before, planner.cache().messages, planner.0.context))
    }

    pub(super) fn follow_fetch_backs(&mut self) {
        self.history.set_back_offs(BackOffs::after(&self.ledger.memory.fetch_backs));
    }

    /// A request that failed is not billed. One that was cancelled may well be, although no usage came.
    pub(super) fn count_reply(
        &mut self,
        time: u64,
        purpose: Purpose,
        estimate: Estimate,
        usage: Option<Usage>,
        was_cancelled: bool,
    ) {
        let usage = usage.filter(|usage| usage.sent > 0);
        let entry = match (purpose, usage) {
            (Purpose::Compaction, Some(usage)) => {
                Entry::Compaction(self.ledger.memory.compaction_row(time, estimate, usage))
            }
            (Purpose::Step, _) if usage.is_some() || was_cancelled => {
                let is_trimmed = estimate.all.removed() != 0;
                self.remember_sent(&estimate);
                let comparison = self.comparison();
                let saved_within = |tokens| comparison.saved_within(tokens, is_trimmed);
                Entry::Request(comparison.ledger.memory.request_row(time, estimate, usage, saved_within))
            }
            _ => return,
        };
        self.ledger.note_pricing(&self.global);
        self.ledger.add(entry);
    }

    fn remember_sent(&mut self, estimate: &Estimate) {
        let (view, sent) = (self.history.scene().view, self.ledger.last_sent.entry(estimate.route.name()).or_default());
        let is_as_sent = estimate.messages <= view.messages.len()
            && view.tokens_before(estimate.messages) as i64 == estimate.all.sent;
        if estimate.past != Past::Intact || !is_as_sent {
            sent.clear();
        }
        if is_as_sent {
            sent.extend((sent.len() + 1..=estimate.messages).map(|end| view.tokens_before(end)));
        }
    }
}

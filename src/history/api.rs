//! The `history.*` operations, as `host/history.js` calls them.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::context::Route;
use super::conversation::Message;
use super::ledger::{Counters, Estimate, OutputNote, Usage};
use super::record::{FORMAT, Record, Rule, check_format};
use super::session::Session;
use crate::engine::{Reply, parse};
use crate::settings::Settings;

#[derive(Deserialize)]
struct Configuration {
    settings: Settings,
    /// None when the stored one cannot be read.
    record: Option<Record>,
    archive: String,
}

#[derive(Deserialize)]
struct Update {
    keep: usize,
    messages: Vec<Message>,
    route: Option<Route>,
}

#[derive(Deserialize)]
struct Outcome {
    estimate: Estimate,
    usage: Option<Usage>,
    /// None when the request failed or was cancelled.
    empty: Option<bool>,
    /// The original was sent after all.
    untrimmed: bool,
}

#[derive(Default)]
pub(crate) struct Api {
    /// Made at the first call, since an engine that only scans output never needs one.
    session: Option<Box<Session>>,
}

impl Api {
    pub(crate) fn call(&mut self, operation: &str, json: &str) -> Result<Reply, String> {
        let session = self.session.get_or_insert_default();
        match operation {
            // The host has the sweeps already, and they are nearly all of a record.
            "readRecord" => return Reply::of(&Record { sweeps: Vec::new(), ..read_stored(json)? }),
            "ledger" => return Reply::of(&session.ledger),
            "snapshot" => return Reply::of(&session.ledger.snapshot(&parse::<String>(json)?)),
            "position" => return Reply::of(&(session.conversation.turns(), session.conversation.steps())),
            "noteOutcome" => {
                let Outcome { estimate, usage, empty, untrimmed } = parse(json)?;
                let estimate = if untrimmed { estimate.untrimmed() } else { estimate };
                let watched = empty.filter(|_| estimate.saved[Rule::Thinking as usize] > 0);
                usage.inspect(|usage| session.ledger.note_request(estimate, usage));
                return Reply::of(&watched.is_some_and(|empty| session.ledger.note_reply(empty)));
            }
            "configure" => {
                let Configuration { settings, record, archive } = parse(json)?;
                session.change(|context| {
                    (context.settings, context.archive) = (settings, archive);
                    (context.record_is_unreadable, context.record) = (record.is_none(), record.unwrap_or_default());
                });
            }
            "update" => {
                let Update { keep, messages, route } = parse(json)?;
                session.update(keep, messages);
                route.into_iter().for_each(|route| session.set_route(route));
            }
            "setUnwritten" => {
                let files = parse(json)?;
                session.change(|context| context.unwritten = files);
            }
            "loadLedger" => session.load_ledger(read_stored(json)?),
            "resetCounters" => session.ledger.counters = Counters::default(),
            "noteOutput" => {
                let (call_id, note): (String, OutputNote) = parse(json)?;
                session.ledger.note_output(call_id, note);
            }
            "noteCompaction" => {
                let (usage, removed): (Usage, i64) = parse(json)?;
                session.ledger.note_compaction(&usage, removed);
            }
            "keepSnapshot" => {
                let (command_id, report) = parse(json)?;
                session.ledger.keep_snapshot(command_id, report);
            }
            _ => return query(session, operation, json),
        }
        Reply::of(&())
    }
}

/// Operations that read the view.
fn query(session: &mut Session, operation: &str, json: &str) -> Result<Reply, String> {
    session.refresh();
    match operation {
        "plan" => Reply::of(&session.plan()),
        "render" => Reply::of(&session.render()),
        "original" => Reply::of(&session.original(&parse::<String>(json)?)),
        "measure" => Reply::of(&session.measure(parse(json)?)),
        "compaction" => Reply::of(&session.compaction(parse(json)?)),
        "report" => Reply::of(&session.report()),
        "items" => Reply::of(&session.items(&parse::<String>(json)?)),
        "item" => Reply::of(&session.detail(&parse::<String>(json)?)),
        _ => Err(format!("the core has no operation \"history.{operation}\"")),
    }
}

/// Reads a stored file, given as parsed JSON, or makes a new one from `null`.
fn read_stored<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Stamp {
        #[serde(default)]
        format: u64,
    }
    let Some(Stamp { format }) = parse(json)? else { return parse(&format!(r#"{{"format": {FORMAT}}}"#)) };
    check_format(format)?;
    parse(json)
}

//! Reads and answers `/diet`. An _errand_ is the part of a command that needs the disk, and so is left to the host.
//!
//! DSH logs an answer's English text. The ledger keeps its sentences, which the web UI shows in the user's language.

mod archive;
mod help;
mod options;
mod parse;
mod savings;
mod sweep;
mod table;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::archive::plan::Purged;
use crate::history::context::PauseReason;
use crate::ledger::overview::Overview;
use crate::report::{Report, ReportRequest};
use crate::sentence::{Answer, AnswerLine, Sentence, say};
use crate::session::Session;
use crate::session::apply::UserChange;
use crate::session::effects::Effects;
use crate::settings::SettingsPatch;
pub use options::least_patch;
pub use parse::Errand;
use parse::{Command, parse};

/// What came of an [`Errand`].
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ErrandOutcome {
    Hits(Vec<archive::Hit>),
    Purged(Purged),
    Overview(Box<Overview>),
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommandRequest {
    pub command_id: String,
    /// What follows `/diet`.
    pub line: String,
    pub time: u64,
    #[ts(optional)]
    pub outcome: Option<ErrandOutcome>,
    pub host: ReportRequest,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Commanded {
    /// Nothing has happened yet. The host does the errand, and asks again with its outcome.
    Waiting { errand: Errand },
    Answered {
        effects: Effects,
        is_error: bool,
        /// DSH shows only the first line until it is clicked.
        text: String,
    },
}

pub fn run(
    session: &mut Session,
    CommandRequest { command_id, line, time, outcome, host }: CommandRequest,
) -> Commanded {
    let command = match parse(&line) {
        Ok(Command::Host(errand)) if outcome.is_none() => return Commanded::Waiting { errand },
        command => command,
    };
    let report = Report { series: Vec::new(), ..session.report(host) };
    let lines = command.as_ref().map_err(Sentence::clone).and_then(|command| {
        let (lines, rebuilt) = session.rebuilding(|session| carry_out(session, command, &report, time, outcome));
        Ok(lines?.into_iter().chain(sweep::cost(rebuilt, &report).map(AnswerLine::from)).collect::<Vec<_>>())
    });
    let has_table = command == Ok(Command::Details);
    let answer =
        Answer { has_table, is_error: lines.is_err(), lines: lines.unwrap_or_else(|refusal| vec![refusal.into()]) };
    let mut text: Vec<_> = answer.lines.iter().map(AnswerLine::to_string).collect();
    if has_table {
        // The client draws these figures from the report.
        text.splice(1..1, table::lines(&report));
    }
    let has_figures = matches!(command, Ok(Command::Summary | Command::Details));
    let is_error = answer.is_error;
    let effects = session.keep_answer(command_id, answer, has_figures.then_some(&report));
    Commanded::Answered { effects, is_error, text: text.join("\n") }
}

fn carry_out(
    session: &mut Session,
    command: &Command,
    report: &Report,
    time: u64,
    outcome: Option<ErrandOutcome>,
) -> Result<Vec<AnswerLine>, Sentence> {
    let sentence = match command {
        Command::Summary => return Ok(savings::summary(report)),
        Command::Details => return Ok(savings::details(report)),
        Command::Settings => return Ok(options::list(&session.settings())),
        Command::Help => return Ok(help::lines()),
        Command::Level(name) => return options::level(session, name),
        Command::Set { name, text } => options::set(session, name, text)?,
        Command::Switch(on) => switch(session, *on, report)?,
        Command::Now { insists } => return sweep::now(session, report, *insists),
        Command::Resume => resume(session, report)?,
        Command::Reset => {
            session.change(UserChange::ResetCounters { time })?;
            say!("reset")
        }
        Command::Host(errand) => {
            return Ok(match (errand, outcome) {
                (Errand::Find { text, .. }, Some(ErrandOutcome::Hits(hits))) => archive::found(text, &hits),
                (Errand::Purge { all }, Some(ErrandOutcome::Purged(purged))) => archive::purged(*all, &purged),
                (Errand::Overview, Some(ErrandOutcome::Overview(overview))) => savings::of_all_sessions(&overview),
                _ => unreachable!("the outcome is that of the command's errand"),
            });
        }
    };
    Ok(vec![sentence.into()])
}

fn switch(session: &mut Session, on: bool, report: &Report) -> Result<Sentence, Sentence> {
    session.change(UserChange::Override { patch: SettingsPatch::of("enabled", on) })?;
    Ok(if on { say!("on") } else { savings::off(report.has_cut_output) })
}

fn resume(session: &mut Session, report: &Report) -> Result<Sentence, Sentence> {
    session.change(UserChange::Resume)?;
    Ok(if report.paused.iter().any(|pause| is_by_watchdog(pause.reason)) {
        say!("resumed")
    } else {
        say!("nothingPaused")
    })
}

fn is_by_watchdog(reason: PauseReason) -> bool {
    !matches!(reason, PauseReason::Provider | PauseReason::Record | PauseReason::Archive | PauseReason::Host)
}

//! `/diet help`.

use crate::sentence::{AnswerLine, say};

pub fn lines() -> Vec<AnswerLine> {
    let rows = [
        ("/diet details", say!("help.details")),
        ("/diet all", say!("help.all")),
        ("/diet on, /diet off", say!("help.switch")),
        ("/diet level NAME", say!("help.level")),
        ("/diet now [anyway]", say!("help.now")),
        ("/diet settings", say!("help.settings")),
        ("/diet set OPTION VALUE", say!("help.set")),
        ("/diet unset OPTION", say!("help.unset")),
        ("/diet find TEXT", say!("help.find")),
        ("/diet purge", say!("help.purge")),
        ("/diet purge all", say!("help.purgeAll")),
        ("/diet resume", say!("help.resume")),
        ("/diet reset", say!("help.reset")),
    ];
    let opening = say!("help");
    std::iter::once(opening.into()).chain(rows.map(|(term, said)| AnswerLine::row(term, said))).collect()
}

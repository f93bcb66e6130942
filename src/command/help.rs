//! `/diet help`.

use crate::notice::Line;
use crate::say;

pub fn lines() -> Vec<Line> {
    let rows = [
        ("/diet details", say!("help.details", "show every figure of this session")),
        ("/diet all", say!("help.all", "show the saving of all sessions")),
        ("/diet on, /diet off", say!("help.switch", "switch trimming for this session")),
        ("/diet level NAME", say!("help.level", "choose careful, balanced or lean for this session")),
        (
            "/diet now [anyway]",
            say!("help.now", "sweep at the next request; with anyway, even if that is likely to lose"),
        ),
        ("/diet settings", say!("help.settings", "list the values in force")),
        ("/diet set OPTION VALUE", say!("help.set", "set an option for this session")),
        ("/diet unset OPTION", say!("help.unset", "follow the setting for all sessions again")),
        ("/diet find TEXT", say!("help.find", "search the archive")),
        ("/diet purge", say!("help.purge", "delete this session's originals from the archive")),
        ("/diet purge all", say!("help.purgeAll", "delete every session's originals")),
        ("/diet resume", say!("help.resume", "lift a pause that the watchdog made")),
        ("/diet reset", say!("help.reset", "clear this session's counters")),
    ];
    let opening = say!("help", "/diet shows what was saved. A sweep moves old text out of requests, into the archive.");
    std::iter::once(opening.into()).chain(rows.map(|(term, said)| Line::row(term, said))).collect()
}

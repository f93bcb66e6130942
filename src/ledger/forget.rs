//! Takes the text out of a stored ledger, and leaves its numbers.

use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

/// The codes with which an answer to `/diet find` starts.
const FIND_CODES: [&str; 2] = ["found", "foundFirst"];

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    pub ledger: String,
    /// Only the answers to `/diet find` go, which can quote the originals of any session.
    pub only_searches: bool,
}

impl Forget {
    /// Works on plain JSON, so that fields which this version does not know stay.
    pub fn apply(&self) -> String {
        let lines = self.ledger.split_inclusive('\n').filter_map(|line| match serde_json::from_str::<Value>(line) {
            Ok(mut entry) => self.keeps(&mut entry).then(|| format!("{entry}\n")),
            // It stays unreadable, so that it is still counted as damage.
            Err(_) if !self.only_searches && !line.trim().is_empty() => Some("{\n".into()),
            Err(_) => Some(line.into()),
        });
        lines.collect()
    }

    fn keeps(&self, entry: &mut Value) -> bool {
        let keeps_answer = |it: &Value| {
            self.only_searches && !FIND_CODES.iter().any(|code| it["answer"]["lines"][0]["said"]["code"] == *code)
        };
        let forget_subject = |fetch_back: &mut Value| {
            if !self.only_searches
                && let Some(subject) = fetch_back.get_mut("subject")
            {
                *subject = "".into();
            }
        };
        match entry["kind"].as_str() {
            Some("snapshot") => return keeps_answer(entry),
            Some("items") => return self.only_searches,
            Some("fetchBack") => forget_subject(entry),
            Some("inherited") => {
                entry["snapshots"].as_array_mut().into_iter().for_each(|answers| answers.retain(keeps_answer));
                entry["fetchBacks"].as_array_mut().into_iter().flatten().for_each(forget_subject);
            }
            _ => {}
        }
        true
    }
}

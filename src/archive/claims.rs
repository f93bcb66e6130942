//! Which sessions name which originals. Each session has an index of its own. Formats 1 and 2 had one for all.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::archive_names;
use crate::rule::Rule;

/// The kinds besides the rules' names: the unwrapped twin of an only copy, and an original that a fork's log names.
pub const EXACT: &str = "exact";
const INHERITED: &str = "inherited";

#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(default)]
pub struct Claim {
    pub session: String,
    /// Empty in the line that says that a fork's log has been read.
    pub file: String,
    pub kind: String,
    pub tool: String,
}

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[ts(rename = "ArchiveIndex")]
pub struct Index {
    pub path: String,
    pub text: String,
}

/// In formats 1 and 2, it voids the earlier claims on a file.
#[derive(Deserialize)]
struct Reset {
    reset: String,
}

impl Claim {
    pub fn is_swept_text(&self) -> bool {
        ![Rule::Output.name(), EXACT, INHERITED].contains(&self.kind.as_str())
    }

    pub fn marks_log_as_read(&self) -> bool {
        self.kind == INHERITED && self.file.is_empty()
    }

    fn parse(line: &str) -> Option<Self> {
        let claim = serde_json::from_str::<Self>(line).ok();
        claim.filter(|claim| archive_names::is_original(&claim.file) || claim.marks_log_as_read())
    }
}

/// The claims of a fork on those of `originals` that its log names.
pub fn inherited(session: &str, log: &str, originals: &[String]) -> Vec<Claim> {
    let named: FxHashSet<_> = archive_names::files_in(log).collect();
    let files =
        originals.iter().filter(|name| named.contains(archive_names::split(name).1)).cloned().chain([String::new()]);
    files.map(|file| Claim { session: session.into(), file, kind: INHERITED.into(), tool: String::new() }).collect()
}

/// By file, oldest first.
pub fn read(indexes: &[Index]) -> FxHashMap<String, Vec<Claim>> {
    let mut all = FxHashMap::<_, Vec<_>>::default();
    for index in indexes {
        let mut own = FxHashMap::<_, Vec<_>>::default();
        for line in index.text.lines() {
            if let Some(claim) = Claim::parse(line) {
                own.entry(claim.file.clone()).or_default().push(claim);
            } else if let Ok(Reset { reset }) = serde_json::from_str(line) {
                own.remove(&reset);
            }
        }
        own.into_iter().for_each(|(file, claims)| all.entry(file).or_default().extend(claims));
    }
    all
}

impl Index {
    /// None if it has no such claim. Other lines stay, since `archiveDir` may be a folder that another plugin used.
    pub fn without(&self, goes: impl Fn(&Claim) -> bool) -> Option<Self> {
        let stays = |line: &&str| Claim::parse(line).is_none_or(|claim| claim.marks_log_as_read() || !goes(&claim));
        let text: String = self.text.split_inclusive('\n').filter(stays).collect();
        (text.len() < self.text.len()).then(|| Self { path: self.path.clone(), text })
    }
}

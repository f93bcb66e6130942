//! What goes when the archive is over its cap.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::index::{File, Index, NOTICE_BYTES, Reset, Tier};

/// The host removes files for a few milliseconds and then asks again, so a longer list would be wasted.
pub(super) const BATCH_FILES: usize = 256;
/// Void lines may take a hundredth of the cap, or a quarter of the index if that is less, before it is rewritten.
const VOID_PER_CAP: u64 = 100;
const VOID_PER_INDEX: u64 = 4;
/// Past a fiftieth of the cap, notices go before any text.
const NOTICES_PER_CAP: u64 = 50;

#[derive(Debug, Deserialize, TS)]
pub struct IncomingFile {
    pub name: String,
    pub bytes: u64,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ArchiveDemand")]
pub struct Demand {
    pub max_bytes: f64,
    /// The files that running sessions name.
    pub in_use: Vec<String>,
    /// The writes that wait for room.
    pub incoming: Vec<IncomingFile>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ArchiveRemoval")]
pub struct Removal {
    pub name: String,
    pub size: u64,
    /// It is then overwritten with a notice, and not deleted.
    pub is_only_copy: bool,
    /// To append once that is done.
    pub line: Reset,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ArchiveChore")]
pub enum Chore {
    Evict,
    Rewrite,
}

impl From<&File> for Removal {
    fn from(File { name, size, tier, .. }: &File) -> Self {
        let is_only_copy = *tier == Tier::OnlyCopy;
        let line = Reset { reset: name.clone(), size: is_only_copy.then_some(NOTICE_BYTES) };
        Self { name: name.clone(), size: *size, is_only_copy, line }
    }
}

impl Index {
    /// The bytes that would be free if everything went that no running session names.
    pub fn room(&self, demand: &Demand) -> u64 {
        let held = demand.in_use.iter().filter_map(|name| self.file(name)).map(File::bytes).sum();
        (demand.max_bytes as u64).saturating_sub(held)
    }

    /// A write that could never fit costs no other file its place.
    fn excess(&self, demand: &Demand) -> u64 {
        let room = self.room(demand);
        let add = |sum, write: &IncomingFile| if sum + write.bytes <= room { sum + write.bytes } else { sum };
        (self.bytes() + demand.incoming.iter().fold(0, add)).saturating_sub(demand.max_bytes as u64)
    }

    /// Nothing, once the archive is within its cap or as near as it can get.
    pub fn chore(&self, demand: &Demand) -> Option<Chore> {
        if self.victims(demand).next().is_some() {
            return Some(Chore::Evict);
        }
        (self.void_bytes > 0 && self.excess(demand) > 0).then_some(Chore::Rewrite)
    }

    pub fn evictions(&self, demand: &Demand) -> Vec<Removal> {
        self.victims(demand).take(BATCH_FILES).map(Removal::from).collect()
    }

    fn victims<'a>(&'a self, demand: &'a Demand) -> impl Iterator<Item = &'a File> {
        let cap = demand.max_bytes as u64;
        let surplus_void = self.void_bytes.saturating_sub((cap / VOID_PER_CAP).min(self.line_bytes / VOID_PER_INDEX));
        let mut excess = self.excess(demand).saturating_sub(surplus_void);
        let allowed_notices = (cap / NOTICES_PER_CAP / NOTICE_BYTES) as usize;
        let surplus_notices = self.tier(Tier::Notice).len().saturating_sub(allowed_notices);
        let incoming = demand.incoming.iter().map(|write| &write.name);
        let mut spared: FxHashSet<_> = demand.in_use.iter().chain(incoming).collect();
        (self.tier(Tier::Notice).take(surplus_notices))
            .chain(self.abandoned())
            .chain([Tier::InLog, Tier::OnlyCopy, Tier::Notice].into_iter().flat_map(|tier| self.tier(tier)))
            .filter(move |file| spared.insert(&file.name))
            .take_while(move |file| {
                let is_needed = excess > 0;
                excess = excess.saturating_sub(file.bytes());
                is_needed
            })
    }
}

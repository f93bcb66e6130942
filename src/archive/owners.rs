//! Which of DSH's sessions name a file. The index says who archived it, and a fork's log says what it inherited.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::eviction::{BATCH_FILES, Removal};
use super::index::{File, HASH_DIGITS, Index, IndexEntry, IndexLine, Reset, Tier};
use crate::dsh::header::Header;

#[derive(Debug, Deserialize, TS)]
#[ts(rename = "ArchiveOwners")]
pub struct Owners {
    /// The sessions that DSH has. Without the list, every session counts as still there.
    #[ts(optional)]
    pub headers: Option<Vec<Header>>,
    /// The session that is being purged. A purge without one is of all.
    #[ts(optional)]
    pub leaving: Option<String>,
}

/// A fork that outlives its parent, and so needs entries of its own.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Heir {
    pub id: String,
    /// One damaged log must not stop every purge, but it does stop its own parent's.
    pub must_be_read: bool,
}

/// What a purge of one session left.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ArchiveLeftovers")]
pub struct Leftovers {
    /// Its originals that another session names too.
    pub shared: u64,
    /// The originals that are its subagents' alone.
    pub of_subagents: u64,
    /// These take its entries off the shared files.
    pub lines: Vec<IndexLine>,
}

impl Owners {
    fn headers(&self) -> &[Header] {
        self.headers.as_deref().unwrap_or_default()
    }

    fn ids(&self) -> FxHashSet<&str> {
        self.headers().iter().map(|header| header.id.as_str()).collect()
    }

    fn is_leaving(&self, entry: &IndexEntry) -> bool {
        self.leaving.as_ref() == Some(&entry.session)
    }

    fn stays(&self) -> impl Fn(&IndexEntry) -> bool {
        let ids = self.ids();
        move |entry| !self.is_leaving(entry) && (self.headers.is_none() || ids.contains(entry.session.as_str()))
    }

    pub fn heirs(&self) -> Vec<Heir> {
        let ids = self.ids();
        let forks = self.headers().iter().filter(|header| header.is_seeded);
        forks
            .filter_map(|Header { id, parent_session, .. }| {
                let must_be_read = parent_session.is_some() && *parent_session == self.leaving;
                let has_parent = parent_session.as_deref().is_some_and(|parent| ids.contains(parent));
                (must_be_read || !has_parent).then(|| Heir { id: id.clone(), must_be_read })
            })
            .collect()
    }

    /// Those that the leaving session started, and theirs.
    fn subagents(&self) -> FxHashSet<&str> {
        let (mut found, mut parents) = (FxHashSet::default(), Vec::from_iter(self.leaving.as_deref()));
        while let Some(parent) = parents.pop() {
            let children = self.headers().iter().filter(|header| header.delegator() == Some(parent));
            parents.extend(children.map(|child| child.id.as_str()).filter(|&id| found.insert(id)));
        }
        found
    }
}

impl Index {
    /// The entries that a session lacks for the files that its log names.
    pub fn inherited(&self, session: &str, log: &[u8]) -> Vec<IndexEntry> {
        let names: BTreeSet<_> = memchr::memmem::find_iter(log, ".txt")
            .filter_map(|at| str::from_utf8(&log[at.checked_sub(HASH_DIGITS)?..at + ".txt".len()]).ok())
            .collect();
        (names.into_iter().filter_map(|name| self.file(name)))
            .filter(|file| file.entries.iter().all(|entry| entry.session != session))
            .filter_map(|file| Some(IndexEntry { session: session.to_owned(), ..file.entries.first()?.clone() }))
            .collect()
    }

    /// Call it before asking DSH for its sessions, so that one that starts meanwhile does not look deleted.
    pub fn begin_listing(&mut self) {
        self.listing.newest_before = self.newest;
    }

    pub fn finish_listing(&mut self, owners: &Owners) {
        let stays = owners.stays();
        let older = self.files.range(..=self.listing.newest_before);
        let abandoned = older.filter(|(_, file)| !file.entries.is_empty() && !file.entries.iter().any(&stays));
        self.listing.abandoned = abandoned.map(|(&age, _)| age).collect();
    }

    /// The files that only deleted sessions name, oldest first.
    pub(super) fn abandoned(&self) -> impl Iterator<Item = &File> {
        self.listing.abandoned.iter().map(|age| &self.files[age])
    }

    /// The next originals that a purge deletes.
    pub fn purgeable(&self, owners: &Owners) -> Vec<Removal> {
        let stays = owners.stays();
        let is_its_alone = |entries: &[IndexEntry]| {
            entries.iter().any(|entry| owners.is_leaving(entry)) && !entries.iter().any(&stays)
        };
        (self.tier(Tier::InLog).chain(self.tier(Tier::OnlyCopy)))
            .filter(|file| owners.leaving.is_none() || is_its_alone(&file.entries))
            .take(BATCH_FILES)
            .map(Removal::from)
            .collect()
    }

    pub fn leftovers(&self, owners: &Owners) -> Leftovers {
        let (stays, subagents, mut left) = (owners.stays(), owners.subagents(), Leftovers::default());
        for File { name, entries, .. } in self.files.values() {
            if entries.iter().any(|entry| owners.is_leaving(entry)) && entries.iter().any(&stays) {
                left.shared += 1;
                left.lines.push(IndexLine::Reset(Reset { reset: name.clone(), size: None }));
                left.lines.extend(entries.iter().filter(|entry| stays(entry)).cloned().map(IndexLine::Entry));
            } else if entries.iter().any(|entry| subagents.contains(entry.session.as_str())) {
                left.of_subagents += 1;
            }
        }
        left
    }
}

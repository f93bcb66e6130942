//! One pass over the archive: what a purge, a deleted session and the cap take from it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::claims::{self, Claim, EXACT, Index};
use crate::archive_names;
use crate::dsh::header::Header;

/// A pass that has to make room goes this far below the cap, so that the next write does not call for another.
const SHARE_OF_CAP_LEFT: f64 = 0.9;
/// A session that was active this recently may be in the middle of a turn, in any process.
const ACTIVE_MS: f64 = 3_600_000.0;
/// What a crash can leave behind. Only formats 1 and 2 had a lock.
const LEFTOVERS: [&str; 2] = [".diet-draft", "index.diet-lock"];

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArchiveFile {
    pub name: String,
    pub bytes: u64,
    pub age_ms: f64,
    /// It only says that an original was purged.
    pub is_tombstone: bool,
}

/// A session that has files in this DSH home.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StoredSession {
    pub id: String,
    pub idle_ms: f64,
    /// Whether its log is missing from where it was seen. Null if it never was.
    pub is_log_gone: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Task {
    #[default]
    Tidy,
    Purge {
        session: String,
    },
    PurgeAll,
    Search {
        session: String,
    },
}

#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArchiveFacts {
    pub task: Task,
    pub max_bytes: u64,
    /// This DSH home, if the archive lies outside it. Otherwise empty.
    pub owner: String,
    pub files: Vec<ArchiveFile>,
    pub indexes: Vec<Index>,
    pub stored: Vec<StoredSession>,
    /// The sessions that DSH lists. Null where it cannot say, and then none counts as deleted.
    pub listed: Option<Vec<Header>>,
}

#[derive(Debug, Default, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Purged {
    pub files: u64,
    pub bytes: u64,
    pub only_copies: u64,
    /// Originals that stay, since another session names them too.
    pub shared: u64,
}

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ArchivePlan {
    /// Forks that may have inherited what would go. The host reads their logs, and asks again.
    pub forks_to_read: Vec<String>,
    pub delete: Vec<String>,
    pub replace_with_tombstone: Vec<String>,
    /// Each fallback, and the only copy whose place it takes.
    pub shrink: Vec<(String, String)>,
    pub indexes: Vec<Index>,
    /// Their ledgers keep only numbers.
    pub forgotten: Vec<String>,
    /// Of those, the ones that DSH no longer has. Their other files go.
    pub deleted: Vec<String>,
    /// What the archive then holds.
    pub bytes: u64,
    pub purged: Purged,
    /// For a search: the session's own first, and newer before older.
    pub to_search: Vec<Claim>,
}

struct StoredOriginal<'a> {
    file: &'a ArchiveFile,
    fallback: Option<&'a ArchiveFile>,
    claims: &'a [Claim],
}

impl StoredOriginal<'_> {
    /// Nothing says that a log has the text of a file with no claim.
    fn is_only_copy(&self) -> bool {
        self.claims.is_empty() || !self.claims.iter().all(Claim::is_swept_text)
    }

    fn bytes(&self) -> u64 {
        self.file.bytes + self.fallback.map_or(0, |fallback| fallback.bytes)
    }

    fn folder(&self) -> &str {
        archive_names::split(&self.file.name).0
    }
}

impl ArchiveFacts {
    fn headers(&self) -> &[Header] {
        self.listed.as_deref().unwrap_or_default()
    }

    fn folder_of(&self, header: &Header) -> String {
        archive_names::workspace_folder(&self.owner, &header.cwd)
    }

    /// DSH also fails to list a log that it cannot read, or that another profile keeps elsewhere.
    fn deleted(&self) -> FxHashSet<&str> {
        let listed: FxHashSet<_> = self.headers().iter().map(|header| &header.id).collect();
        let is_gone = |session: &&StoredSession| session.is_log_gone.unwrap_or(matches!(self.task, Task::PurgeAll));
        let unlisted = self.stored.iter().filter(|session| self.listed.is_some() && !listed.contains(&session.id));
        unlisted.filter(is_gone).map(|session| session.id.as_str()).collect()
    }

    /// A session is purged with its subagents, and theirs.
    fn purged(&self) -> FxHashSet<&str> {
        let mut next = match &self.task {
            Task::Purge { session } => vec![session.as_str()],
            Task::PurgeAll => return self.stored.iter().map(|session| session.id.as_str()).collect(),
            Task::Tidy | Task::Search { .. } => Vec::new(),
        };
        let mut found = FxHashSet::from_iter(next.clone());
        while let Some(parent) = next.pop() {
            let children = self.headers().iter().filter(|header| header.delegator() == Some(parent));
            next.extend(children.map(|child| child.id.as_str()).filter(|&id| found.insert(id)));
        }
        found
    }

    /// Oldest first, and without those of other homes.
    fn originals<'a>(&'a self, claims: &'a FxHashMap<String, Vec<Claim>>) -> Vec<StoredOriginal<'a>> {
        let stored: FxHashSet<_> = self.stored.iter().map(|session| &session.id).collect();
        let folders: FxHashSet<_> = self.headers().iter().map(|header| self.folder_of(header)).collect();
        let by_name: FxHashMap<_, _> = self.files.iter().map(|file| (&file.name, file)).collect();
        let is_ours = |original: &StoredOriginal| match original.claims {
            _ if self.owner.is_empty() => true,
            [] => original.folder().is_empty() || folders.contains(original.folder()),
            claims => claims.iter().all(|claim| stored.contains(&claim.session)),
        };
        let originals =
            self.files.iter().filter(|file| archive_names::is_original(&file.name)).map(|file| StoredOriginal {
                file,
                fallback: by_name.get(&archive_names::fallback(&file.name)).copied(),
                claims: claims.get(&file.name).map_or(&[], Vec::as_slice),
            });
        let mut originals: Vec<_> =
            originals.filter(|original| !original.file.is_tombstone && is_ours(original)).collect();
        originals.sort_by(|a, b| b.file.age_ms.total_cmp(&a.file.age_ms));
        originals
    }

    pub fn plan(&self) -> ArchivePlan {
        let claims = claims::read(&self.indexes);
        let mut originals = self.originals(&claims);
        if let Task::Search { session } = &self.task {
            return ArchivePlan { to_search: search_order(&originals, session), ..ArchivePlan::default() };
        }
        let (deleted, purged, takes_all) = (self.deleted(), self.purged(), matches!(self.task, Task::PurgeAll));
        let leaves = |claim: &Claim| deleted.contains(&*claim.session) || purged.contains(&*claim.session);
        let read: FxHashSet<_> = claims.get("").into_iter().flatten().map(|mark| &mark.session).collect();
        let forks = self.headers().iter().filter(|header| header.is_seeded && !read.contains(&header.id) && !takes_all);
        let (purged_forks, unread): (Vec<_>, Vec<_>) = forks.partition(|fork| purged.contains(&*fork.id));
        let unread: Vec<_> = unread.into_iter().map(|fork| (&fork.id, self.folder_of(fork))).collect();

        let mut plan = ArchivePlan::default();
        let mut to_read: FxHashSet<_> = purged_forks.iter().map(|fork| &fork.id).collect();
        // A fork whose log cannot be read may name any only copy of its workspace, so the claims on those stay as well.
        let mut undecided = FxHashSet::default();
        originals.retain(|original| {
            let is_purged = takes_all || original.claims.iter().any(|claim| purged.contains(&*claim.session));
            let mut goes = takes_all || !original.claims.is_empty() && original.claims.iter().all(leaves);
            if goes && original.is_only_copy() {
                to_read.extend(unread.iter().map(|&(fork, _)| fork));
                goes = !unread.iter().any(|(_, folder)| folder.starts_with(original.folder()));
                undecided.extend((!goes).then_some(original.file.name.as_str()));
            }
            plan.purged.shared += u64::from(is_purged && !goes);
            if goes {
                plan.remove(original, is_purged);
            }
            !goes
        });
        plan.forks_to_read = to_read.into_iter().cloned().collect();
        let goes =
            |claim: &Claim| (leaves(claim) || takes_all && self.owner.is_empty()) && !undecided.contains(&*claim.file);
        plan.indexes = self.indexes.iter().filter_map(|index| index.without(goes)).collect();
        let waiting: FxHashSet<_> = undecided.iter().flat_map(|&file| &claims[file]).map(|it| &*it.session).collect();
        plan.deleted = deleted.difference(&waiting).map(|&id| id.into()).collect();
        plan.forgotten = deleted.difference(&waiting).chain(purged.difference(&deleted)).map(|&id| id.into()).collect();
        let is_leftover = |file: &&ArchiveFile| LEFTOVERS.iter().any(|end| file.name.ends_with(end));
        let leftovers = self.files.iter().filter(is_leftover).filter(|file| takes_all || file.age_ms > ACTIVE_MS);
        plan.delete.extend(leftovers.map(|file| file.name.clone()));
        self.make_room(&originals, &mut plan);
        plan
    }

    /// Swept text goes first, since it is written again when a session needs it. Then large only copies shrink.
    fn make_room(&self, originals: &[StoredOriginal], plan: &mut ArchivePlan) {
        plan.bytes = originals.iter().map(StoredOriginal::bytes).sum();
        let is_over = plan.bytes > self.max_bytes;
        let goal = if is_over { (self.max_bytes as f64 * SHARE_OF_CAP_LEFT) as u64 } else { self.max_bytes };
        let active: FxHashSet<_> = self.stored.iter().filter(|it| it.idle_ms < ACTIVE_MS).map(|it| &it.id).collect();
        let is_idle = |original: &&StoredOriginal| original.claims.iter().all(|claim| !active.contains(&claim.session));
        let swept = originals.iter().filter(|original| !original.is_only_copy()).filter(is_idle);
        for original in swept.chain(originals.iter().filter(|original| original.fallback.is_some())) {
            if plan.bytes <= goal {
                break;
            }
            plan.bytes -= original.file.bytes;
            match original.fallback {
                Some(fallback) => plan.shrink.push((fallback.name.clone(), original.file.name.clone())),
                None => plan.delete.push(original.file.name.clone()),
            }
        }
    }
}

impl ArchivePlan {
    /// A purged session lives on, and its model may still follow a path to an only copy.
    fn remove(&mut self, original: &StoredOriginal, is_purged: bool) {
        let leaves_tombstone = is_purged && original.is_only_copy();
        self.delete.extend(original.fallback.map(|fallback| fallback.name.clone()));
        (if leaves_tombstone { &mut self.replace_with_tombstone } else { &mut self.delete })
            .push(original.file.name.clone());
        if is_purged {
            self.purged.files += 1;
            self.purged.bytes += original.bytes();
            self.purged.only_copies += u64::from(leaves_tombstone);
        }
    }
}

/// An unwrapped twin comes last, since `read` cannot show its long lines.
fn search_order(originals: &[StoredOriginal], session: &str) -> Vec<Claim> {
    let claim_of = |original: &StoredOriginal| {
        let own = original.claims.iter().find(|claim| claim.session == session);
        Claim { file: original.file.name.clone(), ..own.or(original.claims.last()).cloned().unwrap_or_default() }
    };
    let mut order: Vec<_> = originals.iter().rev().map(claim_of).collect();
    order.sort_by_key(|claim| (claim.kind == EXACT, claim.session != session));
    order
}

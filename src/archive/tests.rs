//! Plans carried out on a disk in memory, beside a DSH that is a list of sessions.

use std::collections::{BTreeMap, BTreeSet};

use super::claims::{self, Claim, Index};
use super::plan::{ArchiveFacts, ArchiveFile, Purged, StoredSession, Task};
use crate::archive_names;
use crate::dsh::header::Header;

/// What stock DSH logs of a long output.
const STOCK_BYTES: u64 = 50;
const DAY_MS: f64 = 86_400_000.0;

#[derive(Clone)]
struct Session {
    header: Header,
    /// The only copies that its log names, each with what stock DSH would have logged.
    log: Vec<(String, u64)>,
    /// How many of those a purge has given up.
    purged: usize,
    is_listed: bool,
    is_readable: bool,
    is_log_gone: Option<bool>,
    idle_ms: f64,
}

#[derive(Default)]
struct World {
    owner: String,
    max_bytes: u64,
    sessions: Vec<Session>,
    files: BTreeMap<String, ArchiveFile>,
    indexes: BTreeMap<String, String>,
    deleted: BTreeSet<String>,
    clock: f64,
}

impl World {
    fn new(max_bytes: u64) -> Self {
        Self { max_bytes, ..Self::default() }
    }

    fn start(&mut self, cwd: &str) -> usize {
        let id = format!("{}s{}", self.owner, self.sessions.len());
        let header = Header { id, cwd: cwd.into(), parent_session: None, is_seeded: false, delegation_depth: 0 };
        let (log, is_log_gone) = (Vec::new(), Some(false));
        self.sessions.push(Session {
            header,
            log,
            purged: 0,
            is_listed: true,
            is_readable: true,
            is_log_gone,
            idle_ms: DAY_MS,
        });
        self.sessions.len() - 1
    }

    /// As later builds of DSH make it, without a parent in its header.
    fn fork(&mut self, parent: usize) -> usize {
        let parent = self.sessions[parent].clone();
        let fork = self.start(&parent.header.cwd);
        let is_whole = |(name, _): &(String, u64)| self.files.get(name).is_some_and(|file| !file.is_tombstone);
        self.sessions[fork].log = parent.log.into_iter().filter(is_whole).collect();
        self.sessions[fork].header.is_seeded = true;
        fork
    }

    fn claim(&mut self, claim: &Claim) {
        *self.indexes.entry(claim.session.clone()).or_default() += &format!("\n{}", serde_json::json!(claim));
    }

    fn write(&mut self, name: &str, bytes: u64) {
        self.clock += 1.0;
        self.files.insert(
            name.into(),
            ArchiveFile { name: name.into(), bytes, age_ms: DAY_MS - self.clock, is_tombstone: false },
        );
    }

    fn store(&mut self, session: usize, kind: &str, text: &str, bytes: u64) -> String {
        let Header { id, cwd, .. } = self.sessions[session].header.clone();
        let file = archive_names::file(&archive_names::workspace_folder(&self.owner, &cwd), text);
        self.claim(&Claim { session: id, file: file.clone(), kind: kind.into(), tool: "bash".into() });
        self.write(&file, bytes);
        file
    }

    fn cut(&mut self, session: usize, bytes: u64) -> String {
        let file = self.store(session, "output", &format!("at {}", self.clock), bytes);
        if bytes > STOCK_BYTES * 2 {
            self.write(&archive_names::fallback(&file), STOCK_BYTES);
        }
        self.sessions[session].log.push((file.clone(), bytes.min(STOCK_BYTES)));
        file
    }

    fn delete(&mut self, session: usize) {
        (self.sessions[session].is_listed, self.sessions[session].is_log_gone) = (false, Some(true));
    }

    fn facts(&self, task: Task) -> ArchiveFacts {
        let stored =
            |it: &Session| StoredSession { id: it.header.id.clone(), idle_ms: it.idle_ms, is_log_gone: it.is_log_gone };
        ArchiveFacts {
            task,
            max_bytes: self.max_bytes,
            owner: self.owner.clone(),
            files: self.files.values().cloned().collect(),
            indexes: self.indexes.iter().map(|(path, text)| Index { path: path.clone(), text: text.clone() }).collect(),
            stored: self.sessions.iter().map(stored).collect(),
            listed: Some(self.sessions.iter().filter(|it| it.is_listed).map(|it| it.header.clone()).collect()),
        }
    }

    fn run(&mut self, task: Task) -> Purged {
        for id in self.facts(task.clone()).plan().forks_to_read {
            let Some(fork) = self.sessions.iter().find(|it| it.header.id == id && it.is_readable) else { continue };
            let inherited =
                claims::inherited(&id, &format!("{:?}", fork.log), &Vec::from_iter(self.files.keys().cloned()));
            inherited.iter().for_each(|claim| self.claim(claim));
        }
        let plan = self.facts(task).plan();
        plan.delete.iter().for_each(|name| assert!(self.files.remove(name).is_some()));
        plan.replace_with_tombstone.iter().for_each(|name| self.files.get_mut(name).unwrap().is_tombstone = true);
        for (fallback, name) in plan.shrink {
            self.files.get_mut(&name).unwrap().bytes = self.files.remove(&fallback).unwrap().bytes;
        }
        self.indexes.extend(plan.indexes.into_iter().map(|index| (index.path, index.text)));
        self.deleted.extend(plan.deleted);
        plan.purged
    }

    fn purge(&mut self, session: usize) -> Purged {
        self.sessions[session].purged = self.sessions[session].log.len();
        self.run(Task::Purge { session: self.sessions[session].header.id.clone() })
    }

    /// 0 for what has gone.
    fn size(&self, name: &str) -> u64 {
        self.files.get(name).filter(|file| !file.is_tombstone).map_or(0, |file| file.bytes)
    }
}

#[test]
fn every_path_that_a_living_session_names_leads_to_at_least_what_stock_would_have_logged() {
    let (mut random, mut checked, mut shrunk) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..200 {
        let mut world = World::new(random.u64(100..3000));
        world.start("/a");
        for _ in 0..60 {
            let session = random.usize(..world.sessions.len());
            match random.u8(..14) {
                _ if !world.sessions[session].is_listed => drop(world.start(["/a", "/b"][random.usize(..2)])),
                0..=3 => drop(world.cut(session, random.u64(10..400))),
                4 | 5 => drop(world.store(session, "results", &random.u8(..9).to_string(), 70)),
                6 | 7 => drop(world.fork(session)),
                8 => drop(world.purge(session)),
                9 => world.delete(session),
                10 => world.max_bytes = random.u64(100..3000),
                11 => world.sessions[session].is_readable ^= true,
                _ => drop(world.run(Task::Tidy)),
            }
            for (name, logged) in world.sessions.iter().filter(|it| it.is_listed).flat_map(|it| &it.log[it.purged..]) {
                assert!(world.size(name) >= *logged, "{name} has {} bytes", world.size(name));
                (checked, shrunk) = (checked + 1, shrunk + usize::from(world.size(name) == STOCK_BYTES));
            }
        }
        (0..world.sessions.len()).for_each(|session| world.delete(session));
        world.run(Task::Tidy);
        assert!(world.files.values().all(|file| file.is_tombstone) && world.deleted.len() == world.sessions.len());
    }
    assert!(checked > 10_000 && shrunk > 1000, "{checked}, {shrunk}");
}

#[test]
fn over_the_cap_idle_swept_text_goes_then_large_copies_shrink_and_the_rest_stays() {
    let mut world = World::new(800);
    let [idle, active] = [world.start("/a"), world.start("/a")];
    world.sessions[active].idle_ms = 0.0;
    let files = [
        world.cut(idle, 40),
        world.cut(idle, 400),
        world.store(idle, "results", "a", 300),
        world.store(active, "thinking", "b", 100),
    ];
    for (max_bytes, sizes) in [(900, [40, 400, 300, 100]), (800, [40, 400, 0, 100]), (10, [40, 50, 0, 100])] {
        world.max_bytes = max_bytes;
        world.run(Task::Tidy);
        assert_eq!(files.each_ref().map(|file| world.size(file)), sizes);
    }
    assert_eq!(world.facts(Task::Tidy).plan().bytes, 190);
}

#[test]
fn a_fork_of_a_purged_session_keeps_what_another_fork_gives_up() {
    let mut world = World::new(1000);
    let parent = world.start("/a");
    let file = world.cut(parent, 40);
    let first = world.fork(parent);
    assert_eq!(world.purge(parent), Purged { shared: 1, ..Purged::default() });
    let second = world.fork(parent);
    assert_eq!((world.purge(first).shared, world.size(&file)), (1, 40));
    assert_eq!(world.purge(second), Purged { files: 1, bytes: 40, only_copies: 1, shared: 0 });
}

#[test]
fn a_purge_takes_the_originals_of_subagents() {
    let mut world = World::new(1000);
    let [parent, child, other] = ["/a"; 3].map(|cwd| world.start(cwd));
    (world.sessions[child].header.parent_session, world.sessions[child].header.delegation_depth) =
        (Some("s0".into()), 1);
    let files = [child, other].map(|session| world.cut(session, 40));
    world.purge(parent);
    assert_eq!(files.map(|file| world.size(&file)), [0, 40]);
}

#[test]
fn a_session_that_is_not_listed_is_deleted_only_if_its_log_is_known_to_be_gone() {
    for (is_log_gone, size) in [(Some(true), 0), (Some(false), 40), (None, 40)] {
        let mut world = World::new(1000);
        let session = world.start("/a");
        let file = world.cut(session, 40);
        (world.sessions[session].is_listed, world.sessions[session].is_log_gone) = (false, is_log_gone);
        assert!(ArchiveFacts { listed: None, ..world.facts(Task::Tidy) }.plan().delete.is_empty());
        world.run(Task::Tidy);
        assert_eq!((world.size(&file), world.deleted.len()), (size, usize::from(size == 0)));
    }
}

#[test]
fn a_purge_of_all_leaves_what_another_home_keeps_in_a_shared_archive() {
    let [mut ours, mut theirs] = ["/home/a", "/home/b"].map(|owner| World { owner: owner.into(), ..World::new(1000) });
    let [own, other] = [&mut ours, &mut theirs].map(|world| {
        let session = world.start("/same/project");
        world.store(session, "output", "the same text", 40)
    });
    ours.files.extend(theirs.files);
    let old = "0123456789ab.txt";
    ["notes.txt", old].iter().for_each(|name| ours.write(name, 40));
    let line = format!("{{\"session\":\"theirs\",\"kind\":\"output\",\"file\":\"{old}\"}}\n");
    ours.indexes.insert("index.jsonl".into(), line.clone());
    ours.run(Task::PurgeAll);
    assert_eq!([&own, &other, old, "notes.txt"].map(|name| ours.size(name)), [0, 40, 40, 40]);
    assert_eq!(ours.indexes["index.jsonl"], line);
}

#[test]
fn the_index_of_formats_1_and_2_loses_the_commands_of_what_is_purged_and_nothing_else() {
    let mut world = World::new(1000);
    let session = world.start("/a");
    let line = |file: &str| {
        format!("{{\"session\":\"s0\",\"kind\":\"output\",\"summary\":\"login --token x\",\"file\":\"{file}\"}}\r\n")
    };
    let others =
        "{\"reset\":\"bbbbbbbbbbbb.txt\",\"size\":90}\r\n\r\n{\"file\": \"../../notes.txt\"}\r\n{\"time\": \"20";
    world.indexes.insert("index.jsonl".into(), line("aaaaaaaaaaaa.txt") + &line("bbbbbbbbbbbb.txt") + others);
    ["aaaaaaaaaaaa.txt", "bbbbbbbbbbbb.txt"].iter().for_each(|name| world.write(name, 90));
    assert_eq!(world.purge(session).files, 1);
    assert_eq!(world.indexes["index.jsonl"], others);
}

#[test]
fn a_search_takes_own_files_first_newer_before_older_and_unwrapped_twins_last() {
    let mut world = World::new(1000);
    let [own, other] = [world.start("/a"), world.start("/a")];
    let stored = [(own, "results"), (own, "output"), (own, "exact"), (other, "output")];
    let files = stored.map(|(session, kind)| world.store(session, kind, &format!("{session}{kind}"), 9));
    let order = world.facts(Task::Search { session: "s0".into() }).plan().to_search;
    assert!(order.iter().map(|claim| &claim.file).eq([1, 0, 3, 2].map(|at| &files[at])));
}

#[test]
fn a_path_tells_its_archive_on_any_platform() {
    assert_eq!(archive_names::file("", "abc"), "ba7816bf8f01.txt");
    for archive in ["/home/归档/", "C:\\Users\\a\\.dsh\\dsh-diet\\archive\\"] {
        for name in ["ba7816bf8f01.txt", "3f9a1c/ba7816bf8f01.txt"] {
            assert_eq!(archive_names::archive_of(&archive_names::path(archive, name)), Some(archive));
        }
    }
    assert_eq!(archive_names::archive_of("/tmp/dsh-spill-1/bash.txt"), None);
}

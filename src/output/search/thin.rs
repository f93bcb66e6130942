//! Chooses which hits keep their text when a search result is very large (a "flood").

use super::hits::{FileHits, Hits, SearchEntry};
use crate::marker::output as marker;
use crate::text::tokens::estimate;

/// A search of more tokens is a flood. In sessions recorded on DSH, no call needed what a limit of 3,000 then took.
const FLOOD_TOKENS: u64 = 4000;
/// A model that asks for lines of context is reading source, and may edit from it.
const FLOOD_TOKENS_WITH_CONTEXT: u64 = 8000;
/// That limit, less room for the notice.
const THIN_TOKENS: u64 = 2900;
/// However much the names of the files take, this much goes to the text of hits.
const LEAST_TEXT_TOKENS: u64 = 500;
/// A file with no more hits than this always keeps their numbers, which take little beside its name.
const FEW_HITS: usize = 20;
/// Folders of what others wrote or a build made.
const FOREIGN_FOLDERS: &str = "node_modules bower_components vendor vendors third_party third-party site-packages \
    .venv venv dist build out target obj bin coverage .next .nuxt .cache .git __pycache__";
const FOREIGN_ENDINGS: [&str; 6] = [".min.js", ".min.css", ".map", ".lock", "-lock.json", "-lock.yaml"];

fn is_foreign(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(['/', '\\']).rev().skip(1).any(|folder| FOREIGN_FOLDERS.split(' ').any(|foreign| foreign == folder))
        || FOREIGN_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// What is shown of one file.
struct Share<'a> {
    file: &'a FileHits,
    is_foreign: bool,
    shown: Vec<bool>,
    has_numbers: bool,
}

impl<'a> Share<'a> {
    fn new(file: &'a FileHits) -> Self {
        let (shown, has_numbers) = (vec![false; file.passages.len()], file.numbers.len() == file.hits);
        Self { file, is_foreign: is_foreign(&file.path), shown, has_numbers }
    }

    fn text(&self) -> String {
        let FileHits { path, heading, passages, numbers, .. } = self.file;
        let mut text = heading.as_ref().map(|heading| format!("{heading}\n")).unwrap_or_default();
        let (mut hidden, mut hidden_numbers, mut next) = (0, Vec::new(), 0);
        for (passage, &is_shown) in passages.iter().zip(&self.shown) {
            if is_shown {
                text += &passage.text;
            } else {
                hidden += passage.hits;
                if self.has_numbers {
                    hidden_numbers.extend(numbers.iter().skip(next).take(passage.hits));
                }
            }
            next += passage.hits;
        }
        if self.shown.contains(&false) {
            let path = if heading.is_some() { "" } else { path };
            text += &(marker::hits(hidden, path, &hidden_numbers) + "\n");
        }
        text
    }
}

pub fn is_flood(hits: &Hits, text: &str) -> bool {
    estimate(text) > if hits.has_context { FLOOD_TOKENS_WITH_CONTEXT } else { FLOOD_TOKENS }
}

pub fn thinned(entries: &[SearchEntry]) -> String {
    let files = entries.iter().filter_map(|entry| if let SearchEntry::File(file) = entry { Some(file) } else { None });
    let mut shares: Vec<_> = files.map(Share::new).collect();
    let mut costs: Vec<_> = shares.iter().map(|share| estimate(&share.text())).collect();
    let others = entries.iter().map(|entry| if let SearchEntry::Other(line) = entry { estimate(line) } else { 0 });
    let mut spent = others.sum::<u64>() + costs.iter().sum::<u64>();

    let mut crowded: Vec<_> = (0..shares.len()).filter(|&at| shares[at].file.hits > FEW_HITS).collect();
    crowded.sort_by_key(|&at| (shares[at].is_foreign, shares[at].file.hits));
    while spent > THIN_TOKENS
        && let Some(at) = crowded.pop()
    {
        shares[at].has_numbers = false;
        let cost = estimate(&shares[at].text());
        spent = spent + cost - std::mem::replace(&mut costs[at], cost);
    }

    let most = THIN_TOKENS.max(spent + LEAST_TEXT_TOKENS);
    for (at, passage) in order(&shares) {
        if spent + estimate(&shares[at].file.passages[passage].text) <= most {
            shares[at].shown[passage] = true;
            let cost = estimate(&shares[at].text());
            spent = spent + cost - std::mem::replace(&mut costs[at], cost);
        }
    }

    let lacks_numbers =
        |share: &Share| !share.has_numbers && !share.file.numbers.is_empty() && share.shown.contains(&false);
    let note = shares.iter().any(lacks_numbers).then(|| format!("{}\n", marker::COUNTS_ONLY));
    let mut shares = shares.iter();
    let text = |entry: &SearchEntry| match entry {
        SearchEntry::File(_) => shares.next().map(Share::text).unwrap_or_default(),
        SearchEntry::Other(line) => format!("{line}\n"),
    };
    entries.iter().map(text).chain(note).collect()
}

/// Each held passage, by its file and its place there. Own files come first, and of those the definitions. Then each
/// file gets one passage before any gets a second, the files with few hits first.
fn order(shares: &[Share]) -> Vec<(usize, usize)> {
    let mut ranked = Vec::new();
    for (at, Share { file, is_foreign, .. }) in shares.iter().enumerate() {
        let mut held: Vec<_> = file.passages.iter().enumerate().filter(|(_, it)| !it.text.is_empty()).collect();
        held.sort_by_key(|(_, passage)| !passage.is_definition);
        ranked.extend(
            held.into_iter()
                .enumerate()
                .map(|(turn, (place, passage))| ((*is_foreign, turn, !passage.is_definition, file.hits), (at, place))),
        );
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, passage)| passage).collect()
}

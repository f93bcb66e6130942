//! A web page: the text that a browser would show of it.

use super::quotations::Quotations;
use crate::marker::output::Quoted;
use crate::output::rows::Row;
use crate::text::clip::{on_one_line, start_of};

/// Elements that hold no text for a reader.
const UNREAD_ELEMENTS: [&str; 3] = ["style", "script", "svg"];
/// A response's headers may come first.
const OPENING_CHARS: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
enum PageState {
    Text,
    Tag,
    Unread(&'static str),
}

pub struct Page {
    place: PageState,
    pub text: Quotations,
}

pub fn is_page(sample: &str) -> bool {
    let opening = start_of(sample, OPENING_CHARS).to_ascii_lowercase();
    opening.lines().any(|line| {
        ["<!doctype html", "<html"].iter().any(|tag| line.trim_start_matches(['\u{feff}', ' ']).starts_with(tag))
    })
}

fn names(tag: &str, element: &str) -> bool {
    tag.get(..element.len()).is_some_and(|name| name.eq_ignore_ascii_case(element))
        && !tag[element.len()..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '-')
}

impl Page {
    pub fn new() -> Self {
        Self { place: PageState::Text, text: Quotations::new(Quoted::PageText) }
    }

    pub fn read(&mut self, row: Row) {
        let mut shown = String::new();
        for (at, piece) in row.text.split('<').enumerate() {
            self.place = match self.place {
                PageState::Unread(element) if piece.strip_prefix('/').is_some_and(|tag| names(tag, element)) => {
                    PageState::Tag
                }
                PageState::Text
                    if at > 0 && piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) =>
                {
                    let is_empty = piece.split_once('>').is_some_and(|(tag, _)| tag.ends_with('/'));
                    let unread = UNREAD_ELEMENTS.into_iter().find(|element| names(piece, element) && !is_empty);
                    unread.map_or(PageState::Tag, PageState::Unread)
                }
                place => place,
            };
            match (self.place, piece.split_once('>')) {
                (PageState::Text, _) => shown.extend([if at > 0 { "<" } else { "" }, piece]),
                (PageState::Tag, Some((_, text))) => {
                    shown.extend([" ", text]);
                    self.place = PageState::Text;
                }
                _ => {}
            }
        }
        if shown.contains(char::is_alphanumeric) {
            self.text.add(row.number, 0, &on_one_line(&shown));
        }
    }
}

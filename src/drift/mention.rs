//! Where a passage names a fact, and whether it does so as a term or as an everyday word.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::outline::Glimpse;
use super::passage::{HashedPassage, passages};
use crate::fact::{Fact, Kind, Status};
use crate::language::{Vocabulary, sentences};
use crate::model::place::{self, Place};
use crate::page::{Document, Style, Text};

/// A fact's name in a passage.
pub(super) struct FactMention {
    pub text: Text,
    range: Range<usize>,
    /// Whether it is marked as a name, or is spelled like no everyday word.
    pub is_term: bool,
}

/// Whether a name has more than letters, or a capital after its first one.
pub(super) fn is_coined(name: &str) -> bool {
    name.char_indices().any(|(at, c)| !(c.is_lowercase() || at == 0 && c.is_uppercase()))
}

impl FactMention {
    /// The best mention of a fact in a passage.
    pub fn of(fact: &Fact, passage: &HashedPassage<'_>) -> Option<Self> {
        let last_segment = fact.name.rsplit('/').next().unwrap_or_default();
        // A component is a capability, which prose writes in any case.
        let is_noun = fact.kind == Kind::ExtensionComponent;
        if !is_noun && !passage.contains(last_segment) {
            return None;
        }
        let text = passage.text();
        let is_term = |range: &Range<usize>| {
            let marked = |style| is_within(&text, range, style);
            let is_cell = text.plain.split(" | ").any(|cell| cell.trim() == fact.name);
            is_coined(&fact.name) || is_cell || marked(Style::Code) || marked(Style::Strong)
        };
        let places = match fact.kind {
            Kind::Path => paths(&text.plain, &fact.name),
            _ if is_noun => whole_names(&text.plain.to_ascii_lowercase(), &fact.name),
            _ => whole_names(&text.plain, &fact.name),
        };
        let range = places.into_iter().min_by_key(|range| !is_term(range))?;
        Some(Self { is_term: is_term(&range), range, text })
    }

    pub fn opens_passage(&self) -> bool {
        self.range.start == 0
    }

    pub fn is_struck(&self) -> bool {
        is_within(&self.text, &self.range, Style::Struck)
    }

    /// The status that the passage gives it, if that is one of being gone.
    pub fn retirement(&self) -> Option<Status> {
        if self.is_struck() {
            return Some(Status::Removed);
        }
        let all = sentences(&self.text, Vocabulary::english());
        let sentence = all.iter().rfind(|sentence| sentence.offset <= self.range.start)?;
        // The reader takes a whole code term, of which the name may be a part.
        let term = self.text.code().find(|code| code.contains(&self.range.start));
        let term = term.unwrap_or(self.range.clone());
        let end = (term.end - sentence.offset).min(sentence.text.len());
        let stance = sentence.stance(term.start.saturating_sub(sentence.offset).min(end)..end);
        stance.status().filter(|status| matches!(status, Status::Removed | Status::Ignored))
    }
}

fn is_within(text: &Text, range: &Range<usize>, style: Style) -> bool {
    text.spans.iter().any(|span| span.style == style && span.range.contains(&range.start))
}

/// The places of a name that are no part of a longer one.
fn whole_names(text: &str, name: &str) -> Vec<Range<usize>> {
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let places = text.match_indices(name).map(|(at, _)| at..at + name.len());
    places
        .filter(|at| !text[..at.start].ends_with(in_name) && !text[at.end..].starts_with(in_name))
        .collect()
}

/// The places of a path, or of something inside it, in any spelling.
fn paths(text: &str, path: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut found = Vec::new();
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || ",;\"'()`|".contains(c)) {
        let word = piece.trim_end_matches(|c: char| c.is_whitespace() || ",;\"'()`|.:".contains(c));
        let inside = |own: Place| own.path == path || place::is_under(&own.path, path);
        if word == path || Place::parse(word).is_some_and(inside) {
            found.push(start..start + word.len());
        }
        start += piece.len();
    }
    found
}

/// Whether a page names one of these facts in a passage that it did not have at the last scan.
pub(crate) fn has_new_mention(document: &Document, last: Option<&Glimpse>, facts: &[Fact]) -> bool {
    let known: FxHashSet<_> = last.iter().flat_map(|last| &last.passages.0).collect();
    let all = document.sections.iter().flat_map(passages);
    all.filter(|passage| !known.contains(&passage.whole)).any(|passage| {
        let mut mentions = facts.iter().filter_map(|fact| FactMention::of(fact, &passage));
        mentions.any(|mention| mention.is_term || mention.opens_passage())
    })
}

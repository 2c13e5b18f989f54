//! Finds the documented facts that a document never names.

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashSet;

use super::walk::ProsePassage;
use super::{Missing, Subject};
use crate::fact::{Fact, Kind};
use crate::language::Vocabulary;
use crate::language::place::Place;

/// The facts in force whose names are nowhere in the text, generated blocks included.
pub(super) fn missing(text: &str, subject: Subject<'_>, passages: &[ProsePassage]) -> Vec<Missing> {
    let facts: Vec<&Fact> =
        subject.edition.facts.iter().filter(|fact| fact.status.in_force()).collect();
    let Ok(names) = AhoCorasick::new(facts.iter().map(|fact| &fact.name)) else {
        return Vec::new();
    };
    let mut named = FxHashSet::default();
    for found in names.find_overlapping_iter(text) {
        let fact = facts[found.pattern()];
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        // `~/.tool/agents` does not name `.tool/agents`.
        let in_path = fact.kind == Kind::Path && before.ends_with("~/");
        if !before.ends_with(in_word) && !after.starts_with(in_word) && !in_path {
            named.insert(fact.name.as_str());
        }
    }
    // A path can also be spelled another way, or be split over the lines of a tree.
    let mentions = passages.iter().flat_map(|it| &it.statements).flat_map(|said| &said.about);
    let shown: FxHashSet<String> =
        mentions.filter_map(|mention| Some(Place::parse(&mention.name)?.path)).collect();
    let cues = Vocabulary::english().classes(text);
    let is_named = |fact: &Fact| match fact.kind {
        Kind::ExtensionComponent => {
            fact.name.parse().is_ok_and(|capability| cues.touch(capability))
        }
        _ => named.contains(fact.name.as_str()) || shown.contains(fact.name.as_str()),
    };
    let unnamed = facts.into_iter().filter(|fact| !is_named(fact));
    unnamed
        .map(|fact| Missing {
            platform: subject.names.first().cloned().unwrap_or_default(),
            capability: fact.capability,
            kind: fact.kind,
            name: fact.name.clone(),
        })
        .collect()
}

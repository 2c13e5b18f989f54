//! Finds the passages that an edition's quotes come from, so that the next scan can tell whether
//! they are still there, even with no text stored.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::outline::Outline;
use super::passage::{Digest, HashedPassage, passages, words};
use crate::edition::Edition;
use crate::fact::{Capability, Evidence};
use crate::page::{self, MAX_NESTING, Page};

/// The key of a rating's grounds. A fact's is the fact as it is displayed.
pub(super) fn of_rating(capability: Capability) -> String {
    format!("{capability} rating")
}

/// The anchor that evidence links to; empty for a page's introduction.
pub(super) fn anchor(evidence: &Evidence) -> &str {
    evidence.url.split_once('#').map_or("", |(_, anchor)| anchor)
}

/// Each quote of an edition, with the key of what it bears out and its place.
fn quotes(edition: &Edition) -> Vec<(String, &Evidence, &str)> {
    let mut quotes = Vec::new();
    for fact in &edition.facts {
        quotes.extend(fact.evidence.iter().map(|own| (fact.to_string(), own, &*own.quote)));
        let summaries = fact.summary.iter().flat_map(|summary| {
            fact.evidence.iter().map(move |own| ("summaries".to_owned(), own, &**summary))
        });
        quotes.extend(summaries);
    }
    for (&capability, rating) in &edition.ratings {
        quotes.extend(rating.evidence.iter().map(|own| (of_rating(capability), own, &*own.quote)));
    }
    let notes = edition.notes.iter().map(|note| &note.evidence);
    quotes.extend(notes.map(|own| ("notes".to_owned(), own, &*own.quote)));
    quotes
}

/// Adds an edition's grounds to the outlines of its pages.
pub(crate) fn mark(pages: Vec<(&mut Outline, &Page)>, edition: &Edition) {
    let mut by_page = BTreeMap::<&str, Vec<_>>::new();
    for quote in quotes(edition) {
        by_page.entry(&quote.1.page).or_default().push(quote);
    }
    pages.into_par_iter().for_each(|(outline, page)| {
        let Some(quotes) = by_page.get(&*outline.page) else { return };
        let Ok(document) = page::parse(&page.body, page.format, MAX_NESTING) else { return };
        // Evidence in a section with no anchor links to the nearest one above it.
        let mut by_anchor = BTreeMap::<&str, Vec<usize>>::new();
        for index in 0..document.sections.len() {
            let mut titled = document.path(index).filter(|section| section.parent.is_some());
            let anchor = titled.find_map(|section| section.anchor.as_deref());
            by_anchor.entry(anchor.unwrap_or_default()).or_default().push(index);
        }
        let mut read = BTreeMap::new();
        for (key, evidence, quote) in quotes {
            let near = read.entry(anchor(evidence)).or_insert_with(|| {
                let sections = by_anchor.get(anchor(evidence)).into_iter().flatten();
                let all = sections.flat_map(|&index| passages(&document.sections[index]));
                all.map(|passage| (spaced(passage.words()), passage)).collect::<Vec<_>>()
            });
            let found = locate(quote, near);
            if !found.is_empty() {
                let grounds = &mut outline.grounds.entry(key.clone()).or_default().0;
                grounds.extend(found);
                grounds.sort_unstable();
                grounds.dedup();
            }
        }
    });
}

/// Words with a space before and after each, so that a search finds only whole ones.
fn spaced<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.fold(" ".to_owned(), |text, word| text + word + " ")
}

/// The passage that holds a quote, or else those that the quote holds. A row's quote leaves out
/// the later sentences of each cell, and a long one is cut.
fn locate(quote: &str, near: &[(String, HashedPassage<'_>)]) -> Vec<Digest> {
    let quoted = spaced(words(quote));
    if quoted == " " {
        return Vec::new();
    }
    let holders = near.iter().filter(|(own, _)| own.contains(&quoted));
    let in_order = || {
        near.iter().filter(|(own, _)| {
            let mut own = words(own);
            words(quote).all(|word| own.any(|next| next == word))
        })
    };
    let shortest = |(own, _): &&(String, _)| own.len();
    if let Some((_, holder)) =
        holders.min_by_key(shortest).or_else(|| in_order().min_by_key(shortest))
    {
        return vec![holder.digest];
    }
    let held: Vec<_> = near.iter().filter(|(own, _)| quoted.contains(own)).collect();
    // A heading's one word is in many a quote that comes from elsewhere.
    let is_most = held.iter().map(|(own, _)| own.len()).sum::<usize>() * 3 > quoted.len();
    held.iter().filter(|_| is_most).map(|(_, passage)| passage.digest).collect()
}

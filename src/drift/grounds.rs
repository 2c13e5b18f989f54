//! Finds the passages that an edition's quotes come from, so that the next scan can tell whether
//! they are still there, even with no text stored.

use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memmem;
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
                Wordings::of(sections.flat_map(|&index| passages(&document.sections[index])))
            });
            let found = near.locate(quote);
            if !found.is_empty() {
                let grounds = &mut outline.grounds.entry(key.clone()).or_default().0;
                grounds.extend(found);
                grounds.sort_unstable();
                grounds.dedup();
            }
        }
    });
}

/// Adds words with a space before and after each, so that a search finds only whole ones.
fn push_spaced<'a>(text: &mut String, words: impl Iterator<Item = &'a str>) {
    text.push(' ');
    words.for_each(|word| {
        text.push_str(word);
        text.push(' ');
    });
}

/// The words of some passages as one text, so that one search covers them all. Two spaces part one
/// passage from the next, and no quote has those.
#[derive(Default)]
struct Wordings {
    text: String,
    passages: Vec<(Range<usize>, Digest)>,
}

impl Wordings {
    fn of<'a>(passages: impl Iterator<Item = HashedPassage<'a>>) -> Self {
        let mut all = Self::default();
        for passage in passages {
            let start = all.text.len();
            push_spaced(&mut all.text, passage.words());
            all.passages.push((start..all.text.len(), passage.digest));
        }
        all
    }

    /// The passages that hold some spaced words.
    fn holders<'a>(&'a self, part: &'a str) -> impl Iterator<Item = &'a (Range<usize>, Digest)> {
        let mut last = None;
        memmem::find_iter(self.text.as_bytes(), part)
            .map(|at| self.passages.partition_point(|(own, _)| own.end <= at))
            .filter(move |&index| last.replace(index) != Some(index))
            .map(|index| &self.passages[index])
    }

    /// The passage that holds a quote, or else those that the quote holds. A row's quote leaves out
    /// the later sentences of each cell, and a long one is cut.
    fn locate(&self, quote: &str) -> Vec<Digest> {
        let Some(longest) = words(quote).max_by_key(|word| word.len()) else { return Vec::new() };
        let (mut quoted, longest) = (String::new(), format!(" {longest} "));
        push_spaced(&mut quoted, words(quote));
        let is_in_order = |(own, _): &&(Range<usize>, _)| {
            let mut there = self.text[own.clone()].split(' ');
            own.len() >= quoted.len() && words(quote).all(|word| there.any(|next| next == word))
        };
        let length = |(own, _): &&(Range<usize>, _)| own.len();
        let in_order = || self.holders(&longest).filter(is_in_order).min_by_key(length);
        if let Some(&(_, holder)) = self.holders(&quoted).min_by_key(length).or_else(in_order) {
            return vec![holder];
        }
        let is_held = |(own, _): &&(Range<usize>, _)| quoted.contains(&self.text[own.clone()]);
        let held: Vec<_> = self.passages.iter().filter(is_held).collect();
        // A heading's one word is in many a quote that comes from elsewhere.
        let is_most = held.iter().map(length).sum::<usize>() * 3 > quoted.len();
        held.iter().filter(|_| is_most).map(|&&(_, digest)| digest).collect()
    }
}

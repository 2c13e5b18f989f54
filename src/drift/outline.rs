//! What a scan remembers of a page: enough to say what changed, with none of the vendor's sentences.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::grounds;
use super::passage::{Digest, Digests, HashedPassage, passages};
use crate::edition::Edition;
use crate::model::digest::digest;
use crate::page::{Document, Page, Section, Unread};

/// The sections of a page that bears on a fact.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// The page's id.
    pub page: String,
    /// The page's URL.
    pub url: String,
    /// A hash of its title.
    pub title: String,
    /// A hash of the page as it was sent. An outline of format 1 has none, and no passages.
    pub source: String,
    /// Whether it stops in the middle of something.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends_early: bool,
    /// Whether it came with no declared length, and has no closing tag to mark its end.
    #[serde(skip)]
    pub undelimited: bool,
    /// Whether the snapshot had no room for its text. At most its cited sections are stored.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub abridged: bool,
    /// The passages that each fact, rating and note rests on.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) grounds: BTreeMap<String, Digests>,
    /// Its sections in reading order.
    pub sections: Vec<SectionOutline>,
}

/// One section of an outline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SectionOutline {
    /// Its anchor; empty for the introduction.
    pub anchor: String,
    /// A hash of its words in any order, which is what format 1 has in place of passages.
    #[serde(skip_serializing)]
    digest: String,
    /// How many words it has.
    pub words: usize,
    /// The code terms that first occur in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
    pub(super) passages: Digests,
    /// One hash for all its passages, where those that the page repeats have been left out.
    #[serde(skip_serializing_if = "Digests::is_empty")]
    content: Digests,
    /// One hash for the set of its code terms, numbers and samples' words.
    pub(super) values: Digests,
    /// What stands in it and cannot be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

/// A page that bears on no fact: enough to tell an old mention on it from a new one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Glimpse {
    /// The page's id.
    pub page: String,
    /// For a page that was only skimmed, a hash of its text.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(skip_serializing_if = "Digests::is_empty")]
    pub(super) passages: Digests,
}

impl Glimpse {
    /// Of a page that was parsed.
    pub fn of(page: &str, document: &Document) -> Self {
        let all = document.sections.iter().flat_map(passages).map(|passage| passage.whole);
        let passages = Digests(all.collect::<BTreeSet<_>>().into_iter().collect());
        Self { page: page.to_owned(), text: String::new(), passages }
    }

    /// Of a page that was only skimmed.
    pub fn skimmed(page: &str, text: u64) -> Self {
        Self { page: page.to_owned(), text: format!("{:08x}", text >> 32), ..Self::default() }
    }
}

/// Whether a piece of code is a name: no number or lone sign, and no phrase or literal.
fn is_term(code: &str) -> bool {
    (2..=64).contains(&code.len())
        && code.contains(char::is_alphabetic)
        && !code.contains(|c: char| c.is_whitespace() || c == '"')
}

impl Outline {
    /// Outlines a page.
    pub fn of(page: &Page, document: &Document) -> Self {
        let mut seen = FxHashSet::default();
        let title = document.sections.first().map_or("", |first| &first.heading.plain);
        Self {
            page: page.id.clone(),
            url: page.url.clone(),
            title: digest(title.as_bytes()),
            source: digest(page.body.as_bytes()),
            ends_early: document.ends_early,
            sections: document
                .sections
                .iter()
                .map(|own| SectionOutline::of(own, &mut seen))
                .collect(),
            ..Self::default()
        }
    }

    /// Makes it comparable with an outline of format 1.
    pub fn hash_words(&mut self, document: &Document) {
        for (outline, section) in self.sections.iter_mut().zip(&document.sections) {
            let mut words: Vec<_> =
                passages(section).iter().flat_map(HashedPassage::words).collect();
            words.sort_unstable();
            outline.digest = digest(words.join(" ").as_bytes());
        }
    }

    /// Keeps each passage's hash only where the page first has it, and in headings. That still
    /// tells which sections change and which words are new, though not what a section has lost.
    pub fn drop_repeats(&mut self) {
        let mut seen = FxHashSet::default();
        for section in &mut self.sections {
            let (content, count) = (section.content(), section.passages.0.len());
            let mut is_heading = true;
            section.passages.0.retain(|&own| seen.insert(own) | std::mem::take(&mut is_heading));
            if section.passages.0.len() < count {
                section.content = Digests(vec![content]);
            }
        }
    }

    /// For each section, whether an edition quotes it or links to it.
    pub fn cited_sections(&self, edition: &Edition) -> Vec<bool> {
        let quoted: FxHashSet<_> = self.grounds.values().flat_map(|own| &own.0).collect();
        let here = edition.citations().filter(|own| own.page == self.page);
        let linked: FxHashSet<_> =
            here.map(grounds::anchor).filter(|own| !own.is_empty()).collect();
        let is_cited = |section: &SectionOutline| {
            linked.contains(&*section.anchor)
                || section.passages.0.iter().any(|own| quoted.contains(own))
        };
        self.sections.iter().map(is_cited).collect()
    }

    /// A section's counterpart on another edition of its page.
    pub(super) fn same_section(&self, index: usize, other: &Self) -> Option<usize> {
        let own = &self.sections[index];
        let is_same = |it: &SectionOutline| {
            it.anchor == own.anchor
                && (!own.anchor.is_empty() || it.passages.0.first() == own.passages.0.first())
        };
        match index {
            0 => other.sections.first().map(|_| 0),
            _ => other.sections.iter().skip(1).position(is_same).map(|at| at + 1),
        }
    }

    pub(super) fn passages(&self) -> impl Iterator<Item = Digest> {
        self.sections.iter().flat_map(|section| section.passages.0.iter().copied())
    }

    /// How many sentences, rows and lines both have, besides the title.
    pub fn shared_passages(&self, other: &Self) -> usize {
        let own: FxHashSet<_> = self.passages().skip(1).collect();
        other.passages().skip(1).collect::<FxHashSet<_>>().intersection(&own).count()
    }

    /// A deep link to one of its sections.
    pub(super) fn link(&self, section: &SectionOutline) -> String {
        format!("{}#{}", self.url, section.anchor).trim_end_matches('#').to_owned()
    }
}

impl SectionOutline {
    fn of<'a>(section: &'a Section, seen: &mut FxHashSet<&'a str>) -> Self {
        let passages = passages(section);
        let (mut terms, mut values, mut words) = (BTreeSet::new(), FxHashSet::default(), 0);
        for passage in &passages {
            passage.code().for_each(|term| {
                values.insert(term);
                if is_term(term) && seen.insert(term) {
                    terms.insert(term.to_owned());
                }
            });
            words += passage.word_count();
            match passage.is_sample {
                true => values.extend(passage.words()),
                false => values.extend(passage.numbers()),
            }
        }
        Self {
            anchor: section.anchor.clone().unwrap_or_default(),
            digest: String::new(),
            words,
            content: Digests::default(),
            terms: terms.into_iter().collect(),
            passages: Digests(passages.iter().map(|passage| passage.digest).collect()),
            values: Digests(vec![values.into_iter().map(|value| Digest::of([value])).sum()]),
            unread: section.unread.clone(),
        }
    }

    /// A hash of its passages. The order of rows and sentences means nothing.
    pub(super) fn content(&self) -> Digest {
        self.content.0.first().copied().unwrap_or_else(|| self.passages.0.iter().copied().sum())
    }

    /// Whether another section says the same.
    pub fn reads_as(&self, other: &Self) -> bool {
        match self.values.is_empty() || other.values.is_empty() {
            true => self.digest == other.digest,
            false => self.words == other.words && self.content() == other.content(),
        }
    }
}

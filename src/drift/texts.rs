//! The text of the last scan beside that of this one.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::outline::{Glimpse, Outline, SectionOutline};
use super::passage::{Digest, HashedPassage, passages};
use super::{Circumstances, grounds};
use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::page::{self, Document, MAX_NESTING, Page};

/// One scan's facts, and what is known of the text that gave them.
#[derive(Clone, Copy)]
pub(crate) struct ScanText<'a> {
    pub edition: &'a Edition,
    pub outlines: &'a [Outline],
    /// The text of the outlined pages, as far as it is at hand.
    pub pages: &'a [Page],
    pub glimpses: &'a [Glimpse],
    /// The names of the site's label ids.
    pub labels: &'a BTreeMap<String, String>,
}

/// An outlined page, which is parsed when its words are first asked for.
pub(super) struct PageText<'a> {
    pub outline: &'a Outline,
    page: Option<&'a Page>,
    document: OnceCell<Option<Document>>,
    topics: OnceCell<Option<Vec<Option<Capability>>>>,
    /// Its passages.
    pub has: FxHashSet<Digest>,
}

/// A passage, and where it stands.
pub(super) struct Spot<'a> {
    pub page: &'a PageText<'a>,
    pub section: usize,
    pub passage: HashedPassage<'a>,
}

pub(super) struct Texts<'a> {
    pub known: &'a Circumstances<'a>,
    pub last_edition: &'a Edition,
    /// What the rules find now.
    pub edition: &'a Edition,
    pub old: BTreeMap<&'a str, PageText<'a>>,
    pub new: BTreeMap<&'a str, PageText<'a>>,
    glimpses: BTreeMap<&'a str, &'a Glimpse>,
    /// The old id of each page that has a new one.
    renamed: BTreeMap<&'a str, &'a str>,
}

impl<'a> PageText<'a> {
    pub fn id(&self) -> &'a str {
        &self.outline.page
    }

    pub fn document(&self) -> Option<&Document> {
        let parse = |page: &Page| page::parse(&page.body, page.format, MAX_NESTING).ok();
        let fits = |document: &Document| document.sections.len() == self.outline.sections.len();
        self.document.get_or_init(|| self.page.and_then(parse).filter(fits)).as_ref()
    }

    /// Whether its text may hold a name. It is cheaper than a look at the passages.
    pub fn may_name(&self, fact: &Fact) -> bool {
        let longest = super::passage::words(&fact.name).max_by_key(|word| word.len());
        let is_noun = fact.kind == Kind::ExtensionComponent;
        self.page.is_some_and(|page| is_noun || page.body.contains(longest.unwrap_or_default()))
    }

    pub fn spots_in(&'a self, section: usize) -> impl Iterator<Item = Spot<'a>> {
        let all = self.document().into_iter().flat_map(move |own| passages(&own.sections[section]));
        all.map(move |passage| Spot { page: self, section, passage })
    }

    pub fn spots(&'a self) -> impl Iterator<Item = Spot<'a>> {
        (0..self.outline.sections.len()).flat_map(|section| self.spots_in(section))
    }

    /// The passages that a fact or a rating rests on here.
    pub fn grounds(&self, key: &str) -> &'a [Digest] {
        self.outline.grounds.get(key).map_or(&[], |grounds| &grounds.0)
    }

    /// The sections that hold a fact's or a rating's words, or else those that its links name.
    pub fn sections_of(&self, key: &str, evidence: &[Evidence]) -> Vec<usize> {
        let linked = |section: &SectionOutline| {
            evidence
                .iter()
                .any(|own| own.page == self.id() && grounds::anchor(own) == section.anchor)
        };
        let holds = |section: &SectionOutline| {
            (linked(section) || section.anchor.is_empty())
                && self.grounds(key).iter().any(|own| section.passages.0.contains(own))
        };
        let sections = &self.outline.sections;
        let those = |test: &dyn Fn(&SectionOutline) -> bool| -> Vec<usize> {
            (0..sections.len()).filter(|&index| test(&sections[index])).collect()
        };
        Some(those(&holds)).filter(|found| !found.is_empty()).unwrap_or_else(|| those(&linked))
    }
}

impl Spot<'_> {
    pub fn outline(&self) -> &SectionOutline {
        &self.page.outline.sections[self.section]
    }

    pub fn evidence(&self, quote: String) -> Evidence {
        let url = self.page.outline.link(self.outline());
        Evidence { url, page: self.page.id().to_owned(), quote, ..Evidence::default() }
    }
}

fn by_id<'a>(scan: ScanText<'a>) -> BTreeMap<&'a str, PageText<'a>> {
    let pages: BTreeMap<_, _> = scan.pages.iter().map(|page| (&*page.id, page)).collect();
    let text = |outline: &'a Outline| PageText {
        outline,
        page: pages.get(&*outline.page).copied(),
        document: OnceCell::new(),
        topics: OnceCell::new(),
        has: outline.passages().collect(),
    };
    scan.outlines.iter().map(|outline| (&*outline.page, text(outline))).collect()
}

impl<'a> Texts<'a> {
    pub fn new(last: ScanText<'a>, now: ScanText<'a>, known: &'a Circumstances<'a>) -> Self {
        let (old, mut new) = (by_id(last), by_id(now));
        new.retain(|id, _| !known.unread_pages.contains(*id));
        let vanished: Vec<_> = old.values().filter(|page| !new.contains_key(page.id())).collect();
        // A page with a new id is the vanished one that has most of its words or anchors.
        let was = |page: &PageText<'a>| {
            let sections = &page.outline.sections;
            let shared = |other: &&&PageText<'_>| {
                let is_there = |own: &&SectionOutline| {
                    let mut theirs = other.outline.sections.iter();
                    theirs.any(|it| {
                        it.reads_as(own) || !own.anchor.is_empty() && it.anchor == own.anchor
                    })
                };
                sections.iter().filter(is_there).count()
            };
            let best = vanished.iter().max_by_key(shared);
            Some((page.id(), best.filter(|other| shared(other) * 2 > sections.len())?.id()))
        };
        let renamed =
            new.values().filter(|page| !old.contains_key(page.id())).filter_map(was).collect();
        let glimpses = last.glimpses.iter().map(|glimpse| (&*glimpse.page, glimpse)).collect();
        Self {
            known,
            last_edition: last.edition,
            edition: now.edition,
            old,
            new,
            glimpses,
            renamed,
        }
    }

    /// A page of this scan as it was at the last one.
    pub fn before(&self, page: &PageText<'_>) -> Option<&PageText<'a>> {
        self.old.get(self.renamed.get(page.id()).copied().unwrap_or(page.id()))
    }

    /// A page of the last scan, by its id then, as it is now.
    pub fn after(&self, id: &str) -> Option<&PageText<'a>> {
        let renamed = || self.renamed.iter().find(|(_, was)| **was == id).map(|(is, _)| *is);
        self.new.get(id).or_else(|| self.new.get(renamed()?))
    }

    /// Whether a passage was on its page at the last scan.
    pub fn was_there(&self, spot: &Spot<'_>) -> bool {
        let Some(old) = self.before(spot.page) else {
            let glimpse = self.glimpses.get(spot.page.id());
            return self.known.overlooked.contains(spot.page.id())
                || glimpse.is_some_and(|own| own.passages.0.contains(&spot.passage.whole));
        };
        old.has.contains(&spot.passage.digest) || self.is_old_section(spot.page, spot.section)
    }

    fn is_old_section(&self, page: &PageText<'_>, section: usize) -> bool {
        self.before(page).is_some_and(|old| {
            let own = &page.outline.sections[section];
            old.outline.source == page.outline.source
                || old.outline.sections.iter().any(|other| other.reads_as(own))
        })
    }

    /// Whether a page of this scan is new, or differs from what it was.
    pub fn has_changed(&self, page: &'a PageText<'a>) -> bool {
        match self.before(page) {
            Some(old) => {
                let sections = page.outline.sections.len();
                old.outline.source != page.outline.source
                    && (old.outline.sections.len() != sections
                        || (0..sections).any(|section| !self.is_old_section(page, section)))
            }
            None => page.spots().any(|spot| !self.was_there(&spot)),
        }
    }

    /// Whether the sections that a fact of the last scan stood in are as they were.
    pub fn is_untouched(&self, fact: &Fact) -> bool {
        pages_of(&fact.evidence).all(|id| {
            self.old.get(id).zip(self.after(id)).is_some_and(|(old, new)| {
                let is_there = |index: usize| {
                    new.outline
                        .sections
                        .iter()
                        .any(|own| own.reads_as(&old.outline.sections[index]))
                };
                old.outline.source == new.outline.source
                    || old.sections_of(&fact.to_string(), &fact.evidence).into_iter().all(is_there)
            })
        })
    }

    /// Whether all the words that a fact or a rating rested on are still on their pages.
    pub fn keeps_grounds(&self, key: &str, evidence: &[Evidence]) -> bool {
        pages_of(evidence).all(|id| {
            self.old.get(id).zip(self.after(id)).is_some_and(|(old, new)| {
                let grounds = old.grounds(key);
                !grounds.is_empty() && grounds.iter().all(|own| new.has.contains(own))
            })
        })
    }

    /// What a section of this scan is about. `None` is for a page that states no facts.
    pub fn topic(&self, spot: &Spot<'_>) -> Option<Option<Capability>> {
        let topics = spot.page.topics.get_or_init(|| {
            let (page, document) = spot.page.page.zip(spot.page.document())?;
            self.known.extractor.topics(page, document)
        });
        Some(topics.as_ref()?.get(spot.section).copied().flatten())
    }
}

/// The ids of the pages that evidence is on, each once.
pub(super) fn pages_of(evidence: &[Evidence]) -> impl Iterator<Item = &str> {
    let mut seen = BTreeSet::new();
    evidence.iter().map(|own| own.page.as_str()).filter(move |&page| seen.insert(page))
}

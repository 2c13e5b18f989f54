//! Tells an edited page from something that stands in its place, such as a challenge or an error
//! page. It goes by what is left of the page, and knows no error phrases.

use std::collections::{BTreeMap, BTreeSet};

use super::Previous;
use super::harvest::Examined;
use crate::drift::Outline;
use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::rating::Reason;

type Facts<'a> = BTreeMap<(Capability, Kind, &'a str), &'a Fact>;

/// The last scan beside this one. Pages are named by their id in either.
pub(super) struct Comparison<'a> {
    previous: &'a Previous,
    edition: &'a Edition,
    old_facts: Facts<'a>,
    new_facts: Facts<'a>,
    old_pages: BTreeMap<&'a str, &'a Outline>,
    new_pages: BTreeMap<&'a str, &'a Examined>,
}

fn cites(evidence: &[Evidence], page: &str) -> bool {
    evidence.iter().any(|evidence| evidence.page == page)
}

fn words(outline: &Outline) -> usize {
    outline.sections.iter().map(|section| section.words).sum()
}

/// Whether at least half of some marks of the old page are on the new one.
fn shares<'a, M: Iterator<Item = &'a String>>(old: M, new: M) -> bool {
    let [old, new]: [BTreeSet<_>; 2] =
        [old, new].map(|marks| marks.filter(|mark| !mark.is_empty()).collect());
    !old.is_empty() && old.intersection(&new).count() * 2 >= old.len()
}

impl<'a> Comparison<'a> {
    pub fn new(previous: &'a Previous, edition: &'a Edition, pages: &'a [Examined]) -> Self {
        let facts = |edition: &'a Edition| {
            edition.facts.iter().map(|fact| (fact.identity(), fact)).collect()
        };
        Self {
            previous,
            edition,
            old_facts: facts(&previous.edition),
            new_facts: facts(edition),
            old_pages: previous.outlines.iter().map(|outline| (&*outline.page, outline)).collect(),
            new_pages: pages.iter().map(|page| (&*page.page.id, page)).collect(),
        }
    }

    /// Whether this scan read a page that held evidence.
    pub fn has(&self, page: &str) -> bool {
        self.new_pages.contains_key(page)
    }

    pub fn url(&self, page: &str) -> Option<&str> {
        Some(&self.new_pages.get(page)?.page.url)
    }

    /// The facts that a page held, each with what it is now.
    fn held(&self, page: &str) -> impl Iterator<Item = (&Fact, Option<&Fact>)> {
        let facts = self.old_facts.iter().filter(move |(_, fact)| cites(&fact.evidence, page));
        facts.map(|(identity, &fact)| (fact, self.new_facts.get(identity).copied()))
    }

    /// The capabilities whose rating a page bore out.
    fn rated(&self, page: &str) -> impl Iterator<Item = Capability> {
        let ratings = self.previous.edition.ratings.iter();
        ratings
            .filter(move |(_, rating)| cites(&rating.evidence, page))
            .map(|(&capability, _)| capability)
    }

    fn rating_evidence(&self, capability: Capability) -> &[Evidence] {
        self.edition.ratings.get(&capability).map_or(&[], |rating| &rating.evidence)
    }

    /// Whether all that a page stated is still stated somewhere.
    pub fn is_intact(&self, page: &str) -> bool {
        let same =
            |old: &Fact, new: &Fact| old.status == new.status && old.attributes == new.attributes;
        self.held(page).all(|(old, new)| new.is_some_and(|new| same(old, new)))
            && self.rated(page).all(|capability| {
                self.previous.edition.level(capability) == self.edition.level(capability)
            })
    }

    /// Whether a page's facts are all found elsewhere, and not merely because they always were:
    /// some page that states them is new or has grown.
    pub fn has_moved(&self, page: &str) -> bool {
        let facts = self.held(page).filter_map(|(_, new)| new).flat_map(|fact| &fact.evidence);
        let mut evidence =
            facts.chain(self.rated(page).flat_map(|capability| self.rating_evidence(capability)));
        let has_grown = |id: &str| match (self.old_pages.get(id), self.new_pages.get(id)) {
            (Some(old), Some(new)) => words(&new.outline) > words(old),
            (old, _) => old.is_none(),
        };
        self.held(page).all(|(old, new)| new.is_some() || !old.status.in_force())
            && self.rated(page).all(|capability| !self.rating_evidence(capability).is_empty())
            && evidence.any(|evidence| evidence.page != page && has_grown(&evidence.page))
    }

    /// How the page `now` shows that it is not an edition of the page `was`, if it does.
    pub fn impostor(&self, was: &str, now: &str) -> Option<String> {
        let Some(new) = self.new_pages.get(now) else { return Some("none of its content".into()) };
        let old = self.old_pages.get(was);
        let is_cut = old.is_some_and(|old| !old.ends_early && words(&new.outline) < words(old));
        if is_cut && new.outline.ends_early && !self.is_intact(was) {
            return Some("a page that is cut short".into());
        }
        let new = &new.outline;
        let is_edition = |old: &&Outline| {
            keeps_text(old, new) || is_shortened(old, new) || self.keeps_subject(old, new)
        };
        let is_cited = || self.edition.evidence().any(|evidence| evidence.page == now);
        let is_unchallenged = old.is_none() && self.is_intact(was) && is_cited();
        if is_unchallenged || self.keeps_facts(was, now) || old.is_some_and(is_edition) {
            return None;
        }
        let before = old.map_or_else(String::new, |old| format!(" where it had {}", words(old)));
        Some(format!("{} words{before}, and little of its content", words(new)))
    }

    /// Whether it states two facts that only the old page had, or under the same title one of
    /// those, or half of all the old page's facts.
    fn keeps_facts(&self, was: &str, now: &str) -> bool {
        let kept =
            self.held(was).filter(|(_, new)| new.is_some_and(|new| cites(&new.evidence, now)));
        let kept: Vec<&Fact> = kept.map(|(old, _)| old).collect();
        let was_only_there =
            |fact: &&&Fact| fact.evidence.iter().all(|evidence| evidence.page == was);
        let own = kept.iter().filter(was_only_there).count();
        let has_half = !kept.is_empty() && kept.len() * 2 >= self.held(was).count();
        let pages = self.old_pages.get(was).zip(self.new_pages.get(now));
        let keeps_title = pages.is_some_and(|(old, new)| old.title == new.outline.title);
        own >= 2 || (keeps_title && (own == 1 || has_half))
    }

    /// Whether a page that is written anew still does the old one's job. The title must agree,
    /// since any text at a capability's URL can seem to be about that capability.
    fn keeps_subject(&self, old: &Outline, new: &Outline) -> bool {
        let (was, now) = (old.page.as_str(), new.page.as_str());
        let is_added = |fact: &Fact| {
            !self.old_facts.contains_key(&fact.identity()) && cites(&fact.evidence, now)
        };
        let replaces =
            |fact: &Fact| self.held(was).any(|(old, _)| old.capability == fact.capability);
        let only_rates = self.held(was).next().is_none()
            && self.rated(was).any(|capability| cites(self.rating_evidence(capability), now));
        let is_cited = || self.edition.evidence().any(|evidence| evidence.page == now);
        let keeps_size = words(new) * 2 > words(old);
        if old.title != new.title {
            return keeps_size && self.is_intact(was) && is_cited();
        }
        let withdraws = self.rated(was).any(|capability| {
            let mut reasons =
                self.edition.ratings.get(&capability).into_iter().flat_map(|own| &own.reasons);
            cites(self.rating_evidence(capability), now)
                && reasons.any(|own| matches!(own, Reason::Denied | Reason::Deprecated))
        });
        self.edition.facts.iter().any(|fact| is_added(fact) && replaces(fact))
            || withdraws
            || (keeps_size && (only_rates || self.is_intact(was)))
    }
}

/// Whether over a third of a page's words stand unchanged, or it has half its size and its build.
fn keeps_text(old: &Outline, new: &Outline) -> bool {
    let unchanged =
        old.sections.iter().filter(|own| new.sections.iter().any(|it| it.reads_as(own)));
    let [old_anchors, new_anchors] =
        [old, new].map(|page| page.sections.iter().skip(1).map(|section| &section.anchor));
    let [old_terms, new_terms] =
        [old, new].map(|page| page.sections.iter().flat_map(|section| &section.terms));
    unchanged.map(|section| section.words).sum::<usize>() * 3 > words(old)
        || (words(new) * 2 > words(old)
            && (shares(old_anchors, new_anchors) || shares(old_terms, new_terms)))
}

/// Whether a page is the old one with less in it: under the same title it keeps a few of its
/// sentences, or one and a code term. What stands in a page's place keeps the title at most.
fn is_shortened(old: &Outline, new: &Outline) -> bool {
    let terms = |page: &Outline| -> BTreeSet<String> {
        page.sections.iter().flat_map(|section| &section.terms).cloned().collect()
    };
    let kept = old.shared_passages(new) + terms(old).intersection(&terms(new)).count();
    kept >= if old.title == new.title { 2 } else { 6 }
}

//! Where a fact's words stood at the last scan, and what is there now.

use rustc_hash::FxHashSet;

use super::grounds::anchor;
use super::mention::{FactMention, is_coined};
use super::outline::{Outline, SectionOutline};
use super::passage::{Digest, words};
use super::texts::{PageText, Spot, Texts, pages_of};
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::page::{Unread, UnreadKind};

pub(super) struct FormerPlace<'a, 'f> {
    fact: &'f Fact,
    key: String,
    texts: &'a Texts<'a>,
    /// Each of its pages as it was and as it is, with the sections of today that took their place.
    pages: Vec<(&'a PageText<'a>, &'a PageText<'a>, Vec<usize>)>,
}

impl<'a, 'f> FormerPlace<'a, 'f> {
    pub fn of(fact: &'f Fact, texts: &'a Texts<'a>) -> Self {
        let key = fact.to_string();
        let page = |id: &str| {
            let (old, new) = texts.old.get(id).zip(texts.after(id))?;
            let stood = old.sections_of(&key, &fact.evidence);
            let now =
                stood.into_iter().flat_map(|index| successors(old.outline, index, new.outline));
            Some((old, new, now.collect()))
        };
        Self { fact, texts, pages: pages_of(&fact.evidence).filter_map(page).collect(), key }
    }

    /// Whether a passage is one that the fact rested on, here or on another page.
    pub fn held(&self, spot: &Spot<'_>) -> bool {
        let mut old = pages_of(&self.fact.evidence).filter_map(|id| self.texts.old.get(id));
        old.any(|page| page.grounds(&self.key).contains(&spot.passage.digest))
    }

    pub fn is_on_page(&self, spot: &Spot<'_>) -> bool {
        self.pages.iter().any(|(_, new, _)| new.id() == spot.page.id())
    }

    pub fn is_near(&self, spot: &Spot<'_>) -> bool {
        let mut pages = self.pages.iter();
        pages.any(|(_, new, sections)| {
            new.id() == spot.page.id() && sections.contains(&spot.section)
        })
    }

    /// Whether a mention is of this fact, and not of a namesake or an everyday word.
    pub fn is_meant(&self, spot: &Spot<'_>, mention: &FactMention) -> bool {
        let is_sample = spot.passage.is_sample;
        let heading = &spot.page.outline.sections[spot.section].anchor;
        let has_moved =
            || !heading.is_empty() && self.fact.evidence.iter().any(|own| anchor(own) == heading);
        if self.held(spot) && (!is_sample || is_coined(&self.fact.name) || has_moved()) {
            return true;
        }
        if self.is_near(spot) {
            // Where a whole list has become prose, its names can be everyday words in it.
            let is_prose = !spot.passage.is_row() && self.siblings().0 == 0
                || self.fact.kind == Kind::ExtensionComponent;
            return mention.is_term || is_sample || mention.opens_passage() || is_prose;
        }
        let is_named = mention.is_term || mention.opens_passage() && self.echoes(spot);
        match self.texts.topic(spot).flatten() {
            Some(topic) if topic == self.fact.capability => is_named || is_sample,
            // The settings' page speaks of every capability.
            None | Some(Capability::Config) => is_named || self.held(spot),
            Some(_) => false,
        }
    }

    /// Whether a passage's section has most of the words of one of the fact's quotes.
    fn echoes(&self, spot: &Spot<'_>) -> bool {
        let section: Vec<_> = spot.page.spots_in(spot.section).collect();
        let fresh = section.iter().filter(|own| !self.texts.was_there(own));
        let there: FxHashSet<_> = fresh.flat_map(|own| own.passage.words()).collect();
        self.fact.evidence.iter().any(|Evidence { quote, .. }| {
            let (kept, lost): (Vec<_>, Vec<_>) =
                words(quote).partition(|word| there.contains(word));
            kept.len() > lost.len().max(1)
        })
    }

    /// Something new and unread that stands where the fact's words were.
    pub fn obstacle(&self) -> Option<String> {
        let (kept, lost) = self.siblings();
        self.pages.iter().find_map(|&(old, new, ref sections)| {
            let (was, is) = (old.outline, new.outline);
            if is_cut_off(was, is) && sections.iter().any(|index| index + 1 == is.sections.len()) {
                return Some(format!("{} ends early", is.url));
            }
            // A whole list can have gone to anywhere on its page.
            let elsewhere = (0..is.sections.len()).filter(|_| kept == 0 && lost > 0);
            sections.iter().copied().chain(elsewhere).find_map(|index| {
                let (section, is_near) = (&is.sections[index], sections.contains(&index));
                let (before, parts) = new_parts(was, section);
                // A new picture, or a swap of one part for another, does not stand for one lost row.
                let is_beside = |part: &&Unread| {
                    let is_picture = part.kind == UnreadKind::Image;
                    match is_near {
                        true => kept > 2 * lost && (is_picture || section.unread.len() <= before),
                        false => {
                            is_picture
                                && was.sections.iter().any(|own| own.anchor == section.anchor)
                        }
                    }
                };
                let part = parts.into_iter().find(|part| !is_beside(part));
                let part = part.map(|part| format!("has {part}, which cannot be read"));
                let link = || {
                    let mut fresh = new.spots_in(index).filter(|spot| !self.texts.was_there(spot));
                    let broken = |link| (self.texts.known.broken_link)(&is.url, link);
                    let cause = fresh.find_map(|spot| spot.passage.links().find_map(broken))?;
                    Some(format!("now links to {cause}"))
                };
                Some(format!("{} {}", is.link(section), part.or_else(link)?))
            })
        })
    }

    /// Whether a file is now included where its words were.
    pub fn has_new_include(&self) -> bool {
        self.pages.iter().any(|(old, new, sections)| {
            let mut parts =
                sections.iter().flat_map(|&at| new_parts(old.outline, &new.outline.sections[at]).1);
            parts.any(|part| part.kind == UnreadKind::Include)
        })
    }

    /// The other facts of its sort at the last scan.
    fn of_its_sort(&self) -> impl Iterator<Item = &'a Fact> {
        let Fact { capability, kind, name, .. } = self.fact;
        let facts = self.texts.last_edition.facts.iter();
        facts.filter(move |own| {
            (&own.capability, &own.kind) == (capability, kind) && own.name != *name
        })
    }

    /// Of the passages in its sections that those rested on, how many are left and how many gone.
    fn siblings(&self) -> (usize, usize) {
        let (mut kept, mut lost) = (0, 0);
        for (old, new, _) in &self.pages {
            let sections = old.sections_of(&self.key, &self.fact.evidence);
            let is_beside = |own: &&Digest| {
                sections.iter().any(|&at| old.outline.sections[at].passages.0.contains(own))
            };
            for ground in
                self.of_its_sort().flat_map(|own| old.grounds(&own.to_string())).filter(is_beside)
            {
                *if new.has.contains(ground) { &mut kept } else { &mut lost } += 1;
            }
        }
        (kept, lost)
    }

    /// The passages of today that stand where its words stood.
    pub fn spots(&self) -> impl Iterator<Item = Spot<'a>> {
        self.pages
            .iter()
            .flat_map(|(_, new, sections)| sections.iter().flat_map(|&at| new.spots_in(at)))
    }

    /// Whether the maintainer kept it when its place became unreadable. That lasts until the rules
    /// find others again that were kept with it.
    pub fn was_kept_unread(&self) -> bool {
        let was_kept = |fact: &Fact| {
            let mut pages = pages_of(&fact.evidence).filter_map(|id| self.texts.old.get(id));
            fact.unconfirmed && pages.all(|page| page.grounds(&fact.to_string()).is_empty())
        };
        let is_found = |fact: &Fact| {
            self.texts
                .edition
                .facts
                .iter()
                .any(|own| own.identity() == fact.identity() && !own.unconfirmed)
        };
        was_kept(self.fact)
            && !self.pages.is_empty()
            && !self.of_its_sort().any(|own| was_kept(own) && is_found(own))
    }
}

/// How many unread parts a section had, and those that it has gained.
fn new_parts<'s>(old: &Outline, section: &'s SectionOutline) -> (usize, Vec<&'s Unread>) {
    let before = old.sections.iter().find(|own| own.anchor == section.anchor);
    let before = before.map_or(&[][..], |own| &own.unread);
    let count = |parts: &[Unread], part: &Unread| parts.iter().filter(|own| *own == part).count();
    let is_new = |part: &&Unread| count(&section.unread, part) > count(before, part);
    (before.len(), section.unread.iter().filter(is_new).collect())
}

/// The sections of today's page that stand where an old one stood: itself, or else the last one
/// before it that is left, and the new ones after that.
fn successors(old: &Outline, index: usize, new: &Outline) -> Vec<usize> {
    let find = |index: usize| old.same_section(index, new);
    let left: FxHashSet<_> = (0..old.sections.len()).filter_map(find).collect();
    let Some(start) = (0..=index).rev().find_map(find) else { return Vec::new() };
    let fresh = (start + 1..new.sections.len()).take_while(|own| !left.contains(own));
    [start].into_iter().chain(fresh).collect()
}

/// A body with no declared length can end anywhere and still look whole to HTTP. It is then the
/// start of the old page, but for a last passage that may be broken off.
fn is_cut_off(old: &Outline, new: &Outline) -> bool {
    let [was, is] = [old, new].map(|page| page.passages().collect::<Vec<_>>());
    let is_start = is.split_last().is_none_or(|(last, rest)| {
        is.len() < was.len()
            && was.starts_with(rest)
            && (was.starts_with(&is) || !was.contains(last))
    });
    new.ends_early && !old.ends_early || new.undelimited && is_start
}

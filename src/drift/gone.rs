//! Why the rules no longer find a fact.

use rustc_hash::FxHashSet;

use super::Unreadable;
use super::mention::{Mention, is_coined};
use super::outline::Outline;
use super::passage::words;
use super::texts::{PageText, Spot, Texts, pages_of};
use crate::fact::{Capability, Evidence, Fact};
use crate::finding::{Finding, Severity};
use crate::model::excerpt::excerpt;

/// What the text shows of a fact that is no longer found in force.
pub(super) enum Absence {
    /// The docs say that it is gone. This is the fact with those words.
    Retired(Fact),
    /// The docs still have it, so it stays. This is the fact with the words that keep it.
    Unconfirmed(Fact),
    /// Its place cannot be read, as this tells.
    Unread(String),
    /// The docs have dropped it.
    Removed,
}

/// `found` is what the rules now make of its name: something that is not in force.
pub(super) fn explain<'a>(fact: &Fact, found: Option<&Fact>, texts: &'a Texts<'a>) -> Absence {
    let pages = texts.new.values().filter(|page| page.may_name(fact));
    let mentions: Vec<_> = (pages.flat_map(PageText::spots))
        .filter_map(|spot| Mention::of(fact, &spot.passage).map(|mention| (spot, mention)))
        .collect();
    let place = Place::of(fact, texts);
    let fresh: Vec<_> = (mentions.iter())
        .filter(|(spot, mention)| !texts.was_there(spot) && place.is_meant(spot, mention))
        .collect();

    if let Some(found) = found.filter(|found| is_news(found, texts)) {
        return Absence::Retired(found.clone());
    }
    let retired = fresh.iter().filter(|(spot, _)| !spot.passage.is_sample && !place.held(spot));
    if let Some((status, evidence)) = { retired }.find_map(|(spot, mention)| {
        Some((mention.retirement()?, spot.evidence(excerpt(&mention.text.plain, 0))))
    }) {
        let mut gone = Fact::new(fact.capability, fact.kind, &fact.name, evidence);
        (gone.status, gone.scope) = (status, fact.scope);
        return Absence::Retired(gone);
    }

    let still_there = mentions.iter().find(|(spot, _)| place.held(spot) && place.is_on_page(spot));
    let restated = fresh.iter().copied().filter(|(spot, _)| texts.topic(spot).is_some());
    let best = restated.min_by_key(|(spot, _)| (!place.is_near(spot), spot.passage.is_sample));
    if let Some((spot, mention)) = still_there.or(best) {
        return unconfirmed(fact, Some((spot, excerpt(&mention.text.plain, 0))));
    }
    // A tree or a table can state a fact without spelling its name.
    if texts.keeps_grounds(&fact.to_string(), &fact.evidence) {
        let pages = pages_of(&fact.evidence).filter_map(|id| texts.after(id));
        let held = pages.flat_map(PageText::spots).find(|spot| place.held(spot));
        let words = held.as_ref().map(|spot| (spot, excerpt(&spot.passage.text().plain, 0)));
        return unconfirmed(fact, words);
    }
    if fact.evidence.iter().any(|own| texts.known.unread_pages.contains(&own.page)) {
        return unconfirmed(fact, None);
    }
    match (place.obstacle(), texts.known.unreadable) {
        (_, Unreadable::Drop) => Absence::Removed,
        (Some(_), Unreadable::Keep) => unconfirmed(fact, None),
        (Some(obstacle), Unreadable::Refuse) => Absence::Unread(obstacle),
        (None, _) if place.was_kept_unread() => unconfirmed(fact, None),
        (None, _) => Absence::Removed,
    }
}

/// Whether a fact of this scan rests on a section that is new or has changed.
pub(super) fn is_news<'a>(fact: &Fact, texts: &'a Texts<'a>) -> bool {
    pages_of(&fact.evidence).filter_map(|id| texts.new.get(id)).any(|page| {
        let sections = page.sections_of(&fact.to_string(), &fact.evidence);
        let old = texts.before(page).map(|old| &old.outline.sections);
        sections.into_iter().any(|index| match old {
            Some(old) => !old.iter().any(|other| other.reads_as(&page.outline.sections[index])),
            None => page.spots_in(index).any(|spot| !texts.was_there(&spot)),
        })
    })
}

/// The fact as it stays: with the words that keep it, or else with those that it had.
fn unconfirmed(fact: &Fact, words: Option<(&Spot<'_>, String)>) -> Absence {
    let mut kept = fact.clone();
    kept.unconfirmed = true;
    if let Some((spot, quote)) = words {
        let section: Vec<_> = spot.page.spots_in(spot.section).collect();
        let there: FxHashSet<_> = section.iter().flat_map(|own| own.passage.words()).collect();
        kept.summary.take_if(|summary| !self::words(summary).all(|word| there.contains(word)));
        kept.evidence = vec![spot.evidence(quote)];
    }
    Absence::Unconfirmed(kept)
}

/// The reason why a scan is incomplete, for all facts that stood in one place.
pub(super) fn refusal(place: &str, names: &[&str]) -> Finding {
    let shown: Vec<_> = names.iter().take(5).map(|name| format!("`{name}`")).collect();
    let more = names.len() - shown.len();
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    let message = format!("{place}, where it stated {}{more}", shown.join(", "));
    Finding::new(Severity::Error, "incomplete", message).with_help(Unreadable::WAYS_OUT)
}

/// Where a fact's words stood, and what is there now.
struct Place<'a, 'f> {
    fact: &'f Fact,
    key: String,
    texts: &'a Texts<'a>,
    /// Each of its pages as it was and as it is, with the sections of today that took their place.
    pages: Vec<(&'a PageText<'a>, &'a PageText<'a>, Vec<usize>)>,
}

impl<'a, 'f> Place<'a, 'f> {
    fn of(fact: &'f Fact, texts: &'a Texts<'a>) -> Self {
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
    fn held(&self, spot: &Spot<'_>) -> bool {
        let mut old = pages_of(&self.fact.evidence).filter_map(|id| self.texts.old.get(id));
        old.any(|page| page.grounds(&self.key).contains(&spot.passage.digest))
    }

    fn is_on_page(&self, spot: &Spot<'_>) -> bool {
        self.pages.iter().any(|(_, new, _)| new.id() == spot.page.id())
    }

    fn is_near(&self, spot: &Spot<'_>) -> bool {
        let mut pages = self.pages.iter();
        pages.any(|(_, new, sections)| {
            new.id() == spot.page.id() && sections.contains(&spot.section)
        })
    }

    /// Whether a mention is of this fact, and not of a namesake or an everyday word.
    fn is_meant(&self, spot: &Spot<'_>, mention: &Mention) -> bool {
        let is_sample = spot.passage.is_sample;
        if self.held(spot) && (!is_sample || is_coined(&self.fact.name)) {
            return true;
        }
        if self.is_near(spot) {
            return mention.is_term || is_sample || mention.opens_passage() || self.echoes(spot);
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
    fn obstacle(&self) -> Option<String> {
        self.pages.iter().find_map(|&(old, new, ref sections)| {
            let (was, is) = (old.outline, new.outline);
            if is_cut_off(was, is) && sections.iter().any(|index| index + 1 == is.sections.len()) {
                return Some(format!("{} ends early", is.url));
            }
            sections.iter().find_map(|&index| {
                let section = &is.sections[index];
                let count = |outline: &Outline, part| {
                    outline
                        .sections
                        .iter()
                        .flat_map(|own| &own.unread)
                        .filter(|own| *own == part)
                        .count()
                };
                let stood_here = |part| {
                    was.sections
                        .iter()
                        .any(|own| own.anchor == section.anchor && own.unread.contains(part))
                };
                let mut unread = section.unread.iter();
                let part =
                    unread.find(|&part| !stood_here(part) || count(is, part) > count(was, part));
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

    /// Whether the maintainer kept it when its place became unreadable, and that has not changed.
    fn was_kept_unread(&self) -> bool {
        self.fact.unconfirmed
            && self.pages.iter().any(|(old, new, _)| {
                let is_unread = new.outline.sections.iter().any(|own| !own.unread.is_empty());
                old.grounds(&self.key).is_empty() && (is_unread || !self.texts.has_changed(new))
            })
    }
}

/// The sections of today's page that stand where an old one stood: itself, or else the last one
/// before it that is left, and the new ones after that.
fn successors(old: &Outline, index: usize, new: &Outline) -> Vec<usize> {
    let find = |index: usize| {
        let was = &old.sections[index];
        let same = |own: usize| match (index, was.anchor.is_empty()) {
            (0, _) => own == 0,
            (_, true) => own > 0 && new.sections[own].passages.0.first() == was.passages.0.first(),
            (_, false) => new.sections[own].anchor == was.anchor,
        };
        (0..new.sections.len()).find(|&own| same(own))
    };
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

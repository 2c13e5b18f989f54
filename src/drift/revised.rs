//! Whether the text accounts for a new fact, a changed attribute or a changed rating.

use rustc_hash::FxHashSet;

use super::changes::differs;
use super::gone::is_news;
use super::grounds;
use super::mention::Mention;
use super::passage::words;
use super::texts::{PageText, Texts, pages_of};
use crate::edition::Edition;
use crate::fact::{Attribute, Capability, Evidence, Fact};
use crate::rating::{Level, Rating, Reason};

/// Whether the words of a fact that has come into force were there at the last scan. `was` is what
/// the rules made of its name then.
pub(super) fn is_new_reading<'a>(was: Option<&Fact>, fact: &Fact, texts: &'a Texts<'a>) -> bool {
    // "Coming soon" can go from a heading or a note, and leave the fact's own words as they were.
    if let Some(was) = was {
        return !is_news(fact, texts) && texts.is_untouched(was);
    }
    let key = fact.to_string();
    let pages: Vec<_> = pages_of(&fact.evidence).filter_map(|id| texts.new.get(id)).collect();
    let spots = pages.iter().flat_map(|page| page.spots());
    let own: Vec<_> = spots
        .filter(|spot| {
            spot.page.grounds(&key).contains(&spot.passage.digest)
                || Mention::of(fact, &spot.passage).is_some_and(|mention| mention.is_term)
        })
        .collect();
    // An outline of format 1 has no passages, so its terms must serve.
    let had_term = |page: &&PageText<'_>| {
        texts.before(page).is_some_and(|old| {
            old.has.is_empty()
                && old.outline.sections.iter().any(|own| own.terms.contains(&fact.name))
        })
    };
    !is_news(fact, texts)
        || !own.is_empty() && own.iter().all(|spot| texts.was_there(spot))
        || pages.iter().any(had_term)
}

/// A fact that is in force on both sides: as today's rules would have read it at the last scan, and
/// as it stands now.
pub(super) fn fact<'a>(
    old: &Fact,
    new: &Fact,
    texts: &'a Texts<'a>,
    other_rules: bool,
) -> (Fact, Fact) {
    let mut kept = new.clone();
    if !differs(old, new) {
        return (old.clone(), kept);
    }
    let has_cause = match other_rules {
        true => !texts.is_untouched(old) || is_news(new, texts),
        false => is_on_changed_page(old, new, texts),
    };
    for &attribute in Attribute::ALL.iter().filter(|_| has_cause || !other_rules) {
        let is_silent = match attribute {
            Attribute::Required => new.attributes.required.is_none(),
            _ => new.attributes.shown(attribute).is_empty(),
        };
        let is_lost =
            is_silent && old.attributes.shown(attribute) != new.attributes.shown(attribute);
        if is_lost && (!has_cause || is_still_said(attribute, old, new, texts)) {
            kept.attributes.copy(attribute, &old.attributes);
        }
    }
    (if has_cause { old } else { &kept }.clone(), kept)
}

/// Whether a page that states or names a fact has changed, come or gone.
fn is_on_changed_page<'a>(old: &Fact, new: &Fact, texts: &'a Texts<'a>) -> bool {
    let is_gone = |page: &&PageText<'_>| texts.after(page.id()).is_none();
    have_changed(&old.evidence, &new.evidence, texts)
        || texts
            .old
            .values()
            .filter(is_gone)
            .any(|page| page.document().is_none() || page.may_name(old))
        || texts.new.values().any(|page| page.may_name(new) && texts.has_changed(page))
}

/// Whether a page of the old evidence or of the new has changed.
fn have_changed<'a>(old: &[Evidence], new: &[Evidence], texts: &'a Texts<'a>) -> bool {
    let old = pages_of(old).map(|id| texts.after(id));
    let new = pages_of(new).map(|id| texts.new.get(id));
    old.chain(new).any(|page| page.is_none_or(|page| texts.has_changed(page)))
}

/// Whether the docs still have the words for an attribute that the rules no longer find, as when a
/// table has become prose.
fn is_still_said<'a>(attribute: Attribute, old: &Fact, new: &Fact, texts: &'a Texts<'a>) -> bool {
    let key = old.to_string();
    let words_of = |page: &'a PageText<'a>, fact: &Fact| {
        let spots =
            page.sections_of(&key, &fact.evidence).into_iter().flat_map(|at| page.spots_in(at));
        spots.flat_map(|spot| spot.passage.words().map(str::to_lowercase).collect::<Vec<_>>())
    };
    let old_pages = || pages_of(&old.evidence).filter_map(|id| texts.old.get(id));
    let new_pages = pages_of(&new.evidence).filter_map(|id| texts.new.get(id));
    let successors = || pages_of(&old.evidence).filter_map(|id| texts.after(id));
    let then: FxHashSet<_> = old_pages().flat_map(|page| words_of(page, old)).collect();
    let now: FxHashSet<_> = (new_pages.flat_map(|page| words_of(page, new)))
        .chain(successors().flat_map(|page| words_of(page, old)))
        .collect();
    let is_there = |word: &str| now.contains(&word.to_lowercase());

    let value = match attribute {
        Attribute::Required => attribute.to_string(),
        _ => old.attributes.shown(attribute),
    };
    if texts.keeps_grounds(&key, &old.evidence) {
        // Its own words are as they were, so the attribute stood around them or further off.
        let on_page = |word: &str| {
            let mut spots = successors().flat_map(PageText::spots);
            spots.any(|spot| spot.passage.words().any(|own| own.eq_ignore_ascii_case(word)))
        };
        let is_literal = matches!(attribute, Attribute::Values | Attribute::Default);
        return words(&value).all(|word| {
            is_there(word) || !then.contains(&word.to_lowercase()) && (!is_literal || on_page(word))
        });
    }
    let quote = old.evidence.first().map_or("", |own| &own.quote);
    match attribute {
        Attribute::Required | Attribute::Order | Attribute::Moment => {
            let own = new.evidence.iter().map(|own| &own.quote).chain(&new.summary);
            let is_restated = !own.into_iter().any(|own| is_shortening(own, quote));
            !quote.is_empty() && is_restated && words(quote).all(is_there)
        }
        _ => {
            words(&value).all(is_there)
                && !new.evidence.iter().any(|own| is_shortening(&own.quote, quote))
        }
    }
}

/// Whether a quote is an old one with some words taken out, and the same to its end.
fn is_shortening(new: &str, old: &str) -> bool {
    let mut rest = words(old);
    words(new).count() < words(old).count()
        && words(new).count() > 1
        && words(new).all(|word| rest.any(|own| own == word))
}

/// Keeps a rating that only the rules have lost, and takes one that differs with no cause in the
/// text into the baseline.
pub(super) fn ratings<'a>(
    baseline: &mut Edition,
    edition: &mut Edition,
    texts: &'a Texts<'a>,
    other_rules: bool,
) {
    for capability in Capability::RATED {
        let rating = |edition: &Edition| {
            edition.ratings.get(&capability).cloned().unwrap_or(Rating::UNKNOWN)
        };
        let (old, new) = (rating(baseline), rating(edition));
        if (old.level, &old.surfaces) == (new.level, &new.surfaces) {
            continue;
        }
        fn facts(edition: &Edition, capability: Capability) -> impl Iterator<Item = &Fact> {
            edition
                .facts
                .iter()
                .filter(move |own| own.capability == capability && own.status.in_force())
        }
        let names = |edition| facts(edition, capability).map(Fact::identity);
        let has_cause = have_changed(&old.evidence, &new.evidence, texts)
            || !names(baseline).eq(names(edition));
        let rests_on_lost_events = new.reasons.contains(&Reason::NoEventBeforeTool)
            && !new.reasons.contains(&Reason::EarlyAccess)
            && !new.reasons.contains(&Reason::Deprecated)
            && facts(edition, capability).any(|fact| fact.unconfirmed);
        let is_unread = old.evidence.iter().any(|own| texts.known.unread_pages.contains(&own.page));
        let is_still_documented = new.level == Level::Unknown
            && (is_unread
                || texts.keeps_grounds(&grounds::of_rating(capability), &old.evidence)
                || facts(edition, capability).any(|fact| fact.unconfirmed));
        if rests_on_lost_events || is_still_documented && (has_cause || !other_rules) {
            edition.ratings.insert(capability, old);
        } else if !has_cause {
            baseline.ratings.insert(capability, new);
        }
    }
}

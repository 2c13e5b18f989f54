//! Whether the text accounts for a new fact, a changed attribute or a changed rating.

use rustc_hash::FxHashSet;

use super::UnreadPolicy;
use super::changes::differs;
use super::former_place::FormerPlace;
use super::gone::is_news;
use super::grounds;
use super::mention::FactMention;
use super::passage::words;
use super::texts::{PageText, Spot, Texts, pages_of};
use crate::edition::Edition;
use crate::fact::{Attribute, Capability, Evidence, Fact};
use crate::rating::{Level, Rating, Reason};

/// How many sentences after the one that names a fact may still be about it.
const NEXT_SENTENCES: usize = 2;

/// Whether the words of a fact that has come into force were there at the last scan. `was` is what
/// the rules made of its name then.
pub(super) fn is_new_reading<'a>(was: Option<&Fact>, fact: &Fact, texts: &'a Texts<'a>) -> bool {
    // "Coming soon" can go from a heading or a note, and leave the fact's own words as they were.
    if let Some(was) = was {
        return !is_news(fact, texts) && texts.is_untouched(was);
    }
    if !is_news(fact, texts) {
        return true;
    }
    let key = fact.to_string();
    let pages: Vec<_> = pages_of(&fact.evidence).filter_map(|id| texts.new.get(id)).collect();
    let spots = pages.iter().flat_map(|page| page.spots());
    let own: Vec<_> = spots
        .filter(|spot| {
            spot.page.grounds(&key).contains(&spot.passage.digest)
                || FactMention::of(fact, &spot.passage).is_some_and(|mention| mention.is_term)
        })
        .collect();
    // An outline of format 1 has no passages, so its terms must serve.
    let had_term = |page: &&PageText<'_>| {
        texts.before(page).is_some_and(|old| {
            old.has.is_empty()
                && old.outline.sections.iter().any(|own| own.terms.contains(&fact.name))
        })
    };
    !own.is_empty() && own.iter().all(|spot| texts.was_there(spot)) || pages.iter().any(had_term)
}

/// A fact that is in force on both sides: as today's rules would have read it at the last scan, and
/// as it stands now. Fails with its place if that has become unreadable and took an attribute along.
pub(super) fn fact<'a>(
    old: &Fact,
    new: &Fact,
    texts: &'a Texts<'a>,
    other_rules: bool,
) -> Result<(Fact, Fact), String> {
    let mut kept = new.clone();
    if !differs(old, new) {
        return Ok((old.clone(), kept));
    }
    let place = FormerPlace::of(old, texts);
    let has_cause = match other_rules {
        true => !texts.is_untouched(old) || is_news(new, texts),
        false => is_on_changed_page(old, new, texts) && !is_row_in_prose(old, new, &place),
    };
    for &attribute in Attribute::ALL.iter().filter(|_| has_cause || !other_rules) {
        let is_silent = match attribute {
            Attribute::Required => new.attributes.required.is_none(),
            _ => new.attributes.shown(attribute).is_empty(),
        };
        if !is_silent || old.attributes.shown(attribute) == new.attributes.shown(attribute) {
            continue;
        }
        let stays = !has_cause
            || match (place.obstacle(), texts.known.unreadable) {
                (Some(obstacle), UnreadPolicy::Refuse) => return Err(obstacle),
                (Some(_), UnreadPolicy::Keep) => true,
                _ => is_still_said(attribute, old, new, &place, texts),
            };
        if stays {
            kept.attributes.copy(attribute, &old.attributes);
        }
    }
    Ok((if has_cause { old } else { &kept }.clone(), kept))
}

/// Whether a fact's row has become prose with the same words in the same order.
fn is_row_in_prose(old: &Fact, new: &Fact, place: &FormerPlace<'_, '_>) -> bool {
    let is_row = |evidence: &&Evidence| evidence.quote.contains(" | ");
    let Some(row) = old.evidence.iter().find(is_row) else { return false };
    let prose = place.spots().filter(|spot| !spot.passage.is_sample && !spot.passage.is_row());
    let there: Vec<_> = prose.flat_map(|spot| spot.passage.words().collect::<Vec<_>>()).collect();
    let length = words(&row.quote).count();
    let follows = |start: usize| {
        let mut rest = there[start..].iter().take(3 * length + 8);
        words(&row.quote).all(|word| rest.any(|own| *own == word))
    };
    new.evidence.iter().all(|own| !is_row(&own) || own.url != row.url)
        && (0..there.len()).filter(|&at| words(&row.quote).next() == Some(there[at])).any(follows)
}

/// Whether a page that states or names a fact has changed, come or gone.
fn is_on_changed_page<'a>(old: &Fact, new: &Fact, texts: &'a Texts<'a>) -> bool {
    let is_gone = |page: &&PageText<'_>| texts.after(page.id()).is_none();
    have_changed(&old.evidence, &new.evidence, texts)
        || texts
            .old
            .values()
            .filter(is_gone)
            .any(|page| page.outline.abridged || page.document().is_none() || page.may_name(old))
        || texts.new.values().any(|page| page.may_name(new) && texts.has_changed(page))
}

/// Whether a page of the old evidence or of the new has changed.
fn have_changed<'a>(old: &[Evidence], new: &[Evidence], texts: &'a Texts<'a>) -> bool {
    let old = pages_of(old).map(|id| texts.after(id));
    let new = pages_of(new).map(|id| texts.new.get(id));
    old.chain(new).any(|page| page.is_none_or(|page| texts.has_changed(page)))
}

/// Whether the docs still have the words for an attribute that the rules no longer find.
fn is_still_said<'a>(
    attribute: Attribute,
    old: &Fact,
    new: &Fact,
    place: &FormerPlace<'a, '_>,
    texts: &'a Texts<'a>,
) -> bool {
    fn words_of<'a>(spots: impl Iterator<Item = Spot<'a>>) -> FxHashSet<String> {
        spots
            .flat_map(|spot| spot.passage.words().map(str::to_lowercase).collect::<Vec<_>>())
            .collect()
    }
    let key = old.to_string();
    let value = match attribute {
        Attribute::Required => attribute.to_string(),
        _ => old.attributes.shown(attribute).to_lowercase(),
    };
    if !texts.keeps_grounds(&key, &old.evidence) {
        // Its own words have changed, so it is the new ones that must still say it.
        let mut passages = place.spots().filter(|spot| !texts.was_there(spot) || place.held(spot));
        let start = passages.find(|spot| FactMention::of(new, &spot.passage).is_some());
        let reach = if start.as_ref().is_some_and(|spot| spot.passage.is_row()) {
            0
        } else {
            NEXT_SENTENCES
        };
        let there = words_of(start.into_iter().chain(passages.take(reach)));
        // A footnote can say of several marked names that they are required.
        let is_footnote = |spot: &Spot<'_>| {
            !spot.passage.is_row() && !texts.was_there(spot) && spot.passage.contains("*")
        };
        let notes = words_of(
            place.spots().filter(|spot| attribute == Attribute::Required && is_footnote(spot)),
        );
        return words(&value).all(|word| there.contains(word) || notes.contains(word));
    }
    // Its own words are as they were, so the attribute stood around them or further off.
    let sections = |page: &'a PageText<'a>| {
        page.sections_of(&key, &old.evidence).into_iter().flat_map(|index| page.spots_in(index))
    };
    let then =
        words_of(pages_of(&old.evidence).filter_map(|id| texts.old.get(id)).flat_map(sections));
    let now = words_of(place.spots());
    let on_pages = words_of(
        pages_of(&old.evidence).filter_map(|id| texts.after(id)).flat_map(PageText::spots),
    );
    let is_literal = matches!(attribute, Attribute::Values | Attribute::Default);
    words(&value).all(|word| {
        now.contains(word) || !then.contains(word) && (!is_literal || on_pages.contains(word))
    })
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

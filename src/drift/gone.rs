//! Why the rules no longer find a fact.

use rustc_hash::FxHashSet;

use super::UnreadPolicy;
use super::former_place::FormerPlace;
use super::mention::{FactMention, is_coined};
use super::passage::words;
use super::texts::{PageText, Spot, Texts, pages_of};
use crate::fact::{Fact, Kind, Status};
use crate::finding::{Finding, Rule, Severity};
use crate::model::doubt::Doubt;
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
        .filter_map(|spot| FactMention::of(fact, &spot.passage).map(|mention| (spot, mention)))
        .collect();
    let place = FormerPlace::of(fact, texts);
    let fresh = (mentions.iter())
        .filter(|(spot, mention)| !texts.was_there(spot) && place.is_meant(spot, mention))
        .collect();
    let is_marked = mentions.iter().any(|(spot, mention)| mention.is_struck() || place.held(spot));
    let traces = Traces { fact, texts, place: &place, mentions: &mentions, fresh, is_marked };
    let retired = found.filter(|found| traces.bear_out(found)).cloned();
    (retired.or_else(|| traces.retirement()).map(Absence::Retired))
        .or_else(|| traces.keeping_words())
        .unwrap_or_else(|| match (place.obstacle(), texts.known.unreadable) {
            (_, UnreadPolicy::Drop) => Absence::Removed,
            _ if place.was_kept_unread() => unconfirmed(fact, None),
            (Some(_), UnreadPolicy::Keep) => unconfirmed(fact, None),
            (Some(obstacle), UnreadPolicy::Refuse) => Absence::Unread(obstacle),
            (None, _) => Absence::Removed,
        })
}

/// Where today's docs still name a fact that the rules no longer find.
struct Traces<'a, 't> {
    fact: &'t Fact,
    texts: &'a Texts<'a>,
    place: &'t FormerPlace<'a, 't>,
    mentions: &'t [(Spot<'a>, FactMention)],
    /// The mentions in new words that mean this fact.
    fresh: Vec<&'t (Spot<'a>, FactMention)>,
    /// Whether its name is struck out, or its old words are still there.
    is_marked: bool,
}

impl Traces<'_, '_> {
    /// Whether new words are the cause of a status that is not in force.
    fn bear_out(&self, found: &Fact) -> bool {
        let Self { fact, texts, mentions, .. } = *self;
        // A row that has become a sentence says nothing new, whatever its words can be read as.
        let is_stated =
            self.is_marked || !found.evidence.iter().all(|own| restates(&own.quote, fact));
        // An old aside on one case does not deny what new words still name.
        let is_old = |quote: &str| {
            mentions
                .iter()
                .any(|(spot, mention)| texts.was_there(spot) && mention.text.plain.contains(quote))
        };
        let is_aside = found.status == Status::Ignored
            && !self.fresh.is_empty()
            && found.evidence.iter().all(|own| is_old(&own.quote));
        is_stated && !is_aside && is_news(found, texts)
    }

    /// The fact with the new words that say that it is gone, if any do.
    fn retirement(&self) -> Option<Fact> {
        let Self { fact, place, .. } = *self;
        let said = |(spot, mention): &&(Spot<'_>, FactMention)| {
            let is_new =
                mention.is_struck() || !place.held(spot) && !restates(&mention.text.plain, fact);
            let status = mention.retirement().filter(|_| is_new && !spot.passage.is_sample)?;
            Some((status, spot.evidence(excerpt(&mention.text.plain, 0))))
        };
        let gone: Vec<_> = self.fresh.iter().filter_map(said).collect();
        // "Does not fire" can be said of one case, so it counts only where nothing else is said.
        let is_unanimous = gone.len() == self.fresh.len() && !self.is_marked;
        let (status, evidence) =
            gone.into_iter().find(|own| own.0 == Status::Removed || is_unanimous)?;
        let mut gone = Fact::new(fact.capability, fact.kind, &fact.name, evidence);
        (gone.status, gone.scope) = (status, fact.scope);
        Some(gone)
    }

    /// The fact as it stays, if old or new words keep it, or its page is unread.
    fn keeping_words(&self) -> Option<Absence> {
        let Self { fact, texts, place, mentions, .. } = *self;
        let still_there =
            mentions.iter().find(|(spot, _)| place.held(spot) && place.is_on_page(spot));
        let restated = self.fresh.iter().copied().filter(|(spot, _)| texts.topic(spot).is_some());
        let best = restated.min_by_key(|(spot, _)| (!place.is_near(spot), spot.passage.is_sample));
        // A file that is included and not read would keep the name here, and hide all later changes.
        let best = best
            .filter(|_| !place.has_new_include() || texts.known.unreadable == UnreadPolicy::Keep);
        if let Some((spot, mention)) = still_there.or(best) {
            return Some(unconfirmed(fact, Some((spot, excerpt(&mention.text.plain, 0)))));
        }
        // A tree can state a path, and a sentence a placeholder, without spelling its name. Any other
        // name that is nowhere now has gone, even if another spelling of it stood in its quote.
        let is_identifier = fact.name.starts_with(char::is_alphabetic) && is_coined(&fact.name);
        let is_nowhere = mentions.is_empty() && is_identifier && fact.kind != Kind::Path;
        if !is_nowhere && texts.keeps_grounds(&fact.to_string(), &fact.evidence) {
            let pages = pages_of(&fact.evidence).filter_map(|id| texts.after(id));
            let held = pages.flat_map(PageText::spots).find(|spot| place.held(spot));
            let words = held.as_ref().map(|spot| (spot, excerpt(&spot.passage.text().plain, 0)));
            return Some(unconfirmed(fact, words));
        }
        let is_unread =
            fact.evidence.iter().any(|own| texts.known.unread_pages.contains(&own.page));
        is_unread.then(|| unconfirmed(fact, None))
    }
}

/// Whether some words are those of one of a fact's quotes, give or take one.
fn restates(text: &str, fact: &Fact) -> bool {
    fact.evidence.iter().any(|own| {
        let is_new = |word: &&str| !words(&own.quote).any(|old| old.eq_ignore_ascii_case(word));
        words(text).count() > 3 && words(text).filter(is_new).count() <= 1
    })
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

/// The question that an unconfirmed fact leaves.
pub(super) fn doubt(fact: &Fact) -> Option<Doubt> {
    let evidence = fact.evidence.first().filter(|_| fact.unconfirmed)?.clone();
    let reason = "platspec no longer finds it, and the docs have not dropped it".to_owned();
    let doubt = Doubt::new(fact.capability, fact.kind, None, vec![fact.name.clone()], evidence);
    Some(Doubt { taken: true, reason, ..doubt })
}

/// The reason why a scan is incomplete, for all facts that stood in one place.
pub(super) fn refusal(place: &str, names: &[&str]) -> Finding {
    let shown: Vec<_> = names.iter().take(5).map(|name| format!("`{name}`")).collect();
    let more = names.len() - shown.len();
    let more = if more > 0 { format!(" and {more} more") } else { String::new() };
    let message = format!("{place}, where it stated {}{more}", shown.join(", "));
    Finding::new(Severity::Error, Rule::Incomplete, message).with_help(UnreadPolicy::WAYS_OUT)
}

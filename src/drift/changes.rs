//! The facts and ratings that differ between two editions.

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::fact::{Attribute, Capability, Fact};
use crate::model::change::{Change, ChangeKind, Difference};
use crate::rating::Rating;

/// The facts and ratings that differ. With no edition before, every fact in force is added.
pub fn changes(before: Option<&Edition>, after: &Edition) -> Vec<Change> {
    let facts = pairs(before, after).filter_map(|[old, new]| fact_change(old, new));
    let ratings = Capability::RATED.into_iter().filter_map(|capability| {
        let [old, new] = [before?, after]
            .map(|edition| edition.ratings.get(&capability).cloned().unwrap_or(Rating::UNKNOWN));
        rating_change(capability, old, new)
    });
    facts.chain(ratings).collect()
}

/// Each fact of either edition, as it was and as it is, in the order that facts are stored in.
pub(super) fn pairs<'a>(
    before: Option<&'a Edition>,
    after: &'a Edition,
) -> impl Iterator<Item = [Option<&'a Fact>; 2]> {
    let mut pairs = BTreeMap::<_, [Option<&Fact>; 2]>::new();
    for (side, edition) in [before, Some(after)].into_iter().enumerate() {
        for fact in edition.into_iter().flat_map(|edition| &edition.facts) {
            pairs.entry(fact.identity()).or_default()[side] = Some(fact);
        }
    }
    pairs.into_values()
}

fn fact_change(old: Option<&Fact>, new: Option<&Fact>) -> Option<Change> {
    let (change, fact, differences) =
        match [old, new].map(|fact| fact.filter(|fact| fact.status.in_force())) {
            [None, None] => return None,
            [None, Some(new)] => (ChangeKind::Added, new, Vec::new()),
            // Where the docs now say that it is gone, those words are the better evidence.
            [Some(old), None] => (ChangeKind::Removed, new.unwrap_or(old), Vec::new()),
            [Some(old), Some(new)] => (
                ChangeKind::Changed,
                new,
                Some(differences(attributes(old), attributes(new)))
                    .filter(|found| !found.is_empty())?,
            ),
        };
    let Fact { capability, kind, name, evidence, .. } = fact.clone();
    Some(Change {
        change,
        capability,
        kind: kind.to_string(),
        name,
        differences,
        since: old.and_then(|old| old.since).filter(|_| change == ChangeKind::Removed),
        evidence,
        used_by: Vec::new(),
    })
}

/// Whether two editions of a fact differ in their status or an attribute.
pub(super) fn differs(old: &Fact, new: &Fact) -> bool {
    !attributes(old).eq(attributes(new))
}

fn attributes(fact: &Fact) -> impl Iterator<Item = (&'static str, String)> {
    let own = Attribute::ALL.iter().map(|&own| (own.as_str(), fact.attributes.shown(own)));
    [("status", fact.status.to_string())].into_iter().chain(own)
}

fn rating_change(capability: Capability, old: Rating, new: Rating) -> Option<Change> {
    // An introduction that stops naming any surface has only been reworded.
    let both_say = !old.surfaces.is_empty() && !new.surfaces.is_empty();
    let attributes = |rating: &Rating| {
        [
            ("level", rating.level.to_string()),
            ("surfaces", if both_say { rating.surfaces.join(", ") } else { String::new() }),
        ]
    };
    let differences =
        Some(differences(attributes(&old), attributes(&new))).filter(|found| !found.is_empty())?;
    let evidence = if new.evidence.is_empty() { old.evidence } else { new.evidence };
    Some(Change {
        change: ChangeKind::Changed,
        capability,
        kind: "rating".into(),
        name: capability.to_string(),
        differences,
        since: None,
        evidence,
        used_by: Vec::new(),
    })
}

fn differences<A: IntoIterator<Item = (&'static str, String)>>(old: A, new: A) -> Vec<Difference> {
    let differing = old.into_iter().zip(new).filter(|(old, new)| old != new);
    differing
        .map(|((attribute, before), (_, after))| Difference {
            attribute: attribute.into(),
            before,
            after,
        })
        .collect()
}

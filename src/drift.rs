//! What changed between two editions.

use std::collections::{BTreeMap, BTreeSet};

use crate::edition::Edition;
use crate::fact::{Attribute, Capability, Fact};
pub use crate::model::change::{Change, ChangeKind, Difference, SectionChange};
use crate::rating::Rating;
use crate::snapshot::outline::{Outline, SectionOutline};

/// The facts and ratings that differ. With no edition before, every fact in force is added.
pub fn changes(before: Option<&Edition>, after: &Edition) -> Vec<Change> {
    let mut pairs = BTreeMap::<_, [Option<&Fact>; 2]>::new();
    for (side, edition) in [before, Some(after)].into_iter().enumerate() {
        for fact in edition.iter().flat_map(|edition| &edition.facts) {
            pairs.entry(fact.identity()).or_default()[side] = Some(fact);
        }
    }
    let facts = pairs.into_values().filter_map(|[old, new]| fact_change(old, new));
    let ratings = Capability::RATED.into_iter().filter_map(|capability| {
        let [old, new] = [before?, after]
            .map(|edition| edition.ratings.get(&capability).cloned().unwrap_or(Rating::UNKNOWN));
        rating_change(capability, old, new)
    });
    facts.chain(ratings).collect()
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
    Some(Change { change, capability, kind: kind.to_string(), name, differences, evidence })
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
        evidence,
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

/// What differs on relevant pages. A page that either edition cites is shown by section, and a
/// new or removed one in one line. Any other page gets one line, if it has new code terms.
/// A term that is `named` among the changes is not repeated. With no outlines from before,
/// nothing can be told.
pub fn sections(
    outlines: [&[Outline]; 2],
    editions: [&Edition; 2],
    named: &[Change],
) -> Vec<SectionChange> {
    let [before, after] = outlines;
    if before.is_empty() {
        return Vec::new();
    }
    let cited: BTreeSet<_> = editions
        .iter()
        .flat_map(|edition| edition.evidence().chain(edition.notes.iter().map(|n| &n.evidence)))
        .map(|evidence| &evidence.page)
        .collect();
    let mut changes = Vec::new();
    for (pages, others, lone) in
        [(after, before, ChangeKind::Added), (before, after, ChangeKind::Removed)]
    {
        // A section that only moved, within its page or to another, is no change.
        let known: BTreeSet<_> =
            others.iter().flat_map(|page| &page.sections).map(|section| &section.digest).collect();
        for page in pages {
            let other = counterpart(page, others);
            let mut differing = differing_sections(page, other, &known, lone);
            for section in &mut differing {
                section.new_terms.retain(|term| named.iter().all(|change| change.name != *term));
            }
            let is_cited = cited.contains(&page.page);
            let is_whole = other.is_none() && differing.len() == page.sections.len();
            if is_cited && !is_whole {
                changes.extend(differing);
                continue;
            }
            let new_terms: Vec<_> = differing.into_iter().flat_map(|own| own.new_terms).collect();
            if is_cited || !new_terms.is_empty() {
                let change = if is_whole { lone } else { ChangeKind::Changed };
                changes.push(SectionChange { change, url: page.url.clone(), new_terms });
            }
        }
    }
    changes
}

/// The same page in the other edition: the one with its id, or else with most of its anchors.
fn counterpart<'a>(page: &Outline, others: &'a [Outline]) -> Option<&'a Outline> {
    let anchors: BTreeSet<_> = page.sections.iter().map(|section| &section.anchor).collect();
    let shared = |other: &&Outline| {
        other
            .sections
            .iter()
            .filter(|s| !s.anchor.is_empty() && anchors.contains(&s.anchor))
            .count()
    };
    let renamed =
        || others.iter().max_by_key(shared).filter(|other| shared(other) * 2 > anchors.len());
    others.iter().find(|other| other.page == page.page).or_else(renamed)
}

/// A page's sections whose words are not `known` on the other side. One that the `other` edition
/// of the page lacks is `lone`: added or removed.
fn differing_sections(
    page: &Outline,
    other: Option<&Outline>,
    known: &BTreeSet<&String>,
    lone: ChangeKind,
) -> Vec<SectionChange> {
    let theirs = || other.iter().flat_map(|other| &other.sections);
    let anchors: BTreeSet<_> = theirs().map(|section| &section.anchor).collect();
    let terms: BTreeSet<_> = theirs().flat_map(|section| &section.terms).collect();
    let change = |section: &SectionOutline| {
        let is_new = |term: &&String| lone == ChangeKind::Added && !terms.contains(term);
        Some(SectionChange {
            change: match (anchors.contains(&section.anchor), lone) {
                (true, ChangeKind::Removed) => return None,
                (true, _) => ChangeKind::Changed,
                (false, _) => lone,
            },
            url: format!("{}#{}", page.url, section.anchor).trim_end_matches('#').to_owned(),
            new_terms: section.terms.iter().filter(is_new).cloned().collect(),
        })
    };
    page.sections.iter().filter(|own| !known.contains(&own.digest)).filter_map(change).collect()
}

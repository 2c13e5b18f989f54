//! Pages that the docs have or link to, and that were not read. A fact that seems gone may only
//! have moved to one of them.

use std::collections::BTreeSet;

use rayon::prelude::*;
use url::Url;

use super::completeness::{Fate, evidence_pages};
use super::harvest::{Gist, Harvest};
use super::links::{self, Seen};
use super::{Failure, Job, Previous, SourceKind, incomplete, naming};
use crate::edition::Edition;
use crate::finding::Finding;
use crate::page::{Format, Page};

const SUPPLY: &str =
    "give --from docs that include it; if the page is really gone, scan once with --allow-shrink";

#[derive(Debug)]
pub(super) struct Absent {
    /// The page, as messages name it.
    pub place: String,
    /// Why it was not read, as the rest of a sentence that starts with its place.
    pub cause: String,
    pub way_out: &'static str,
    /// The ids of the pages that held evidence and link to it.
    pub linked_from: BTreeSet<String>,
}

/// The ids of the pages that held evidence at the last scan.
pub(super) fn held(job: Job<'_>) -> BTreeSet<&str> {
    job.previous.iter().flat_map(|last| evidence_pages(&last.edition).into_keys()).collect()
}

/// Examines the pages of a folder or a crawl file, each with the URL that its links start from.
/// `lacks` gives the id and the place of a link's page, if that belongs to the docs and is missing.
pub(super) fn examine(
    (kind, place): (SourceKind, String),
    pages: impl ParallelIterator<Item = Result<(Url, Page), Failure>>,
    lacks: impl Fn(&Url) -> Option<(String, String)>,
    job: Job,
) -> Result<Harvest, Failure> {
    let (held, seen) = (held(job), Seen::default());
    let examine = |(base, page): (Url, Page)| {
        let from = held.get(page.id.as_str()).copied();
        let is_skimmed = from.is_some() || page.format == Format::Html;
        let skim = if is_skimmed { job.examiner.skim(&page) } else { links::in_markdown(&page.body) };
        // Of the other pages' links, it only matters that some page has them.
        let mut links = from.map_or(&seen, |_| &NONE_SEEN).others(&base, &skim);
        links.retain(|link| from.is_some() || seen.insert(link));
        let gist = is_skimmed.then(|| Gist::from(&skim));
        (job.examiner.examine(page, gist), (from, links))
    };
    let (pages, links): (Vec<_>, Vec<_>) = pages
        .map(|page| page.map_or_else(|failure| (Err(failure), (None, Vec::new())), examine))
        .unzip();
    let cause = format!("is linked from other pages, and is not in {place}");
    let mut harvest = Harvest::of(kind, place, pages)?;
    for (from, links) in links {
        for (id, place) in links.iter().filter_map(|link| lacks(&Url::parse(link).ok()?)) {
            let absent = harvest.absent.entry(id).or_insert_with(|| Absent {
                place: place.clone(),
                cause: cause.clone(),
                way_out: SUPPLY,
                linked_from: BTreeSet::new(),
            });
            absent.place = place.min(std::mem::take(&mut absent.place));
            absent.linked_from.extend(from.map(str::to_owned));
        }
    }
    for (id, absent) in harvest.absent.iter().filter(|(id, _)| held.contains(id.as_str())) {
        let reason = incomplete(&absent.place, format!("held facts, {cause}"), SUPPLY);
        harvest.fates.insert(id.clone(), Fate::Doubtful(reason));
    }
    harvest.log.absent = harvest.absent.keys().cloned().collect();
    Ok(harvest)
}

static NONE_SEEN: Seen = Seen::new();

/// One reason for each newly absent page that may hold a fact which `edition` has lost: the fact's
/// page links to it, or is gone itself, or it is named for the fact's capability.
pub(super) fn reasons(harvest: &Harvest, edition: &Edition, job: Job) -> Vec<Finding> {
    let previous = job.previous.filter(|_| !job.plan.allow_shrink && !harvest.absent.is_empty());
    let Some(previous) = previous else { return Vec::new() };
    let stated: BTreeSet<_> = edition.facts.iter().map(|fact| fact.identity()).collect();
    let lost = previous.edition.facts.iter();
    let lost = lost.filter(|fact| fact.status.in_force() && !stated.contains(&fact.identity()));
    let lost = lost.filter(|fact| !job.plan.ignored.iter().any(|ignored| ignored.matches(fact)));
    // Each lost fact, a page whose text no longer has it, and whether that page is gone.
    let losses: Vec<_> = lost
        .flat_map(|fact| fact.evidence.iter().map(move |evidence| (fact, &evidence.page)))
        .filter_map(|(fact, id)| match harvest.examined.iter().find(|now| now.page.id == *id) {
            Some(now) => (!now.page.body.contains(&fact.name)).then_some((fact, id, false)),
            None => (!job.scope.excludes(id) && !harvest.absent.contains_key(id))
                .then_some((fact, id, true)),
        })
        .collect();
    let held = held(job);
    let unheld = harvest.absent.iter().filter(|(id, _)| !held.contains(id.as_str()));
    let reasons = unheld.filter_map(|(id, absent)| {
        let (fact, ..) = losses.iter().find(|(fact, page, is_gone)| {
            *is_gone
                || absent.linked_from.contains(*page)
                || id.split('/').any(|name| naming::capability(name) == Some(fact.capability))
        })?;
        let cause = format!("{}; `{}` may have moved there", absent.cause, fact.name);
        (!was_absent(id, previous)).then(|| incomplete(&absent.place, cause, absent.way_out))
    });
    reasons.collect()
}

/// Whether the last scan did without a page too. One by other rules may have kept no list of them.
fn was_absent(id: &str, previous: &Previous) -> bool {
    let name = id.rsplit('/').next().unwrap_or(id);
    let links_to_it = |page: &Page| {
        page.body.match_indices(name).any(|(at, _)| page.body[..at].ends_with(['/', '(', '"']))
    };
    previous.log.absent.contains(id)
        || (previous.upgraded
            && previous.log.absent.is_empty()
            && previous.pages.iter().any(links_to_it))
}

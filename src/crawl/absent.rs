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
use crate::finding::{Finding, Rule, Severity};
use crate::model::address;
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
/// `locate` gives a link's page, if that belongs to the docs.
pub(super) fn examine(
    (kind, place): (SourceKind, String),
    pages: impl ParallelIterator<Item = Result<(Url, Page), Failure>>,
    locate: impl Fn(&Url) -> Option<Target> + Sync,
    job: Job,
) -> Result<Harvest, Failure> {
    let (held, seen) = (held(job), Seen::default());
    let examine = |(base, page): (Url, Page)| {
        let from = held.get(page.id.as_str()).copied();
        let is_held = from.is_some();
        let is_skimmed = is_held || page.format == Format::Html;
        let mut skim = is_skimmed.then(|| job.examiner.skim(&page));
        let lacking = |target: &str, from: Option<_>| {
            let Target { id, missing } = locate(&address::bare(naming::follow(&base, target)?))?;
            if from.is_some() {
                job.examiner.dead_ends.note_target(as_written(&page.url, target), &id);
            }
            let (written, counts) = (as_written(&page.url, target), from.is_some() == is_held);
            Some(Link { from, place: missing?, written, id, counts })
        };
        // A first scan finds a page's links the quick way, and the next must remember the same.
        let quick = (page.format != Format::Html).then(|| links::in_markdown(&page.body));
        let all =
            quick.as_ref().or(skim.as_ref()).into_iter().flat_map(|it| seen.others(&base, it));
        let new = all.filter(|link| seen.insert(link)).filter_map(|link| lacking(&link, None));
        let own = skim.iter().filter(|_| is_held).flat_map(|skim| &skim.links);
        let links: Vec<Link> = own.filter_map(|target| lacking(target, from)).chain(new).collect();
        let gist = skim.as_mut().map(Gist::take);
        (job.examiner.examine(page, gist), links)
    };
    let (pages, links): (Vec<_>, Vec<_>) =
        pages.map(|page| page.map_or_else(|failure| (Err(failure), Vec::new()), examine)).unzip();
    let lacking = format!("is not in {place}");
    let mut harvest = Harvest::of(kind, place, pages)?;
    let mut links: Vec<Link> = links.into_iter().flatten().collect();
    links.sort_unstable_by(|a, b| a.place.cmp(&b.place));
    // A folder that has lacked pages before is a selection, and what it leaves out is meant.
    let last = job.previous.filter(|last| {
        kind != SourceKind::Folder
            || !links.iter().any(|link| link.counts && was_absent(&link.id, last))
    });
    for Link { from, written, id, place, .. } in links {
        if from.is_some() && last.is_some_and(|last| !was_absent(&id, last)) {
            harvest.broken_links.insert(written, format!("{place}, which {lacking}"));
        }
        let is_first = harvest.log.absent.insert(id.clone());
        let cause = format!("is linked from other pages, and {lacking}");
        let reason = incomplete(&place, format!("held facts, {cause}"), SUPPLY);
        match (kind, is_first && held.contains(id.as_str())) {
            // A folder is its own index.
            (SourceKind::Folder, false) => {}
            (SourceKind::Folder, true) => {
                harvest.mentions.push(Finding::new(
                    Severity::Warning,
                    Rule::DeadLink,
                    reason.message,
                ));
            }
            (_, has_held) => {
                harvest.fates.extend(has_held.then(|| (id.clone(), Fate::Doubtful(reason))));
                let new = Absent { place, cause, way_out: SUPPLY, linked_from: BTreeSet::new() };
                harvest.absent.entry(id).or_insert(new).linked_from.extend(from.map(str::to_owned));
            }
        }
    }
    Ok(harvest)
}

/// The page of a folder or a crawl file that a link is meant for.
pub(super) struct Target {
    pub id: String,
    /// Its place, as messages name it, if the source lacks it.
    pub missing: Option<String>,
}

/// A link to a page that the source lacks.
struct Link<'a> {
    /// The id of the page that has it, if that held evidence.
    from: Option<&'a str>,
    /// That page's URL, and the target as it is written.
    written: (String, String),
    id: String,
    place: String,
    /// False where it was found the quick way on a page that was also parsed, and so may be in a sample.
    counts: bool,
}

/// A link as its page's URL and its target, without parameters and fragment.
pub(super) fn as_written(page: &str, target: &str) -> (String, String) {
    let target = address::public(target);
    (page.to_owned(), target.split('#').next().unwrap_or_default().to_owned())
}

/// One reason for each newly absent page that may hold what `edition` has lost: a fact whose page
/// is gone, or several facts of a page that links to it or of the capability that it is named for.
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
            None => {
                let is_gone = harvest.fates.get(id).is_none_or(|fate| matches!(fate, Fate::Gone));
                (is_gone && !job.scope.excludes(id)).then_some((fact, id, true))
            }
        })
        .collect();
    let held = held(job);
    let unheld = harvest.absent.iter().filter(|(id, _)| !held.contains(id.as_str()));
    let reasons = unheld.filter_map(|(id, absent)| {
        let subjects: Vec<_> = id.split('/').filter_map(naming::capability).collect();
        let mut suspects = losses.iter().filter(|(fact, page, is_gone)| {
            *is_gone || absent.linked_from.contains(*page) || subjects.contains(&fact.capability)
        });
        let (fact, _, is_gone) = suspects.next()?;
        let is_many = *is_gone || suspects.any(|(other, ..)| other.name != fact.name);
        let cause = format!("{}; `{}` may have moved there", absent.cause, fact.name);
        (is_many && !was_absent(id, previous))
            .then(|| incomplete(&absent.place, cause, absent.way_out))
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

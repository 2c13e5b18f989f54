//! Decides whether a harvest is a complete reading, by comparing it with the last one.

use std::collections::BTreeMap;

use super::harvest::Harvest;
use super::resemblance::Comparison;
use super::{Failure, Job, Reading, incomplete};
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::fact::Evidence;
use crate::finding::{Finding, Severity};
use crate::rating::Level;

/// The way out when a loss may be real.
pub(super) const ALLOW_SHRINK: &str =
    "scan again later; if the docs have really changed so, scan once with --allow-shrink";

/// What became of a page that held evidence.
#[derive(Debug)]
pub(super) enum Fate {
    /// It answered, and has this id now.
    Read(String),
    /// It redirects to the page with this URL and id.
    Led(String, String),
    /// It is gone, and no index lists it.
    Gone,
    /// The settings leave it out.
    Excluded,
    /// It gave no page. Unless its facts have moved, the scan is incomplete until `--allow-shrink`.
    Doubtful(Finding),
    /// It should be there and is not. Unless its facts have moved, the scan is incomplete.
    Barred(Finding),
}

pub(super) fn judge(
    mut harvest: Harvest,
    extractor: &Extractor,
    job: Job,
) -> Result<Reading, Failure> {
    harvest.examined.sort_by(|a, b| a.page.id.cmp(&b.page.id));
    harvest.examined.dedup_by(|a, b| a.page.id == b.page.id);
    let surveys: Vec<_> =
        harvest.examined.iter_mut().filter_map(|page| page.survey.take()).collect();
    let edition = extractor.conclude(&surveys, &harvest.log.labels);

    let mut reasons = std::mem::take(&mut harvest.faults);
    if let Some(previous) = job.previous {
        let comparison = Comparison::new(previous, &edition, &harvest.examined);
        let mut fates = std::mem::take(&mut harvest.fates);
        let mut excluded = Vec::new();
        for (id, url) in evidence_pages(&previous.edition) {
            let fate = fates.remove(id).unwrap_or_else(|| match comparison.has(id) {
                true => Fate::Read(id.to_owned()),
                false if job.scope.excludes(id) => Fate::Excluded,
                false => Fate::Gone,
            });
            if matches!(fate, Fate::Excluded) {
                excluded.push(id);
            }
            match trouble(id, url, fate, &comparison, job.plan.allow_shrink) {
                Some(trouble) if comparison.has_moved(id) => {
                    let message = format!("{}; its facts are on other pages now", trouble.message);
                    harvest.mentions.push(Finding::new(Severity::Note, "moved-page", message));
                }
                trouble => reasons.extend(trouble),
            }
        }
        let (lost, all) = comparison.lost_facts(&excluded);
        if reasons.is_empty() && lost * 2 > all && !job.plan.allow_shrink && !is_empty(&edition) {
            let cause = format!("no longer states {lost} of the {all} facts of the last scan");
            reasons.push(incomplete(&harvest.place, cause, ALLOW_SHRINK));
        }
    }
    if is_empty(&edition) {
        let nothing = || reasons.is_empty().then(|| nothing_found(&harvest));
        let cause = harvest.obstacle.clone().or_else(nothing);
        reasons.retain(|reason| Some(reason) != cause.as_ref());
        reasons.splice(..0, cause);
    }
    if !reasons.is_empty() {
        return Err(Failure::Incomplete(reasons));
    }
    let relevant = harvest.examined.into_iter().filter(|page| page.relevant);
    let (pages, outlines) = relevant.map(|page| (page.page, page.outline)).unzip();
    let Harvest { log, kind, page_count, moved_to, links, mentions, .. } = harvest;
    Ok(Reading { edition, pages, outlines, log, kind, page_count, moved_to, links, mentions })
}

/// The ids of the pages that hold an edition's evidence, with their URLs.
pub(super) fn evidence_pages(edition: &Edition) -> BTreeMap<&str, &str> {
    fn page(evidence: &Evidence) -> (&str, &str) {
        (&evidence.page, evidence.url.split('#').next().unwrap_or_default())
    }
    edition.evidence().map(page).collect()
}

/// What is wrong with a page that held evidence, unless its facts have moved.
fn trouble(
    id: &str,
    url: &str,
    fate: Fate,
    comparison: &Comparison,
    allow_shrink: bool,
) -> Option<Finding> {
    match fate {
        Fate::Barred(reason) => Some(reason),
        _ if allow_shrink => None,
        Fate::Gone | Fate::Excluded => None,
        Fate::Doubtful(reason) => Some(reason),
        Fate::Read(now) => comparison.impostor(id, &now).map(|how| {
            let cause = format!("held facts, and now answers with something else: {how}");
            incomplete(comparison.url(&now).unwrap_or(url), cause, ALLOW_SHRINK)
        }),
        Fate::Led(_, _) if comparison.is_intact(id) => None,
        Fate::Led(to, now) => comparison.impostor(id, &now).map(|_| {
            incomplete(
                url,
                format!("held facts, and now redirects to another page: {to}"),
                ALLOW_SHRINK,
            )
        }),
    }
}

fn is_empty(edition: &Edition) -> bool {
    edition.facts.is_empty()
        && edition.ratings.values().all(|rating| rating.level == Level::Unknown)
}

fn nothing_found(harvest: &Harvest) -> Finding {
    let cause = match harvest.page_count {
        0 => "has no pages".to_owned(),
        1 => "gave one page, which states no fact and no rating".to_owned(),
        count => format!("gave {count} pages, which state no fact and no rating"),
    };
    let way_out = "point --from or `docs_url` at the docs themselves, or widen the scope with \
        `include` in platspec.toml; if the site needs JavaScript, give --from a folder of pages";
    incomplete(&harvest.place, cause, way_out)
}

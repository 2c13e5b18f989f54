//! Decides whether a harvest is a complete reading, by comparing it with the last one.

use std::collections::{BTreeMap, BTreeSet};

use super::harvest::Harvest;
use super::resemblance::Comparison;
use super::{Failure, Job, Previous, Reading, conclusion, extraction, incomplete};
use crate::drift::UnreadPolicy;
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::fact::{Evidence, Fact};
use crate::finding::{Finding, Rule, Severity};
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
    let edition = extraction::edition(&mut harvest, extractor, job)?;
    harvest.log.glimpses = job.examiner.take_glimpses();

    let mut reasons = std::mem::take(&mut harvest.faults);
    reasons.extend(super::absent::reasons(&harvest, &edition, job));
    let mut excluded = Vec::new();
    if let Some(previous) = job.previous {
        reasons.extend(troubles(&mut harvest, &edition, previous, job, &mut excluded));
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
    let place = std::mem::take(&mut harvest.place);
    let reading = conclusion::reading(harvest, edition, extractor, job)?;
    if let Some(drift) = reading.drift.as_ref().filter(|_| !job.plan.allow_shrink) {
        let (lost, all) = vanished(&drift.baseline, &reading.edition, &excluded);
        if lost * 2 > all {
            let cause = format!("no longer states {lost} of the {all} facts of the last scan");
            return Err(incomplete(&place, cause, ALLOW_SHRINK).into());
        }
    }
    Ok(reading)
}

/// What is wrong with the pages that held evidence. It notes those that the settings leave out, and
/// those whose facts the maintainer keeps although they cannot be read.
fn troubles<'a>(
    harvest: &mut Harvest,
    edition: &Edition,
    previous: &'a Previous,
    job: Job,
    excluded: &mut Vec<&'a str>,
) -> Vec<Finding> {
    let comparison = Comparison::new(previous, edition, &harvest.examined);
    let mut reasons = Vec::new();
    for (id, url) in evidence_pages(&previous.edition) {
        let fate = harvest.fates.remove(id).unwrap_or_else(|| match comparison.has(id) {
            true => Fate::Read(id.to_owned()),
            false if job.scope.excludes(id) => Fate::Excluded,
            false => Fate::Gone,
        });
        if matches!(fate, Fate::Excluded) {
            excluded.push(id);
        }
        let lets_go = job.plan.unreadable() == UnreadPolicy::Drop;
        let Some(trouble) = trouble(id, url, fate, &comparison, lets_go) else { continue };
        if comparison.has_moved(id) {
            let message = format!("{}; its facts are on other pages now", trouble.message);
            harvest.mentions.push(Finding::new(Severity::Note, Rule::MovedPage, message));
        } else if job.plan.keep_unread || !lets_go && previous.log.unread_pages.contains(id) {
            harvest.log.unread_pages.insert(id.to_owned());
            harvest.mentions.push(Finding::new(
                Severity::Warning,
                Rule::UnreadPage,
                trouble.message,
            ));
        } else {
            let help = trouble.help.as_deref().unwrap_or_default();
            let help = format!("{help}; --keep-unread keeps its facts as unconfirmed");
            reasons.push(trouble.with_help(help));
        }
    }
    reasons
}

/// How many facts in force are no longer stated at all, and how many there were.
fn vanished(before: &Edition, after: &Edition, excluded: &[&str]) -> (usize, usize) {
    let stated: BTreeSet<_> = after.facts.iter().map(Fact::identity).collect();
    let expected = before.facts.iter().filter(|fact| {
        fact.status.in_force() && !fact.evidence.iter().all(|own| excluded.contains(&&*own.page))
    });
    expected.fold((0, 0), |(lost, all), fact| {
        (lost + usize::from(!stated.contains(&fact.identity())), all + 1)
    })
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

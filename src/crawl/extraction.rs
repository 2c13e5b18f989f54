//! Weighs a harvest's pages into an edition, unless they are all as at the last scan.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::harvest::{Examined, Harvest};
use super::{Failure, Job, Previous};
use crate::drift;
use crate::edition::Edition;
use crate::extract::Extractor;

/// Leaves each of the harvest's pages with its stored text, and its outline with the edition's grounds.
pub(super) fn edition(
    harvest: &mut Harvest,
    extractor: &Extractor,
    job: Job,
) -> Result<Edition, Failure> {
    if let Some(last) = job.previous.filter(|last| is_unchanged(harvest, last)) {
        for own in &mut harvest.examined {
            let stored = last.pages.iter().find(|page| page.id == own.page.id);
            own.page = stored.cloned().unwrap_or_else(|| own.page.without_text());
            job.examiner.pass_unchanged(&own.page.id);
        }
        return Ok(last.edition.clone());
    }
    let parse = |own: Examined| match own.is_deferred {
        true => job.examiner.parse(own.page, own.gist).transpose(),
        false => Some(Ok(own)),
    };
    let examined = std::mem::take(&mut harvest.examined).into_par_iter();
    harvest.examined = examined.filter_map(parse).collect::<Result<_, _>>()?;
    let surveys: Vec<_> = harvest.examined.iter_mut().filter_map(|own| own.survey.take()).collect();
    let edition = extractor.conclude(&surveys, &harvest.log.labels);
    rayon::spawn(move || drop(surveys));
    let pages = harvest.examined.iter_mut().map(|own| (&mut own.outline, &own.page));
    drift::mark_grounds(pages.collect(), &edition);
    Ok(edition)
}

/// Whether a harvest would give the last scan's edition again.
pub(super) fn is_unchanged(harvest: &Harvest, last: &Previous) -> bool {
    harvest.log.labels == last.log.labels && are_unchanged(harvest.examined.iter(), last)
}

/// Whether the pages that bear on a fact are those of the last scan, and it has lost none of the
/// text that it stored.
pub(super) fn are_unchanged<'a>(
    pages: impl Iterator<Item = &'a Examined>,
    last: &Previous,
) -> bool {
    let now = pages.map(|own| own.is_deferred.then_some((&own.page.id, &own.page.url)));
    let stored: BTreeSet<_> = last.pages.iter().map(|page| &page.id).collect();
    let then = last.outlines.iter().map(|own| Some((&own.page, &own.url)));
    !stored.is_empty()
        && last.outlines.iter().all(|own| own.abridged || stored.contains(&own.page))
        && now.collect::<BTreeSet<_>>() == then.collect()
}

//! Weighs a harvest's pages into an edition, unless they are all as at the last scan.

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
        for (own, page) in harvest.examined.iter_mut().zip(&last.pages) {
            own.page.clone_from(page);
            job.examiner.pass_unchanged(&page.id);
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
    let pages = harvest.examined.iter_mut().map(|own| (&mut own.outline, &own.page));
    drift::mark_grounds(pages.collect(), &edition);
    Ok(edition)
}

/// Whether the pages that bear on a fact are those of the last scan, which stored them all.
fn is_unchanged(harvest: &Harvest, last: &Previous) -> bool {
    let now = || harvest.examined.iter().map(|own| (&own.page.id, &own.page.url));
    harvest.examined.iter().all(|own| own.is_deferred)
        && harvest.log.labels == last.log.labels
        && !last.pages.is_empty()
        && now().eq(last.pages.iter().map(|page| (&page.id, &page.url)))
        && now().eq(last.outlines.iter().map(|outline| (&outline.page, &outline.url)))
}

//! Chooses what a snapshot stores of docs that are too large to commit whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::drift::Outline;
use crate::edition::Edition;
use crate::page::{self, MAX_NESTING, Page};

/// The most bytes of text that a snapshot stores.
const ROOM: usize = 750_000;

/// Unless all pages fit, keeps the cited sections, and then whole cited pages while there is room,
/// the most cited first. Each page that is not kept whole is marked in its outline.
pub(super) fn abridge(pages: &mut Vec<Page>, outlines: &mut [Outline], edition: &Edition) {
    if pages.iter().map(|page| page.body.len()).sum::<usize>() <= ROOM {
        return;
    }
    let mut citations = BTreeMap::<&str, usize>::new();
    edition.citations().for_each(|own| *citations.entry(&own.page).or_default() += 1);
    pages.retain(|page| citations.contains_key(&*page.id));
    pages.sort_by_key(|page| Reverse(citations[&*page.id]));

    let excerpt = |page: &Page| {
        cited_sections(page, outlines.iter().find(|own| own.page == page.id)?, edition)
    };
    let mut excerpts: Vec<_> = pages.par_iter().map(excerpt).collect();
    let mut room = ROOM;
    let mut fits = |bytes: usize| room.checked_sub(bytes).map(|left| room = left).is_some();
    excerpts.iter_mut().for_each(|own| _ = own.take_if(|text| !fits(text.len())));

    outlines.iter_mut().for_each(|outline| outline.abridged = true);
    let mut excerpts = excerpts.into_iter();
    pages.retain_mut(|page| {
        let Some(excerpt) = excerpts.next().flatten() else { return false };
        match outlines.iter_mut().find(|own| own.page == page.id) {
            Some(own) if fits(page.body.len().saturating_sub(excerpt.len())) => {
                own.abridged = false
            }
            _ => page.body = excerpt,
        }
        true
    });
    pages.sort_by(|a, b| a.id.cmp(&b.id));
    let uncited = outlines.iter_mut().filter(|own| !citations.contains_key(&*own.page));
    uncited.for_each(Outline::drop_repeats);
}

/// A stored page with every heading, and the content of only the cited sections.
fn cited_sections(page: &Page, outline: &Outline, edition: &Edition) -> Option<String> {
    let mut document = page::parse(&page.body, page.format, MAX_NESTING).ok()?;
    let sections = document.sections.iter_mut().zip(outline.cited_sections(edition));
    sections.filter(|(_, is_cited)| !is_cited).for_each(|(section, _)| section.blocks.clear());
    Some(document.into_stored())
}

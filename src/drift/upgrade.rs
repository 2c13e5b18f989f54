//! Reads the last scan's text with today's rules, so that an upgrade does not pass for drift.

use rayon::prelude::*;

use super::outline::Outline;
use super::texts::ScanText;
use super::{Circumstances, grounds};
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::finding::{Finding, Rule, Severity};
use crate::page::{self, MAX_NESTING, Page};

/// The last scan, as today's rules would have made it.
pub(super) struct Reread {
    edition: Edition,
    outlines: Vec<Outline>,
    pages: Vec<Page>,
}

impl Reread {
    pub fn text<'a>(&'a self, last: ScanText<'a>) -> ScanText<'a> {
        ScanText { edition: &self.edition, outlines: &self.outlines, pages: &self.pages, ..last }
    }
}

/// Gives nothing unless the text of all the last scan's pages is at hand.
pub(super) fn reread(
    last: ScanText<'_>,
    now: ScanText<'_>,
    extractor: &Extractor,
) -> Option<Reread> {
    let read = |old: &Outline| {
        // Where the source is the same, today's parse of it may hold more than the stored one.
        let is_same =
            now.outlines.iter().any(|new| (&new.page, &new.source) == (&old.page, &old.source));
        let page =
            if is_same { now.pages } else { last.pages }.iter().find(|page| page.id == old.page)?;
        let document = page::parse(&page.body, page.format, MAX_NESTING).ok()?;
        let mut outline = Outline::of(page, &document);
        if !old.source.is_empty() {
            outline.source.clone_from(&old.source);
        }
        Some((extractor.survey(page, &document), (outline, page.clone())))
    };
    let read: Vec<_> = last.outlines.par_iter().map(read).collect::<Option<_>>()?;
    let (surveys, (mut outlines, pages)): (Vec<_>, (Vec<_>, Vec<_>)) = read.into_iter().unzip();
    let surveys: Vec<_> = surveys.into_iter().flatten().collect();
    let mut edition = extractor.conclude(&surveys, last.labels);

    for stayed in last.edition.unconfirmed() {
        match edition.facts.binary_search_by_key(&stayed.identity(), |fact| fact.identity()) {
            Ok(found) if edition.facts[found].status.in_force() => {}
            Ok(found) => edition.facts[found] = stayed.clone(),
            Err(place) => edition.facts.insert(place, stayed.clone()),
        }
    }
    // The spec still quotes the stored edition.
    for own in [&edition, last.edition] {
        grounds::mark(outlines.iter_mut().zip(&pages).collect(), own);
    }
    (!pages.is_empty()).then_some(Reread { edition, outlines, pages })
}

/// Says so where the old text is too little known to tell the vendor's changes from an upgrade's.
pub(super) fn caveat(
    lacks_text: bool,
    edition: &Edition,
    last: ScanText<'_>,
    known: &Circumstances<'_>,
) -> Option<Finding> {
    let is_unwitnessed = |page: &String| {
        known.overlooked.contains(page)
            && !last.glimpses.iter().any(|glimpse| glimpse.page == *page)
    };
    let unwitnessed = edition
        .facts
        .iter()
        .filter(|fact| fact.evidence.iter().all(|own| is_unwitnessed(&own.page)));
    let names: Vec<_> = unwitnessed.map(|fact| fact.name.as_str()).collect();
    let lack = match (lacks_text, names.is_empty()) {
        (true, _) => "no stored pages, a change in an edited section may be its own".to_owned(),
        (false, false) => {
            format!("no stored page for {}, the vendor may have added them", names.join(", "))
        }
        (false, true) => return None,
    };
    let message = format!("platspec's rules have changed since the last scan, and with {lack}");
    Some(Finding::new(Severity::Warning, Rule::Upgrade, message))
}

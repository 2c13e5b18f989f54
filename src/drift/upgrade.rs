//! Reads the last scan's text with today's rules, so that an upgrade does not pass for drift.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::changes::{differs, pairs};
use super::outline::Outline;
use super::passage::keep_known;
use super::texts::ScanText;
use super::{Circumstances, grounds};
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::fact::Fact;
use crate::finding::{Finding, Rule, Severity};
use crate::page::{self, Document, Format, MAX_NESTING, Page};

/// The last scan, as today's rules would have made it.
pub(super) struct Reread {
    edition: Edition,
    outlines: Vec<Outline>,
    pages: Vec<Page>,
    /// Whether words may be lacking that were not stored, and that the vendor has since edited.
    pub has_gaps: bool,
}

impl Reread {
    pub fn text<'a>(&'a self, last: ScanText<'a>) -> ScanText<'a> {
        ScanText { edition: &self.edition, outlines: &self.outlines, pages: &self.pages, ..last }
    }
}

/// Gives nothing unless the text of the last scan's pages is at hand, or was abridged.
pub(super) fn reread(
    last: ScanText<'_>,
    now: ScanText<'_>,
    extractor: &Extractor,
) -> Option<Reread> {
    // Where the source is the same, today's parse of it may hold more than the stored one.
    let is_same = |old: &Outline| {
        now.outlines.iter().any(|new| (&new.page, &new.source) == (&old.page, &old.source))
    };
    let read = |old: &Outline| {
        let page = match is_same(old) {
            true => page_of(now, old)?.clone(),
            false if old.abridged => pieced_together(old, last, now)?,
            false => page_of(last, old)?.clone(),
        };
        let document = parse(&page)?;
        // The outline of a page with gaps still knows all that was there.
        let has_gaps = old.abridged && !is_same(old);
        let mut outline = if has_gaps { old.clone() } else { Outline::of(&page, &document) };
        if !old.source.is_empty() {
            outline.source.clone_from(&old.source);
        }
        Some((extractor.survey(&page, &document), (outline, page)))
    };
    let read: Vec<_> = last.outlines.par_iter().map(read).collect::<Option<_>>()?;
    let (surveys, (mut outlines, pages)): (Vec<_>, (Vec<_>, Vec<_>)) = read.into_iter().unzip();
    let surveys: Vec<_> = surveys.into_iter().flatten().collect();
    let mut edition = extractor.conclude(&surveys, last.labels);
    let has_gaps = last.outlines.iter().any(|old| old.abridged && !is_same(old));
    if has_gaps {
        keep_agreed(&mut edition, last.edition, now.edition);
    }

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
    (!pages.is_empty()).then_some(Reread { edition, outlines, pages, has_gaps })
}

fn page_of<'a>(scan: ScanText<'a>, outline: &Outline) -> Option<&'a Page> {
    scan.pages.iter().find(|page| page.id == outline.page)
}

fn parse(page: &Page) -> Option<Document> {
    page::parse(&page.body, page.format, MAX_NESTING).ok()
}

/// An abridged page as it was: its stored sections, and elsewhere those of today's words that its
/// outline knows. Gives nothing for a cited page of which nothing is stored.
fn pieced_together(old: &Outline, last: ScanText<'_>, now: ScanText<'_>) -> Option<Page> {
    let known: FxHashSet<_> = old.passages().collect();
    let mut today = page_of(now, old).and_then(parse).unwrap_or_default();
    today.sections.iter_mut().for_each(|own| keep_known(own, &|digest| known.contains(&digest)));
    let document = match page_of(last, old).and_then(parse) {
        Some(mut stored) if stored.sections.len() == old.sections.len() => {
            let new = now.outlines.iter().find(|new| new.page == old.page);
            for (index, section) in stored.sections.iter_mut().enumerate() {
                let same = new.and_then(|new| today.sections.get(old.same_section(index, new)?));
                if let Some(same) = same.filter(|_| section.blocks.is_empty()) {
                    section.blocks.clone_from(&same.blocks);
                }
            }
            stored
        }
        _ if last.edition.citations().any(|own| own.page == old.page) => return None,
        _ => today,
    };
    let (id, url) = (old.page.clone(), old.url.clone());
    Some(Page { id, url, format: Format::Stored, body: document.into_stored() })
}

/// Where the last scan and this one agree, a reading of text with gaps cannot overrule them.
fn keep_agreed(reread: &mut Edition, last: &Edition, now: &Edition) {
    let mut disputed = BTreeSet::new();
    for pair in pairs(Some(last), now) {
        if !matches!(pair, [Some(was), Some(is)] if !differs(was, is)) {
            disputed.extend(pair.into_iter().flatten().map(Fact::identity));
        }
    }
    reread.facts.retain(|fact| disputed.contains(&fact.identity()));
    let agreed = last.facts.iter().filter(|fact| !disputed.contains(&fact.identity()));
    reread.facts.extend(agreed.cloned());
    reread.facts.sort_by(|a, b| a.identity().cmp(&b.identity()));
    for (capability, was) in &last.ratings {
        let is = now.ratings.get(capability);
        if is.is_some_and(|is| (is.level, &is.surfaces) == (was.level, &was.surfaces)) {
            reread.ratings.insert(*capability, was.clone());
        }
    }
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

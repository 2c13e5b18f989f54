//! Tells what differs because platspec's rules have changed from what the vendor has changed.

use std::collections::BTreeSet;

use crate::crawl::{Previous, Reading, Validators};
use crate::drift::Change;
use crate::finding::{Finding, Severity};
use crate::page::{self, Page};
use crate::snapshot::outline::Outline;

/// The docs of the last scan, as far as they are known: the stored pages, and those that only
/// today's rules take an interest in and that the server reports as unchanged.
pub(super) fn old_pages(previous: &Previous, reading: &Reading) -> Vec<Page> {
    let is_unchanged = |page: &&Page| {
        let now = reading.log.visits.iter().find(|visit| visit.page.as_ref() == Some(&page.id));
        now.filter(|now| now.validators != Validators::default()).is_some_and(|now| {
            let mut visits = previous.log.visits.iter();
            visits.any(|then| then.url == now.url && then.validators == now.validators)
        })
    };
    let is_stored = |page: &Page| previous.pages.iter().any(|stored| stored.id == page.id);
    let overlooked = reading.pages.iter().filter(|page| !is_stored(page)).filter(is_unchanged);
    let mut pages: Vec<_> = previous.pages.iter().chain(overlooked).cloned().collect();
    pages.sort_by(|a, b| a.id.cmp(&b.id));
    pages
}

/// The outlines that today's rules make of old pages.
pub(super) fn outlines(pages: &[Page], max_nesting: usize) -> Vec<Outline> {
    let outline = |page: &Page| {
        Some(Outline::of(page, &page::parse(&page.body, page.format, max_nesting).ok()?))
    };
    pages.iter().filter_map(outline).collect()
}

/// Says which changes could be platspec's own: those that none of the old pages bears on.
pub(super) fn doubt(changes: &[Change], old_pages: &[Page]) -> Option<Finding> {
    let known: BTreeSet<_> = old_pages.iter().map(|page| &page.id).collect();
    let doubtful = changes.iter().filter(|c| !c.evidence.iter().any(|e| known.contains(&e.page)));
    let names: Vec<_> = doubtful.map(|change| change.name.as_str()).collect();
    let lack = match (known.is_empty(), names.is_empty()) {
        (true, _) => "no stored pages".to_owned(),
        (false, false) => format!("no stored page for {}", names.join(", ")),
        (false, true) => return None,
    };
    let message = format!(
        "platspec's rules have changed since the last scan, and with {lack} it cannot tell its own \
         changes apart from the vendor's"
    );
    Some(Finding::new(Severity::Warning, "upgrade", message))
}

//! Turns a harvest with no faulty page into a reading, by settling it against the last scan's text.

use std::collections::BTreeSet;

use super::dead_ends::LinkContext;
use super::harvest::{Examined, Harvest};
use super::{Failure, Job, Log, Previous, Reading, absent};
use crate::drift::{self, Circumstances, Outline, ScanText};
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::finding::{Finding, Rule, Severity};
use crate::page::{Page, UnreadKind};

pub(super) fn reading(
    harvest: Harvest,
    extracted: Edition,
    extractor: &Extractor,
    job: Job,
) -> Result<Reading, Failure> {
    let Harvest { examined, mut log, kind, page_count, links, mut mentions, broken_links, .. } =
        harvest;
    let asides: BTreeSet<_> =
        examined.iter().filter(|own| !own.relevant).map(|own| own.page.id.clone()).collect();
    let (mut pages, mut outlines): (Vec<Page>, Vec<Outline>) =
        examined.into_iter().map(|Examined { page, outline, .. }| (page, outline)).unzip();

    let (mut edition, mut drift) = (extracted, None);
    if let Some(last) = job.previous {
        let known = Circumstances {
            extractor,
            upgraded: last.upgraded,
            overlooked: &overlooked(last, &outlines, &log),
            unread_pages: &log.unread_pages,
            broken_link: &|page, target| {
                let context =
                    LinkContext { kind, log: &log, outlines: &outlines, scope: job.scope };
                let lacking = broken_links.get(&absent::as_written(page, target)).cloned();
                lacking.or_else(|| job.examiner.dead_ends.cause(page, target, &context))
            },
            ignored: &job.plan.ignored,
            unreadable: job.plan.unreadable(),
        };
        let before = scan_text(&last.edition, &last.outlines, &last.pages, &last.log);
        let now = scan_text(&edition, &outlines, &pages, &log);
        let (settled, found) = drift::settle(before, now, &known).map_err(Failure::Incomplete)?;
        if settled != edition {
            drift::mark_grounds(outlines.iter_mut().zip(&pages).collect(), &settled);
        }
        (edition, drift) = (settled, Some(found));
    }

    let cited: BTreeSet<_> = edition.citations().map(|own| own.page.as_str()).collect();
    let stays = |id: &String| {
        !log.unread_pages.contains(id) && (cited.contains(id.as_str()) || !asides.contains(id))
    };
    pages.retain(|page| stays(&page.id) && !page.lacks_text());
    outlines.retain(|outline| stays(&outline.page));
    mentions.extend(unread_tabs(&edition, &outlines));
    // An unread page is compared with its last readable self, until it can be read again.
    let last_outlines = job.previous.iter().flat_map(|last| &last.outlines);
    outlines.extend(last_outlines.filter(|own| log.unread_pages.contains(&own.page)).cloned());
    outlines.sort_by(|a, b| a.page.cmp(&b.page));
    for visit in &mut log.visits {
        visit.page.take_if(|id| !stays(id) && !log.unread_pages.contains(id));
    }
    Ok(Reading { edition, drift, pages, outlines, log, kind, page_count, links, mentions })
}

fn scan_text<'a>(
    edition: &'a Edition,
    outlines: &'a [Outline],
    pages: &'a [Page],
    log: &'a Log,
) -> ScanText<'a> {
    ScanText { edition, outlines, pages, glimpses: &log.glimpses, labels: &log.labels }
}

/// The pages that only the new rules take an interest in, and whose old words are not known. One
/// that the last scan certainly did not have, or whose server reports a change, is not among them.
fn overlooked(last: &Previous, outlines: &[Outline], log: &Log) -> BTreeSet<String> {
    let knew_every_page = last.outlines.iter().any(|own| !own.source.is_empty());
    let is_overlooked = |id: &&String| {
        let visit = log.visits.iter().find(|visit| visit.page.as_ref() == Some(id));
        let then = visit.and_then(|now| last.log.visits.iter().find(|then| then.url == now.url));
        let is_unchanged = visit.zip(then).map(|(now, then)| now.validators == then.validators);
        match last.log.glimpses.iter().find(|glimpse| glimpse.page == **id) {
            Some(glimpse) => !glimpse.text.is_empty() && is_unchanged != Some(false),
            None if knew_every_page || last.outlines.iter().any(|own| own.page == **id) => false,
            None => is_unchanged.unwrap_or(last.log.root != log.root || log.root.is_none()),
        }
    };
    let ids = outlines.iter().map(|outline| &outline.page).filter(|_| last.upgraded);
    ids.filter(is_overlooked).cloned().collect()
}

/// The tabs on the capabilities' pages that have no content until a script runs.
fn unread_tabs(edition: &Edition, outlines: &[Outline]) -> Vec<Finding> {
    let cited: BTreeSet<_> = edition.evidence().map(|own| own.page.as_str()).collect();
    let finding = |outline: &Outline| {
        let unread = outline.sections.iter().flat_map(|section| &section.unread);
        let tabs = unread.filter(|part| part.kind == UnreadKind::Tab);
        let names: BTreeSet<_> = tabs.map(|tab| format!("`{}`", tab.name)).collect();
        let names = Some(Vec::from_iter(names).join(", ")).filter(|names| !names.is_empty())?;
        let message = format!(
            "{} has tabs that are unread, as only a script fills them: {names}",
            outline.url
        );
        let help = "facts in them are missed; give --from the pages' source, or `add` them in platspec.toml";
        Some(Finding::new(Severity::Warning, Rule::UnreadTab, message).with_help(help))
    };
    outlines.iter().filter(|outline| cited.contains(&*outline.page)).filter_map(finding).collect()
}

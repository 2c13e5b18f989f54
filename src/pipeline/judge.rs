//! One platform's scan: what changed since its snapshot, and then what that means for its files.

use super::source::{self, change_of_source};
use super::specs::Renewal;
use super::{ScanOptions, file_changes};
use crate::crawl::{Crawler, Reading};
use crate::drift;
use crate::edition::Edition;
use crate::error::Result;
use crate::fact::Fact;
use crate::finding::{Finding, Rule, Severity};
use crate::model::doubt::Doubt;
use crate::outcome::{Outcome, PlatformScan};
use crate::project::platform::{Platform, web_url};
use crate::project::{Project, gald3r};
use crate::snapshot::memory::Memory;
use crate::snapshot::{FORMAT_VERSION, Snapshot};
use crate::store::Edit;
use crate::time::Date;
use crate::verify::{Verdict, cited_links};

/// A complete reading, compared with the last one.
pub(super) struct Judged {
    pub platform: Platform,
    /// Whether the project already holds a newer crawl, which this one must not replace.
    pub outdated: bool,
    reading: Reading,
    memory: Memory,
    snapshot: Snapshot,
    scan: PlatformScan,
}

pub(super) fn judge(
    project: &Project,
    platform: Platform,
    options: &ScanOptions,
    crawler: &Crawler,
    today: Date,
) -> Result<Judged> {
    let mut plan = options.docs.plan(project, &platform)?;
    (plan.allow_shrink, plan.keep_unread) = (options.allow_shrink, options.keep_unread);
    plan.cited = platform.specs.iter().flat_map(|copy| cited_links(&copy.spec.text)).collect();
    let date = options
        .ledger
        .as_ref()
        .map_or(Ok(today), |ledger| gald3r::crawl_date(ledger, &platform.names(), today))?;
    let extractor = source::extractor(&platform);
    let mut memory = Memory::load(&project.store, &platform.name)?;
    let previous = (platform.snapshot.as_ref())
        .map(|last| memory.previous(&project.store, last, &extractor.rules()))
        .transpose()?;
    let mut reading = crawler.read(&plan, &extractor, previous.as_ref())?;

    let last_edition = platform.snapshot.as_ref().map(|last| &last.edition);
    reading.edition.date_facts(last_edition, Some(date));

    let (origin, settings) = (source::origin(&plan), &platform.settings);
    let mut scan = PlatformScan::new(&platform.name, Outcome::Clean, Vec::new());
    let edition = settings.corrected(reading.edition.clone());
    let mut relied_on = None;
    match platform.snapshot.as_ref().zip(reading.drift.take()) {
        Some((last, mut drift)) => {
            drift.baseline.date_facts(last_edition, None);
            scan.since = Some(last.date);
            scan.findings.extend(change_of_source(&last.source, &origin));
            let before = settings.corrected(last.edition.clone());
            let baseline = settings.corrected(drift.baseline);
            scan.rule_changes = drift::changes(Some(&before), &baseline);
            scan.changes = drift::changes(Some(&baseline), &edition);
            scan.sections = drift.sections;
            for section in &mut scan.sections {
                section.new_terms.retain(|term| scan.changes.iter().all(|own| own.name != *term));
            }
            let has_new_doubt = edition.doubts.iter().any(|doubt| {
                let was_open = |own: &Doubt| {
                    own.id == doubt.id && doubt.names.iter().all(|name| own.names.contains(name))
                };
                !before.doubts.iter().any(was_open)
            });
            let unconfirmed = |edition| Edition::unconfirmed(edition).map(Fact::identity);
            let has_regained = !unconfirmed(&before).eq(unconfirmed(&edition));
            scan.needs_review = drift.grounds_changed || has_new_doubt || has_regained;
            scan.findings.extend(drift.caveat);
            relied_on = Some(baseline);
        }
        None => scan.changes = drift::changes(None, &edition),
    }
    let shipped = project.check_ships(&platform, relied_on.as_ref(), &edition, &mut scan.changes);
    scan.findings.extend(shipped);
    scan.doubts.clone_from(&edition.doubts);
    scan.findings.extend(settings.stale_answers(&edition, |group| {
        let page = reading.outlines.iter().find(|own| own.page == group.page);
        page.is_some_and(|page| page.sections.iter().any(|own| own.anchor == group.section))
    }));
    scan.findings.append(&mut reading.mentions);
    scan.findings.extend(super::facts::remarks(&platform, &reading.edition, &edition));
    scan.findings.extend(gald3r::overrides(&project.store, &platform.name, &edition)?);
    let outdated = outdated(&platform, date, today);
    scan.findings.extend(outdated.clone());
    (scan.source, scan.pages) = (Some(origin.clone()), reading.page_count);
    let snapshot = Snapshot {
        format_version: FORMAT_VERSION,
        platform: platform.name.clone(),
        date,
        source: origin,
        rules: extractor.rules(),
        edition: project.writable(reading.edition.clone()),
    };
    Ok(Judged { platform, outdated: outdated.is_some(), reading, memory, snapshot, scan })
}

/// Says so if the project holds a scan newer than `date`. One still to come is only a slip.
fn outdated(platform: &Platform, date: Date, today: Date) -> Option<Finding> {
    let stamped = platform
        .specs
        .iter()
        .filter_map(|copy| copy.spec.front.last_doc_scan)
        .filter(|&own| own <= today);
    let stored = platform
        .snapshot
        .iter()
        .map(|snapshot| snapshot.date)
        .filter(|&own| own <= today.max(Date::today()));
    let newer = stamped.chain(stored).max().filter(|&newest| newest > date)?;
    let message =
        format!("this crawl is of {date}, older than the one of {newer}, so it replaces nothing");
    let finding = Finding::new(Severity::Warning, Rule::OlderCrawl, message);
    Some(finding.with_help("crawl again, or check --today"))
}

impl Judged {
    /// What the docs state now, corrected, as it may be written down.
    pub fn edition(&self) -> Edition {
        self.platform.settings.corrected(self.snapshot.edition.clone())
    }

    /// Verifies and renews the specs, and with `apply` writes the platform's files. Returns the
    /// platform as it then is, or would be.
    pub fn settle(
        self,
        project: &Project,
        renewal: &Renewal<'_>,
        apply: bool,
    ) -> Result<(PlatformScan, Option<Platform>)> {
        let Self { mut platform, outdated, reading, memory, snapshot, mut scan } = self;
        let apply = apply && !outdated;
        // The maintainer may have saved the spec while the crawl ran.
        platform.specs = project.specs_of(&platform.name)?;
        platform.docs_url =
            platform.docs_url.take().or_else(|| web_url(snapshot.source.url.as_ref()?));
        let last = platform.edition();
        let stored = snapshot.edit(&project.store)?;
        platform.snapshot = Some(snapshot.clone());
        let renewed = renewal.scanned(project, &mut platform, last.as_ref(), &reading, apply)?;

        let contradicted =
            renewed.checked.claims.iter().any(|claim| claim.verdict == Verdict::Contradicted);
        scan.outcome = match (scan.changes.is_empty() && scan.since.is_some(), contradicted) {
            (false, _) => Outcome::Drift,
            (true, true) => Outcome::Contradicted,
            (true, false) => Outcome::Clean,
        };
        (scan.claims, scan.missing) = (renewed.checked.claims, renewed.checked.missing);
        scan.findings.extend(renewed.checked.findings);
        if outdated {
            return Ok((scan, None));
        }
        let mut kept =
            memory.edits(&project.store, &snapshot, reading, project.keeps_vendor_text())?;
        kept.push(stored);
        scan.files = file_changes(kept.iter().chain(&renewed.edits), !apply);
        if apply {
            // A summary cell follows the docs only while the old snapshot vouches for it, so the
            // spec's facts go first. Its date goes last, once the snapshot bears it out.
            let (mut edits, dated) = renewed.steps;
            let is_written_twice = edits.iter().any(Edit::differs);
            edits.extend(kept);
            if is_written_twice {
                project.store.commit(&std::mem::take(&mut edits))?;
            }
            edits.extend(dated);
            project.store.commit(&edits)?;
            (scan.applied, scan.stamped) = (true, renewed.stamped);
        }
        Ok((scan, Some(platform)))
    }
}

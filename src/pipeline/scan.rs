//! A scan from end to end: choose the platforms, read their docs at once, judge each against its
//! snapshot and its spec, and write what `--apply` asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{iter, thread};

use super::judge::{self, Judged};
use super::specs::Renewal;
use super::{Docs, file_changes};
use crate::error::{Error, Result};
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{Outcome, PlatformScan, ScanReport};
use crate::project::Project;
use crate::project::platform::Platform;
use crate::store::Edit;
use crate::threads::side_by_side;
use crate::time::Date;
use crate::verify;

/// How many platforms share one crawler. It keeps its connections to every site open, and a
/// process may often have no more than 1024 open files.
const BATCH: usize = 64;

/// What to scan, and what to do with the result.
#[derive(Clone, Debug, Default)]
pub struct ScanOptions {
    /// The platforms to scan. With none, those of the project that are due.
    pub names: Vec<String>,
    /// With no names, also take the platforms that are not due.
    pub all: bool,
    /// Where to read the docs.
    pub docs: Docs,
    /// gald3r's crawl ledger, which dates the scan and says whether the crawl worked.
    pub ledger: Option<PathBuf>,
    /// Write the snapshot, the spec and the tables.
    pub apply: bool,
    /// Accept that pages or most facts are really gone.
    pub allow_shrink: bool,
    /// Keep, as unconfirmed, the facts whose place in the docs can no longer be read.
    pub keep_unread: bool,
    /// Overwrite generated blocks that were edited by hand.
    pub force: bool,
}

impl Project {
    /// Scans platforms. One platform's failure is in the report, and does not stop the others.
    pub fn scan(&self, options: &ScanOptions, today: Date) -> Result<ScanReport> {
        let _lock = options.apply.then(|| self.store.lock()).transpose()?;
        let renderer = self.renderer()?;
        let names = self.chosen(&options.names)?;
        let loaded = self.load_all(&names);
        check_source(options, &loaded)?;
        self.check_tables(&renderer)?;

        let (mut scans, mut due, mut skipped) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (name, platform) in names.iter().zip(loaded) {
            match platform.map(|own| (reason_to_skip(&own, options, today), own)) {
                Err(error) => scans.push(failed(name, error)),
                Ok((None, platform)) => due.push(platform),
                Ok((Some(reason), platform)) => {
                    scans.push(PlatformScan::new(name, Outcome::Skipped, vec![reason]));
                    skipped.insert(name.clone(), platform);
                }
            }
        }

        let read = |batch: Vec<Platform>| {
            let crawler = options.docs.crawler(self);
            side_by_side(batch, |platform| {
                (platform.name.clone(), judge::judge(self, platform, options, &crawler, today))
            })
        };
        let mut due = due.into_iter().peekable();
        let batches =
            iter::from_fn(|| due.peek().is_some().then(|| due.by_ref().take(BATCH).collect()));
        let judged: Vec<_> = thread::scope(|scope| {
            // What follows the crawl gets ready while the crawl waits for the network.
            _ = thread::Builder::new().spawn_scoped(scope, || {
                renderer.prepare();
                verify::prepare();
            });
            batches.flat_map(read).collect()
        });

        let mut renewal = Renewal::new(&renderer, options.force, today);
        for (name, judged) in &judged {
            let Some(judged) = judged.as_ref().ok().filter(|own| !own.outdated) else { continue };
            renewal.editions.insert(name.clone(), judged.edition());
            renewal.replaced.extend(judged.platform.edition().map(|last| (name.clone(), last)));
        }
        let settle = |(name, judged): (String, Result<Judged>)| {
            let settled = judged.and_then(|judged| judged.settle(self, &renewal, options.apply));
            settled.unwrap_or_else(|error| (failed(&name, error), None))
        };
        let mut renewed = BTreeMap::new();
        for (scan, platform) in side_by_side(judged, settle) {
            renewed.extend(platform.map(|platform| (scan.platform.clone(), platform)));
            scans.push(scan);
        }
        scans.sort_by(|a, b| a.platform.cmp(&b.platform));
        let findings = Vec::from_iter(names.is_empty().then(|| self.absence()).flatten());
        let mut report = ScanReport { date: today, platforms: scans, files: Vec::new(), findings };

        // With nothing due, `--apply` still finishes tables that a killed run left behind.
        if !renewed.is_empty() || options.apply && skipped.len() == names.len() {
            renewal.editions.retain(|name, _| renewed.contains_key(name));
            renewal.force = false;
            let finish = |edits: Vec<Edit>| {
                if options.apply {
                    self.store.commit(&edits)?;
                }
                Ok(file_changes(&edits, !options.apply))
            };
            match self.shared_edits(&renewal, &names, renewed, skipped).and_then(finish) {
                Ok(files) => report.files = files,
                Err(error) => report.findings.extend(error.into_findings()),
            }
        }
        Ok(report)
    }

    /// Brings the tables up to date, and the parity of specs whose reference has changed. A
    /// `chosen` platform that is neither renewed nor skipped has failed, and keeps its spec.
    fn shared_edits(
        &self,
        renewal: &Renewal<'_>,
        chosen: &[String],
        renewed: BTreeMap<String, Platform>,
        skipped: BTreeMap<String, Platform>,
    ) -> Result<Vec<Edit>> {
        let mut rest = self.platforms();
        rest.retain(|name| !renewed.contains_key(name) && !skipped.contains_key(name));
        let rest: Vec<_> = self.load_all(&rest).into_iter().flatten().collect();
        let unchosen = rest.iter().filter(|platform| !chosen.contains(&platform.name));
        let mut edits = Vec::new();
        for platform in skipped.values().chain(unchosen).filter(|own| own.is_maintained()) {
            if platform.reference.as_ref().is_some_and(|name| renewed.contains_key(name)) {
                edits.extend(renewal.offline(self, &mut platform.clone(), false)?.0);
            }
        }
        let all = renewed.values().chain(skipped.values()).chain(&rest);
        edits.extend(self.table_edits(renewal.renderer, all, renewal.today)?);
        Ok(edits)
    }
}

/// `--from` reads one platform's docs.
fn check_source(options: &ScanOptions, platforms: &[Result<Platform>]) -> Result<()> {
    let taken = platforms.iter().filter(|platform| {
        !options.names.is_empty() || !platform.as_ref().is_ok_and(|p| p.retired.is_some())
    });
    match (options.docs.from.is_some(), taken.count()) {
        (true, 0) => Err(Error::Usage(
            "the project has no platform yet: name one, as in `platspec scan NAME --from …`".into(),
        )),
        (true, 2..) => {
            Err(Error::Usage("--from reads the docs of one platform: name that one".into()))
        }
        _ => Ok(()),
    }
}

fn reason_to_skip(platform: &Platform, options: &ScanOptions, today: Date) -> Option<Finding> {
    let status = platform.status(today);
    let reason = match (&platform.retired, status.last_doc_scan) {
        _ if !options.names.is_empty() => return None,
        (Some(why), _) => format!("retired ({why})"),
        (None, Some(date)) if !options.all && !status.freshness.is_due() => {
            format!("not due (scanned {date}, limit {} days)", status.max_age_days)
        }
        _ => return None,
    };
    Some(Finding::new(Severity::Note, Rule::Skipped, reason))
}

fn failed(name: &str, error: Error) -> PlatformScan {
    let outcome =
        if matches!(error, Error::Incomplete(_)) { Outcome::Incomplete } else { Outcome::Error };
    PlatformScan::new(name, outcome, error.into_findings())
}

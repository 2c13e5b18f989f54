//! A scan from end to end: choose the platforms, read their docs at once, judge each against its
//! snapshot and its spec, and write what `--apply` asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::thread;

use rayon::prelude::*;

use super::judge::{self, Judged};
use super::specs::{Editions, Renewal};
use super::{Docs, file_changes};
use crate::error::{Error, Result};
use crate::finding::{Finding, Severity};
use crate::outcome::{Outcome, PlatformScan, ScanReport};
use crate::project::Project;
use crate::project::platform::Platform;
use crate::render::Renderer;
use crate::threads::side_by_side;
use crate::time::Date;
use crate::verify;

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
    /// Overwrite generated blocks that were edited by hand.
    pub force: bool,
}

impl Project {
    /// Scans platforms. One platform's failure is in the report, and does not stop the others.
    pub fn scan(&self, options: &ScanOptions, today: Date) -> Result<ScanReport> {
        let _lock = options.apply.then(|| self.store.lock()).transpose()?;
        let renderer = self.renderer()?;
        let names = self.chosen(&options.names)?;
        let loaded: Vec<_> = names.par_iter().map(|name| self.platform(name)).collect();
        check_source(options, &loaded)?;
        self.check_tables(&renderer)?;

        let crawler = options.docs.crawler(self);
        let read = |name: &String, platform: Result<Platform>| match platform {
            Err(error) => Err(Box::new(failed(name, error))),
            Ok(platform) => match reason_to_skip(&platform, options, today) {
                Some(reason) => {
                    Err(Box::new(PlatformScan::new(name, Outcome::Skipped, vec![reason])))
                }
                None => judge::judge(self, platform, options, &crawler, today)
                    .map_err(|error| Box::new(failed(name, error))),
            },
        };
        let judged = thread::scope(|scope| {
            // What follows the crawl gets ready while the crawl waits for the network.
            scope.spawn(|| {
                renderer.prepare();
                verify::prepare();
            });
            side_by_side(names.iter().zip(loaded), |(name, platform)| read(name, platform))
        });

        let newest = judged.iter().flatten().filter(|judged| !judged.outdated);
        let editions: Editions =
            newest.map(|judged| (judged.platform.name.clone(), judged.edition())).collect();
        let settle = |judged: Result<Judged, Box<PlatformScan>>| match judged {
            Ok(judged) => self.settle(
                judged,
                &Renewal { renderer: &renderer, editions: &editions, force: options.force, today },
                options.apply,
            ),
            Err(scan) => (*scan, None),
        };
        let (platforms, renewed): (Vec<_>, Vec<_>) =
            side_by_side(judged, settle).into_iter().unzip();
        let renewed = renewed
            .into_iter()
            .flatten()
            .map(|platform| (platform.name.clone(), platform))
            .collect();
        let mut report =
            ScanReport { date: today, platforms, files: Vec::new(), findings: Vec::new() };
        if let Err(error) = self.settle_the_rest(&mut report, &renderer, renewed, options.apply) {
            report.findings.extend(error.into_findings());
        }
        Ok(report)
    }

    /// Checks and renews one platform's specs, and writes its files.
    fn settle(
        &self,
        judged: Judged,
        renewal: &Renewal<'_>,
        apply: bool,
    ) -> (PlatformScan, Option<Platform>) {
        let name = judged.platform.name.clone();
        judged.settle(self, renewal, apply).unwrap_or_else(|error| (failed(&name, error), None))
    }

    /// Brings the tables up to date, and the parity of specs whose reference has changed.
    fn settle_the_rest(
        &self,
        report: &mut ScanReport,
        renderer: &Renderer,
        renewed: BTreeMap<String, Platform>,
        apply: bool,
    ) -> Result<()> {
        // With nothing due, `--apply` still finishes tables that a killed run left behind.
        let nothing_due = report.platforms.iter().all(|scan| scan.outcome == Outcome::Skipped);
        if renewed.is_empty() && !(apply && nothing_due) {
            return Ok(());
        }
        let failed = |name: &str| {
            report
                .platforms
                .iter()
                .any(|scan| scan.platform == name && scan.outcome != Outcome::Skipped)
        };
        let others: Vec<_> = self
            .platforms()
            .into_par_iter()
            .filter(|name| !renewed.contains_key(name))
            .filter_map(|name| self.platform(&name).ok())
            .collect();
        let editions = renewed
            .iter()
            .filter_map(|(name, platform)| Some((name.clone(), platform.edition()?)))
            .collect();
        let renewal = Renewal { renderer, editions: &editions, force: false, today: report.date };
        let mut edits = Vec::new();
        for platform in
            others.iter().filter(|platform| platform.is_maintained() && !failed(&platform.name))
        {
            if platform.reference.as_ref().is_some_and(|reference| editions.contains_key(reference))
            {
                edits.extend(renewal.offline(self, &mut platform.clone(), false)?.0);
            }
        }
        edits.extend(self.table_edits(renderer, renewed.values().chain(&others), report.date)?);
        if apply {
            self.store.commit(&edits)?;
        }
        report.files = file_changes(&edits, !apply);
        Ok(())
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
    Some(Finding::new(Severity::Note, "skipped", reason))
}

fn failed(name: &str, error: Error) -> PlatformScan {
    let outcome =
        if matches!(error, Error::Incomplete(_)) { Outcome::Incomplete } else { Outcome::Error };
    PlatformScan::new(name, outcome, error.into_findings())
}

//! `status`: the capability table and each platform's age.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::error::Result;
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{PlatformStatus, StatusReport};
use crate::project::Project;
use crate::project::platform::Platform;
use crate::time::Date;

impl Project {
    /// Each platform's ratings and age. With `check`, a stale one is a finding.
    pub fn status(&self, check: bool, today: Date) -> StatusReport {
        let row = |platform: Result<Platform>| {
            let platform = platform?;
            let row = platform.status(today);
            let finding = match platform.older_snapshot().filter(|_| !row.retired) {
                // The row's young age would not explain why it is stale.
                Some(why) if !check => Some(Finding { severity: Severity::Warning, ..why }),
                why => why.or_else(|| staleness(&row).filter(|_| check)),
            };
            Ok((row, finding))
        };
        let rows: Vec<Result<_>> =
            self.load_all(&self.platforms()).into_par_iter().map(row).collect();
        let findings = Vec::from_iter(check.then(|| self.absence()).flatten());
        let mut report = StatusReport { date: today, platforms: Vec::new(), findings };
        for row in rows {
            match row {
                Ok((row, finding)) => {
                    report.findings.extend(finding);
                    report.platforms.push(row);
                }
                Err(error) => report.findings.extend(error.into_findings()),
            }
        }
        report
    }

    /// A status report as one self-contained HTML page.
    pub fn status_page(&self, report: &StatusReport) -> Result<String> {
        let names = report.platforms.par_iter().map(|row| &row.platform);
        let editions: BTreeMap<_, _> = names
            .filter_map(|name| Some((name.clone(), self.writable(self.edition(name).ok()?))))
            .collect();
        Ok(self.renderer()?.status_page(report, &editions)?)
    }
}

fn staleness(row: &PlatformStatus) -> Option<Finding> {
    let name = &row.platform;
    let message = match row.age_days {
        None => format!("{name} is stale: it has never been scanned"),
        Some(..0) => format!("{name} is stale: its last_doc_scan is in the future"),
        Some(age) => format!(
            "{name} is stale: its last scan is {age} days old, and its limit is {}",
            row.max_age_days
        ),
    };
    let finding = Finding::new(Severity::Error, Rule::Stale, message)
        .with_help(format!("run `platspec scan {name} --apply`"));
    (row.freshness.is_stale() && !row.retired).then_some(finding)
}

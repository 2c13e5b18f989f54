//! `status`: the capability table and each platform's age.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::error::Result;
use crate::finding::{Finding, Severity};
use crate::outcome::{PlatformStatus, StatusReport};
use crate::project::Project;
use crate::time::Date;

impl Project {
    /// Each platform's ratings and age. With `check`, a stale one is a finding.
    pub fn status(&self, check: bool, today: Date) -> StatusReport {
        let rows: Vec<Result<_>> = self
            .platforms()
            .par_iter()
            .map(|name| Ok(self.platform(name)?.status(today)))
            .collect();
        let mut report = StatusReport { date: today, platforms: Vec::new(), findings: Vec::new() };
        for row in rows {
            match row {
                Ok(row) => {
                    report.findings.extend(staleness(&row).filter(|_| check));
                    report.platforms.push(row);
                }
                Err(error) => report.findings.extend(error.into_findings()),
            }
        }
        report
    }

    /// A status report as one self-contained HTML page.
    pub fn status_page(&self, report: &StatusReport) -> Result<String> {
        let names = report.platforms.iter().map(|row| &row.platform);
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
    let finding = Finding::new(Severity::Error, "stale", message)
        .with_help(format!("run `platspec scan {name} --apply`"));
    (row.freshness.is_stale() && !row.retired).then_some(finding)
}

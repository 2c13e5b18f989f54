//! The layout of `check`.

use std::collections::BTreeMap;

use super::{Item, ReportLayout};
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{CheckReport, CheckedFiles};
use crate::report::findings::errors;
use crate::report::wording::{ReportLine, count};

/// How many of a platform's files are listed without `--verbose`.
const FILES_LISTED: usize = 20;

/// Keeps the first warning on each unknown field, since a project's own field is in all its files.
pub(super) fn fold_repeats(findings: &mut Vec<Finding>) {
    let is_folded = |finding: &Finding| finding.rule == Rule::UnknownField;
    let mut counts = BTreeMap::<String, usize>::new();
    for finding in findings.iter().filter(|own| is_folded(own)) {
        *counts.entry(finding.message.clone()).or_default() += 1;
    }
    findings.retain_mut(|finding| {
        let times = if is_folded(finding) { counts.remove(&finding.message) } else { Some(1) };
        if let Some(times @ 2..) = times {
            finding.message += &format!(" (in {times} places; see --verbose)");
        }
        times.is_some()
    });
}

impl ReportLayout {
    pub(super) fn check(&mut self, report: &CheckReport) {
        for CheckedFiles { platform, files } in &report.platforms {
            let listed = if self.verbose { files.len() } else { FILES_LISTED };
            let mut items: Vec<Item> = files
                .iter()
                .take(listed)
                .map(|file| ReportLine::default().code(file).into())
                .collect();
            if files.len() > listed {
                items.push(
                    ReportLine::new(format!("and {} more; see --verbose", files.len() - listed))
                        .into(),
                );
            }
            self.aside(&format!("Checked {} for {platform}", count(files.len(), "file")), items);
        }
        self.findings(&report.findings);
        let warnings = report.findings.iter().filter(|own| own.severity == Severity::Warning);
        self.next(ReportLine::new(match (errors(&report.findings), warnings.count()) {
            (0, 0) => "Nothing to mend.".to_owned(),
            (0, warnings) => format!("No error, and {}.", count(warnings, "warning")),
            (errors, _) => {
                format!("Next: settle the {} above, and check again.", count(errors, "error"))
            }
        }));
    }
}

//! The layouts of the commands on a whole project: `init`, `render` and `status`.

use super::{ReportBlock, ReportLayout};
use crate::fact::Capability;
use crate::outcome::InitReport;
use crate::outcome::{PlatformStatus, RenderReport, StatusReport};
use crate::rating::Level;
use crate::report::findings::errors;
use crate::report::wording::{ReportLine, count};

const STATUS_COLUMNS: [&str; 10] = [
    "Platform",
    "Hooks",
    "Rules",
    "Skills",
    "Commands",
    "Agents",
    "MCP",
    "Docs Fresh",
    "Last scan",
    "Age",
];

impl ReportLayout {
    pub(super) fn init(&mut self, report: &InitReport) {
        for (caption, files) in [("Created", &report.created), ("Kept as they are", &report.kept)] {
            let items = files.iter().map(|file| ReportLine::default().code(file).into());
            self.list(ReportLine::new(caption), items.collect());
        }
        self.findings(&report.findings);
        let steps = report.steps.iter().map(|step| ReportLine::sentence(step).into());
        self.list(ReportLine::new("Next"), steps.collect());
    }

    pub(super) fn render(&mut self, report: &RenderReport) {
        self.files(if report.applied { "Written" } else { "Out of date" }, &report.files);
        self.findings(&report.findings);
        let errors = errors(&report.findings);
        let files = count(report.files.len(), "file");
        self.next(if errors > 0 {
            ReportLine::new(format!(
                "Next: settle the {} above, and render again.",
                count(errors, "error")
            ))
        } else if report.files.is_empty() {
            ReportLine::new("Specs and tables are up to date.")
        } else if report.applied {
            ReportLine::new(format!("Wrote {files}. Next: review and commit."))
        } else {
            ReportLine::new(format!("{files} out of date. Next: run "))
                .code("platspec render")
                .text(".")
        });
    }

    pub(super) fn status(&mut self, report: &StatusReport) {
        if !report.platforms.is_empty() {
            let header = STATUS_COLUMNS.map(String::from).to_vec();
            let rows = std::iter::once(header).chain(report.platforms.iter().map(row));
            self.blocks.push(ReportBlock::Table { rows: rows.collect(), code_column: None });
            let legend = Level::ALL.iter().map(|level| format!("{} {level}", level.symbol()));
            self.blocks.push(ReportBlock::Paragraph(ReportLine::new(
                legend.collect::<Vec<_>>().join("  "),
            )));
        }
        self.findings(&report.findings);
        let active = report.platforms.iter().filter(|status| !status.retired);
        let due = active.filter(|status| status.freshness.is_due()).count();
        let platforms = count(report.platforms.len(), "platform");
        self.next(match due {
            _ if report.platforms.is_empty() => super::no_platform(),
            0 => ReportLine::new(format!("{platforms}, none due on {}.", report.date)),
            _ => ReportLine::new(format!("{platforms}, {due} due on {}. Next: run ", report.date))
                .code("platspec scan --apply")
                .text("."),
        });
    }
}

fn row(status: &PlatformStatus) -> Vec<String> {
    let level = |capability| status.ratings.get(&capability).unwrap_or(&Level::Unknown).symbol();
    let (limit, freshness) = (status.max_age_days, status.freshness);
    let age = match status.age_days {
        _ if status.retired => "retired".into(),
        None => "never scanned".into(),
        Some(..0) => format!("{freshness}, dated in the future"),
        Some(days) => format!("{freshness}, {days} of {limit} days"),
    };
    let mut row = vec![status.platform.clone()];
    row.extend(Capability::RATED.map(|capability| level(capability).to_owned()));
    row.push(freshness.symbol().into());
    row.push(status.last_doc_scan.map_or("never".into(), |date| date.to_string()));
    row.push(age);
    row
}

//! The layout of `compare`. A row names who has a thing, so any number of platforms fits.

use std::cmp::Reverse;

use super::{ReportBlock, ReportLayout, Tone, no_platform};
use crate::compare::grouped;
use crate::fact::Capability;
use crate::outcome::{CompareReport, NameLists};
use crate::report::wording::{ReportLine, count};

impl ReportLayout {
    pub(super) fn compare(&mut self, report: &CompareReport) {
        let moments = report.moments.iter().map(|(moment, events)| (moment.describe(), events));
        let mut rows = Vec::new();
        for (when, events) in moments.chain([("not known", &report.unplaced)]) {
            let named = events.iter().flat_map(|(platform, names)| {
                names.iter().map(move |name| (name, platform.as_str()))
            });
            for (index, (name, platforms)) in grouped(named).into_iter().enumerate() {
                let when = if index == 0 { when } else { "" };
                rows.push(vec![when.to_owned(), name.clone(), platforms.join(", ")]);
            }
        }
        self.names_table("Hook events by moment".into(), ["Moment", "Event", "Platforms"], rows);
        for capability in Capability::ALL {
            for (tables, plural, header) in [
                (&report.paths, "paths", ["Count", "Path", "Read by"]),
                (&report.fields, "fields", ["Count", "Field", "Platforms"]),
            ] {
                let rows = tables.get(capability).map(most_shared_first).unwrap_or_default();
                self.names_table(format!("{}: {plural}", capability.label()), header, rows);
            }
        }
        let is_empty = self.blocks.is_empty();
        self.compare_caveats(report);
        self.next(match (&report.platforms[..], is_empty) {
            ([], _) if report.unknown.is_empty() => no_platform(),
            ([], _) => ReportLine::new("Nothing to compare. Next: run ")
                .code("platspec scan NAME --apply")
                .text("."),
            (names, true) => ReportLine::new(format!(
                "No such event, path or field was found for {}.",
                names.join(", ")
            )),
            (names, false) => ReportLine::new(format!(
                "Compared: {}. Where one is not listed, it was not found in that platform's docs.",
                names.join(", ")
            )),
        });
    }

    fn compare_caveats(&mut self, report: &CompareReport) {
        let mut say = |line| self.blocks.push(ReportBlock::Paragraph(line));
        if !report.unknown.is_empty() {
            say(ReportLine::new(format!(
                "Unknown, with no snapshot: {}.",
                report.unknown.join(", ")
            )));
        }
        if !report.unplaced.is_empty() {
            say(ReportLine::new(
                "A moment is not known if the maintainer added the event, or an earlier release made the snapshot.",
            ));
        }
        if !report.open_doubts.is_empty() {
            let doubts = report.open_doubts.iter();
            let doubts: Vec<_> =
                doubts.map(|(name, &n)| format!("{name} has {}", count(n, "open doubt"))).collect();
            let line =
                ReportLine::new(format!("Names may be wrong or missing: {}. ", doubts.join(", ")));
            say(line.code("platspec review NAME").text(" asks about them."));
        }
    }

    fn names_table(&mut self, title: String, header: [&str; 3], mut rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            self.heading(Tone::Neutral, title, ReportLine::default());
            rows.insert(0, header.map(str::to_owned).into());
            self.blocks.push(ReportBlock::Table { rows, code_column: Some(1) });
        }
    }
}

fn most_shared_first(names: &NameLists) -> Vec<Vec<String>> {
    let mut names = Vec::from_iter(names);
    names.sort_by_key(|(_, platforms)| Reverse(platforms.len()));
    let row = |(name, platforms): (&String, &Vec<String>)| {
        vec![platforms.len().to_string(), name.clone(), platforms.join(", ")]
    };
    names.into_iter().map(row).collect()
}

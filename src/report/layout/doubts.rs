//! The layout of doubts: in `review`, and as a count in other reports.

use super::{Item, ReportBlock, ReportLayout};
use crate::model::doubt::Doubt;
use crate::outcome::{Answered, ReviewReport};
use crate::report::wording::{self, ReportLine, count};

/// How many doubts a scan lists where it can fold them away.
const DOUBTS_LISTED: usize = 10;

fn item(doubt: &Doubt) -> Item {
    let mut line = ReportLine::default().code(&doubt.id).text(" ");
    line.0.extend(wording::question(doubt).0);
    let mut item = Item::from(line.text(format!(" {}", wording::meanwhile(doubt))));
    item.evidence = doubt.evidence.first().cloned();
    item
}

/// Lays out one question.
pub(in crate::report) fn of_doubt(doubt: &Doubt) -> Vec<ReportBlock> {
    vec![ReportBlock::List {
        caption: ReportLine::default(),
        items: vec![item(doubt)],
        aside: false,
    }]
}

impl ReportLayout {
    pub(super) fn review(&mut self, report: &ReviewReport) {
        let answer = |Answered { doubt, accept }: &Answered| {
            Item::from(wording::question(doubt).text(if *accept { " Yes." } else { " No." }))
        };
        let file = report.files.first().map_or("", |change| &change.file);
        self.list(
            ReportLine::new("Written to ").code(file),
            report.answered.iter().map(answer).collect(),
        );
        let caption = format!(
            "{}: {}, the most useful first",
            report.platform,
            count(report.doubts.len(), "open doubt")
        );
        self.list(ReportLine::new(caption), report.doubts.iter().map(item).collect());
        let render = |line: ReportLine| line.code("platspec render").text(" to update the spec.");
        let review = format!("platspec review {} --accept ID", report.platform);
        self.next(match (report.doubts.is_empty(), report.answered.is_empty()) {
            (true, true) => ReportLine::new(format!("{} has no open doubt.", report.platform)),
            (true, false) => render(ReportLine::new("No doubt is left. Next: run ")),
            (false, _) => render(
                ReportLine::new("Next: read each page, answer with ")
                    .code(review)
                    .text(" or ")
                    .code("--reject ID")
                    .text(", and run "),
            ),
        });
    }

    /// Says how many doubts are open, and how to answer them.
    pub(super) fn open_doubts(&mut self, platform: &str, doubts: &[Doubt]) {
        let line = match doubts.len() {
            0 => return,
            1 => ReportLine::new("1 doubt is open: platspec is unsure of some names. "),
            many => ReportLine::new(format!(
                "{many} doubts are open: platspec is unsure of some names. "
            )),
        };
        self.blocks.push(ReportBlock::Paragraph(
            line.code(format!("platspec review {platform}")).text(" asks about them."),
        ));
        let items = doubts.iter().take(DOUBTS_LISTED).map(item).collect();
        self.blocks.push(ReportBlock::Folded { caption: "The first doubts", items });
    }
}

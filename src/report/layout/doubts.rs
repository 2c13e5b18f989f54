//! The layout of doubts: in `review`, and as a count in other reports.

use super::{Block, Item, Layout};
use crate::model::doubt::Doubt;
use crate::outcome::{Answered, ReviewReport};
use crate::report::wording::{self, Line, count};

/// How many doubts a scan lists where it can fold them away.
const DOUBTS_LISTED: usize = 10;

fn item(doubt: &Doubt) -> Item {
    let mut line = Line::default().code(&doubt.id).text(" ");
    line.0.extend(wording::question(doubt).0);
    let mut item = Item::from(line.text(format!(" {}", wording::meanwhile(doubt))));
    item.evidence = doubt.evidence.first().cloned();
    item
}

/// Lays out one question.
pub(in crate::report) fn of_doubt(doubt: &Doubt) -> Vec<Block> {
    vec![Block::List { caption: Line::default(), items: vec![item(doubt)], aside: false }]
}

impl Layout {
    pub(super) fn review(&mut self, report: &ReviewReport) {
        let answer = |Answered { doubt, accept }: &Answered| {
            Item::from(wording::question(doubt).text(if *accept { " Yes." } else { " No." }))
        };
        let file = report.files.first().map_or("", |change| &change.file);
        self.list(
            Line::new("Written to ").code(file),
            report.answered.iter().map(answer).collect(),
        );
        let caption = format!(
            "{}: {}, the most useful first",
            report.platform,
            count(report.doubts.len(), "open doubt")
        );
        self.list(Line::new(caption), report.doubts.iter().map(item).collect());
        let render = |line: Line| line.code("platspec render").text(" to update the spec.");
        let review = format!("platspec review {} --accept ID", report.platform);
        self.next(match (report.doubts.is_empty(), report.answered.is_empty()) {
            (true, true) => Line::new(format!("{} has no open doubt.", report.platform)),
            (true, false) => render(Line::new("No doubt is left. Next: run ")),
            (false, _) => render(
                Line::new("Next: read each page, answer with ")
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
            1 => Line::new("1 doubt is open: platspec is unsure of some names. "),
            many => {
                Line::new(format!("{many} doubts are open: platspec is unsure of some names. "))
            }
        };
        self.blocks.push(Block::Paragraph(
            line.code(format!("platspec review {platform}")).text(" asks about them."),
        ));
        let items = doubts.iter().take(DOUBTS_LISTED).map(item).collect();
        self.blocks.push(Block::Folded { caption: "The first doubts", items });
    }
}

//! What a report says to a person, and in what order. The terminal and Markdown only dress it.

mod check;
mod compare;
mod doubts;
mod facts;
mod project;
mod scan;

use std::collections::BTreeMap;

pub(super) use self::doubts::of_doubt;
use super::Report;
use super::wording::{ReportLine, count, noun};
use crate::drift::ChangeKind;
use crate::fact::{Capability, Evidence};
use crate::finding::Finding;
use crate::outcome::{FileChange, PlatformScan};
use crate::verify::{Claim, Missing};

/// More places than this say the same again; JSON has them all.
pub(super) const EVIDENCE_SHOWN: usize = 2;

/// How a heading is to be taken.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tone {
    Good,
    Attention,
    Bad,
    Neutral,
}

/// An entry of a list, with what the docs say of it.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub change: Option<ChangeKind>,
    pub line: ReportLine,
    pub evidence: Option<Evidence>,
    /// The vendor's words, each under a label such as "before".
    pub words: Vec<(&'static str, String)>,
}

impl From<ReportLine> for Item {
    fn from(line: ReportLine) -> Self {
        Self { change: None, line, evidence: None, words: Vec::new() }
    }
}

/// One part of a report.
#[derive(Clone, Debug)]
pub(super) enum ReportBlock {
    Heading {
        tone: Tone,
        title: String,
        detail: ReportLine,
    },
    Paragraph(ReportLine),
    /// A list under its caption. An aside has no bearing on the exit code.
    List {
        caption: ReportLine,
        items: Vec<Item>,
        aside: bool,
    },
    /// A list that is too long to show, and so is only for a format that can fold it away.
    Folded {
        caption: &'static str,
        items: Vec<Item>,
    },
    Finding(Finding),
    /// Rows under a header row. One column may hold names.
    Table {
        rows: Vec<Vec<String>>,
        code_column: Option<usize>,
    },
    Diff {
        file: String,
        diff: String,
    },
    /// The last line: how things stand, and what to do next.
    Next(ReportLine),
}

/// The blocks of a report, as they are added.
struct ReportLayout {
    blocks: Vec<ReportBlock>,
    verbose: bool,
}

/// Lays out a report.
pub(super) fn of(report: Report<'_>, verbose: bool) -> Vec<ReportBlock> {
    let mut layout = ReportLayout { blocks: Vec::new(), verbose };
    match report {
        Report::Scan(report) => layout.scan(report),
        Report::Facts(report) => layout.facts(report),
        Report::Explain(report) => layout.explain(report),
        Report::Review(report) => layout.review(report),
        Report::Verify(report) => layout.verify(report),
        Report::Check(report) => layout.check(report),
        Report::Render(report) => layout.render(report),
        Report::Status(report) => layout.status(report),
        Report::Compare(report) => layout.compare(report),
        Report::Propose(proposal) => layout.proposal(proposal),
        Report::Init(report) => layout.init(report),
    }
    layout.blocks
}

/// Lays out one platform's scan without its files, which a pull request shows by itself.
pub(super) fn of_platform(scan: &PlatformScan) -> Vec<ReportBlock> {
    let mut layout = ReportLayout { blocks: Vec::new(), verbose: false };
    layout.platform(&PlatformScan { files: vec![], ..scan.clone() });
    layout.blocks
}

fn no_platform() -> ReportLine {
    let line = ReportLine::new("This project has no platform yet. Add one with ");
    line.code("platspec scan NAME --from URL --apply").text(".")
}

/// One item for each sort of fact, with its names.
fn by_sort<'a>(facts: impl IntoIterator<Item = (Capability, &'a str, &'a str)>) -> Vec<Item> {
    let mut sorts = BTreeMap::<_, Vec<_>>::new();
    for (capability, kind, name) in facts {
        sorts.entry((capability, kind)).or_default().push(name);
    }
    let item = |((capability, kind), names): (_, Vec<_>)| {
        ReportLine::new(format!("{}: ", count(names.len(), &noun(capability, kind))))
            .names(names)
            .into()
    };
    sorts.into_iter().map(item).collect()
}

impl ReportLayout {
    fn heading(&mut self, tone: Tone, title: String, detail: ReportLine) {
        self.blocks.push(ReportBlock::Heading { tone, title, detail });
    }

    fn list(&mut self, caption: ReportLine, items: Vec<Item>) {
        if !items.is_empty() {
            self.blocks.push(ReportBlock::List { caption, items, aside: false });
        }
    }

    fn aside(&mut self, caption: &str, items: Vec<Item>) {
        if !items.is_empty() {
            self.blocks.push(ReportBlock::List {
                caption: ReportLine::new(caption),
                items,
                aside: true,
            });
        }
    }

    fn findings<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>) {
        let mut findings = findings.into_iter().cloned().collect();
        if !self.verbose {
            check::fold_repeats(&mut findings);
        }
        self.blocks.extend(findings.into_iter().map(ReportBlock::Finding));
    }

    fn claims(&mut self, claims: &[Claim]) {
        self.blocks
            .extend(super::findings::of_claims(claims, self.verbose).map(ReportBlock::Finding));
    }

    fn missing(&mut self, caption: &str, missing: &[Missing]) {
        let platforms: std::collections::BTreeSet<_> =
            missing.iter().map(|it| &it.platform).collect();
        for platform in &platforms {
            let facts = missing.iter().filter(|fact| fact.platform == **platform);
            let facts = facts.map(|fact| (fact.capability, fact.kind.as_str(), &*fact.name));
            let whose = if platforms.len() > 1 { format!(" ({platform})") } else { String::new() };
            self.aside(&format!("{caption}{whose}"), by_sort(facts));
        }
    }

    /// Lists files, and then shows their diffs.
    fn files(&mut self, caption: &str, files: &[FileChange]) {
        let names = files.iter().map(|change| ReportLine::default().code(&change.file).into());
        self.aside(caption, names.collect());
        self.blocks.extend(files.iter().filter_map(|FileChange { file, diff }| {
            Some(ReportBlock::Diff { file: file.clone(), diff: diff.clone()? })
        }));
    }

    fn next(&mut self, line: ReportLine) {
        self.blocks.push(ReportBlock::Next(line));
    }
}

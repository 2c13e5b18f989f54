//! The layout of a scan.

use super::{Item, ReportBlock, ReportLayout, Tone, by_sort};
use crate::drift::{Change, ChangeKind, SectionChange};
use crate::finding::{Finding, Rule, Severity};
use crate::model::origin::SourceKind;
use crate::outcome::Proposal;
use crate::outcome::{Exit, Outcome, PlatformScan, ScanReport};
use crate::report::findings::{contradicted, errors};
use crate::report::wording::{self, ReportLine, count, is_rating};

/// The most sections of one page that are listed one by one.
const SECTIONS_LISTED: usize = 3;

/// More changes than this get a summary on top.
const CHANGES_AT_A_GLANCE: usize = 10;

impl ReportLayout {
    pub(super) fn scan(&mut self, report: &ScanReport) {
        let scanned = self.platforms(report);
        let applied = scanned.iter().any(|scan| scan.applied);
        let (specs, tables): (Vec<_>, Vec<_>) = (report.files.iter().cloned())
            .partition(|change| change.file.to_ascii_lowercase().ends_with("platform_spec.md"));
        let done = if applied { "written" } else { "that --apply would write" };
        self.files(&format!("Other platforms' specs {done}, for their parity"), &specs);
        self.files(&format!("Tables {done}"), &tables);
        self.next(next_step(report, &scanned));
    }

    pub(super) fn proposal(&mut self, proposal: &Proposal) {
        self.platforms(&proposal.scan);
        let delivered = [
            proposal.commit.as_ref().map(|commit| ReportLine::new("dates: commit ").code(commit)),
            proposal.pull_request.as_ref().map(|url| ReportLine::new("pull request: ").link(url)),
            proposal.issue.as_ref().map(|url| ReportLine::new("issue: ").link(url)),
        ];
        self.list(
            ReportLine::new("Delivered"),
            delivered.into_iter().flatten().map(Item::from).collect(),
        );
        self.next(match (proposal.exit(), &proposal.pull_request, &proposal.issue) {
            _ if proposal.scan.platforms.is_empty() => super::no_platform(),
            (Exit::Incomplete | Exit::Usage, ..) => {
                ReportLine::new("The job failed. Next: follow the help for each error above.")
            }
            (_, Some(_), _) => ReportLine::new("Next: review the pull request."),
            (_, None, Some(_)) => ReportLine::new("Next: mend the lines that the issue lists."),
            (_, None, None) => ReportLine::new("Nothing needs a person."),
        });
    }

    /// Lays out each platform, and gives those that were scanned.
    fn platforms<'a>(&mut self, report: &'a ScanReport) -> Vec<&'a PlatformScan> {
        let (skipped, scanned): (Vec<_>, Vec<_>) =
            report.platforms.iter().partition(|scan| scan.outcome == Outcome::Skipped);
        scanned.iter().for_each(|scan| self.platform(scan));
        self.aside("Skipped", skipped.iter().map(|scan| reason_to_skip(scan)).collect());
        self.findings(skipped.iter().flat_map(|scan| &scan.findings).filter(|f| !is_note(f)));
        self.findings(&report.findings);
        scanned
    }

    pub(super) fn platform(&mut self, scan: &PlatformScan) {
        let (first, rest): (Vec<_>, Vec<_>) =
            scan.findings.iter().partition(|finding| finding.rule == Rule::SourceChanged);
        let (tone, state) = headline(scan);
        self.heading(tone, format!("{}: {state}", scan.platform), source(scan));
        self.findings(first);
        if scan.since.is_some() || self.verbose {
            let is_long = scan.since.is_some() && scan.changes.len() > CHANGES_AT_A_GLANCE;
            if is_long {
                self.list(ReportLine::new("In short"), summary(&scan.changes));
            }
            let caption =
                if is_long { ReportLine::new("Each change") } else { ReportLine::default() };
            self.list(caption, scan.changes.iter().map(change).collect());
        } else {
            let facts = scan.changes.iter().filter(|change| !is_rating(change));
            let facts = facts.map(|change| (change.capability, &*change.kind, &*change.name));
            self.list(ReportLine::new("Found (--verbose adds the evidence)"), by_sort(facts));
            let items: Vec<_> = scan.changes.iter().map(change).collect();
            if !items.is_empty() {
                self.blocks.push(ReportBlock::Folded { caption: "The evidence for each", items });
            }
        }
        self.aside(
            "Read differently by platspec, and not changed by the vendor",
            scan.rule_changes.iter().map(change).collect(),
        );
        let caption = "Sections that changed (not drift, but worth a look)";
        let items = sections(&scan.sections, self.verbose);
        if scan.needs_review && scan.changes.is_empty() {
            self.list(ReportLine::new(caption), items);
        } else {
            self.aside(caption, items);
        }
        self.open_doubts(&scan.platform, &scan.doubts);
        self.claims(&scan.claims);
        self.findings(rest);
        if self.verbose {
            self.missing("Documented, and not named in the spec's own prose", &scan.missing);
        }
        self.files(if scan.applied { "Written" } else { "--apply would write" }, &scan.files);
        if scan.applied && !scan.stamped && contradicted(&scan.claims) > 0 {
            let line = ReportLine::default().code("last_doc_scan");
            self.blocks
                .push(ReportBlock::Paragraph(line.text(" stays as it is while a line is false.")));
        }
    }
}

fn is_note(finding: &Finding) -> bool {
    finding.severity == Severity::Note
}

fn reason_to_skip(scan: &PlatformScan) -> Item {
    let reasons = scan.findings.iter().filter(|finding| is_note(finding));
    let line = ReportLine::default().code(&scan.platform);
    reasons.fold(line, |line, reason| line.text(format!(": {}", reason.message))).into()
}

fn headline(scan: &PlatformScan) -> (Tone, String) {
    let (tone, state) = match (scan.outcome, scan.since) {
        (Outcome::Incomplete, _) => {
            (Tone::Bad, "incomplete, so nothing is judged or written".into())
        }
        (Outcome::Error, _) => (Tone::Bad, "stopped by an error".into()),
        (_, None) => {
            let facts = scan.changes.iter().filter(|change| !is_rating(change)).count();
            (Tone::Attention, format!("first scan, {}", count(facts, "fact")))
        }
        (Outcome::Drift, Some(since)) => (
            Tone::Attention,
            format!("drift, {} since {since}", count(scan.changes.len(), "change")),
        ),
        (Outcome::Contradicted, Some(since)) => (Tone::Bad, format!("no drift since {since}")),
        (_, Some(since)) if scan.needs_review => {
            (Tone::Attention, format!("no drift since {since}, but there is something to read"))
        }
        (Outcome::Clean | Outcome::Skipped, Some(since)) => {
            (Tone::Good, format!("clean, no drift since {since}"))
        }
    };
    match contradicted(&scan.claims) {
        0 => (tone, state),
        lines => (Tone::Bad, format!("{state}; {}", count(lines, "contradicted line"))),
    }
}

fn source(scan: &PlatformScan) -> ReportLine {
    let Some(origin) = scan.source.as_ref().filter(|_| scan.pages > 0) else {
        return ReportLine::default();
    };
    let line = ReportLine::new(format!("Read {} from ", count(scan.pages, "page")));
    match (&origin.url, origin.kind) {
        (Some(url), SourceKind::Site) => line.link(url),
        (_, kind) => line.text(format!("a {}", kind.as_str().replace('_', " "))),
    }
}

/// The names of what was removed, changed and added, by sort.
fn summary(changes: &[Change]) -> Vec<Item> {
    let of = |kind: ChangeKind| {
        let own = changes.iter().filter(|own| own.change == kind);
        let sorts = by_sort(own.map(|own| (own.capability, &*own.kind, &*own.name)));
        sorts.into_iter().map(move |item| Item { change: Some(kind), ..item })
    };
    [ChangeKind::Removed, ChangeKind::Changed, ChangeKind::Added].into_iter().flat_map(of).collect()
}

fn change(change: &Change) -> Item {
    let evidence = change.evidence.first().cloned();
    Item { change: Some(change.change), evidence, ..wording::change(change).into() }
}

/// One item a section, with its words before and after. Where many sections of a page changed, the
/// quoted ones come first, and the rest share one item.
fn sections(all: &[SectionChange], verbose: bool) -> Vec<Item> {
    fn page(section: &SectionChange) -> &str {
        section.url.split('#').next().unwrap_or_default()
    }
    let with_terms = |line: ReportLine, sections: &[&SectionChange]| {
        let terms: Vec<_> = sections.iter().flat_map(|section| &section.new_terms).collect();
        match terms.is_empty() {
            true => line,
            false => line.text(" has new terms: ").names(terms.into_iter().map(String::as_str)),
        }
    };
    let mut items = Vec::new();
    for sections in all.chunk_by(|a, b| page(a) == page(b)) {
        let mut sections: Vec<_> = sections.iter().collect();
        sections.sort_by_key(|section| !section.quoted);
        let quoted = sections.iter().filter(|section| section.quoted).count();
        let listed = if verbose { sections.len() } else { quoted.max(SECTIONS_LISTED) };
        let (listed, rest) = sections.split_at(listed.min(sections.len()));
        items.extend(listed.iter().map(|section| {
            let line = ReportLine::default().link(&section.url);
            let line = if section.quoted { line.text(" (the spec rests on it)") } else { line };
            let words = wording::before_and_after(section);
            Item { change: Some(section.change), words, ..with_terms(line, &[section]).into() }
        }));
        if let [first, ..] = rest {
            let more = count(rest.len(), "more section");
            let line =
                ReportLine::default().link(page(first)).text(format!(" ({more}; see --verbose)"));
            items.push(Item { change: Some(ChangeKind::Changed), ..with_terms(line, rest).into() });
        }
    }
    items
}

fn next_step(report: &ScanReport, scanned: &[&PlatformScan]) -> ReportLine {
    if report.platforms.is_empty() {
        return super::no_platform();
    }
    let having = |test: &dyn Fn(&PlatformScan) -> bool| scanned.iter().filter(|s| test(s)).count();
    let failed = |scan: &PlatformScan| matches!(scan.outcome, Outcome::Incomplete | Outcome::Error);
    let unread = having(&failed);
    let unapplied = scanned.iter().filter(|scan| scan.outcome == Outcome::Drift && !scan.applied);
    let false_lines: usize = scanned.iter().map(|scan| contradicted(&scan.claims)).sum();
    let findings = scanned.iter().filter(|scan| !failed(scan)).flat_map(|scan| &scan.findings);
    let errors = errors(findings.chain(&report.findings));

    let mut steps = Vec::new();
    if unread > 0 {
        steps.push(format!("follow the help for the {} not judged", count(unread, "platform")));
    }
    if false_lines > 0 {
        steps.push(format!("mend the {}", count(false_lines, "contradicted line")));
    }
    if errors > 0 {
        steps.push(format!("settle the {} above", count(errors, "error")));
    }
    ReportLine::new(if !steps.is_empty() {
        format!("Next: {}, then scan again with --apply.", steps.join(", "))
    } else if unapplied.clone().count() > 0 {
        let names: Vec<_> = unapplied.map(|scan| &*scan.platform).collect();
        format!(
            "Nothing was written. Next: run the same command with --apply to update {}.",
            names.join(", ")
        )
    } else if scanned.is_empty() {
        "Nothing is due. To scan anyway, name a platform or add --all.".into()
    } else if having(&|scan| scan.applied) > 0 {
        "Applied. Next: read the changed files and commit them.".into()
    } else if having(&|scan| scan.needs_review) > 0 {
        "Nothing was written. Next: read the changed words, then add --apply to quote the new ones."
            .into()
    } else {
        "Nothing to mend. Add --apply to record today's date.".into()
    })
}

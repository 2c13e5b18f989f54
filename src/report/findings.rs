//! Any report as one flat list of findings, for the formats that know nothing else.

use std::collections::BTreeSet;

use super::Report;
use super::wording::{self, count};
use crate::drift::Change;
use crate::finding::{Finding, Rule, Severity};
use crate::model::doubt::Doubt;
use crate::outcome::Proposal;
use crate::outcome::{FileChange, PlatformScan};
use crate::snapshot::Snapshot;
use crate::verify::{Claim, Verdict};

/// A finding, and what it is about.
pub(super) struct FindingEntry<'a> {
    pub finding: Finding,
    pub platform: Option<&'a str>,
    /// The file to pin it to where it has no line of its own.
    pub file: Option<String>,
}

impl FindingEntry<'_> {
    /// The whole finding in words, one part a line.
    pub fn lines(&self) -> Vec<String> {
        let Finding { message, label, evidence, help, .. } = &self.finding;
        let platform = self.platform.map(|name| format!("{name}: ")).unwrap_or_default();
        let mut lines = vec![format!("{platform}{message}")];
        lines.extend(label.clone());
        for evidence in evidence {
            lines.push(format!("evidence: {}", evidence.url));
            lines.extend((!evidence.quote.is_empty()).then(|| format!("\"{}\"", evidence.quote)));
        }
        lines.extend(help.iter().map(|help| format!("help: {help}")));
        lines.iter().map(|line| super::plain(line)).collect()
    }
}

/// How many findings are errors.
pub(crate) fn errors<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> usize {
    findings.into_iter().filter(|finding| finding.severity == Severity::Error).count()
}

/// How many lines hold a contradicted claim.
pub(super) fn contradicted(claims: &[Claim]) -> usize {
    let claims = claims.iter().filter(|claim| claim.verdict == Verdict::Contradicted);
    claims.map(|claim| (&claim.location.file, claim.location.line)).collect::<BTreeSet<_>>().len()
}

/// The contradicted claims as findings; under `verbose`, the others too.
pub(super) fn of_claims(claims: &[Claim], verbose: bool) -> impl Iterator<Item = Finding> {
    claims.iter().filter_map(move |claim| {
        let (severity, rule) = match claim.verdict {
            Verdict::Contradicted => (Severity::Error, Rule::Contradicted),
            _ if !verbose => return None,
            Verdict::Confirmed => (Severity::Note, Rule::Confirmed),
            Verdict::NotFound => (Severity::Note, Rule::NotFound),
        };
        Some(Finding {
            label: Some(claim.label.clone()).filter(|label| !label.is_empty()),
            evidence: claim.evidence.clone(),
            ..Finding::new(severity, rule, &claim.message).at(claim.location.clone())
        })
    })
}

fn of_change(severity: Severity, rule: Rule, change: &Change) -> Finding {
    let message = format!("{} {}", change.change, wording::change(change));
    let evidence = change.evidence.iter().take(1).cloned().collect();
    Finding { evidence, ..Finding::new(severity, rule, message) }
}

fn of_doubt(doubt: &Doubt) -> Finding {
    let message = format!("{} {}", wording::question(doubt), wording::meanwhile(doubt));
    let help =
        format!("answer with `platspec review NAME --accept {0}` or `--reject {0}`", doubt.id);
    Finding {
        evidence: doubt.evidence.clone(),
        ..Finding::new(Severity::Note, Rule::Doubt, message).with_help(help)
    }
}

fn of_platform(scan: &PlatformScan, verbose: bool) -> impl Iterator<Item = FindingEntry<'_>> {
    // Drift fails a scan only while it is not applied.
    let severity = if scan.applied { Severity::Note } else { Severity::Error };
    let mut findings = scan.findings.clone();
    if scan.since.is_some() || verbose {
        findings.extend(scan.changes.iter().map(|change| of_change(severity, Rule::Drift, change)));
    } else if !scan.changes.is_empty() {
        let facts = scan.changes.iter().filter(|change| !wording::is_rating(change)).count();
        let message = format!("the first scan found {}", count(facts, "fact"));
        findings.push(Finding::new(severity, Rule::Drift, message));
    }
    findings.extend(of_claims(&scan.claims, verbose));
    findings.extend(scan.doubts.iter().map(of_doubt));
    findings
        .extend(scan.rule_changes.iter().map(|c| of_change(Severity::Note, Rule::RuleChange, c)));
    findings.extend(scan.sections.iter().map(|section| {
        let message = format!("{} section {}", section.change, section.url);
        let terms = Some(section.new_terms.join(", ")).filter(|terms| !terms.is_empty());
        let words = wording::before_and_after(section).into_iter();
        let words = words.map(|(label, words)| format!("{label}: \"{words}\""));
        let parts: Vec<_> = words.chain(terms.map(|terms| format!("new terms: {terms}"))).collect();
        let label = Some(parts.join("; ")).filter(|label| !label.is_empty());
        let severity = if section.quoted { Severity::Warning } else { Severity::Note };
        Finding { label, ..Finding::new(severity, Rule::SectionChanged, message) }
    }));
    findings.into_iter().map(|finding| about(&scan.platform, finding))
}

fn about(platform: &str, finding: Finding) -> FindingEntry<'_> {
    let file = Some(Snapshot::file(platform));
    FindingEntry { finding, platform: Some(platform), file }
}

fn general<'a>(finding: Finding) -> FindingEntry<'a> {
    FindingEntry { finding, platform: None, file: None }
}

fn out_of_date<'a>(change: &FileChange) -> FindingEntry<'a> {
    let message = format!("{} differs from what its snapshots give", change.file);
    let finding = Finding::new(Severity::Error, Rule::OutOfDate, message);
    FindingEntry {
        file: Some(change.file.clone()),
        ..general(finding.with_help("run `platspec render`"))
    }
}

/// Every finding of a report, in the order of the text format.
pub(super) fn of(report: Report<'_>, verbose: bool) -> Vec<FindingEntry<'_>> {
    let (mut entries, rest): (Vec<_>, &[Finding]) = match report {
        Report::Scan(report) | Report::Propose(Proposal { scan: report, .. }) => {
            let platforms = report.platforms.iter().flat_map(|scan| of_platform(scan, verbose));
            (platforms.collect(), &report.findings)
        }
        Report::Facts(report) => {
            (report.findings.iter().map(|f| about(&report.platform, f.clone())).collect(), &[])
        }
        Report::Review(report) => (
            report.doubts.iter().map(|doubt| about(&report.platform, of_doubt(doubt))).collect(),
            &[],
        ),
        Report::Explain(_) | Report::Compare(_) => (vec![], &[]),
        Report::Verify(report) => {
            (of_claims(&report.claims, verbose).map(general).collect(), &report.findings)
        }
        Report::Render(report) if report.applied => (vec![], &report.findings),
        Report::Render(report) => {
            (report.files.iter().map(out_of_date).collect(), &report.findings)
        }
        Report::Check(report) => (vec![], &report.findings),
        Report::Status(report) => (vec![], &report.findings),
        Report::Init(report) => (vec![], &report.findings),
    };
    entries.extend(rest.iter().cloned().map(general));
    entries
}

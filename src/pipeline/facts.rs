//! `facts`: what a platform's docs state, from its snapshot or from the docs themselves.

use super::{Docs, source};
use crate::crawl::Plan;
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{ExplainReport, FactsReport};
use crate::page::{self, Page};
use crate::project::platform::Platform;
use crate::project::{Project, Selector};
use crate::snapshot::Snapshot;
use crate::snapshot::memory::Memory;
use crate::time::Date;

impl Project {
    /// A platform's facts. Each of `required` that is not in force is a finding.
    pub fn facts(
        &self,
        name: &str,
        docs: &Docs,
        required: &[Selector],
        today: Date,
    ) -> Result<FactsReport> {
        let platform = self.platform(name)?;
        let (date, source, extracted) = if docs.from.is_some() {
            let plan = docs.plan(self, &platform)?;
            (today, source::origin(&plan), docs.read(self, &platform, &plan)?.edition)
        } else {
            let snapshot =
                platform.snapshot.clone().ok_or_else(|| Snapshot::lacking(&platform.name))?;
            (snapshot.date, snapshot.source, snapshot.edition)
        };
        let edition = platform.settings.corrected(extracted.clone());
        let mut findings = remarks(&platform, &extracted, &edition);
        findings.extend(required.iter().filter(|named| !edition.holds(named)).map(|named| {
            let fact = edition.facts.iter().find(|fact| named.is_stated_by(fact));
            let state = fact.map_or("not documented", |fact| fact.status.as_str());
            let finding = Finding::new(
                Severity::Error,
                Rule::Required,
                format!("`{named}` is required, but is {state}"),
            );
            Finding {
                evidence: fact.map(|fact| fact.evidence.clone()).unwrap_or_default(),
                ..finding
            }
        }));
        let Edition { ratings: rating_details, facts, notes, doubts } = edition;
        let ratings =
            rating_details.iter().map(|(&capability, rating)| (capability, rating.level)).collect();
        Ok(FactsReport {
            platform: platform.name,
            date,
            source,
            ratings,
            rating_details,
            facts,
            notes,
            doubts,
            findings,
        })
    }

    /// Where a term occurs in the stored pages or in `docs`, and why it was taken or left.
    pub fn explain(&self, name: &str, docs: &Docs, term: &str) -> Result<ExplainReport> {
        let platform = self.platform(name)?;
        let (pages, abridged) = if docs.from.is_some() {
            let plan = Plan { keep_term: Some(term.to_owned()), ..docs.plan(self, &platform)? };
            (docs.read(self, &platform, &plan)?.pages, false)
        } else {
            let memory = Memory::load(&self.store, &platform.name)?;
            (
                memory.pages(&self.store, &platform.name)?,
                memory.outlines.iter().any(|own| own.abridged),
            )
        };
        if pages.is_empty() {
            return Err(Error::Usage(format!(
                "{} has no stored pages to look in: give --from",
                platform.name
            )));
        }
        let parse = |page: Page| {
            page::parse(&page.body, page.format, self.settings.crawl.max_nesting)
                .ok()
                .map(|document| (page, document))
        };
        let pages: Vec<_> = pages.into_iter().filter_map(parse).collect();
        let occurrences = source::extractor(&platform).explain(term, &pages);
        Ok(ExplainReport { platform: platform.name, term: term.to_owned(), occurrences, abridged })
    }
}

/// One warning for the unconfirmed facts of each sort.
fn unconfirmed(edition: &Edition) -> Vec<Finding> {
    let facts: Vec<_> = edition.unconfirmed().collect();
    let finding = |facts: &[&Fact]| {
        let names: Vec<_> = facts.iter().map(|fact| format!("`{}`", fact.name)).collect();
        let message = format!(
            "{} {} stays unconfirmed: platspec no longer finds it, and the docs have not dropped it",
            facts[0].noun(),
            names.join(", ")
        );
        let evidence = facts.iter().filter_map(|fact| fact.evidence.first().cloned()).collect();
        let help = "read the page, and answer with `platspec review NAME`";
        Finding {
            evidence,
            ..Finding::new(Severity::Warning, Rule::Unconfirmed, message).with_help(help)
        }
    };
    facts.chunk_by(|a, b| (a.capability, a.kind) == (b.capability, b.kind)).map(finding).collect()
}

/// Corrections that no longer apply, unconfirmed facts, and capabilities that have a page and yet
/// gave no fact.
pub(super) fn remarks(
    platform: &Platform,
    extracted: &Edition,
    corrected: &Edition,
) -> Vec<Finding> {
    let gaps = corrected.gaps().map(|(capability, evidence)| {
        let finding = Finding::new(Severity::Note, Rule::NoFacts, format!("the docs describe {capability}, but gave no fact on it"));
        let help = "`platspec facts NAME --explain TERM` says why a term was left, and `add` in platspec.toml adds it";
        Finding { evidence: vec![evidence.clone()], ..finding.with_help(help) }
    });
    platform
        .settings
        .stale_corrections(extracted)
        .into_iter()
        .chain(unconfirmed(corrected))
        .chain(gaps)
        .collect()
}

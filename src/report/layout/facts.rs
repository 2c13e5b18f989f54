//! The layouts of `facts`, `facts --explain` and `verify`.

use super::{Item, ReportLayout, Tone};
use crate::fact::{Attribute, Capability, Evidence, Fact, Status};
use crate::outcome::{ExplainReport, FactsReport, VerifyReport};
use crate::report::findings::{contradicted, errors};
use crate::report::wording::{ReportLine, count, noun};
use crate::verify::Verdict;

impl ReportLayout {
    pub(super) fn facts(&mut self, report: &FactsReport) {
        // A failed `--require` is all that its caller asked about.
        if errors(&report.findings) > 0 && !self.verbose {
            self.findings(&report.findings);
            let line = ReportLine::new("Next: see what the docs do state with ");
            return self.next(line.code(format!("platspec facts {}", report.platform)).text("."));
        }
        for &capability in Capability::ALL {
            let facts = report.facts.iter().filter(|fact| fact.capability == capability);
            let mut items: Vec<Item> = facts.map(fact).collect();
            if let Some(rating) = report.rating_details.get(&capability) {
                let title = format!("{capability}: {} {}", rating.level.symbol(), rating.level);
                self.heading(Tone::Neutral, title, ReportLine::default());
                let mut grounds: Vec<_> = rating.reasons.iter().map(|r| r.describe()).collect();
                grounds.extend(rating.surfaces.iter().map(String::as_str));
                if !grounds.is_empty() {
                    let evidence = rating.evidence.first().cloned();
                    items
                        .insert(0, Item { evidence, ..ReportLine::new(grounds.join("; ")).into() });
                }
            } else if !items.is_empty() {
                self.heading(Tone::Neutral, capability.to_string(), ReportLine::default());
            }
            if self.verbose {
                let notes = report.notes.iter().filter(|note| note.capability == capability);
                items.extend(notes.map(|note| Item {
                    evidence: Some(note.evidence.clone()),
                    ..ReportLine::new(format!("note: {}", note.role)).into()
                }));
            }
            self.list(ReportLine::default(), items);
        }
        self.open_doubts(&report.platform, &report.doubts);
        self.findings(&report.findings);
        let (platform, facts) = (&report.platform, count(report.facts.len(), "fact"));
        self.next(ReportLine::new(format!(
            "{platform}: {facts}, as documented on {}. --explain TERM says why a term was taken or left.",
            report.date
        )));
    }

    pub(super) fn explain(&mut self, report: &ExplainReport) {
        for (taken, caption) in [(true, "Taken"), (false, "Left")] {
            let places = report.occurrences.iter().filter(|place| place.taken == taken);
            let items = places.flat_map(|place| {
                let (url, quote) = (place.url.clone(), place.quote.clone());
                let evidence = Some(Evidence { url, quote, ..Evidence::default() });
                let signals = place.signals.iter().map(|signal| {
                    let weight = ReportLine::new(format!("{:+} ", signal.weight));
                    weight.code(signal.name).text(format!(" {}", signal.reason)).into()
                });
                [Item { evidence, ..ReportLine::new(&place.reason).into() }]
                    .into_iter()
                    .chain(signals)
            });
            self.list(ReportLine::new(caption), items.collect());
        }
        let platform = &report.platform;
        let line = ReportLine::default().code(&report.term).text(match report.occurrences.len() {
            0 => format!(" does not occur in the pages of {platform} that were read."),
            places => format!(" occurs in {} in the docs of {platform}.", count(places, "place")),
        });
        let line = match report.abridged {
            true => line
                .text(" The snapshot has only a part of the text, so places and scores can differ with ")
                .code("--from")
                .text("."),
            false => line,
        };
        self.next(
            line.text(" One line in ").code("platspec.toml").text(" adds or ignores a fact."),
        );
    }

    pub(super) fn verify(&mut self, report: &VerifyReport) {
        self.claims(&report.claims);
        self.findings(&report.findings);
        let missing = if self.verbose { &report.missing } else { &report.missing_in_specs };
        self.missing("Documented, and never named here", missing);
        let with = |verdict| report.claims.iter().filter(|claim| claim.verdict == verdict).count();
        let step = match contradicted(&report.claims) {
            0 if self.verbose || report.claims.is_empty() => "Nothing to mend.".into(),
            0 => "Nothing to mend; --verbose shows every claim.".into(),
            lines => format!("Next: mend the {} from the evidence.", count(lines, "line")),
        };
        self.next(ReportLine::new(format!(
            "{}: {} confirmed, {} contradicted, {} not found. {step}",
            count(report.claims.len(), "claim"),
            with(Verdict::Confirmed),
            with(Verdict::Contradicted),
            with(Verdict::NotFound),
        )));
    }
}

fn fact(fact: &Fact) -> Item {
    let known = &fact.attributes;
    let attribute = |&attribute: &Attribute| match (attribute, known.shown(attribute)) {
        (Attribute::Required, _) => {
            known.required.map(|required| if required { "required" } else { "optional" }.into())
        }
        (_, value) if value.is_empty() => None,
        (Attribute::Type | Attribute::Surfaces, value) => Some(value),
        (Attribute::Order, step) => Some(format!("lookup step {step}")),
        (_, value) => Some(format!("{} {value}", attribute.as_str().replace('_', " "))),
    };
    let remarks = [(fact.status != Status::Current).then(|| fact.status.to_string())]
        .into_iter()
        .chain(Attribute::ALL.iter().map(attribute))
        .chain([
            fact.by_maintainer.then(|| "added by the maintainer".into()),
            fact.unconfirmed.then(|| "unconfirmed".into()),
        ]);
    let remarks: Vec<String> = remarks.flatten().collect();
    let mut line =
        ReportLine::new(noun(fact.capability, fact.kind.as_str())).text(" ").code(&fact.name);
    if !remarks.is_empty() {
        line = line.text(format!(" ({})", remarks.join("; ")));
    }
    Item { evidence: fact.evidence.first().cloned(), ..line.into() }
}

//! Checks the statements of a hand-written document against an edition's facts.
//!
//! The reader walks the document, the grammar finds what each sentence says, and the judge asks the
//! facts. Each statement becomes one claim, with the verdict that matters most.

mod assertion;
mod grammar;
mod judge;
mod lines;
mod link;
mod missing;
mod reader;
mod settle;
mod token;
mod tokenizer;
mod waiver;
mod word;

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::crawl::LinkFate;
use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Kind, named};
use crate::finding::{Finding, Location};
use crate::language::place::Place;
use crate::page::{self, Format};
use crate::spec::{self, Spec, Unreadable};
use judge::{Judge, Ruling};
use lines::Lines;
use tokenizer::Tokenizer;
use waiver::Waivers;

/// Each finding carries a copy of its line, so one endless line must not get endless findings.
const MOST_ON_A_LINE: usize = 32;

named! {
    /// What the docs make of a claim.
    Verdict {
        /// They say the same.
        Confirmed = "confirmed",
        /// They say otherwise.
        Contradicted = "contradicted",
        /// They do not touch it.
        NotFound = "not_found",
    }
}

/// One statement that facts can settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    /// Where it stands.
    #[serde(flatten)]
    pub location: Location,
    /// What the docs make of it.
    pub verdict: Verdict,
    /// The verdict in one line, as in "SessionStart is not the only hook event".
    pub message: String,
    /// A few words to show under the place, as in "the docs list 7 events".
    pub label: String,
    /// What the docs say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
}

/// A documented fact that the document never names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Missing {
    /// What it is about.
    pub capability: Capability,
    /// What sort of thing it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
}

/// The result of checking one document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Verification {
    /// Every claim, in reading order. Waived contradictions are left out.
    pub claims: Vec<Claim>,
    /// The facts that it never names.
    pub missing: Vec<Missing>,
    /// Warnings: dead and moved links, and waivers that waive nothing.
    pub findings: Vec<Finding>,
}

/// The platform that a document is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The platform's name, display name and aliases.
    pub names: &'a [String],
    /// The names of the other platforms that the project and the profiles know.
    pub others: &'a [String],
    /// What its docs state.
    pub edition: &'a Edition,
    /// What became of the links that [`cited_links`] gave.
    pub links: &'a BTreeMap<String, LinkFate>,
    /// During a scan, the last edition (empty on a first scan): a summary cell that is ❓ or
    /// equals its rating is about to follow the docs, and so is no claim.
    pub renewing: Option<&'a Edition>,
}

/// The http(s) links in the hand-written part of a document, sorted.
pub fn cited_links(text: &str) -> Vec<String> {
    let written = blank(text, spec::generated(text).unwrap_or_default());
    let mut links: Vec<String> =
        link::links(&written).into_iter().map(|link| written[link].to_owned()).collect();
    links.sort();
    links.dedup();
    links
}

/// Checks a document. `file` is its name in findings, and its extension tells text from Markdown.
pub fn verify(file: &str, text: &str, subject: Subject<'_>) -> Result<Verification, Unreadable> {
    let written = blank(text, spec::generated(text)?);
    let plain = file.to_ascii_lowercase().ends_with(".txt");
    let format = if plain { Format::Text } else { Format::Markdown };
    let document =
        page::parse(&written, format, page::MAX_NESTING).map_err(|error| Unreadable {
            line: 1,
            message: format!("the document is {error}; flatten its lists and quotes"),
        })?;
    let reading = reader::read(&document, &written, &Tokenizer::new(subject));
    let lines = Lines::new(file, text);
    let mut waivers = Waivers::new(&written, &lines, &reading);

    let following = following_cells(text, subject.renewing);
    let mut rulings = Vec::new();
    for statement in &reading.statements {
        let ruled = statement.assertions.iter().filter(|assertion| {
            !following.iter().any(|cell| cell.contains(&assertion.range.start))
        });
        let ruled = ruled.filter_map(|assertion| {
            Some((assertion.range.clone(), Judge(subject.edition).rule(assertion)?))
        });
        rulings.extend(ruled.min_by_key(|(_, ruling)| ruling.rank()).filter(|(_, ruling)| {
            ruling.verdict != Verdict::Contradicted || !waivers.waive(lines.span(&statement.range))
        }));
    }
    rulings.sort_by_key(|(_, ruling)| ruling.rank());

    let mut warnings = Vec::new();
    for link in link::links(&written) {
        let url = &written[link.clone()];
        // A link that was not looked at this time may be what a waiver is for.
        let warning = subject.links.get(url).map(|fate| link::warning(url, fate));
        if warning != Some(None) && !waivers.waive(lines.span(&link)) {
            warnings.extend(warning.flatten().map(|warning| (link, warning)));
        }
    }
    warnings.extend(waivers.warnings());

    let mentions = reading
        .statements
        .iter()
        .flat_map(|statement| &statement.assertions)
        .flat_map(|assertion| &assertion.about);
    let places: Vec<Place> = mentions.filter_map(|mention| Place::parse(&mention.name)).collect();
    let claim = |(location, Ruling { verdict, message, label, evidence })| Claim {
        location,
        verdict,
        message,
        label,
        evidence,
    };
    Ok(Verification {
        claims: locate(rulings, &lines).map(claim).collect(),
        missing: missing::missing(text, subject.edition, &places),
        findings: locate(warnings, &lines)
            .map(|(location, warning)| warning.at(location))
            .collect(),
    })
}

/// The text with line ends in place of these parts, so that the rest keeps its offsets.
fn blank(text: &str, parts: Vec<Range<usize>>) -> String {
    let mut text = text.to_owned();
    for part in parts {
        text.replace_range(part.clone(), &"\n".repeat(part.len()));
    }
    text
}

/// The bytes of the summary cells that a scan is about to bring in line with the docs.
fn following_cells(text: &str, last: Option<&Edition>) -> Vec<Range<usize>> {
    let Some((last, spec)) = last.and_then(|last| Some((last, Spec::parse(text.to_owned()).ok()?)))
    else {
        return Vec::new();
    };
    let cells = spec.summary().into_iter();
    cells
        .filter(|(capability, level, _)| last.level(*capability) == *level)
        .map(|(.., cell)| cell)
        .collect()
}

/// Gives each item its place, in reading order. On a crowded line the first items given are kept.
fn locate<'a, T: 'a>(
    mut items: Vec<(Range<usize>, T)>,
    lines: &'a Lines<'_>,
) -> impl Iterator<Item = (Location, T)> + 'a {
    let mut counts = BTreeMap::<usize, usize>::new();
    items.retain(|(range, _)| {
        let count = counts.entry(lines.number(range.start)).or_default();
        *count += 1;
        *count <= MOST_ON_A_LINE
    });
    items.sort_by_key(|(range, _)| range.start);
    items.into_iter().map(|(range, item)| (lines.location(&range), item))
}

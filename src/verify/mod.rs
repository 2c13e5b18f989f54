//! Checks the statements of a hand-written document against an edition's facts.
//!
//! The reader walks the document, the grammar finds what each sentence says, and the judge asks the
//! facts. Each statement becomes one claim, with the verdict that matters most, or
//! one for each of its lines that has a false part.

mod assertion;
mod grammar;
mod judge;
mod lines;
mod link;
mod missing;
mod nickname;
mod reader;
mod settle;
mod token;
mod tokenizer;
mod waiver;
mod word;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::edition::Edition;
use crate::finding::Finding;
pub use crate::model::claim::{Claim, Missing, Verdict};
use crate::model::link::LinkFate;
use crate::page::{self, Format};
use crate::spec::{self, Spec, Unreadable};
use judge::Judge;
use lines::Lines;
use tokenizer::Tokenizer;
use waiver::Waivers;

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

impl Verification {
    /// Adds another document's result. A fact that both leave out is listed once.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.claims.extend(other.claims);
        self.findings.extend(other.findings);
        self.missing.retain(|fact| !other.missing.contains(fact));
        self.missing.extend(other.missing);
    }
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

/// Reads the words of claims ahead of their first use.
pub(crate) fn prepare() {
    word::lexicon(&[], &[]);
}

/// Checks a document. `file` is its name in findings, and its extension tells text from Markdown.
pub fn verify(file: &str, text: &str, subject: Subject<'_>) -> Result<Verification, Unreadable> {
    // A lone carriage return ends a line too. Both are one byte, so every offset holds.
    let text =
        &text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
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
        let claimed = statement.assertions.iter().filter(|assertion| {
            !following.iter().any(|cell| cell.contains(&assertion.range.start))
        });
        let mut parts = Judge(subject.edition).weightiest(claimed);
        let mut shown = BTreeSet::new();
        parts.retain(|(range, ruling)| {
            shown.insert(*lines.span(range).start())
                && (ruling.verdict != Verdict::Contradicted
                    || !waivers.waive(lines.span(&statement.range)))
        });
        rulings.extend(parts);
    }
    rulings.sort_by_key(|(_, ruling)| ruling.rank());
    let mut warnings =
        link::warnings(&written, subject.links, |link| waivers.waive(lines.span(link)));
    warnings.extend(waivers.warnings());

    Ok(Verification {
        claims: lines.locate(rulings).map(|(location, ruling)| ruling.at(location)).collect(),
        missing: missing::missing(text, subject.edition, &reading.statements),
        findings: lines.locate(warnings).map(|(location, warning)| warning.at(location)).collect(),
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

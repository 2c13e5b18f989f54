//! Checks the statements of a hand-written document against an edition's facts.
//!
//! The walk hands each sentence to the reader in [`language`](crate::language), and the judge asks
//! the facts about what it says. A passage gives one claim for each of its false parts, or else one.

mod judge;
mod lines;
mod link;
mod missing;
mod products;
mod table;
mod waiver;
mod walk;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::drift::Outline;
use crate::edition::Edition;
use crate::fact::Capability;
use crate::finding::{Finding, Rule};
use crate::language::{Form, GRAMMAR, Product, Says, Statement, Vocabulary};
pub use crate::model::claim::{Claim, Missing, Verdict};
use crate::model::link::LinkFate;
use crate::page::{self, Format, Page};
use crate::rating::Level;
use crate::spec::{self, Spec, Unreadable};
use judge::{Judge, Judgement};
use lines::Lines;
use waiver::Waivers;
use walk::{Contents, ProsePassage};

/// The result of checking one document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Verification {
    /// Every claim, in reading order. Waived contradictions are left out.
    pub claims: Vec<Claim>,
    /// The facts that it never names.
    pub missing: Vec<Missing>,
    /// Warnings: dead and moved links, and waivers that waive nothing.
    pub findings: Vec<Finding>,
    /// How much of the document is about the platform.
    #[serde(skip)]
    pub coverage: Coverage,
}

/// How much of a document is about a platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// It never names the platform.
    #[default]
    Nothing,
    /// Only the sentences, rows and sections that name it.
    Parts,
    /// All that names no other product.
    Whole,
}

impl Verification {
    /// One document's results for several platforms, as one. A waiver that one of them uses is used.
    pub(crate) fn of_one_document(mut results: Vec<Self>) -> Self {
        if results.len() == 1 {
            return results.remove(0);
        }
        let mut all = Self::default();
        for finding in results.iter().flat_map(|result| &result.findings) {
            let in_each = results.iter().all(|result| result.findings.contains(finding));
            if !all.findings.contains(finding) && (in_each || finding.rule != Rule::UnusedWaiver) {
                all.findings.push(finding.clone());
            }
        }
        results.into_iter().for_each(|it| all.absorb(Self { findings: Vec::new(), ..it }));
        all.claims.sort_by_key(|claim| (claim.location.line, claim.location.column));
        all
    }

    /// Adds another document's result. A fact that both leave out is listed once.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.claims.extend(other.claims);
        self.findings.extend(other.findings);
        self.missing.retain(|fact| !other.missing.contains(fact));
        self.missing.extend(other.missing);
    }
}

/// How a document is known to be about a platform. A statement that names no agent counts only
/// where the document as a whole is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    /// It is the platform's spec, or its frontmatter says so.
    Declared,
    /// The user gave the platform, so it is, unless it names other agents.
    Given,
    /// Only the names in it tell.
    Unknown,
}

/// The platform that a document is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The platform's name, display name and aliases.
    pub names: &'a [String],
    /// The names of the other platforms that the project and the profiles know.
    pub others: &'a [String],
    /// The vendor's own nouns for capabilities.
    pub nouns: &'a BTreeMap<Capability, Vec<String>>,
    /// How the document is known to be about it.
    pub about: About,
    /// What its docs state.
    pub edition: &'a Edition,
    /// The pages that state it. A key or a path that they name is never called undocumented.
    pub pages: &'a [Page],
    /// The outlines of all its pages, whose terms stand in for text that is not stored.
    pub outlines: &'a [Outline],
    /// What became of the links that [`cited_links`] gave.
    pub links: &'a BTreeMap<String, LinkFate>,
    /// During a scan, the last edition (empty on a first scan): a summary cell that is ❓ or
    /// equals its rating is about to follow the docs, and so is no claim.
    pub renewing: Option<&'a Edition>,
}

impl Subject<'_> {
    /// Whether a path lies in a folder that is named after the platform.
    fn owns(&self, path: &str) -> bool {
        owner(path)
            .is_some_and(|owner| self.names.iter().any(|name| name.replace('-', "") == owner))
    }
}

/// The name of the hidden folder that a path lies in: `tool`, for `.tool/x` and `~/.config/tool/x`.
fn owner(path: &str) -> Option<&str> {
    let (folder, _) =
        path.trim_start_matches("~/").trim_start_matches(".config/").split_once('/')?;
    path.starts_with(['.', '~']).then(|| folder.trim_start_matches('.'))
}

/// The http(s) links in the hand-written part of a document, sorted.
pub fn cited_links(text: &str) -> Vec<String> {
    let written = blank(text, spec::generated(text).unwrap_or_default());
    let mut links: Vec<String> =
        page::cited_urls(&written).into_iter().map(|link| written[link].to_owned()).collect();
    links.sort();
    links.dedup();
    links
}

/// Reads the words of claims ahead of their first use.
pub(crate) fn prepare() {
    LazyLock::force(&GRAMMAR);
}

/// Checks a document. `file` is its name in findings, and its extension tells text from Markdown.
pub fn verify(file: &str, text: &str, subject: Subject<'_>) -> Result<Verification, Unreadable> {
    let text = &*page::with_line_feeds(text);
    let written = blank(text, spec::generated(text)?);
    let plain = file.to_ascii_lowercase().ends_with(".txt");
    let format = if plain { Format::Text } else { Format::Markdown };
    let document =
        page::parse(&written, format, page::MAX_NESTING).map_err(|error| Unreadable {
            line: 1,
            message: format!("the document is {error}; flatten its lists and quotes"),
        })?;
    let known = products::known_names(subject, &document, &written);
    let contents = walk::read(&document, &written, &known, &Vocabulary::with_nouns(subject.nouns));
    let lines = Lines::new(file, text);
    let mut waivers = Waivers::new(&written, &lines, &contents);

    let coverage = contents.coverage(subject.about);
    let following = following_cells(text, subject.renewing);
    let in_own_folder = |said: &Statement| {
        said.says == Says::Named && said.about.iter().all(|name| subject.owns(&name.name))
    };
    let counts = |said: &&Statement| {
        (said.product == Product::Own
            || said.product == Product::Unnamed
                && (coverage == Coverage::Whole || in_own_folder(said)))
            && !following.iter().any(|cell| cell.contains(&said.range.start))
    };
    let (judge, mut judged) = (Judge { edition: subject.edition, subject: &subject }, Vec::new());
    for passage in &contents.passages {
        let mut parts = judge_passage(passage, counts, judge, &contents);
        parts.retain(|(_, it)| {
            it.verdict != Verdict::Contradicted || !waivers.waive(lines.span(&passage.range))
        });
        judged.extend(parts);
    }
    judged.sort_by_key(|(_, it)| it.verdict != Verdict::Contradicted);
    let mut warnings =
        link::warnings(&written, subject.links, |link| waivers.waive(lines.span(link)));
    warnings.extend(waivers.warnings());

    let claim = |(location, Judgement { verdict, message, label, evidence })| Claim {
        location,
        platform: subject.names.first().cloned().unwrap_or_default(),
        verdict,
        message,
        label,
        evidence,
    };
    Ok(Verification {
        coverage,
        claims: lines.locate(judged).map(claim).collect(),
        missing: missing::missing(text, subject, &contents.passages),
        findings: lines.locate(warnings).map(|(location, warning)| warning.at(location)).collect(),
    })
}

/// Every false part of a passage, at its false words. With none, one verdict on all of it.
fn judge_passage<'p>(
    passage: &'p ProsePassage,
    counts: impl Fn(&&'p Statement) -> bool,
    judge: Judge<'_>,
    contents: &Contents,
) -> Vec<(Range<usize>, Judgement)> {
    let mut unchecked = passage.unread || !passage.statements.iter().all(|said| counts(&said));
    let mut parts = Vec::new();
    for said in passage.statements.iter().filter(counts) {
        for (name, judgement) in judge.parts(said) {
            let Some(mut judgement) = judgement else {
                unchecked = true;
                continue;
            };
            // A maintainer may know of a limit that the docs do not rate.
            if let Some(capability) = partly_supported(said)
                && judgement.verdict == Verdict::Contradicted
                && contents.explained.contains(&capability)
            {
                judgement = Judgement::silent(capability.as_str());
            }
            // A name is false by itself, and a capability with what is said of it.
            let is_name = said.about.len() > 1 || said.about[0].is_term();
            let name = name.filter(|name| is_name && said.range.contains(&name.start));
            parts.push((name.unwrap_or(said.range.clone()), judgement));
        }
    }
    let any = |verdict| parts.iter().position(|(_, it)| it.verdict == verdict);
    if any(Verdict::Contradicted).is_some() {
        parts.retain(|(_, it)| it.verdict == Verdict::Contradicted);
        parts.sort_by(|a, b| (a.0.start, &a.1.message).cmp(&(b.0.start, &b.1.message)));
        parts.dedup_by(|a, b| a.1.message == b.1.message && a.0.start < b.0.end);
        return parts;
    }
    let shown = any(Verdict::NotFound).or(any(Verdict::Confirmed));
    let Some((range, mut judgement)) = shown.map(|at| parts.swap_remove(at)) else { return parts };
    if judgement.verdict == Verdict::Confirmed && unchecked {
        judgement.verdict = Verdict::NotFound;
        judgement.message += ", and the docs' facts do not settle the rest";
    }
    vec![(range, judgement)]
}

/// The capability that a statement rates as partial.
fn partly_supported(said: &Statement) -> Option<Capability> {
    match (said.says, said.about.first()?.form) {
        (Says::Rated(Level::Partial) | Says::Marked(Level::Partial), Form::Whole(it)) => Some(it),
        _ => None,
    }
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

//! Checks the statements of a hand-written document against an edition's facts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::crawl::LinkFate;
use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Kind, named};
use crate::finding::{Finding, Location};
use crate::spec::Unreadable;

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

/// The http(s) links in the hand-written part of a document.
pub fn cited_links(_text: &str) -> Vec<String> {
    Vec::new()
}

/// Checks a document. `file` is its name in findings, and its extension tells text from Markdown.
pub fn verify(_file: &str, _text: &str, _subject: Subject<'_>) -> Result<Verification, Unreadable> {
    Ok(Verification::default())
}

//! What differs between two scans.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fact::{Capability, Evidence, named};
use super::time::Date;

named! {
    /// What happened to a fact.
    ChangeKind {
        /// It came into force.
        Added = "added",
        /// It left.
        Removed = "removed",
        /// One of its attributes differs.
        Changed = "changed",
    }
}

/// One attribute before and after. An empty side is undocumented.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// Which attribute, such as `required` or `level`.
    pub attribute: String,
    /// Its value in the last snapshot.
    pub before: String,
    /// Its value now.
    pub after: String,
}

/// A fact or a rating that differs from the last snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    /// What happened.
    pub change: ChangeKind,
    /// What it is about.
    pub capability: Capability,
    /// A fact's kind, or `rating`.
    pub kind: String,
    /// The fact's name; for a rating, the capability's.
    pub name: String,
    /// For `changed`, what differs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
    /// For a removed fact, the date of the scan that first found it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Date>,
    /// Where the docs say it; for `removed`, where they said it.
    pub evidence: Vec<Evidence>,
    /// The lines under `ships` that rely on what the docs said before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub used_by: Vec<ShippedLine>,
}

/// A line of a file that the project ships.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct ShippedLine {
    /// The file, from the project root, with forward slashes.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

/// A difference on a relevant page that extraction cannot name. Never drift.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SectionChange {
    /// What happened to the section.
    pub change: ChangeKind,
    /// A deep link to it, or the link to its page where that stands for all its sections.
    pub url: String,
    /// Code terms in it that are new on its page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub new_terms: Vec<String>,
    /// The words that it lost, shortened. Empty where no text is stored.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub before: String,
    /// The words that it gained, shortened.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub after: String,
    /// Whether the spec quotes it or rests on it, and such a sentence, a code term or a number differs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub quoted: bool,
}

impl SectionChange {
    /// A change with no words to show.
    pub fn new(change: ChangeKind, url: String) -> Self {
        let (before, after) = <_>::default();
        Self { change, url, new_terms: Vec::new(), before, after, quoted: false }
    }
}

//! What the docs make of the statements in a hand-written document.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fact::{Capability, Evidence, Kind, named};
use super::finding::Location;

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
    /// The platform whose docs it is checked against.
    #[serde(default)]
    pub platform: String,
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
    /// The platform whose docs state it.
    pub platform: String,
    /// What it is about.
    pub capability: Capability,
    /// What sort of thing it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
}

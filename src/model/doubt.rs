//! A doubt: a question for the maintainer about a group of names, and the answer to one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::fact::{Capability, Evidence, Kind};

/// Asks whether some names are facts of a kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Doubt {
    /// What `review --accept` and `--reject` call it. It stays the same from scan to scan.
    pub id: String,
    /// What the names would be about.
    pub capability: Capability,
    /// What sort of thing they would be.
    pub kind: Kind,
    /// The names. A fact's values or file types are each written `fact=value`.
    pub names: Vec<String>,
    /// Whether they count as facts until it is answered.
    pub taken: bool,
    /// The group that it asks about; absent for a lone name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupAddress>,
    /// Why platspec is unsure, in its own words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// Where the names stand.
    pub evidence: Vec<Evidence>,
}

/// Where a group of names stands.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct GroupAddress {
    /// The page's path under the docs root, without extension.
    pub page: String,
    /// The section's anchor; empty for the introduction.
    pub section: String,
}

impl Doubt {
    /// A doubt that is not taken and gives no reason. Without a `group`, it is on one name.
    pub fn new(
        capability: Capability,
        kind: Kind,
        group: Option<GroupAddress>,
        names: Vec<String>,
        evidence: Evidence,
    ) -> Self {
        let subject = match &group {
            Some(GroupAddress { page, section }) => format!("{page}#{section}"),
            None => names.join(" "),
        };
        let id = digest(format!("{capability} {kind} {subject}").as_bytes())[..6].to_owned();
        let (reason, evidence) = (String::new(), vec![evidence]);
        Self { id, capability, kind, names, taken: false, group, reason, evidence }
    }

    /// The fact whose values or file types it asks about, if it is not on names.
    pub fn owner(&self) -> Option<&str> {
        Some(self.names.first()?.split_once('=')?.0)
    }
}

/// The maintainer's word on a group. It holds for names that join the group later.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "WrittenAnswer")]
pub struct Answer {
    /// Where the group stands.
    pub group: GroupAddress,
    /// What its names would be about.
    pub capability: Capability,
    /// What sort of thing they would be.
    pub kind: Kind,
    /// Whether they are.
    pub accept: bool,
}

impl Answer {
    /// Whether it is the answer to a doubt.
    pub fn settles(&self, doubt: &Doubt) -> bool {
        (Some(&self.group), self.capability, self.kind)
            == (doubt.group.as_ref(), doubt.capability, doubt.kind)
    }
}

/// An answer in `platspec.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAnswer {
    page: String,
    #[serde(default)]
    section: String,
    capability: Capability,
    kind: Kind,
    accept: bool,
}

impl From<WrittenAnswer> for Answer {
    fn from(WrittenAnswer { page, section, capability, kind, accept }: WrittenAnswer) -> Self {
        Self { group: GroupAddress { page, section }, capability, kind, accept }
    }
}

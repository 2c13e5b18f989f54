//! The one-line way to name a fact.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::fact::{Capability, Fact, Kind};
use super::place::Place;

/// Names a fact: `hook_event:Stop`, `field:agents:model`, or `path:.tool/skills` for any capability.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Selector {
    pub(crate) kind: Kind,
    pub(crate) capability: Option<Capability>,
    pub(crate) name: String,
}

impl Selector {
    /// Names exactly one fact.
    pub(crate) fn new(capability: Capability, kind: Kind, name: &str) -> Self {
        Self { kind, capability: Some(capability), name: name.to_owned() }
    }

    /// Whether it names this fact.
    pub fn matches(&self, fact: &Fact) -> bool {
        fact.kind == self.kind
            && fact.name == self.name
            && self.capability.is_none_or(|own| own == fact.capability)
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = || {
            format!(
                "`{text}` names no fact: write KIND:NAME, as in hook_event:Stop, or KIND:CAPABILITY:NAME, as in field:agents:model"
            )
        };
        let (kind, rest) =
            text.split_once(':').filter(|(_, rest)| !rest.trim().is_empty()).ok_or_else(form)?;
        let kind: Kind = kind.trim().parse()?;
        let stated = rest
            .split_once(':')
            .and_then(|(capability, name)| Some((capability.trim().parse().ok()?, name)));
        let (capability, name) = match (kind.row().capability, stated) {
            (None, Some((capability, name))) => (Some(capability), name),
            (own, _) => (own, rest),
        };
        let path = Place::parse(name).filter(|_| kind == Kind::Path);
        Ok(Self {
            kind,
            capability,
            name: path.map_or_else(|| name.trim().to_owned(), |place| place.path),
        })
    }
}

impl TryFrom<String> for Selector {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.capability.filter(|_| self.kind.row().capability.is_none()) {
            Some(capability) => write!(f, "{}:{capability}:{}", self.kind, self.name),
            None => write!(f, "{}:{}", self.kind, self.name),
        }
    }
}

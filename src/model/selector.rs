//! The one-line way to name a fact.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::doubt::Doubt;
use super::fact::{Attribute, Capability, Fact, Kind};
use super::place::Place;

/// Names a fact: `hook_event:Stop`, `field:agents:model`, or `path:.tool/skills` for any capability.
/// After `=` it names one of the fact's values, or of a folder's file types: `field:agents:mode=all`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Selector {
    pub(crate) kind: Kind,
    pub(crate) capability: Option<Capability>,
    pub(crate) name: String,
    pub(crate) value: Option<String>,
}

impl Selector {
    /// Names exactly one fact.
    pub(crate) fn new(capability: Capability, kind: Kind, name: &str) -> Self {
        Self { kind, capability: Some(capability), name: name.to_owned(), value: None }
    }

    /// Whether it names this fact as a whole.
    pub fn matches(&self, fact: &Fact) -> bool {
        self.value.is_none() && self.is_about(fact)
    }

    /// Whether it names this fact, or a value or a file type that the fact has.
    pub fn is_stated_by(&self, fact: &Fact) -> bool {
        let has = |value| {
            fact.attributes.values.contains(value) || fact.attributes.file_types.contains(value)
        };
        self.is_about(fact) && self.value.as_ref().is_none_or(has)
    }

    /// Whether it names one of a doubt's names or values.
    pub(crate) fn settles(&self, doubt: &Doubt, asked: &str) -> bool {
        let own = self.value.as_ref().map(|value| format!("{}={value}", self.name));
        self.kind == doubt.kind
            && self.capability.is_none_or(|own| own == doubt.capability)
            && own.as_ref().unwrap_or(&self.name) == asked
    }

    /// Whether it names this fact, whatever its values.
    pub(crate) fn is_about(&self, fact: &Fact) -> bool {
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
        let (rest, value) = match rest.split_once('=') {
            Some((rest, value)) => (rest, Some(checked_value(kind, value)?)),
            None => (rest, None),
        };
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
            value,
            name: path.map_or_else(|| name.trim().to_owned(), |place| place.path),
        })
    }
}

/// A value as facts of a kind hold it. A file type can be written `mdc`, `.mdc` or `*.mdc`.
pub(crate) fn checked_value(kind: Kind, written: &str) -> Result<String, String> {
    let value = match kind.row().attributes {
        all if all.contains(&Attribute::FileTypes) => written.trim().trim_start_matches(['*', '.']),
        all if all.contains(&Attribute::Values) => written.trim(),
        _ => return Err(format!("a fact of the kind {kind} has no values: take out `{written}`")),
    };
    match value.is_empty() {
        true => Err("a value is empty: write one, as in field:agents:mode=all".to_owned()),
        false => Ok(value.to_owned()),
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
        }?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))
    }
}

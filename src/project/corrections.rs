//! The maintainer's corrections to what is extracted.

use serde::Deserialize;

use super::settings::{FILE, PlatformSettings};
use crate::edition::Edition;
use crate::fact::{Evidence, Fact, Kind};
use crate::finding::{Finding, Severity};
use crate::model::place;
pub use crate::model::selector::Selector;

/// A fact that the maintainer vouches for.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub(crate) struct Addition(Selector, Box<Fact>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    fact: Selector,
    source: String,
    required: Option<bool>,
}

impl TryFrom<Written> for Addition {
    type Error = String;

    fn try_from(Written { fact: named, source, required }: Written) -> Result<Self, String> {
        let lacking = || {
            format!("`{named}` needs its capability, as in {}:agents:{}", named.kind, named.name)
        };
        if source.trim().is_empty() {
            return Err(format!("`{named}` needs a `source`: a link, or how you know"));
        }
        let evidence = Evidence { url: source, page: String::new(), quote: String::new() };
        let mut fact =
            Fact::new(named.capability.ok_or_else(lacking)?, named.kind, &named.name, evidence);
        fact.by_maintainer = true;
        fact.attributes.required = required;
        fact.scope = place::scope(&fact.name).filter(|_| fact.kind == Kind::Path);
        Ok(Self(named, Box::new(fact)))
    }
}

fn is_confirmed(fact: &Fact) -> bool {
    fact.status.in_force() && !fact.unconfirmed
}

impl PlatformSettings {
    /// An edition with the corrections made.
    pub fn corrected(&self, mut edition: Edition) -> Edition {
        edition.facts.retain(|fact| !self.ignores(fact));
        for Addition(named, fact) in &self.add {
            if !edition.facts.iter().any(|own| named.matches(own) && is_confirmed(own)) {
                edition.facts.retain(|own| !named.matches(own));
                edition.facts.push((**fact).clone());
            }
        }
        edition.facts.sort_by(|a, b| a.identity().cmp(&b.identity()));
        edition
    }

    fn ignores(&self, fact: &Fact) -> bool {
        self.ignore.iter().any(|named| named.matches(fact))
    }

    /// The corrections that change nothing in an edition as it was extracted.
    pub fn stale_corrections(&self, extracted: &Edition) -> Vec<Finding> {
        let stated = |named: &Selector| extracted.facts.iter().find(|fact| named.matches(fact));
        let ignored = self.ignore.iter().filter(|named| stated(named).is_none());
        let ignored = ignored.map(|named| format!("`{named}` is ignored, but is not extracted"));
        let added = self
            .add
            .iter()
            .filter(|added| stated(&added.0).is_some_and(|f| is_confirmed(f) && !self.ignores(f)));
        let added = added.map(|added| format!("`{}` is added, but the docs now state it", added.0));
        let finding = |message| {
            Finding::new(Severity::Warning, "stale-correction", message)
                .with_help(format!("take it out of {FILE}"))
        };
        ignored.chain(added).map(finding).collect()
    }
}

//! What became of each candidate, and how several statements of one fact become that fact.

use std::collections::BTreeMap;

use super::Occurrence;
use crate::fact::{Capability, Evidence, Fact, Kind, Status};
use crate::language::place::Place;

/// How many places a fact cites.
const CITED: usize = 2;

/// Why a group is accepted, or why it is refused.
pub type Ruling = Result<&'static str, &'static str>;

/// How far a statement is to be believed; the least comes first.
pub type Rank = (u8, usize);

/// The statements taken so far, and why a watched term was taken or left.
#[derive(Default)]
pub struct Rulings {
    taken: BTreeMap<(Capability, Kind, String), Vec<(Rank, Fact)>>,
    watched: Option<String>,
    pub explained: Vec<Occurrence>,
}

impl Rulings {
    pub fn watching(term: &str) -> Self {
        let term = Place::parse(term).map_or_else(|| term.to_owned(), |place| place.path);
        Self { watched: Some(term), ..Self::default() }
    }

    pub fn take(&mut self, rank: Rank, fact: Fact, why: &str) {
        let verdict = || format!("{} {} of {}: {why}", fact.status, fact.kind, fact.capability);
        self.explain(&fact.name, &fact.evidence[0], true, verdict);
        let identity = (fact.capability, fact.kind, fact.name.clone());
        self.taken.entry(identity).or_default().push((rank, fact));
    }

    pub fn leave(&mut self, name: &str, evidence: &Evidence, why: &str) {
        self.explain(name, evidence, false, || why.to_owned());
    }

    fn explain(&mut self, name: &str, at: &Evidence, taken: bool, reason: impl Fn() -> String) {
        if self.watched.as_ref().is_some_and(|term| term.eq_ignore_ascii_case(name)) {
            let (url, quote) = (at.url.clone(), at.quote.clone());
            self.explained.push(Occurrence { url, quote, taken, reason: reason() });
        }
    }

    /// Whether this was taken, with any status.
    pub fn has(&self, capability: Capability, kind: Kind, name: &str) -> bool {
        self.taken.contains_key(&(capability, kind, name.to_owned()))
    }

    /// The statements of one fact, to add to.
    pub fn statements(
        &mut self,
        capability: Capability,
        kind: Kind,
        name: &str,
    ) -> impl Iterator<Item = &mut Fact> {
        let statements = self.taken.get_mut(&(capability, kind, name.to_owned()));
        statements.into_iter().flatten().map(|(_, fact)| fact)
    }

    /// One fact for each identity. Each attribute comes from the best statement that gives it.
    pub fn into_facts(self) -> Vec<Fact> {
        let merge = |mut statements: Vec<(Rank, Fact)>| {
            statements.sort_by_key(|&(rank, _)| rank);
            let mut statements = statements.into_iter().map(|(_, fact)| fact);
            let mut fact = statements.next()?;
            for other in statements {
                if fact.status == Status::Current && other.status == Status::Deprecated {
                    fact.status = other.status;
                    fact.evidence.splice(1..1, other.evidence.clone());
                }
                let (ours, theirs) = (&mut fact.attributes, other.attributes);
                ours.required = ours.required.or(theirs.required);
                ours.order = ours.order.or(theirs.order);
                ours.value_type = ours.value_type.take().or(theirs.value_type);
                ours.default = ours.default.take().or(theirs.default);
                fact.summary = fact.summary.or(other.summary);
                let known = |at: &Evidence| fact.evidence.iter().any(|own| own.url == at.url);
                if other.status == fact.status
                    && fact.evidence.len() < CITED
                    && !known(&other.evidence[0])
                {
                    fact.evidence.extend(other.evidence);
                }
            }
            fact.evidence.truncate(CITED);
            Some(fact)
        };
        self.taken.into_values().filter_map(merge).collect()
    }
}

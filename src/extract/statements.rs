//! What became of each candidate, and how several statements of one fact become that fact.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::doubts::is_within_reach;
use super::signal::Score;
use super::topic::Authority;
use crate::fact::{Capability, Evidence, Fact, Kind, Status};
use crate::model::doubt::GroupAddress;

/// How many places a fact cites.
const CITED: usize = 2;

/// One name at one place, weighed as one kind of fact.
#[derive(Clone, Debug)]
pub struct ScoredName<'a> {
    /// What it would be about.
    pub capability: Capability,
    /// What sort of thing it would be.
    pub kind: Kind,
    /// The name.
    pub name: Cow<'a, str>,
    /// Where it stands.
    pub evidence: &'a Evidence,
    /// The group that it stands in; none for a path.
    pub group: Option<&'a GroupAddress>,
    /// What speaks for it and against it.
    pub score: Score,
    /// Its status there; none where it is only an example or another product's.
    pub status: Option<Status>,
}

/// How far a statement is to be believed. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Credence {
    /// Whether any other statement overrules it.
    pub yields: bool,
    pub authority: Authority,
    /// Orders the statements of equal authority.
    pub within: (u8, usize),
}

/// The statements that were taken, and the judgements of the candidates.
#[derive(Default)]
pub struct Statements<'a> {
    taken: BTreeMap<(Capability, Kind, String), Vec<(Credence, Fact)>>,
    pub judgements: Vec<ScoredName<'a>>,
    /// Whether judgements are kept that no doubt could be about, as most are.
    keeps_all: bool,
}

impl<'a> Statements<'a> {
    /// For an account of why names were left.
    pub fn keeping_all() -> Self {
        Self { keeps_all: true, ..Self::default() }
    }

    pub fn note(&mut self, judgement: ScoredName<'a>) {
        if self.keeps_all || is_within_reach(&judgement.score) || judgement.score.is_answered() {
            self.judgements.push(judgement);
        }
    }

    pub fn take(&mut self, rank: Credence, fact: Fact) {
        let identity = (fact.capability, fact.kind, fact.name.clone());
        self.taken.entry(identity).or_default().push((rank, fact));
    }

    /// Whether this was taken, with any status.
    pub fn has(&self, capability: Capability, kind: Kind, name: &str) -> bool {
        self.taken.contains_key(&(capability, kind, name.to_owned()))
    }

    /// For each fact of a kind, its statements from the best to the least, to add to.
    pub fn of_kind(&mut self, kind: Kind) -> impl Iterator<Item = Vec<&mut Fact>> {
        self.taken.iter_mut().filter(move |((_, own, _), _)| *own == kind).map(|(_, statements)| {
            statements.sort_by_key(|&(rank, _)| rank);
            statements.iter_mut().map(|(_, fact)| fact).collect()
        })
    }

    /// One fact for each identity.
    pub fn facts(&mut self) -> Vec<Fact> {
        std::mem::take(&mut self.taken).into_values().filter_map(merge).collect()
    }
}

/// The best statement, with each attribute from the best one that gives it.
fn merge(mut statements: Vec<(Credence, Fact)>) -> Option<Fact> {
    statements.sort_by_key(|&(rank, _)| rank);
    let mut statements = statements.into_iter().map(|(_, fact)| fact);
    let mut fact = statements.next()?;
    for other in statements {
        if fact.status == Status::Current && other.status == Status::Deprecated {
            fact.status = other.status;
            fact.evidence.splice(1..1, other.evidence.clone());
        }
        fact.attributes.required = fact.attributes.required.or(other.attributes.required);
        for &attribute in fact.kind.row().attributes {
            if fact.attributes.shown(attribute).is_empty() {
                fact.attributes.copy(attribute, &other.attributes);
            }
        }
        fact.closed |= other.closed && other.status.in_force();
        fact.summary = fact.summary.or(other.summary);
        let is_cited = fact.evidence.iter().any(|own| own.url == other.evidence[0].url);
        if other.status == fact.status && fact.evidence.len() < CITED && !is_cited {
            fact.evidence.extend(other.evidence);
        }
    }
    fact.evidence.truncate(CITED);
    Some(fact)
}

//! What a platform shares with its reference platform, and what only one of them documents.

use serde::Serialize;

use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind};
use crate::spec::table::key;

/// One row for each rated capability.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Parity<'a>(Vec<Row<'a>>);

#[derive(Serialize)]
struct Row<'a> {
    capability: Capability,
    /// The reference's rating.
    symbol: &'static str,
    both: Vec<&'a str>,
    only_here: Vec<&'a str>,
    only_there: Vec<&'a str>,
    /// Paths that both read, where one file serves the two.
    shared_paths: Vec<&'a str>,
}

impl<'a> Parity<'a> {
    pub fn of(ours: &'a Edition, theirs: &'a Edition) -> Self {
        let row = |capability| {
            let names = |edition: &'a Edition, kinds: &[Kind]| -> Vec<&'a Fact> {
                let facts = kinds.iter().flat_map(|&kind| edition.in_force(kind));
                facts.filter(|fact| fact.capability == capability).collect()
            };
            let named = [Kind::HookEvent, Kind::Field];
            let (here, there) = (names(ours, &named), names(theirs, &named));
            let (both, only_here) = split(&here, &there);
            let (_, only_there) = split(&there, &here);
            let (shared_paths, _) =
                split(&names(ours, &[Kind::Path]), &names(theirs, &[Kind::Path]));
            let symbol = theirs.level(capability).symbol();
            Row { capability, symbol, both, only_here, only_there, shared_paths }
        };
        Self(Capability::RATED.map(row).into())
    }
}

/// The names of the facts that `others` has too, and of those that it lacks.
fn split<'a>(facts: &[&'a Fact], others: &[&Fact]) -> (Vec<&'a str>, Vec<&'a str>) {
    let known: std::collections::BTreeSet<_> = others.iter().map(|fact| concept(fact)).collect();
    let (shared, own): (Vec<&Fact>, _) = facts.iter().partition(|f| known.contains(&concept(f)));
    let names = |facts: Vec<&'a Fact>| facts.iter().map(|fact| fact.name.as_str()).collect();
    (names(shared), names(own))
}

/// What makes facts of two platforms the same: `PreToolUse` is `pre_tool_use`, but a path is exact.
pub(super) fn concept(fact: &Fact) -> String {
    if fact.kind == Kind::Path { fact.name.clone() } else { key(&fact.name) }
}

//! What a platform shares with its reference platform, and what only one of them documents.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind};
use crate::spec::table::key;

/// One row for each rated capability.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Parity<'a>(Vec<ParityRow<'a>>);

#[derive(Serialize)]
struct ParityRow<'a> {
    capability: Capability,
    /// The reference's rating.
    symbol: &'static str,
    both: Vec<&'a str>,
    only_here: Vec<&'a str>,
    only_there: Vec<&'a str>,
    /// Paths that both read, where one file serves the two.
    shared_paths: Vec<&'a str>,
    /// The names in this row that the last scan of either platform did not find again.
    unconfirmed: BTreeSet<&'a str>,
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
            let paths = [ours, theirs].map(|edition| names(edition, &[Kind::Path]));
            let (shared_paths, _) = split(&paths[0], &paths[1]);
            let shared = paths.iter().flatten().filter(|path| shared_paths.contains(&&*path.name));
            let shown = here.iter().chain(&there).chain(shared);
            let unconfirmed = shown.filter(|f| f.unconfirmed).map(|fact| &*fact.name).collect();
            let symbol = theirs.level(capability).symbol();
            ParityRow { capability, symbol, both, only_here, only_there, shared_paths, unconfirmed }
        };
        Self(Capability::RATED.map(row).into())
    }
}

/// The names of the facts that `others` has too, and of those that it lacks.
fn split<'a>(facts: &[&'a Fact], others: &[&Fact]) -> (Vec<&'a str>, Vec<&'a str>) {
    let known: BTreeSet<_> = others.iter().map(|fact| concept(fact)).collect();
    let (shared, own): (Vec<&Fact>, _) = facts.iter().partition(|f| known.contains(&concept(f)));
    let names = |facts: Vec<&'a Fact>| facts.iter().map(|fact| fact.name.as_str()).collect();
    (names(shared), names(own))
}

/// What makes facts of two platforms the same: `PreToolUse` is `pre_tool_use`, but a path is exact.
pub(super) fn concept(fact: &Fact) -> String {
    if fact.kind == Kind::Path { fact.name.clone() } else { key(&fact.name) }
}

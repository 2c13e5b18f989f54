//! What a platform shares with its reference platform, and what only one of them documents.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Moment};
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
    /// For hooks, each platform's events at each moment that either has one for.
    moments: Vec<MomentRow<'a>>,
    /// Paths that both read, where one file serves the two.
    shared_paths: Vec<&'a str>,
    /// The names in this row that the last scan of either platform did not find again.
    unconfirmed: BTreeSet<&'a str>,
}

#[derive(Serialize)]
struct MomentRow<'a> {
    moment: Moment,
    when: &'static str,
    here: Vec<&'a str>,
    there: Vec<&'a str>,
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
            let moments = Moment::ALL.iter().map(|&moment| {
                let at = |facts: &[&'a Fact], others: &[&Fact]| {
                    let events = facts.iter().filter(|fact| fact.kind == Kind::HookEvent);
                    let events = events.filter(|fact| moment_of(fact, others) == moment);
                    events.map(|fact| &*fact.name).collect()
                };
                let when = moment.describe();
                MomentRow { moment, when, here: at(&here, &there), there: at(&there, &here) }
            });
            let moments = moments.filter(|row| row.here.len() + row.there.len() > 0).collect();
            ParityRow {
                capability,
                symbol,
                both,
                only_here,
                only_there,
                moments,
                shared_paths,
                unconfirmed,
            }
        };
        Self(Capability::RATED.map(row).into())
    }
}

/// The names of the facts that `others` has too, by name or by moment, and of those that it lacks.
fn split<'a>(facts: &[&'a Fact], others: &[&Fact]) -> (Vec<&'a str>, Vec<&'a str>) {
    let known: BTreeSet<_> = others.iter().map(|fact| concept(fact)).collect();
    let is_shared = |fact: &Fact| {
        let moment = fact.attributes.moment.filter(|&moment| moment != Moment::Other);
        known.contains(&concept(fact))
            || moment.is_some() && others.iter().any(|other| other.attributes.moment == moment)
    };
    let (shared, own): (Vec<&Fact>, _) = facts.iter().partition(|fact| is_shared(fact));
    let names = |facts: Vec<&'a Fact>| facts.iter().map(|fact| fact.name.as_str()).collect();
    (names(shared), names(own))
}

/// An event's moment. One with none, as in an older snapshot, takes that of its namesake.
fn moment_of(event: &Fact, others: &[&Fact]) -> Moment {
    let namesake = || others.iter().find(|other| concept(other) == concept(event));
    let moment = event.attributes.moment.or_else(|| namesake()?.attributes.moment);
    moment.unwrap_or(Moment::Other)
}

/// What makes facts of two platforms the same: `PreToolUse` is `pre_tool_use`, but a path is exact.
fn concept(fact: &Fact) -> String {
    if fact.kind == Kind::Path { fact.name.clone() } else { key(&fact.name) }
}

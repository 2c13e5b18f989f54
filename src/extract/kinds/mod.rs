//! The kinds of fact that come in groups. Each has a file of signals, which this runs.

pub mod arguments;
pub mod components;
mod config_keys;
pub mod counts;
pub mod details;
mod events;
pub mod exit_codes;
mod fields;
pub mod file_types;
mod hook_keys;
pub mod key_scope;
mod known;
mod mcp_keys;
pub mod moments;
mod tools;
pub mod value_lists;
mod value_runs;
pub mod values;
mod weighing;

pub use known::Known;
pub use weighing::{Candidate, Name};

use super::doubts::Disagreement;
use super::groups::{Group, WITH_FIELDS};
use super::statements::Statements;
use super::{Signal, Survey};
use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind};
use crate::model::doubt::Answer;
use crate::rating::Level;

/// In the order in which they are weighed, so that a signal can ask what an earlier kind took.
const KINDS: &[Rules] = &[events::RULES, fields::RULES, tools::RULES, config_keys::RULES];
/// The kinds that are weighed after those, among candidates of their own.
const OF_THE_CONTRACT: &[Rules] = &[
    hook_keys::OPTIONS,
    hook_keys::INPUT,
    hook_keys::OUTPUT,
    exit_codes::RULES,
    mcp_keys::RULES,
    arguments::RULES,
];

type GroupTest = fn(&Candidate<'_>) -> bool;
type NameTest = fn(&Name<'_>) -> bool;

/// How one kind of fact is found.
pub struct Rules {
    pub kind: Kind,
    /// Where a page keeps its candidates.
    pub among: fn(&Survey) -> &[Group],
    /// Whether a group is worth weighing. It should be generous.
    pub considers: fn(&Group, Capability) -> bool,
    /// The signals on a whole group, the first being the presumption against it.
    pub group: &'static [(&'static Signal, GroupTest)],
    /// The signals on one of its names, which add to the group's.
    pub name: &'static [(&'static Signal, NameTest)],
    /// What equal names have in common, however they are spelled.
    pub key: fn(&str) -> String,
    /// Amends the fact that a name gives, which already has its member's attributes.
    pub describe: fn(&Name<'_>, &mut Fact),
}

impl Rules {
    /// A kind that finds nothing, as the base of the others.
    pub const BASE: Self = Self {
        kind: Kind::Field,
        among: |survey| &survey.groups,
        considers: |_, _| false,
        group: &[],
        name: &[],
        key: str::to_owned,
        describe: |_, _| {},
    };

    fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let own = self.kind.row().capability;
        own.into_iter().chain(WITH_FIELDS.into_iter().filter(move |_| own.is_none()))
    }
}

/// Whether any kind would weigh a group.
pub fn is_candidate(group: &Group) -> bool {
    KINDS
        .iter()
        .any(|rules| rules.capabilities().any(|capability| (rules.considers)(group, capability)))
}

pub fn weigh<'a>(surveys: &[&'a Survey], answers: &[Answer], statements: &mut Statements<'a>) {
    for rules in KINDS.iter().chain(OF_THE_CONTRACT) {
        for capability in rules.capabilities() {
            let groups = surveys.iter().flat_map(|survey| (rules.among)(survey));
            let groups = groups.filter(|group| (rules.considers)(group, capability));
            let counted = stated_count(surveys, rules.kind).is_some();
            weighing::weigh(rules, capability, groups.collect(), (answers, counted), statements);
        }
    }
    components::take(surveys.iter().flat_map(|survey| &survey.components), statements);
}

fn stated_count(surveys: &[&Survey], kind: Kind) -> Option<usize> {
    surveys.iter().filter_map(|survey| survey.event_count).max().filter(|_| kind == Kind::HookEvent)
}

/// A number below half of those found counts only some of them.
fn is_miscount(stated: usize, found: usize) -> bool {
    stated != found && 2 * stated > found
}

pub fn all_signals() -> impl Iterator<Item = &'static Signal> {
    let own = KINDS.iter().chain(OF_THE_CONTRACT).flat_map(|rules| {
        rules.group.iter().map(|test| test.0).chain(rules.name.iter().map(|test| test.0))
    });
    let details = values::LISTED.iter().map(|test| test.0);
    let details = details.chain(file_types::SUPPORT.iter().map(|test| test.0));
    own.chain(details).chain(weighing::all_signals())
}

/// Where a capability is documented, and yet gave none of the facts that it is made of, and where
/// the events are not as many as the docs say.
pub fn disagreements(edition: &Edition, surveys: &[&Survey]) -> Vec<Disagreement> {
    let events = (Capability::Hooks, Kind::HookEvent);
    let fields =
        [Capability::Agents, Capability::Skills].map(|capability| (capability, Kind::Field));
    let paths = Capability::RATED.map(|capability| (capability, Kind::Path));
    let gaps = [events].into_iter().chain(fields).chain(paths).filter(|&(capability, kind)| {
        let documented = matches!(edition.level(capability), Level::Native | Level::Partial);
        (documented || kind == Kind::HookEvent)
            && edition.in_force(kind).all(|fact| fact.capability != capability)
    });
    let gap = |(capability, kind): (_, Kind)| {
        let reason =
            format!("No {} was found, and this is the likeliest.", kind.noun_for(capability));
        Disagreement { capability, kind, too_many: false, reason }
    };
    let found = edition.in_force(Kind::HookEvent).count();
    let miscount = stated_count(surveys, Kind::HookEvent)
        .filter(|&stated| is_miscount(stated, found))
        .map(|stated| {
            let reason = format!("The docs count {stated} events, and {found} were found.");
            Disagreement { capability: events.0, kind: events.1, too_many: found > stated, reason }
        });
    miscount.into_iter().chain(gaps.map(gap)).collect()
}

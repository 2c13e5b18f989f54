//! Where a key of the contract holds: for which events, inside which other key, and whether it is
//! required of every type of entry. Each statement says a part of that, and this unites them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Name, events, values};
use crate::extract::contract::{Sign, meaning, signs};
use crate::extract::groups::{Group, LIST, Shape, parts};
use crate::extract::statements::Statements;
use crate::extract::topic::only;
use crate::fact::{Fact, Kind};

/// Stands for every event, and for the top level, until the statements of a key are united.
pub const EVERY: &str = "*";
const TOP: &str = ".";
const WITH_EVENTS: [Kind; 4] =
    [Kind::HookOption, Kind::HookInput, Kind::HookOutput, Kind::BlockingExitCode];

/// An option is for every event, unless its description says "only" of some.
pub fn describe_option(name: &Name<'_>, fact: &mut Fact) {
    values::keep_shown(name, fact);
    let summary = name.member.summary.as_deref().filter(|text| signs(text).has(Sign::Only));
    let words = summary.into_iter().flat_map(|text| text.split([' ', ',', '/']));
    fact.attributes.events = words.map(str::to_owned).collect();
}

/// Keeps the names around a key, of which [`resolve_events`] keeps the events.
pub fn describe_message(name @ &Name { group, .. }: &Name<'_>, fact: &mut Fact) {
    values::keep_shown(name, fact);
    let Group { around, under, parents, .. } = group;
    let is_general = around.has(Sign::Common)
        || fact.kind == Kind::BlockingExitCode
        || group.is_listing() && !around.has(Sign::Particular);
    let every = is_general.then(|| EVERY.to_owned());
    // A sample of what all hooks get still has to name one event.
    let is_only_shown = around.heading.has(Sign::Common) && around.lead.has(Sign::Common);
    let names = around.names.iter().filter(|_| !is_only_shown);
    fact.attributes.events = under.iter().chain(names).cloned().chain(every).collect();
    if fact.kind == Kind::HookOutput
        && (matches!(group.shape, Shape::Keys(_)) || !parents.is_empty())
    {
        let path: Vec<_> =
            parents.iter().rev().map(String::as_str).filter(|&key| key != LIST).collect();
        fact.attributes.within =
            Some(if path.is_empty() { TOP.to_owned() } else { path.join(".") });
    }
}

/// Leaves each statement with the events among its names, as the events are spelled. One that
/// names some is not for every event.
pub fn resolve_events(statements: &mut Statements<'_>) {
    let key = events::RULES.key;
    let events = statements.of_kind(Kind::HookEvent).filter(|facts| facts[0].status.in_force());
    let events: BTreeMap<_, _> =
        events.map(|facts| (key(&facts[0].name), facts[0].name.clone())).collect();
    for kind in WITH_EVENTS {
        for Fact { attributes, .. } in statements.of_kind(kind).flatten() {
            let named = attributes.events.iter().filter_map(|name| events.get(&key(name)));
            let named: BTreeSet<_> = named.cloned().collect();
            attributes.events.retain(|name| name == EVERY && named.is_empty());
            attributes.events.extend(named);
        }
    }
}

/// A key that no sample shows stands where the others of its table do, if they agree.
fn place_by_neighbours(statements: &mut Statements<'_>) {
    let mut places = BTreeMap::<String, BTreeSet<String>>::new();
    for facts in statements.of_kind(Kind::HookOutput) {
        for section in facts.iter().filter(|fact| fact.closed).map(|fact| &fact.evidence[0].url) {
            let shown = facts.iter().filter(|fact| fact.evidence[0].url == *section);
            places
                .entry(section.clone())
                .or_default()
                .extend(shown.filter_map(|fact| fact.attributes.within.clone()));
        }
    }
    let unplaced = statements
        .of_kind(Kind::HookOutput)
        .filter(|facts| facts.iter().all(|fact| fact.attributes.within.is_none()));
    for fact in unplaced.flatten().filter(|fact| fact.closed) {
        fact.attributes.within =
            places.get(&fact.evidence[0].url).and_then(|all| only(all.iter())).cloned();
    }
}

pub fn unite(statements: &mut Statements<'_>) {
    place_by_neighbours(statements);
    let all =
        statements.of_kind(Kind::HookEvent).filter(|facts| facts[0].status.in_force()).count();
    for kind in WITH_EVENTS {
        for mut facts in statements.of_kind(kind) {
            let mut events: BTreeSet<_> =
                facts.iter().flat_map(|fact| fact.attributes.events.clone()).collect();
            if events.contains(EVERY) || events.len() == all {
                events.clear();
            }
            // The shallowest place that the docs show works wherever the key does.
            let places = facts.iter().filter_map(|fact| fact.attributes.within.clone());
            let within = places.min_by_key(String::len).filter(|place| place != TOP);
            for fact in &mut facts {
                fact.attributes.events = events.iter().cloned().collect();
                fact.attributes.within.clone_from(&within);
            }
        }
    }
    [Kind::HookOption, Kind::McpKey].into_iter().for_each(|kind| of_every_type(kind, statements));
}

/// What one type of entry requires, such as a remote server's address, is not required of all.
fn of_every_type(kind: Kind, statements: &mut Statements<'_>) {
    let (mut types, mut starts) = (Vec::new(), 0);
    let is_start = |fact: &Fact| meaning(&fact.name).any(&[Sign::Runs, Sign::Connects]);
    for facts in statements.of_kind(kind) {
        starts += usize::from(is_start(facts[0]));
        if meaning(&facts[0].name).has(Sign::TypeKey) && facts[0].attributes.values.len() > 1 {
            types = facts[0].attributes.values.iter().map(|value| parts(value)).collect();
        }
    }
    for fact in statements.of_kind(kind).flatten() {
        let section = parts(fact.evidence[0].url.split_once('#').map_or("", |(_, anchor)| anchor));
        let is_of_one = types.iter().any(|name| section.contains(name))
            || kind == Kind::McpKey && signs(&section).has(Sign::Transport)
            || is_start(fact) && (starts > 1 || !types.is_empty());
        fact.attributes.required =
            fact.attributes.required.filter(|&required| !required || !is_of_one);
    }
}

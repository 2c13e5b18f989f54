//! Gives each key the values that it allows. `check` calls any other value wrong, so a set that
//! may be incomplete is left out.

use std::collections::{BTreeMap, BTreeSet};

use super::key_scope::EVERY;
use super::value_lists::{ValueList, is_open, is_value, split};
use super::{Name, events};
use crate::extract::contract::{Sign, meaning};
use crate::extract::groups::Shape;
use crate::extract::statements::Statements;
use crate::fact::{Attribute, Capability, Fact, Kind};

/// Marks a value that a sample shows, which counts only beside those that the docs list.
const SHOWN: &str = "=";

/// What a name shares with a heading on it: `permissionMode` and "Permission modes".
pub fn key(name: &str) -> String {
    (events::RULES.key)(&name.trim_end_matches('s').replace(' ', ""))
}

/// Keeps the value that a sample gives a key. One such as `"a" | "b"` is a list.
pub fn keep_shown(&Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    let values: Vec<_> = split(&member.value).collect();
    if matches!(group.shape, Shape::Keys(_)) && values.iter().all(|value| is_value(value)) {
        let mark = if values.len() > 1 && !is_open(&member.name) { "" } else { SHOWN };
        fact.attributes.values = values.iter().map(|value| format!("{mark}{value}")).collect();
    }
}

fn kinds() -> impl Iterator<Item = Kind> {
    let has_values = |kind: &Kind| kind.row().attributes.contains(&Attribute::Values);
    Kind::ALL.iter().copied().filter(has_values).filter(|&kind| kind != Kind::HookEvent)
}

/// Gives each statement of a key the values from its own section, and from its topic's prose.
pub fn attach(found: &[&ValueList], statements: &mut Statements<'_>) {
    let mut by_owner = BTreeMap::<String, Vec<&ValueList>>::new();
    found.iter().for_each(|list| by_owner.entry(key(&list.owner)).or_default().push(list));
    let events: BTreeSet<_> =
        statements.of_kind(Kind::HookEvent).map(|facts| facts[0].name.clone()).collect();
    for kind in kinds() {
        let keys =
            statements.of_kind(kind).map(|facts| (facts[0].capability, facts[0].name.clone()));
        let keys: BTreeSet<_> = keys.collect();
        for fact in statements.of_kind(kind).flatten() {
            let is_key = |value: &&String| {
                keys.contains(&(fact.capability, value.to_string())) || events.contains(*value)
            };
            let holds = |list: &&&ValueList| {
                // Hooks have three sets of keys, which share names.
                let in_topic =
                    list.topic == Some(fact.capability) && fact.capability != Capability::Hooks;
                // "With `a` or `b`" names other keys or events, but each type of entry may have a key of its name.
                let are_keys = 2 * list.values.iter().filter(is_key).count() > list.values.len();
                (in_topic || list.url == fact.evidence[0].url)
                    && (!are_keys || meaning(&fact.name).any(&[Sign::TypeKey, Sign::EventKey]))
            };
            let lists = by_owner.get(&key(&fact.name)).into_iter().flatten().filter(holds);
            let values: Vec<_> = lists.flat_map(|list| list.values.clone()).collect();
            fact.attributes.values.extend(values);
        }
    }
}

/// A key allows the values of all its statements. An input has none unless each of its events lists some.
pub fn unite(statements: &mut Statements<'_>) {
    for kind in kinds() {
        for mut facts in statements.of_kind(kind) {
            let lists = |fact: &&&mut Fact| {
                fact.attributes.values.iter().any(|value| !value.starts_with(SHOWN))
            };
            let listings: Vec<_> =
                facts.iter().filter(lists).map(|fact| &fact.attributes.events).collect();
            let is_covered = |event| {
                listings.iter().any(|own| own.is_empty() || own.contains(event) || own[0] == EVERY)
            };
            let is_whole = !listings.is_empty()
                && (kind != Kind::HookInput
                    || facts.iter().flat_map(|fact| &fact.attributes.events).all(is_covered));
            let all = facts.iter().flat_map(|fact| &fact.attributes.values).filter(|_| is_whole);
            let values: BTreeSet<_> =
                all.map(|value| value.trim_start_matches(SHOWN).to_owned()).collect();
            // Docs often list only the remote types of server, since a local one needs none.
            let lacks_local = kind == Kind::McpKey
                && meaning(&facts[0].name).has(Sign::TypeKey)
                && !values.iter().any(|value| meaning(value).has(Sign::Local));
            let values: Vec<_> = values.into_iter().filter(|_| !lacks_local).collect();
            facts.iter_mut().for_each(|fact| fact.attributes.values.clone_from(&values));
        }
    }
}

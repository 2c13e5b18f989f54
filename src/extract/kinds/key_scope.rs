//! Where a key of the contract holds: for which events, inside which other key, and whether it is
//! required of every type of entry. Each statement says a part of that, and this unites them.

use std::collections::{BTreeMap, BTreeSet};

use super::Name;
use crate::extract::contract::{Sign, meaning, signs};
use crate::extract::groups::for_contract::names_in;
use crate::extract::groups::{Group, LIST, Shape, Tie, parts};
use crate::extract::statements::Statements;
use crate::extract::topic::{Authority, only};
use crate::fact::{Capability, Fact, Kind};
use crate::language::Cue;

/// Stands for every event until the statements of a key are united.
pub const EVERY: &str = "*";
/// Stands for the top level.
const TOP: &str = "";

fn events_among<'a>(name: &Name<'_>, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let events = names.filter(|own| name.earlier.has(Capability::Hooks, Kind::HookEvent, own));
    events.map(str::to_owned).collect()
}

/// An option is for every event, unless its description says "only" of some. What a lesser page
/// requires, it may require of its own case alone.
pub fn describe_option(name @ &Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    let summary = member.summary.iter().filter(|text| signs(text).has(Sign::Only));
    fact.attributes.events = events_among(name, summary.flat_map(|it| names_in(it)));
    let is_own = group.context.authority(fact.capability) <= Authority::LikelyPage;
    let rest = group.need_of_the_rest().filter(|need| !need && !member.cues.has(Cue::Required));
    let required = fact.attributes.required.or(rest);
    fact.attributes.required = required.filter(|&required| is_own || !required);
}

/// A key is for the events that its own words name, or else for those that it stands under.
pub fn describe_message(name @ &Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    let Group { around, under, parents, .. } = group;
    // A sample of what all hooks get still has to name one event.
    let says_no_more = around.lead.has(Sign::Keys)
        && !around.lead.has(Sign::Particular)
        && events_among(name, around.lead_names.iter().map(String::as_str)).is_empty();
    let is_only_shown =
        around.lead.has(Sign::Common) && (around.heading.has(Sign::Common) || says_no_more);
    // The one name in a lead-in can be that of another event, which this one is like.
    let under = &under[..under.len() - usize::from(group.tie == Tie::OneName)];
    let farther = under.iter().chain(around.subjects.iter().filter(|_| !is_only_shown));
    let is_main = name.known.listed.is_none_or(|it| group.context.authority(fact.capability) <= it);
    let is_general = around.has(Sign::Common) && !signs(&around.words).has(Sign::Particular)
        || fact.kind == Kind::BlockingExitCode
        || group.is_listing() && !around.has(Sign::Particular) && is_main;
    // A sentence that only mentions a key does not say that all hooks have it.
    let is_general = is_general
        && (group.shape != Shape::Run
            || fact.kind == Kind::BlockingExitCode
            || around.is_close
            || group.label.has(Cue::Field));
    // In "`a`, and `Stop`'s `b`" and "`a`, and for `Stop` also `b`", the event has only the second.
    let later = around.words.split_once(&member.name).map_or("", |it| it.1);
    let turns = |to: &str| {
        let (before, after) = later.split_once(to).unwrap_or_default();
        after.starts_with("'s ") || signs(before).has(Sign::ForOne)
    };
    let named = names_in(&around.words).filter(|it| !turns(it));
    let choices = [
        events_among(name, named),
        events_among(name, farther.map(String::as_str)),
        events_among(name, around.lead_names.iter().map(String::as_str).filter(|_| !is_only_shown)),
        events_among(name, names_in(&fact.evidence[0].heading).filter(|_| !group.is_listing())),
        Vec::from_iter(is_general.then(|| EVERY.to_owned())),
    ];
    // "It used to return `key`" ties no key to an event.
    let is_past = group.shape == Shape::Run && group.lead.any(&[Cue::RemovedBefore, Cue::Legacy]);
    fact.attributes.events =
        choices.into_iter().find(|it| !it.is_empty() && !is_past).unwrap_or_default();
    // A listing of what all hooks share is one of the top level.
    let is_common = group.is_listing() && around.heading.has(Sign::Common);
    let is_placed = matches!(group.shape, Shape::Keys(_)) || !parents.is_empty() || is_common;
    let path = parents.iter().rev().map(String::as_str).filter(|&key| key != LIST);
    fact.attributes.within =
        (fact.kind == Kind::HookOutput && is_placed).then(|| path.collect::<Vec<_>>().join("."));
}

/// A key that no sample shows stands where the others of its table do, if they agree.
fn place_by_neighbours(statements: &mut Statements<'_>) {
    let mut all: Vec<_> = statements.of_kind(Kind::HookOutput).collect();
    let mut places = BTreeMap::<String, BTreeSet<String>>::new();
    for facts in &all {
        for section in facts.iter().filter(|fact| fact.closed).map(|fact| &fact.evidence[0].url) {
            let shown = facts.iter().filter(|it| !it.closed && it.evidence[0].url == *section);
            let shown = shown.filter_map(|fact| fact.attributes.within.clone());
            places.entry(section.clone()).or_default().extend(shown);
        }
    }
    let unplaced =
        all.iter_mut().filter(|facts| facts.iter().all(|it| it.attributes.within.is_none()));
    for fact in unplaced.flatten().filter(|fact| fact.closed) {
        fact.attributes.within = only(places[&fact.evidence[0].url].iter()).cloned();
    }
}

/// All keys of a server stand where most samples have them. The others show a plugin's file, or
/// another product's.
fn place_servers(statements: &mut Statements<'_>) {
    let mut all: Vec<_> = statements.of_kind(Kind::McpKey).flatten().collect();
    let mut votes = BTreeMap::<_, usize>::new();
    for place in all.iter().filter_map(|fact| fact.attributes.within.clone()) {
        *votes.entry(place).or_default() += 1;
    }
    let within = votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(place, _)| place);
    all.iter_mut().for_each(|fact| fact.attributes.within.clone_from(&within));
}

pub fn unite(statements: &mut Statements<'_>) {
    place_by_neighbours(statements);
    place_servers(statements);
    let all = statements.of_kind(Kind::HookEvent).filter(|it| it[0].status.in_force()).count();
    for kind in [Kind::HookOption, Kind::HookInput, Kind::HookOutput, Kind::BlockingExitCode] {
        for mut facts in statements.of_kind(kind) {
            let each = || facts.iter().map(|fact| &fact.attributes);
            let mut events: BTreeSet<_> = each().flat_map(|own| own.events.clone()).collect();
            // The shallowest place that the docs show for an event is the one to use, unless it is
            // only the end of another.
            let is_cut = |it: &String| {
                each().flat_map(|own| &own.within).any(|own| own.ends_with(&format!(".{it}")))
            };
            let place = |event: Option<&String>| {
                let own = each().filter(|own| event.is_none_or(|it| own.events.contains(it)));
                own.filter_map(|own| own.within.clone())
                    .filter(|it| !is_cut(it))
                    .min_by_key(String::len)
            };
            let within = place(None);
            let others = events.iter().filter_map(|it| Some((it.clone(), place(Some(it))?)));
            let others =
                others.filter(|(event, own)| event != EVERY && Some(own) != within.as_ref());
            let others: BTreeMap<_, _> = others.collect();
            if events.contains(EVERY) || events.len() == all {
                events.clear();
            }
            for Fact { attributes, .. } in facts.iter_mut().map(|fact| &mut **fact) {
                attributes.events = events.iter().cloned().collect();
                attributes.within = within.clone().filter(|place| place != TOP);
                attributes.within_for.clone_from(&others);
            }
        }
    }
    [Kind::HookOption, Kind::McpKey].into_iter().for_each(|kind| of_every_type(kind, statements));
}

/// What one type of entry requires, such as a remote server's address, is not required of all, and
/// a default that differs by type is none, unless it names its cases.
fn of_every_type(kind: Kind, statements: &mut Statements<'_>) {
    let mut all: Vec<_> = statements.of_kind(kind).collect();
    let is_start = |fact: &Fact| meaning(&fact.name).any(&[Sign::Runs, Sign::Connects]);
    let starts = all.iter().filter(|facts| is_start(facts[0])).count();
    let types = all.iter().filter(|facts| meaning(&facts[0].name).has(Sign::TypeKey));
    let types: Vec<_> = types.flat_map(|it| &it[0].attributes.values).map(|it| parts(it)).collect();
    for facts in &mut all {
        let defaults = facts.iter().filter_map(|fact| fact.attributes.default.as_ref());
        let defaults = defaults.map(|it| it.trim_matches('"')).collect::<BTreeSet<_>>().len();
        let mut is_conditional = is_start(facts[0]) && starts > 1;
        for fact in facts.iter_mut() {
            let section = parts(fact.evidence[0].url.split_once('#').map_or("", |it| it.1));
            let is_of_one = types.len() > 1 && types.iter().any(|name| section.contains(name))
                || kind == Kind::McpKey && signs(&section).has(Sign::Transport)
                || is_start(fact) && starts > 1;
            is_conditional |= fact.attributes.required.take_if(|it| *it && is_of_one).is_some();
            fact.attributes.default.take_if(|default| defaults > 1 && !default.contains('('));
        }
        for fact in facts {
            fact.attributes.required.take_if(|required| is_conditional && !*required);
        }
    }
}

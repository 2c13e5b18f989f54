//! Gives each key the values that it allows, and each event those of its matcher. `check` calls any
//! other value wrong, so a set that is unsure is a doubt.

use std::collections::BTreeSet;
use std::iter::repeat;

use rustc_hash::FxHashMap;

use super::key_scope::EVERY;
use super::value_lists::{ValueList, is_value};
use super::{details, events};
use crate::extract::Survey;
use crate::extract::contract::{Sign, meaning, signs, unwrapped};
use crate::extract::groups::{Member, Shape, parts};
use crate::extract::signal::{Score, signals};
use crate::extract::statements::Statements;
use crate::fact::{Attribute, Capability, Fact, Kind, Moment};
use crate::language::endings::singular;

/// A list, as the values of one fact.
pub struct OwnedList<'a> {
    list: &'a ValueList,
    fact: &'a Fact,
    /// The keys of that name in samples.
    shown: &'a [&'a Member],
    /// How many of the values are other keys, or events.
    siblings: usize,
    /// Whether it is given for the fact's name, and whether in a section that states the fact.
    is_named: bool,
    is_near: bool,
    /// Whether the docs have a matcher, and have it test a source or a reason, or do not say.
    tests_causes: bool,
}

signals! { pub LISTED: OwnedList<'_> = |&OwnedList { list: list @ &ValueList { column, before, sentence, set_apart, by_itself, .. }, fact, shown, siblings, is_named, is_near, tests_causes }| {
    /// Most code terms in a description are no values.
    presumption: -4 if true;
    /// The column's header says values.
    values_column: 7 if column.has(Sign::ValueColumn);
    /// The words before them announce a choice.
    announced: 7 if before.has(Sign::Choice);
    /// They are joined by "or" or by bars, or each sets the key.
    alternatives: 5 if list.alternatives;
    /// They are quoted, as strings are.
    quoted: 5 if list.quoted && (set_apart || list.alternatives);
    /// They open the sentence or their entries, or follow a colon or a bracket.
    set_apart: 2 if set_apart || list.own_listing;
    /// They are all that is listed in a field's own section.
    in_its_section: 3 if list.own_listing && is_named && is_near && fact.kind == Kind::Field;
    /// Several stand by themselves, in brackets or after a colon.
    by_itself: 5 if by_itself && set_apart && list.values.len() > 2;
    /// A sample gives the key one of them.
    in_a_sample: 5 if shown.iter().any(|key| list.values.contains(&key.value));
    /// They are not given for its name.
    unnamed: -3 if fact.kind != Kind::HookEvent && !is_named;
    /// It is called the only value.
    the_only_one: 3 if before.any(&[Sign::Only, Sign::Must]);
    /// A field's description is all about setting it to this, and no sample gives it another.
    switches_it_on: 7 if is_switch(list, fact, shown);
    /// It is one word, and nothing says that there is no other.
    alone: -30 if list.values.len() < 2 && !is_switch(list, fact, shown) && !list.quoted && !before.any(&[Sign::Only, Sign::Must]) && fact.kind != Kind::HookEvent;
    /// They are what an event's matcher is tested against.
    matched: 7 if fact.kind == Kind::HookEvent && list.of_matcher;
    /// They stand with an event, and nothing says that its matcher tests them.
    not_matched: -30 if fact.kind == Kind::HookEvent && !list.of_matcher && !(tests_causes && is_cause(list));
    /// They are not in code font, and nothing calls them values.
    in_plain_words: -5 if list.in_plain_words && !before.any(&[Sign::Choice, Sign::Cause]) && !column.has(Sign::ValueColumn);
    /// They are denied, trail off, or only say when something holds.
    aside: -30 if list.is_aside;
    /// Their column or their sentence calls them examples.
    examples: -30 if before.has(Sign::OpenEnded) || column.has(Sign::OpenEnded) && !column.has(Sign::Matches) || sentence.has(Sign::OpenEnded) && !(by_itself || before.has(Sign::Choice));
    /// It takes a name, a path or free text.
    open: -30 if is_open(fact) || fact.kind == Kind::HookEvent && before.has(Sign::OpenMatcher);
    /// It takes no text: a number, a flag or further keys.
    no_text: -30 if fact.attributes.value_type.iter().chain(&fact.summary).take(1).any(|it| is_no_text(it));
    /// Samples give it further keys.
    holds_keys: -4 if fact.kind != Kind::HookEvent && !shown.is_empty() && shown.iter().all(|key| matches!(&*key.value, "{" | "["));
    /// Most of them are other keys, or events.
    other_names: -30 if 2 * siblings > list.values.len() && (list.values.contains(&fact.name) || !meaning(&fact.name).any(&[Sign::TypeKey, Sign::EventKey]));
}}

fn is_switch(list: &ValueList, fact: &Fact, shown: &[&Member]) -> bool {
    list.is_switch
        && fact.kind == Kind::Field
        && shown.iter().all(|key| list.values.contains(&key.value))
}

/// Whether a list is of an event's source or reason.
fn is_cause(list: &ValueList) -> bool {
    list.before.has(Sign::Cause) || list.owners.iter().any(|name| meaning(name).has(Sign::Cause))
}

/// Users can add tools and subagents, and choose names and paths.
fn is_open(fact: &Fact) -> bool {
    let last = meaning(parts(&fact.name).rsplit(' ').next().unwrap_or_default());
    let is_free = || last.any(&[Sign::OpenKey, Sign::Runs, Sign::Matches]);
    fact.attributes.moment.map_or_else(is_free, Moment::matches_names)
}

fn is_no_text(description: &str) -> bool {
    !description.contains('|')
        && description.split(' ').take(1).any(|it| signs(it).has(Sign::NoText))
}

/// What a name shares with a heading on it: `permissionMode` and "Permission modes".
fn key(name: &str) -> String {
    (events::RULES.key)(&singular(unwrapped(name)).replace(' ', ""))
}

/// All that a fact's values can be read from.
#[derive(Default)]
struct ValueSources<'a> {
    /// The lists by the [`key`] of each name that they stand with, and the listings by each value.
    by_name: FxHashMap<String, Vec<&'a ValueList>>,
    by_value: FxHashMap<&'a str, Vec<&'a ValueList>>,
    samples: FxHashMap<&'a str, Vec<&'a Member>>,
    events: BTreeSet<String>,
    /// The other keys, which for an event are those of a hook's input.
    names: BTreeSet<(Capability, String)>,
    tests_causes: bool,
}

impl<'a> ValueSources<'a> {
    fn of(surveys: &[&'a Survey]) -> Self {
        let mut all = Self::default();
        for list in surveys.iter().flat_map(|survey| &survey.contract.values) {
            for name in list.owners.iter().chain(&list.subjects) {
                all.by_name.entry(key(name)).or_default().push(list);
            }
            for value in list.values.iter().filter(|_| list.own_listing) {
                all.by_value.entry(value).or_default().push(list);
            }
        }
        let groups = surveys.iter().flat_map(|it| it.groups.iter().chain(&it.contract.keys));
        for key in groups.filter(|it| matches!(it.shape, Shape::Keys(_))).flat_map(|it| &it.members)
        {
            all.samples.entry(&key.name).or_default().push(key);
        }
        all
    }

    /// Whether several samples give a key a plain value, and none gives it more. A table that calls
    /// it an object is then wrong.
    fn shows_plain(&self, name: &str) -> bool {
        let is_plain = |key: &&Member| {
            key.value.starts_with(char::is_alphanumeric) && !meaning(&key.value).has(Sign::NoValue)
        };
        self.samples.get(name).is_some_and(|all| {
            all.iter().all(|key| !key.holds_more())
                && all.iter().filter(|key| is_plain(key)).count() > 2
        })
    }

    /// An event has the lists that stand with it and name no other. A key has those that name it,
    /// and the listings that hold what its own samples give it.
    fn weigh(&self, facts: &[&mut Fact]) -> (Vec<(&'a ValueList, Score)>, Vec<&'a String>) {
        let (fact, name) = (&*facts[0], key(&facts[0].name));
        let shown = self.samples.get(&*fact.name).map_or(&[][..], Vec::as_slice);
        let own = shown.iter().filter(|key| facts.iter().any(|it| it.evidence[0] == key.evidence));
        let own: Vec<_> = own.map(|key| &key.value).filter(|value| is_value(value)).collect();
        let holding = own.iter().filter_map(|value| self.by_value.get(value.as_str())).flatten();
        let score = |(&list, holds): (&&'a ValueList, bool)| {
            // A heading can spell a key in words. An item that opens with "Type:" is not on `type`.
            let is_loose = list.own_listing || fact.kind == Kind::HookEvent;
            let is_spelled = |owner: &str| {
                is_loose || parts(owner) != owner.to_lowercase() || owner == fact.name
            };
            let is_named = list.owners.iter().any(|owner| key(owner) == name && is_spelled(owner));
            let is_near = facts.iter().any(|it| it.evidence[0].url == list.evidence.url);
            // The three sets of a hook's keys share names, so only their own sections count.
            let in_topic =
                list.topic == Some(fact.capability) && fact.capability != Capability::Hooks;
            let is_key = |it: &str| self.names.contains(&(fact.capability, it.to_owned()));
            let is_about = match fact.kind {
                Kind::HookEvent => {
                    is_named || !list.owners.iter().any(|it| self.events.contains(it))
                }
                _ => {
                    is_named && (is_near || in_topic)
                        || holds && is_near && !list.owners.iter().any(|it| is_key(it))
                }
            };
            is_about.then_some(())?;
            let siblings =
                list.values.iter().filter(|it| self.events.contains(*it) || is_key(it)).count();
            let tests_causes = self.tests_causes;
            let owned = OwnedList { list, fact, shown, siblings, is_named, is_near, tests_causes };
            Some((list, Score::of(LISTED, &owned)))
        };
        let named = self.by_name.get(&name).into_iter().flatten().zip(repeat(false));
        (named.chain(holding.zip(repeat(true))).filter_map(score).collect(), own)
    }
}

pub fn attach<'a>(surveys: &[&'a Survey], statements: &mut Statements<'a>) {
    let (mut sources, mut judgements) = (ValueSources::of(surveys), Vec::new());
    let has_matcher =
        statements.of_kind(Kind::HookOption).any(|it| meaning(&it[0].name).has(Sign::Matches));
    let events: Vec<_> = statements.of_kind(Kind::HookEvent).collect();
    sources.events = events.iter().map(|facts| facts[0].name.clone()).collect();
    let matched = events.iter().flat_map(|it| sources.weigh(it).0).filter(|it| it.1.is_taken());
    let are_causes: Vec<_> =
        matched.map(|(it, _)| (it.sentence | it.column).has(Sign::Cause)).collect();
    sources.tests_causes = has_matcher && (are_causes.is_empty() || are_causes.contains(&true));
    for &kind in Kind::ALL.iter().filter(|it| it.row().attributes.contains(&Attribute::Values)) {
        let names =
            statements.of_kind(if kind == Kind::HookEvent { Kind::HookInput } else { kind });
        sources.names = names.map(|it| (it[0].capability, it[0].name.clone())).collect();
        for mut facts in statements.of_kind(kind) {
            let (lists, shown) = sources.weigh(&facts);
            let values = united(&facts, &lists, shown);
            for (list, score) in lists.iter().filter(|it| !it.1.is_taken() || !values.is_empty()) {
                let judge = |value: &String| {
                    details::judged(facts[0], value, &list.evidence, score.clone())
                };
                judgements.extend(list.values.iter().map(judge));
            }
            let is_plain = sources.shows_plain(&facts[0].name);
            for Fact { attributes, .. } in facts.iter_mut().map(|fact| &mut **fact) {
                attributes.values.clone_from(&values);
                attributes.value_type.take_if(|it| is_plain && meaning(it).has(Sign::Nested));
            }
        }
    }
    statements.judgements.extend(judgements);
}

/// The values of the lists that were taken, and those that the key's own samples show beside them.
fn united<'a>(
    facts: &[&mut Fact],
    lists: &[(&'a ValueList, Score)],
    shown: Vec<&'a String>,
) -> Vec<String> {
    let taken = || lists.iter().filter(|(_, score)| score.is_taken()).map(|(list, _)| *list);
    let values: BTreeSet<_> = taken().flat_map(|list| &list.values).chain(shown).cloned().collect();
    // One event's `reason` can be a choice, and another's free text.
    let is_listed = |fact: &&&mut Fact| taken().any(|it| it.evidence.url == fact.evidence[0].url);
    let listed: Vec<_> =
        facts.iter().filter(is_listed).flat_map(|it| &it.attributes.events).collect();
    let is_partial = facts[0].kind == Kind::HookInput
        && listed.iter().all(|&event| event != EVERY)
        && facts.iter().flat_map(|it| &it.attributes.events).any(|event| !listed.contains(&event));
    // Docs often list only the remote types of server, since a local one needs none.
    let lacks_local = facts[0].kind == Kind::McpKey
        && meaning(&facts[0].name).has(Sign::TypeKey)
        && !values.iter().any(|value| meaning(value).has(Sign::Local));
    values.into_iter().filter(|_| taken().next().is_some() && !is_partial && !lacks_local).collect()
}

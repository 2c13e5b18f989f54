//! The closed set of values that a key allows: in a cell, a column, a sentence or a table of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Name, events};
use crate::extract::contract::{Sign, Signs, meaning, signs};
use crate::extract::groups::{Shape, names_at_start, parts};
use crate::extract::layout::{Body, Layout, Line, Passage, at_most};
use crate::extract::signal::{Score, signals};
use crate::extract::statements::Statements;
use crate::extract::topic::only;
use crate::fact::{Attribute, Capability, Fact, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

/// Marks a value that a sample shows, which counts only beside those that the docs list.
const SHOWN: char = '=';
/// The most words between two values, as in "`a` for new files, or `b`".
const BETWEEN: usize = 6;
/// How many words before a list can announce it.
const ANNOUNCING: usize = 5;

/// The values that one place gives for a name.
#[derive(Clone, Debug)]
pub struct ValueList {
    owner: String,
    values: Vec<String>,
    /// The section, where the name heads an entry in it. Otherwise it holds for the whole topic.
    url: String,
    topic: Option<Capability>,
}

#[derive(Clone, Copy, Default)]
struct Listed<'a> {
    owner: &'a str,
    count: usize,
    /// The signs of its column's header, of the words just before it, and of its whole sentence.
    column: Signs,
    before: Signs,
    sentence: Signs,
    alternatives: bool,
    quoted: bool,
    set_apart: bool,
    own_listing: bool,
    denied: bool,
}

signals! { LISTED: Listed<'_> = |&Listed { owner, count, column, before, sentence, alternatives, quoted, set_apart, own_listing, denied }| {
    /// Most code terms in a description are no values.
    presumption: -5 if true;
    /// The column's header says values.
    values_column: 6 if column.has(Sign::ValueColumn);
    /// The words before them announce a choice.
    announced: 6 if before.has(Sign::Choice);
    /// They are joined by "or", or by bars.
    alternatives: 4 if alternatives;
    /// They are quoted, as strings are.
    quoted: 4 if quoted;
    /// They open the sentence, or follow a colon or a bracket.
    set_apart: 2 if set_apart;
    /// They have a table or a list of their own.
    own_listing: 1 if own_listing;
    /// They are examples.
    examples: -20 if (column | before).has(Sign::OpenEnded) || sentence.has(Sign::OpenEnded) && !before.has(Sign::Choice);
    /// It is one value, and not called the only one.
    alone: -20 if count < 2 && !before.any(&[Sign::Only, Sign::Must]) && !(quoted && set_apart && sentence == Signs::default());
    /// It is called the only one.
    the_only_one: 6 if count == 1 && before.has(Sign::Only) && set_apart;
    /// The key takes a name, a path or free text.
    open_key: -20 if signs(parts(owner).rsplit(' ').next().unwrap_or_default()).has(Sign::OpenKey);
    /// The sentence denies them.
    denied: -20 if denied;
}}

pub fn collect(layout: &Layout<'_>) -> Vec<ValueList> {
    let mut found = Vec::new();
    for (passage, context) in layout.stating().filter(|(_, context)| context.topic.is_some()) {
        let mut add = |listed: Listed<'_>, values: Vec<&str>, of_entry: bool| {
            let listed = Listed { count: values.len(), ..listed };
            if !values.is_empty() && Score::of(LISTED, &listed).is_taken() {
                found.push(ValueList {
                    owner: key(listed.owner.rsplit('.').next().unwrap_or_default()),
                    values: values.into_iter().map(str::to_owned).collect(),
                    url: layout.evidence(passage.section, "").url,
                    topic: context.topic.filter(|_| !of_entry),
                });
            }
        };
        let mut read = |owner, column, sentence: &Sentence<'_>, from, of_entry| {
            for (listed, values) in in_sentence(sentence, from) {
                add(Listed { owner, column, ..listed }, values, of_entry);
            }
        };
        let none = Signs::default();
        match &passage.body {
            Body::Table { header, rows } => {
                for row in rows.iter().filter(|row| !row.is_empty()) {
                    let Some(&(owner, _)) = names_at_start(&row[0]).first() else { continue };
                    for (head, cell) in header.iter().zip(row).skip(1) {
                        let column = if head.cues.has(Cue::Default) {
                            Sign::OpenEnded.into()
                        } else {
                            signs(head.plain())
                        };
                        cell.sentences.iter().for_each(|s| read(owner, column, s, 0, true));
                    }
                }
            }
            Body::List { items, definitions, .. } => {
                for (item, definition) in items.iter().zip(definitions) {
                    let Some((owner, at)) = names_at_start(item).into_iter().next() else {
                        continue;
                    };
                    let more = definition.iter().flat_map(|line| &line.sentences);
                    for (index, sentence) in item.sentences.iter().chain(more).enumerate() {
                        read(owner, none, sentence, if index == 0 { at.end } else { 0 }, true);
                    }
                }
            }
            Body::Prose(line) => {
                let heading = names_at_start(&layout.headings[passage.section]).pop();
                for sentence in &line.sentences {
                    let first = sentence.code.first().filter(|&at| sentence.run(at.clone()) == *at);
                    let subject =
                        first.filter(|at| !signs(&sentence.text[..at.start]).has(Sign::Choice));
                    match (subject, &heading) {
                        (Some(at), _) => {
                            read(&sentence.text[at.clone()], none, sentence, at.end, false)
                        }
                        (None, Some((owner, _))) => read(owner, none, sentence, 0, false),
                        _ => {}
                    }
                }
            }
            Body::Code(_) => {}
        }
        for (listed, values) in own_listing(layout, passage) {
            add(listed, values, false);
        }
    }
    found
}

/// The runs of values in a sentence, from a byte on.
fn in_sentence<'a>(sentence: &Sentence<'a>, from: usize) -> Vec<(Listed<'static>, Vec<&'a str>)> {
    let text = sentence.text;
    let terms: Vec<_> = sentence.code.iter().filter(|term| term.start >= from).collect();
    let is_quoted = |term: &Range<usize>| text[term.clone()].starts_with(['"', '\'']);
    let joined = |a: &&Range<usize>, b: &&Range<usize>| {
        let gap = &text[a.end..b.start];
        let bare =
            gap.split_once('(').and_then(|(_, rest)| rest.split_once(')')).map_or(gap, |it| it.1);
        let is_joint =
            |gap: &str| words(gap).all(|word| meaning(&gap[word]).has(Sign::Conjunction));
        let last = gap.rsplit_once(',').map(|(_, last)| last);
        is_joint(bare) && !bare.contains([':', ';', '(', ')'])
            || is_quoted(a) && is_quoted(b) && at_most(BETWEEN, gap) && last.is_some_and(is_joint)
    };
    let run = |run: &[&Range<usize>]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let pieces = run.iter().flat_map(|&term| text[term.clone()].split('|'));
        let values: Vec<_> = pieces.map(|piece| piece.trim().trim_matches(['"', '\''])).collect();
        let (before, whole) =
            (text[from.min(first.start)..first.start].trim(), &text[first.start..last.end]);
        let near = words(before).collect::<Vec<_>>().into_iter().rev().take(ANNOUNCING).last();
        let listed = Listed {
            before: signs(&before[near.map_or(0, |word| word.start)..]),
            sentence: signs(before) | signs(&text[last.end..]),
            alternatives: whole.contains(['|', '/']) || signs(whole).has(Sign::Alternative),
            quoted: run.iter().all(|term| is_quoted(term)),
            set_apart: at_most(1, before) || before.ends_with([':', '(']),
            denied: sentence.stance(first.clone()) != Stance::Asserts
                || sentence.is_conditional(first.clone()),
            ..Listed::default()
        };
        values.iter().all(|value| is_value(value)).then_some((listed, values))
    };
    terms.chunk_by(joined).filter_map(run).collect()
}

/// A table or a list whose entries are the values of a name in its lead-in, header or heading.
fn own_listing<'a>(layout: &Layout<'a>, passage: &Passage<'a>) -> Vec<(Listed<'a>, Vec<&'a str>)> {
    let (head, entries): (_, Vec<&Line<'a>>) = match &passage.body {
        Body::Table { header, rows } => {
            (header.first(), rows.iter().filter_map(|row| row.first()).collect())
        }
        Body::List { items, .. } => (None, items.iter().map(|item| &**item).collect()),
        _ => return Vec::new(),
    };
    // An entry such as `[a, b]` only combines the others.
    let entries: Vec<_> =
        entries.into_iter().filter(|entry| !entry.plain().starts_with('[')).collect();
    let names: Vec<_> = entries.iter().map(|entry| names_at_start(entry)).collect();
    let is_coded = |entry: &&Line<'_>| entry.text.code().next().is_some_and(|term| term.start == 0);
    let values: Vec<_> = names.iter().flatten().map(|&(name, _)| name).collect();
    if !entries.iter().all(is_coded)
        || names.iter().any(Vec::is_empty)
        || !values.iter().all(|v| is_value(v))
    {
        return Vec::new();
    }
    let lead = passage.lead.sentence();
    let listed = Listed {
        column: head.map(|head| signs(head.plain())).unwrap_or_default(),
        before: lead.map(|lead| signs(lead.text)).unwrap_or_default(),
        own_listing: true,
        ..Listed::default()
    };
    let of_keys = head.map(|head| head.cues).or(lead.map(|lead| lead.cues)).is_some_and(|cues| {
        cues.has(Cue::Field) && !cues.has(Cue::Value) && (head.is_some() || !passage.lead.in_item)
    });
    let item = passage
        .lead
        .line
        .iter()
        .filter(|_| passage.lead.in_item)
        .flat_map(|line| names_at_start(line));
    let subject = item.map(|(name, _)| name).next().or_else(|| only(lead?.terms()));
    let labels =
        [Some(&layout.headings[passage.section]), head].into_iter().flatten().map(Line::plain);
    let owners: Vec<_> = subject.map_or_else(|| labels.collect(), |subject| vec![subject]);
    owners
        .into_iter()
        .filter(|_| !of_keys)
        .map(|owner| (Listed { owner, ..listed }, values.clone()))
        .collect()
}

pub fn is_value(term: &str) -> bool {
    term.starts_with(char::is_alphabetic)
        && term.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        && !meaning(term).has(Sign::NoValue)
}

/// What a key shares with a heading on it: `permissionMode` and "Permission modes".
fn key(name: &str) -> String {
    (events::RULES.key)(&name.trim_end_matches('s').replace(' ', ""))
}

/// Keeps the value that a sample gives a key.
pub fn keep_shown(&Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    if matches!(group.shape, Shape::Keys(_)) && is_value(&member.value) {
        fact.attributes.values = vec![format!("{SHOWN}{}", member.value)];
    }
}

fn kinds() -> impl Iterator<Item = Kind> {
    let has_values = |kind: &Kind| kind.row().attributes.contains(&Attribute::Values);
    Kind::ALL.iter().copied().filter(has_values).filter(|&kind| kind != Kind::HookEvent)
}

/// Gives each statement of a key the values from its own section, and from its topic's prose.
pub fn attach<'a>(found: impl Iterator<Item = &'a ValueList>, statements: &mut Statements<'_>) {
    let mut by_owner = BTreeMap::<&str, Vec<&ValueList>>::new();
    found.for_each(|list| by_owner.entry(&list.owner).or_default().push(list));
    for kind in kinds() {
        let keys: BTreeSet<_> = statements
            .of_kind(kind)
            .map(|facts| (facts[0].capability, facts[0].name.clone()))
            .collect();
        for fact in statements.of_kind(kind).flatten() {
            let is_key = |value: &&String| keys.contains(&(fact.capability, value.to_string()));
            let holds = |list: &&&ValueList| {
                let in_topic =
                    list.topic == Some(fact.capability) && fact.capability != Capability::Hooks;
                (in_topic || list.url == fact.evidence[0].url)
                    && 2 * list.values.iter().filter(is_key).count() <= list.values.len()
            };
            let lists = by_owner.get(&*key(&fact.name)).into_iter().flatten().filter(holds);
            let values: Vec<_> = lists.flat_map(|list| list.values.clone()).collect();
            fact.attributes.values.extend(values);
        }
    }
}

/// A key allows the values of all its statements, so that no listed value is ever called wrong.
pub fn unite(statements: &mut Statements<'_>) {
    for kind in kinds() {
        for mut facts in statements.of_kind(kind) {
            let all = || facts.iter().flat_map(|fact| &fact.attributes.values);
            let is_listed = all().any(|value| !value.starts_with(SHOWN));
            let values: BTreeSet<_> = all()
                .filter(|_| is_listed)
                .map(|v| v.trim_start_matches(SHOWN).to_owned())
                .collect();
            facts
                .iter_mut()
                .for_each(|fact| fact.attributes.values = values.iter().cloned().collect());
        }
    }
}

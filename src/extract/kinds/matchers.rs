//! The values that an event's matcher is tested against.

use std::collections::{BTreeMap, BTreeSet};

use super::value_lists::{self, ValueList};
use super::values;
use crate::extract::contract::{Sign, meaning, signs};
use crate::extract::groups::names_at_start;
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::statements::Statements;
use crate::extract::words::Word;
use crate::fact::{Capability, Fact, Kind, Moment};
use crate::language::{Cue, Sentence};

/// Values that the docs give for the matcher of a name that may be an event.
#[derive(Clone, Debug)]
pub struct Matchers {
    event: String,
    values: Vec<String>,
}

/// Finds them in an event's own section, and in its row of a table.
pub fn collect(layout: &Layout<'_>) -> Vec<Matchers> {
    let mut found = Vec::new();
    let mut add = |events: Vec<(&str, _)>, values: Vec<&str>| {
        let values: Vec<_> =
            values.into_iter().filter(|value| is_value(value)).map(str::to_owned).collect();
        let events = events.into_iter().filter(|_| !values.is_empty());
        found.extend(
            events.map(|(event, _)| Matchers { event: event.to_owned(), values: values.clone() }),
        );
    };
    for (passage, _) in layout.stating().filter(|(_, context)| context.concerns(Capability::Hooks))
    {
        let mut subjects = names_at_start(&layout.headings[passage.section]);
        if let Some(lead) = passage.lead.sentence().filter(|lead| {
            subjects.is_empty() && lead.code.len() == 1 && !matches!(passage.body, Body::Prose(_))
        }) {
            subjects.extend(lead.terms().zip(lead.code.clone()));
        }
        add(subjects, in_section(passage));
        if let Body::List { items, .. } = &passage.body {
            for item in items.iter().filter(|_| passage.lead.cues.has(Cue::Matcher)) {
                let said = signs(item.plain());
                let is_bare = item
                    .sentences
                    .first()
                    .is_some_and(|s| s.code.last().is_some_and(|last| last.end == s.text.len()));
                if (is_bare || item.cues.has(Cue::Value))
                    && !said.any(&[Sign::OpenEnded, Sign::OpenMatcher])
                {
                    add(
                        names_at_start(item),
                        item.sentences.iter().flat_map(Sentence::terms).collect(),
                    );
                }
            }
        }
        let Body::Table { header, rows } = &passage.body else { continue };
        let is_closed = |row: &&Vec<Line<'_>>| {
            !row.iter().any(|cell| signs(cell.plain()).has(Sign::OpenMatcher))
        };
        for (first, rest) in rows.iter().filter(is_closed).filter_map(|row| row.split_first()) {
            let cells = rest.iter().enumerate().flat_map(|(at, cell)| {
                let labelled = header
                    .get(at + 1)
                    .is_some_and(|head| head.cues.has(Cue::Matcher) && head.cues.has(Cue::Value));
                cell.sentences
                    .iter()
                    .flat_map(move |s| if labelled { s.terms().collect() } else { in_sentence(s) })
            });
            add(names_at_start(first), cells.collect());
        }
    }
    found
}

fn in_section<'a>(passage: &Passage<'a>) -> Vec<&'a str> {
    let lead = passage.lead.line.as_ref().filter(|line| {
        line.cues.has(Cue::Matcher)
            || passage.lead.sentence().is_some_and(|s| Word::Matching.is_in(s.text))
    });
    let first = |line: &Line<'a>| {
        line.sentences.first().and_then(|s| s.terms().next().filter(|_| s.code[0].start == 0))
    };
    match &passage.body {
        Body::Table { header, rows } => {
            let head = header.first().map(|head| head.cues).unwrap_or_default();
            let of_values = head.has(Cue::Matcher) || lead.is_some() && !head.has(Cue::Field);
            rows.iter().filter(|_| of_values).filter_map(|row| first(row.first()?)).collect()
        }
        Body::List { items, .. } if lead.is_some() => {
            items.iter().filter_map(|item| first(item)).collect()
        }
        _ => passage.sentences().flat_map(in_sentence).collect(),
    }
}

/// The code terms after the word "matcher", in a sentence that denies nothing.
fn in_sentence<'a>(sentence: &Sentence<'a>) -> Vec<&'a str> {
    let mut named = sentence.code.iter().chain(sentence.hits.iter().map(|hit| &hit.range));
    let word = named.find(|&range| Word::Matcher.is_in(&sentence.text[range.clone()]));
    let Some(from) = word.map(|range| range.end) else { return Vec::new() };
    let after = sentence
        .code
        .iter()
        .filter(|code| code.start >= from && !sentence.cues.any(&[Cue::Not, Cue::NotBefore]));
    let terms: Vec<_> = after.map(|code| &sentence.text[code.clone()]).collect();
    let of_payload = sentence.cues.has(Cue::Payload) && !sentence.cues.has(Cue::Value);
    if terms.len() > 1 && !of_payload { terms } else { Vec::new() }
}

fn is_value(term: &str) -> bool {
    !Word::Matching.is_in(term) && value_lists::is_value(term)
}

/// Gives each event that was taken its values, unless those are the names of tools or subagents,
/// of which users can add more. Where the docs list none, an event's source or reason has them.
pub fn attach<'a>(
    found: impl Iterator<Item = &'a Matchers>,
    lists: &[&ValueList],
    statements: &mut Statements<'_>,
) {
    let mut by_event = BTreeMap::<String, BTreeSet<String>>::new();
    for Matchers { event, values } in found {
        let is_event = |name| statements.has(Capability::Hooks, Kind::HookEvent, name);
        if is_event(event) {
            let values = values.iter().filter(|value| !is_event(value)).cloned();
            by_event.entry(event.clone()).or_default().extend(values);
        }
    }
    for facts in statements.of_kind(Kind::HookEvent) {
        let (event, key) = (&facts[0].name, values::key(&facts[0].name));
        for list in lists.iter().filter(|list| list.of_matcher && values::key(&list.owner) == key) {
            by_event.entry(event.clone()).or_default().extend(list.values.iter().cloned());
        }
    }
    let mut events = statements.of_kind(Kind::HookEvent).flatten();
    let is_listed = events.any(|event| !is_open(event) && by_event.contains_key(&event.name));
    drop(events);
    let mut options = statements.of_kind(Kind::HookOption);
    let has_matcher = options.any(|facts| meaning(&facts[0].name).has(Sign::Matches));
    drop(options);
    for input in statements.of_kind(Kind::HookInput).flatten() {
        let is_matched = has_matcher && !is_listed && meaning(&input.name).has(Sign::Cause);
        if let ([event], true) = (&input.attributes.events[..], is_matched) {
            let values =
                input.attributes.values.iter().filter(|value| value_lists::is_value(value));
            by_event.entry(event.clone()).or_default().extend(values.cloned());
        }
    }
    for event in statements.of_kind(Kind::HookEvent).flatten().filter(|event| !is_open(event)) {
        event.attributes.values =
            by_event.get(&event.name).into_iter().flatten().cloned().collect();
    }
}

fn is_open(event: &Fact) -> bool {
    use Moment::*;
    let open = [BeforeTool, PermissionRequest, AfterTool, ToolFailure, SubagentStart, SubagentEnd];
    event.attributes.moment.is_some_and(|moment| open.contains(&moment))
}

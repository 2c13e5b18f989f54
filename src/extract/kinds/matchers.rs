//! The values that an event's matcher is tested against.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::groups::names_at_start;
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::statements::Statements;
use crate::extract::words::Word;
use crate::fact::{Capability, Kind};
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
        let Body::Table { header, rows } = &passage.body else { continue };
        for (first, rest) in rows.iter().filter_map(|row| row.split_first()) {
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
    !Word::Matching.is_in(term)
        && term.starts_with(char::is_alphabetic)
        && term.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
}

/// Gives each event that was taken its values.
pub fn attach<'a>(found: impl Iterator<Item = &'a Matchers>, statements: &mut Statements<'_>) {
    let mut by_event = BTreeMap::<&str, BTreeSet<&str>>::new();
    for matchers in found {
        let values = matchers
            .values
            .iter()
            .filter(|value| !statements.has(Capability::Hooks, Kind::HookEvent, value));
        by_event.entry(&matchers.event).or_default().extend(values.map(String::as_str));
    }
    for (event, values) in by_event {
        for fact in statements.of(Capability::Hooks, Kind::HookEvent, event) {
            fact.attributes.values = values.iter().map(|&value| value.to_owned()).collect();
        }
    }
}

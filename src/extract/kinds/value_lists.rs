//! Finds the terms that may be all of a name's values, or of an event's matcher: in a cell, a
//! sentence, a sample's comment or a listing of their own.

use super::value_runs::{plain_values, runs};
use crate::extract::contract::{SIGNS, Sign, Signs, column, entries, meaning, signs};
use crate::extract::groups::{Shape, names_at_start};
use crate::extract::labels;
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::topic::PageRole;
use crate::extract::words::Word;
use crate::fact::{Capability, Evidence};
use crate::language::{Cue, Sentence, Stance, place};

/// Some terms, and how they are written.
#[derive(Clone, Debug, Default)]
pub struct ValueList {
    pub values: Vec<String>,
    /// The names whose values they would be.
    pub owners: Vec<String>,
    /// The names that head their entry or their section, one of which may be an event.
    pub subjects: Vec<String>,
    pub evidence: Evidence,
    pub topic: Option<Capability>,
    /// The signs of their column's header, of the words just before them, and of their sentence.
    pub column: Signs,
    pub before: Signs,
    pub sentence: Signs,
    /// Whether their sentence, column or lead-in speaks of matching.
    pub of_matcher: bool,
    pub alternatives: bool,
    pub quoted: bool,
    pub set_apart: bool,
    /// Whether their brackets or their cell hold nothing else.
    pub by_itself: bool,
    pub own_listing: bool,
    pub in_plain_words: bool,
    /// Whether a description opens with what setting it does, as in "Set to `x` to …".
    pub is_switch: bool,
    /// Whether they are examples, are denied, or only say when something else holds.
    pub is_aside: bool,
}

pub fn is_value(term: &str) -> bool {
    term.starts_with(char::is_alphanumeric)
        && term.contains(char::is_alphabetic)
        && term.chars().all(|c| c.is_alphanumeric() || "_-+.:".contains(c))
        && place::extension(term).is_none()
        && !meaning(term).any(&[Sign::NoValue, Sign::Matches])
}

/// The values in a term such as `"a" | "b"`.
pub(super) fn split(term: &str) -> impl Iterator<Item = String> {
    term.split('|').map(|piece| piece.trim_matches([' ', '"', '\'', ',']).to_owned())
}

fn names(line: &Line<'_>) -> Vec<String> {
    names_at_start(line).into_iter().map(|(name, _)| name.to_owned()).collect()
}

pub fn collect(layout: &Layout<'_>) -> Vec<ValueList> {
    let mut found = Vec::new();
    for (passage, context) in
        layout.stating().filter(|(_, it)| it.topic.is_some() && it.role == PageRole::Manual)
    {
        let (heading, (shape, entries)) = (&layout.headings[passage.section], entries(passage));
        let mut lists: Vec<_> = own_listing(heading, passage, &entries).into_iter().collect();
        if let Body::Code(code) = passage.body {
            lists.extend(code.text.plain.lines().filter_map(in_sample));
        }
        lists.extend(entries.iter().flat_map(|entry| in_entry(passage, shape, entry)));
        let lead = passage.lead.line.as_ref().filter(|_| shape != Shape::Run && !lists.is_empty());
        let of_matcher = lead.is_some_and(|lead| signs(lead.plain()).has(Sign::Matches));
        let subject = lead.and_then(|lead| lead.sentences.last()?.terms().next());
        for mut list in lists {
            let headed = names(heading);
            list.topic = context.topic;
            if list.owners.is_empty() && list.before.has(Sign::Choice) && !passage.lead.in_item {
                list.owners.clone_from(&headed);
            }
            list.subjects.extend(headed);
            list.subjects.extend(subject.map(str::to_owned));
            list.of_matcher |= of_matcher || list.column.has(Sign::Matches);
            list.evidence = layout.evidence(passage.section, &list.evidence.quote);
            found.push(list);
        }
    }
    found
}

/// A sample's `mode: "fast" | "safe"`, or `mode: fast  # fast | safe`.
fn in_sample(line: &str) -> Option<ValueList> {
    let (key, rest) = line.split_once([':', '='])?;
    let comment = rest.split_once(" # ").or_else(|| rest.split_once(" // "));
    let (shown, comment) = comment.or(rest.contains(" | ").then_some((rest, "")))?;
    let shown = shown.trim_start_matches([' ', '[']).split([',', ']', ';']).next()?;
    let mut values: Vec<_> = split(shown).collect();
    if let [shown] = &values[..] {
        let listed = plain_values(comment, 0).into_iter().flat_map(|at| split(&comment[at]));
        values = Some(listed.collect::<Vec<_>>()).filter(|listed| listed.contains(shown))?;
    }
    values.iter().all(|value| is_value(value)).then(|| ValueList {
        owners: vec![key.trim_matches([' ', '"', '\'', '-', '?']).to_owned()],
        values,
        evidence: Evidence { quote: line.trim().to_owned(), ..Evidence::default() },
        is_aside: signs(comment).has(Sign::OpenEnded),
        alternatives: true,
        set_apart: true,
        ..ValueList::default()
    })
}

/// The lists in a row, an item or a paragraph. Those of the first two describe its opening names.
fn in_entry(passage: &Passage<'_>, shape: Shape, entry: &[&Line<'_>]) -> Vec<ValueList> {
    let mut opening = if shape == Shape::Run { Vec::new() } else { names_at_start(entry[0]) };
    // "Values: …" is about the name that heads the section.
    opening.retain(|(name, at)| {
        entry[0].sentences[0].in_code(at.start) || !signs(name).has(Sign::Choice)
    });
    let mut from = opening.first().map_or(0, |(_, at)| at.end);
    let mut subjects: Vec<_> = opening.into_iter().map(|(name, _)| name.to_owned()).collect();
    // A first column can merely sort the rows.
    if shape == Shape::Table && subjects.is_empty() {
        subjects.extend(entry.get(1).into_iter().flat_map(|cell| names(cell)));
    }
    let mut found = Vec::new();
    for (index, line) in entry.iter().enumerate() {
        let (head, mut lists) = (column(passage, index), Vec::new());
        for sentence in &line.sentences {
            runs(sentence, std::mem::take(&mut from), !subjects.is_empty(), &mut lists);
        }
        lists.retain(|list| {
            list.values.len() > 1
                || list.by_itself && (list.quoted || list.set_apart)
                || list.before.any(&[Sign::Must, Sign::Only])
                || list.before.has(Sign::Matches) && list.before.has(Sign::ValueColumn)
        });
        if lists.is_empty() && !subjects.is_empty() {
            lists.extend(switch(line));
        }
        found.extend(lists.into_iter().map(|list| ValueList {
            // A paragraph can speak of the matcher, and of other keys' values.
            of_matcher: list.sentence.has(Sign::Matches)
                || (shape != Shape::Run
                    || list.owners.iter().all(|it| meaning(it).has(Sign::Cause)))
                    && signs(line.plain()).has(Sign::Matches),
            owners: if list.owners.is_empty() { subjects.clone() } else { list.owners },
            subjects: subjects.clone(),
            column: head.map(|head| signs(head.plain())).unwrap_or_default(),
            is_aside: list.is_aside || head.is_some_and(|head| head.cues.has(Cue::Default)),
            ..list
        }));
    }
    found
}

/// The one value of a description that opens with "Set to `x` to …" and names no other.
fn switch(line: &Line<'_>) -> Option<ValueList> {
    let sentence = line.sentences.first()?;
    let (text, term) = (sentence.text, sentence.code.first()?);
    let opening = SIGNS.longest(text, |_| true).filter(|it| it.classes.has(Sign::Switch))?;
    let value = split(&text[term.clone()]).next().filter(|it| is_value(it))?;
    let is_next = opening.range == (0..term.start.saturating_sub(1));
    let mut terms = line.sentences.iter().flat_map(Sentence::terms);
    let is_alone = terms
        .all(|it| it == &text[term.clone()] || !is_value(it) || it.starts_with(char::is_uppercase));
    let has_more = line.sentences[1..]
        .iter()
        .any(|it| signs(it.text).any(&[Sign::Choice, Sign::Switch, Sign::OpenEnded]));
    (is_next
        && is_alone
        && !has_more
        && text[term.end..].strip_prefix(' ').is_some_and(|rest| Word::Purpose.starts(rest)))
    .then(|| ValueList {
        values: vec![value],
        evidence: Evidence { quote: text.to_owned(), ..Evidence::default() },
        is_switch: true,
        ..ValueList::default()
    })
}

/// A table or a list whose entries are the values of a name in its lead-in, header or heading, or
/// in which several entries set one key, as in `mode: fast`.
fn own_listing(
    heading: &Line<'_>,
    passage: &Passage<'_>,
    entries: &[Vec<&Line<'_>>],
) -> Option<ValueList> {
    let status = |entry: &[&Line<'_>]| labels::opening_stance(entry.get(1)?.sentences.first()?);
    let current = entries.iter().filter(|entry| status(entry) != Some(Stance::Removes));
    // An entry such as `[a, b]` only combines the others.
    let lines = current.map(|entry| entry[0]).filter(|it| !it.plain().starts_with('['));
    let opening = |line: &Line<'_>| {
        line.sentences.first().is_some_and(|it| {
            it.in_code(0) || it.text.starts_with(char::is_lowercase) && !names(line).is_empty()
        })
    };
    (!passage.is_prose() && lines.clone().all(opening)).then_some(())?;
    let (head, lead) = (column(passage, 0), passage.lead.line.as_deref());
    let sentences = lead.map_or(&[][..], |it| &it.sentences);
    let quote = sentences.last().map_or(heading.plain(), |it| it.text).to_owned();
    let mut list = ValueList {
        column: head.map(|head| signs(head.plain())).unwrap_or_default(),
        before: signs(&quote),
        evidence: Evidence { quote, ..Evidence::default() },
        own_listing: true,
        ..ValueList::default()
    };
    let settings = lines.clone().filter_map(|it| it.sentences[0].terms().next()?.split_once(": "));
    let settings: Vec<_> = settings.collect();
    if let Some(pair) = settings.windows(2).find(|it| it[0].0 == it[1].0 && it[0].1 != it[1].1) {
        let values = settings.iter().filter(|it| it.0 == pair[0].0).flat_map(|it| split(it.1));
        (list.owners, list.alternatives) = (vec![pair[0].0.to_owned()], true);
        list.values = values.filter(|value| is_value(value)).collect();
        return Some(list);
    }
    let item = lead.filter(|_| passage.lead.in_item).into_iter().flat_map(names);
    let term = sentences.iter().rev().filter_map(|it| it.terms().next()).map(str::to_owned);
    let named = item.chain(term).next();
    let label = head.map(|it| it.cues).or(Some(passage.lead.cues).filter(|_| named.is_none()));
    let are_keys = label.is_some_and(|it| it.has(Cue::Field) && !it.has(Cue::Value));
    let labels = head.into_iter().chain([heading]).map(|label| label.plain().to_owned());
    list.owners = named.map_or_else(|| labels.chain(names(heading)).collect(), |name| vec![name]);
    list.values = lines.flat_map(names).collect();
    // A table of an event's sources or reasons is one of what its matcher tests.
    list.of_matcher = list.column.has(Sign::Cause);
    (!are_keys && list.values.iter().all(|value| is_value(value))).then_some(list)
}

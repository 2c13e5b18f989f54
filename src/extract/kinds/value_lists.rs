//! Finds the closed sets of values that a page gives for a name: in a cell, a column, a sentence
//! or a table of its own.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::extract::contract::{Sign, Signs, meaning, signs, unwrapped, without_remarks};
use crate::extract::groups::{names_at_start, parts};
use crate::extract::layout::{Body, Layout, Line, Passage, at_most};
use crate::extract::signal::{Score, signals};
use crate::extract::topic::only;
use crate::fact::Capability;
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

/// How many words before a list can announce it.
const ANNOUNCING: usize = 5;
/// The most words between a name and its values, as in "`mode` can be set to `a`".
const AFTER_NAME: usize = 5;

/// The values that one place gives for a name.
#[derive(Clone, Debug)]
pub struct ValueList {
    pub owner: String,
    pub values: Vec<String>,
    /// Its section.
    pub url: String,
    /// The capability for which it holds beyond that section.
    pub topic: Option<Capability>,
    /// Whether the words around it speak of matching.
    pub of_matcher: bool,
}

/// Some terms that may be all of a name's values.
#[derive(Clone, Default)]
struct Listed<'a> {
    owners: Vec<&'a str>,
    values: Vec<&'a str>,
    /// The signs of its column's header, of the words just before it, and of its whole sentence.
    column: Signs,
    before: Signs,
    sentence: Signs,
    alternatives: bool,
    quoted: bool,
    set_apart: bool,
    /// Whether its brackets or its cell hold nothing else.
    by_itself: bool,
    own_listing: bool,
    has_shown: bool,
    in_plain_words: bool,
    trails_off: bool,
    denied: bool,
}

signals! { LISTED: Listed<'_> = |listed @ &Listed { column, before, sentence, set_apart, by_itself, .. }| {
    /// Most code terms in a description are no values.
    presumption: -5 if true;
    /// The column's header says values.
    values_column: 6 if column.has(Sign::ValueColumn);
    /// The words before them announce a choice.
    announced: 6 if before.has(Sign::Choice);
    /// They are joined by "or", or by bars.
    alternatives: 4 if listed.alternatives;
    /// They are quoted, as strings are.
    quoted: 4 if listed.quoted && (set_apart || listed.alternatives);
    /// They open the sentence, or follow a colon or a bracket.
    set_apart: 2 if set_apart;
    /// Several stand by themselves, in brackets or after a colon.
    by_itself: 4 if by_itself && set_apart && listed.values.len() > 2;
    /// They have a table or a list of their own.
    own_listing: 1 if listed.own_listing;
    /// They follow a key in a sample, and one of them is its value there.
    has_shown: 6 if listed.has_shown;
    /// They are not in code font, and nothing calls them values.
    in_plain_words: -5 if listed.in_plain_words && !sentence.has(Sign::Matches) && !before.has(Sign::Choice) && !column.has(Sign::ValueColumn);
    /// They are examples.
    examples: -30 if listed.trails_off || (column | before).has(Sign::OpenEnded) || sentence.has(Sign::OpenEnded) && !before.has(Sign::Choice) && !by_itself;
    /// It is one value, and not called the only one.
    alone: -30 if listed.values.len() < 2 && !before.any(&[Sign::Only, Sign::Must]) && !(listed.quoted && by_itself);
    /// It is called the only one.
    the_only_one: 6 if listed.values.len() == 1 && before == Sign::Only.into() && sentence.has(Sign::Supported);
    /// The key takes a name, a path or free text.
    open_key: -30 if listed.owners.iter().any(|owner| is_open(owner));
    /// The sentence denies them.
    denied: -30 if listed.denied;
}}

/// Whether a key takes a name, a path or free text.
pub fn is_open(key: &str) -> bool {
    meaning(parts(key).rsplit(' ').next().unwrap_or_default()).has(Sign::OpenKey)
}

pub fn is_value(term: &str) -> bool {
    term.starts_with(char::is_alphabetic)
        && term.chars().all(|c| c.is_alphanumeric() || "_-+".contains(c))
        && !meaning(term).has(Sign::NoValue)
}

/// The values in a term such as `"a" | "b"`.
pub fn split(term: &str) -> impl Iterator<Item = &str> {
    term.split('|').map(|piece| piece.trim().trim_matches(['"', '\'']))
}

pub fn collect(layout: &Layout<'_>) -> Vec<ValueList> {
    let mut found = Vec::new();
    for (passage, context) in layout.stating().filter(|(_, context)| context.topic.is_some()) {
        let mut add = |listed: Listed<'_>, topic, line: &Line<'_>| {
            if !listed.values.is_empty() && Score::of(LISTED, &listed).is_taken() {
                found.extend(listed.owners.iter().map(|owner| ValueList {
                    owner: unwrapped(owner).to_owned(),
                    values: listed.values.iter().map(|&value| value.to_owned()).collect(),
                    url: layout.evidence(passage.section, "").url,
                    topic,
                    of_matcher: signs(line.plain()).has(Sign::Matches),
                }));
            }
        };
        let heading = &layout.headings[passage.section];
        match &passage.body {
            Body::Table { header, rows } => {
                for row in rows {
                    for (head, cell) in header.iter().zip(row).skip(1) {
                        for listed in in_entry(&row[0], cell, 0) {
                            let is_default = head.cues.has(Cue::Default);
                            let column = if is_default {
                                Sign::OpenEnded.into()
                            } else {
                                signs(head.plain())
                            };
                            add(Listed { column, ..listed }, None, cell);
                        }
                    }
                }
            }
            Body::List { items, definitions, .. } => {
                for (item, definition) in items.iter().zip(definitions) {
                    let from = names_at_start(item).first().map_or(0, |(_, at)| at.end);
                    for (line, from) in
                        [(&**item, from)].into_iter().chain(definition.iter().map(|line| (line, 0)))
                    {
                        in_entry(item, line, from).into_iter().for_each(|it| add(it, None, line));
                    }
                }
            }
            Body::Prose(line) => {
                for mut listed in line.sentences.iter().flat_map(|s| in_sentence(s, 0)) {
                    if listed.owners.is_empty() && listed.before.has(Sign::Choice) {
                        listed.owners = names_at_start(heading).iter().map(|name| name.0).collect();
                    }
                    add(listed, context.topic, line);
                }
            }
            Body::Code(code) => {
                let lists = code.text.plain.lines().filter_map(in_comment);
                lists.for_each(|listed| add(listed, context.topic, heading));
            }
        }
        own_listing(heading, passage).into_iter().for_each(|it| add(it, context.topic, heading));
    }
    found
}

/// The list in a sample's comment, as in `mode: fast  # fast | safe`, if it has the value shown.
fn in_comment(line: &str) -> Option<Listed<'_>> {
    let (setting, comment) = line.split_once(" # ").or_else(|| line.split_once(" // "))?;
    let (key, shown) = setting.split_once([':', '='])?;
    let bare = |text| str::trim_matches(text, [' ', '"', '\'', ',', '-', '[', ']']);
    let values: Vec<_> =
        plain_values(comment, 0).into_iter().map(|at| bare(&comment[at])).collect();
    (values.contains(&bare(shown)) && values.iter().all(|value| is_value(value))).then(|| Listed {
        owners: vec![bare(key)],
        values,
        sentence: signs(comment),
        has_shown: true,
        ..Listed::default()
    })
}

/// The lists in a line that describes the names which `head` starts with.
fn in_entry<'a>(head: &Line<'a>, line: &Line<'a>, from: usize) -> Vec<Listed<'a>> {
    let sentences = line.sentences.iter().enumerate();
    let lists = sentences.flat_map(|(at, s)| in_sentence(s, if at == 0 { from } else { 0 }));
    let mut found = Vec::<Listed<'a>>::new();
    for mut listed in lists {
        if listed.owners.is_empty() {
            listed.owners = names_at_start(head).iter().map(|name| name.0).collect();
        }
        // A description that opens with one quoted value goes on to explain the others.
        let opener =
            found.iter_mut().find(|it| it.quoted && it.set_apart && it.owners == listed.owners);
        match opener.filter(|_| listed.quoted) {
            Some(opener) => {
                listed.values.retain(|value| !opener.values.contains(value));
                opener.values.extend(listed.values)
            }
            None => found.push(listed),
        }
    }
    found
}

/// The runs of values in a sentence, from a byte on. Each belongs to the terms just before it.
fn in_sentence<'a>(sentence: &Sentence<'a>, from: usize) -> Vec<Listed<'a>> {
    let text = sentence.text;
    let mut terms: Vec<_> =
        sentence.code.iter().filter(|term| term.start >= from).cloned().collect();
    let in_plain_words = terms.is_empty();
    if in_plain_words {
        terms = plain_values(text, from);
    }
    let joined = |a: &Range<usize>, b: &Range<usize>| {
        let gap = &text[a.end..b.start];
        let bare = without_remarks(gap);
        words(&bare).all(|word| meaning(&bare[word]).has(Sign::Conjunction))
            && !gap.contains([':', ';'])
            && gap.matches('(').count() == gap.matches(')').count()
    };
    let (mut found, mut last_run) = (Vec::new(), &terms[..0]);
    for run in terms.chunk_by(joined) {
        let (first, end) = (&run[0], run[run.len() - 1].end);
        let values: Vec<_> = run.iter().flat_map(|term| split(&text[term.clone()])).collect();
        let is_quoted = |term: &Range<usize>| text[term.clone()].starts_with(['"', '\'']);
        let named = std::mem::replace(&mut last_run, run);
        if !values.iter().all(|value| is_value(value)) {
            continue;
        }
        let (before, after) = (text[from.min(first.start)..first.start].trim(), text[end..].trim());
        let near = words(before).collect::<Vec<_>>().into_iter().rev().take(ANNOUNCING).next_back();
        let near = before[near.map_or(0, |word| word.start)..]
            .rsplit([')', ';'])
            .next()
            .unwrap_or_default();
        let is_named = named.last().is_some_and(|name| {
            let gap = &text[name.end..first.start];
            !is_quoted(name)
                && !meaning(&text[name.clone()]).has(Sign::NoValue)
                && (at_most(1, gap) || at_most(AFTER_NAME, gap) && signs(gap).has(Sign::Choice))
        });
        let whole = &text[first.start..end];
        found.push(Listed {
            owners: named.iter().filter(|_| is_named).map(|name| &text[name.clone()]).collect(),
            before: signs(near),
            sentence: signs(before) | signs(after),
            alternatives: whole.contains(['|', '/']) || signs(whole).has(Sign::Alternative),
            quoted: run.iter().all(is_quoted),
            set_apart: at_most(0, &without_remarks(before)) || before.ends_with([':', '(']),
            by_itself: matches!(after, "" | ".") || after.starts_with(')') && before.ends_with('('),
            trails_off: after.trim_start_matches([',', ' ']).starts_with('…')
                || after.trim_start_matches([',', ' ']).starts_with("...")
                || words(after)
                    .next()
                    .is_some_and(|word| meaning(&after[word]).has(Sign::OpenEnded)),
            denied: sentence.stance(first.clone()) != Stance::Asserts && !before.ends_with('(')
                || sentence.is_conditional(first.clone()) && !before.ends_with(['(', ':']),
            values,
            in_plain_words,
            ..Listed::default()
        });
    }
    found
}

/// The words of a list that is not in code font, as in "Level (low, medium, high)".
fn plain_values(text: &str, from: usize) -> Vec<Range<usize>> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        let (value, joint) = (r#""?[a-z][\w-]*"?"#, r"(?:, | ?[|/] ?|,? [a-z]{2,3} )");
        Regex::new(&format!(r"(?-u)(?:^|\(|: )({value}(?:{joint}{value})+)(?:\)|\.?$)"))
            .expect("a valid pattern")
    });
    let list = LIST.captures_at(text, from.min(text.len())).and_then(|found| found.get(1));
    let Some(list) = list else { return Vec::new() };
    let mut at = list.start();
    let pieces = list.as_str().split([',', ' ', '|', '/']).map(|piece| {
        at += piece.len() + 1;
        at - piece.len() - 1..at - 1
    });
    pieces
        .filter(|piece| !piece.is_empty() && !meaning(&text[piece.clone()]).has(Sign::Conjunction))
        .collect()
}

/// A table or a list whose entries are the values of a name in its lead-in, header or heading.
fn own_listing<'a>(heading: &Line<'a>, passage: &Passage<'a>) -> Option<Listed<'a>> {
    let (head, mut entries): (_, Vec<&Line<'a>>) = match &passage.body {
        Body::Table { header, rows } => {
            (header.first(), rows.iter().filter_map(|row| row.first()).collect())
        }
        Body::List { items, .. } => (None, items.iter().map(|item| &**item).collect()),
        _ => return None,
    };
    // An entry such as `[a, b]` only combines the others.
    entries.retain(|entry| !entry.plain().starts_with('['));
    let mut values = Vec::new();
    for entry in entries {
        let names = names_at_start(entry);
        let is_coded = entry.text.code().next().is_some_and(|term| term.start == 0);
        if !is_coded || names.is_empty() || !names.iter().all(|(name, _)| is_value(name)) {
            return None;
        }
        values.extend(names.into_iter().map(|(name, _)| name));
    }
    let (lead, in_item) = (passage.lead.sentence(), passage.lead.in_item);
    let label = head.map(|head| head.cues).or(lead.filter(|_| !in_item).map(|lead| lead.cues));
    if label.is_some_and(|cues| cues.has(Cue::Field) && !cues.has(Cue::Value)) {
        return None;
    }
    let item = passage.lead.line.iter().filter(|_| in_item).flat_map(|line| names_at_start(line));
    let subject = item.map(|(name, _)| name).next().or_else(|| only(lead?.terms()));
    let labels = [Some(heading), head]
        .into_iter()
        .flatten()
        .map(Line::plain)
        .filter(|label| !is_open(label));
    Some(Listed {
        owners: subject.map_or_else(|| labels.collect(), |subject| vec![subject]),
        values,
        column: head.map(|head| signs(head.plain())).unwrap_or_default(),
        before: lead.map(|lead| signs(lead.text)).unwrap_or_default(),
        own_listing: true,
        ..Listed::default()
    })
}

//! The keys that a sentence says a hook receives or returns, with remarks between them.

use std::ops::Range;

use super::name::name_in;
use super::{Group, Member, Shape};
use crate::extract::contract::{SIGNS, Sign, meaning, unwrapped, without_remarks};
use crate::extract::layout::{Layout, Line, Passage, at_most, excerpt};
use crate::language::Sentence;
use crate::language::lexicon::words;

/// The terms that follow a word such as "receives". In an item or a cell that is only such
/// terms, that word is in the lead-in or the header.
pub fn series(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    line: &Line<'_>,
    sentence: &Sentence<'_>,
) -> Option<Group> {
    let text = sentence.text;
    let opening = sentence.code.first()?.start;
    let verbs = SIGNS.scan(text, &[]).into_iter().rev().filter(|verb| {
        verb.classes.any(&[Sign::Input, Sign::Output])
            && (!sentence.in_code(verb.range.start) || verb.classes.has(Sign::Process))
    });
    let mut after_verbs = verbs.map(|verb| (verb.range.end, terms_after(sentence, verb.range.end)));
    let after_verb = after_verbs.find(|(end, terms)| {
        terms.first().is_some_and(|first| leads_to_keys(&text[*end..first.start]))
    });
    let only_terms = || {
        let terms = terms_after(sentence, 0);
        let is_all =
            terms.last().is_some_and(|last| at_most(0, &without_remarks(&text[last.end..])));
        (!passage.is_prose() && sentence.offset + opening == 0 && is_all).then_some(terms)
    };
    // The keys that follow `hookOutput.key` are output too, whatever the verb.
    let beside_output = || {
        let wrapped =
            sentence.code.iter().find(|&term| unwrapped(&text[term.clone()]).len() < term.len())?;
        Some(terms_after(sentence, wrapped.start))
    };
    let terms = after_verb.map(|(_, terms)| terms).or_else(only_terms).or_else(beside_output)?;
    let member = |term: &Range<usize>| {
        let evidence = layout.evidence(passage.section, &excerpt(text, term.start));
        let stance = line.stance(sentence, term.clone());
        Some(Member { stance, ..Member::new(name_in(&text[term.clone()])?, evidence) })
    };
    let mut group =
        Group::within(layout, passage, Shape::Run, terms.iter().filter_map(member).collect());
    let (start, end) = (terms.first()?.start, terms.last()?.end);
    let noun = sentence.hits_in(end..text.len()).next().filter(|hit| hit.range.start == end + 1);
    group.label = noun.map(|hit| hit.classes).unwrap_or_default();
    group.lead = sentence.cues_in(sentence.clause(start..end).start..start);
    group.around.is_close = true;
    Some(group)
}

fn leads_to_keys(gap: &str) -> bool {
    let gap = without_remarks(gap);
    gap.trim_end().ends_with(':')
        || !gap.contains([',', ';', ')'])
            && words(&gap).all(|word| meaning(&gap[word]).has(Sign::Holding))
}

/// The first terms after a byte that commas or conjunctions join, past those in brackets.
fn terms_after(sentence: &Sentence<'_>, from: usize) -> Vec<Range<usize>> {
    let (mut terms, mut end) = (Vec::new(), from);
    for term in sentence.code.iter().filter(|term| term.start >= from) {
        let gap = &sentence.text[end..term.start];
        if gap.matches('(').count() > gap.matches(')').count() {
            continue;
        }
        let gap = without_remarks(gap);
        let joints =
            SIGNS.scan(&gap, &[]).into_iter().filter(|hit| hit.classes.has(Sign::Conjunction));
        let joint = joints.map(|hit| hit.range.end).chain(gap.rfind([',', '+', '/'])).max();
        let goes_on =
            joint.is_some_and(|at| at_most(1, &gap[at..])) && !gap.contains([';', ':', '—', ')']);
        if !terms.is_empty() && !goes_on {
            break;
        }
        terms.push(term.clone());
        end = term.end;
    }
    terms
}

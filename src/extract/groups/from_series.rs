//! The keys that a sentence gives for a hook or a server, with remarks between them.

use std::ops::Range;

use super::name::name_in;
use super::{Group, Member, Shape, Spelling, is_compound};
use crate::extract::contract::{SIGNS, Sign, Signs, meaning, signs, unwrapped, without_remarks};
use crate::extract::layout::{Layout, Line, Passage, at_most, excerpt};
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence};

/// The keys of a hook's input and output that most vendors share.
const SHARED: [Sign; 4] = [Sign::SessionKey, Sign::ToolKey, Sign::VerdictKey, Sign::RewriteKey];

/// The terms that follow a word such as "receives" or "fields", or a key that most vendors share.
/// In an item or a cell that is only such terms, that word is in the lead-in or the header.
pub fn series(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    line: &Line<'_>,
    sentence: &Sentence<'_>,
) -> Vec<Group> {
    let text = sentence.text;
    let Some(opening) = sentence.code.first() else { return Vec::new() };
    let verbs = SIGNS.scan(text, &[]).into_iter().rev().filter(|verb| {
        let follows_term = sentence.in_code(verb.range.start.saturating_sub(2));
        let follows_name = || text[..verb.range.start].rsplit(' ').nth(1).is_some_and(is_compound);
        (verb.classes.any(&[Sign::Input, Sign::Output])
            || verb.classes.has(Sign::Keys) && !follows_term
            || verb.classes.has(Sign::Adds) && follows_name())
            && (!sentence.in_code(verb.range.start) || verb.classes.has(Sign::Process))
    });
    // Each series, with the signs that announce it.
    let after_verbs = verbs.filter_map(|verb| {
        // In "receives JSON in `VARIABLE`: `a`, `b`" the keys follow the colon.
        let terms = match &terms_after(sentence, verb.range.end)[..] {
            [place] if Spelling::of(&text[place.clone()]) == Spelling::Upper => {
                terms_after(sentence, place.end)
            }
            terms => terms.to_vec(),
        };
        leads_to_keys(&text[verb.range.end..terms.first()?.start])
            .then_some((terms, Some(verb.classes)))
    });
    let only_terms = Some(terms_after(sentence, 0)).filter(|terms| {
        !passage.is_prose()
            && sentence.offset + opening.start == 0
            && terms.last().is_some_and(|last| at_most(0, &without_remarks(&text[last.end..])))
    });
    let beside_keys = sentence.code.iter().filter_map(|at| {
        // The keys that follow `hookOutput.key` are output too, whatever the verb.
        let (term, name) = (&text[at.clone()], name_in(&text[at.clone()])?);
        let is_wrapped = unwrapped(term).len() < term.len();
        let is_denied = || sentence.cues_in(0..at.start).any(&[Cue::Not, Cue::NotBefore]);
        let shared: &[_] = if is_compound(name) { &SHARED } else { &[Sign::Runs, Sign::Connects] };
        (is_wrapped || meaning(name).any(shared) && !is_denied())
            .then(|| (terms_after(sentence, at.start), is_wrapped.then(Signs::default)))
    });
    let mut all: Vec<(Vec<_>, _)> = Vec::new();
    let only_terms = only_terms.map(|terms| (terms, Some(Signs::default())));
    for (terms, signs) in after_verbs.chain(only_terms).chain(beside_keys) {
        if !all.iter().any(|(earlier, _)| earlier.contains(&terms[0])) {
            all.push((terms, signs));
        }
    }
    let member = |term: &Range<usize>| {
        let evidence = layout.evidence(passage.section, &excerpt(text, term.start));
        let stance = line.stance(sentence, term.clone());
        Some(Member { stance, ..Member::new(name_in(&text[term.clone()])?, evidence) })
    };
    let group = |(terms, signs): (Vec<Range<usize>>, Option<Signs>)| {
        let mut group =
            Group::within(layout, passage, Shape::Run, terms.iter().filter_map(member).collect());
        let (start, end) = (terms[0].start, terms[terms.len() - 1].end);
        let noun = sentence.hits_in(end..text.len()).next().filter(|it| it.range.start == end + 1);
        let called =
            signs.filter(|it| it.any(&[Sign::Keys, Sign::Adds])).map(|_| Cue::Field.into());
        group.label = called.or(noun.map(|hit| hit.classes)).unwrap_or_default();
        group.lead = sentence.cues_in(sentence.clause(start..end).start..start);
        group.around.is_close = signs.is_some();
        group
    };
    all.into_iter().map(group).collect()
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
        let goes_on = joint.is_some_and(|at| at_most(1, &gap[at..]))
            && !gap.contains([';', ':', '—', ')'])
            && !signs(&gap).has(Sign::ForOne);
        if !terms.is_empty() && !goes_on {
            break;
        }
        terms.push(term.clone());
        end = term.end;
    }
    terms
}

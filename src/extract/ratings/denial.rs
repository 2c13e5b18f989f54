//! Sentences that say that a capability as a whole is not supported.

use std::ops::Range;

use crate::extract::layout::{Layout, Passage};
use crate::extract::topic::{Role, extra_words_in};
use crate::fact::{Capability, Evidence};
use crate::language::{Cue, Sentence};

/// A sentence that says that a capability is not supported.
#[derive(Clone, Debug)]
pub struct Denial(pub(super) Capability, pub(super) Evidence);

pub fn denials(layout: &Layout<'_>) -> Vec<Denial> {
    let mut found = Vec::new();
    // A migration guide is where a vendor says what it lacks.
    let speaks_of_today = |passage: &&Passage<'_>| {
        let context = &layout.contexts[passage.section];
        context.role != Role::History || (context.title | context.headings).has(Cue::Import)
    };
    for passage in layout.passages.iter().filter(speaks_of_today) {
        for sentence in passage.sentences().filter(|s| s.cues.any(&NEGATIONS)) {
            let denied = sentence.hits.iter().filter_map(|hit| {
                hit.classes
                    .capabilities()
                    .next()
                    .filter(|_| denies_whole(layout, sentence, hit.range.clone()))
            });
            found.extend(denied.map(|capability| {
                Denial(capability, layout.evidence(passage.section, sentence.text))
            }));
        }
    }
    found
}

/// The most words of a product's name.
const PRODUCT_NAME: usize = 3;
const NEGATIONS: [Cue; 3] = [Cue::Not, Cue::NotBefore, Cue::NotAfter];

/// Whether the noun alone is denied, and not a kind of it, a part of it or its use somewhere.
fn denies_whole(layout: &Layout<'_>, sentence: &Sentence<'_>, noun: Range<usize>) -> bool {
    let clause = sentence.clause(noun.clone());
    let start = sentence.text[clause.start..noun.start]
        .rfind(':')
        .map_or(clause.start, |at| clause.start + at);
    let mut joiners =
        sentence.hits_in(noun.end..clause.end).filter(|hit| hit.classes.has(Cue::Joiner));
    let next = joiners.find(|hit| sentence.text[..hit.range.start].ends_with(", "));
    let end = next.map_or(clause.end, |hit| hit.range.start);
    let bare =
        |range: Range<usize>| range.is_empty() || extra_words_in(layout, sentence, range) == 0;
    let mut negations = sentence.hits_in(start..end).filter(|hit| hit.classes.any(&NEGATIONS));
    let is_whole = negations.next().is_some_and(|hit| {
        if hit.range.start > noun.start {
            return hit.classes.has(Cue::NotAfter)
                && bare(start..hit.range.start)
                && bare(hit.range.end..end);
        }
        // Before a plain "no" there may be nothing; before a verb, the product's name.
        let most = if hit.classes.has(Cue::NotBefore) { PRODUCT_NAME } else { 0 };
        extra_words_in(layout, sentence, start..hit.range.start) <= most && bare(hit.range.end..end)
    });
    is_whole && !sentence.cues.has(Cue::Condition)
}

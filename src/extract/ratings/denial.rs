//! Sentences that say that a capability as a whole is not supported.

use crate::extract::layout::{Layout, Passage};
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::{Cue, Stance};

/// A sentence that says that a capability is not supported.
#[derive(Clone, Debug)]
pub struct Denial(pub(super) Capability, pub(super) Evidence);

pub fn denials(layout: &Layout<'_>) -> Vec<Denial> {
    let mut found = Vec::new();
    // A migration guide is where a vendor says what it lacks.
    let speaks_of_today = |passage: &&Passage<'_>| {
        let setting = &layout.settings[passage.section];
        !setting.silent || (setting.title | setting.headings).has(Cue::Import)
    };
    for passage in layout.passages.iter().filter(speaks_of_today) {
        let negative =
            passage.sentences().filter(|s| s.cues.any(&[Cue::Not, Cue::NotBefore, Cue::NotAfter]));
        for sentence in negative {
            for hit in &sentence.hits {
                let Some(capability) = hit.classes.capabilities().next() else { continue };
                let mut clause = sentence.clause(hit.range.clone());
                if sentence.text[hit.range.end..].starts_with(", and ") {
                    clause.end = hit.range.end;
                }
                let terse = words(&sentence.text[clause.clone()]).nth(4).is_none();
                let spelled_out =
                    sentence.cues_in(clause.clone()).any(&[Cue::NotBefore, Cue::NotAfter])
                        && words(&sentence.text[hit.range.end..clause.end]).nth(7).is_none();
                let limited = sentence.text[hit.range.end..clause.end]
                    .split(' ')
                    .any(|w| ["inside", "for", "from", "with", "that", "on"].contains(&w));
                if sentence.stance(hit.range.clone()) == Stance::Denies
                    && (terse || spelled_out)
                    && !limited
                {
                    found.push(Denial(capability, layout.evidence(passage.section, sentence.text)));
                }
            }
        }
    }
    found
}

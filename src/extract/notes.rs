//! Passages worth quoting on a capability: what it is, how it is used, a sample, and its limits.

use std::collections::BTreeMap;

use super::Survey;
use super::layout::{Body, Layout};
use super::ratings::{Account, opening};
use super::sample::{self, Syntax};
use crate::edition::{Note, NoteRole};
use crate::fact::Capability;
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence};

/// How many notes of each role a capability keeps.
const INTRODUCTIONS: usize = 2;
const USAGES: usize = 6;
const LIMITS: usize = 7;
/// The most lines of a sample.
const SAMPLE_LINES: usize = 30;

/// The notes of each capability that the page gives an account of.
pub fn collect(layout: &Layout<'_>, accounts: &[Account]) -> Vec<Note> {
    let mut first = BTreeMap::new();
    accounts
        .iter()
        .for_each(|account| _ = first.entry(account.capability).or_insert(account.section));
    first
        .into_iter()
        .flat_map(|(capability, section)| notes_on(layout, capability, section))
        .collect()
}

fn notes_on(layout: &Layout<'_>, capability: Capability, section: usize) -> Vec<Note> {
    let note = |role, section, sentence: &Sentence<'_>| Note {
        capability,
        role,
        language: None,
        terms: sentence.terms().map(str::to_owned).collect(),
        evidence: layout.evidence(section, sentence.text),
    };
    let opening = opening(layout, section);
    let introducing = opening
        .iter()
        .filter(|p| p.lead.callout.is_none())
        .flat_map(|p| p.sentences().map(|s| (p.section, s)));
    let introducing = introducing
        .filter(|(_, s)| stands_alone(s) && s.cues.touch(capability))
        .take(INTRODUCTIONS);
    let mut notes: Vec<_> =
        introducing.map(|(section, s)| note(NoteRole::Introduction, section, s)).collect();
    let own = || layout.stating().filter(|(_, setting)| setting.topic == Some(capability));
    let (mut usages, mut limits) = (Vec::new(), Vec::new());
    let depth = |section| layout.document.path(section).count();
    for (passage, setting) in own().filter(|(p, s)| {
        !s.headings.any(&[Cue::Example, Cue::Advice]) && !matches!(p.body, Body::Table { .. })
    }) {
        for sentence in passage
            .sentences()
            .filter(|s| stands_alone(s) && !s.cues.any(&[Cue::Example, Cue::Import]))
        {
            let placeholder =
                sentence.terms().any(|term| term.starts_with(['$', '{']) && !term.contains('/'));
            let on_it = sentence.cues.touch(capability);
            let denies = sentence.cues.any(&[Cue::NotAfter, Cue::NotBefore]);
            let (listed, usage) =
                (setting.heading.has(Cue::Limit), sentence.cues.has(Cue::Usage) || placeholder);
            // What holds for the feature as a whole stands high on its page, is short, and has no "if".
            let general = [
                on_it,
                depth(passage.section) <= depth(section) + 1,
                sentence.text.len() < 160,
                !sentence.cues.has(Cue::Condition),
            ];
            let weight =
                |marks: &[bool]| marks.iter().chain(&general).filter(|&&mark| mark).count();
            if denies && sentence.cues.has(Cue::Condition) && !listed {
                continue;
            }
            if denies || sentence.cues.has(Cue::Limit) || listed {
                let weight = weight(&[
                    denies,
                    listed,
                    listed || passage.lead.callout.is_some(),
                    usage,
                    sentence.code.len() == 1,
                ]);
                limits.extend(
                    (weight > 3 && (denies || listed || usage))
                        .then(|| (weight, note(NoteRole::Limit, passage.section, sentence))),
                );
            } else if usage {
                let weight =
                    weight(&[!sentence.code.is_empty(), sentence.code.len() < 4, placeholder]);
                usages.push((weight, note(NoteRole::Usage, passage.section, sentence)));
            }
        }
    }
    for (found, most) in [(usages, USAGES), (limits, LIMITS)] {
        let fresh = found
            .into_iter()
            .filter(|(_, new)| notes.iter().all(|old| old.evidence.quote != new.evidence.quote));
        notes.extend(weightiest(fresh.collect(), most));
    }
    let samples =
        own().filter(|_| capability != Capability::Extensions).filter_map(|(passage, _)| {
            let Body::Code(code) = passage.body else { return None };
            let (syntax, keys) = sample::keys(code)?;
            let in_settings = matches!(capability, Capability::Hooks | Capability::Mcp);
            if keys.is_empty()
                || (syntax == Syntax::Frontmatter) == in_settings && syntax != Syntax::Toml
            {
                return None;
            }
            let mut evidence = layout.evidence(passage.section, "");
            let mut lines = code.text.plain.lines();
            evidence.quote = lines.by_ref().take(SAMPLE_LINES).collect::<Vec<_>>().join("\n");
            evidence.quote += lines.next().map_or("", |_| "\n…");
            let language = Some(code.language.clone()).filter(|language| !language.is_empty());
            Some(Note { capability, role: NoteRole::Sample, language, terms: Vec::new(), evidence })
        });
    notes.extend(samples.take(8).min_by_key(|sample| sample.evidence.quote.ends_with('…')));
    notes
}

/// Whether a sentence can be read apart from its neighbours.
fn stands_alone(sentence: &Sentence<'_>) -> bool {
    let leans = ["This ", "These ", "It ", "That ", "See ", "Then ", "Otherwise", "Here"]
        .iter()
        .any(|word| sentence.text.starts_with(word));
    let complete = sentence.text.ends_with(['.', ')']) && !sentence.text.contains("://");
    !leans && complete && words(sentence.text).nth(4).is_some() && sentence.text.len() <= 320
}

/// The weightiest notes, no more than four from one section, in reading order.
fn weightiest(found: Vec<(usize, Note)>, most: usize) -> Vec<Note> {
    let mut found: Vec<_> = found.into_iter().enumerate().collect();
    found.sort_by_key(|&(index, (weight, _))| (usize::MAX - weight, index));
    let mut per_section = BTreeMap::<String, usize>::new();
    found.retain(|(_, (_, note))| {
        let count = per_section.entry(note.evidence.url.clone()).or_default();
        *count += 1;
        *count <= 4
    });
    found.truncate(most);
    found.sort_by_key(|&(index, _)| index);
    found.into_iter().map(|(_, (_, note))| note).collect()
}

/// Each capability's notes, from the page that speaks for it.
pub fn choose(pages: &BTreeMap<Capability, &Survey>) -> Vec<Note> {
    let of = |(&capability, survey): (&Capability, &&Survey)| -> Vec<Note> {
        survey.notes.iter().filter(|note| note.capability == capability).cloned().collect()
    };
    pages.iter().flat_map(of).collect()
}

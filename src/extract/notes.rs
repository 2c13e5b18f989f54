//! Passages worth quoting on a capability: what it is, how it is used, a sample, and its limits.

use std::collections::BTreeMap;

use super::Survey;
use super::groups::parts;
use super::layout::{Body, Layout, Passage, QUOTE, at_most};
use super::ratings::{Account, opening};
use super::sample::{self, Syntax};
use super::topic::SectionContext;
use super::words::Word;
use crate::edition::{Note, NoteRole};
use crate::fact::{Capability, Evidence};
use crate::language::{Cue, Sentence};

/// How many notes of each role a capability keeps.
const INTRODUCTIONS: usize = 2;
const ENTRY_KEYS: usize = 6;
const USAGES: usize = 6;
const LIMITS: usize = 7;
const PER_SECTION: usize = 4;
/// The fewest marks of a limit that is worth quoting.
const LEAST_LIMIT: usize = 4;
/// The most words of a fragment, and the most code terms of a sentence that is easy to read.
const FRAGMENT: usize = 4;
const FEW_TERMS: usize = 3;
/// How many samples are looked at, and the most lines of one.
const SAMPLES: usize = 8;
const SAMPLE_LINES: usize = 64;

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
    let topic = Topic { layout, capability, section };
    let opening = opening(layout, section);
    let prose = opening.iter().filter(|passage| passage.lead.callout.is_none());
    let introducing = prose.flat_map(|passage| passage.sentences().map(|s| (passage.section, s)));
    let introducing = introducing
        .filter(|(_, s)| stands_alone(s) && s.cues.touch(capability))
        .take(INTRODUCTIONS);
    let mut notes: Vec<_> =
        introducing.map(|(section, s)| topic.note(NoteRole::Introduction, section, s)).collect();
    let weighed: Vec<_> = topic
        .weighed()
        .filter(|(_, new)| notes.iter().all(|old| old.evidence.quote != new.evidence.quote))
        .collect();
    let (usages, limits) = weighed.into_iter().partition(|(_, note)| note.role == NoteRole::Usage);
    notes.extend(topic.entry_keys().take(ENTRY_KEYS));
    notes.extend(weightiest(usages, USAGES));
    notes.extend(weightiest(limits, LIMITS));
    notes.extend(topic.sample());
    notes
}

/// One capability on one page, whose account starts at `section`.
struct Topic<'a> {
    layout: &'a Layout<'a>,
    capability: Capability,
    section: usize,
}

impl Topic<'_> {
    /// Whether the capability is entries in a settings file, and not files of its own.
    fn is_configured(&self) -> bool {
        matches!(self.capability, Capability::Hooks | Capability::Mcp)
    }

    fn passages(&self) -> impl Iterator<Item = (&Passage<'_>, &SectionContext)> {
        self.layout.stating().filter(|(_, context)| context.topic == Some(self.capability))
    }

    fn note(&self, role: NoteRole, section: usize, sentence: &Sentence<'_>) -> Note {
        let terms = sentence.terms().map(str::to_owned).collect();
        Note {
            capability: self.capability,
            role,
            language: None,
            terms,
            evidence: self.layout.evidence(section, sentence.text),
        }
    }

    /// The sentences on use and on limits, each with its weight.
    fn weighed(&self) -> impl Iterator<Item = (usize, Note)> {
        let prose = self.passages().filter(|(p, s)| {
            !s.headings.any(&[Cue::Example, Cue::Advice]) && !matches!(p.body, Body::Table { .. })
        });
        prose.flat_map(move |(passage, context)| {
            let quotable = passage
                .sentences()
                .filter(|s| stands_alone(s) && !s.cues.any(&[Cue::Example, Cue::Import]));
            quotable.filter_map(move |sentence| self.weigh(passage, context, sentence))
        })
    }

    fn weigh(
        &self,
        passage: &Passage<'_>,
        context: &SectionContext,
        sentence: &Sentence<'_>,
    ) -> Option<(usize, Note)> {
        let depth = |section| self.layout.document.path(section).count();
        let placeholder = sentence
            .terms()
            .any(|term| (term.starts_with('$') || term.starts_with("{{")) && !term.contains('/'));
        let usage = (sentence.cues.has(Cue::Usage) || placeholder)
            && self.capability != Capability::Extensions;
        let denies =
            sentence.cues.any(&[Cue::NotAfter, Cue::NotBefore]) && !sentence.cues.has(Cue::Order);
        let (listed, conditional) =
            (context.heading.has(Cue::Limit), sentence.cues.has(Cue::Condition));
        // What holds for the feature as a whole stands high on its page, is short, and has no "if".
        let general = [
            sentence.cues.touch(self.capability),
            depth(passage.section) <= depth(self.section) + 1,
            sentence.text.len() < QUOTE / 2,
            !conditional,
        ];
        let weight = |marks: &[bool]| marks.iter().chain(&general).filter(|&&mark| mark).count();
        let (role, weight) = if denies || listed || sentence.cues.has(Cue::Limit) {
            let weight = weight(&[
                denies,
                listed,
                listed || passage.lead.callout.is_some(),
                usage,
                sentence.code.len() == 1,
            ]);
            let is_limit = listed || denies && !conditional || !denies && usage;
            (NoteRole::Limit, Some(weight).filter(|&weight| is_limit && weight >= LEAST_LIMIT))
        } else {
            let fragment = sentence.code.first().is_some_and(|code| code.start == 0)
                || sentence.text.split(' ').next().is_some_and(|word| word.ends_with("ing"));
            (
                NoteRole::Usage,
                (usage && !fragment).then(|| {
                    weight(&[
                        !sentence.code.is_empty(),
                        sentence.code.len() <= FEW_TERMS,
                        placeholder,
                    ])
                }),
            )
        };
        Some((weight?, self.note(role, passage.section, sentence)))
    }

    /// The rows of the first tables that say which keys an entry takes.
    fn entry_keys(&self) -> impl Iterator<Item = Note> {
        let tables = self
            .passages()
            .filter(|(_, context)| self.is_configured() && !context.headings.has(Cue::Payload));
        tables.flat_map(move |(passage, _)| {
            let rows = match &passage.body {
                Body::Table { header, rows }
                    if header.first().is_some_and(|head| head.cues.has(Cue::Field))
                        && !passage.lead.cues.has(Cue::Payload) =>
                {
                    rows.as_slice()
                }
                _ => &[],
            };
            rows.iter().filter_map(move |row| {
                let (key, said) = (
                    row.first()?.sentences.first()?.terms().next()?,
                    row.get(1..)?.last()?.sentences.first()?,
                );
                let mut note = self.note(NoteRole::Usage, passage.section, said);
                note.evidence =
                    self.layout.evidence(passage.section, &format!("{key}: {}", said.text));
                note.terms.insert(0, key.to_owned());
                Some(note)
            })
        })
    }

    /// The first sample of its file or its entries, and of those, one that fits whole.
    fn sample(&self) -> Option<Note> {
        let samples = self
            .passages()
            .filter(|_| self.capability != Capability::Extensions)
            .filter_map(|(passage, _)| {
                let Body::Code(code) = passage.body else { return None };
                let (syntax, keys) = sample::keys(code)?;
                let suits = syntax == Syntax::Toml
                    || (syntax == Syntax::Frontmatter) != self.is_configured();
                let names_it = self
                    .layout
                    .vocabulary
                    .classes(&parts(keys.iter().find(|key| !key.name.starts_with('$'))?.name))
                    .touch(self.capability);
                suits.then_some((self.is_configured() && !names_it, passage.section, code))
            });
        let (_, section, code) = samples.take(SAMPLES).min_by_key(|&(aside, _, code)| {
            (aside, code.text.plain.lines().count() > SAMPLE_LINES)
        })?;
        let mut lines = code.text.plain.lines();
        let quote = lines.by_ref().take(SAMPLE_LINES).collect::<Vec<_>>().join("\n")
            + lines.next().map_or("", |_| "\n…");
        let language = Some(code.language.clone()).filter(|language| !language.is_empty());
        let evidence = Evidence { quote, ..self.layout.evidence(section, "") };
        Some(Note {
            capability: self.capability,
            role: NoteRole::Sample,
            language,
            terms: Vec::new(),
            evidence,
        })
    }
}

/// Whether a sentence can be read apart from its neighbours.
fn stands_alone(sentence: &Sentence<'_>) -> bool {
    let leans = Word::Leaning.starts(sentence.text);
    let complete = sentence.text.ends_with(['.', ')']) && !sentence.text.contains("://");
    !leans && complete && !at_most(FRAGMENT, sentence.text) && sentence.text.len() <= QUOTE
}

/// The weightiest notes, only a few from one section, in reading order.
fn weightiest(found: Vec<(usize, Note)>, most: usize) -> Vec<Note> {
    let mut found: Vec<_> = found.into_iter().enumerate().collect();
    found.sort_by_key(|&(index, (weight, _))| (usize::MAX - weight, index));
    let mut per_section = BTreeMap::<String, usize>::new();
    found.retain(|(_, (_, note))| {
        let count = per_section.entry(note.evidence.url.clone()).or_default();
        *count += 1;
        *count <= PER_SECTION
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

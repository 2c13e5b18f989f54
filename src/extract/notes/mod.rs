//! What a spec quotes on a capability: what it is, how it is used, its limits, and samples.
//!
//! A page offers what could be quoted. The choice waits for the facts, which tell what a sentence
//! or a sample is about.

mod blocking;
mod samples;
mod sentences;
mod shape;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::Survey;
use super::groups::for_contract::names_in;
use super::layout::{Layout, Passage};
use super::ratings::Account;
use super::topic::SectionContext;
use crate::edition::{Note, NoteRole};
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::language::lexicon::{self, Class, Lexicon, Set};

/// The classes of the word file's part `[notes]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
enum NoteWord {
    Leaning, Pronoun, Elsewhere, Unfinished, Tutorial, LimitsHeading, Restricts, Only,
    Receiving, Replying, Complaining, Reason, Mandating, Exiting, Failing, Pattern, Matching, Shell, Argument, Substituting, Naming, Invoking, Precedence, Transport, Expansion,
    Blocks, CannotBlock, Regardless, Negation, Process, Address, Credentials, Choice, Refusal,
}

impl Class for NoteWord {
    fn index(self) -> u32 {
        self as u32
    }
}

static WORDS: LazyLock<Lexicon<NoteWord>> = LazyLock::new(|| Lexicon::of(lexicon::part("notes")));

/// The classes of a name's parts, as in `serverUrl`.
fn classes_of_name(name: &str) -> Set<NoteWord> {
    WORDS.classes(&super::groups::parts(name))
}

/// What one page offers.
#[derive(Clone, Debug, Default)]
pub struct Quotable {
    sentences: Vec<sentences::QuotableSentence>,
    samples: Vec<samples::QuotableSample>,
    blocking: Vec<blocking::WordOnBlocking>,
}

/// What is quotable on each capability that the page is on, or gives an account of.
pub fn collect(layout: &Layout<'_>, accounts: &[Account]) -> Quotable {
    let mut starts = BTreeMap::new();
    for account in accounts {
        starts.entry(account.capability).or_insert(account.section);
    }
    if let Some(capability) = layout.contexts.first().and_then(|page| page.page_topic) {
        starts.entry(capability).or_insert(0);
    }
    starts.remove(&Capability::Config);
    let mut quotable = Quotable::default();
    for (capability, section) in starts {
        let topic = Topic { layout, capability, section };
        quotable.sentences.extend(sentences::collect(&topic));
        quotable.samples.extend(samples::collect(&topic));
        if capability == Capability::Hooks {
            quotable.blocking = blocking::collect(&topic);
        }
    }
    quotable
}

/// Each capability's notes, from the page that speaks for it and those that state its facts.
pub fn choose(
    speaking: &BTreeMap<Capability, &Survey>,
    surveys: &[&Survey],
    facts: &[Fact],
) -> Vec<Note> {
    let mut notes = Vec::new();
    for &capability in Capability::ALL {
        let own = speaking.get(&capability);
        let facts: Vec<_> = facts.iter().filter(|fact| fact.capability == capability).collect();
        let stating = facts.iter().filter(|fact| fact.kind != Kind::Path);
        let mut stating: BTreeSet<_> =
            stating.filter_map(|fact| Some(&fact.evidence.first()?.page)).collect();
        stating.retain(|&page| own.is_none_or(|own| own.page != *page));
        let others = surveys.iter().filter(|survey| stating.contains(&survey.page));
        let pages = own.into_iter().chain(others).map(|survey| &survey.notes).collect();
        let sources = NoteSources { capability, facts, pages };
        let blocking = blocking::choose(&sources);
        notes.extend(sentences::choose(&sources, &blocking));
        notes.extend(samples::choose(&sources));
        notes.extend(blocking);
    }
    notes
}

/// Makes the notes on blocking an attribute of their events, so that a change in them is drift.
pub fn mark_blocking(facts: &mut [Fact], notes: &[Note]) {
    for event in facts.iter_mut().filter(|fact| fact.kind == Kind::HookEvent) {
        let has = |role| notes.iter().any(|it| it.role == role && it.terms.contains(&event.name));
        let blocks = has(NoteRole::Blocking);
        event.attributes.blocks = (blocks || has(NoteRole::NonBlocking)).then_some(blocks);
    }
}

/// One capability on one page, whose account starts at `section`.
struct Topic<'a> {
    layout: &'a Layout<'a>,
    capability: Capability,
    section: usize,
}

impl<'a> Topic<'a> {
    fn passages(&self) -> impl Iterator<Item = (&'a Passage<'a>, &'a SectionContext)> {
        let capability = Some(self.capability);
        self.layout.stating().filter(move |(_, context)| context.topic == capability)
    }

    fn note(&self, role: NoteRole, evidence: Evidence) -> Note {
        let (capability, terms) = (self.capability, Vec::new());
        Note { capability, role, language: None, of: None, shape: None, terms, evidence }
    }

    /// The words of a section's heading and of those above it, any of which may be an event.
    fn names_above(&self, section: usize) -> Vec<String> {
        let headings = self.layout.document.path(section).map(|section| &section.heading.plain);
        headings.flat_map(|heading| names_in(heading)).map(str::to_owned).collect()
    }
}

/// What one capability's notes are chosen from.
struct NoteSources<'a> {
    capability: Capability,
    facts: Vec<&'a Fact>,
    /// The first speaks for the capability.
    pages: Vec<&'a Quotable>,
}

impl<'a> NoteSources<'a> {
    fn in_force(&self, kind: Kind) -> impl Iterator<Item = &'a Fact> + Clone {
        self.facts.iter().copied().filter(move |fact| fact.kind == kind && fact.status.in_force())
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        self.in_force(kind).any(|fact| fact.name == name)
    }
}

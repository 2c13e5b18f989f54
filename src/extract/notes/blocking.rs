//! The docs' word on whether the hooks of an event can block.

use std::cmp::Reverse;

use super::{NoteSources, NoteWord, Topic, WORDS, names_in};
use crate::edition::{Note, NoteRole};
use crate::extract::layout::{Body, Line, at_most, row_quote};
use crate::fact::Kind;
use crate::language::Cue;

/// The most words of a cell that gives a verdict, and the most before a sentence's subject.
const VERDICT: usize = 4;
const BEFORE_SUBJECT: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    /// A row says yes, or a sentence that it cannot.
    Outright,
    /// Words or a sample speak of blocking, or a row says no, which may hold only of an exit code.
    InPassing,
}

/// A sentence or a row on blocking, before the events are known.
#[derive(Clone, Debug)]
pub(super) struct WordOnBlocking {
    note: Note,
    sureness: Sureness,
    /// The name that it starts with, all its names, and those of its headings.
    subject: String,
    names: Vec<String>,
    above: Vec<String>,
}

pub(super) fn collect(topic: &Topic<'_>) -> Vec<WordOnBlocking> {
    let mut found = Vec::new();
    for (passage, _) in topic.passages().filter(|(_, it)| !it.headings.has(Cue::Example)) {
        let mut add = |(role, sureness), quote: &str, subject: &str, above| {
            let note = topic.note(role, topic.layout.evidence(passage.section, quote));
            let names = names_in(quote).map(str::to_owned).collect();
            found.push(WordOnBlocking { note, sureness, subject: subject.into(), names, above });
        };
        if let Body::Table { header, rows } = &passage.body {
            for row in rows {
                if let Some(verdict) = header.iter().zip(row).skip(1).find_map(of_cell) {
                    add(verdict, &row_quote(row), row[0].plain(), Vec::new());
                }
            }
        } else if let Body::Code(code) = passage.body {
            let refuses = |line: &&str| line.split('"').skip(3).step_by(2).any(is_refusal);
            if let Some(line) = code.text.plain.lines().find(refuses) {
                let verdict = (NoteRole::Blocking, Sureness::InPassing);
                add(verdict, line, "", topic.names_above(passage.section));
            }
        }
        for sentence in passage.sentences() {
            let Some(verdict) = of_words(sentence.text) else { continue };
            let has_condition = sentence.cues.has(Cue::Condition)
                && !WORDS.classes(sentence.text).has(NoteWord::Regardless);
            if verdict.0 == NoteRole::NonBlocking && has_condition {
                continue;
            }
            let term = sentence.code.first();
            let term = term.filter(|term| at_most(BEFORE_SUBJECT, &sentence.text[..term.start]));
            let subject = term.map_or("", |term| &sentence.text[term.clone()]);
            add(verdict, sentence.text, subject, topic.names_above(passage.section));
        }
    }
    found
}

fn is_refusal(word: &str) -> bool {
    at_most(1, word) && WORDS.classes(word).has(NoteWord::Refusal)
}

fn of_words(text: &str) -> Option<(NoteRole, Sureness)> {
    match WORDS.classes(text) {
        words if words.has(NoteWord::CannotBlock) => {
            Some((NoteRole::NonBlocking, Sureness::Outright))
        }
        words if words.has(NoteWord::Blocks) && !words.has(NoteWord::Negation) => {
            Some((NoteRole::Blocking, Sureness::InPassing))
        }
        _ => None,
    }
}

/// A yes or a no under "Can block?", or a verdict of a few words under any header.
fn of_cell((head, cell): (&Line<'_>, &Line<'_>)) -> Option<(NoteRole, Sureness)> {
    let asks = WORDS.classes(head.plain()).any(&[NoteWord::Blocks, NoteWord::Refusal]);
    match cell.plain() {
        text if !at_most(VERDICT, text) => None,
        _ if asks && cell.cues.has(Cue::Yes) => Some((NoteRole::Blocking, Sureness::Outright)),
        text if asks && WORDS.classes(text).has(NoteWord::Negation) => {
            Some((NoteRole::NonBlocking, Sureness::InPassing))
        }
        text if text.split(' ').next().is_some_and(is_refusal) => {
            Some((NoteRole::Blocking, Sureness::Outright))
        }
        text => of_words(text),
    }
}

/// For each event, the surest word on it. Where the surest disagree there is none.
pub(super) fn choose(sources: &NoteSources<'_>) -> Vec<Note> {
    let is_event = |name: &&String| sources.has(Kind::HookEvent, name);
    let all = || sources.pages.iter().flat_map(|page| &page.blocking);
    let on_event = |event: &String| {
        let mut found: Vec<_> = all()
            .filter(|it| it.subject == *event || it.above.contains(event))
            .filter(|it| it.names.iter().filter(is_event).all(|name| name == event))
            .collect();
        found.sort_by_key(|it| (it.sureness, Reverse(it.subject == *event)));
        let best = found.first()?;
        let disagrees =
            |it: &&WordOnBlocking| it.sureness == best.sureness && it.note.role != best.note.role;
        (!found.iter().any(disagrees))
            .then(|| Note { terms: vec![event.clone()], ..best.note.clone() })
    };
    sources.in_force(Kind::HookEvent).filter_map(|event| on_event(&event.name)).collect()
}

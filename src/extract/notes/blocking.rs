//! The docs' word on whether the hooks of an event can block.

use super::{NoteSources, NoteWord, Topic, WORDS, classes_of_name, names_in};
use crate::edition::{Note, NoteRole, SampleOf};
use crate::extract::layout::{Body, Line, at_most, row_quote};
use crate::fact::Kind;
use crate::language::Cue;
use crate::language::lexicon::Set;

/// The most words of a cell that gives a verdict, and the most before a sentence's subject.
const VERDICT: usize = 4;
const BEFORE_SUBJECT: usize = 1;
const YES: (NoteRole, Sureness) = (NoteRole::Blocking, Sureness::InPassing);

/// From the surest word to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    /// A row says yes, or a sentence that it cannot.
    Outright,
    /// Words or a sample speak of blocking, or a row says no, which may hold only of an exit code.
    InPassing,
    /// A row says no of an exit code, and gives another way. That is as sure as words in passing.
    ByOutput,
}

/// A sentence or a row on blocking, before the events are known.
#[derive(Clone, Debug)]
pub(super) struct WordOnBlocking {
    note: Note,
    sureness: Sureness,
    /// The name that it starts with, and those of its headings.
    subject: String,
    above: Vec<String>,
}

impl WordOnBlocking {
    /// Whether it says of some term, and so not of all an event's hooks, that it cannot block.
    fn is_exception(&self) -> bool {
        self.note.role == NoteRole::NonBlocking && !self.subject.is_empty()
    }
}

pub(super) fn collect(topic: &Topic<'_>) -> Vec<WordOnBlocking> {
    let mut found = Vec::new();
    for (passage, _) in topic.passages().filter(|(_, it)| !it.headings.has(Cue::Example)) {
        let mut add = |(role, sureness): (_, Sureness), quote: &str, subject: &str| {
            let mut note = topic.note(role, topic.layout.evidence(passage.section, quote));
            note.of = (sureness == Sureness::ByOutput).then_some(SampleOf::Output);
            let sureness = sureness.min(Sureness::InPassing);
            let above = topic.names_above(passage.section);
            found.push(WordOnBlocking { note, sureness, subject: subject.into(), above });
        };
        if let Body::Table { header, rows } = &passage.body {
            for row in rows {
                let verdict = header.iter().zip(row).skip(1).find_map(|it| of_cell(it, row));
                verdict.into_iter().for_each(|it| add(it, &row_quote(row), row[0].plain()));
            }
        } else if let Body::Code(code) = passage.body {
            code.text.plain.lines().filter(|line| refuses(line)).for_each(|it| add(YES, it, ""));
        }
        for sentence in passage.sentences() {
            let words = WORDS.classes(sentence.text);
            let is_hedged = sentence.cues.has(Cue::Condition) && !words.has(NoteWord::Regardless);
            let verdict = of_words(words).or(refuses(sentence.text).then_some(YES));
            let holds = |&it: &_| !is_hedged || it == YES && !sentence.cues.has(Cue::Fires);
            let Some(verdict) = verdict.filter(holds) else { continue };
            let term = sentence.code.first();
            let term = term.filter(|term| at_most(BEFORE_SUBJECT, &sentence.text[..term.start]));
            add(verdict, sentence.text, term.map_or("", |term| &sentence.text[term.clone()]));
        }
    }
    found
}

/// Whether a text gives a refusal as a value, as in `"decision": "deny"`, and denies nothing.
fn refuses(text: &str) -> bool {
    let is_refusal = |word: &str| at_most(1, word) && WORDS.classes(word).has(NoteWord::Refusal);
    text.split('"').skip(1).step_by(2).any(is_refusal)
        && classes_of_name(text).has(NoteWord::Choice)
        && !WORDS.classes(text).has(NoteWord::Negation)
}

fn of_words(words: Set<NoteWord>) -> Option<(NoteRole, Sureness)> {
    let cannot = (NoteRole::NonBlocking, Sureness::Outright);
    let can = words.has(NoteWord::Blocks) && !words.has(NoteWord::Negation);
    words.has(NoteWord::CannotBlock).then_some(cannot).or(can.then_some(YES))
}

/// A yes or a no under "Can block?", or a verdict of a few words under any header.
fn of_cell((head, cell): (&Line<'_>, &Line<'_>), row: &[Line<'_>]) -> Option<(NoteRole, Sureness)> {
    let text = Some(cell.plain()).filter(|text| at_most(VERDICT, text))?;
    let says = |text: &str, word| WORDS.classes(text).has(word);
    let asks = says(head.plain(), NoteWord::Blocks) || says(head.plain(), NoteWord::Refusal);
    if asks && says(text, NoteWord::Negation) {
        // "No. Deny it in this other way."
        let mut sentences = row.iter().flat_map(|cell| &cell.sentences);
        let has_way =
            sentences.any(|it| says(it.text.split(' ').next().unwrap_or(""), NoteWord::Refusal));
        let of_code = row.iter().any(|cell| says(cell.plain(), NoteWord::Exiting));
        let yes = if of_code { (NoteRole::Blocking, Sureness::ByOutput) } else { YES };
        return Some(if has_way { yes } else { (NoteRole::NonBlocking, Sureness::InPassing) });
    }
    let is_yes =
        asks && cell.cues.has(Cue::Yes) || says(text.split(' ').next()?, NoteWord::Refusal);
    is_yes.then_some((NoteRole::Blocking, Sureness::Outright)).or(of_words(WORDS.classes(text)))
}

/// For each event, the surest word on it, and first one that starts with its name. Where the
/// surest disagree there is none.
pub(super) fn choose(sources: &NoteSources<'_>) -> Vec<Note> {
    let is_event = |name: &&str| sources.has(Kind::HookEvent, name);
    let on_event = |event: &String| {
        let all = sources.pages.iter().flat_map(|page| &page.blocking);
        let found = all
            .filter(|it| it.subject == *event || it.above.contains(event) && !it.is_exception())
            .filter(|it| names_in(&it.note.evidence.quote).filter(is_event).all(|it| it == event));
        let best = found.clone().min_by_key(|it| (it.sureness, it.subject != *event))?;
        let agree = found
            .filter(|it| it.sureness == best.sureness)
            .all(|it| it.note.role == best.note.role);
        agree.then(|| Note { terms: vec![event.clone()], ..best.note.clone() })
    };
    sources.in_force(Kind::HookEvent).filter_map(|event| on_event(&event.name)).collect()
}

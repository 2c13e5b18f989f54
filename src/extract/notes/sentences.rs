//! Sentences that make sense out of their place: an introduction, an answer to each question that
//! an integrator has, and limits.

use std::cmp::Reverse;

use super::{NoteSources, NoteWord, Topic, WORDS, classes_of_name, names_in};
use crate::edition::{Note, NoteRole, SampleOf};
use crate::extract::layout::{Body, Passage, QUOTE, at_most, excerpt};
use crate::extract::ratings::opening;
use crate::fact::Capability::{self, *};
use crate::fact::{Kind, Moment};
use crate::language::lexicon::{Set, words};
use crate::language::{Cue, Sentence};

/// How many limits a capability keeps.
const LIMITS: usize = 5;
/// The most words of a fragment.
const FRAGMENT: usize = 4;
/// The most words before a subject, before one that is an everyday word, and up to its verb.
const BEFORE_SUBJECT: usize = 6;
const BEFORE_EVERYDAY_WORD: usize = 2;
const BEFORE_VERB: usize = 3;

/// What an integrator needs to know and no fact holds: the capabilities, the classes of which an
/// answer has a word each, and how many answers are kept.
type UsageQuestion = (&'static [Capability], &'static [NoteWord], usize);

const QUESTIONS: &[UsageQuestion] = &[
    (&[Hooks], &[NoteWord::Receiving], 1),
    (&[Hooks], &[NoteWord::Replying, NoteWord::Mandating], 1),
    (&[Hooks], &[NoteWord::Replying], 1),
    (&[Hooks], &[NoteWord::Complaining, NoteWord::Reason], 1),
    (&[Hooks], &[NoteWord::Complaining, NoteWord::Exiting], 1),
    (&[Hooks], &[NoteWord::Failing], 1),
    (&[Hooks], &[NoteWord::Matching, NoteWord::Pattern], 1),
    // What the shell tool is called.
    (&[Hooks], &[NoteWord::Matching, NoteWord::Shell], 1),
    (&[Commands], &[NoteWord::Argument, NoteWord::Substituting], 1),
    (&[Commands], &[NoteWord::Argument], 3),
    (&[Commands], &[NoteWord::Naming], 1),
    (&[Agents, Skills], &[NoteWord::Invoking], 1),
    (&[Agents, Skills, Commands, Rules], &[NoteWord::Precedence], 1),
    (&[Mcp], &[NoteWord::Transport], 1),
    (&[Mcp], &[NoteWord::Expansion], 1),
];

fn answers(question: &UsageQuestion, capability: Capability, words: Set<NoteWord>) -> bool {
    question.0.contains(&capability) && question.1.iter().all(|&word| words.has(word))
}

/// A sentence that could be a note of its role.
#[derive(Clone, Debug)]
pub(super) struct QuotableSentence {
    note: Note,
    words: Set<NoteWord>,
    /// Whether it says what it is about in words. If not, one of its terms must be a fact.
    has_subject: bool,
    denies: bool,
    /// How many marks it has of holding for the feature as a whole.
    weight: usize,
}

pub(super) fn collect(topic: &Topic<'_>) -> Vec<QuotableSentence> {
    let opening = opening(topic.layout, topic.section);
    let opening = opening.into_iter().filter(|passage| passage.lead.callout.is_none());
    let introducing = opening
        .flat_map(|passage| passage.sentences().map(move |sentence| (passage, sentence)))
        .filter(|(_, s)| subject_at(topic, s).is_some() && stands_alone(topic, s))
        .take(1)
        .map(|(passage, s)| quotable(topic, NoteRole::Introduction, passage, s));
    let mut found: Vec<_> = introducing.collect();

    for (passage, context) in topic.passages() {
        let heading = WORDS.classes(topic.layout.headings[passage.section].plain());
        if context.headings.any(&[Cue::Example, Cue::Advice])
            || heading.has(NoteWord::Tutorial)
            || finishes_lead(passage)
            || matches!(passage.body, Body::Table { .. })
        {
            continue;
        }
        let is_listed = heading.has(NoteWord::LimitsHeading);
        let sentences =
            passage.lines().flat_map(|line| line.sentences.iter().map(move |it| (line, it)));
        for (line, sentence) in sentences.filter(|(_, it)| !it.cues.has(Cue::Import)) {
            let words = words_of(sentence);
            let answers = QUESTIONS.iter().any(|it| answers(it, topic.capability, words))
                && !(sentence.cues.has(Cue::BuiltIn) && words.has(NoteWord::Invoking));
            let restricts =
                words.has(NoteWord::Restricts) || is_listed && words.has(NoteWord::Only);
            if !(answers || restricts) || !stands_alone(topic, sentence) {
                continue;
            }
            let subject = subject_at(topic, sentence);
            let is_limited = |at: usize| is_listed || is_limit_on(sentence, at);
            let by_noun = subject.is_some_and(is_limited);
            if restricts
                && (by_noun || sentence.code.first().is_some_and(|it| is_limited(it.start)))
            {
                let limit = quotable(topic, NoteRole::Limit, passage, sentence);
                let weight = limit.weight + 2 * usize::from(is_listed);
                found.push(QuotableSentence { has_subject: by_noun, weight, ..limit });
            } else if answers {
                let mut usage = quotable(topic, NoteRole::Usage, passage, sentence);
                if !passage.is_prose() && is_on_an_exit_code(&line.sentences[0]) {
                    let end = sentence.offset + sentence.text.len();
                    usage.note.evidence.quote = excerpt(&line.text.plain[..end], 0);
                }
                found.push(usage);
            }
        }
    }
    found
}

/// Whether an item opens with an exit code, for which alone its later sentences hold.
fn is_on_an_exit_code(opening: &Sentence<'_>) -> bool {
    let label = opening.text.split(':').next().unwrap_or_default();
    label.parse::<u8>().is_ok() || WORDS.classes(label).has(NoteWord::Exiting)
}

/// Whether a passage is a list of endings to the sentence before it.
fn finishes_lead(passage: &Passage<'_>) -> bool {
    let lead = passage.lead.sentence().filter(|_| matches!(passage.body, Body::List { .. }));
    let last = lead.and_then(|lead| lead.text.strip_suffix(':')?.rsplit(' ').next());
    last.is_some_and(|word| WORDS.classes(word).has(NoteWord::Unfinished))
}

/// Whether the words at a byte are the subject of a limit that has no "if".
fn is_limit_on(sentence: &Sentence<'_>, at: usize) -> bool {
    let hits = WORDS.scan(sentence.text, &sentence.code);
    let verb = hits.iter().find(|hit| hit.classes.has(NoteWord::Restricts));
    let between = verb.and_then(|verb| sentence.text.get(at..verb.range.start));
    let prose =
        between.into_iter().flat_map(words).filter(|word| !sentence.in_code(at + word.start));
    between.is_some_and(|between| !WORDS.classes(between).has(NoteWord::Leaning))
        && prose.count() <= BEFORE_VERB
        && at_most(BEFORE_SUBJECT, &sentence.text[..at])
        && !sentence.cues.has(Cue::Example)
        && !sentence.is_conditional(at..at)
}

/// The classes of a sentence's words. Only a term can name the shell tool, or be a placeholder.
fn words_of(sentence: &Sentence<'_>) -> Set<NoteWord> {
    let words = WORDS.classes(sentence.text).without(NoteWord::Shell.into());
    let is_tool = |term: &str| !term.contains(' ') && classes_of_name(term).has(NoteWord::Shell);
    let marks = [
        (NoteWord::Shell, words.has(NoteWord::Matching) && sentence.terms().any(is_tool)),
        (NoteWord::Argument, sentence.terms().any(is_placeholder)),
    ];
    marks.into_iter().filter(|mark| mark.1).fold(words, |words, mark| words | mark.0.into())
}

fn is_placeholder(term: &str) -> bool {
    (term.starts_with('$') || term.starts_with("{{")) && !term.contains('/')
}

fn quotable(
    topic: &Topic<'_>,
    role: NoteRole,
    passage: &Passage<'_>,
    sentence: &Sentence<'_>,
) -> QuotableSentence {
    let depth = |section| topic.layout.document.path(section).count();
    let below = depth(passage.section).saturating_sub(depth(topic.section));
    let words = words_of(sentence);
    let heading = WORDS.classes(topic.layout.headings[passage.section].plain());
    let has_placeholder = topic.capability == Commands && sentence.terms().any(is_placeholder);
    let marks = [
        below <= 1,
        below <= 2,
        heading.meets(words),
        sentence.cues.has(Cue::Usage),
        sentence.text.len() < QUOTE / 2,
        !sentence.cues.has(Cue::Condition),
        has_placeholder,
        has_placeholder && sentence.code.len() <= 2,
        sentence.offset == 0,
    ];
    let mut note = topic.note(role, topic.layout.evidence(passage.section, sentence.text));
    note.terms = sentence.terms().map(str::to_owned).collect();
    let is_on_stdin = words.has(NoteWord::Receiving) && !words.has(NoteWord::Negation);
    note.of = (is_on_stdin && topic.capability == Hooks).then_some(SampleOf::Input);
    let has_subject = subject_at(topic, sentence).is_some()
        || match topic.capability {
            Hooks => {
                words.any(&[NoteWord::Exiting, NoteWord::Failing, NoteWord::Matching])
                    || words.any(&[NoteWord::Replying, NoteWord::Complaining])
                        && words.any(&[NoteWord::Reason, NoteWord::Mandating])
            }
            Commands => words.any(&[NoteWord::Argument, NoteWord::Naming]),
            _ => false,
        };
    let denies = sentence.cues.any(&[Cue::Not, Cue::NotBefore]);
    QuotableSentence {
        note,
        words,
        has_subject,
        denies,
        weight: marks.iter().filter(|&&it| it).count(),
    }
}

/// Where a sentence first names its capability.
fn subject_at(topic: &Topic<'_>, sentence: &Sentence<'_>) -> Option<usize> {
    let named = sentence.hits.iter().find(|hit| {
        hit.classes.has(Cue::of(topic.capability))
            || hit.classes.touch(topic.capability)
                && at_most(BEFORE_EVERYDAY_WORD, &sentence.text[..hit.range.start])
    });
    named.map(|hit| hit.range.start)
}

/// Whether a sentence is whole, is on the product as it is, and leans on no other.
fn stands_alone(topic: &Topic<'_>, sentence: &Sentence<'_>) -> bool {
    let text = sentence.text;
    let is_whole = text.ends_with(['.', ')', ':'])
        && if sentence.in_code(0) {
            !text.contains('—')
        } else {
            !text.starts_with(char::is_lowercase)
        }
        && !text.contains("://")
        && !at_most(FRAGMENT, text)
        && text.len() <= QUOTE;
    let is_version = |word: &str| word.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok());
    let named = [subject_at(topic, sentence), sentence.code.first().map(|term| term.start)];
    let named = named.into_iter().flatten().min().unwrap_or(text.len());
    let hits = WORDS.scan(text, &sentence.code);
    // A colon promises more, unless the sentence has already said which stream it is on.
    let is_open =
        text.ends_with(':') && !words_of(sentence).any(&[NoteWord::Receiving, NoteWord::Replying]);
    let opens = |at: usize| at == 0 || text[..at].ends_with(": ");
    is_whole
        && !is_open
        && !words(text).any(|word| is_version(&text[word]))
        && !hits.iter().any(|hit| {
            hit.classes.has(NoteWord::Elsewhere)
                || hit.classes.has(NoteWord::Leaning) && opens(hit.range.start)
                || hit.classes.has(NoteWord::Pronoun) && hit.range.start < named
        })
}

/// The introduction, the answers and the limits. None says what a fact or a note in `given` does.
pub(super) fn choose(sources: &NoteSources<'_>, given: &[Note]) -> Vec<Note> {
    let facts = &sources.facts;
    let is_shown = |quote: &str| {
        given.iter().any(|note| note.role == NoteRole::NonBlocking && note.evidence.quote == quote)
            || facts.iter().any(|fact| {
                fact.summary.as_deref() == Some(quote)
                    || !fact.status.in_force() && fact.evidence.iter().any(|it| it.quote == quote)
            })
    };
    let is_fact = |term: &String| facts.iter().any(|fact| fact.name == *term);
    let pages = sources.pages.iter().enumerate();
    let mut offered: Vec<_> = pages
        .flat_map(|(index, page)| page.sentences.iter().map(move |it| (index == 0, it)))
        .filter(|(_, it)| it.note.capability == sources.capability)
        .filter(|(_, it)| it.has_subject || it.note.terms.first().is_some_and(is_fact))
        .filter(|(speaks, it)| *speaks || it.note.role == NoteRole::Usage)
        .filter(|(_, it)| !is_shown(&it.note.evidence.quote))
        .enumerate()
        .collect();
    // What stands under an event's heading is seldom true of all hooks. That on the moment before a
    // tool call still goes with the samples.
    let event = |it: &QuotableSentence| {
        let heading = &it.note.evidence.heading;
        sources.in_force(Kind::HookEvent).find(|event| names_in(heading).any(|it| it == event.name))
    };
    let is_general = |it: &QuotableSentence| event(it).is_none();
    offered.retain(|(_, (_, it))| {
        event(it).is_none_or(|it| it.attributes.moment == Some(Moment::BeforeTool))
    });
    offered.sort_by_cached_key(|(_, (speaks, it))| {
        Reverse((is_general(it), it.weight + usize::from(*speaks)))
    });

    let mut taken: Vec<(usize, &QuotableSentence)> = Vec::new();
    let mut take = |role, most: usize, suits: &dyn Fn(&QuotableSentence) -> bool| {
        let mut had = taken.iter().filter(|(_, it)| suits(it) && it.note.role == role).count();
        for &(index, (_, it)) in &offered {
            let is_new =
                || taken.iter().all(|(_, old)| old.note.evidence.quote != it.note.evidence.quote);
            if had < most && it.note.role == role && suits(it) && is_new() {
                taken.push((index, it));
                had += 1;
            }
        }
    };
    take(NoteRole::Introduction, 1, &|_| true);
    for question in QUESTIONS {
        let suits = |it: &QuotableSentence| answers(question, sources.capability, it.words);
        take(NoteRole::Usage, question.2, &suits);
    }
    take(NoteRole::Limit, LIMITS, &is_general);
    // "Others lack `key`" is the other side of a limit on that key in the same section.
    let limits: Vec<_> =
        taken.iter().map(|it| &it.1.note).filter(|it| it.role == NoteRole::Limit).collect();
    taken.retain(|(_, QuotableSentence { note, denies, .. })| {
        let repeats =
            |limit: &&Note| limit.terms == note.terms && limit.evidence.url == note.evidence.url;
        let is_denial = note.role == NoteRole::Usage && *denies;
        !(is_denial && !note.terms.is_empty() && limits.iter().any(repeats))
    });
    taken.sort_by_key(|(index, it)| (it.note.role, *index));
    taken.into_iter().map(|(_, it)| it.note.clone()).collect()
}

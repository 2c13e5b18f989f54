//! Whether the docs mark a feature as a whole as early, deprecated or unsupported, and not just one part of it.

use std::ops::Range;

use crate::extract::layout::{Layout, Passage, at_most};
use crate::extract::topic::{PageRole, extra_words_in};
use crate::extract::words::Word;
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::{
    Context, Cue, Cues, Form, KnownNames, Reader, Says, Sentence, Statement, Vocabulary,
};
use crate::rating::Reason;

/// The most words between "is" and its mark.
const BEFORE_MARK: usize = 7;

/// A mark on a feature.
#[derive(Clone, Debug)]
pub struct Mark {
    pub reason: Reason,
    /// Whether it names the capability. "This feature" means only what its own page is about.
    pub by_name: bool,
    pub evidence: Evidence,
}

/// The mark in a heading, a badge, a note's label or a sentence of the opening.
pub fn mark(
    layout: &Layout<'_>,
    section: usize,
    capability: Capability,
    opening: &[&Passage<'_>],
) -> Option<Mark> {
    let mark = |reason, by_name, quote| Mark {
        reason,
        by_name,
        evidence: layout.evidence(section, quote),
    };
    let badges = layout
        .document
        .frontmatter
        .iter()
        .filter(|_| section == 0)
        // A flag such as `deprecated: true` is a badge by its key.
        .filter_map(|(key, value)| match value.plain.parse() {
            Ok(true) => Some(key.as_str()),
            _ => Word::Badge.fills(key).then_some(value.plain.as_str()),
        });
    let mut labels = std::iter::once(layout.headings[section].plain()).chain(badges);
    let labelled =
        labels.find_map(|label| Some(mark(of_label(label, layout.vocabulary)?, false, label)));
    labelled.or_else(|| {
        opening.iter().find_map(|passage| {
            let callout = passage.lead.callout.and_then(|label| of_label(label, layout.vocabulary));
            passage.sentences().find_map(|sentence| {
                let about_it = sentence.cues.has(Cue::Feature)
                    || sentence.cues.touch(capability)
                    || sentence.code.is_empty() && Word::Instead.ends(sentence.text);
                let (reason, by_name) = of_the_whole(layout, sentence, capability)
                    .or(callout.filter(|_| about_it).map(|reason| (reason, false)))?;
                Some(mark(reason, by_name, sentence.text))
            })
        })
    })
}

/// In a label, "Preview" alone is a maturity, which in a sentence it seldom is.
pub fn of_label(label: &str, vocabulary: &Vocabulary) -> Option<Reason> {
    let label = label.replace('_', " ");
    let cues = vocabulary.classes(&label);
    reason(if Word::Preview.is_in(&label) { cues | Cue::Early.into() } else { cues })
}

fn reason(cues: Cues) -> Option<Reason> {
    let legacy = cues.has(Cue::Legacy).then_some(Reason::Deprecated);
    cues.has(Cue::Early)
        .then_some(Reason::EarlyAccess)
        .or(legacy)
        .filter(|_| !cues.has(Cue::Stable))
}

/// "Skills are experimental", "This feature is in beta" or "Beta:", and not "Remote skills are".
/// The flag is whether the sentence names the capability.
fn of_the_whole(
    layout: &Layout<'_>,
    sentence: &Sentence<'_>,
    capability: Capability,
) -> Option<(Reason, bool)> {
    let mark = sentence.hits.iter().find(|hit| reason(hit.classes).is_some())?;
    let reason = reason(sentence.cues)?;
    let (before, after) = (&sentence.text[..mark.range.start], &sentence.text[mark.range.end..]);
    let label = after.split([':', '!', '—', ')']).next().unwrap_or_default();
    let is_label = at_most(1, before) && Word::Feature.fills(label) && sentence.code.is_empty();
    let is_marked = |says| matches!(says, Says::Early(true) | Says::Legacy(true));
    let said = on_wholes(sentence, Some(capability))
        .any(|(own, said)| own == capability && is_marked(said.says));
    let on_one_surface = Word::For.starts(after) && sentence.cues.any(&[Cue::Ide, Cue::Cli]);
    let subject = subject_of(sentence, mark.range.start);
    let is_bare = subject.clone().is_some_and(|subject| {
        let named = sentence.cues_in(subject.clone());
        (named.touch(capability) || named.capabilities().next().is_none())
            && extra_words_in(layout, sentence, subject) == 0
    });
    // On the page "Tool hooks", "Tool hooks are experimental" is about all that it describes.
    let is_title = subject.is_some_and(|it| {
        sentence.text[it].trim().eq_ignore_ascii_case(layout.headings[0].plain())
    });
    let by_name = (said || is_bare) && sentence.cues_in(0..mark.range.start).touch(capability);
    ((said || is_bare || is_title || is_label) && !on_one_surface).then_some((reason, by_name))
}

/// The words before the "is" that leads to a mark. In an opening they need not name the feature.
fn subject_of(sentence: &Sentence<'_>, mark: usize) -> Option<Range<usize>> {
    let text = sentence.text;
    let verb = words(text)
        .take_while(|word| word.start <= mark)
        .filter(|word| Word::Copula.is_in(&text[word.clone()]))
        .last()?;
    let start = sentence
        .clause(verb.clone())
        .start
        .max(text[..verb.start].rfind([':', ',']).map_or(0, |at| at + 1));
    let link = verb.end.min(mark)..mark;
    let linked = at_most(BEFORE_MARK, &text[link.clone()]) && !sentence.cues_in(link).has(Cue::Not);
    Some(start..verb.start).filter(|subject| linked && !at_most(0, &text[subject.clone()]))
}

/// A sentence that says that a capability is not supported.
#[derive(Clone, Debug)]
pub struct Denial(pub(super) Capability, pub(super) Evidence);

impl Denial {
    /// Whether it denies the topic of the section that some evidence is in.
    pub fn is_of(&self, topic: Option<Capability>, evidence: &Evidence) -> bool {
        topic == Some(self.0) && evidence.url == self.1.url
    }
}

pub fn denials(layout: &Layout<'_>) -> Vec<Denial> {
    // A migration guide is where a vendor says what it lacks.
    let speaks_of_today = |passage: &&Passage<'_>| {
        let context = &layout.contexts[passage.section];
        context.role != PageRole::History || (context.title | context.headings).has(Cue::Import)
    };
    let could_deny = |s: &&Sentence<'_>| {
        s.cues.any(&[Cue::Not, Cue::NotBefore, Cue::NotAfter, Cue::RemovedAfter])
            && s.cues.capabilities().next().is_some()
    };
    let mut found = Vec::new();
    for passage in layout.passages.iter().filter(speaks_of_today) {
        // Away from the capability's own section, "it has no commands" is about some other thing.
        let topic = layout.contexts[passage.section].topic;
        let is_of_product = |s: &&Sentence<'_>| {
            !Word::Leaning.starts(s.text) || topic.is_some_and(|it| s.cues.has(Cue::of(it)))
        };
        for sentence in passage.sentences().filter(could_deny).filter(is_of_product) {
            let denied = on_wholes(sentence, None).filter(|(own, said)| {
                said.sure
                    && matches!(said.says, Says::Exists(false) | Says::Removed)
                    && sentence.cues.has(Cue::of(*own))
            });
            found.extend(
                denied.map(|(own, _)| Denial(own, layout.evidence(passage.section, sentence.text))),
            );
        }
    }
    found
}

/// What a sentence says, without a limit, of capabilities as a whole.
fn on_wholes(
    sentence: &Sentence<'_>,
    topic: Option<Capability>,
) -> impl Iterator<Item = (Capability, Statement)> {
    let mut tokens = KnownNames::default().tokens(sentence);
    let statements = Reader::new(&Context { topic, ..Context::default() }).sentence(&mut tokens);
    statements.into_iter().filter(|said| said.limit.is_none()).flat_map(|said| {
        let is_whole = |&own: &Capability| {
            said.about.iter().any(|name| {
                name.form == Form::Whole(own) && name.holder.is_none_or(|holder| holder == own)
            })
        };
        Capability::RATED
            .into_iter()
            .filter(is_whole)
            .map(|own| (own, said.clone()))
            .collect::<Vec<_>>()
    })
}

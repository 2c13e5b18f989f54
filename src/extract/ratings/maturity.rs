//! Whether the docs mark a feature as a whole as early or deprecated, and not just one part of it.

use crate::extract::layout::{Layout, Passage, at_most};
use crate::extract::topic::extra_words_in;
use crate::extract::words::Word;
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence, Vocabulary};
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
        .filter(|(key, _)| section == 0 && Word::Badge.fills(key));
    let mut labels = std::iter::once(layout.headings[section].plain())
        .chain(badges.map(|(_, value)| value.plain.as_str()));
    let labelled =
        labels.find_map(|label| Some(mark(of_label(label, layout.vocabulary)?, false, label)));
    labelled.or_else(|| {
        opening.iter().find_map(|passage| {
            let callout = passage.lead.callout.and_then(|label| of_label(label, layout.vocabulary));
            passage.sentences().find_map(|sentence| {
                let about_it = sentence.cues.has(Cue::Feature) || sentence.cues.touch(capability);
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
fn of_the_whole(
    layout: &Layout<'_>,
    sentence: &Sentence<'_>,
    capability: Capability,
) -> Option<(Reason, bool)> {
    let mark = sentence.hits.iter().find(|hit| reason(hit.classes).is_some())?;
    let reason = reason(mark.classes).filter(|_| !sentence.cues.has(Cue::Stable))?;
    let text = sentence.text;
    let after = &text[mark.range.end..];
    let verbs = words(text).take_while(|word| word.start <= mark.range.start);
    let Some(verb) = verbs.filter(|word| Word::Copula.is_in(&text[word.clone()])).last() else {
        let label = after.split([':', '.', '!', '—', ')']).next().unwrap_or_default();
        let terse = at_most(1, &text[..mark.range.start]) && Word::Feature.fills(label);
        return terse.then_some((reason, false));
    };
    let start = sentence
        .clause(verb.clone())
        .start
        .max(text[..verb.start].rfind([':', ',']).map_or(0, |at| at + 1));
    let (subject, link) = (start..verb.start, verb.end.min(mark.range.start)..mark.range.start);
    let named = sentence.cues_in(subject.clone());
    let by_name = named.touch(capability);
    let unnamed = named.capabilities().next().is_none() && !at_most(0, &text[subject.clone()]);
    let is_title = text[subject.clone()].trim().eq_ignore_ascii_case(layout.headings[0].plain());
    let is_bare = extra_words_in(layout, sentence, subject) == 0;
    let of_whole = (by_name || unnamed) && (is_bare || is_title);
    let linked = at_most(BEFORE_MARK, &text[link.clone()]) && !sentence.cues_in(link).has(Cue::Not);
    let on_one_surface = Word::For.starts(after)
        && sentence.cues_in(mark.range.end..text.len()).any(&[Cue::Ide, Cue::Cli]);
    (of_whole && linked && !on_one_surface).then_some((reason, by_name && is_bare))
}

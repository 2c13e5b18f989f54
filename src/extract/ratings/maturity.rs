//! Whether the docs mark a feature as a whole as early or deprecated, and not just one part of it.

use crate::extract::layout::{Layout, Passage};
use crate::extract::topic::extra_words_in;
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence, Vocabulary};
use crate::rating::Reason;

/// The page's own frontmatter keys that carry a badge.
const BADGE_KEYS: [&str; 4] = ["tag", "status", "badge", "stage"];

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
        .filter(|(key, _)| section == 0 && BADGE_KEYS.contains(&key.as_str()));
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
    reason(
        vocabulary
            .classes(&label.to_lowercase().replace("preview", "in preview").replace('_', " ")),
    )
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
    let before = &text[..mark.range.start];
    let Some(verb) = words(text)
        .take_while(|word| word.start <= mark.range.start)
        .filter(|word| {
            ["is", "are", "has", "have", "remain", "remains", "requires", "require"]
                .contains(&&text[word.clone()])
        })
        .last()
    else {
        let after = text[mark.range.end..]
            .trim_start()
            .trim_start_matches("feature")
            .trim_start_matches("Feature");
        let terse = words(before).nth(1).is_none()
            && !after.starts_with(|c: char| c.is_alphabetic() || c == ' ');
        return terse.then_some((reason, false));
    };
    let start = sentence
        .clause(verb.clone())
        .start
        .max(text[..verb.start].rfind([':', ',']).map_or(0, |at| at + 1));
    let subject = sentence.cues_in(start..verb.start);
    let by_name = subject.touch(capability);
    let whole = extra_words_in(layout, sentence, start..verb.start) == 0
        && (by_name
            || subject.capabilities().next().is_none()
                && words(&text[start..verb.start]).next().is_some())
        && words(&text[verb.end.min(mark.range.start)..mark.range.start]).nth(7).is_none()
        && !(text[mark.range.end..].starts_with(" for ")
            && sentence.cues_in(mark.range.end..text.len()).any(&[Cue::Ide, Cue::Cli]))
        && !sentence.cues_in(verb.end..mark.range.start).has(Cue::Not);
    whole.then_some((reason, by_name))
}

//! The capabilities that an extension can package.

use super::layout::{Body, Layout, Line};
use super::rulings::Rulings;
use super::topic::extra_words;
use crate::fact::{Capability, Fact, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

/// Finds "an extension can package", and the capabilities in the rest of that sentence or at the
/// start of the items that it leads into.
pub fn collect(layout: &Layout<'_>) -> Vec<Fact> {
    let mut found = Vec::new();
    for (passage, _) in
        layout.stating().filter(|(_, s)| s.page_topic == Some(Capability::Extensions) && !s.sdk)
    {
        let mut named = Vec::new();
        let heads: Vec<&Line<'_>> = match &passage.body {
            Body::List { items, .. } => items.iter().map(|item| &**item).collect(),
            Body::Table { rows, .. } => rows.iter().filter_map(|row| row.first()).collect(),
            _ => Vec::new(),
        };
        if let Some(lead) = passage.lead.sentence().filter(|lead| packaging(lead).is_some()) {
            for head in heads.iter().filter_map(|head| head.sentences.first()) {
                let end = words(head.text).take(4).last().map_or(0, |word| word.end);
                let end = head.text[..end].find([':', '(', '—']).unwrap_or(end);
                let quote = format!("{} {}", lead.text, &head.text[..end]);
                named.extend(
                    capabilities(head, 0, end)
                        .map(|capability| (capability, quote.clone()))
                        .take(1),
                );
            }
        }
        for sentence in passage.sentences() {
            let Some(from) = packaging(sentence) else { continue };
            let listed: Vec<_> =
                capabilities(sentence, from, sentence.clause(from..from).end).collect();
            if listed.len() > 1 {
                named.extend(
                    listed.into_iter().map(|capability| (capability, sentence.text.to_owned())),
                );
            }
        }
        found.extend(
            named
                .into_iter()
                .map(|(capability, quote)| component(layout, passage.section, capability, &quote)),
        );
    }
    // A reference page gives each component a section of its own.
    let sections = layout.settings.iter().enumerate().filter(|&(at, setting)| {
        setting.page_topic == Some(Capability::Extensions)
            && !setting.sdk
            && !setting.silent
            && extra_words(layout, &layout.headings[at]) == 0
    });
    let headed: Vec<_> = sections
        .filter_map(|(at, setting)| {
            Some((
                at,
                setting.topic.filter(|&topic| {
                    Capability::RATED.contains(&topic) && setting.heading.touch(topic)
                })?,
            ))
        })
        .collect();
    for &(section, capability) in headed.iter().filter(|_| headed.len() > 2) {
        let opening =
            layout.passages_of(section).iter().flat_map(|passage| passage.sentences()).next();
        found.push(component(
            layout,
            section,
            capability,
            opening.map_or(layout.headings[section].plain(), |s| s.text),
        ));
    }
    found
}

fn component(layout: &Layout<'_>, section: usize, capability: Capability, quote: &str) -> Fact {
    Fact::new(
        Capability::Extensions,
        Kind::ExtensionComponent,
        capability.as_str(),
        layout.evidence(section, quote),
    )
}

/// Where the objects start in a sentence that says what extensions package.
fn packaging(sentence: &Sentence<'_>) -> Option<usize> {
    let subject = sentence.hits.iter().position(|hit| hit.classes.has(Cue::Extensions))?;
    let verb = sentence.hits[subject..].iter().find(|hit| hit.classes.has(Cue::Package))?;
    let denied =
        sentence.cues_in(0..verb.range.end).any(&[Cue::Not, Cue::NotBefore, Cue::Condition]);
    (!denied).then_some(verb.range.end)
}

fn capabilities(
    sentence: &Sentence<'_>,
    from: usize,
    to: usize,
) -> impl Iterator<Item = Capability> {
    let asserted = sentence.hits_in(from..to).filter(|hit| {
        matches!(sentence.stance(hit.range.clone()), Stance::Asserts | Stance::Example)
    });
    asserted.filter_map(|hit| {
        let plural = sentence.text[hit.range.clone()].ends_with('s');
        let mut rated = Capability::RATED.into_iter();
        rated.find(|&c| hit.classes.has(Cue::of(c)) || plural && hit.classes.touch(c))
    })
}

pub fn rule<'a>(found: impl Iterator<Item = &'a Fact>, rulings: &mut Rulings) {
    for fact in found {
        rulings.take((0, 0), fact.clone(), "named among what an extension packages");
    }
}

//! The capabilities that an extension can package.

use std::ops::Range;

use crate::extract::groups::parts;
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::sample;
use crate::extract::statements::{Credence, Statements};
use crate::extract::topic::{Authority, PageRole, SectionContext, extra_words, is_rated};
use crate::fact::{Capability, Fact, Kind};
use crate::language::endings::is_plural;
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

/// The most words of an item that name its component.
const HEAD: usize = 4;
/// A page with sections on so many capabilities is a reference of the components.
const REFERENCE: usize = 3;

/// Finds "an extension can package", and the capabilities in the rest of that sentence or at the
/// start of the items that it leads into; or else a folder or a section for each.
pub fn collect(layout: &Layout<'_>) -> Vec<Fact> {
    let counts = |context: &SectionContext| {
        context.page_topic == Some(Capability::Extensions) && context.role == PageRole::Manual
    };
    let mut named = Vec::new();
    for (passage, _) in layout.stating().filter(|(_, context)| counts(context)) {
        named.extend(
            in_items(passage)
                .into_iter()
                .chain(in_sentences(passage))
                .chain(in_folders(layout, passage))
                .map(|found| (passage.section, found)),
        );
    }
    let headed = layout.contexts.iter().zip(&layout.headings).enumerate().filter_map(
        |(at, (context, heading))| {
            let topic = context
                .topic
                .filter(|&topic| counts(context) && is_rated(topic) && heading.cues.touch(topic))?;
            let opening = layout.passages_of(at).iter().flat_map(Passage::sentences).next();
            let quote = opening.map_or(heading.plain(), |sentence| sentence.text);
            (extra_words(layout, heading) == 0).then(|| (at, (topic, quote.to_owned())))
        },
    );
    named.extend(
        Some(headed.collect::<Vec<_>>())
            .filter(|headed| headed.len() >= REFERENCE)
            .into_iter()
            .flatten(),
    );
    // A manifest's own keys can tell of one more.
    let manifests = layout.stating().filter(|(_, context)| counts(context) && !named.is_empty());
    let declared: Vec<_> = manifests.flat_map(|(passage, _)| declared(layout, passage)).collect();
    named.extend(declared);
    let fact = |(section, (capability, quote)): (_, (Capability, String))| {
        Fact::new(
            Capability::Extensions,
            Kind::ExtensionComponent,
            capability.as_str(),
            layout.evidence(section, &quote),
        )
    };
    named.into_iter().map(fact).collect()
}

fn declared(layout: &Layout<'_>, passage: &Passage<'_>) -> Vec<(usize, (Capability, String))> {
    let Body::Code(code) = passage.body else { return Vec::new() };
    let (_, keys) = sample::keys(code).unzip();
    let top = keys.iter().flatten().filter(|key| key.parent.is_none());
    let top = top.map(|key| (layout.vocabulary.classes(&parts(key.name)), key.line));
    let is_manifest = top.clone().any(|(cues, _)| cues == Cue::Name.into());
    let named = top.filter_map(|(cues, line)| Some((cues.capabilities().next()?, line.to_owned())));
    named.filter(|_| is_manifest).map(|named| (passage.section, named)).collect()
}

fn in_items(passage: &Passage<'_>) -> Vec<(Capability, String)> {
    let Some(lead) = passage.lead.sentence().filter(|lead| packaging(lead).is_some()) else {
        return Vec::new();
    };
    let heads: Vec<_> = match &passage.body {
        Body::List { .. } => passage.lines().collect(),
        Body::Table { rows, .. } => rows.iter().filter_map(|row| row.first()).collect(),
        _ => Vec::new(),
    };
    let component = |head: &Sentence<'_>| {
        let end = words(head.text).take(HEAD).last()?.end;
        let end = head.text[..end].find([':', '(', '—']).unwrap_or(end);
        Some((capabilities(head, 0..end).next()?, format!("{} {}", lead.text, &head.text[..end])))
    };
    heads.iter().filter_map(|head| component(head.sentences.first()?)).collect()
}

/// A table of an extension's folders, several of which are named after capabilities.
fn in_folders(layout: &Layout<'_>, passage: &Passage<'_>) -> Vec<(Capability, String)> {
    let Body::Table { rows, .. } = &passage.body else { return Vec::new() };
    let named = rows.iter().filter_map(|row| {
        let folder = row.first()?.plain().strip_suffix('/').filter(|it| is_plural(it))?;
        let cues = layout.vocabulary.classes(folder);
        let is_word = folder.chars().all(char::is_alphabetic);
        let capability = Capability::RATED.into_iter().find(|&it| is_word && cues.touch(it))?;
        let cells: Vec<_> = row.iter().map(Line::plain).collect();
        Some((capability, cells.join(" | ")))
    });
    Some(named.collect::<Vec<_>>()).filter(|named| named.len() >= REFERENCE).unwrap_or_default()
}

fn in_sentences(passage: &Passage<'_>) -> Vec<(Capability, String)> {
    let listed = passage.sentences().filter_map(|sentence| {
        let from = packaging(sentence)?;
        let objects = capabilities(sentence, from..sentence.clause(from..from).end);
        Some(objects.map(|capability| (capability, sentence.text.to_owned())).collect::<Vec<_>>())
    });
    listed.filter(|listed| listed.len() > 1).flatten().collect()
}

/// Where the objects start in a sentence that says what extensions package.
fn packaging(sentence: &Sentence<'_>) -> Option<usize> {
    let subject = sentence.hits.iter().position(|hit| hit.classes.has(Cue::Extensions))?;
    let verb = sentence.hits[subject..].iter().find(|hit| hit.classes.has(Cue::Package))?;
    let denied =
        sentence.cues_in(0..verb.range.end).any(&[Cue::Not, Cue::NotBefore, Cue::Condition]);
    (!denied).then_some(verb.range.end)
}

fn capabilities(sentence: &Sentence<'_>, range: Range<usize>) -> impl Iterator<Item = Capability> {
    let asserted = sentence.hits_in(range).filter(|hit| {
        matches!(sentence.stance(hit.range.clone()), Stance::Asserts | Stance::Example)
    });
    asserted.filter_map(|hit| {
        let plural = is_plural(&sentence.text[hit.range.clone()]);
        Capability::RATED
            .into_iter()
            .find(|&c| hit.classes.has(Cue::of(c)) || plural && hit.classes.touch(c))
    })
}

pub fn take<'a>(found: impl Iterator<Item = &'a Fact>, statements: &mut Statements<'_>) {
    let rank = Credence { yields: false, authority: Authority::OwnPage, within: (0, 0) };
    found.for_each(|fact| statements.take(rank, fact.clone()));
}

//! Groups in prose: runs of code terms, labelled by the noun beside them.

use std::ops::Range;

use super::name::name_in;
use super::{Group, Member, Shape, WITH_FIELDS};
use crate::extract::kinds::is_candidate;
use crate::extract::layout::{Layout, Line, Passage, at_most, excerpt};
use crate::extract::paths::capability_of_file;
use crate::extract::topic::only;
use crate::extract::words::Word;
use crate::fact::{Capability, Evidence};
use crate::language::endings::is_plural;
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence};

/// The nouns and verbs that can say what a run's terms are.
#[rustfmt::skip]
const LABELS: [Cue; 11] = [
    Cue::Event, Cue::Hooks, Cue::Emits, Cue::Field, Cue::Frontmatter, Cue::Tool, Cue::Matcher,
    Cue::Value, Cue::Payload, Cue::Config, Cue::Type,
];
/// What makes a single term worth weighing, besides a label.
const REMARKS: [Cue; 4] = [Cue::Required, Cue::Optional, Cue::Legacy, Cue::Frontmatter];
/// The most words between a noun and the colon before its run, and in a line that labels a sample.
const BEFORE_COLON: usize = 5;
const CAPTION: usize = 4;
/// The most words between a noun and "frontmatter" that tell whose it is.
const BEFORE_FRONTMATTER: usize = 3;

/// The runs of a line that some kind of fact considers.
pub fn runs(layout: &Layout<'_>, passage: &Passage<'_>, line: &Line<'_>) -> Vec<Group> {
    wanted_runs(layout, passage, line, is_candidate)
}

/// A line's runs. `is_wanted` sees only the names of a run's members, since the rest takes a reading
/// of the sentence.
pub fn wanted_runs(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    line: &Line<'_>,
    is_wanted: fn(&Group) -> bool,
) -> Vec<Group> {
    let (mut groups, heading) = (Vec::new(), layout.contexts[passage.section].heading);
    for sentence in line.sentences.iter().filter(|sentence| !sentence.is_question()) {
        let paragraph = if passage.is_prose() { line.cues | heading } else { sentence.cues };
        groups.extend(standard_fields(layout, passage, sentence));
        let mut done = 0;
        while let Some(first) = sentence.code.iter().find(|term| term.start >= done) {
            let run = sentence.run(first.clone());
            let mut label = label(sentence, std::mem::replace(&mut done, run.end), run.clone());
            let terms = sentence.code.iter().filter(|code| run.contains(&code.start));
            let named: Vec<_> = terms
                .filter_map(|term| Some((name_in(&sentence.text[term.clone()])?, term)))
                .collect();
            let has_value = |term: &Range<usize>| sentence.text[term.clone()].contains(": ");
            // The name that heads an item or a row is its listing's to judge.
            let heads_entry = sentence.offset + run.start == 0 && !passage.is_prose();
            let remarked = sentence.cues.any(&REMARKS) || paragraph.has(Cue::Frontmatter);
            let telling = label != Cues::default() || remarked && !heads_entry;
            if named.len() + usize::from(telling) < 2 {
                continue;
            }
            // "Set `key` to…" and "`key: value`" show a key without calling it one.
            if Word::Setting.ends(&sentence.text[..run.start])
                || named.iter().all(|(_, term)| has_value(term))
            {
                label |= Cue::Name.into();
            }
            let members = named.iter().map(|(name, _)| Member::new(name, Evidence::default()));
            let group = Group::new(layout, passage.section, Shape::Run, members.collect());
            let file_of = file_of(layout, sentence);
            let mut group = Group { label, lead: sentence.cues, paragraph, file_of, ..group };
            if !is_wanted(&group) {
                continue;
            }
            for (member, (_, term)) in group.members.iter_mut().zip(named) {
                member.evidence = layout.evidence(passage.section, "");
                member.evidence.quote = excerpt(sentence.text, term.start);
                member.stance = line.stance(sentence, term.clone());
                member.attributes.required =
                    sentence.requires(term.clone()).filter(|_| !has_value(term));
            }
            groups.push(group);
        }
    }
    groups
}

/// "The name and description in a skill's frontmatter": the open standard's fields, as plain words.
fn standard_fields(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    sentence: &Sentence<'_>,
) -> Option<Group> {
    let file_of = sentence
        .cues
        .has(Cue::Frontmatter)
        .then(|| file_of(layout, sentence))?
        .filter(|&c| c == Capability::Skills);
    let named = words(sentence.text)
        .map(|word| &sentence.text[word])
        .filter(|word| Word::SkillField.is_in(word));
    let members: Vec<_> = named
        .map(|name| Member::new(name, layout.evidence(passage.section, sentence.text)))
        .collect();
    let group = Group::new(layout, passage.section, Shape::Run, members);
    (file_of.is_some() && group.members.len() > 1).then(|| Group {
        label: Cue::Frontmatter.into(),
        lead: sentence.cues,
        file_of,
        ..group
    })
}

/// The nouns right after a run ("`a` and `b` hook events"), or else the last ones shortly before it
/// ("the events are `a` and `b`"), not looking back past `floor`.
fn label(sentence: &Sentence<'_>, floor: usize, run: Range<usize>) -> Cues {
    let nouns = |range| sentence.hits_in(range).filter(|hit| hit.classes.any(&LABELS));
    let (mut after, mut end) = (Cues::default(), run.end);
    for hit in nouns(run.end..sentence.text.len()) {
        if sentence.text.get(end..hit.range.start) != Some(" ") {
            break;
        }
        (after, end) = (after | hit.classes, hit.range.end);
    }
    let mut before = nouns(floor..run.start).rev();
    let Some(hit) = before.next().filter(|_| after == Cues::default()) else { return after };
    // In "…or event: `a`, `b`" the singular ends some other phrase.
    if !is_plural(&sentence.text[hit.range.clone()])
        && hit.classes.has(Cue::Event)
        && sentence.text[hit.range.end..].starts_with(':')
        && sentence.text[run.clone()].contains(',')
    {
        return after;
    }
    let qualifier = before.next().filter(|before| before.range.end + 1 == hit.range.start);
    let gap = sentence.text[hit.range.end..run.start].trim();
    let linked = Word::Linking.fills(gap) || gap.ends_with(':') && at_most(BEFORE_COLON, gap);
    match linked && !gap.contains([',', ';'])
        || gap == "," && sentence.text[run.end..].starts_with([',', '.'])
    {
        true => hit.classes | qualifier.map(|hit| hit.classes).unwrap_or_default(),
        false => after,
    }
}

/// Whose file a sentence speaks of: "in the skill's frontmatter", or a path that says so.
pub fn file_of(layout: &Layout<'_>, sentence: &Sentence<'_>) -> Option<Capability> {
    let frontmatter = sentence.hits.iter().find(|hit| hit.classes.has(Cue::Frontmatter));
    let by_noun = frontmatter.and_then(|frontmatter| {
        sentence.hits_in(0..frontmatter.range.start).rev().find_map(|noun| {
            let gap = &sentence.text[noun.range.end..frontmatter.range.start];
            // In "to load skills, the frontmatter…" the plural is no owner.
            let near = if is_plural(&sentence.text[noun.range.clone()]) {
                at_most(0, gap)
            } else {
                at_most(BEFORE_FRONTMATTER, gap)
            };
            WITH_FIELDS.into_iter().find(|&c| noun.classes.touch(c) && near && !gap.contains(','))
        })
    });
    let by_noun = by_noun.into_iter();
    let by_path = sentence.terms().filter_map(|term| capability_of_file(term, layout.vocabulary));
    let is_caption = at_most(CAPTION, sentence.text) && !sentence.text.ends_with('.');
    let by_label = only(sentence.cues.capabilities()).filter(|_| is_caption);
    let mut owners: Vec<_> =
        by_noun.chain(by_path).chain(by_label).filter(|c| WITH_FIELDS.contains(c)).collect();
    owners.dedup();
    only(owners.into_iter())
}

//! Groups in prose: runs of code terms, labelled by the noun beside them.

use std::ops::Range;

use super::name::name_in;
use super::{Group, Member, Shape, WITH_FIELDS};
use crate::extract::layout::{Body, Layout, Passage, excerpt};
use crate::extract::paths::capability_of_file;
use crate::extract::topic::only;
use crate::fact::Capability;
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence};

/// The nouns and verbs that can say what a run's terms are.
const LABELS: [Cue; 11] = [
    Cue::Event,
    Cue::Hooks,
    Cue::Emits,
    Cue::Field,
    Cue::Frontmatter,
    Cue::Tool,
    Cue::Matcher,
    Cue::Value,
    Cue::Payload,
    Cue::Config,
    Cue::Type,
];

pub fn runs(layout: &Layout<'_>, passage: &Passage<'_>, sentence: &Sentence<'_>) -> Vec<Group> {
    let (mut groups, mut done) = (Vec::new(), 0);
    let prose = if let Body::Prose(line) = &passage.body { Some(line.cues) } else { None };
    let paragraph = prose.unwrap_or(sentence.cues);
    // Under a heading or a lead-in on frontmatter, "the `a` field" need not say it again.
    let above =
        if prose.is_some() { layout.settings[passage.section].heading } else { passage.lead.cues };
    let announced = above.has(Cue::Frontmatter)
        && !sentence.cues.any(&[Cue::Not, Cue::NotAfter, Cue::NotBefore]);
    for term in &sentence.code {
        if term.start < done {
            continue;
        }
        let run = sentence.run(term.clone());
        let terms = sentence.code.iter().filter(|code| run.contains(&code.start));
        let terms = terms.filter(|&term| {
            !(sentence.text[term.clone()].contains('.')
                && sentence.text[term.clone()].ends_with(')'))
        });
        let named =
            terms.filter_map(|term| Some((name_in(&sentence.text[term.clone()])?, term.clone())));
        let label = label(sentence, done, run.clone());
        done = run.end;
        let noun_follows = sentence
            .hits_in(run.end..sentence.text.len())
            .next()
            .is_some_and(|hit| hit.range.start == run.end + 1);
        let member = |(name, term): (&str, Range<usize>)| {
            let mut member = Member::new(name, layout.evidence(passage.section, ""));
            member.evidence.quote = excerpt(sentence.text, term.start);
            member.stance = sentence.stance(term.clone());
            member.attributes.required = sentence.requires(term.clone());
            if sentence.text[term.clone()].contains(": ") {
                member.attributes.required = None;
            }
            // "Set `key` to…" and "`key: value`" show a key without calling it one.
            let set = sentence.text[..term.start].to_lowercase().ends_with("set ")
                || sentence.text[term].contains(": ");
            let in_frontmatter =
                paragraph.has(Cue::Frontmatter) || !set && announced && noun_follows;
            member.cues = [(set, Cue::Field), (in_frontmatter, Cue::Frontmatter)]
                .into_iter()
                .filter(|&(is, _)| is)
                .map(|(_, cue)| cue.into())
                .collect();
            member
        };
        let named: Vec<_> = named.collect();
        let telling =
            label.any(&[Cue::Event, Cue::Hooks, Cue::Emits, Cue::Field, Cue::Frontmatter])
                || sentence.cues.any(&[
                    Cue::Required,
                    Cue::Optional,
                    Cue::Legacy,
                    Cue::Frontmatter,
                ])
                || paragraph.has(Cue::Frontmatter);
        // The name that heads an item or a row is its listing's to judge.
        let heads_entry = run.start == 0
            && sentence.offset == 0
            && !matches!(passage.body, Body::Prose(_))
            && label == Cues::default();
        if heads_entry && named.len() == 1 {
            continue;
        }
        if named.len() > 1 || !named.is_empty() && telling {
            let mut group = Group::new(
                layout,
                passage.section,
                Shape::Run,
                named.into_iter().map(member).collect(),
            );
            (group.label, group.lead) = (label, sentence.cues);
            group.file_of = file_of(layout, sentence);
            groups.push(group);
        }
    }
    groups
}

/// The noun right after a run ("`a` and `b` events"), or else the last one shortly before it
/// ("the events are `a` and `b`"), not looking back past `floor`.
fn label(sentence: &Sentence<'_>, floor: usize, run: Range<usize>) -> Cues {
    let (mut after, mut end) = (Cues::default(), run.end);
    for hit in sentence.hits_in(run.end..sentence.text.len()).filter(|hit| hit.classes.any(&LABELS))
    {
        if &sentence.text[end..hit.range.start] != " " {
            break;
        }
        // The last noun of "hook input fields" says what they are, but its kin still qualify it.
        (after, end) = (after | hit.classes, hit.range.end);
    }
    if after != Cues::default() {
        return after;
    }
    let Some(hit) = sentence.hits_in(floor..run.start).rfind(|hit| hit.classes.any(&LABELS)) else {
        return after;
    };
    let gap = &sentence.text[hit.range.end..run.start];
    let linking = [
        "are",
        "is",
        "include",
        "includes",
        "such",
        "as",
        "like",
        "the",
        "e",
        "g",
        "named",
        "called",
        "one",
        "of",
        "available",
        "supported",
        "with",
        "a",
        "an",
        "has",
        "contains",
        "containing",
        "required",
        "optional",
        "must",
        "requires",
        "least",
        "at",
    ];
    let linked = words(gap).all(|word| linking.contains(&&gap[word]))
        || gap.trim_end().ends_with(':') && words(gap).nth(5).is_none();
    let qualifier = sentence
        .hits_in(floor..hit.range.start)
        .next_back()
        .filter(|before| before.range.end + 1 == hit.range.start);
    let qualifier =
        qualifier.map(|hit| hit.classes).filter(|cues| cues.any(&LABELS)).unwrap_or_default();
    if linked && !gap.contains([',', ';']) || gap.trim() == "," {
        hit.classes | qualifier
    } else {
        after
    }
}

/// Whose file a sentence speaks of: "in the skill's frontmatter", or a path that says so.
pub fn file_of(layout: &Layout<'_>, sentence: &Sentence<'_>) -> Option<Capability> {
    let by_noun = sentence.hits.windows(2).filter_map(|pair| {
        let gap = sentence.text.get(pair[0].range.end..pair[1].range.start)?;
        let adjacent = matches!(gap.trim(), "" | "'s" | "’s" | "YAML" | "'s YAML");
        let owner = WITH_FIELDS.into_iter().find(|&c| pair[0].classes.touch(c));
        owner.filter(|_| adjacent && pair[1].classes.has(Cue::Frontmatter))
    });
    let by_path = sentence.terms().filter_map(|term| capability_of_file(term, layout.vocabulary));
    let short = words(sentence.text).nth(4).is_none() && !sentence.text.ends_with('.');
    let by_label = only(sentence.cues.capabilities()).filter(|_| short);
    let mut owners: Vec<_> =
        by_noun.chain(by_path).chain(by_label).filter(|c| WITH_FIELDS.contains(c)).collect();
    owners.dedup();
    only(owners.into_iter())
}

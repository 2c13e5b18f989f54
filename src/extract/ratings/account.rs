//! The pages and sections that are about one capability, and what their openings say.

use super::maturity::{self, Mark};
use crate::extract::groups::parts;
use crate::extract::labels;
use crate::extract::layout::{Layout, Passage, at_most};
use crate::extract::signal::{Score, signals};
use crate::extract::topic::{PageRole, SectionContext, extra_words, names_several};
use crate::fact::{Capability, Evidence};
use crate::language::{Cue, Cues, Sentence};

/// How many paragraphs open a section.
const OPENING: usize = 8;
/// The most words of a sentence that is only a caption.
const CAPTION: usize = 3;
/// A heading with so many words beyond the capability's name is on some part of it.
const SPECIFIC: usize = 2;

/// A page or a section that is about one capability.
#[derive(Clone, Debug)]
pub struct Account {
    pub capability: Capability,
    pub section: usize,
    /// Whether its words alone show that the feature is ours, and not something of the same name.
    pub certain: Score,
    pub(super) narrowness: Narrowness,
    pub(super) labels: Vec<String>,
    pub(super) mark: Option<Mark>,
    pub(super) surfaces: Vec<String>,
    pub(super) evidence: Evidence,
}

/// How far an account is from speaking for the feature as a whole. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Narrowness {
    pub role: PageRole,
    is_section: bool,
    pub loose: bool,
    extra_words: usize,
}

pub struct Opening<'a> {
    layout: &'a Layout<'a>,
    section: usize,
    capability: Capability,
    context: &'a SectionContext,
    /// The class of the nouns that can only mean the capability.
    noun: Cue,
    /// The heading, and then the sentences under it that deny nothing.
    sentences: &'a [&'a Sentence<'a>],
    /// Their cues.
    said: Cues,
}

signals! { pub CERTAIN: Opening<'_> = |&Opening { layout, section, capability, context, noun, sentences, said }| {
    /// A word alone can mean something else.
    presumption: -1 if true;
    /// The heading or the opening has a noun that can only mean the capability.
    plain_noun: 2 if said.has(noun);
    /// A later heading speaks of commands that the user defines.
    later_heading: 2 if section == 0 && capability == Capability::Commands && layout.headings.iter().any(|h| h.cues.has(noun));
    /// The page's name says rules.
    named_rules: 2 if section == 0 && capability == Capability::Rules && context.title.has(noun);
    /// Only the section's heading names it, or only its text.
    in_passing: -4 if section > 0 && !(layout.headings[section].cues.has(Cue::of(capability)) && sentences.iter().skip(1).any(|s| s.cues.touch(capability) || s.terms().any(|term| layout.vocabulary.classes(&parts(term)).has(noun))));
    /// It speaks of one, and never of several.
    single_instance: -4 if (section > 0 || capability == Capability::Agents && (context.loose || said.has(Cue::BuiltIn)))
        && capability != Capability::Mcp && !sentences.iter().any(|s| names_several(s, noun));
    /// The heading says that it is built in, planned or an example.
    not_for_users: -8 if layout.headings[section].cues.any(&[Cue::BuiltIn, Cue::Planned, Cue::Example]);
}}

pub fn accounts(layout: &Layout<'_>) -> Vec<Account> {
    (0..layout.contexts.len()).filter_map(|section| account(layout, section)).collect()
}

fn account(layout: &Layout<'_>, section: usize) -> Option<Account> {
    let (context, heading) = (&layout.contexts[section], &layout.headings[section]);
    let above = layout.document.sections[section].parent.and_then(|at| layout.contexts[at].topic);
    let capability =
        context.topic.filter(|&own| own != Capability::Config && Some(own) != above)?;
    let opening = opening(layout, section);
    let prose = || opening.iter().flat_map(|passage| passage.sentences());
    let asserting = prose().filter(|s| !s.cues.any(&[Cue::NotAfter, Cue::NotBefore]));
    let sentences: Vec<_> = heading.sentences.iter().chain(asserting).collect();
    let said = heading.cues | sentences.iter().map(|sentence| sentence.cues).collect();
    let noun =
        if capability == Capability::Commands { Cue::UserDefined } else { Cue::of(capability) };
    let candidate =
        Opening { layout, section, capability, context, noun, sentences: &sentences, said };
    let certain = Score::of(CERTAIN, &candidate);
    if context.role == PageRole::History || !certain.is_taken() && section > 0 && context.loose {
        return None;
    }
    let on_it = || prose().filter(|sentence| sentence.cues.touch(capability));
    let quote = on_it()
        .find(|s| !at_most(CAPTION, s.text))
        .or(heading.sentences.first())
        .or(prose().next())?;
    let named: Cues = on_it()
        .map(|s| s.cues)
        .filter(|cues| !cues.any(&[Cue::Not, Cue::NotAfter, Cue::NotBefore]))
        .collect();

    let (role, loose, extra_words) =
        (context.role, context.loose, extra_words(layout, heading).min(SPECIFIC));
    Some(Account {
        capability,
        section,
        certain,
        narrowness: Narrowness { role, is_section: section > 0, loose, extra_words },
        labels: layout.document.sections[section].labels.clone(),
        mark: maturity::mark(layout, section, capability, &opening),
        surfaces: labels::surfaces(named),
        evidence: layout.evidence(section, quote.text),
    })
}

/// The prose under a heading, and under an "Overview" that comes first below it.
pub fn opening<'a, 'b>(layout: &'b Layout<'a>, section: usize) -> Vec<&'b Passage<'a>> {
    let own = layout.passages_of(section);
    let first_child =
        layout.document.sections.get(section + 1).is_some_and(|next| next.parent == Some(section));
    let goes_on =
        first_child && (own.is_empty() || layout.headings[section + 1].cues.has(Cue::Opening));
    let more = if goes_on { layout.passages_of(section + 1) } else { &[] };
    own.iter()
        .chain(more)
        .filter(|passage| passage.is_prose() && !passage.lead.in_item)
        .take(OPENING)
        .collect()
}

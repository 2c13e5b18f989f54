//! The pages and sections that are about one capability, and what their openings say.

use super::maturity::{self, Mark};
use crate::extract::layout::{Body, Layout, Passage};
use crate::extract::topic::{Setting, extra_words};
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues};
use crate::page::Section;

/// A page or a section that is about one capability.
#[derive(Clone, Debug)]
pub struct Account {
    pub capability: Capability,
    pub section: usize,
    /// Whether its words alone show that the feature is ours, and not something of the same name.
    pub(super) certain: bool,
    pub(super) sdk: bool,
    /// Whether only an everyday word or the page's drift gave its topic.
    pub(super) loose: bool,
    /// The words in its heading beyond the capability's name; the fewer, the more general it is.
    pub(super) extra_words: usize,
    pub(super) labels: Vec<String>,
    pub(super) mark: Option<Mark>,
    pub(super) surfaces: Vec<String>,
    pub(super) evidence: Evidence,
}

pub fn accounts(layout: &Layout<'_>) -> Vec<Account> {
    let sections = layout.document.sections.iter().zip(&layout.settings).enumerate();
    let account = |(index, (section, setting)): (usize, (&Section, &Setting))| {
        let capability =
            setting.topic.filter(|&topic| topic != Capability::Config && !setting.silent)?;
        if section.parent.is_some_and(|parent| layout.settings[parent].topic == Some(capability)) {
            return None;
        }
        let heading = &layout.headings[index];
        let opening = opening(layout, index);
        let sentences = || opening.iter().flat_map(|passage| passage.sentences());
        let said: Cues = sentences()
            .filter(|s| !s.cues.any(&[Cue::NotAfter, Cue::NotBefore]))
            .map(|sentence| sentence.cues)
            .collect();
        let noun =
            if capability == Capability::Commands { Cue::UserDefined } else { Cue::of(capability) };
        let certain = match index {
            // "X is a subagent" introduces one that is built in.
            0 if (setting.loose || said.has(Cue::BuiltIn)) && capability == Capability::Agents => {
                sentences().any(|s| {
                    s.hits.iter().any(|hit| {
                        hit.classes.has(noun) && s.text[hit.range.clone()].ends_with('s')
                    })
                })
            }
            0 => {
                (heading.cues | said).has(noun)
                    || capability == Capability::Commands
                        && layout.headings.iter().any(|h| h.cues.has(noun))
                    || capability == Capability::Rules && setting.title.has(noun)
            }
            _ => {
                heading.cues.has(Cue::of(capability))
                    && said.touch(capability)
                    && (heading.cues | said).has(noun)
                    && heading.plain().contains(['s', 'S', 'P'])
            }
        };
        if !certain && index > 0 && setting.loose {
            return None;
        }
        let quote =
            sentences().find(|s| s.cues.touch(capability) && words(s.text).nth(3).is_some());
        let quote = quote
            .map(|s| s.text)
            .or(Some(heading.plain()).filter(|h| !h.is_empty()))
            .or(sentences().next().map(|s| s.text))?;
        let surfaces = [(Cue::Cli, "CLI"), (Cue::Ide, "IDE")].into_iter().filter(|&(cue, _)| {
            sentences().any(|s| {
                s.cues.has(cue)
                    && s.cues.touch(capability)
                    && !s.cues.any(&[Cue::Not, Cue::NotAfter, Cue::NotBefore])
            })
        });
        Some(Account {
            capability,
            section: index,
            certain: certain && !heading.cues.any(&[Cue::BuiltIn, Cue::Planned]),
            sdk: setting.sdk,
            loose: setting.loose,
            extra_words: extra_words(layout, heading),
            labels: section.labels.clone(),
            mark: maturity::mark(layout, index, capability, &opening),
            surfaces: surfaces.map(|(_, name)| name.to_owned()).collect(),
            evidence: layout.evidence(index, quote),
        })
    };
    sections.filter_map(account).collect()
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
        .filter(|passage| matches!(passage.body, Body::Prose(_)) && !passage.lead.in_item)
        .take(8)
        .collect()
}

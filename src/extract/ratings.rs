//! Ratings, from what a page's title, label or introduction says of a feature as a whole.

use std::collections::BTreeMap;

use super::Survey;
use super::groups::parts;
use super::layout::{Body, Layout, Passage};
use super::maturity::{self, Mark};
use super::topic::extra_words;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Stance, Vocabulary};
use crate::rating::{Level, Rating, Reason};

/// A page or a section that is about one capability.
#[derive(Clone, Debug)]
pub struct Account {
    pub capability: Capability,
    pub section: usize,
    /// Whether its words alone show that the feature is ours, and not something of the same name.
    certain: bool,
    sdk: bool,
    /// The words in its heading beyond the capability's name; the fewer, the more general it is.
    extra_words: usize,
    labels: Vec<String>,
    mark: Option<Mark>,
    surfaces: Vec<String>,
    evidence: Evidence,
}

/// A sentence that says that a capability is not supported.
#[derive(Clone, Debug)]
pub struct Denial(Capability, Evidence);

pub fn accounts(layout: &Layout<'_>) -> Vec<Account> {
    let sections = layout.document.sections.iter().zip(&layout.settings).enumerate();
    let account =
        |(index, (section, setting)): (usize, (&crate::page::Section, &super::topic::Setting))| {
            let capability =
                setting.topic.filter(|&topic| topic != Capability::Config && !setting.silent)?;
            if section
                .parent
                .is_some_and(|parent| layout.settings[parent].topic == Some(capability))
            {
                return None;
            }
            let heading = &layout.headings[index];
            let opening = opening(layout, index);
            let sentences = || opening.iter().flat_map(|passage| passage.sentences());
            let said: Cues = sentences().map(|sentence| sentence.cues).collect();
            let noun = if capability == Capability::Commands {
                Cue::UserDefined
            } else {
                Cue::of(capability)
            };
            let certain = match index {
                // "X is a subagent" introduces one that is built in.
                0 if setting.loose && capability == Capability::Agents => sentences().any(|s| {
                    s.hits.iter().any(|hit| {
                        hit.classes.has(noun) && s.text[hit.range.clone()].ends_with('s')
                    })
                }),
                0 => {
                    (heading.cues | said).has(noun)
                        || capability == Capability::Rules && setting.title.has(noun)
                }
                _ => {
                    heading.cues.has(Cue::of(capability))
                        && said.touch(capability)
                        && (heading.cues | said).has(noun)
                        && heading.plain().contains(['s', 'S', 'P'])
                }
            };
            let quote =
                sentences().find(|s| s.cues.touch(capability) && words(s.text).nth(3).is_some());
            let quote = quote
                .map(|s| s.text)
                .or(Some(heading.plain()).filter(|h| !h.is_empty()))
                .or(sentences().next().map(|s| s.text))?;
            let surfaces =
                [(Cue::Cli, "CLI"), (Cue::Ide, "IDE")].into_iter().filter(|&(cue, _)| {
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

pub fn denials(layout: &Layout<'_>) -> Vec<Denial> {
    let mut found = Vec::new();
    for (passage, _) in layout.stating() {
        let negative =
            passage.sentences().filter(|s| s.cues.any(&[Cue::Not, Cue::NotBefore, Cue::NotAfter]));
        for sentence in negative {
            for hit in &sentence.hits {
                let Some(capability) = hit.classes.capabilities().next() else { continue };
                let clause = sentence.clause(hit.range.clone());
                let terse = words(&sentence.text[clause.clone()]).nth(4).is_none();
                let spelled_out =
                    sentence.cues_in(clause.clone()).any(&[Cue::NotBefore, Cue::NotAfter])
                        && words(&sentence.text[hit.range.end..clause.end]).nth(7).is_none();
                let limited = sentence.text[hit.range.end..clause.end]
                    .split(' ')
                    .any(|w| ["inside", "for", "from", "with", "that", "on"].contains(&w));
                if sentence.stance(hit.range.clone()) == Stance::Denies
                    && (terse || spelled_out)
                    && !limited
                {
                    found.push(Denial(capability, layout.evidence(passage.section, sentence.text)));
                }
            }
        }
    }
    found
}

/// The six ratings, and for each capability the page that speaks for it.
pub fn rate<'a>(
    surveys: &[&'a Survey],
    facts: &[Fact],
    labels: &BTreeMap<String, String>,
    vocabulary: &Vocabulary,
) -> (BTreeMap<Capability, Rating>, BTreeMap<Capability, &'a Survey>) {
    let (mut ratings, mut pages) = (BTreeMap::new(), BTreeMap::new());
    for capability in Capability::RATED.into_iter().chain([Capability::Extensions]) {
        let own: Vec<_> =
            facts.iter().filter(|f| f.capability == capability && f.status.in_force()).collect();
        let cited = |page: &str| {
            own.iter().filter(|fact| fact.evidence.iter().any(|at| at.page == page)).count()
        };
        let accounts = surveys
            .iter()
            .flat_map(|&survey| survey.accounts.iter().map(move |account| (account, survey)));
        let accounts = accounts.filter(|(a, survey)| {
            a.capability == capability && (a.certain || cited(&survey.page) > 0)
        });
        let accounts: Vec<_> = accounts.collect();
        let generality =
            |account: &Account| (account.sdk, account.section > 0, account.extra_words.min(2));
        let main = accounts
            .iter()
            .copied()
            .min_by_key(|(a, survey)| (generality(a), usize::MAX - cited(&survey.page)));
        pages.extend(main.map(|(_, survey)| (capability, survey)));
        let denial =
            surveys.iter().flat_map(|survey| &survey.denials).find(|denial| denial.0 == capability);
        let account = main.map(|(account, _)| account);
        let evidence =
            account.map(|account| &account.evidence).or(own.first().map(|fact| &fact.evidence[0]));
        let mut rating = Rating::UNKNOWN;
        let denied = denial.filter(|denial| {
            own.is_empty() && account.is_none_or(|a| a.section > 0 || a.evidence == denial.1)
        });
        if let Some(Denial(_, evidence)) = denied {
            rating = Rating {
                level: Level::Unsupported,
                reasons: vec![Reason::Denied],
                evidence: vec![evidence.clone()],
                ..rating
            };
        } else if let Some(evidence) = evidence {
            if let Some(account) = account {
                let limit = accounts.iter().find_map(|(other, _)| {
                    let general = generality(other) == generality(account);
                    let named =
                        other.labels.iter().flat_map(|id| [Some(id), labels.get(id)]).flatten();
                    let labelled = named
                        .filter(|_| general)
                        .find_map(|label| maturity::of_label(label, vocabulary));
                    let mark = other
                        .mark
                        .as_ref()
                        .filter(|mark| general || mark.by_name && other.section == 0);
                    mark.map(|mark| (mark.reason, mark.evidence.clone()))
                        .or(labelled.map(|reason| (reason, other.evidence.clone())))
                });
                // One section among several speaks only for its own part.
                let limit = limit.filter(|(reason, _)| {
                    account.section == 0
                        || *reason == Reason::EarlyAccess
                            && accounts
                                .iter()
                                .all(|(other, _)| other.mark.is_some() || !other.labels.is_empty())
                });
                (rating.reasons, rating.evidence) = limit.into_iter().unzip();
                rating.surfaces.clone_from(&account.surfaces);
            }
            let events: Vec<_> = own.iter().filter(|fact| fact.kind == Kind::HookEvent).collect();
            if !events.is_empty() && !events.iter().any(|event| precedes_tool(event, vocabulary)) {
                rating.reasons.push(Reason::NoEventBeforeTool);
            }
            rating.level = if rating.reasons.is_empty() { Level::Native } else { Level::Partial };
            rating.reasons.extend(rating.reasons.is_empty().then_some(Reason::Documented));
            rating.evidence.push(evidence.clone());
            rating.evidence.dedup();
        }
        if capability != Capability::Extensions {
            ratings.insert(capability, rating);
        }
    }
    (ratings, pages)
}

/// Whether an event's name or description says that it fires before a tool runs.
fn precedes_tool(event: &Fact, vocabulary: &Vocabulary) -> bool {
    let name = parts(&event.name);
    let said = |text: &str, tool| {
        let cues: Cues = words(text).map(|word| vocabulary.classes(&text[word])).collect();
        (cues | vocabulary.classes(text)).has(Cue::Before) && cues.has(tool)
    };
    let calls_tool = name.contains("tool")
        && ["call", "start", "use"].iter().any(|end| name.ends_with(end))
        && !name.contains("post")
        && !name.contains("after");
    let described = event.summary.iter().chain(event.evidence.iter().map(|at| &at.quote));
    said(&name, Cue::ToolCall)
        || calls_tool
        || described.into_iter().any(|text| said(text, Cue::Tool))
}

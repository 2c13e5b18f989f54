//! Ratings, from what a page's title, label or introduction says of a feature as a whole.

mod account;
mod denial;
mod maturity;

use std::collections::BTreeMap;

pub use account::{Account, accounts, opening};
pub use denial::{Denial, denials};

use super::Survey;
use super::groups::parts;
use crate::fact::{Capability, Fact, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Vocabulary};
use crate::rating::{Level, Rating, Reason};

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
        let generality = |account: &Account| {
            (account.sdk, account.section > 0, account.loose, account.extra_words.min(2))
        };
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

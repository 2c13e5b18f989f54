//! Ratings, from what a page's title, label or introduction says of a feature as a whole.

mod account;
mod maturity;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use account::Narrowness;
pub use account::{Account, CERTAIN, accounts, opening};
pub use maturity::{Denial, denials};

use super::Survey;
use super::groups::parts;
use super::topic::PageRole;
use super::words::Word;
use crate::fact::{Capability, Evidence, Fact, Kind};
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
        let all = surveys
            .iter()
            .flat_map(|&survey| survey.accounts.iter().map(move |account| (account, survey)));
        let mut all: Vec<_> = all
            .filter(|(a, survey)| {
                a.capability == capability
                    && (a.certain.is_taken() && (a.section == 0 || own.is_empty())
                        || cited(&survey.page) > 0)
            })
            .collect();
        all.sort_by_cached_key(|(account, survey)| {
            (account.narrowness, Reverse(cited(&survey.page)))
        });
        pages.extend(all.first().map(|&(_, survey)| (capability, survey)));
        let accounts: Vec<_> = all.into_iter().map(|(account, _)| account).collect();
        let denial =
            surveys.iter().flat_map(|survey| &survey.denials).find(|denial| denial.0 == capability);
        let rating = match denial.map(|denial| &denial.1) {
            Some(denial)
                if own.is_empty()
                    && accounts.first().is_none_or(|a| {
                        a.section > 0
                            || a.evidence.quote == denial.quote
                            || a.evidence.url == denial.url
                    }) =>
            {
                Rating {
                    level: Level::Unsupported,
                    reasons: vec![Reason::Denied],
                    evidence: vec![denial.clone()],
                    ..Rating::UNKNOWN
                }
            }
            _ => documented(&accounts, &own, labels, vocabulary).unwrap_or(Rating::UNKNOWN),
        };
        ratings.insert(capability, rating);
    }
    ratings.remove(&Capability::Extensions);
    (ratings, pages)
}

/// The rating of a capability with these accounts, the most general first, and these facts.
fn documented(
    accounts: &[&Account],
    facts: &[&Fact],
    labels: &BTreeMap<String, String>,
    vocabulary: &Vocabulary,
) -> Option<Rating> {
    let main = accounts.first();
    let fact = facts.iter().find(|fact| fact.kind == Kind::Path).or(facts.first());
    let shown = main.map(|account| &account.evidence).or(fact.map(|fact| &fact.evidence[0]))?;
    let (mut reasons, mut evidence): (Vec<_>, Vec<_>) =
        limit(accounts, labels, vocabulary).into_iter().unzip();
    let mut events = facts.iter().filter(|fact| fact.kind == Kind::HookEvent).peekable();
    if events.peek().is_some() && !events.any(|event| precedes_tool(event, vocabulary)) {
        reasons.push(Reason::NoEventBeforeTool);
    }
    let level = if reasons.is_empty() { Level::Native } else { Level::Partial };
    reasons.extend(reasons.is_empty().then_some(Reason::Documented));
    evidence.push(shown.clone());
    evidence.dedup();
    let is_agreed = |surfaces: &Vec<_>| {
        accounts.iter().flat_map(|it| &it.surfaces).all(|it| surfaces.contains(it))
    };
    Some(Rating {
        level,
        reasons,
        evidence,
        surfaces: main.map(|main| main.surfaces.clone()).filter(is_agreed).unwrap_or_default(),
    })
}

/// The mark on the feature as a whole: on one of its most general accounts, or by name on any page.
fn limit(
    accounts: &[&Account],
    labels: &BTreeMap<String, String>,
    vocabulary: &Vocabulary,
) -> Option<(Reason, Evidence)> {
    let main = accounts.first()?;
    let (reason, evidence) = accounts.iter().find_map(|account| {
        let general = account.narrowness == main.narrowness;
        let mark = account.mark.as_ref().filter(|mark| {
            let Narrowness { role, loose, .. } = account.narrowness;
            general || mark.by_name && account.section == 0 && !loose && role == PageRole::Manual
        });
        let named = account.labels.iter().flat_map(|id| [Some(id), labels.get(id)]).flatten();
        let labelled =
            named.filter(|_| general).find_map(|label| maturity::of_label(label, vocabulary));
        mark.map(|mark| (mark.reason, &mark.evidence))
            .or(labelled.map(|reason| (reason, &account.evidence)))
    })?;
    // One section among several speaks only for its own part.
    let unanimous =
        accounts.iter().all(|account| account.mark.is_some() || !account.labels.is_empty());
    (main.section == 0 || reason == Reason::EarlyAccess && unanimous)
        .then(|| (reason, evidence.clone()))
}

/// Whether an event's name or description says that it fires before a tool runs.
fn precedes_tool(event: &Fact, vocabulary: &Vocabulary) -> bool {
    let name = parts(&event.name);
    let said = |text: &str, tool| {
        let cues: Cues = words(text).map(|word| vocabulary.classes(&text[word])).collect();
        (cues | vocabulary.classes(text)).has(Cue::Before) && cues.has(tool)
    };
    let calls_tool = vocabulary.classes(&name).has(Cue::Tool)
        && Word::Calling.ends(&name)
        && !Word::Later.is_in(&name);
    let mut described = event.summary.iter().chain(event.evidence.iter().map(|at| &at.quote));
    said(&name, Cue::ToolCall) || calls_tool || described.any(|text| said(text, Cue::Tool))
}

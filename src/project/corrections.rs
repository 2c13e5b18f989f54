//! The maintainer's corrections to what is extracted, and answers to doubts.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::settings::{FILE, PlatformSettings};
use crate::edition::Edition;
use crate::fact::{Evidence, Fact, Kind};
use crate::finding::{Finding, Rule, Severity};
use crate::model::doubt::{Answer, Doubt, GroupAddress};
use crate::model::place;
pub use crate::model::selector::Selector;
use crate::model::selector::checked_value;
use crate::rating::{Level, Reason};

/// A fact that the maintainer vouches for.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub(crate) struct Addition(Selector, Box<Fact>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    fact: Selector,
    source: String,
    required: Option<bool>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    file_types: Vec<String>,
}

impl TryFrom<Written> for Addition {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let Written { fact: named, source, required, values, file_types } = written;
        let lacking = || {
            format!("`{named}` needs its capability, as in {}:agents:{}", named.kind, named.name)
        };
        if source.trim().is_empty() {
            return Err(format!("`{named}` needs a `source`: a link, or how you know"));
        }
        let evidence = Evidence { url: source, ..Evidence::default() };
        let mut fact =
            Fact::new(named.capability.ok_or_else(lacking)?, named.kind, &named.name, evidence);
        fact.by_maintainer = true;
        fact.attributes.required = required;
        fact.scope = place::scope(&fact.name).filter(|_| fact.kind == Kind::Path);
        let (own, misplaced, key) = match named.kind {
            Kind::Path => (file_types, values, "values"),
            _ => (values, file_types, "file_types"),
        };
        if !misplaced.is_empty() {
            return Err(format!(
                "`{named}` has no `{key}`: a path has `file_types`, and a key or an event `values`"
            ));
        }
        let own = own.iter().chain(&named.value).map(|value| checked_value(named.kind, value));
        add_values(&mut fact, &own.collect::<Result<Vec<_>, _>>()?);
        Ok(Self(named, Box::new(fact)))
    }
}

/// A folder's file types, or any other fact's values.
fn values_of(fact: &Fact) -> &Vec<String> {
    if fact.kind == Kind::Path { &fact.attributes.file_types } else { &fact.attributes.values }
}

fn set_values(fact: &mut Fact, values: BTreeSet<String>) {
    let values = Vec::from_iter(values);
    if fact.kind != Kind::Path {
        fact.attributes.values = values;
        return;
    }
    // A pattern must not show a type that is no longer read.
    let shown = fact.layout.as_deref().and_then(|layout| layout.strip_prefix("*."));
    let is_wrong = |shown: &str| !values.iter().any(|own| own == shown);
    if values != fact.attributes.file_types && shown.is_none_or(is_wrong) {
        fact.layout = Some(values.first().map_or_else(|| "/".to_owned(), |own| format!("*.{own}")));
    }
    fact.attributes.file_types = values;
}

fn add_values(fact: &mut Fact, more: &[String]) {
    set_values(fact, values_of(fact).iter().chain(more).cloned().collect());
}

fn is_confirmed(fact: &Fact) -> bool {
    fact.status.in_force() && !fact.unconfirmed
}

/// The facts that a doubt's names would be.
fn facts_of(doubt: &Doubt) -> impl Iterator<Item = Fact> {
    doubt.names.iter().filter_map(|name| {
        let mut fact =
            Fact::new(doubt.capability, doubt.kind, name, doubt.evidence.first()?.clone());
        fact.scope = place::scope(name).filter(|_| doubt.kind == Kind::Path);
        Some(fact)
    })
}

impl PlatformSettings {
    /// An edition with the answers given and the corrections made, and the doubts that are left.
    pub fn corrected(&self, mut edition: Edition) -> Edition {
        let Edition { facts, doubts, ratings, .. } = &mut edition;
        // The next scan takes an answer into its rules. Until then, it settles the stored doubt.
        doubts.retain(|doubt| {
            let Some(answer) = self.answers.iter().find(|answer| answer.settles(doubt)) else {
                return true;
            };
            let rating = ratings.get_mut(&doubt.capability);
            if let Some(rating) = rating.filter(|it| answer.accept && it.level == Level::Unknown) {
                (rating.level, rating.reasons) = (Level::Native, vec![Reason::Documented]);
                rating.evidence.clone_from(&doubt.evidence);
            }
            for fact in facts_of(doubt) {
                let is_it = |own: &Fact| own.identity() == fact.identity();
                if !answer.accept {
                    facts.retain(|own| !is_it(own));
                } else if !facts.iter().any(is_it) {
                    facts.push(fact);
                }
            }
            false
        });
        for doubt in doubts.iter_mut() {
            let asked = doubt.clone();
            doubt.names.retain(|name| !self.corrects(&asked, name));
        }
        doubts.retain(|doubt| !doubt.names.is_empty());

        facts.retain(|fact| !self.ignores(fact));
        for named in &self.ignore {
            for fact in facts.iter_mut().filter(|fact| named.is_stated_by(fact)) {
                let kept = values_of(fact).iter().filter(|&own| named.value.as_ref() != Some(own));
                set_values(fact, kept.cloned().collect());
            }
        }
        for Addition(named, fact) in &self.add {
            match facts.iter_mut().find(|own| named.is_about(own)) {
                Some(own) if is_confirmed(own) => add_values(own, values_of(fact)),
                Some(own) if own.unconfirmed => {
                    (own.unconfirmed, own.by_maintainer) = (false, true);
                    add_values(own, values_of(fact));
                }
                Some(own) => own.clone_from(fact),
                None => facts.push((**fact).clone()),
            }
        }
        facts.sort_by(|a, b| a.identity().cmp(&b.identity()));
        edition
    }

    fn ignores(&self, fact: &Fact) -> bool {
        self.ignore.iter().any(|named| named.matches(fact))
    }

    fn corrects(&self, doubt: &Doubt, name: &str) -> bool {
        let added = self.add.iter().map(|added| &added.0);
        self.ignore.iter().chain(added).any(|named| named.settles(doubt, name))
    }

    /// The corrections that change nothing in an edition as it was extracted.
    pub fn stale_corrections(&self, extracted: &Edition) -> Vec<Finding> {
        let stated =
            |named: &Selector| extracted.facts.iter().find(|fact| named.is_stated_by(fact));
        let is_sure = |named: &&Selector| {
            let is_settled = |doubt: &Doubt| doubt.names.iter().any(|it| named.settles(doubt, it));
            !extracted.doubts.iter().any(is_settled)
        };
        let ignored = self.ignore.iter().filter(is_sure).filter(|named| stated(named).is_none());
        let ignored = ignored.map(|named| format!("`{named}` is ignored, but is not extracted"));
        let added = self.add.iter().filter(|Addition(named, fact)| {
            let has_all = |own| values_of(fact).iter().all(|value| values_of(own).contains(value));
            is_sure(&named)
                && stated(named)
                    .is_some_and(|own| is_confirmed(own) && !self.ignores(own) && has_all(own))
        });
        let added = added
            .map(|Addition(named, _)| format!("`{named}` is added, but the docs now state it"));
        ignored.chain(added).map(stale).collect()
    }

    /// The answers whose group is gone. `has_section` tells whether a scan met a group's section.
    pub fn stale_answers(
        &self,
        edition: &Edition,
        has_section: impl Fn(&GroupAddress) -> bool,
    ) -> Vec<Finding> {
        let is_stale = |answer: &&Answer| {
            let mut facts = edition
                .facts
                .iter()
                .filter(|own| (own.capability, own.kind) == (answer.capability, answer.kind));
            let is_cited =
                facts.any(|fact| fact.evidence.iter().any(|own| own.page == answer.group.page));
            !has_section(&answer.group) || answer.accept && !is_cited
        };
        let finding = |answer: &Answer| {
            let (GroupAddress { page, section }, noun) =
                (&answer.group, answer.kind.noun_for(answer.capability));
            stale(format!(
                "the answer on the {noun}s in `{page}#{section}` no longer applies: that group is gone"
            ))
        };
        self.answers.iter().filter(is_stale).map(finding).collect()
    }
}

fn stale(message: String) -> Finding {
    Finding::new(Severity::Warning, Rule::StaleCorrection, message)
        .with_help(format!("take it out of {FILE}"))
}

//! Gives each assertion its verdict. Silence in the docs never contradicts one.

mod capability;
mod lookup;
mod totals;

use std::ops::Range;

use super::assertion::{Assertion, Form, Mention, Says};
use super::{Claim, Verdict};
use crate::edition::Edition;
use crate::fact::{Evidence, Fact, Kind, Status};
use crate::finding::Location;
use crate::rating::Level;

/// A verdict with its grounds.
#[derive(Clone, Debug)]
pub(super) struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub label: String,
    pub evidence: Vec<Evidence>,
}

impl Ruling {
    /// `message` says what the docs state, so it serves whether they agree or not.
    fn of(agrees: bool, message: String, label: impl Into<String>, evidence: &[Evidence]) -> Self {
        let verdict = if agrees { Verdict::Confirmed } else { Verdict::Contradicted };
        Self {
            verdict,
            message,
            label: label.into(),
            evidence: evidence.iter().take(1).cloned().collect(),
        }
    }

    fn silent(subject: &str) -> Self {
        let message = format!("the docs do not settle what is said of {subject}");
        Self {
            verdict: Verdict::NotFound,
            message,
            label: "not found in the docs".into(),
            evidence: Vec::new(),
        }
    }

    pub fn at(self, location: Location) -> Claim {
        let Self { verdict, message, label, evidence } = self;
        Claim { location, verdict, message, label, evidence }
    }

    /// Lower for the ruling that matters more to the writer.
    pub fn rank(&self) -> u8 {
        match self.verdict {
            Verdict::Contradicted => 0,
            Verdict::Confirmed => 1,
            Verdict::NotFound => 2,
        }
    }
}

/// Judges assertions by one edition.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a>(pub &'a Edition);

impl Judge<'_> {
    /// The rulings to show on a statement's assertions, each with the bytes that it is on: every
    /// contradiction, or else the one ruling that matters most.
    pub fn weightiest<'s>(
        self,
        assertions: impl Iterator<Item = &'s Assertion>,
    ) -> Vec<(Range<usize>, Ruling)> {
        let mut rulings: Vec<_> =
            assertions.filter_map(|said| Some((said.range.clone(), self.rule(said)?))).collect();
        rulings.sort_by_key(|(_, ruling)| ruling.rank());
        let false_parts = rulings.partition_point(|(_, ruling)| ruling.rank() == 0);
        rulings.truncate(false_parts.max(1));
        rulings
    }

    /// The verdict on an assertion, unless it is about nothing that facts could settle.
    fn rule(self, assertion: &Assertion) -> Option<Ruling> {
        match assertion.says {
            Says::Only | Says::OnlyRequired => self.only(assertion),
            Says::OnlyPackaged => self.only_packaged(assertion),
            Says::Events(count) => self.count(assertion, Kind::HookEvent, count),
            Says::Fields(count) => self.count(assertion, Kind::Field, count),
            Says::InOrder | Says::Outrank => self.order(assertion),
            _ => assertion
                .about
                .iter()
                .filter_map(|mention| self.mention(assertion, mention))
                .min_by_key(Ruling::rank),
        }
    }

    fn mention(self, assertion: &Assertion, mention: &Mention) -> Option<Ruling> {
        match mention.form {
            Form::Whole(capability) | Form::Part(capability) => {
                self.capability(assertion.says, capability, mention)
            }
            _ => self.term(assertion, mention),
        }
    }

    fn term(self, assertion: &Assertion, mention: &Mention) -> Option<Ruling> {
        let says = match assertion.says {
            Says::Rated(level) | Says::Marked(level) => match level {
                Level::Native => Says::Exists(true),
                Level::Unsupported => Says::Exists(false),
                Level::Partial | Level::Unknown => return None,
            },
            Says::Used(used) if mention.form == Form::Path => Says::Exists(used),
            Says::Early(_) | Says::Packaged(_) | Says::Used(_) => return None,
            says => says,
        };
        let facts = self.facts(assertion, mention);
        if facts.is_empty() {
            let checkable = matches!(mention.form, Form::Path | Form::Event | Form::Field)
                || mention.form == Form::Name && says != Says::Named;
            return checkable.then(|| Ruling::silent(&mention.name));
        }
        // Where a name stands for several facts, one that agrees is enough.
        let rulings = facts
            .iter()
            .map(|fact| self.fact(says, fact).unwrap_or_else(|| Ruling::silent(&fact.name)));
        rulings.min_by_key(|ruling| {
            (ruling.verdict != Verdict::Confirmed, ruling.verdict == Verdict::Contradicted)
        })
    }

    fn fact(self, says: Says, fact: &Fact) -> Option<Ruling> {
        let (name, noun, in_force) = (&fact.name, noun(fact), fact.status.in_force());
        let ruling =
            |agrees, message, label: &str| Some(Ruling::of(agrees, message, label, &fact.evidence));
        let standing = |agrees| match fact.status {
            Status::Current => ruling(
                agrees,
                format!("{name} is a documented {noun}"),
                "the docs give it as current",
            ),
            Status::Deprecated => ruling(
                agrees,
                format!("{name} is a legacy {noun} that still works"),
                "the docs call it legacy",
            ),
            Status::Planned => ruling(
                agrees,
                format!("the {noun} {name} is not there yet"),
                "the docs only announce it",
            ),
            Status::Removed => ruling(
                agrees,
                format!("the {noun} {name} is gone"),
                "the docs say that it was removed",
            ),
            Status::Ignored => ruling(
                agrees,
                format!("{name} is not a working {noun}"),
                "the docs say that it is ignored",
            ),
        };
        match says {
            Says::Named if in_force => standing(true),
            Says::Named if fact.kind == Kind::HookEvent && fact.status != Status::Planned => {
                standing(false)
            }
            Says::Exists(exists) => standing(exists == in_force),
            Says::Legacy(false) => standing(fact.status == Status::Current),
            Says::Legacy(true) if fact.status != Status::Current => standing(true),
            Says::Legacy(true) if self.is_successor(fact) => standing(false),
            Says::Required(claimed) if in_force => {
                let required = fact.attributes.required?;
                let word = if required { "required" } else { "optional" };
                ruling(
                    claimed == required,
                    format!("the {noun} {name} is {word}"),
                    &format!("the docs mark it {word}"),
                )
            }
            _ => None,
        }
    }

    /// Whether the docs set a fact against a legacy one. Else their silence proves nothing.
    fn is_successor(self, fact: &Fact) -> bool {
        let before = |other: &Fact| matches!((fact.attributes.order, other.attributes.order), (Some(a), Some(b)) if a < b);
        self.siblings(fact).any(|other| other.status == Status::Deprecated && before(other))
    }
}

/// What a fact is, as in "hook event" or "agents field".
fn noun(fact: &Fact) -> String {
    match fact.kind {
        Kind::Field | Kind::Path => format!("{} {}", fact.capability, fact.kind),
        kind => kind.as_str().replace('_', " "),
    }
}

/// "a", "a and b", "a, b and c", or the first few of many.
fn join(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [one] => (*one).to_owned(),
        [first @ .., last] if names.len() <= 4 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..3].join(", "), names.len() - 3),
    }
}

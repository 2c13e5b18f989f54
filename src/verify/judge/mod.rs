//! Gives each statement its verdicts. Silence in the docs contradicts none, unless they present a
//! list as complete.

mod capability;
mod lookup;
mod outside;
mod rival_path;
mod totals;

use std::ops::Range;

use super::Subject;
use crate::edition::Edition;
use crate::fact::{Evidence, Fact, Kind, Status};
use crate::language::{Form, Mention, Product, Says, Statement};
use crate::model::claim::Verdict;

/// A verdict with its grounds.
#[derive(Clone, Debug)]
pub(super) struct Judgement {
    pub verdict: Verdict,
    pub message: String,
    pub label: String,
    pub evidence: Vec<Evidence>,
}

impl Judgement {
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

    pub fn silent(subject: &str) -> Self {
        let message = format!("the docs do not settle what is said of {subject}");
        Self { verdict: Verdict::NotFound, ..Self::of(true, message, "no fact settles this", &[]) }
    }
}

/// Judges statements by what is known of one platform.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub edition: &'a Edition,
    pub subject: &'a Subject<'a>,
}

impl Judge<'_> {
    /// The verdict on each part of a statement, with the name that it is on unless it is on the
    /// whole. A part that is about nothing that facts could settle has none.
    pub fn parts(self, said: &Statement) -> Vec<(Option<Range<usize>>, Option<Judgement>)> {
        let each = |said: &Statement| -> Vec<_> {
            said.about
                .iter()
                .map(|name| (Some(name.range.clone()), self.mention(said, name)))
                .collect()
        };
        let whole = match said.says {
            Says::Only | Says::OnlyRequired | Says::OnlyPackaged => {
                // That they are the only ones also says that each is one.
                let says = if said.says == Says::OnlyRequired {
                    Says::Required(true)
                } else {
                    Says::Exists(true)
                };
                let mut parts = each(&Statement { says, ..said.clone() });
                parts.retain(|(_, it)| {
                    it.as_ref().is_some_and(|it| it.verdict == Verdict::Contradicted)
                });
                parts.retain(|_| said.says != Says::OnlyPackaged);
                if said.says != Says::OnlyRequired || parts.is_empty() {
                    parts.push((None, self.only(said)));
                }
                return parts;
            }
            // A list that leaves some out is not false, and not confirmed either.
            Says::Listed => {
                let whole = self.only(said).filter(|it| it.verdict == Verdict::Confirmed);
                let each = each(&Statement { says: Says::Exists(true), ..said.clone() });
                return [each, vec![(None, whole)]].concat();
            }
            Says::Values => return self.values(said),
            Says::Counts => self.count(said),
            Says::InOrder | Says::Outrank => self.order(said),
            _ => return each(said),
        };
        vec![(None, whole)]
    }

    fn mention(self, said: &Statement, name: &Mention) -> Option<Judgement> {
        let says = match said.says {
            Says::Packaged(_) if name.is_term() => return None,
            Says::Rated(_) | Says::Marked(_) if name.is_term() => {
                Says::Exists(said.says.presence()?)
            }
            Says::Removed | Says::Planned => Says::Exists(false),
            // To put a capability's files somewhere is to say that they are read there.
            Says::Named
                if name.form == Form::Path
                    && (name.holder.is_some()
                        || name.kind == Some(Kind::Path) && said.topic.is_some()) =>
            {
                Says::Exists(true)
            }
            says => says,
        };
        let facts = match name.form {
            // Where the platform goes unnamed, "it skips project rules" is mostly about some mode.
            Form::Part(it) if says == Says::Exists(false) && said.product == Product::Own => {
                return self.place_in(it, name.scope?);
            }
            Form::Whole(it) | Form::Part(it) => return self.capability(says, it, name),
            _ if matches!(says, Says::Early(_)) => return None,
            _ => self.facts(said, name),
        };
        if facts.is_empty() {
            let checkable = name.form == Form::Path
                || name.kind.is_some() && name.form != Form::Word
                || name.form == Form::Name && says != Says::Named;
            return self
                .outside_list(says, said, name)
                .or(checkable.then(|| Judgement::silent(&name.name)));
        }
        // Where a name stands for several facts, one that agrees is enough.
        let judged = facts
            .iter()
            .map(|it| self.fact(says, it).unwrap_or_else(|| Judgement::silent(&it.name)));
        judged.min_by_key(|it| {
            (it.verdict != Verdict::Confirmed, it.verdict == Verdict::Contradicted)
        })
    }

    fn fact(self, says: Says, fact: &Fact) -> Option<Judgement> {
        if !self.edition.is_sure(fact) {
            return None;
        }
        let (name, noun, in_force) = (&fact.name, fact.noun(), fact.status.in_force());
        let agrees = match says {
            Says::Named if in_force => true,
            Says::Named if fact.kind == Kind::HookEvent => false,
            Says::Exists(exists) => exists == in_force,
            Says::Legacy(false) => fact.status == Status::Current,
            Says::Legacy(true) if fact.status != Status::Current => true,
            Says::Legacy(true) if self.is_successor(fact) => false,
            Says::Required(claimed) if in_force => {
                let required = fact.attributes.required?;
                let word = if required { "required" } else { "optional" };
                let (message, label) =
                    (format!("the {noun} {name} is {word}"), format!("the docs mark it {word}"));
                return Some(Judgement::of(claimed == required, message, label, &fact.evidence));
            }
            _ => return None,
        };
        let (message, label) = match fact.status {
            Status::Current => (format!("{name} is a documented {noun}"), "give it as current"),
            Status::Deprecated => {
                (format!("{name} is a legacy {noun} that still works"), "call it legacy")
            }
            Status::Planned => (format!("the {noun} {name} is not there yet"), "only announce it"),
            Status::Removed => (format!("the {noun} {name} is gone"), "say that it was removed"),
            Status::Ignored => {
                (format!("{name} is not a working {noun}"), "say that it is ignored")
            }
        };
        Some(Judgement::of(agrees, message, format!("the docs {label}"), &fact.evidence))
    }

    /// Whether the docs set a fact against a legacy one. Else their silence proves nothing.
    fn is_successor(self, fact: &Fact) -> bool {
        let later = |other: &Fact| {
            fact.attributes.order.is_some() && fact.attributes.order < other.attributes.order
        };
        self.all(fact.capability, fact.kind)
            .iter()
            .any(|it| it.status == Status::Deprecated && later(it))
    }
}

/// "a", "a and b", "a, b and c", or the first few of many.
fn join(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match &names[..] {
        [first @ .., last] if (2..=4).contains(&names.len()) => {
            format!("{} and {last}", first.join(", "))
        }
        [a, b, c, rest @ ..] => format!("{a}, {b}, {c} and {} more", rest.len()),
        _ => names.concat(),
    }
}

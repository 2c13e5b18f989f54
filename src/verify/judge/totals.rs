//! Verdicts on several facts at once: "only", counts and lookup orders.

use super::{Judge, Ruling, join, noun};
use crate::fact::{Capability, Fact, Kind, Status};
use crate::language::place;
use crate::verify::assertion::{Assertion, Says};

impl<'a> Judge<'a> {
    pub(super) fn only(self, assertion: &Assertion) -> Option<Ruling> {
        let found = assertion.about.iter().flat_map(|mention| self.facts(assertion, mention));
        let named: Vec<&Fact> = found.filter(|fact| fact.status.in_force()).collect();
        let first = *named.first()?;
        let vague = assertion.about.iter().any(|mention| !mention.is_term());
        if vague
            || named
                .iter()
                .any(|fact| (fact.capability, fact.kind) != (first.capability, first.kind))
        {
            return None;
        }
        let required = assertion.says == Says::OnlyRequired;
        if required
            && let Some(optional) =
                named.iter().find(|fact| fact.attributes.required == Some(false))
        {
            return self.fact(Says::Required(true), optional);
        }
        let counts = |fact: &&Fact| !required || fact.attributes.required == Some(true);
        let all: Vec<&Fact> = self.siblings(first).filter(counts).collect();
        let is_other = |fact: &&Fact| {
            !named.contains(fact)
                // A legacy name is another spelling, but a legacy path is another place.
                && if fact.kind == Kind::Path { rivals(fact, &named) } else { fact.status == Status::Current }
        };
        let others: Vec<&Fact> = all.iter().copied().filter(is_other).collect();
        let names: Vec<&str> = named.iter().map(|fact| fact.name.as_str()).collect();
        let (verb, plural) = if names.len() == 1 { ("is", "") } else { ("are", "s") };
        let (not, need) =
            (if others.is_empty() { "" } else { "not " }, if required { "required " } else { "" });
        let message =
            format!("{} {verb} {not}the only {need}{}{plural}", join(&names), noun(first));
        let evidence = &others.first().unwrap_or(&first).evidence;
        Some(Ruling::of(others.is_empty(), message, tally(all.len(), need, first.kind), evidence))
    }

    pub(super) fn count(self, assertion: &Assertion, kind: Kind, claimed: usize) -> Option<Ruling> {
        let capability = match (kind, assertion.topic) {
            // Where hooks are written as plugins, either noun heads the events.
            (Kind::HookEvent, None | Some(Capability::Hooks | Capability::Extensions)) => {
                Capability::Hooks
            }
            (Kind::Field, Some(topic)) if topic != Capability::Hooks => topic,
            _ => return None,
        };
        let all: Vec<&Fact> =
            self.0.in_force(kind).filter(|fact| fact.capability == capability).collect();
        let Some(first) = all.first() else {
            return Some(Ruling::silent(&format!("the number of {kind}s").replace('_', " ")));
        };
        // A writer may well leave legacy names out of a count.
        let current = all.iter().filter(|fact| fact.status == Status::Current).count();
        let agrees = claimed == all.len() || claimed == current;
        let message = format!(
            "the number of {}s is {}{claimed}",
            noun(first),
            if agrees { "" } else { "not " }
        );
        Some(Ruling::of(agrees, message, tally(all.len(), "", kind), &first.evidence))
    }

    pub(super) fn order(self, assertion: &Assertion) -> Option<Ruling> {
        let step = |mention| {
            self.facts(assertion, mention)
                .into_iter()
                .find_map(|fact| Some((fact, fact.attributes.order?)))
        };
        let steps: Vec<(&Fact, u32)> = assertion.about.iter().filter_map(step).collect();
        let pair = |pair: &[(&Fact, u32)]| {
            let ((a, first), (b, second)) = (pair[0], pair[1]);
            // Among layers of settings the last one read often wins. Among fallbacks the first does.
            let fallbacks = a.scope == b.scope
                && matches!(
                    a.capability,
                    Capability::Rules
                        | Capability::Skills
                        | Capability::Commands
                        | Capability::Agents
                );
            if a.capability != b.capability
                || first == second
                || assertion.says == Says::Outrank && !fallbacks
            {
                return None;
            }
            let (early, late) = if first < second { (a, b) } else { (b, a) };
            let label = format!("the docs make them steps {first} and {second}");
            Some(Ruling::of(
                first < second,
                format!("{} is looked up before {}", early.name, late.name),
                label,
                &early.evidence,
            ))
        };
        steps.windows(2).filter_map(pair).min_by_key(Ruling::rank)
    }
}

/// Whether a path is a real alternative to those named. "Only `RULES.md`" sets that name against
/// other names, and is not belied by a `RULES.md` in the home folder.
fn rivals(other: &Fact, named: &[&Fact]) -> bool {
    let is_file =
        |fact: &Fact| place::extension(&fact.name).is_some_and(|_| !fact.name.contains('/'));
    let stem = |fact: &Fact| place::leaf(&fact.name).split('.').next().map(str::to_owned);
    let varies = |fact: &&Fact| {
        is_file(fact) && (stem(fact) == stem(other) || place::extension(&other.name).is_none())
    };
    other.scope != Some(crate::fact::Scope::System) && !named.iter().any(varies)
}

/// "the docs list 7 events".
fn tally(count: usize, adjective: &str, kind: Kind) -> String {
    let noun = kind.as_str().rsplit('_').next().unwrap_or_default();
    format!("the docs list {count} {adjective}{noun}{}", if count == 1 { "" } else { "s" })
}

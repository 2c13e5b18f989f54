//! Verdicts on several facts at once: "only", counts, values and lookup orders.

use std::ops::Range;

use super::{Judge, Judgement, join};
use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::language::{Form, GRAMMAR, GrammarWord, Mention, Product, Says, Statement, place};
use crate::model::claim::Verdict;

impl<'a> Judge<'a> {
    pub(super) fn only(self, said: &Statement) -> Option<Judgement> {
        let facts = |name: &Mention| match name.form {
            Form::Whole(it) | Form::Part(it) => {
                let components = self.edition.in_force(Kind::ExtensionComponent);
                let named = components.filter(|fact| fact.name == it.as_str()).collect();
                (said.says == Says::OnlyPackaged).then_some(named)
            }
            _ => Some(self.facts(said, name)),
        };
        let mut named = said.about.iter().map(facts).collect::<Option<Vec<_>>>()?.concat();
        named.retain(|fact| fact.status.in_force());
        let Some(&first) = named.first() else {
            // Words that the docs do not know still tell how many events there are said to be.
            let told = |it: &Mention| it.kind == Some(Kind::HookEvent) && it.form != Form::Name;
            let counted = self.compare_count(Capability::Hooks, Kind::HookEvent, said.about.len());
            return counted
                .filter(|it| it.verdict == Verdict::Contradicted && said.about.iter().all(told));
        };
        if named.iter().any(|it| (it.capability, it.kind) != (first.capability, first.kind)) {
            return None;
        }
        let required = said.says == Says::OnlyRequired;
        let mut all = self.all(first.capability, first.kind);
        all.retain(|fact| !required || fact.attributes.required == Some(true));
        // A legacy name is another spelling, but a legacy path is another place.
        let other = all
            .iter()
            .filter(|fact| !named.contains(fact) && self.edition.is_sure(fact))
            .find(|fact| {
                if fact.kind == Kind::Path {
                    is_alternative(fact, &named)
                } else {
                    fact.status == Status::Current
                }
            });
        let (verb, plural) = if named.len() == 1 { ("is", "") } else { ("are", "s") };
        let (not, need) = (other.map_or("", |_| "not "), if required { "required " } else { "" });
        let names = join(named.iter().map(|fact| &fact.name));
        let message = format!("{names} {verb} {not}the only {need}{}{plural}", first.noun());
        let evidence = &other.unwrap_or(&first).evidence;
        Some(Judgement::of(other.is_none(), message, tally(all.len(), need, first.kind), evidence))
    }

    pub(super) fn count(self, said: &Statement) -> Option<Judgement> {
        let name @ Mention { form: Form::Count(claimed), kind: Some(kind), .. } = &said.about[0]
        else {
            return None;
        };
        let topic = name.holder.or(said.topic);
        let capability = match kind.row().capability {
            Some(own) if said.product == Product::Own && name.holder.is_none() => own,
            Some(own) if topic.is_none_or(|it| it == own || it == Capability::Extensions) => own,
            Some(_) => return None,
            None => topic?,
        };
        let silent = || Judgement::silent(&format!("the number of {}s", kind.row().noun));
        Some(self.compare_count(capability, *kind, *claimed).unwrap_or_else(silent))
    }

    fn compare_count(
        self,
        capability: Capability,
        kind: Kind,
        claimed: usize,
    ) -> Option<Judgement> {
        let all = self.all(capability, kind);
        let first = all.first()?;
        // A writer may well leave legacy names out of a count.
        let current = all.iter().filter(|fact| fact.status == Status::Current).count();
        let agrees = claimed == all.len() || claimed == current;
        // Too few is belied by the sure names, and too many only by a closed list.
        let too_few = claimed
            < all
                .iter()
                .filter(|it| it.status == Status::Current && self.edition.is_sure(it))
                .count();
        if !agrees && !too_few && !self.edition.is_closed(capability, kind) {
            return None;
        }
        let message = format!(
            "the number of {}s is {}{claimed}",
            first.noun(),
            if agrees { "" } else { "not " }
        );
        Some(Judgement::of(agrees, message, tally(all.len(), "", kind), &first.evidence))
    }

    pub(super) fn values(self, said: &Statement) -> Vec<(Option<Range<usize>>, Option<Judgement>)> {
        // A coined name needs no topic to tell which is meant.
        let anywhere = Statement { topic: None, ..said.clone() };
        let mut owners =
            [said, &anywhere].into_iter().flat_map(|it| self.facts(it, &said.about[0]));
        let owner = owners.find(|it| !it.attributes.values.is_empty());
        let value = |name: &Mention| {
            let fact = owner?;
            let agrees = name
                .name
                .split('|')
                .all(|it| fact.attributes.values.iter().any(|value| value == it));
            // An empty matcher, or "none", is no value.
            let is_word = name.name.chars().all(|c| c.is_alphabetic() || "_|".contains(c))
                && !name.name.is_empty()
                && !GRAMMAR.words.classes(&name.name).has(GrammarWord::Anaphor);
            // By itself, the name of a key is more likely that key than a value.
            let is_key = self.edition.facts.iter().any(|it| {
                it.name == name.name && (said.about.len() == 2 || it.kind == Kind::HookInput)
            });
            if !agrees && (!is_word || is_key) {
                return None;
            }
            // One value alone may be a sample.
            let is_closed = fact.attributes.values.len() > 1
                && self.edition.has_sure_values(fact)
                && !self.edition.matches_names(fact);
            if !agrees && !is_closed {
                return Some(Judgement::silent(&name.name));
            }
            let message = format!(
                "{} is {}a value of {}",
                name.name,
                if agrees { "" } else { "not " },
                fact.name
            );
            Some(Judgement::of(
                agrees,
                message,
                format!("the docs list {}", join(&fact.attributes.values)),
                &fact.evidence,
            ))
        };
        said.about[1..].iter().map(|name| (Some(name.range.clone()), value(name))).collect()
    }

    pub(super) fn order(self, said: &Statement) -> Option<Judgement> {
        let step = |name| {
            self.facts(said, name).into_iter().find_map(|it| Some((it, it.attributes.order?)))
        };
        let steps: Vec<(&Fact, u32)> = said.about.iter().filter_map(step).collect();
        let pair = |pair: &[(&Fact, u32)]| {
            let ((a, first), (b, second)) = (pair[0], pair[1]);
            // Among layers of settings the last one read often wins. Among fallbacks the first does.
            let layered = a.scope != b.scope || place::is_data_file(&a.name);
            if a.capability != b.capability
                || first == second
                || said.says == Says::Outrank && layered
            {
                return None;
            }
            let (early, late) = if first < second { (a, b) } else { (b, a) };
            let message = format!("{} is looked up before {}", early.name, late.name);
            let label = format!("the docs make them steps {first} and {second}");
            Some(Judgement::of(first < second, message, label, &early.evidence))
        };
        steps.windows(2).filter_map(pair).min_by_key(|it| it.verdict != Verdict::Contradicted)
    }
}

/// Whether a path is a real alternative to those named. "Only `RULES.md`" sets that name against
/// other names, and is not belied by a `RULES.md` in the home folder.
fn is_alternative(other: &Fact, named: &[&Fact]) -> bool {
    let stem = |fact: &Fact| place::leaf(&fact.name).split('.').next().map(str::to_owned);
    let varies = |fact: &&Fact| {
        let is_file = place::extension(&fact.name).is_some() && !fact.name.contains('/');
        is_file && (stem(fact) == stem(other) || place::extension(&other.name).is_none())
    };
    other.scope != Some(Scope::System) && !named.iter().any(varies)
}

/// "the docs list 7 events".
fn tally(count: usize, adjective: &str, kind: Kind) -> String {
    let noun = kind.row().noun.rsplit(' ').next().unwrap_or_default();
    format!("the docs list {count} {adjective}{noun}{}", if count == 1 { "" } else { "s" })
}

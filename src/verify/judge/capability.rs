//! Verdicts on a capability as a whole: its rating, its maturity, and whether extensions hold it.

use super::{Judge, Ruling, join};
use crate::fact::{Capability, Fact, Kind};
use crate::rating::{Level, Reason};
use crate::verify::assertion::{Assertion, Form, Mention, Says};

impl<'a> Judge<'a> {
    pub(super) fn capability(
        self,
        says: Says,
        capability: Capability,
        mention: &Mention,
    ) -> Option<Ruling> {
        if !Capability::RATED.contains(&capability) {
            return None;
        }
        if let Says::Packaged(packaged) = says {
            return Some(self.packaged(capability, packaged));
        }
        if mention.form != Form::Whole(capability)
            || mention.holder.is_some_and(|holder| holder != capability)
        {
            return None;
        }
        let rating =
            self.0.ratings.get(&capability).filter(|rating| rating.level != Level::Unknown);
        let level = self.0.level(capability);
        let has = |reason| rating.is_some_and(|rating| rating.reasons.contains(&reason));
        let exists = level != Level::Unsupported;
        let agrees = match says {
            Says::Rated(Level::Unknown) | Says::Marked(Level::Unknown) => return None,
            Says::Marked(Level::Native) => Some(exists),
            Says::Rated(claimed) | Says::Marked(claimed) => Some(claimed == level),
            Says::Exists(claimed) => Some(claimed == exists),
            Says::Early(claimed) if has(Reason::EarlyAccess) => Some(claimed),
            Says::Early(claimed) => (level == Level::Native).then_some(!claimed),
            Says::Legacy(claimed) => has(Reason::Deprecated).then_some(claimed),
            _ => return None,
        };
        let (Some(rating), Some(agrees)) = (rating, agrees) else {
            return Some(Ruling::silent(capability.as_str()));
        };
        let reasons: Vec<&str> = rating.reasons.iter().map(|reason| reason.describe()).collect();
        let message = format!("the docs rate {capability} as {level} ({})", level.symbol());
        Some(Ruling::of(agrees, message, join(&reasons), &rating.evidence))
    }

    fn component(self, capability: Capability) -> Option<&'a Fact> {
        self.0
            .facts
            .iter()
            .find(|fact| fact.kind == Kind::ExtensionComponent && fact.name == capability.as_str())
    }

    fn packaged(self, capability: Capability, claimed: bool) -> Ruling {
        let Some(fact) = self.component(capability) else {
            return Ruling::silent(capability.as_str());
        };
        let packaged = fact.status.in_force();
        let (verb, label) = if packaged {
            ("can", "the docs list it as a component")
        } else {
            ("cannot", "the docs rule it out")
        };
        Ruling::of(
            claimed == packaged,
            format!("an extension {verb} package {capability}"),
            label,
            &fact.evidence,
        )
    }

    pub(super) fn only_packaged(self, assertion: &Assertion) -> Option<Ruling> {
        let named = |fact: &&Fact| {
            let is_it = |mention: &Mention| matches!(mention.form, Form::Whole(c) | Form::Part(c) if c.as_str() == fact.name);
            assertion.about.iter().any(is_it)
        };
        let (listed, others): (Vec<&Fact>, Vec<&Fact>) =
            self.0.in_force(Kind::ExtensionComponent).partition(named);
        let first = listed.first()?;
        let names: Vec<&str> = others.iter().map(|fact| fact.name.as_str()).collect();
        let label = format!("the docs list {} components", listed.len() + others.len());
        Some(match others.first() {
            Some(other) => Ruling::of(
                false,
                format!("an extension can also package {}", join(&names)),
                label,
                &other.evidence,
            ),
            None => Ruling::of(
                true,
                "an extension can package nothing else".into(),
                label,
                &first.evidence,
            ),
        })
    }
}

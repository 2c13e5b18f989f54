//! Verdicts on a capability as a whole: its rating, its maturity, and whether extensions hold it.

use super::{Judge, Judgement, join};
use crate::fact::{Capability, Kind, Scope, Status};
use crate::language::{Form, Mention, Says};
use crate::rating::{Level, Reason};

impl Judge<'_> {
    pub(super) fn capability(
        self,
        says: Says,
        capability: Capability,
        name: &Mention,
    ) -> Option<Judgement> {
        if !Capability::RATED.contains(&capability) {
            return None;
        }
        if let Says::Packaged(packaged) = says {
            return self
                .packaged(capability, packaged)
                .or(Some(Judgement::silent(capability.as_str())));
        }
        if name.form != Form::Whole(capability) || name.holder.is_some_and(|it| it != capability) {
            return None;
        }
        let rating = self.edition.ratings.get(&capability).filter(|it| it.level != Level::Unknown);
        let level = self.edition.level(capability);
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
            return Some(Judgement::silent(capability.as_str()));
        };
        let reasons = join(rating.reasons.iter().map(|reason| reason.describe()));
        let message = format!("the docs rate {capability} as {level} ({})", level.symbol());
        Some(Judgement::of(agrees, message, reasons, &rating.evidence))
    }

    /// Belies "Tool has no global rules".
    pub(super) fn place_in(self, capability: Capability, scope: Scope) -> Option<Judgement> {
        let mut places = self.all(capability, Kind::Path);
        // "No global hooks file" is true where they stand among the other settings.
        let settings = self.all(Capability::Config, Kind::Path);
        places.retain(|it| settings.iter().all(|file| file.name != it.name));
        let place = places.iter().find(|it| {
            it.scope == Some(scope) && it.status == Status::Current && self.edition.is_sure(it)
        })?;
        let message = format!("{} is a documented {}", place.name, place.noun());
        Some(Judgement::of(
            false,
            message,
            format!("the docs give it for the {scope}"),
            &place.evidence,
        ))
    }

    fn packaged(self, capability: Capability, claimed: bool) -> Option<Judgement> {
        let mut components =
            self.edition.facts.iter().filter(|it| it.kind == Kind::ExtensionComponent);
        let fact = components.find(|fact| fact.name == capability.as_str())?;
        let packaged = fact.status.in_force();
        let (verb, label) =
            if packaged { ("can", "list it as a component") } else { ("cannot", "rule it out") };
        let message = format!("an extension {verb} package {capability}");
        Some(Judgement::of(
            claimed == packaged,
            message,
            format!("the docs {label}"),
            &fact.evidence,
        ))
    }
}

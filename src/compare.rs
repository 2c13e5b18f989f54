//! Several platforms side by side: events by moment, and who reads each path and has each field.
//! `compare` and the status page both show this.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Moment};

/// A fact in force, with the name of its platform.
pub type PlatformFact<'a> = (&'a str, &'a Fact);

/// The editions that are compared, each with its platform's name.
pub struct Compared<'a>(pub Vec<(&'a str, &'a Edition)>);

impl<'a> Compared<'a> {
    fn facts(&self, capability: Capability, kind: Kind) -> impl Iterator<Item = PlatformFact<'a>> {
        self.0.iter().flat_map(move |&(platform, edition)| {
            let own = edition.in_force(kind).filter(move |fact| fact.capability == capability);
            own.map(move |fact| (platform, fact))
        })
    }

    /// The events of each moment in the order of a session, and last those with no known moment.
    pub fn by_moment(&self) -> Vec<(Option<Moment>, Vec<PlatformFact<'a>>)> {
        let events = self.facts(Capability::Hooks, Kind::HookEvent);
        let mut moments = grouped(events.map(|event| (event.1.attributes.moment, event)));
        moments.sort_by_key(|&(moment, _)| (moment.is_none(), moment));
        moments
    }

    /// A capability's facts of one kind under their exact names, the most widely shared first.
    pub fn by_name(
        &self,
        capability: Capability,
        kind: Kind,
    ) -> Vec<(&'a str, Vec<PlatformFact<'a>>)> {
        grouped(self.facts(capability, kind).map(|own| (&*own.1.name, own)))
    }
}

/// Values under their keys: the largest group first, and groups of one size by key.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, values)| Reverse(values.len()));
    groups
}

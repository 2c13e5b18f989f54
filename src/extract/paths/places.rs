//! The places that paths would be if each stood alone, for the signals that set one against another.

use std::collections::{BTreeMap, BTreeSet};

use super::naming::{Homes, Naming};
use super::{PathMention, PathReading, Readings};
use crate::extract::topic::Authority;
use crate::fact::Capability;
use crate::language::place::{self, is_under};

/// The places that their own mentions would give.
#[derive(Default)]
pub(super) struct Places<'a> {
    by_path: BTreeMap<&'a str, Vec<Capability>>,
    /// The capabilities that have a place of the product's own that is named for them.
    pub named: BTreeSet<Capability>,
    /// The capabilities whose own page gives a place.
    pub on_own_page: BTreeSet<Capability>,
    /// The capabilities that have a file among their places.
    pub with_file: BTreeSet<Capability>,
    /// The places that each section gives, by its link.
    by_section: BTreeMap<&'a str, BTreeSet<(Capability, &'a str)>>,
}

impl<'a> Places<'a> {
    pub fn of(readings: &'a Readings<'a>, homes: &Homes) -> Self {
        let mut places = Self::default();
        for (&(capability, ref path), readings) in readings {
            let taken = || readings.iter().filter(|reading| reading.score.is_taken());
            if taken().next().is_none() {
                continue;
            }
            places.by_path.entry(path).or_default().push(capability);
            let is_named = homes.holds(path)
                && taken().any(|reading| matches!(reading.naming, Naming::Named(_)));
            places.named.extend(is_named.then_some(capability));
            places
                .on_own_page
                .extend(taken().any(|r| is_on_own_page(capability, r)).then_some(capability));
            places.with_file.extend(place::extension(path).map(|_| capability));
            for reading in taken() {
                places
                    .by_section
                    .entry(&reading.mention.evidence.url)
                    .or_default()
                    .insert((capability, path));
            }
        }
        places
    }

    pub fn has(&self, capability: Capability, path: &str) -> bool {
        self.by_path.get(path).is_some_and(|owners| owners.contains(&capability))
    }

    pub fn has_any(&self, path: &str) -> bool {
        self.by_path.get(path).is_some_and(|owners| owners != &[Capability::Config])
    }

    pub fn below(&self, folder: &'a str) -> impl Iterator<Item = (Capability, &'a str)> {
        let from =
            self.by_path.range(folder..).take_while(move |(path, _)| path.starts_with(folder));
        let inside = from.filter(move |(path, _)| is_under(path, folder));
        inside.flat_map(|(&path, owners)| owners.iter().map(move |&owner| (owner, path)))
    }

    /// The other places that a mention's section gives.
    pub fn beside(
        &self,
        mention: &PathMention,
        path: &str,
    ) -> impl Iterator<Item = (Capability, &'a str)> {
        let given = self.by_section.get(mention.evidence.url.as_str()).into_iter().flatten();
        given.copied().filter(move |&(_, other)| other != path)
    }
}

pub(super) fn is_on_own_page(capability: Capability, reading: &PathReading<'_>) -> bool {
    reading.mention.context.authority(capability) <= Authority::LikelyPage
}

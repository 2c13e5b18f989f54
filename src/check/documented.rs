//! An edition, arranged for the questions that a check asks.

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::model::place;

/// What the docs state.
pub(super) struct Documented<'a> {
    pub platform: &'a str,
    pub edition: &'a Edition,
    /// Whether the docs show settings as JSON with comments.
    pub shows_comments: bool,
    lists: BTreeMap<(Capability, Kind), NameList<'a>>,
}

/// One capability's facts of one kind, whatever their status.
#[derive(Default)]
pub(super) struct NameList<'a> {
    facts: Vec<&'a Fact>,
    /// Whether a name outside it is wrong.
    pub closed: bool,
}

static NO_NAMES: NameList<'static> = NameList { facts: Vec::new(), closed: false };

impl<'a> Documented<'a> {
    pub fn new(platform: &'a str, edition: &'a Edition) -> Self {
        let mut lists = BTreeMap::<_, NameList<'_>>::new();
        for fact in &edition.facts {
            lists.entry((fact.capability, fact.kind)).or_default().facts.push(fact);
        }
        for (&(capability, kind), list) in &mut lists {
            list.closed = edition.is_closed(capability, kind);
        }
        let paths = edition.in_force(Kind::Path).filter_map(|path| place::extension(&path.name));
        let samples = edition.notes.iter().filter_map(|note| note.language.as_deref());
        let shows_comments = paths.chain(samples).any(|own| matches!(own, "jsonc" | "json5"));
        Self { platform, edition, shows_comments, lists }
    }

    pub fn list(&self, capability: Capability, kind: Kind) -> &NameList<'a> {
        self.lists.get(&(capability, kind)).unwrap_or(&NO_NAMES)
    }

    /// Whether a fact can be the ground of an error: it is confirmed, and in no open doubt.
    pub fn is_sure(&self, fact: &Fact) -> bool {
        !fact.unconfirmed
            && !self.edition.doubts.iter().any(|doubt| {
                (doubt.capability, doubt.kind) == (fact.capability, fact.kind)
                    && doubt.names.contains(&fact.name)
            })
    }
}

impl<'a> NameList<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Fact> {
        self.facts.iter().copied().find(|fact| fact.name == name)
    }

    pub fn in_force(&self) -> impl Iterator<Item = &'a Fact> + Clone {
        self.facts.iter().copied().filter(|fact| fact.status.in_force())
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.in_force().map(|fact| &*fact.name).collect()
    }

    /// The docs' words on the name that is nearest to a wrong one, or else on the list.
    pub fn evidence(&self, nearest: Option<&str>) -> Option<&'a Evidence> {
        let listed = || self.in_force().min_by_key(|fact| !fact.closed);
        nearest.and_then(|name| self.get(name)).or_else(listed)?.evidence.first()
    }
}

/// The name that is most like a wrong one, if any is at all alike.
pub(super) fn nearest<'a>(wrong: &str, names: &[&'a str]) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let wrong = fold(wrong);
    let likeness = |name: &str| {
        let name = fold(name);
        strsim::normalized_damerau_levenshtein(&wrong, &name)
            .max(strsim::sorensen_dice(&wrong, &name))
    };
    let alike = names.iter().rev().map(|&name| (likeness(name), name));
    alike.filter(|own| own.0 >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

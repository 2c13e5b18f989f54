//! An edition, arranged for the questions that a check asks.

use std::collections::BTreeMap;

use super::conventions::CONDITIONS;
use crate::edition::Edition;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::model::place;

/// What the docs state.
pub(super) struct Documented<'a> {
    pub platform: &'a str,
    pub edition: &'a Edition,
    /// Whether the docs show settings as JSON with comments.
    pub shows_comments: bool,
    lists: BTreeMap<(Capability, Kind), DocumentedNames<'a>>,
}

/// One capability's facts of one kind, whatever their status.
#[derive(Default)]
pub(super) struct DocumentedNames<'a> {
    facts: Vec<&'a Fact>,
    /// Whether a name outside it is wrong.
    pub closed: bool,
}

static NO_NAMES: DocumentedNames<'static> = DocumentedNames { facts: Vec::new(), closed: false };

impl<'a> Documented<'a> {
    pub fn new(platform: &'a str, edition: &'a Edition) -> Self {
        let mut lists = BTreeMap::<_, DocumentedNames<'_>>::new();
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

    pub fn list(&self, capability: Capability, kind: Kind) -> &DocumentedNames<'a> {
        self.lists.get(&(capability, kind)).unwrap_or(&NO_NAMES)
    }

    /// Whether a fact can be the ground of an error: it is confirmed, and in no open doubt.
    pub fn is_sure(&self, fact: &Fact) -> bool {
        self.edition.is_sure(fact)
    }

    /// Whether leaving a required key out is sure to be wrong: it has no default, and no condition
    /// as in "required for YAML".
    pub fn always_requires(&self, fact: &Fact) -> bool {
        let has_condition = |evidence: &Evidence| {
            let quote = evidence.quote.to_lowercase();
            let mut rests = quote.split("required ").skip(1);
            rests.any(|rest| rest.split(' ').next().is_some_and(|own| CONDITIONS.contains(&own)))
        };
        self.is_sure(fact)
            && fact.attributes.default.is_none()
            && !fact.evidence.iter().any(has_condition)
    }
}

impl<'a> DocumentedNames<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Fact> {
        self.facts.iter().copied().find(|fact| fact.name == name)
    }

    pub fn in_force(&self) -> impl Iterator<Item = &'a Fact> + Clone {
        self.facts.iter().copied().filter(|fact| fact.status.in_force())
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.in_force().map(|fact| &*fact.name).collect()
    }

    /// Whether an unlisted name may be right though the list is closed. Docs give samples of a
    /// family such as `command:NAME`, and a heading can capitalise what files spell in lower case.
    pub fn may_hold(&self, name: &str) -> bool {
        let family = |own: &'_ str| own.split_once(':').map(|(family, _)| family.to_owned());
        let is_lower = |own: &str| own.starts_with(char::is_lowercase);
        let in_its_case = self.in_force().filter(|own| is_lower(&own.name) == is_lower(name));
        let is_usual_case = 2 * in_its_case.count() > self.in_force().count();
        self.in_force().any(|own| {
            !own.closed && family(name).is_some() && family(&own.name) == family(name)
                || is_usual_case
                    && is_lower(&own.name) != is_lower(name)
                    && own.name.eq_ignore_ascii_case(name)
        })
    }

    /// The docs' words on the name that is nearest to a wrong one, or else on the list.
    pub fn evidence(&self, nearest: Option<&str>) -> Option<&'a Evidence> {
        let listed = || self.in_force().min_by_key(|fact| !fact.closed);
        nearest.and_then(|name| self.get(name)).or_else(listed)?.evidence.first()
    }
}

//! Finds the facts that a mention stands for, or the closed list that it is missing from.

use super::{Judge, Judgement, join};
use crate::fact::{Attribute, Capability, Fact, Kind};
use crate::language::lexicon::name_parts;
use crate::language::place::{self, Place};
use crate::language::{Form, Mention, Product, Says, Statement};

impl<'a> Judge<'a> {
    /// The facts that a term can mean where it stands.
    pub(super) fn facts(self, said: &Statement, name: &Mention) -> Vec<&'a Fact> {
        let facts = self.0.facts.iter();
        match name.form {
            Form::Path => self.paths(said, name),
            Form::Moment(moment) if name.kind == Some(Kind::HookEvent) => {
                facts.filter(|fact| fact.attributes.moment == Some(moment)).collect()
            }
            Form::Name | Form::Word => {
                facts.filter(|it| it.name == name.name && fits(it, said, name)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A capability's facts of one kind that are in force.
    pub(super) fn all(self, capability: Capability, kind: Kind) -> Vec<&'a Fact> {
        self.0.in_force(kind).filter(|fact| fact.capability == capability).collect()
    }

    fn paths(self, said: &Statement, name: &Mention) -> Vec<&'a Fact> {
        let Some(place) = Place::parse(&name.name) else { return Vec::new() };
        let named = self.0.facts.iter().filter(|it| it.kind == Kind::Path && it.name == place.path);
        let mut facts: Vec<&Fact> = named.filter(|fact| holds(fact, &place.rest)).collect();
        let holder = name.holder.filter(|&holder| holder != Capability::Config);
        let topic = holder.or(said.topic);
        let of_topic = |fact: &&Fact| Some(fact.capability) == topic;
        // One settings file serves many ends, so a remark under one topic says nothing of the rest.
        let shared = facts.iter().any(|fact| fact.capability == Capability::Config);
        let of_the_file = holder.is_none() && matches!(said.says, Says::Named | Says::Exists(true));
        let holds_data = place::extension(&place.path).is_some_and(place::holds_data);
        if holder.is_some()
            || topic.is_some() && shared
            || of_the_file && holds_data
            || facts.iter().any(of_topic)
        {
            facts.retain(|fact| of_topic(fact) || of_the_file && fact.status.in_force());
        }
        facts
    }

    /// The verdict on a name that no fact has, if it is said to be in a list that the docs close.
    pub(super) fn outside_list(
        self,
        says: Says,
        said: &Statement,
        name: &Mention,
    ) -> Option<Judgement> {
        if !matches!(says, Says::Exists(true) | Says::Required(true)) {
            return None;
        }
        // "`Stop` and `Halt`" are both events, whether they are called so or not.
        let sibling = said
            .about
            .iter()
            .filter(|it| it.form == name.form)
            .find_map(|it| self.facts(said, it).pop());
        let sibling = sibling
            .filter(|it| it.kind != Kind::Field && spelling(&it.name) == spelling(&name.name));
        let (capability, kind) = match (name.form, name.kind, sibling) {
            (Form::Path, ..) => (name.holder?, Kind::Path),
            (Form::Name, _, Some(fact)) => (fact.capability, fact.kind),
            (Form::Name, Some(Kind::Field), _) => (name.holder?, Kind::Field),
            (Form::Name | Form::Moment(_), Some(kind), _) => {
                // Other things have events and arguments too.
                let own = kind.row().capability?;
                let topic = name.holder.or(said.topic);
                topic.map_or(said.product == Product::Own, |it| it == own).then_some((own, kind))?
            }
            _ => return None,
        };
        let listed = self.all(capability, kind);
        let is_outside = match name.form {
            Form::Path => {
                Place::parse(&name.name).is_some_and(|place| self.is_elsewhere(&place, &listed))
            }
            Form::Moment(_) => listed.iter().all(|fact| fact.attributes.moment.is_some()),
            _ => {
                let folded = |name: &str| name_parts(name).collect::<String>().to_lowercase();
                let known = |fact: &Fact| {
                    fact.attributes.values.contains(&name.name)
                        || folded(&fact.name) == folded(&name.name)
                };
                // A name that is spelled as none in the list is, is a name of something else.
                listed.iter().any(|it| spelling(&it.name) == spelling(&name.name))
                    && !self.0.facts.iter().any(known)
            }
        };
        let first = listed
            .iter()
            .find(|fact| fact.closed)
            .filter(|_| is_outside && self.0.is_closed(capability, kind))?;
        let message = format!("{} is not a documented {}", name.name, first.noun());
        let label = format!("the docs list only {}", join(listed.iter().map(|fact| &fact.name)));
        Some(Judgement::of(false, message, label, &first.evidence))
    }

    /// Whether a path lies in one of the product's own folders, and has nothing to do with any
    /// that the docs give. A path in another folder may be the author's, or be spelled from elsewhere.
    fn is_elsewhere(self, place: &Place, listed: &[&Fact]) -> bool {
        let folder = |path: &str| Some(path.trim_start_matches("~/").split_once('/')?.0.to_owned());
        let related = |fact: &Fact| {
            fact.name == place.path
                || place::is_under(&place.path, &fact.name)
                || place::is_under(&fact.name, &place.path)
        };
        let beside =
            |fact: &&Fact| fact.scope == place.scope() && folder(&fact.name) == folder(&place.path);
        folder(&place.path).is_some()
            && listed.iter().any(beside)
            && !self.0.facts.iter().any(|fact| fact.kind == Kind::Path && related(fact))
    }
}

/// What names of one list have in common: a capital first, and the marks between their words.
fn spelling(name: &str) -> (bool, bool, Option<char>) {
    let mark = name.chars().rfind(|c| !c.is_alphanumeric());
    (name.starts_with(char::is_uppercase), name.contains(char::is_lowercase), mark)
}

/// Whether a pattern of file names is what the docs show in a folder: `*.txt` may well not be.
fn holds(fact: &Fact, pattern: &str) -> bool {
    let shown = fact.layout.as_deref().and_then(place::extension).unwrap_or("md");
    let nested = |pattern: &str| pattern.trim_end_matches('/').contains('/');
    let same_depth =
        fact.layout.as_deref().is_none_or(|it| it == "/" || nested(it) == nested(pattern));
    place::extension(pattern).map_or(!nested(pattern), |extension| extension == shown && same_depth)
}

/// Whether a fact of the right name is of the sort that the words around the name suggest.
fn fits(fact: &Fact, said: &Statement, name: &Mention) -> bool {
    let needed = matches!(said.says, Says::Required(_) | Says::OnlyRequired);
    let is_key = fact.kind.row().attributes.contains(&Attribute::Required);
    let coined = fact.name.contains(|c: char| !c.is_ascii_lowercase());
    let called = name.kind.map(|kind| kind == fact.kind || kind == Kind::Field && is_key);
    // Where hooks are written as plugins, either noun heads the events.
    let belongs =
        |it| it == fact.capability || fact.kind == Kind::HookEvent && it == Capability::Extensions;
    let placed = match (name.holder.filter(|&it| it != Capability::Config || is_key), said.topic) {
        (Some(holder), _) => belongs(holder),
        // A field's name says little: each capability has its own `name`.
        (None, Some(topic)) if is_key => belongs(topic),
        (None, topic) => coined || called == Some(true) || topic.is_some_and(belongs),
    };
    // Other keys and tools share their names across lists, so only their own noun tells which is meant.
    let told = matches!(fact.kind, Kind::HookEvent | Kind::Field)
        || name.kind == Some(fact.kind)
        || matches!(said.says, Says::Named | Says::Exists(true))
        || coined && name.holder.is_some();
    placed && told && (is_key || !needed) && called.unwrap_or(name.form == Form::Name || needed)
}

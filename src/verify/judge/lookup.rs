//! Finds the facts that a mention stands for.

use super::Judge;
use crate::fact::{Attribute, Capability, Fact, Kind};
use crate::language::place::{self, Place};
use crate::language::{Form, Mention, Says, Statement};

impl<'a> Judge<'a> {
    /// The facts that a term can mean where it stands.
    pub(super) fn facts(self, said: &Statement, name: &Mention) -> Vec<&'a Fact> {
        let facts = self.edition.facts.iter();
        match name.form {
            Form::Path => self.paths(said, name),
            Form::Moment(moment) => {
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
        self.edition.in_force(kind).filter(|fact| fact.capability == capability).collect()
    }

    fn paths(self, said: &Statement, name: &Mention) -> Vec<&'a Fact> {
        let Some(place) = Place::parse(&name.name) else { return Vec::new() };
        // "A global `RULES.md`" is the one in the home folder, and not the project's.
        let is_named = |fact: &&Fact| match name.scope.filter(|_| !place.path.contains('/')) {
            Some(scope) => fact.scope == Some(scope) && place::leaf(&fact.name) == place.path,
            None => fact.name == place.path,
        };
        let named = self.edition.facts.iter().filter(|it| it.kind == Kind::Path).filter(is_named);
        let mut facts: Vec<&Fact> = named.filter(|fact| holds(fact, &place.rest)).collect();
        let holder = name.holder.filter(|&holder| holder != Capability::Config);
        let topic = holder.or(said.topic);
        let of_topic = |fact: &&Fact| Some(fact.capability) == topic;
        // One settings file serves many ends, so a remark under one topic says nothing of the rest.
        let shared = facts.iter().any(|fact| fact.capability == Capability::Config);
        let of_the_file = holder.is_none() && matches!(said.says, Says::Named | Says::Exists(true));
        if holder.is_some()
            || topic.is_some() && shared
            || of_the_file && place::is_data_file(&place.path)
            || facts.iter().any(of_topic)
        {
            facts.retain(|fact| of_topic(fact) || of_the_file && fact.status.in_force());
        }
        facts
    }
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
        || coined
            && (name.holder.is_some()
                || fact.kind == Kind::HookInput
                || is_key && name.kind.is_some())
        || needed && matches!(fact.kind, Kind::HookOption | Kind::McpKey)
        || fact.kind == Kind::McpKey && name.holder.is_some();
    placed && told && (is_key || !needed) && called.unwrap_or(name.form == Form::Name || needed)
}

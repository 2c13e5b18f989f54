//! Finds the facts that a mention stands for.

use super::Judge;
use crate::fact::{Capability, Fact, Kind};
use crate::language::place::{self, Place};
use crate::verify::assertion::{Assertion, Form, Mention, Says};

impl<'a> Judge<'a> {
    /// The facts that a term can mean where it stands.
    pub(super) fn facts(self, assertion: &Assertion, mention: &Mention) -> Vec<&'a Fact> {
        match mention.form {
            Form::Whole(_) | Form::Part(_) => Vec::new(),
            Form::Path => self.paths(assertion, mention),
            _ => self
                .0
                .facts
                .iter()
                .filter(|fact| fact.name == mention.name && fits(fact, assertion, mention))
                .collect(),
        }
    }

    /// The facts in force of the same capability and kind, this one included.
    pub(super) fn siblings(self, fact: &Fact) -> impl Iterator<Item = &'a Fact> {
        self.0.in_force(fact.kind).filter(|other| other.capability == fact.capability)
    }

    fn paths(self, assertion: &Assertion, mention: &Mention) -> Vec<&'a Fact> {
        let Some(place) = Place::parse(&mention.name) else { return Vec::new() };
        let paths = || self.0.facts.iter().filter(|fact| fact.kind == Kind::Path);
        let mut facts: Vec<&Fact> =
            paths().filter(|fact| fact.name == place.path && holds(fact, &place.rest)).collect();
        let holder = mention.holder.filter(|&holder| holder != Capability::Config);
        let topic = holder.or(assertion.topic);
        let of_topic = |fact: &&Fact| Some(fact.capability) == topic;
        // One settings file serves many ends, so a remark under one topic says nothing of the rest.
        let shared = facts.iter().any(|fact| fact.capability == Capability::Config);
        if holder.is_some() || topic.is_some() && shared || facts.iter().any(of_topic) {
            let about_the_file =
                holder.is_none() && matches!(assertion.says, Says::Named | Says::Exists(true));
            facts.retain(|fact| of_topic(fact) || about_the_file && fact.status.in_force());
        }
        facts
    }
}

/// Whether a pattern of file names is what the docs show in a folder: `*.txt` may well not be.
fn holds(fact: &Fact, pattern: &str) -> bool {
    let shown = fact.layout.as_deref().and_then(place::extension).unwrap_or("md");
    let nested = |pattern: &str| pattern.trim_end_matches('/').contains('/');
    let same_depth = fact
        .layout
        .as_deref()
        .is_none_or(|layout| layout == "/" || nested(layout) == nested(pattern));
    place::extension(pattern).map_or(!nested(pattern), |extension| extension == shown && same_depth)
}

/// Whether a fact of the right name is of the sort that the words around the name suggest.
fn fits(fact: &Fact, assertion: &Assertion, mention: &Mention) -> bool {
    let topic = mention.holder.or(assertion.topic);
    let coined = fact.name.contains(|c: char| !c.is_ascii_lowercase());
    let needed = matches!(assertion.says, Says::Required(_) | Says::OnlyRequired);
    match fact.kind {
        Kind::HookEvent => {
            let of_hooks = mention
                .holder
                .is_none_or(|holder| matches!(holder, Capability::Hooks | Capability::Extensions));
            let told = mention.form == Form::Event
                || mention.form == Form::Name && (coined || topic == Some(Capability::Hooks));
            of_hooks && told && !needed
        }
        Kind::Field => {
            let told = mention.form == Form::Field
                || mention.form == Form::Name
                || mention.form == Form::Word && needed;
            told && topic
                .map_or(coined || mention.form == Form::Field, |topic| topic == fact.capability)
        }
        Kind::ConfigKey => mention.form != Form::Word && mention.holder == Some(Capability::Config),
        Kind::AgentTool => {
            mention.form == Form::Name
                && mention.holder == Some(Capability::Agents)
                && assertion.says == Says::Exists(true)
        }
        _ => false,
    }
}

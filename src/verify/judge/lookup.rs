//! Finds the facts that a mention stands for, or the closed list that it is missing from.

use super::{Judge, Judgement, join};
use crate::fact::{Attribute, Capability, Fact, Kind, Scope, Status};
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
        let sibling = sibling.filter(|it| {
            it.kind != Kind::Field
                && it.name.contains(|c: char| !c.is_lowercase())
                && spelling(&it.name) == spelling(&name.name)
        });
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
        let folded = |name: &str| name_parts(name).collect::<String>().to_lowercase();
        let known = |fact: &Fact| {
            fact.attributes.values.contains(&name.name) || folded(&fact.name) == folded(&name.name)
        };
        let closed = listed
            .iter()
            .find(|it| it.closed)
            .or(listed.first())
            .filter(|_| self.is_complete(capability, kind));
        let rival = match name.form {
            Form::Path => self.rival_path(&Place::parse(&name.name)?, &listed),
            Form::Moment(_) => {
                closed.copied().filter(|_| listed.iter().all(|it| it.attributes.moment.is_some()))
            }
            // A name that is spelled as none in the list is, is a name of something else.
            _ if !listed.iter().any(|it| spelling(&it.name) == spelling(&name.name)) => None,
            _ => closed.copied().filter(|_| !self.0.facts.iter().any(known)),
        }?;
        let message = format!("{} is not a documented {}", name.name, rival.noun());
        let label = format!("the docs list {}", join(listed.iter().map(|fact| &fact.name)));
        Some(Judgement::of(false, message, label, &rival.evidence))
    }

    /// Whether the docs list all there are. Samples of a hook's input do, if there is one for each event.
    fn is_complete(self, capability: Capability, kind: Kind) -> bool {
        let shown = |event: &Fact| {
            self.0.in_force(kind).any(|key| key.attributes.events.contains(&event.name))
        };
        self.0.is_closed(capability, kind)
            || kind == Kind::HookInput
                && self.0.is_closed(capability, Kind::HookEvent)
                && self.0.in_force(Kind::HookEvent).all(shown)
                && self.0.doubts.iter().all(|doubt| doubt.kind != kind)
    }

    /// The place that the docs give in place of this one: of the same sort, in the same folder of
    /// the product's. A path in another folder may be the author's, or be spelled from elsewhere.
    fn rival_path(self, place: &Place, listed: &[&'a Fact]) -> Option<&'a Fact> {
        fn sort(path: &str) -> Option<(Option<Scope>, &str, Option<&str>)> {
            let (folder, _) = path.trim_start_matches("~/").split_once('/')?;
            Some((place::scope(path), folder, place::extension(place::leaf(path))))
        }
        let related = |path: &str| {
            path == place.path
                || place::is_under(&place.path, path)
                || place::is_under(path, &place.path)
        };
        let own = sort(&place.path)?;
        let rival =
            listed.iter().find(|it| it.status == Status::Current && sort(&it.name) == Some(own))?;
        let doubted = self
            .0
            .doubts
            .iter()
            .any(|it| (it.capability, it.kind) == (rival.capability, Kind::Path));
        let documented = self.0.facts.iter().any(|it| it.kind == Kind::Path && related(&it.name));
        (!doubted && !documented).then_some(rival)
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

//! Verdicts on a name that no fact has. It is false only if it belongs in a list that the docs
//! close, and no open doubt is on that list.

use super::{Judge, Judgement, join};
use crate::fact::{Capability, Fact, Kind};
use crate::language::lexicon::name_parts;
use crate::language::{Form, Mention, Product, Says, Statement, is_event_name};

impl<'a> Judge<'a> {
    pub(super) fn outside_list(
        self,
        says: Says,
        said: &Statement,
        name: &Mention,
    ) -> Option<Judgement> {
        let rival = match (says, name.form) {
            (Says::Named | Says::Exists(true) | Says::Legacy(false), Form::Path) => {
                self.rival_path(name)
            }
            (Says::Named | Says::Exists(true) | Says::Required(true), Form::Name) => {
                self.rival_name(said, name)
            }
            (Says::Exists(false), Form::Name) => self
                .rival_name(said, name)
                .filter(|it| it.kind == Kind::HookEvent && !self.is_in_docs(&name.name)),
            (Says::Exists(true), Form::Moment(_)) => {
                let events = self.all(Capability::Hooks, Kind::HookEvent);
                let timed = events.iter().all(|it| it.attributes.moment.is_some());
                self.closed_list(Capability::Hooks, Kind::HookEvent)
                    .filter(|_| timed && said.product == Product::Own)
            }
            _ => None,
        }?;
        let listed = self.all(rival.capability, rival.kind);
        let message = format!("{} is not a documented {}", name.name, rival.noun());
        let label = format!("the docs list {}", join(listed.iter().map(|fact| &fact.name)));
        Some(Judgement::of(says == Says::Exists(false), message, label, &rival.evidence))
    }

    /// A fact of the closed list that a name would be in.
    fn rival_name(self, said: &Statement, name: &Mention) -> Option<&'a Fact> {
        // In "`a:start`/`:end`" the second name is cut short.
        let (capability, kind) =
            self.list_of(said, name).filter(|_| !name.name.starts_with([':', '.']))?;
        let folded = |name: &str| name_parts(name).collect::<String>().to_lowercase();
        let is_known = |fact: &Fact| {
            fact.attributes.values.contains(&name.name) || folded(&fact.name) == folded(&name.name)
        };
        // A name that is spelled as none in the list is, is a name of something else.
        let is_alike = |fact: &&Fact| spelling(&fact.name) == spelling(&name.name);
        let is_event = said.topic == Some(Capability::Hooks) || name.kind == Some(Kind::HookEvent);
        // Another agent's event is spelled that agent's way.
        let is_attributed = name.kind == Some(Kind::HookEvent)
            && is_event_name(&name.name)
            && said.product == Product::Own;
        // Docs name other agents' events, but a key that they name may be one that we failed to read.
        self.closed_list(capability, kind).filter(|_| {
            (self.all(capability, kind).iter().any(is_alike)
                || is_attributed && !self.is_in_docs(&name.name))
                && !self.edition.facts.iter().any(is_known)
                && (is_event && is_event_name(&name.name) || !self.is_in_docs(&name.name))
        })
    }

    /// The list that a name belongs in, by its shape, the names beside it, or what it is called.
    fn list_of(self, said: &Statement, name: &Mention) -> Option<(Capability, Kind)> {
        let (stated, topic) = (said.says != Says::Named, name.holder.or(said.topic));
        let coined = name_parts(&name.name).count() > 1;
        let of_hooks = topic == Some(Capability::Hooks) || name.kind == Some(Kind::HookEvent);
        if is_event_name(&name.name)
            && name.kind.is_none_or(|it| it == Kind::HookEvent)
            && (coined || of_hooks)
        {
            return Some((Capability::Hooks, Kind::HookEvent));
        }
        // "`Stop` and `Halt`" are both events, whether they are called so or not.
        let siblings = said.about.iter().filter(|it| it.form == name.form);
        let sibling = siblings.flat_map(|it| self.facts(said, it)).find(|it| {
            it.kind != Kind::Field
                && it.name.contains(|c: char| !c.is_lowercase())
                && spelling(&it.name) == spelling(&name.name)
        });
        match (sibling, name.kind) {
            (Some(fact), _) => Some((fact.capability, fact.kind)),
            (_, None) => None,
            (_, Some(Kind::Field)) => Some((name.holder.filter(|_| stated)?, Kind::Field)),
            // Other things have events and arguments too.
            (_, Some(kind)) => {
                let own = kind.row().capability?;
                let in_place = topic.map_or(stated && said.product == Product::Own, |it| it == own);
                (in_place && (stated || kind == Kind::HookInput && coined)).then_some((own, kind))
            }
        }
    }

    /// A fact of a list that the docs give whole. Samples of a hook's input do so, if there is one
    /// for each event.
    fn closed_list(self, capability: Capability, kind: Kind) -> Option<&'a Fact> {
        let listed = self.all(capability, kind);
        let shown =
            |event: &Fact| listed.iter().any(|key| key.attributes.events.contains(&event.name));
        let is_closed = self.edition.is_closed(capability, kind)
            || kind == Kind::HookInput
                && self.edition.is_closed(capability, Kind::HookEvent)
                && self.edition.in_force(Kind::HookEvent).all(shown)
                && self.edition.doubts.iter().all(|doubt| doubt.kind != kind);
        listed.iter().find(|it| it.closed).or(listed.first()).copied().filter(|_| is_closed)
    }

    /// Whether some page has a name as a whole word, and not as a path in the home folder. Where no
    /// text is stored, any page may have it.
    pub(super) fn is_in_docs(self, name: &str) -> bool {
        let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let abridged = self.subject.outlines.iter().filter(|outline| outline.abridged);
        let terms =
            abridged.flat_map(|outline| &outline.sections).flat_map(|section| &section.terms);
        self.subject.pages.is_empty()
            || self.subject.pages.iter().map(|page| &page.body).chain(terms).any(|text| {
                text.match_indices(name).any(|(at, _)| {
                    let (before, after) = (&text[..at], &text[at + name.len()..]);
                    (name.starts_with('/') || !before.ends_with(in_word) && !before.ends_with("~/"))
                        && !after.starts_with(in_word)
                })
            })
    }
}

/// What names of one list have in common: a capital first, and the marks between their words.
fn spelling(name: &str) -> (bool, bool, Option<char>) {
    let mark = name.chars().rfind(|c| !c.is_alphanumeric());
    (name.starts_with(char::is_uppercase), name.contains(char::is_lowercase), mark)
}

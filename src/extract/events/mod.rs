//! Hook events: the groups that the docs label as events, and those that share their members.

mod claim;
mod known;
pub mod matchers;

use std::collections::BTreeSet;

use claim::{Claim, OTHER, claim, is_name, temporal};
use known::Known;

use super::groups::{Group, Member, Shape, is_compound, parts};
use super::rulings::{Ruling, Rulings};
use crate::fact::{Capability, Kind};
use crate::language::{Cue, Stance};

/// Takes the events. Returns the capability through which hooks are provided, if not their own.
pub fn rule(groups: &[&Group], rulings: &mut Rulings) -> Option<Capability> {
    let candidates = candidates(groups, rulings);
    let mut events = Events::new(&candidates);
    for (claim, group) in candidates {
        match events.judge(claim, group) {
            Ok(why) => events.take(claim, group, why, rulings),
            Err(why) => group.leave(why, rulings),
        }
    }
    (!events.known.is_empty() && !events.outside_extensions).then_some(Capability::Extensions)
}

/// Whose docs a group stands in. A later kind counts only where the earlier ones list no events.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Docs {
    Hooks,
    Extensions,
    Sdk,
}

fn docs_of(group: &Group) -> Option<Docs> {
    let setting = &group.setting;
    let on_hooks =
        setting.concerns(Capability::Hooks) || (group.label | group.lead).has(Cue::Hooks);
    let extension = setting.page_topic == Some(Capability::Extensions);
    let docs = match setting.topic {
        _ if setting.sdk => Docs::Sdk,
        Some(Capability::Hooks) => Docs::Hooks,
        _ if extension => Docs::Extensions,
        _ => Docs::Hooks,
    };
    (on_hooks || extension && group.page_hooks).then_some(docs)
}

/// The groups that count, the most believable first.
fn candidates<'a>(groups: &[&'a Group], rulings: &mut Rulings) -> Vec<(Claim, &'a Group)> {
    let all: Vec<_> =
        groups.iter().filter_map(|&group| Some((claim(group), docs_of(group)?, group))).collect();
    let best = all
        .iter()
        .filter(|(claim, ..)| *claim != Claim::None)
        .map(|&(claim, docs, _)| (claim, docs))
        .min();
    let Some((_, best)) = best else { return Vec::new() };
    let (counted, outranked): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|&(_, docs, _)| docs <= best);
    for (.., group) in outranked {
        group.leave("an SDK or extension page, where the hook docs list the events", rulings);
    }
    let mut counted: Vec<_> = counted.into_iter().map(|(claim, _, group)| (claim, group)).collect();
    counted.sort_by_cached_key(|&(claim, group)| (claim, group.rank(Capability::Hooks)));
    counted
}

/// What is known so far of the events.
struct Events<'a> {
    known: Known,
    /// The names in all labelled groups. What stands under one of them belongs to it.
    labelled: BTreeSet<&'a str>,
    /// The events as samples of the configuration spell them.
    configured: Known,
    /// Whether any came from a page that is not about extensions.
    outside_extensions: bool,
}

impl<'a> Events<'a> {
    fn new(candidates: &[(Claim, &'a Group)]) -> Self {
        let mut events = Self {
            known: Known::default(),
            labelled: BTreeSet::new(),
            configured: Known::default(),
            outside_extensions: false,
        };
        for &(claim, group) in candidates {
            let names = group.members.iter().filter(|m| is_name(m)).map(|m| m.name.as_str());
            match (claim, group.shape) {
                (Claim::Labelled, _) => events.labelled.extend(names),
                (Claim::Passing, Shape::Keys(_)) => {
                    names.for_each(|name| events.configured.add(name))
                }
                _ => {}
            }
        }
        events
    }

    fn judge(&self, claim: Claim, group: &Group) -> Ruling {
        let shared = group.share(|member| self.known.has(&member.name));
        let of_one_event = group.shape.is_listing()
            && group.under.iter().any(|name| self.labelled.contains(name.as_str()));
        // A product can have two families of events, each with a spelling of its own.
        let unmistakable = || {
            let (temporal, several) = (temporal(group), group.members.len() > 2);
            let identifiers = group.members.iter().all(|member| !member.name.contains('-'));
            group.label.has(Cue::Event)
                || group.label.has(Cue::Hooks) && several && identifiers
                || group.shape == Shape::Headings && temporal > 0.7
                || several
                    && (group.setting.heading.any(&[Cue::Event, Cue::HookType]) || temporal > 0.3)
        };
        let alike = shared > 0.0 || group.share(|member| self.known.fits(&member.name)) >= 0.5;
        match claim {
            _ if group.setting.headings.has(Cue::Compare)
                && shared < 1.0
                && !self.known.is_empty() =>
            {
                Err("compared with another product's events")
            }
            _ if of_one_event && shared < 0.5 => Err("belongs to one event"),
            Claim::Labelled if alike || unmistakable() => {
                Ok("listed under a label that says events")
            }
            _ if !alike => Err("not spelled like the known events"),
            Claim::Passing => Ok("used as an event"),
            _ if (shared >= 0.5
                || group.shape == Shape::Headings && shared * group.members.len() as f32 > 1.5)
                && !group.label.any(&OTHER) =>
            {
                Ok("listed among known events")
            }
            _ => Err("in a group that is not labelled as events"),
        }
    }

    fn take(&mut self, claim: Claim, group: &Group, why: &str, rulings: &mut Rulings) {
        let all_names = group.shape == Shape::Table
            || group.shape != Shape::Headings && group.members.iter().any(|m| is_compound(&m.name));
        let moments = temporal(group) > 0.5;
        // A sentence, or a sample with no known event in it, cannot vouch for a plain word.
        let beside_known = matches!(group.shape, Shape::Keys(_))
            && group.members.iter().any(|m| self.known.has(&m.name));
        let in_passing = !group.shape.is_listing() && !beside_known && !self.known.is_empty();
        // Nor can sibling headings, which are on all sorts of things.
        let among_headings = group.shape == Shape::Headings && claim != Claim::Labelled;
        for member in &group.members {
            let mut member = member.clone();
            if !member.coded && self.configured.has(&member.name) {
                (member.name, member.coded) =
                    (self.configured.spelling(&member.name).to_owned(), true);
            }
            let Member { name, evidence, coded, .. } = &member;
            let (new, compound) = (!self.known.has(name), is_compound(name));
            let vouched = claim == Claim::Labelled && (*coded || all_names || compound && moments);
            let fits = self.known.fits(name)
                && (compound || !in_passing && (!among_headings || member.cues.has(Cue::Fires)))
                && (is_name(&member) || member.cues.has(Cue::Fires));
            if group.shape == Shape::Table
                && group.label.has(Cue::Field)
                && new
                && !member.cues.has(Cue::Fires)
            {
                rulings.leave(name, evidence, "a field beside the events");
            } else if is_stand_in(name) {
                rulings.leave(name, evidence, "a placeholder for an event's name");
            } else if new && !vouched && !fits {
                rulings.leave(name, evidence, "not spelled like the known events");
            } else if !new && self.known.spelling(name) != name {
                rulings.leave(name, evidence, "another spelling of a known event");
            } else if new || member.stance != Stance::Denies {
                self.known.add(name);
                self.outside_extensions |=
                    new && group.setting.page_topic != Some(Capability::Extensions);
                group.take(&member, (Capability::Hooks, Kind::HookEvent), why, rulings);
            }
        }
    }
}

/// `EventName`, `event_type` and the like, which samples use for any event.
fn is_stand_in(name: &str) -> bool {
    parts(name).split(' ').all(|word| {
        [
            "event", "hook", "hooks", "name", "type", "my", "your", "some", "other", "others",
            "all", "any", "none",
        ]
        .contains(&word)
    })
}

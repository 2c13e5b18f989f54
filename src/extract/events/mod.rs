//! Hook events: the groups that the docs label as events, and those that share their members.

mod claim;
pub mod matchers;

use std::collections::{BTreeMap, BTreeSet};

use claim::{Claim, OTHER, claim, is_name, temporal};

use super::groups::{Group, Member, Shape, Spelling, is_compound, parts};
use super::rulings::Rulings;

use crate::fact::{Capability, Kind};
use crate::language::{Cue, Stance};

const EVENT: (Capability, Kind) = (Capability::Hooks, Kind::HookEvent);

/// Takes the events. Returns the capability through which hooks are provided, if not their own.
pub fn rule(groups: &[&Group], rulings: &mut Rulings) -> Option<Capability> {
    // The user's hook docs come first; extensions and then SDKs count where those are silent.
    let tier = |group: &Group| {
        let setting = &group.setting;
        let on_hooks =
            setting.concerns(Capability::Hooks) || (group.label | group.lead).has(Cue::Hooks);
        let extension = setting.page_topic == Some(Capability::Extensions);
        let tier = if setting.sdk {
            2
        } else {
            u8::from(extension && setting.topic != Some(Capability::Hooks))
        };
        (on_hooks || extension && group.page_hooks).then_some(tier)
    };
    let candidates: Vec<_> =
        groups.iter().filter_map(|&group| Some((tier(group)?, claim(group), group))).collect();
    let best = |wanted| {
        candidates.iter().filter(|&&(_, claim, _)| claim == wanted).map(|&(tier, ..)| tier).min()
    };
    let tier = best(Claim::Labelled).or(best(Claim::Passing))?;
    let (counted, outranked): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|&(own, ..)| own <= tier);
    for (.., group) in outranked {
        group.leave("an SDK or extension page, where the hook docs list the events", rulings);
    }
    let mut candidates: Vec<_> =
        counted.into_iter().map(|(_, claim, group)| (claim, group)).collect();
    candidates.sort_by_key(|&(claim, group)| (claim, group.rank(Capability::Hooks)));
    let heads = candidates
        .iter()
        .filter(|(claim, _)| *claim == Claim::Labelled)
        .flat_map(|(_, group)| &group.members);
    let heads: BTreeSet<_> =
        heads.filter(|member| is_name(member)).map(|member| member.name.as_str()).collect();
    // An event is spelled as the configuration spells it, whatever a heading makes of it.
    let configured = candidates
        .iter()
        .filter(|(claim, group)| *claim == Claim::Passing && matches!(group.shape, Shape::Keys(_)));
    let mut spelled = Known::default();
    configured.flat_map(|(_, group)| &group.members).for_each(|member| spelled.add(&member.name));
    let mut known = Known::default();
    let mut via_extensions = true;
    for (claim, group) in candidates {
        let shared = group.share(|member| known.has(&member.name));
        let sample = matches!(group.shape, Shape::Keys(_) | Shape::Values | Shape::Run);
        let why = match claim {
            _ if group.setting.headings.has(Cue::Compare) && shared < 1.0 && !known.is_empty() => {
                Err("compared with another product's events")
            }
            _ if !sample
                && shared < 0.5
                && group.under.iter().any(|name| heads.contains(name.as_str())) =>
            {
                Err("belongs to one event")
            }
            Claim::Labelled
                if group.label.has(Cue::Event)
                    || group.shape == Shape::Headings && temporal(group) > 0.7
                    || group.members.len() > 2
                        && (group.setting.heading.has(Cue::Event) || temporal(group) > 0.3) =>
            {
                Ok("listed under a label that says events")
            }
            _ if shared == 0.0 && group.share(|member| known.fits(&member.name)) < 0.5 => {
                Err("not spelled like the known events")
            }
            Claim::Labelled => Ok("listed under a label that says events"),
            Claim::Passing => Ok("used as an event"),
            Claim::None if shared >= 0.5 && !group.label.any(&OTHER) => {
                Ok("listed among known events")
            }
            Claim::None => Err("in a group that is not labelled as events"),
        };
        let Ok(why) = why.inspect_err(|why| group.leave(why, rulings)) else { continue };
        let spelled_apart = group.members.iter().any(|member| is_compound(&member.name));
        for member in &group.members {
            let respelled = (!member.coded && spelled.has(&member.name)).then(|| Member {
                name: spelled.spelling(&member.name).to_owned(),
                coded: true,
                ..member.clone()
            });
            let member = respelled.as_ref().unwrap_or(member);
            let new = !known.has(&member.name);
            let trusted = claim == Claim::Labelled
                && (member.coded
                    || group.shape != Shape::Headings && spelled_apart
                    || group.shape == Shape::Table);
            let in_passing = sample
                && (shared == 0.0 || !matches!(group.shape, Shape::Keys(_)))
                && !known.is_empty();
            let fits = known.fits(&member.name) && (is_compound(&member.name) || !in_passing);
            let one_word_heading = !is_name(member) && member.cues.has(Cue::Fires);
            if is_stand_in(&member.name) {
                rulings.leave(&member.name, &member.evidence, "a placeholder for an event's name");
            } else if new && !trusted && !(fits && (is_name(member) || one_word_heading)) {
                rulings.leave(&member.name, &member.evidence, "not spelled like the known events");
            } else if !new && known.spelling(&member.name) != member.name {
                rulings.leave(&member.name, &member.evidence, "another spelling of a known event");
            } else if new || member.stance != Stance::Denies {
                known.add(&member.name);
                via_extensions &= group.setting.page_topic == Some(Capability::Extensions) || !new;
                group.take(member, EVENT, why, rulings);
            }
        }
    }
    (via_extensions && !known.is_empty()).then_some(Capability::Extensions)
}

/// `EventName`, `event_type` and the like, which samples use for any event.
fn is_stand_in(name: &str) -> bool {
    parts(name).split(' ').all(|word| {
        ["event", "hook", "hooks", "name", "type", "my", "your", "some"].contains(&word)
    })
}

/// The events taken so far. Spellings that differ only in case, `_` and `-` are one event.
#[derive(Default)]
struct Known {
    names: BTreeMap<String, String>,
    spellings: BTreeSet<Spelling>,
}

impl Known {
    fn key(name: &str) -> String {
        name.replace(['_', '-'], "").to_lowercase()
    }

    fn add(&mut self, name: &str) {
        self.names.entry(Self::key(name)).or_insert_with(|| name.to_owned());
        if is_compound(name) {
            self.spellings.insert(Spelling::of(name));
        }
    }

    fn has(&self, name: &str) -> bool {
        self.names.contains_key(&Self::key(name))
    }

    fn spelling(&self, name: &str) -> &str {
        self.names.get(&Self::key(name)).map_or("", String::as_str)
    }

    fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    fn fits(&self, name: &str) -> bool {
        self.spellings.is_empty()
            || self.spellings.iter().any(|known| known.fits(Spelling::of(name)))
    }
}

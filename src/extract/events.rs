//! Hook events: the groups that the docs label as events, and those that share their members.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::{Group, Member, Shape, Spelling, is_compound, parts};
use super::rulings::Rulings;
use super::sample::Syntax;
use crate::fact::{Capability, Kind};
use crate::language::{Cue, Cues, Stance, Vocabulary};

const EVENT: (Capability, Kind) = (Capability::Hooks, Kind::HookEvent);

/// Labels that say that the members are something of an event's, and no events.
const OTHER: [Cue; 6] =
    [Cue::Field, Cue::Payload, Cue::Matcher, Cue::Value, Cue::Config, Cue::Type];

/// How plainly a group is said to hold events.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// By a header, a heading or a lead-in.
    Labelled,
    /// By one sentence or sample: believed where its spelling fits.
    Passing,
    /// Not at all: it can only join.
    None,
}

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

fn claim(group: &Group) -> Claim {
    let (label, lead, heading) = (group.label, group.lead, group.setting.heading);
    let says_events = |cues: Cues| {
        cues.has(Cue::Event) && !cues.any(&[Cue::Field, Cue::Payload, Cue::Matcher, Cue::Value])
    };
    let says_hooks = |cues: Cues| cues.has(Cue::Hooks) && !cues.any(&OTHER);
    let compound = group
        .share(|member| is_compound(&member.name) && Spelling::of(&member.name) != Spelling::Upper);
    let timed = group.share(|member| {
        member.cues.has(Cue::Fires) || member.coded && member.cues.has(Cue::Before)
    });
    let typed = group
        .share(|member| member.attributes.value_type.is_some() && group.shape != Shape::Table)
        >= 0.5;
    let temporal = temporal(group);
    let named = group.share(is_name);
    let labelled = match group.shape {
        _ if typed || group.setting.headings.has(Cue::NotAfter) => false,
        Shape::Table if label.any(&[Cue::Event, Cue::Hooks]) => {
            let plain = !label.any(&[Cue::Field, Cue::Payload, Cue::Matcher, Cue::Value]);
            plain
                && (compound >= 0.5
                    || named >= 0.5
                        && !label.has(Cue::HookType)
                        && (label.has(Cue::Event) || timed > 0.0))
        }
        Shape::Table => {
            let other =
                label.any(&[Cue::Field, Cue::Payload, Cue::Matcher, Cue::Config, Cue::Tool]);
            !other
                && compound >= 0.5
                && (says_events(lead)
                    || says_events(heading) && !lead.any(&OTHER)
                    || timed.max(temporal) >= 0.5)
        }
        Shape::Headings => {
            let under_events = says_events(heading)
                || says_events(lead)
                || says_hooks(heading) && timed.max(temporal) > 0.3;
            let words_that_fire = heading.any(&[Cue::Event, Cue::HookType]) && timed > 0.5;
            (compound >= 0.5 && (under_events || timed >= 0.5) || words_that_fire)
                && !heading.any(&[Cue::Field, Cue::Example])
        }
        Shape::List => {
            let by_heading = !group.setting.headings.has(Cue::Field)
                && (says_events(heading) || heading.has(Cue::HookType))
                && !lead.any(&OTHER)
                && !lead.has(Cue::Tool);
            let by_lead = says_events(lead) || lead.has(Cue::HookType) && compound >= 0.5;
            (by_lead || by_heading) && named >= 0.5 && (compound >= 0.5 || timed >= 0.5)
                || compound >= 0.5
                    && timed.max(temporal) >= 0.75
                    && !lead.any(&OTHER)
                    && !heading.any(&OTHER)
                    && !heading.has(Cue::Limit)
        }
        Shape::Run => says_events(label) && group.members.len() > 2 && compound >= 0.5,
        Shape::Keys(_) | Shape::Values => false,
    };
    let passing = match group.shape {
        Shape::Run => {
            let moments = group.members.len() > 1
                && temporal.min(compound) > 0.7
                && group.setting.topic == Some(Capability::Hooks);
            (says_events(label)
                || says_hooks(label)
                || (label.has(Cue::Emits) || moments) && !label.any(&OTHER))
                && compound > 0.0
        }
        Shape::Keys(syntax) => {
            let entries = group.share(|member| member.cues.has(Cue::Package)) >= 0.5;
            let whole_file = group.under.is_empty()
                && syntax == Syntax::Braces
                && group.share(|m| m.name.contains('.')) > 0.5;
            label.has(Cue::Hooks) && entries && compound > 0.0 || whole_file
        }
        Shape::Values => !heading.has(Cue::Payload) && compound > 0.0,
        _ => false,
    };
    if labelled {
        Claim::Labelled
    } else if passing {
        Claim::Passing
    } else {
        Claim::None
    }
}

/// The share of a group's names that speak of a point in time.
fn temporal(group: &Group) -> f32 {
    group.share(|member| Vocabulary::english().classes(&parts(&member.name)).has(Cue::Moment))
}

/// Whether a member is a name and not just a word that starts a line.
fn is_name(member: &Member) -> bool {
    member.coded || is_compound(&member.name)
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

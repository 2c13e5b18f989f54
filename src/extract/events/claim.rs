//! How plainly a group's header, heading, lead-in and members say that it holds events.

use crate::extract::groups::{Group, Member, Shape, Spelling, is_compound, parts};
use crate::extract::sample::Syntax;
use crate::fact::Capability;
use crate::language::{Cue, Cues, Vocabulary};

/// Labels that say that the members are something of an event's, and no events.
pub const OTHER: [Cue; 6] =
    [Cue::Field, Cue::Payload, Cue::Matcher, Cue::Value, Cue::Config, Cue::Type];

/// How plainly a group is said to hold events.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// By a header, a heading or a lead-in.
    Labelled,
    /// By one sentence or sample: believed where its spelling fits.
    Passing,
    /// Not at all: it can only join.
    None,
}

pub fn claim(group: &Group) -> Claim {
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
            // A schema can list events as the fields of its one object.
            if label.has(Cue::Field)
                && temporal > 0.5
                && group.share(|member| member.cues.has(Cue::Fires)) > 0.5
            {
                return Claim::Labelled;
            }
            let other = label.any(&[
                Cue::Field,
                Cue::Payload,
                Cue::Matcher,
                Cue::Value,
                Cue::Config,
                Cue::Tool,
            ]);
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
            let moments = group.setting.topic == Some(Capability::Hooks)
                && temporal > 0.5
                && group.members.len() > 1
                && !heading.any(&OTHER);
            let words_that_fire = heading.any(&[Cue::Event, Cue::HookType]) && timed > 0.5;
            (compound >= 0.5 && (under_events || moments || timed >= 0.5) || words_that_fire)
                && !heading.any(&[Cue::Field, Cue::Example])
        }
        Shape::List => {
            let by_heading = !group.setting.headings.has(Cue::Field)
                && (says_events(heading) || heading.has(Cue::HookType))
                && !(group.led_in && (lead.any(&OTHER) || lead.has(Cue::Tool)));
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
        Shape::Run
            if group.members.len() == 1
                && !group.setting.concerns(Capability::Hooks)
                && !label.has(Cue::Event) =>
        {
            false
        }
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
                && group.share(|m| m.name.contains('.')) > 0.5
                && temporal > 0.0;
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
pub fn temporal(group: &Group) -> f32 {
    group.share(|member| {
        let parts = parts(&member.name);
        parts.contains(' ') && parts.ends_with("ed")
            || Vocabulary::english().classes(&parts).has(Cue::Moment)
    })
}

/// Whether a member is a name and not just a word that starts a line.
pub fn is_name(member: &Member) -> bool {
    member.coded || is_compound(&member.name)
}

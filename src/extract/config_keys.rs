//! The top-level keys of the general settings file.

use std::collections::BTreeSet;

use super::groups::{Group, Member, Shape, Spelling};
use super::rulings::Rulings;
use super::sample::Syntax;
use crate::fact::{Capability, Kind};
use crate::language::Cue;

const KEY: (Capability, Kind) = (Capability::Config, Kind::ConfigKey);

/// On the settings page, takes the groups that agree with the top level of its samples or, where
/// it has none, that are labelled as settings; then the samples that agree with those.
pub fn rule(groups: &[&Group], rulings: &mut Rulings) {
    let on_page = |group: &&Group| {
        group.setting.page_topic == Some(Capability::Config)
            && !group.setting.sdk
            && group.under.len() <= 1
    };
    let is_sample =
        |group: &Group| matches!(group.shape, Shape::Keys(syntax) if syntax != Syntax::Frontmatter);
    let (samples, listings): (Vec<&Group>, Vec<&Group>) =
        groups.iter().copied().filter(on_page).partition(|group| is_sample(group));
    let samples: Vec<_> = samples.into_iter().filter(|group| group.under.is_empty()).collect();
    let shown: BTreeSet<_> =
        samples.iter().flat_map(|group| &group.members).map(|member| &member.name).collect();
    let is_key = |member: &&Member| {
        member.coded && !matches!(Spelling::of(&member.name), Spelling::Upper | Spelling::Dotted)
    };
    let mut listed = false;
    for group in listings.into_iter().filter(|group| group.shape.is_listing()) {
        let said = group.label | group.lead | group.setting.heading;
        let labelled = said.any(&[Cue::Field, Cue::Config])
            && !group.label.any(&[Cue::Payload, Cue::Value, Cue::Tool]);
        let agreed = group.share(|member| shown.contains(&member.name));
        let general = group.setting.topic == Some(Capability::Config)
            && group.setting.heading.has(Cue::Config)
            && group.under.is_empty();
        let agrees = agreed >= 0.5
            || general && (shown.is_empty() || agreed * group.members.len() as f32 >= 1.99);
        if labelled && agrees {
            listed = true;
            group.members.iter().filter(is_key).for_each(|member| {
                group.take(member, KEY, "listed as the settings file's keys", rulings)
            });
        }
    }
    let top_level = |group: &&Group| {
        group.shape == Shape::Run && group.label.has(Cue::Field) && group.lead.has(Cue::TopLevel)
    };
    for group in groups.iter().copied().filter(on_page).filter(top_level) {
        group
            .members
            .iter()
            .filter(is_key)
            .for_each(|member| group.take(member, KEY, "called a top-level key", rulings));
    }
    for group in samples {
        let known = group.share(|member| rulings.has(KEY.0, KEY.1, &member.name));
        if known >= 0.5 || !listed {
            group.members.iter().filter(is_key).for_each(|member| {
                group.take(member, KEY, "a top-level key of a settings sample", rulings)
            });
        }
    }
}

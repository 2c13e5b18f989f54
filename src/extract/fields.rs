//! Frontmatter fields: the top-level keys of samples, the groups labelled as fields, and the
//! groups that share their members.

use std::collections::BTreeSet;

use super::groups::{Group, Member, Shape, Spelling, WITH_FIELDS, is_compound};
use super::rulings::Rulings;
use super::sample::Syntax;
use crate::fact::{Attributes, Capability, Kind};
use crate::language::{Cue, Stance};

pub fn rule(groups: &[&Group], rulings: &mut Rulings) {
    for capability in WITH_FIELDS {
        let own = groups
            .iter()
            .copied()
            .filter(|group| group.owner() == Some(capability) && !group.setting.sdk);
        rule_for(capability, own.collect(), rulings);
    }
}

fn rule_for(capability: Capability, mut groups: Vec<&Group>, rulings: &mut Rulings) {
    let is_sample = |group: &Group| group.shape == Shape::Keys(Syntax::Frontmatter);
    let keys = |nested: bool| -> BTreeSet<&str> {
        let samples =
            groups.iter().filter(|group| is_sample(group) && group.under.is_empty() != nested);
        samples.flat_map(|group| &group.members).map(|member| member.name.as_str()).collect()
    };
    let (mut known, nested) = (keys(false), keys(true));
    let other_samples = groups
        .iter()
        .filter(|group| matches!(group.shape, Shape::Keys(Syntax::Yaml | Syntax::Toml)));
    let elsewhere: BTreeSet<_> =
        other_samples.flat_map(|group| &group.members).map(|member| member.name.as_str()).collect();
    // Where the files are YAML or TOML throughout, their top-level keys are the fields.
    let is_whole_file = |group: &Group| {
        matches!(group.shape, Shape::Keys(Syntax::Yaml | Syntax::Toml))
            && group.under.is_empty()
            && group.file_of.is_some()
    };
    let no_frontmatter = known.is_empty();
    if no_frontmatter {
        known = groups
            .iter()
            .filter(|group| is_whole_file(group))
            .flat_map(|group| &group.members)
            .map(|member| member.name.as_str())
            .collect();
    }
    groups.sort_by_key(|group| {
        (!is_labelled(group), group.shape == Shape::Run, group.rank(capability))
    });
    let mut listed = false;
    for group in groups {
        let shared = group.share(|member| known.contains(member.name.as_str()));
        let inner = group.share(|member| {
            nested.contains(member.name.as_str()) && !known.contains(member.name.as_str())
        });
        let about_fields = (group.label | group.lead | group.setting.heading).any(&[
            Cue::Field,
            Cue::Required,
            Cue::Optional,
        ]);
        let named_fields = group.label.has(Cue::Field)
            || group.shape != Shape::Table
                && (group.lead | group.setting.heading).has(Cue::Field)
                && group.share(|m| m.coded) > 0.5;
        let unlisted = no_frontmatter && !listed && group.setting.topic == Some(capability);
        let under_field =
            group.under.iter().any(|name| known.contains(name.as_str()) && name != "metadata");
        let why = match group.shape {
            Shape::Keys(Syntax::Frontmatter) if group.under.is_empty() => {
                Ok("a top-level key of a frontmatter sample")
            }
            Shape::Keys(_) if no_frontmatter && is_whole_file(group) => {
                Ok("a top-level key of a sample of its file")
            }
            Shape::Keys(Syntax::Frontmatter) => Err("nested under another key"),
            Shape::Keys(Syntax::Yaml)
                if group.under.is_empty() && group.lead.has(Cue::Frontmatter) && shared > 0.0 =>
            {
                Ok("a key of a sample of frontmatter")
            }
            Shape::Keys(_) | Shape::Values => Err("a key of a sample that is not frontmatter"),
            _ if group.label.any(&[Cue::Value, Cue::Payload, Cue::Tool, Cue::Event])
                && !group.label.has(Cue::Frontmatter) =>
            {
                Err("labelled as something other than fields")
            }
            Shape::Run if is_labelled(group) => Ok("called a frontmatter field"),
            Shape::Run
                if shared >= 0.5
                    && (group.label.has(Cue::Field) && group.near_frontmatter
                        || group.page_frontmatter
                            && group.share(|m| {
                                known.contains(m.name.as_str()) || is_compound(&m.name)
                            }) == 1.0
                            && shared < 1.0)
                    && inner == 0.0
                    && !listed =>
            {
                Ok("named among known fields")
            }
            Shape::Run => {
                // A sentence can still say that a known field is required or deprecated.
                let said = group.members.iter().filter(|m| {
                    known.contains(m.name.as_str()) && group.setting.topic == Some(capability)
                });
                let telling = said.filter(|m| {
                    m.stance == Stance::Deprecates
                        || m.attributes.required.is_some()
                            && (group.lead.any(&[Cue::Field, Cue::Frontmatter])
                                || group.near_frontmatter && !group.lead.has(Cue::Demands)
                                || group.file_of.is_some()
                                || group.members.len() > 1)
                });
                telling.for_each(|member| {
                    group.take(member, (capability, Kind::Field), "a known field", rulings)
                });
                Err("in a sentence that does not call it a field")
            }
            _ if inner > shared
                || under_field && shared < 0.5
                || group.of_one_name && shared == 0.0 =>
            {
                Err("belongs to another field")
            }
            _ if is_labelled(group) => Ok("listed under a label that says frontmatter"),
            _ if shared >= 0.5
                && (about_fields || shared == 1.0 || group.shape != Shape::Headings) =>
            {
                Ok("listed among known fields")
            }
            _ if about_fields && shared * group.members.len() as f32 >= 1.99 => {
                Ok("listed as fields, with known ones")
            }
            _ if about_fields
                && group.near_frontmatter
                && (shared > 0.0 || unlisted && named_fields) =>
            {
                Ok("listed as fields, beside frontmatter")
            }
            _ if unlisted
                && named_fields
                && group.page_frontmatter
                && group.share(|m| m.attributes.required.is_some()) > 0.5 =>
            {
                Ok("the fields of a file that has frontmatter")
            }
            _ => Err("in a group that is not labelled as frontmatter"),
        };
        let Ok(why) = why.inspect_err(|why| group.leave(why, rulings)) else { continue };
        listed |= matches!(group.shape, Shape::Table | Shape::List | Shape::Headings);
        // "Required fields:" speaks for each member, unless it also speaks of optional ones.
        let need = [group.label, group.lead, group.setting.heading]
            .into_iter()
            .find(|cues| cues.any(&[Cue::Required, Cue::Optional]));
        let need = need.filter(|cues| {
            cues.has(Cue::Required) != cues.has(Cue::Optional)
                && (!cues.has(Cue::Demands) || cues.has(Cue::Field))
        });
        let need = need.filter(|_| {
            matches!(group.shape, Shape::List | Shape::Table | Shape::Headings)
                && group.members.iter().all(|m| m.attributes.required.is_none())
        });
        // A listing that marks only its required members leaves the others optional.
        let marks_some = group.shape != Shape::Run
            && !matches!(group.shape, Shape::Keys(_))
            && group.share(|m| m.attributes.required == Some(true)) > 0.0;
        let need = need.map(|cues| cues.has(Cue::Required)).or(marks_some.then_some(false));
        for member in &group.members {
            let new = !known.contains(member.name.as_str());
            let name = member.name.as_str();
            let in_doubt = group.shape == Shape::Run
                || !is_labelled(group) && !matches!(group.shape, Shape::Keys(_));
            if new
                && (!is_key(member, group)
                    || in_doubt
                        && (nested.contains(name)
                            || elsewhere.contains(name) && !group.near_frontmatter))
            {
                rulings.leave(&member.name, &member.evidence, "not written as a top-level key");
            } else if new
                || !matches!(member.stance, Stance::Denies | Stance::Removes | Stance::Plans)
                || group.shape != Shape::Run
            {
                let mut member = member.clone();
                member.attributes.required = member.attributes.required.or(need);
                // A group that is mostly on something else says nothing of the fields that it shares.
                if in_doubt
                    && group.shape != Shape::Run
                    && group.share(|m| elsewhere.contains(m.name.as_str())) > shared
                {
                    member.attributes = Attributes::default();
                }
                group.take(&member, (capability, Kind::Field), why, rulings);
            }
        }
        known.extend(
            group
                .members
                .iter()
                .filter(|m| rulings.has(capability, Kind::Field, &m.name))
                .map(|m| m.name.as_str()),
        );
    }
}

/// Whether a header, a heading or a lead-in says that the members are frontmatter fields.
fn is_labelled(group: &Group) -> bool {
    let (label, lead, heading) = (group.label, group.lead, group.setting.heading);
    let other = lead.any(&[Cue::Value, Cue::Payload]) && !lead.has(Cue::Field);
    let mostly_keys = group.share(|member| is_key(member, group)) > 0.5;
    let announced = lead.has(Cue::Frontmatter) || heading.has(Cue::Frontmatter) && !other;
    mostly_keys
        && match group.shape {
            Shape::Table => {
                label.has(Cue::Frontmatter)
                    || announced && label.any(&[Cue::Field, Cue::Name, Cue::Config])
            }
            Shape::List => announced && (lead.has(Cue::Field) || heading.has(Cue::Frontmatter)),
            Shape::Headings => announced,
            Shape::Run => {
                let keys = label.has(Cue::Field)
                    || group.share(|member| member.cues.has(Cue::Field)) == 1.0;
                let in_frontmatter = group.share(|member| member.cues.has(Cue::Frontmatter)) > 0.0;
                label.has(Cue::Frontmatter)
                    || keys && in_frontmatter && !label.has(Cue::Value) && !lead.has(Cue::Payload)
            }
            Shape::Keys(_) | Shape::Values => false,
        }
}

fn is_key(member: &Member, group: &Group) -> bool {
    let lower = member.name.starts_with(|c: char| c.is_ascii_lowercase());
    let literal = ["true", "false", "null"].contains(&member.name.as_str());
    let shown = member.coded || lower && (is_compound(&member.name) || group.shape != Shape::Run);
    shown
        && !literal
        && !matches!(Spelling::of(&member.name), Spelling::Dotted | Spelling::Upper)
        && (lower || matches!(group.shape, Shape::Keys(_) | Shape::Table))
}

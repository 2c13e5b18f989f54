//! Frontmatter fields: the top-level keys of samples, the groups labelled as fields, and the
//! groups that share their members.

mod label;

use std::collections::BTreeSet;

use label::{is_called_fields, is_key, is_labelled, is_whole_file, need_of_the_rest};

use super::groups::{Group, Member, Shape, WITH_FIELDS, is_compound};
use super::rulings::{Ruling, Rulings};
use super::sample::Syntax;
use crate::fact::{Attributes, Capability, Kind};
use crate::language::{Cue, Stance};

pub fn rule(groups: &[&Group], rulings: &mut Rulings) {
    for capability in WITH_FIELDS {
        let is_own = |group: &&Group| group.owner() == Some(capability) && !group.setting.sdk;
        let mut own: Vec<_> = groups.iter().copied().filter(is_own).collect();
        own.sort_by_cached_key(|g| (!is_labelled(g), g.shape == Shape::Run, g.rank(capability)));
        let mut fields = Fields::from_samples(capability, &own);
        for group in own {
            match fields.judge(group) {
                Ok(why) => fields.take(group, why, rulings),
                Err(why) => {
                    fields.take_remarks(group, rulings);
                    group.leave(why, rulings);
                }
            }
        }
    }
}

/// What is known so far of one capability's fields.
struct Fields<'a> {
    capability: Capability,
    known: BTreeSet<&'a str>,
    /// The keys that frontmatter samples nest under another.
    nested: BTreeSet<&'a str>,
    /// The keys of YAML and TOML samples that are no frontmatter.
    elsewhere: BTreeSet<&'a str>,
    has_frontmatter_sample: bool,
    /// Whether a table, a list or headings have been accepted.
    has_listing: bool,
}

impl<'a> Fields<'a> {
    fn from_samples(capability: Capability, groups: &[&'a Group]) -> Self {
        let keys = |test: fn(&Group) -> bool| -> BTreeSet<&'a str> {
            let members =
                groups.iter().filter(|group| test(group)).flat_map(|group| &group.members);
            members.map(|member| member.name.as_str()).collect()
        };
        let shown = keys(|g| g.shape == Shape::Keys(Syntax::Frontmatter) && g.under.is_empty());
        Self {
            capability,
            has_frontmatter_sample: !shown.is_empty(),
            // Where the files are YAML or TOML throughout, their top-level keys are the fields.
            known: if shown.is_empty() { keys(is_whole_file) } else { shown },
            nested: keys(|g| g.shape == Shape::Keys(Syntax::Frontmatter) && !g.under.is_empty()),
            elsewhere: keys(|g| matches!(g.shape, Shape::Keys(Syntax::Yaml | Syntax::Toml))),
            has_listing: false,
        }
    }

    fn knows(&self, member: &Member) -> bool {
        self.known.contains(member.name.as_str())
    }

    fn judge(&self, group: &Group) -> Ruling {
        let shared = group.share(|member| self.knows(member));
        let inner =
            group.share(|member| self.nested.contains(member.name.as_str()) && !self.knows(member));
        let top = group.under.is_empty();
        let other = group.label.any(&[Cue::Value, Cue::Payload, Cue::Tool, Cue::Event]);
        match group.shape {
            Shape::Keys(Syntax::Frontmatter) if top => {
                Ok("a top-level key of a frontmatter sample")
            }
            Shape::Keys(Syntax::Frontmatter) => Err("nested under another key"),
            _ if !self.has_frontmatter_sample && is_whole_file(group) => {
                Ok("a top-level key of a sample of its file")
            }
            Shape::Keys(Syntax::Yaml)
                if top && group.lead.has(Cue::Frontmatter) && shared > 0.0 =>
            {
                Ok("a key of a sample of frontmatter")
            }
            Shape::Keys(_) | Shape::Values => Err("a key of a sample that is not frontmatter"),
            _ if other && !group.label.has(Cue::Frontmatter) => {
                Err("labelled as something other than fields")
            }
            Shape::Run => self.judge_run(group, shared, inner),
            _ => self.judge_listing(group, shared, inner),
        }
    }

    /// `shared` is the share of known members, and `inner` that of nested keys.
    fn judge_run(&self, group: &Group, shared: f32, inner: f32) -> Ruling {
        let called_fields = group.label.has(Cue::Field) && group.near_frontmatter;
        let all_keys =
            group.members.iter().all(|member| self.knows(member) || is_compound(&member.name));
        let joins = called_fields || group.page_frontmatter && all_keys && shared < 1.0;
        if is_labelled(group) {
            Ok("called a frontmatter field")
        } else if joins && shared >= 0.5 && inner == 0.0 && !self.has_listing {
            Ok("named among known fields")
        } else {
            Err("in a sentence that does not call it a field")
        }
    }

    fn judge_listing(&self, group: &Group, shared: f32, inner: f32) -> Ruling {
        let said = group.label | group.lead | group.setting.heading;
        let about_fields = said.any(&[Cue::Field, Cue::Required, Cue::Optional]);
        let under_field = group.under.iter().any(|name| self.known.contains(name.as_str()));
        let several_known =
            group.members.iter().filter(|member| self.knows(member)).nth(1).is_some();
        let marks_needs = group.share(|member| member.attributes.required.is_some()) > 0.5;
        // With nothing else to go by, the first listing of fields beside frontmatter is the one.
        let is_first = !self.has_frontmatter_sample
            && !self.has_listing
            && group.setting.topic == Some(self.capability);
        let beside_frontmatter = group.near_frontmatter
            || marks_needs && group.setting.heading.has(Cue::Format)
            || group.page_frontmatter && marks_needs;
        if inner > shared || under_field && shared < 0.5 || group.of_one_name && shared == 0.0 {
            Err("belongs to another field")
        } else if is_labelled(group) {
            Ok("listed under a label that says frontmatter")
        } else if shared >= 0.5 && (about_fields || shared == 1.0 || group.shape != Shape::Headings)
        {
            Ok("listed among known fields")
        } else if about_fields && (several_known || shared > 0.0 && group.near_frontmatter) {
            Ok("listed as fields, with known ones")
        } else if is_first && is_called_fields(group) && beside_frontmatter {
            Ok("listed as the fields of a file that has frontmatter")
        } else {
            Err("in a group that is not labelled as frontmatter")
        }
    }

    fn take(&mut self, group: &'a Group, why: &str, rulings: &mut Rulings) {
        let is_run = group.shape == Shape::Run;
        let joined = group.shape.is_listing() && !is_labelled(group);
        // A listing that is mostly on another file says nothing of the fields that it shares.
        let aside = joined
            && group.share(|m| self.elsewhere.contains(m.name.as_str()))
                > group.share(|m| self.knows(m));
        let need = need_of_the_rest(group);
        for member in &group.members {
            let name = member.name.as_str();
            let of_another = self.nested.contains(name)
                || self.elsewhere.contains(name) && !group.near_frontmatter;
            let retracts =
                is_run && matches!(member.stance, Stance::Denies | Stance::Removes | Stance::Plans);
            if !self.knows(member) && (!is_key(member, group) || (is_run || joined) && of_another) {
                rulings.leave(name, &member.evidence, "not written as a top-level key");
            } else if self.known.insert(name) || !retracts {
                let required = member.attributes.required.or(need);
                let attributes = if aside {
                    Attributes::default()
                } else {
                    Attributes { required, ..member.attributes.clone() }
                };
                group.take(
                    &Member { attributes, ..member.clone() },
                    (self.capability, Kind::Field),
                    why,
                    rulings,
                );
            }
        }
        self.has_listing |= group.shape.is_listing();
    }

    /// A sentence that lists no fields can still call a known one required or deprecated.
    fn take_remarks(&self, group: &Group, rulings: &mut Rulings) {
        if group.shape != Shape::Run || group.setting.topic != Some(self.capability) {
            return;
        }
        let of_the_file = group.lead.any(&[Cue::Field, Cue::Frontmatter])
            || group.near_frontmatter && !group.lead.has(Cue::Demands)
            || group.file_of.is_some()
            || group.members.len() > 1;
        for member in group.members.iter().filter(|member| self.knows(member)) {
            if member.stance == Stance::Deprecates
                || member.attributes.required.is_some() && of_the_file
            {
                group.take(member, (self.capability, Kind::Field), "a known field", rulings);
            }
        }
    }
}

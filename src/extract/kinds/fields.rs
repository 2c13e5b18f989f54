//! The top-level frontmatter keys of subagents, skills, commands and rules.

use super::{Candidate, Known, Name, Rules};
use crate::extract::groups::{Group, Member, Shape, Spelling, Tie, parts};
use crate::extract::sample::Syntax;
use crate::extract::signal::signals;
use crate::extract::topic::{Authority, PageRole};
use crate::extract::words::Word;
use crate::fact::{Capability, Fact, Kind};
use crate::language::{Cue, Vocabulary};

pub const RULES: Rules = Rules {
    kind: Kind::Field,
    considers: |group, capability| {
        let is_unlabelled = group.is_top_of(&[Syntax::Frontmatter]) && group.file_of.is_none();
        // An API's reference has thousands of parameters, and none is a field.
        let is_plain = group.label.has(Cue::Frontmatter)
            || !group.context.loose && group.is_top_of(&[Syntax::Frontmatter]);
        (group.context.role != PageRole::Aside || is_plain)
            && (is_unlabelled || group.owner() == Some(capability))
            && group.shape != Shape::Values
    },
    group: GROUP,
    name: NAME,
    describe,
    ..Rules::BASE
};

/// The most keys of a sample that shows a piece of a file.
const FRAGMENT: usize = 4;
const DATA: [Syntax; 2] = [Syntax::Yaml, Syntax::Toml];

signals! { GROUP: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, lead, context, .. }, capability, known, shared, .. }| {
    /// Most groups are something else.
    presumption: -8 if true;
    /// They are the top-level keys of a frontmatter sample.
    frontmatter_sample: 18 if group.is_top_of(&[Syntax::Frontmatter]);
    /// They are the top-level keys of a sample of its file, and no sample has frontmatter.
    whole_file_sample: 15 if group.is_top_of(&DATA) && group.file_of.is_some() && !known.has_frontmatter && group.any(|m| !m.holds_more());
    /// They are the top-level keys of a sample that is called frontmatter.
    sample_called_frontmatter: 8 if group.is_top_of(&[Syntax::Yaml]) && lead.has(Cue::Frontmatter);
    /// They are the top of a piece of YAML on the capability's page, which nothing calls settings.
    fragment: 13, Asks if group.is_top_of(&[Syntax::Yaml]) && group.members.len() <= FRAGMENT && known.has_frontmatter && context.authority(capability) <= Authority::LikelyPage && !lead.has(Cue::Frontmatter) && !(group.paragraph | context.heading).has(Cue::Config) && !group.any(|m| Vocabulary::english().classes(&parts(&m.name)).touch(capability));
    /// They are keys of a sample that has no frontmatter.
    other_sample: -4 if matches!(shape, Shape::Keys(syntax) if *syntax != Syntax::Frontmatter);
    /// They are nested under another key.
    nested: -20 if !group.parents.is_empty();
    /// The header or the sentence calls them frontmatter.
    called_frontmatter: 11 if label.has(Cue::Frontmatter);
    /// The heading or the lead-in says frontmatter.
    under_frontmatter: 8 if group.is_listing() && (*lead | context.heading).has(Cue::Frontmatter);
    /// They are called fields or set as keys, in a passage on frontmatter.
    keys_in_frontmatter: 6 if *shape == Shape::Run && label.any(&[Cue::Field, Cue::Name]) && group.paragraph.has(Cue::Frontmatter);
    /// They are called fields, of whatever.
    called_fields: 3 if label.has(Cue::Field) || group.is_listing() && *shape != Shape::Table && (*lead | context.heading).has(Cue::Field);
    /// The text nearby speaks of frontmatter, or shows some.
    near_frontmatter: 1 if context.nearby.has(Cue::Frontmatter);
    /// Its page never speaks of frontmatter, which other pages show.
    far_from_frontmatter: -5 if known.has_frontmatter && !context.page.has(Cue::Frontmatter) && context.authority(capability) != Authority::OwnPage;
    /// Most are marked as required or optional.
    marks_needs: 2 if group.is_listing() && group.most(|m| m.attributes.required.is_some());
    /// It is the first listing on a page that speaks of frontmatter and shows none.
    first_listing: 5 if group.is_listing() && !known.has_frontmatter && known.listed.is_none() && context.page.has(Cue::Frontmatter);
    /// They have a name and a description, as a definition has, and no other group gave fields.
    name_and_description: 6 if has_name_and_description(group) && group.is_listing() && known.first.is_none() && !(*lead | context.heading).has(Cue::Tool) && context.authority(capability) <= Authority::LikelyPage;
    /// They are the two fields that the open standard requires of a skill.
    standard_fields: 10 if capability == Capability::Skills && group.members.len() == 2 && has_name_and_description(group) && group.parents.is_empty();
    /// Most of them are known fields.
    among_known: 8 if candidate.is_mostly_known();
    /// Some of them are known fields.
    beside_known: 5 if !candidate.is_mostly_known() && (shared > 1 || shared == 1 && group.is_listing());
    /// A sentence adds them to a listing that does not have them.
    beyond_listing: -5 if *shape == Shape::Run && known.listed.is_some() && shared < group.members.len() && !label.has(Cue::Frontmatter);
    /// The sentence gives them as examples, and no sample has any of them.
    only_examples: -4 if *shape == Shape::Run && lead.has(Cue::Example) && shared == 0 && known.has_frontmatter && !group.any(|m| known.is_sampled(&m.name, |_, nested| !nested));
    /// They are labelled as values, tools or events.
    labelled_otherwise: -12 if label.any(&[Cue::Value, Cue::Payload, Cue::Tool, Cue::Event]) && !label.has(Cue::Frontmatter);
    /// The heading says input or output, as that of a tool's parameters does.
    of_a_tool: -8 if context.heading.has(Cue::Payload) && !context.heading.any(&[Cue::Field, Cue::Frontmatter]) && group.is_listing();
    /// The lead-in is about one name, whose values or parts they are.
    of_one_name: -8 if group.is_listing() && group.tie == Tie::OneName && shared == 0;
    /// More of them are nested keys in samples than are known fields.
    nested_in_samples: -10 if group.is_listing() && group.count(|m| is_nested(known, m)) > shared;
    /// Nothing plainly says whose fields they are.
    guessed_topic: 0, Asks if !candidate.is_mostly_known() && if group.is_top_of(&DATA) { context.authority(capability) != Authority::OwnPage } else { context.loose && group.file_of.is_none() };
    /// It shows some other file, and neither its keys nor its heading say otherwise.
    no_owner: -30 if group.owner() != Some(capability) && !(shows_file_of(candidate) && (group.owner().is_none() || (*lead | context.heading).touch(capability)));
    /// It is said of a subagent, and has only a subagent's fields.
    of_a_subagent: -19, Asks if capability != Capability::Agents && group.any(|m| !known.has(&m.name) && !Word::SkillField.is_in(&m.name)) && group.file_of.is_none() && (group.owner().is_none() || (*lead | context.heading).touch(Capability::Agents)) && group.all(|m| candidate.earlier.has(Capability::Agents, Kind::Field, &m.name));
    /// The page uses the capability's word for something else.
    homonym: -16 if context.homonym == Some(capability);
}}

signals! { NAME: Name<'_> = |&Name { member, group, capability, known, .. }| {
    /// It is not written as a key is.
    not_a_key: -30 if !is_key(member, group);
    /// It is the key by which another file lists these.
    own_kind: -20 if capability != Capability::Agents && member.name == capability.as_str();
    /// A frontmatter sample has it only under another key.
    nested_key: -6 if !matches!(group.shape, Shape::Keys(_)) && is_nested(known, member);
    /// It is a key of a settings sample, far from any frontmatter.
    key_of_another_file: -6 if !group.context.nearby.has(Cue::Frontmatter) && is_elsewhere(known, member) && !matches!(group.shape, Shape::Keys(_));
}}

/// Whether most keys are known fields, and not just the two that every such file has.
fn shows_file_of(candidate @ &Candidate { group, known, shared, .. }: &Candidate<'_>) -> bool {
    let is_telling = |m: &Member| known.has(&m.name) && !Word::SkillField.is_in(&m.name);
    shared > 1 && group.any(is_telling) && candidate.is_mostly_known()
}

fn has_name_and_description(group: &Group) -> bool {
    group.count(|member| !member.is_compound() && Word::SkillField.is_in(&member.name)) > 1
}

fn is_nested(known: &Known<'_>, member: &Member) -> bool {
    !known.has(&member.name)
        && known.is_sampled(&member.name, |syntax, nested| syntax == Syntax::Frontmatter && nested)
}

fn is_elsewhere(known: &Known<'_>, member: &Member) -> bool {
    !known.has(&member.name) && known.is_sampled(&member.name, |syntax, _| DATA.contains(&syntax))
}

/// Whether a member is written as a top-level key is.
fn is_key(member: &Member, group: &Group) -> bool {
    let lower = member.name.starts_with(|c: char| c.is_ascii_lowercase());
    let is_literal = member.name.parse::<bool>().is_ok() || member.name == "null";
    let spelled = !matches!(Spelling::of(&member.name), Spelling::Dotted | Spelling::Upper);
    let capital_key = member.coded && matches!(group.shape, Shape::Keys(_));
    spelled && !is_literal && (lower || capital_key)
}

/// Whether a field is required is only believed of a group that is about the file.
fn describe(&Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    let of_the_file = group.lead.any(&[Cue::Field, Cue::Frontmatter])
        || group.context.nearby.has(Cue::Frontmatter) && !group.lead.has(Cue::Demands)
        || group.file_of.is_some()
        || group.members.len() > 1;
    let required = &mut fact.attributes.required;
    *required = match group.shape {
        Shape::Run => required.filter(|_| of_the_file),
        // What is required under a condition is not one of the optional rest.
        _ => required.or_else(|| {
            group.need_of_the_rest().filter(|&need| need || !member.cues.has(Cue::Required))
        }),
    };
}

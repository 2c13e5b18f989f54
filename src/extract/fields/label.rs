//! What a group's header, heading and lead-in say of its members as fields.

use crate::extract::groups::{Group, Member, Shape, Spelling, is_compound};
use crate::extract::sample::Syntax;
use crate::language::{Cue, Cues};

/// Whether a header, a heading or a lead-in says that the members are frontmatter fields.
pub fn is_labelled(group: &Group) -> bool {
    let (label, lead, heading) = (group.label, group.lead, group.setting.heading);
    let other = lead.any(&[Cue::Value, Cue::Payload]) && !lead.has(Cue::Field);
    let announced = lead.has(Cue::Frontmatter) || heading.has(Cue::Frontmatter) && !other;
    let labelled = match group.shape {
        Shape::Table => {
            label.has(Cue::Frontmatter)
                || announced && label.any(&[Cue::Field, Cue::Name, Cue::Config])
        }
        Shape::List => {
            announced && (lead.has(Cue::Field) || group.announced || heading.has(Cue::Frontmatter))
        }
        Shape::Headings => announced,
        Shape::Run => {
            let keys =
                label.has(Cue::Field) || group.members.iter().all(|m| m.cues.has(Cue::Field));
            let in_frontmatter = group.members.iter().any(|m| m.cues.has(Cue::Frontmatter));
            let demanded = group.file_of.is_some()
                && lead.has(Cue::Demands)
                && group.members.iter().all(|m| m.attributes.required == Some(true));
            label.has(Cue::Frontmatter)
                || demanded && label == Cues::default() && group.members.len() > 1
                || keys && in_frontmatter && !label.has(Cue::Value) && !lead.has(Cue::Payload)
        }
        Shape::Keys(_) | Shape::Values => false,
    };
    labelled && group.share(|member| is_key(member, group)) > 0.5
}

/// Whether the members are called fields, of whatever.
pub fn is_called_fields(group: &Group) -> bool {
    let announced =
        group.shape != Shape::Table && (group.lead | group.setting.heading).has(Cue::Field);
    group.label.has(Cue::Field) || announced && group.share(|member| member.coded) > 0.5
}

/// Whether it is the top level of a sample of a capability's YAML or TOML file.
pub fn is_whole_file(group: &Group) -> bool {
    matches!(group.shape, Shape::Keys(Syntax::Yaml | Syntax::Toml))
        && group.under.is_empty()
        && group.file_of.is_some()
}

/// Whether a member is written as a top-level key is.
pub fn is_key(member: &Member, group: &Group) -> bool {
    let lower = member.name.starts_with(|c: char| c.is_ascii_lowercase());
    let literal = ["true", "false", "null"].contains(&member.name.as_str());
    let shown = member.coded || lower && (is_compound(&member.name) || group.shape != Shape::Run);
    let spelled = !matches!(Spelling::of(&member.name), Spelling::Dotted | Spelling::Upper);
    shown && spelled && !literal && (lower || matches!(group.shape, Shape::Keys(_) | Shape::Table))
}

/// Whether the members of a listing that say nothing themselves are required.
pub fn need_of_the_rest(group: &Group) -> Option<bool> {
    let mut needs = group.members.iter().filter_map(|member| member.attributes.required).peekable();
    if !group.shape.is_listing() {
        return None;
    }
    if needs.peek().is_some() {
        // A listing that marks its required members leaves the others optional.
        return needs.any(|required| required).then_some(false);
    }
    // "Required fields:" speaks for each member, unless it also speaks of optional ones.
    let speaks = |cues: &Cues| cues.any(&[Cue::Required, Cue::Optional]);
    let cues = [group.label, group.lead, group.setting.heading].into_iter().find(speaks)?;
    let plain = cues.has(Cue::Required) != cues.has(Cue::Optional)
        && (!cues.has(Cue::Demands) || cues.has(Cue::Field) || group.announced);
    plain.then(|| cues.has(Cue::Required))
}

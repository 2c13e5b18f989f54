//! The built-in tools that a subagent can allow or deny.

use super::groups::{Group, Shape};
use super::rulings::Rulings;
use crate::fact::{Capability, Kind};
use crate::language::Cue;

pub fn rule(groups: &[&Group], rulings: &mut Rulings) {
    for group in
        groups.iter().filter(|g| g.setting.topic == Some(Capability::Agents) && !g.setting.sdk)
    {
        let announced = group.setting.heading.has(Cue::Tool) && group.lead.has(Cue::Tool);
        let labelled = match group.shape {
            Shape::Table => group.label.has(Cue::Tool) || announced && group.label.has(Cue::Name),
            Shape::List | Shape::Headings => announced,
            _ => false,
        };
        let other = group.label.any(&[Cue::Field, Cue::Value])
            || group.lead.any(&[Cue::Not, Cue::NotBefore, Cue::NotAfter]);
        let fields =
            group.share(|member| rulings.has(Capability::Agents, Kind::Field, &member.name));
        if labelled && !other && fields < 0.5 && group.share(|member| member.coded) > 0.5 {
            for member in group.members.iter().filter(|member| member.coded) {
                group.take(
                    member,
                    (Capability::Agents, Kind::AgentTool),
                    "listed as a subagent's tools",
                    rulings,
                );
            }
        }
    }
}

//! The built-in tools that a subagent can allow or deny.

use super::{Candidate, Name, Rules};
use crate::extract::groups::{Group, Shape};
use crate::extract::signal::signals;
use crate::extract::topic::{Authority, PageRole};
use crate::extract::words::Word;
use crate::fact::Kind;
use crate::language::{Cue, Cues};

pub const RULES: Rules = Rules {
    kind: Kind::AgentTool,
    considers: |group, agents| {
        group.context.topic == Some(agents)
            && (group.is_listing()
                || group.shape == Shape::Run
                    && (group.label | group.context.heading).has(Cue::Tool))
            && group.context.role == PageRole::Manual
    },
    group: GROUP,
    name: NAME,
    ..Rules::BASE
};

signals! { GROUP: Candidate<'_> = |&Candidate { group: group @ Group { shape, label, lead, context, .. }, capability, kind, earlier, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// The column's header says tools.
    header_says_tools: 10 if label.has(Cue::Tool) && group.is_listing();
    /// A sentence calls many of them tools, or stands under a heading that does, and not as examples.
    named_in_a_sentence: 10 if *shape == Shape::Run && (label.has(Cue::Tool) || *lead == Cues::default()) && group.members.len() > 3 && !lead.has(Cue::Example) && !Word::Withheld.is_in(&group.members[0].evidence.quote);
    /// The heading and the lead-in both say tools.
    announced_as_tools: 10 if group.is_listing() && context.heading.has(Cue::Tool) && lead.has(Cue::Tool) && (*shape != Shape::Table || label.has(Cue::Name));
    /// They are listed right under a heading that says agent tools.
    headed_by_noun: 10 if context.heading_kinds.has(kind) && *shape == Shape::List && !lead.any(&[Cue::Tool, Cue::Field, Cue::Value]);
    /// The page is on one subject among subagents, whose own tools they may be.
    on_one_subject: -3 if context.authority(capability) != Authority::OwnPage;
    /// They are labelled as fields or values.
    labelled_otherwise: -20 if label.any(&[Cue::Field, Cue::Value]);
    /// The lead-in says what a subagent does not get.
    withheld: -20 if lead.any(&[Cue::Not, Cue::NotBefore, Cue::NotAfter]) || group.lead_words.has(Word::Withheld) && !label.has(Cue::Tool) || group.is_exception();
    /// Most of them are a subagent's fields.
    fields: -20 if group.most(|member| earlier.has(capability, Kind::Field, &member.name));
}}

signals! { NAME: Name<'_> = |&Name { member, .. }| {
    /// It is not in code font.
    not_code: -20 if !member.coded;
}}

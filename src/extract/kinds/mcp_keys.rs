//! The keys of one MCP server's entry.

use super::hook_keys::{has_key, is_key};
use super::{Candidate, Name, Rules, key_scope};
use crate::extract::contract::{Sign, meaning, signs};
use crate::extract::groups::{Group, LIST, Shape};
use crate::extract::sample::Syntax;
use crate::extract::signal::signals;
use crate::extract::topic::{Authority, PageRole};
use crate::fact::{Capability, Fact, Kind, Status};
use crate::language::{Cue, Stance};

pub const RULES: Rules = Rules {
    kind: Kind::McpKey,
    among: |survey| &survey.contract.keys,
    considers: |group, mcp| {
        group.context.role != PageRole::Aside
            && (group.context.concerns(mcp) || group.parents.iter().any(|p| is_mcp(p)))
    },
    group: GROUP,
    name: NAME,
    describe,
    ..Rules::BASE
};

signals! { GROUP: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, around, context, .. }, capability, known, shared, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// A sample has them in one entry of its servers.
    in_an_entry: 10 if depth(group) == Some(1);
    /// One of them is a command or an address.
    starts_a_server: 5 if *shape != Shape::Run && has_key(group, &[Sign::Runs, Sign::Connects]);
    /// Another holds that command's arguments or that address's headers.
    and_its_arguments: 5 if matches!(shape, Shape::Keys(_)) && starts(group) && has_key(group, &[Sign::WithAStart]) && context.concerns(capability);
    /// A sentence has a command or an address with its arguments or headers.
    started_in_a_sentence: 10 if *shape == Shape::Run && starts(group) && has_key(group, &[Sign::WithAStart]) && context.topic == Some(capability) && context.authority(capability) <= Authority::LikelyPage;
    /// They are listed as fields or options.
    listed_as_keys: 3 if group.is_listing() && (*label | group.lead | context.heading).any(&[Cue::Field, Cue::Config, Cue::Required, Cue::Optional]);
    /// They are listed as those of a server's entry.
    of_an_entry: 3 if group.is_listing() && around.has(Sign::ServerEntry);
    /// Most of them are known keys.
    among_known: 7 if *shape != Shape::Run && candidate.is_mostly_known();
    /// A sentence calls them fields or keys.
    called_keys: 4 if *shape == Shape::Run && label.has(Cue::Field) && !label.has(Cue::Value);
    /// That sentence has them beside known keys, or in a server's entry.
    said_of_an_entry: 6 if *shape == Shape::Run && (shared > 1 && candidate.is_mostly_known() || label.has(Cue::Field) && group.any(|m| signs(&m.evidence.quote).has(Sign::ServerEntry)));
    /// Each of them holds further keys, as the names of servers do.
    names_of_servers: -6 if group.parents.first().is_some_and(|parent| parent == LIST) && group.all(|m| m.value == "{");
    /// Some of them are known keys.
    beside_known: 5 if group.is_listing() && shared > 1 && !candidate.is_mostly_known();
    /// They stand inside one of an entry's keys, or above the entries.
    at_another_level: -20 if depth(group).is_some_and(|depth| depth != 1) || group.any(|m| meaning(&m.name).has(Sign::Servers));
    /// They stand under a key that holds no servers, and is not the name of one.
    under_another_key: -6 if depth(group).is_none() && group.parents.len() > if starts(group) && has_key(group, &[Sign::WithAStart]) { 1 + usize::from(context.topic == Some(capability)) } else { 0 };
    /// They start no server, in what may be the settings of MCP as a whole.
    general_settings: -12 if depth(group) == Some(1) && group.parents[1] == capability.as_str() && !starts(group);
    /// They are labelled as values, tools or variables.
    labelled_otherwise: -12 if group.is_listing() && label.any(&[Cue::Value, Cue::Tool, Cue::Payload, Cue::Type]) && !label.has(Cue::Field);
    /// They are new names on a page about something else, in no entry and no listing.
    new_in_passing: -10 if shared < group.members.len() && known.first.is_some() && context.authority(capability) == Authority::OtherPage && !group.is_listing() && depth(group).is_none();
    /// The sample is a program.
    in_program: -12 if around.in_program;
}}

signals! { NAME: Name<'_> = |&Name { member, group, known, .. }| {
    /// It is not written as a key is.
    not_a_key: -40 if !is_key(member, group) && !known.has(&member.name);
    /// It is new, in a sample that keeps its servers in another key than most do, as another product's does.
    under_a_rare_key: -24, Asks if !known.has(&member.name) && starts(group) && group.parents.get(1).is_some_and(|key| known.is_rare_holder(key, |it| meaning(it).has(Sign::Servers) && !group.parents.iter().any(|own| own == it)));
}}

/// A sample of settings also shows the keys that the servers stand in, above each one's name.
fn describe(name @ &Name { member, group, .. }: &Name<'_>, fact: &mut Fact) {
    key_scope::describe_option(name, fact);
    // A legacy transport shares its keys with the others.
    if group.around.has(Sign::Transport)
        && (fact.status, member.stance) == (Status::Deprecated, Stance::Asserts)
    {
        fact.status = Status::Current;
    }
    let mut above = group.parents.iter().skip(1).filter(|&key| key != LIST);
    // Further out, a key can be a name that the sample made up.
    let (inner, outer) = (above.next(), above.next().filter(|key| is_mcp(key)));
    let above: Vec<_> = outer.into_iter().chain(inner).map(String::as_str).collect();
    let is_settings = matches!(group.shape, Shape::Keys(own) if own != Syntax::Frontmatter);
    fact.attributes.within = (is_settings && !above.is_empty()).then(|| above.join("."));
}

/// Whether it has a command or an address, and not only a transport.
fn starts(group: &Group) -> bool {
    let mut meanings = group.members.iter().map(|member| meaning(&member.name));
    meanings.any(|own| own.any(&[Sign::Runs, Sign::Connects]) && !own.has(Sign::TypeKey))
}

fn is_mcp(key: &str) -> bool {
    key.starts_with(Capability::Mcp.as_str()) && meaning(key).has(Sign::Servers)
}

/// How far below the key that holds all servers a group stands: an entry is at 1.
fn depth(group: &Group) -> Option<usize> {
    let depth = group.parents.iter().position(|parent| meaning(parent).has(Sign::Servers))?;
    // The settings of MCP as a whole can keep their servers in a list of any name.
    let is_listed =
        depth == 2 && group.parents[0] == LIST && group.parents[2] == Capability::Mcp.as_str();
    Some(if is_listed && has_key(group, &[Sign::Runs, Sign::Connects]) { 1 } else { depth })
}

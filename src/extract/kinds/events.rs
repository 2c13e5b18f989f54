//! Hook events.

use super::{Candidate, Name, Rules};
use crate::extract::groups::{Group, LIST, Member, Shape, Spelling, Tie, parts};
use crate::extract::signal::signals;
use crate::extract::topic::PageRole;
use crate::extract::words::Word;
use crate::fact::{Capability, Kind};
use crate::language::endings::is_past;
use crate::language::lexicon::name_parts;
use crate::language::{Cue, Cues, Vocabulary};

pub const RULES: Rules = Rules {
    kind: Kind::HookEvent,
    considers: |group, _| is_on_topic(group) || names_moments(group),
    group: GROUP,
    name: NAME,
    key: |name| name.replace(['_', '-'], "").to_lowercase(),
    ..Rules::BASE
};

signals! { GROUP: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, lead, context, .. }, known, shared, .. }| {
    /// Most groups are something else.
    presumption: -8 if true;
    /// The column's header says events.
    header_says_events: 11 if is_on_topic(group) && *shape == Shape::Table && is_plainly(*label, &[Cue::Event]);
    /// The column's header says hooks.
    header_says_hooks: 8 if *shape == Shape::Table && is_plainly(*label, &[Cue::Hooks]) && !label.any(&[Cue::Event, Cue::HookType]);
    /// The heading says events.
    heading_says_events: 8 if is_on_topic(group) && group.is_listing() && (is_plainly(context.heading, &[Cue::Event, Cue::HookType]) || context.last_noun.has(Cue::Event));
    /// The lead-in says events.
    lead_says_events: 8 if is_on_topic(group) && group.is_listing() && group.tie > Tie::Loose && is_plainly(*lead | *label, &[Cue::Event, Cue::HookType]) && !label.has(Cue::Event);
    /// The sentence calls them events.
    called_events: 8 if *shape == Shape::Run && is_plainly(*label, &[Cue::Event]);
    /// The sentence calls them hooks, or says that they fire.
    called_hooks: 6 if *shape == Shape::Run && is_plainly(*label, &[Cue::Hooks, Cue::Emits]) && !label.has(Cue::Event) && (is_on_hooks(group) || group.members.len() > 1);
    /// A sentence names several under a heading that says events, and nothing lists any.
    run_under_events: 6 if *shape == Shape::Run && group.members.len() > 2 && *label == Cues::default() && context.last_noun.has(Cue::Event) && known.listed.is_none();
    /// A sample has them as the keys of its hooks, each with entries.
    keys_of_hooks: 9 if are_keys_of_hooks(group);
    /// A sample subscribes to them, or gives them as an event's name.
    subscribed: 7 if *shape == Shape::Values;
    /// Most names are of several words.
    compound_names: 3 if group.most(|m| m.is_compound() && Spelling::of(&m.name) != Spelling::Upper);
    /// Most names speak of a point in time.
    names_of_moments: 3 if group.most(is_moment);
    /// Several are names of points in time, in the docs on hooks.
    several_moments: 3 if context.concerns(Capability::Hooks) && group.members.len() > 1 && group.count(|m| m.is_compound() && is_moment(m)) > 1;
    /// Most descriptions say when it fires.
    says_when: 4 if group.most(says_when);
    /// Most of them are known events.
    among_known: 7 if candidate.is_mostly_known();
    /// Some of them are known events.
    beside_known: 3 if shared > 0 && !candidate.is_mostly_known() && group.is_listing();
    /// They are listed in the docs on hooks, and spelled like the known events.
    spelled_like_known: 4, Asks if group.is_listing() && shared == 0 && known.listed.is_some() && context.concerns(Capability::Hooks) && group.members.len() > 1 && group.all(|m| m.is_compound() && known.fits(&m.name));
    /// It is a single name.
    alone: -1 if group.members.len() == 1;
    /// They have types, as fields do.
    typed: -8 if *shape != Shape::Table && group.most(|m| m.attributes.value_type.is_some());
    /// They are labelled as fields, values or tools.
    labelled_otherwise: -6 if label.any(&OTHER) || label.any(&[Cue::Config, Cue::Tool, Cue::Type]) && !label.any(&[Cue::Event, Cue::Hooks]);
    /// The lead-in speaks of fields, values or tools.
    lead_says_otherwise: -3 if group.is_listing() && group.tie > Tie::Loose && lead.any(&OTHER) && !label.has(Cue::Event);
    /// That lead-in comes after the list of events, which has none of them.
    after_the_list: -6 if group.is_listing() && group.tie > Tie::Loose && lead.any(&OTHER) && !label.has(Cue::Event) && shared == 0 && known.listed.is_some();
    /// The heading speaks of fields, values or examples.
    heading_says_otherwise: -4 if context.heading.any(&OTHER) && !context.last_noun.has(Cue::Event) || *shape == Shape::Headings && context.heading.has(Cue::Example);
    /// They are keys of a sample, and the list of events has none of them.
    unlisted_keys: -4 if matches!(shape, Shape::Keys(_)) && shared == 0 && known.listed.is_some();
    /// The section compares with another product, or lists what is not supported.
    compared: -8 if (group.is_exception() || context.title.has(Cue::Compare)) && known.listed.is_some();
    /// The heading says that they are built in, as ready-made hooks are.
    ready_made: -12 if context.heading.has(Cue::BuiltIn) && !label.has(Cue::Event);
    /// It is in the docs on plugins, which speak of hooks or events.
    in_plugin_api: 2 if is_in_plugin_api(group);
    /// Nothing around it speaks of hooks.
    off_topic: -5 if !is_on_topic(group);
    /// They are called events, of whatever.
    events_of_something: 3 if !is_on_topic(group) && is_plainly(*label | context.heading, &[Cue::Event]);
    /// They are in an aside, or the hooks have events of their own.
    other_events: -14 if !is_on_topic(group) && (known.first.is_some() || context.role == PageRole::Aside);
}}

signals! { NAME: Name<'_> = |&Name { member, group, known, .. }| {
    /// It is only a word that starts a line.
    not_a_name: -20 if !member.is_name() && !says_when(member) && !known.is_sampled(&member.name, |_, nested| nested) && (group.shape == Shape::Headings || !group.most(Member::is_compound));
    /// It is a new plain word in a sentence or a sample.
    word_in_passing: -6 if !member.is_compound() && !group.is_listing() && known.listed.is_some() && !known.has(&member.name);
    /// It is not spelled like the known events, nor one of a family of its own.
    spelled_otherwise: -6 if !known.fits(&member.name) && !known.has(&member.name) && !is_family(group, member);
    /// It is a field or a setting beside the events.
    field_beside_events: -12 if group.label.has(Cue::Field) && !says_when(member) || !member.value.is_empty() && group.is_listing() || matches!(group.shape, Shape::Keys(_)) && !has_handler(member);
    /// It stands for any event's name.
    placeholder: -30 if Word::StandIn.fills(&parts(&member.name));
}}

/// Labels that say that the members are something of an event's, and no events.
const OTHER: [Cue; 4] = [Cue::Field, Cue::Payload, Cue::Matcher, Cue::Value];

fn is_plainly(cues: Cues, nouns: &[Cue]) -> bool {
    cues.any(nouns) && !cues.any(&OTHER)
}

fn is_on_hooks(group: &Group) -> bool {
    group.context.concerns(Capability::Hooks) || (group.label | group.lead).has(Cue::Hooks)
}

fn is_in_plugin_api(Group { context, .. }: &Group) -> bool {
    let on_plugins = [context.page_topic, context.topic].contains(&Some(Capability::Extensions));
    let of_events = context.heading.has(Cue::Event) && context.role == PageRole::Manual;
    on_plugins
        && (context.page.has(Cue::Hooks) && context.page_topic == Some(Capability::Extensions)
            || of_events)
}

fn is_on_topic(group: &Group) -> bool {
    is_on_hooks(group) || is_in_plugin_api(group)
}

/// A vendor can have a noun of its own for hooks.
fn names_moments(group: &Group) -> bool {
    group.is_listing()
        && group.most(is_moment)
        && group.count(|m| m.is_compound() && is_moment(m)) > 1
}

fn are_keys_of_hooks(group: &Group) -> bool {
    let last_word = group
        .parents
        .first()
        .and_then(|parent| name_parts(parent).last())
        .filter(|_| group.parents[0] != LIST);
    last_word.is_some_and(|word| word.eq_ignore_ascii_case(Capability::Hooks.as_str()))
        && group.most(has_handler)
}

/// Whether a sample gives a key entries, or gives a point in time a script.
fn has_handler(member: &Member) -> bool {
    member.holds_more() || is_moment(member) && member.value.contains(['/', '.', ':'])
}

/// A product can have two families of events, each listed with a spelling of its own.
fn is_family(group: &Group, member: &Member) -> bool {
    let spelling = Spelling::of(&member.name);
    group.is_listing()
        && group.members.len() > 1
        && member.is_compound()
        && group.most(|m| Spelling::of(&m.name) == spelling)
}

fn is_moment(member: &Member) -> bool {
    let parts = parts(&member.name);
    parts.contains(' ') && is_past(&parts) || Vocabulary::english().classes(&parts).has(Cue::Moment)
}

fn says_when(member: &Member) -> bool {
    member.cues.has(Cue::Fires)
        || member.coded && member.cues.has(Cue::Before)
        || member.summary.as_ref().is_some_and(|text| Word::Later.starts(text))
}

//! The keys of a hook's entry, of what it receives and of what it may return.

use super::{Candidate, Name, Rules, key_scope};
use crate::extract::contract::{Sign, meaning, signs};
use crate::extract::groups::{Group, LIST, Shape, parts};
use crate::extract::signal::signals;
use crate::extract::statements::Statements;
use crate::fact::{Capability, Kind};
use crate::language::Cue;

pub const OPTIONS: Rules = Rules {
    kind: Kind::HookOption,
    among: |survey| &survey.contract.keys,
    considers: |group, hooks| group.context.concerns(hooks) || is_under_hooks(group),
    group: ENTRY,
    name: KEY,
    describe: key_scope::describe_option,
    ..Rules::BASE
};

pub const INPUT: Rules = Rules {
    kind: Kind::HookInput,
    considers: |group, hooks| group.context.concerns(hooks) && group.parents.is_empty(),
    group: MESSAGE,
    describe: key_scope::describe_message,
    ..OPTIONS
};

pub const OUTPUT: Rules = Rules {
    kind: Kind::HookOutput,
    considers: |group, hooks| {
        let wraps = |parent: &String| signs(&parts(parent)).has(Sign::Output);
        group.context.concerns(hooks) && group.parents.last().is_none_or(wraps)
    },
    ..INPUT
};

signals! { ENTRY: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, around, .. }, shared, earlier, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// A sample has them in an entry of its hooks.
    in_an_entry: 11 if is_entry(group, earlier);
    /// They are listed, and one of them is a command or a matcher.
    with_a_command: 5 if group.is_listing() && group.members.len() > 1 && has_key(group, &[Sign::Runs, Sign::Matches]);
    /// They are listed as the fields or options of an entry.
    listed_as_options: 5 if group.is_listing() && around.side() == Some(Kind::HookOption) && (*label | group.lead | group.context.heading).has(Cue::Field);
    /// Most of them are known options.
    among_known: 10 if group.is_listing() && candidate.is_mostly_known();
    /// A sentence calls them fields, beside known options.
    called_fields: 10 if *shape == Shape::Run && label.has(Cue::Field) && shared > 1 && candidate.is_mostly_known() && !matches!(around.side(), Some(Kind::HookInput | Kind::HookOutput));
    /// Nothing calls them fields or options.
    unlabelled: -5 if group.is_listing() && !(*label | group.lead | group.context.heading).any(&[Cue::Field, Cue::Config]);
    /// They stand in one event's section, where its input is described.
    under_an_event: -6 if group.is_listing() && event_above(group, earlier).is_some();
    /// Some of them are known options.
    beside_known: 5 if group.is_listing() && shared > 1 && !candidate.is_mostly_known();
    /// The words around them speak of input or output.
    of_a_message: -14 if group.is_listing() && [around.side(), around.sides[2]].iter().any(|side| matches!(side, Some(Kind::HookInput | Kind::HookOutput)));
    /// They are not labelled as fields, and the list has one name.
    alone: -6 if group.members.len() == 1 && group.is_listing() && !label.has(Cue::Field);
    /// They are labelled as values, events or tools.
    labelled_otherwise: -14 if group.is_listing() && label.any(&[Cue::Value, Cue::Event, Cue::Tool, Cue::Type, Cue::Matcher]) && !label.has(Cue::Field);
    /// They stand inside another key.
    nested: -14 if group.is_listing() && !group.parents.is_empty() && !is_under_hooks(group);
    /// The sample is a program.
    in_program: -12 if around.in_program;
}}

signals! { MESSAGE: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, around, .. }, kind, known, shared, earlier, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// The nearest words say that a hook receives them, or returns them.
    said_to_be: 10 if *shape != Shape::Run && around.sides[..3].iter().flatten().next() == Some(&kind);
    /// The sentence says that a hook receives them, or returns them.
    sentence_says: 5 if *shape == Shape::Run && around.side() == Some(kind) && around.is_close;
    /// They are called fields there, or look like keys more than like values.
    like_keys: 5 if *shape == Shape::Run && (kind == Kind::HookInput || !group.lead.has(Cue::Example)) && around.side() == Some(kind) && around.is_close && (label.has(Cue::Field) || shared > 0 || kind == Kind::HookInput || group.members.len() > 1 && group.most(|m| m.is_compound()));
    /// Only a heading further up says so.
    under_such_a_heading: 4 if *shape != Shape::Run && around.sides[..3] == [None; 3] && around.sides[3] == Some(kind);
    /// That heading has them sorted by event.
    sorted_by_event: 6 if group.is_listing() && around.sides[..3] == [None; 3] && around.sides[3] == Some(kind) && (group.context.heading.has(Cue::Event) || event_above(group, earlier) == Some(0));
    /// They are the fields in one event's section, and nothing calls them output.
    fields_of_an_event: 10 if kind == Kind::HookInput && group.is_listing() && around.sides == [None; 4] && event_above(group, earlier) == Some(0) && (label.has(Cue::Field) || group.most(|m| m.attributes.value_type.is_some()));
    /// They stand under a name within an event's section, as one tool's arguments do.
    in_a_subsection: -10 if kind == Kind::HookInput && around.sides[..3] == [None; 3]  && event_above(group, earlier).is_some_and(|at| at > 0);
    /// One of them is a key that only the other direction has.
    other_direction: -12 if around.sides[0] != Some(kind) && if kind == Kind::HookInput { gives_verdict(group) && !has_key(group, &[Sign::SessionKey]) } else { has_key(group, &[Sign::SessionKey]) || names_event(group) && !gives_verdict(group) && group.parents.is_empty() };
    /// The nearest words speak of another part of the contract.
    said_otherwise: -8 if around.sides[..3].iter().flatten().next().is_some_and(|&side| side != kind && side != Kind::HookOption);
    /// One of them names the event or the session, as a hook's input does.
    names_the_event: 10 if kind == Kind::HookInput && *shape != Shape::Run && group.members.len() > 1 && (names_event(group) || has_key(group, &[Sign::SessionKey])) && !has_key(group, &[Sign::Runs]) && !gives_verdict(group);
    /// One of them is a verdict, or they stand in the key that holds the output.
    gives_a_verdict: 10 if kind == Kind::HookOutput && (*shape != Shape::Run && gives_verdict(group) && !has_key(group, &[Sign::SessionKey]) || !group.parents.is_empty());
    /// They stand inside a returned key that holds the user's own data, and no verdict.
    inside_data: -30 if group.parents.len() > 1 && !meaning(&group.parents[0]).has(Sign::VerdictKey);
    /// Most of them are known as such.
    among_known: 7 if *shape != Shape::Run && candidate.is_mostly_known();
    /// They are a sample, or listed as fields, in agreement with known keys.
    keys_like_known: 3 if shared > 0 && (matches!(shape, Shape::Keys(_)) || label.has(Cue::Field));
    /// They are a part of one known key.
    part_of_known: -12 if kind == Kind::HookInput && group.is_listing() && !around.own.has(Sign::Input) && !group.most(|m| known.is_sampled(&m.name, |_, nested| !nested)) && around.names.iter().any(|name| known.is_sampled(name, |_, nested| !nested) && !group.any(|m| m.name == *name));
    /// They are a part of a key that a hook returns, and named by their last segment.
    part_of_output: 10 if kind == Kind::HookOutput && group.is_listing() && (*label | group.lead).has(Cue::Field) && around.sides[1] == Some(kind) && 2 * shared < group.members.len() && group.under.iter().any(|name| known.has(name));
    /// They are labelled as values, events or tools.
    labelled_otherwise: -14 if !matches!(shape, Shape::Keys(_)) && label.any(&[Cue::Value, Cue::Event, Cue::Tool, Cue::Matcher, Cue::Type]) && !label.any(&[Cue::Field, Cue::Payload]);
    /// They are variables of the environment.
    variables: -14 if (around.own | around.heading).has(Sign::Environment) && !matches!(shape, Shape::Keys(_));
    /// They are the hooks' settings.
    settings: -20 if group.any(|m| m.name == Capability::Hooks.as_str()) || group.members.len() > 1 && group.all(|m| earlier.has(Capability::Hooks, Kind::HookOption, &m.name));
    /// The sample is a program, or the page's hooks are functions.
    in_program: -20 if around.in_program && group.parents.is_empty() || !around.of_processes;
    /// The hook's own section speaks of the other direction.
    heading_says_otherwise: -8 if kind == Kind::HookOutput && group.parents.is_empty() && !gives_verdict(group) && around.sides[2] == Some(Kind::HookInput);
}}

signals! { KEY: Name<'_> = |&Name { member, group, known, earlier, .. }| {
    /// It is a verdict, or in quotation marks as a value is, and no sample has it as a key.
    like_a_value: -20 if (meaning(&member.name).has(Sign::Verdict) || member.evidence.quote.contains(&format!("\"{}\"", member.name))) && !known.is_sampled(&member.name, |_, _| true);
    /// It is not written as a key is.
    not_a_key: -40 if !member.is_name() && !group.label.has(Cue::Field) || !member.name.starts_with(char::is_lowercase) || member.name.contains(':') || meaning(&member.name).has(Sign::NoValue);
    /// It is an event, or a stream of the process.
    event_or_stream: -40 if earlier.has(Capability::Hooks, Kind::HookEvent, &member.name) && (member.is_compound() || member.value.starts_with('[')) || !matches!(group.shape, Shape::Keys(_)) && meaning(&member.name).has(Sign::Process);
}}

pub fn has_key(group: &Group, signs: &[Sign]) -> bool {
    group.any(|member| meaning(&member.name).any(signs))
}

/// How many other names a group stands under, before an event's.
fn event_above(group: &Group, earlier: &Statements<'_>) -> Option<usize> {
    group.under.iter().position(|name| earlier.has(Capability::Hooks, Kind::HookEvent, name))
}

fn names_event(group: &Group) -> bool {
    has_key(group, &[Sign::EventKey])
}

fn gives_verdict(group: &Group) -> bool {
    has_key(group, &[Sign::VerdictKey])
}

fn is_under_hooks(group: &Group) -> bool {
    group.parents.iter().any(|parent| parent == Capability::Hooks.as_str())
}

/// Whether an object stands right under an event, or is one of the `hooks`.
fn is_entry(group: &Group, earlier: &Statements<'_>) -> bool {
    let mut parents = group.parents.iter().filter(|&parent| parent != LIST);
    let Some(parent) = parents.next().filter(|_| !group.is_listing()) else { return false };
    let is_hooks = |name: &String| name == Capability::Hooks.as_str();
    let runs = || has_key(group, &[Sign::Runs, Sign::Matches]);
    earlier.has(Capability::Hooks, Kind::HookEvent, parent)
        || is_hooks(parent)
            && (group.parents[0] == LIST || runs())
            && !group.most(|m| m.value.starts_with('{'))
        || parents.next().is_some_and(is_hooks) && runs()
        || group.parents[0] == LIST
            && is_under_hooks(group)
            && has_key(group, &[Sign::Runs, Sign::TypeKey])
}

//! The keys of a hook's entry, of what it receives and of what it may return.

use super::{Candidate, Name, Rules, key_scope};
use crate::extract::contract::{Sign, is_wrapper, meaning};
use crate::extract::groups::{Group, LIST, Member, Shape, Spelling, Tie, is_compound};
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
        group.context.concerns(hooks) && (group.parents.is_empty() || is_wrapped(group))
    },
    ..INPUT
};

/// What a group that holds no keys can be labelled as.
const OTHER_LABELS: [Cue; 6] =
    [Cue::Value, Cue::Event, Cue::Tool, Cue::Matcher, Cue::Type, Cue::HookType];

signals! { ENTRY: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, around, .. }, kind, shared, earlier, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// A sample has them in an entry of its hooks.
    in_an_entry: 13 if is_entry(group, earlier);
    /// They are listed, and one of them is a command or a matcher.
    with_a_command: 5 if group.is_listing() && group.members.len() > 1 && has_key(group, &[Sign::Runs, Sign::Matches]);
    /// They are listed as the fields of an entry, or beside known options.
    listed_as_options: 5 if group.is_listing() && (are_keys(group) && (around.side() == Some(kind) || shared > 1) || around.side() == Some(kind) && shared > 0);
    /// Their heading calls them a hook's options.
    headed_as_options: 5 if group.is_listing() && label.has(Cue::Field) && shared > 0 && around.sides[2] == Some(kind) && group.context.heading.has(Cue::Hooks);
    /// They are listed by type of entry, and one of them is a command.
    by_type_of_entry: 5 if *shape == Shape::Table && label.has(Cue::Field) && shared > 0 && has_key(group, &[Sign::Runs]) && group.context.heading.has(Cue::HookType);
    /// Most of them are known options.
    among_known: 10 if candidate.is_mostly_known() && (group.is_listing() || *shape == Shape::Run && label.has(Cue::Field) && shared > 1);
    /// A sentence calls them fields, and several are known options.
    called_options: 10 if *shape == Shape::Run && label.has(Cue::Field) && shared > 1 && !candidate.is_mostly_known();
    /// They are listed as the types of an entry.
    types_of_entry: -20 if group.is_listing() && !(*label | group.lead).has(Cue::Field) && !has_key(group, &[Sign::TypeKey]) && group.under.iter().any(|name| meaning(name).has(Sign::TypeKey));
    /// The words around them speak of input or output.
    of_a_message: -14 if !matches!(shape, Shape::Keys(_)) && [around.side(), around.sides[2]].iter().flatten().any(|&side| side != kind);
    /// They are labelled as values, events or tools, or stand inside another key.
    no_options: -14 if group.is_listing() && (label.any(&OTHER_LABELS) && !label.has(Cue::Field) || !group.parents.is_empty() && !is_under_hooks(group));
    /// The sample is a program.
    in_program: -14 if around.in_program;
}}

signals! { MESSAGE: Candidate<'_> = |candidate @ &Candidate { group: group @ Group { shape, label, around, .. }, kind, known, shared, earlier, .. }| {
    /// Most groups are something else.
    presumption: -7 if true;
    /// The nearest words say that a hook receives them, or returns them.
    said_to_be: 10 if *shape != Shape::Run && around.near_side() == Some(kind);
    /// Only a heading further up says so, and they are set out as keys.
    under_such_a_heading: 10 if around.near_side().is_none() && around.side() == Some(kind) && are_keys(group);
    /// A sentence says so, and they are called fields or look like keys.
    sentence_says: 10 if *shape == Shape::Run && around.side() == Some(kind) && are_named_keys(candidate);
    /// They are the keys in one event's section, and nothing calls them output.
    keys_of_an_event: 10 if kind == Kind::HookInput && around.side().is_none() && event_above(group, earlier) == Some(0) && group.tie != Tie::OneName && are_keys(group) && (group.is_listing() || group.lead.has(Cue::Field));
    /// A sentence in one event's section calls them fields, and nothing calls them output.
    fields_of_an_event: 10 if kind == Kind::HookInput && around.is_close && label.has(Cue::Field) && around.near_side().is_none() && around.side() != Some(Kind::HookOutput) && event_above(group, earlier) == Some(0);
    /// A sentence has them with a key that most vendors' hooks receive, or return.
    beside_a_shared_key: 10 if *shape == Shape::Run && !group.is_exception() && !group.lead.any(&[Cue::Not, Cue::NotBefore]) && has_shared_keys(group, kind);
    /// They fill a cell under "Fields" in an event's row.
    keys_in_its_row: 10 if kind == Kind::HookInput && around.is_close && around.near_side().is_none() && group.paragraph.has(Cue::Field) && earlier.has(Capability::Hooks, Kind::HookEvent, &around.words);
    /// One of them names the event or the session, as a hook's input does.
    names_the_event: 10 if kind == Kind::HookInput && *shape != Shape::Run && group.members.len() > 1 && side_by_keys(group) == Some(kind) && !has_key(group, &[Sign::Runs]);
    /// One of them is a verdict, or they stand in the key that holds the output.
    gives_a_verdict: 10 if kind == Kind::HookOutput && (*shape != Shape::Run && side_by_keys(group) == Some(kind) || !group.parents.is_empty());
    /// It is a sample's only key, holds others, and is named for the output.
    wraps_the_output: 10 if kind == Kind::HookOutput && matches!(&group.members[..], [key] if key.value == "{" && is_wrapper(&key.name));
    /// Their section is on hooks that a model answers, whose reply is no script's.
    reply_of_a_model: -14 if kind == Kind::HookOutput && group.context.headings.has(Cue::RunByModel);
    /// Most of them are known as such.
    among_known: 10 if are_keys(group) && candidate.is_mostly_known();
    /// Their keys, or the nearest words, are those of another part of the contract.
    other_part: -12 if around.sides[0] != Some(kind) && group.parents.is_empty() && side_by_keys(group).or(around.near_side()).is_some_and(|side| side != kind);
    /// They give no verdict, under a heading on input.
    headed_as_input: -20 if kind == Kind::HookOutput && around.sides[2] == Some(Kind::HookInput) && side_by_keys(group) != Some(kind) && group.parents.is_empty();
    /// No words call the sample input, and it names a session but no event, unlike the others.
    unlike_the_others: -24 if matches!(shape, Shape::Keys(_)) && around.near_side().is_none() && has_key(group, &[Sign::SessionKey]) && !has_key(group, &[Sign::EventKey]) && !candidate.is_mostly_known() && known.first.is_some();
    /// They stand under a name within an event's section, as one tool's arguments do.
    in_a_subsection: -14 if kind == Kind::HookInput && group.is_listing() && around.sides[2].is_none() && event_above(group, earlier) > Some(0);
    /// Their lead-in names a key of the samples, whose parts they are.
    parts_of_a_key: -14 if kind == Kind::HookInput && group.is_listing() && is_about_one_key(candidate);
    /// It is the only key of a sample, and holds others, as one that wraps the output does.
    only_wraps: -10 if kind == Kind::HookInput && matches!(&group.members[..], [key] if key.value == "{");
    /// They are parts of a key that a hook returns, and named by their last segment.
    part_of_output: 10 if kind == Kind::HookOutput && group.is_listing() && around.side() == Some(kind) && 2 * shared < group.members.len() && group.under.iter().any(|name| known.has(name)) && (*label | group.lead).has(Cue::Field);
    /// They stand inside a returned key that holds the user's own data, and no verdict.
    inside_data: -30 if group.parents.len() > 1 && !meaning(&group.parents[0]).has(Sign::VerdictKey);
    /// They are labelled as values, events, tools or variables of the environment.
    labelled_otherwise: -14 if !matches!(shape, Shape::Keys(_)) && (label.any(&OTHER_LABELS) && !label.any(&[Cue::Field, Cue::Payload]) || (around.own | around.heading).has(Sign::Environment) && !(around.is_close && around.own.has(Sign::Json)));
    /// They are the hooks' settings.
    settings: -30 if group.any(|m| m.name == Capability::Hooks.as_str()) || group.members.len() > 1 && group.all(|m| earlier.has(Capability::Hooks, Kind::HookOption, &m.name));
    /// The sample is a program, or the page's hooks are functions.
    in_program: -30 if around.in_program && group.parents.is_empty() || !around.of_processes;
}}

signals! { KEY: Name<'_> = |&Name { member, group, known, earlier, .. }| {
    /// It is a verdict, or in quotation marks as a value is, and no sample has it as a key.
    like_a_value: -30 if (meaning(&member.name).has(Sign::Verdict) || member.evidence.quote.contains(&format!("\"{}\"", member.name)) && !meaning(&member.name).any(&[Sign::VerdictKey, Sign::RewriteKey])) && !known.is_sampled(&member.name, |_, _| true);
    /// It is not written as a key is.
    not_a_key: -40 if !is_key(member, group);
    /// It is an event.
    event: -40 if earlier.has(Capability::Hooks, Kind::HookEvent, &member.name) && (member.is_compound() && !has_key(group, &[Sign::SessionKey]) || member.value.starts_with('['));
    /// It is a stream of the process.
    stream: -40 if !matches!(group.shape, Shape::Keys(_)) && meaning(&member.name).has(Sign::Process);
}}

/// A key starts in lower case, unless a sample gives it a plain value.
pub fn is_key(member: &Member, group: &Group) -> bool {
    let is_shown = matches!(group.shape, Shape::Keys(_)) && !member.holds_more();
    let is_spelled = match Spelling::of(&member.name) {
        Spelling::Pascal => is_shown,
        Spelling::Upper | Spelling::Dotted => false,
        _ => member.name.starts_with(char::is_lowercase),
    };
    let is_named = member.is_name() || group.label.has(Cue::Field);
    is_spelled && is_named && !meaning(&member.name).has(Sign::NoValue)
}

pub fn has_key(group: &Group, signs: &[Sign]) -> bool {
    group.any(|member| meaning(&member.name).any(signs))
}

/// Prose names a tool's result or the working folder for many reasons, so input needs two.
fn has_shared_keys(group: &Group, kind: Kind) -> bool {
    let count = |signs| group.count(|key| key.is_compound() && meaning(&key.name).any(signs));
    match kind {
        Kind::HookInput => count(&[Sign::SessionKey, Sign::ToolKey]) > 1,
        _ => group.members[0].is_compound() && count(&[Sign::VerdictKey, Sign::RewriteKey]) > 0,
    }
}

/// How many other names a group stands under, before an event's.
fn event_above(group: &Group, earlier: &Statements<'_>) -> Option<usize> {
    group.under.iter().position(|name| earlier.has(Capability::Hooks, Kind::HookEvent, name))
}

/// Whether a group is a sample's keys, or a listing that is labelled as fields or gives types.
fn are_keys(group: &Group) -> bool {
    let labels = group.label | group.lead | group.context.heading;
    let are_typed = || group.most(|member| member.attributes.value_type.is_some());
    matches!(group.shape, Shape::Keys(_))
        || group.is_listing() && (labels.has(Cue::Field) || are_typed())
}

/// Whether a sentence calls its terms fields, or has them right after "receives" or "returns" and
/// they do not look like values.
fn are_named_keys(&Candidate { group, kind, shared, .. }: &Candidate<'_>) -> bool {
    let several = group.members.len() > 1;
    let is_example = kind == Kind::HookOutput && group.lead.has(Cue::Example);
    let like_keys = match kind {
        Kind::HookInput => several || !group.around.own.has(Sign::Process),
        _ => several && group.most(Member::is_compound) && !is_example,
    };
    let is_called_so = group.label.has(Cue::Field);
    is_called_so && several && 4 * shared >= 3 * group.members.len()
        || group.around.is_close && (shared > 0 || like_keys || is_called_so && !is_example)
}

/// Whether a listing's lead-in names a key that samples have at their top, unlike its members.
fn is_about_one_key(&Candidate { group, known, .. }: &Candidate<'_>) -> bool {
    let is_top = |name: &str| known.is_sampled(name, |_, nested| !nested);
    let is_other = |name: &String| is_top(name) && !group.any(|member| member.name == *name);
    !group.most(|member| is_top(&member.name)) && group.around.lead_names.iter().any(is_other)
}

/// The part of the contract that keys which most vendors share tell.
fn side_by_keys(group: &Group) -> Option<Kind> {
    let sides = [
        (Sign::SessionKey, Kind::HookInput),
        (Sign::VerdictKey, Kind::HookOutput),
        (Sign::EventKey, Kind::HookInput),
    ];
    sides.into_iter().find(|&(sign, _)| has_key(group, &[sign])).map(|(_, kind)| kind)
}

/// Whether keys stand in one that wraps the output: by its name, or as the docs show it in output
/// with a verdict inside, or list its keys one by one.
fn is_wrapped(group: &Group) -> bool {
    let has_verdict = meaning(&group.parents[0]).has(Sign::VerdictKey)
        || has_key(group, &[Sign::VerdictKey, Sign::EventKey]);
    let side = group.around.side();
    group.parents.last().is_some_and(|key| is_wrapper(key))
        || (side == Some(Kind::HookOutput)
            || group.around.in_script && group.around.sides[0] != Some(Kind::HookInput))
            && !is_under_hooks(group)
            && (has_verdict || group.is_listing())
}

fn is_under_hooks(group: &Group) -> bool {
    group.parents.iter().any(|parent| parent == Capability::Hooks.as_str())
}

/// Whether an object stands right under an event, or is one of the `hooks`.
fn is_entry(group: &Group, earlier: &Statements<'_>) -> bool {
    let parents: Vec<_> =
        group.parents.iter().map(String::as_str).filter(|&it| it != LIST).collect();
    let (hooks, runs) = (Capability::Hooks.as_str(), has_key(group, &[Sign::Runs, Sign::Matches]));
    match parents[..] {
        _ if group.is_listing() => false,
        [event, ..] if earlier.has(Capability::Hooks, Kind::HookEvent, event) => true,
        [own, ..] if own == hooks => {
            (group.parents[0] == LIST || runs) && !group.most(|m| m.value == "{")
        }
        [name, above, ..] if above == hooks => runs || is_compound(name),
        _ => is_under_hooks(group) && has_key(group, &[Sign::Runs, Sign::TypeKey]),
    }
}

//! The rules on keys: the fields of a command, rule, skill or subagent, and its tools.

use super::conventions::{BODY_FIELDS, HOOKS, SERVER_TOOL_START, SKILL_FILE, TOOLS_ENDING};
use super::inspection::{Inspection, citing, error_if};
use super::parse::{DataNode, NodeContent};
use super::{hooks, servers};
use crate::fact::{Capability, Kind};
use crate::finding::{Finding, Rule};
use crate::model::nearest::nearest;
use crate::model::place;

const TOOLS: (Capability, Kind) = (Capability::Agents, Kind::AgentTool);

/// Tests a file's frontmatter, or with no `body`, the whole of it.
pub(super) fn of_member(
    inspection: &mut Inspection<'_>,
    capability: Capability,
    tree: &DataNode,
    body: Option<usize>,
) {
    // A list declares several at once, in a form that the fields do not describe.
    if matches!(tree.content, NodeContent::List(_)) {
        return;
    }
    inspection.keys((capability, Kind::Field), tree.entries(), BODY_FIELDS);
    required(inspection, capability, tree, body);
    let fields = inspection.documented.list(capability, Kind::Field);
    let is_read = |name: &str| fields.get(name).is_some();
    if body.is_none() || is_read(HOOKS) {
        hooks::check(inspection, tree, false);
    }
    if body.is_none() {
        servers::check(inspection, tree);
    }
    for (key, value) in tree.entries().iter().filter(|_| capability == Capability::Agents) {
        if key.text().is_some_and(|own| own.to_lowercase().ends_with(TOOLS_ENDING) && is_read(own))
        {
            tools(inspection, key, value);
        }
    }
}

fn required(
    inspection: &mut Inspection<'_>,
    capability: Capability,
    tree: &DataNode,
    body: Option<usize>,
) {
    let Inspection { file, documented, .. } = *inspection;
    let fields = documented.list(capability, Kind::Field);
    // A README, or a file in a subfolder, that has no field at all is kept there for people.
    let name = place::leaf(&file.name);
    let is_note = name != SKILL_FILE && (place::is_capital_markdown(name) || file.is_nested);
    let is_note = is_note && !tree.has_any(&fields.names());
    for fact in fields.in_force().filter(|fact| fact.attributes.required == Some(true)) {
        let given = tree.entry(&fact.name);
        let is_given =
            given.is_some_and(|own| own.1.text().is_none_or(|own| !own.trim().is_empty()));
        if is_given || body.is_some() && BODY_FIELDS.contains(&&*fact.name) {
            continue;
        }
        let sure = documented.always_requires(fact) && !is_note;
        let state = if given.is_some() { "empty" } else { "missing" };
        let message = format!("the required field `{}` is {state}", fact.name);
        let keys = tree.entries().iter().filter_map(|(key, _)| key.text());
        let unknown: Vec<_> = keys.filter(|key| fields.get(key).is_none()).collect();
        let help = match (nearest(&fact.name, unknown.iter().copied()), body) {
            (Some(slip), _) => format!("rename `{slip}` to `{}`", fact.name),
            (None, Some(0)) => "start the file with frontmatter between two `---` lines".into(),
            (None, _) => format!("give `{}` a value", fact.name),
        };
        let finding = Finding::new(error_if(sure), Rule::MissingField, message).with_help(help);
        inspection.report_at(given.map_or(0, |(key, _)| key.bytes.start), citing(fact, finding));
    }
}

/// Tests the built-in tools in a list, or in a string with commas or spaces.
fn tools(inspection: &mut Inspection<'_>, key: &DataNode, value: &DataNode) {
    let known = inspection.documented.list(TOOLS.0, TOOLS.1);
    for item in value.items() {
        for name in tool_names(item.text().unwrap_or_default()) {
            // Where the list is open, only another spelling of a listed name is worth a word.
            let is_listed = known.in_force().any(|own| own.name.eq_ignore_ascii_case(name));
            if known.closed || is_listed || known.get(name).is_some() {
                let spot = inspection.spot_in(key, item, name);
                inspection.look_up(TOOLS, &spot, Rule::UnknownTool, inspection.file.is_own);
            }
        }
    }
}

/// The plain names in `Read, Bash(git diff:*) mcp__db__query`: not patterns, nor a server's tools.
fn tool_names(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let parts = list.split(move |c: char| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && (c == ',' || c.is_whitespace())
    });
    parts.filter_map(|part| part.split('(').next()).filter(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && !name.contains("__")
            && !name.to_lowercase().starts_with(SERVER_TOOL_START)
    })
}

//! The slash command and the skill, and where an agent reads them from.

use std::cmp::Reverse;

use crate::check::arguments::placeholder;
use crate::check::places::endings;
use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::model::file_name::is_portable;

const PROCEDURE: &str = include_str!("procedure.md");
const COMMAND: &str = "platspec-scan";
const ARGUMENT: &str = "platform";
const DESCRIPTION: &str = "Check a PLATFORM_SPEC.md against the coding agent's current docs, and \
    mend what is false. Use when asked to scan, renew or verify a platform's spec.";

/// The slash command, as one agent wants it.
pub(super) struct SlashCommand {
    pub file: String,
    pub text: String,
    /// What a user types to run it.
    pub typed: String,
}

/// The command in a folder whose files have this ending, with the fields and the placeholder that
/// an edition documents.
pub(super) fn command(folder: &str, ending: &str, edition: &Edition) -> SlashCommand {
    let placeholder = placeholder(edition, ARGUMENT);
    let given =
        placeholder.iter().map(|(own, _)| format!("\nThe platform that the user gave: {own}\n"));
    let body: String = std::iter::once(PROCEDURE.to_owned()).chain(given).collect();

    let fields =
        || edition.in_force(Kind::Field).filter(|own| own.capability == Capability::Commands);
    let field = |name: &str| fields().find(|own| own.name == name);
    let is_named = field("name").is_some_and(|own| own.attributes.required == Some(true));
    let is_described = field("description").is_some() || fields().next().is_none();
    let keys = [("name", COMMAND, is_named), ("description", DESCRIPTION, is_described)];
    let separator = if ending == "toml" { " =" } else { ":" };
    let keys: String = (keys.iter().filter(|own| own.2))
        .map(|(key, value, _)| format!("{key}{separator} \"{value}\"\n"))
        .collect();
    let text = match ending {
        "toml" => format!("{keys}prompt = '''\n{body}'''\n"),
        _ if keys.is_empty() => body,
        _ => format!("---\n{keys}---\n\n{body}"),
    };
    let typed = match placeholder {
        Some((_, true)) => format!("/{COMMAND} {ARGUMENT}=NAME"),
        _ => format!("/{COMMAND} NAME"),
    };
    SlashCommand { file: format!("{folder}/{COMMAND}.{ending}"), text, typed }
}

/// The ending for a command in a folder; none if it holds only scripts or data.
pub(super) fn ending(folder: &Fact) -> Option<&str> {
    let endings = endings(folder);
    let is_usable =
        |own: &&str| is_safe(own) && (["md", "toml"].contains(own) || own.ends_with(".md"));
    if endings.is_empty() { Some("md") } else { endings.into_iter().find(is_usable) }
}

/// The skill's file in a folder of skills, and its text.
pub(super) fn skill(folder: &str) -> (String, String) {
    let text = format!("---\nname: platspec\ndescription: {DESCRIPTION}\n---\n\n{PROCEDURE}");
    (format!("{folder}/platspec/SKILL.md"), text)
}

/// The project folder that an agent documents for a capability. Of several, its own: the one named
/// after it, or else under the folder that most of its paths share.
pub(super) fn folder<'a>(
    edition: &'a Edition,
    platform: &str,
    capability: Capability,
) -> Option<&'a Fact> {
    let top = |fact: &'a Fact| fact.name.split('/').next().unwrap_or_default();
    let in_project =
        || edition.in_force(Kind::Path).filter(|fact| fact.scope == Some(Scope::Project));
    let folders = in_project().filter(|fact| {
        fact.capability == capability
            && fact.status == Status::Current
            && is_folder(fact)
            && (capability != Capability::Commands || ending(fact).is_some())
    });
    folders.min_by_key(|&fact| {
        let neighbours = in_project().filter(|&other| top(other) == top(fact)).count();
        (top(fact).strip_prefix('.') != Some(platform), Reverse(neighbours), fact.name.len())
    })
}

/// A path comes from a vendor's page, so it must not lead out of the project or into git's files.
fn is_folder(fact: &Fact) -> bool {
    let last = fact.name.rsplit('/').next().unwrap_or_default();
    let has_ending = last.trim_start_matches('.').contains('.');
    (fact.layout.is_some() || !has_ending) && fact.name.split('/').all(is_safe)
}

fn is_safe(segment: &str) -> bool {
    let name = segment.to_ascii_lowercase();
    name != ".git" && is_portable(name.strip_prefix('.').unwrap_or(&name))
}

//! The slash command and the skill, and where an agent reads them from.

use std::cmp::Reverse;

use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::model::file_name::is_portable;

const PROCEDURE: &str = include_str!("procedure.md");
const DESCRIPTION: &str = "Check a PLATFORM_SPEC.md against the coding agent's current docs, and \
    mend what is false. Use when asked to scan, renew or verify a platform's spec.";

/// The command's file in a folder whose files look like `layout`, and its text.
pub(super) fn command(folder: &str, layout: Option<&str>) -> (String, String) {
    let ending = layout.and_then(|layout| layout.rsplit_once(['*', '>'])).map(|(_, ending)| ending);
    let is_usable = |ending: &&str| {
        ending.starts_with('.')
            && is_safe(ending)
            && (*ending == ".toml" || ending.ends_with(".md"))
    };
    let ending = ending.filter(is_usable).unwrap_or(".md");
    let text = match ending {
        ".toml" => format!("description = \"{DESCRIPTION}\"\nprompt = '''\n{PROCEDURE}'''\n"),
        _ => format!("---\ndescription: {DESCRIPTION}\n---\n\n{PROCEDURE}"),
    };
    (format!("{folder}/platspec-scan{ending}"), text)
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
        fact.capability == capability && fact.status == Status::Current && is_folder(fact)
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

//! Files and folders that are one slip away from a documented place, such as `.tool/command`.

use std::collections::BTreeSet;

use super::ShippedFolder;
use super::documented::Documented;
use super::inspection::citing;
use super::places::{entries, is_own, whole};
use crate::fact::{Capability, Fact, Kind, Status};
use crate::finding::Severity::Warning;
use crate::finding::{Finding, Rule};
use crate::model::place;

/// A warning for each, with its path and the place that is meant. `paths` are the documented ones,
/// from the folder.
pub(super) fn misses<'a>(
    folder: &ShippedFolder,
    paths: &[(&str, &Fact)],
    documented: &Documented<'a>,
) -> Vec<(Finding, String, &'a Fact)> {
    let Documented { platform, edition, .. } = *documented;
    // Folders of hooks and extensions hold scripts, which can lie anywhere.
    let targets: Vec<_> = (edition.in_force(Kind::Path))
        .filter(|fact| fact.status == Status::Current && is_own(edition, platform, &fact.name))
        .filter(|fact| documented.is_sure(fact))
        .filter(|fact| {
            fact.layout.is_none()
                || !matches!(fact.capability, Capability::Hooks | Capability::Extensions)
        })
        .collect();
    let own = paths.iter().filter(|(_, fact)| is_own(edition, platform, &fact.name));
    let parents: BTreeSet<_> = own.filter_map(|(path, _)| Some(path.rsplit_once('/')?.0)).collect();
    let mut findings = Vec::new();
    for parent in parents.into_iter().chain([""]) {
        for (name, _) in entries(&folder.path.join(parent)).unwrap_or_default() {
            let path = format!("{parent}/{name}");
            let path = path.trim_start_matches('/');
            if paths.iter().any(|(own, _)| {
                *own == path || place::is_under(own, path) || place::is_under(path, own)
            }) {
                continue;
            }
            let is_meant = |fact: &&&Fact| match parent {
                "" => fact.name.eq_ignore_ascii_case(&name),
                _ => is_slip(&name, place::leaf(&fact.name)),
            };
            let is_elsewhere = |fact: &&&Fact| place::scope(&fact.name) != Some(folder.scope);
            let Some(meant) = targets.iter().filter(is_meant).min_by_key(is_elsewhere) else {
                continue;
            };
            let message = format!("the docs do not say that {platform} reads `{path}`");
            let finding = Finding::new(Warning, Rule::UnreadFile, message)
                .at(whole(&folder.name_of(path)))
                .with_help(format!("did you mean `{}`?", meant.name));
            findings.push((citing(meant, finding), path.to_owned(), *meant));
        }
    }
    findings
}

/// Whether two names differ by no more than letter case and one character.
fn is_slip(name: &str, right: &str) -> bool {
    strsim::damerau_levenshtein(&name.to_lowercase(), &right.to_lowercase()) <= 1
}

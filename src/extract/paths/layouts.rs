//! What a capability's folders hold, as a pattern such as `*.md` or `<name>/SKILL.md`.

use std::collections::BTreeMap;

use super::{PathMention, PathReading, Readings, Relation, capability_of_file, direct};
use crate::fact::Capability;
use crate::language::{Cue, Vocabulary, place};

/// For each capability, the pattern that the docs show most often.
pub(super) fn patterns(
    readings: &Readings<'_>,
    mentions: &[&PathMention],
    vocabulary: &Vocabulary,
) -> BTreeMap<Capability, String> {
    let mut counts = BTreeMap::<(Capability, String), usize>::new();
    for ((capability, path), readings) in
        readings.iter().filter(|((own, _), _)| *own != Capability::Extensions)
    {
        for PathMention { place, near, .. } in
            readings.iter().filter(|r| r.score.is_taken()).map(|r| r.mention)
        {
            let inside = format!(
                "{}/{}",
                place.path.strip_prefix(path.as_str()).unwrap_or_default(),
                place.rest
            );
            let in_words = near.has(Cue::Markdown)
                && inside.trim_matches('/').is_empty()
                && place::extension(path).is_none();
            if let Some(pattern) = pattern(if in_words { "*.md" } else { &inside }) {
                *counts.entry((*capability, pattern)).or_default() += 1;
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|((_, pattern), count)| (pattern.ends_with(".md"), *count));
    // An ending such as `.prompt.md` is the most exact thing that the docs can say.
    let endings = mentions.iter().map(|mention| &mention.place.path);
    let endings = endings
        .filter(|path| path.starts_with('.') && !path.contains('/') && path.ends_with(".md"));
    let endings = endings
        .filter_map(|ending| Some((capability_of_file(ending, vocabulary)?, format!("*{ending}"))));
    counts.into_iter().map(|(key, _)| key).chain(endings).collect()
}

/// A folder's own glob, or else its capability's pattern, or `/` for just a folder. A file has none.
pub(super) fn layout(
    path: &str,
    readings: &[PathReading<'_>],
    usual: Option<&String>,
) -> Option<String> {
    let shown =
        readings.iter().any(|r| r.relation == Relation::Inside || !r.mention.place.rest.is_empty());
    let is_folder =
        place::extension(path).is_none() && (shown || !place::leaf(path).starts_with('.'));
    let own =
        direct(readings).map(|mention| &mention.place.rest).find(|rest| rest.starts_with("*."));
    is_folder.then(|| own.or(usual).map_or("/", String::as_str).to_owned())
}

/// The pattern that a file inside a folder is an example of: `*.md`, or `<name>/SKILL.md`.
fn pattern(inside: &str) -> Option<String> {
    match inside.split('/').filter(|segment| !segment.is_empty()).collect::<Vec<_>>()[..] {
        [file] | ["**", file] if file.starts_with("*.") => Some(file.to_owned()),
        [file] => Some(format!("*.{}", place::extension(file)?)),
        [_, file] if place::is_capital_markdown(file) => Some(format!("<name>/{file}")),
        _ => None,
    }
}

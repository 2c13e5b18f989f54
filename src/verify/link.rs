//! Finds the links that a document cites, and words the warning for a dead or moved one.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::finding::{Finding, Rule, Severity};
use crate::model::link::LinkFate;

/// The bytes of each http(s) URL in a text. One with a placeholder in it cites nothing.
pub(super) fn links(text: &str) -> Vec<Range<usize>> {
    let mut links: Vec<Range<usize>> = Vec::new();
    let mut next = 0;
    for start in memchr::memmem::find_iter(text.as_bytes(), "http") {
        let rest = &text[start..];
        if start < next || !rest.starts_with("http://") && !rest.starts_with("https://") {
            continue;
        }
        let mut depth = 0usize;
        let end = rest.find(|c: char| {
            depth += usize::from(c == '(');
            let closes = c == ')' && depth.checked_sub(1).map(|less| depth = less).is_none();
            closes || c.is_whitespace() || "<>\"`|]“”‘’—".contains(c)
        });
        let end = end.unwrap_or(rest.len());
        next = start + end;
        let url = rest[..end].trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '_', '\'']);
        let stand_in = url.contains(['{', '$', '*', '…'])
            || url.ends_with('/') && rest[end..].starts_with('<') && !rest[end..].starts_with("</");
        if !stand_in && url::Url::parse(url).is_ok() {
            links.push(start..start + url.len());
        }
    }
    links
}

/// The warnings for a text's links, but for those that `waive` lets stand.
pub(super) fn warnings(
    text: &str,
    fates: &BTreeMap<String, LinkFate>,
    mut waive: impl FnMut(&Range<usize>) -> bool,
) -> Vec<(Range<usize>, Finding)> {
    let warn = |link: Range<usize>| {
        let url = &text[link.clone()];
        let fate = fates.get(url);
        // A link that was not looked at this time may be what a waiver is for.
        if fate == Some(&LinkFate::Alive) || waive(&link) {
            return None;
        }
        Some((link, warning(url, fate?)?))
    };
    links(text).into_iter().filter_map(warn).collect()
}

fn warning(url: &str, fate: &LinkFate) -> Option<Finding> {
    let (rule, message, help) = match fate {
        LinkFate::Alive => return None,
        LinkFate::Moved(to) => {
            (Rule::MovedLink, format!("{url} has moved"), format!("link to {to}"))
        }
        LinkFate::Dead => (
            Rule::DeadLink,
            format!("{url} is gone"),
            "link to the page that took its place, or remove the link".into(),
        ),
    };
    Some(Finding::new(Severity::Warning, rule, message).with_help(help))
}

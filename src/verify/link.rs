//! Words the warning for a cited link that is dead or moved.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::finding::{Finding, Rule, Severity};
use crate::model::link::LinkFate;
use crate::page::cited_urls;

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
    cited_urls(text).into_iter().filter_map(warn).collect()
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

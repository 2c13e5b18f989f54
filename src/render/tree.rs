//! Draws the documented paths as folder trees, one for each scope.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::escape;
use super::view::{layout, scope};
use super::wording::SpecWording;
use crate::edition::Edition;
use crate::fact::{Fact, Kind, Scope, Status};

/// The rest of a deeper path is drawn as one name.
const MAX_DEPTH: usize = 12;
/// A longer name does not push the other remarks further right.
const MAX_WIDTH: usize = 48;

#[derive(Default)]
struct PathNode<'a> {
    children: BTreeMap<&'a str, PathNode<'a>>,
    facts: Vec<&'a Fact>,
    remarks: Vec<String>,
}

/// The trees as plain text; empty if no path is documented.
pub(super) fn draw(edition: &Edition, wording: &SpecWording<'_>) -> String {
    let mut roots: BTreeMap<Scope, PathNode<'_>> = BTreeMap::new();
    for fact in edition.in_force(Kind::Path) {
        let path = fact.name.trim_start_matches("~/").trim_start_matches('/');
        let root = roots.entry(scope(fact)).or_default();
        let segments = path.splitn(MAX_DEPTH, '/');
        let node = segments.fold(root, |node, name| node.children.entry(name).or_default());
        node.facts.push(fact);
        node.remarks.push(remark(fact, edition, wording));
    }

    let mut rows = Vec::new();
    for (scope, root) in &roots {
        let name = match scope {
            Scope::Project => "project root",
            Scope::User => "~ (home folder)",
            Scope::System => "system-wide",
        };
        rows.push((name.to_owned(), String::new()));
        root.add_rows("", *scope == Scope::System, &mut rows);
        rows.push(Default::default());
    }
    let widths = rows.iter().map(|(name, _)| name.width());
    let column = widths.filter(|&width| width <= MAX_WIDTH).max().unwrap_or(0);
    let line = |(name, remark): &(String, String)| match remark.as_str() {
        "" => format!("{name}\n"),
        _ => format!("{name}{}  ← {remark}\n", " ".repeat(column.saturating_sub(name.width()))),
    };
    rows.iter().map(line).collect()
}

impl PathNode<'_> {
    fn add_rows(&self, indent: &str, is_absolute: bool, rows: &mut Vec<(String, String)>) {
        let mut children: Vec<_> = self.children.iter().collect();
        children.sort_by_key(|(_, node)| node.is_folder());
        for (index, &(name, mut node)) in children.iter().enumerate() {
            let mut name = (*name).to_owned();
            if is_absolute && !name.contains([':', '%', '$']) {
                name.insert(0, '/');
            }
            // A folder that only leads to one place shares that place's line.
            while let (true, 1, Some((next, child))) =
                (node.facts.is_empty(), node.children.len(), node.children.first_key_value())
            {
                name = format!("{name}/{next}");
                node = child;
            }
            if node.is_folder() {
                let layout = node.facts.iter().find_map(|fact| layout(fact));
                let layout = layout.filter(|_| node.children.is_empty()).unwrap_or_default();
                name = format!("{name}/{}", layout.trim_start_matches('/'));
            }
            let is_last = index + 1 == children.len();
            let (branch, stem) =
                if is_last { ("└── ", "    ") } else { ("├── ", "│   ") };
            rows.push((
                format!("{indent}{branch}{}", escape::visible(&name)),
                node.remarks.join("; "),
            ));
            node.add_rows(&format!("{indent}{stem}"), false, rows);
        }
    }

    fn is_folder(&self) -> bool {
        !self.children.is_empty() || self.facts.iter().any(|fact| layout(fact).is_some())
    }
}

/// What a path is for, and what limits that.
fn remark(path: &Fact, edition: &Edition, wording: &SpecWording<'_>) -> String {
    let marks = [
        (path.status == Status::Deprecated, "legacy"),
        (path.by_maintainer, "added by the maintainer"),
        (path.unconfirmed, "unconfirmed"),
        (!path.unconfirmed && !edition.is_sure(path), "in doubt"),
    ];
    let mut details = wording.surfaces(&path.attributes.surfaces);
    details.extend(marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned()));
    match details[..] {
        [] => path.capability.label().to_owned(),
        _ => format!("{} ({})", path.capability.label(), details.join(", ")),
    }
}

//! The role of an element, from its ARIA role, the common words of its classes, and its name.

use scraper::ElementRef;

use super::attributes::HasAttributes;
use super::furniture::LABEL_SIZE;
use super::kinds::ElementKind;
use super::measure::{HtmlElement, Measure};
use crate::page::role::{self, Element, NOTE_KINDS, Role, note_label};
use crate::page::{Style, Text, Unread, UnreadKind, unreadable};

const CALLOUTS: [&str; 9] = [
    "admonition",
    "callout",
    "alert",
    "aside",
    "notice",
    "hint",
    "admonish",
    "blockquote",
    "directive",
];

pub(super) fn of(node: &HtmlElement, measure: Measure) -> Role {
    let plain = if ElementKind::of(node.name()).is_inline() { Role::Inline } else { Role::Block };
    let role = by_aria(node).or_else(|| role::of_html(node.name(), node)).unwrap_or(plain);
    match role {
        Role::Heading { level, .. } => Role::Heading { level, anchor: anchor(node) },
        // Whatever holds the title is the page's layout, be it a table or a list.
        _ if measure.titled && node.aria() != "heading" => Role::Block,
        // Of what shows no text, only a `picture` reaches the tree, and its image must be noted.
        Role::Skip => Role::Inline,
        Role::Style(Style::Link(target)) if target.starts_with('#') && is_in_heading(node) => {
            Role::Inline
        }
        Role::Inline | Role::Block | Role::Note(_) | Role::Panel(_) => {
            by_class(node, measure, &role).unwrap_or(role)
        }
        role => role,
    }
}

fn by_aria(node: &HtmlElement) -> Option<Role> {
    let heads = || {
        node.element
            .child_elements()
            .next()
            .is_some_and(|cell| cell.value_of("role") == Some("columnheader"))
    };
    Some(match node.aria() {
        "table" | "grid" => Role::Table,
        "row" => Role::Row,
        "rowgroup" if heads() => Role::Row,
        "columnheader" => Role::Cell { header: true },
        "cell" | "gridcell" | "rowheader" => Role::Cell { header: false },
        "list" => Role::List { ordered: node.name() == "ol" },
        "listitem" => Role::item(),
        "heading" => {
            let level = node.attribute("aria-level").and_then(|level| level.parse().ok());
            Role::Heading { level: level.unwrap_or(2), anchor: None }
        }
        _ => return None,
    })
}

fn by_class(node: &HtmlElement, measure: Measure, role: &Role) -> Option<Role> {
    let short = measure.text < LABEL_SIZE && !measure.prose;
    if short
        && (node.says(&["badge", "vpbadge", "pill"])
            || node.says(&["label", "tag"]) && is_in_heading(node))
    {
        return Some(Role::Badge(String::new()));
    }
    if node.name().ends_with("file-tree") || node.says(&["filetree"]) || node.is(&["file-tree"]) {
        return Some(Role::Tree);
    }
    if *role == Role::Inline {
        return node.is(&["filepath"]).then_some(Role::Style(Style::Code));
    }
    if node.is(&["param-field"]) {
        return Some(Role::item());
    }
    let callout = node.says(&CALLOUTS) || node.is(&["custom-block-title"]);
    if callout && node.says(&["title", "heading", "header"]) {
        return Some(Role::Caption);
    }
    let declared =
        node.first_of(&["data-type", "data-callout-type", "data-callout", "data-variant"]);
    let kind = NOTE_KINDS.into_iter().find(|kind| declared.as_deref() == Some(kind));
    let is_note = callout && !node.says(&["content", "body", "icon", "text"])
        || matches!(node.aria(), "note" | "alert")
        || node.name() == "aside"
        || node.is(&NOTE_KINDS)
        || kind.is_some();
    // A wrapper of several sections can carry any class.
    (is_note && measure.headings < 2).then(|| {
        let kind = kind.or_else(|| node.word(&NOTE_KINDS)).unwrap_or_default();
        Role::Note(note_label(
            kind,
            &Text::running(&node.attribute("data-title").unwrap_or_default()).plain,
        ))
    })
}

/// What an element with no text stands for.
pub(super) fn unread(node: &HtmlElement, measure: Measure) -> Option<Unread> {
    let name = node.name();
    if (1..=unreadable::MAX_WAITING).contains(&measure.text) {
        return unreadable::stand_in(name, node);
    }
    if measure.text > 0 || measure.prose && name != "p" {
        return None;
    }
    let marked = node.element.value().attrs().any(|(name, _)| unreadable::is_script_mark(name));
    let found = match name.contains('-') {
        true => unreadable::component(name, node),
        false => unreadable::empty(name, node, marked),
    };
    // What it holds is judged by itself, unless that is a spinner.
    found.filter(|found| !measure.omits || found.kind == UnreadKind::Placeholder)
}

/// The term of a rendered parameter, whose name, type and flags each have a box of their own.
pub(super) fn parameter(node: &HtmlElement) -> Option<Text> {
    if !node.is(&["param-head"]) {
        return None;
    }
    let mut pieces = node.pieces();
    let mut term = Text::running(&pieces.next()?);
    term.mark(0, Style::Code);
    let details = pieces.collect::<Vec<_>>().join(", ").replace(":, ", ": ");
    if !details.is_empty() {
        term.push_words(&format!(" ({details})"), None);
    }
    Some(term)
}

/// The name of a variable part of a path, which only italics tell from the literal parts.
pub(super) fn placeholder(node: &HtmlElement) -> Option<String> {
    if !matches!(node.name(), "var" | "em") {
        return None;
    }
    let code = node.element.parent().and_then(ElementRef::wrap).map(HtmlElement::new)?;
    let varies = code.name() == "code" && (node.name() == "var" || code.is(&["file", "samp"]));
    let name = varies.then(|| node.pieces().collect::<Vec<_>>().join(" "))?;
    name.starts_with(char::is_alphanumeric).then_some(name)
}

fn is_in_heading(node: &HtmlElement) -> bool {
    let mut around = node.element.ancestors().take(3).filter_map(|up| up.value().as_element());
    around.any(|up| ElementKind::of(up.name()) == ElementKind::Heading)
}

/// The fragment that links to a heading: its id, its permalink's target, or its section's id.
fn anchor(heading: &HtmlElement) -> Option<String> {
    let element = heading.element;
    let inner = || element.descendent_elements().take(16);
    let beside = element
        .next_siblings()
        .take(2)
        .filter_map(ElementRef::wrap)
        .filter(|next| next.value().name() == "a");
    let targets = inner().chain(beside).filter_map(|link| link.value_of("href")?.strip_prefix('#'));
    let first = !element
        .prev_siblings()
        .take(8)
        .filter_map(ElementRef::wrap)
        .any(|before| before.has_children());
    let section = element.parent().and_then(ElementRef::wrap).filter(|parent| {
        first && (parent.value().name() == "section" || HtmlElement::new(*parent).is(&["section"]))
    });
    let ids =
        inner().chain(section).filter_map(|named| named.value_of("id").or(named.value_of("name")));
    let words = heading.pieces().next().unwrap_or_default().to_lowercase();
    let mut found = element.value_of("id").into_iter().chain(targets).chain(ids);
    let id = found.find(|id| !id.is_empty() && !is_generated(id, &words))?;
    Some(id.trim_start_matches("user-content-").to_owned())
}

/// Whether an id is a build's own, as `-a6aaa8_14` and `radix-:r1:` are, and `events_1` is not.
fn is_generated(id: &str, heading: &str) -> bool {
    let counted = id.trim_start_matches('-').split_once('_').is_some_and(|(stem, count)| {
        (4..=8).contains(&stem.len())
            && stem.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && count.parse::<u32>().is_ok()
            && !heading.contains(&stem[..4])
    });
    counted || id.starts_with([':', '«']) || id.starts_with("radix-") || id.starts_with("_R_")
}

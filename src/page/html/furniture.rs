//! Tells the site's furniture from the page: menus, footers, buttons and permalinks. A class alone
//! condemns nothing; the element must also be small, or mostly links.

use super::attributes::HasAttributes;
use super::measure::{HtmlElement, Measure};
use crate::page::role::Element;

const MENUS: [&str; 12] = [
    "nav",
    "navbar",
    "navigation",
    "sidebar",
    "menu",
    "toc",
    "breadcrumb",
    "breadcrumbs",
    "pagination",
    "pager",
    "related",
    "contents",
];
const SMALL_PRINT: [&str; 8] =
    ["footer", "feedback", "modified", "updated", "lastmod", "copyright", "cookie", "pageinfo"];
const ROLES: [&str; 8] =
    ["navigation", "banner", "contentinfo", "search", "dialog", "tooltip", "menu", "menubar"];
const STAMPS: [&str; 7] = [
    "last updated",
    "last modified",
    "edit this page",
    "was this page helpful",
    "on this page",
    "©",
    "copyright ©",
];

/// The most text that a label or a button has.
pub(super) const LABEL_SIZE: usize = 48;

/// The most text that a footer's small print has.
const SMALL_PRINT_SIZE: usize = 6 * LABEL_SIZE;

/// Whether the element is furniture. `before_title` says that it stands beside the page's title or
/// one of its wrappers, and before it.
pub(super) fn is_furniture(node: &HtmlElement, measure: Measure, before_title: bool) -> bool {
    let is_content = measure.titled
        || measure.samples > 0
        || measure.tabular && is_data(node, measure, before_title);
    let is_box = matches!(node.name(), "div" | "p" | "ul" | "ol" | "section" | "details" | "aside");
    !is_content
        && (is_so_by_tag(node, measure, before_title)
            || node.is_unseen()
            || ROLES.contains(&node.aria())
            || before_title && is_masthead(node, measure)
            || is_box && (is_sites_menu(node, measure) || is_small_print(node, measure)))
}

fn is_so_by_tag(node: &HtmlElement, measure: Measure, before_title: bool) -> bool {
    let says_little = || !measure.coded && measure.text - measure.linked < LABEL_SIZE;
    match node.name() {
        "footer" => !is_in_article(node) || says_little(),
        "header" => before_title || measure.is_menu() && !measure.prose,
        "aside" => measure.is_menu() && measure.linked > LABEL_SIZE,
        "button" => is_control(node),
        "a" => is_permalink(node, measure),
        _ => false,
    }
}

/// Whether what stands before the title is links, or a few words that are no badge or warning.
fn is_masthead(node: &HtmlElement, measure: Measure) -> bool {
    measure.is_menu()
        || measure.text < LABEL_SIZE && !node.says(&["badge", "alert", "admonition", "callout"])
}

/// Whether a box is links, and its name, its first words or its place make them the site's.
fn is_sites_menu(node: &HtmlElement, measure: Measure) -> bool {
    let id = || node.element.value_of("id").unwrap_or_default().split(['-', '_']);
    let is_named = || node.says(&MENUS) || id().any(|word| MENUS.contains(&word));
    let is_footers = || !measure.coded && is_in_footer(node);
    measure.is_menu() && (is_named() || is_stamp(node) || is_unprinted(node) || is_footers())
}

/// Whether a box is a date, a copyright line or a call for feedback.
fn is_small_print(node: &HtmlElement, measure: Measure) -> bool {
    let is_named = || node.says(&SMALL_PRINT) || node.element.value_of("id") == Some("footer");
    let may_be_stamp = || measure.text < LABEL_SIZE || is_in_footer(node);
    measure.text < SMALL_PRINT_SIZE && (is_named() || may_be_stamp() && is_stamp(node))
}

/// Whether an element that holds a table is a part of the article, whatever else it looks like.
fn is_data(node: &HtmlElement, measure: Measure, before_title: bool) -> bool {
    !before_title
        && !ROLES.contains(&node.aria())
        && (!measure.is_menu() || measure.coded || node.name() == "aside")
        && is_in_article(node)
}

/// Whether the element is inside the page's content landmark, as a site's footer is not.
fn is_in_article(node: &HtmlElement) -> bool {
    let mut around = node.element.ancestors().filter_map(|up| up.value().as_element());
    around.any(|up| matches!(up.name(), "article" | "main") || up.value_of("role") == Some("main"))
}

fn is_in_footer(node: &HtmlElement) -> bool {
    let around = node.element.ancestors().take(3).filter_map(|up| up.value().as_element());
    around.map(|up| up.name()).find(|name| *name != "div") == Some("footer")
}

/// Whether words start as a line does that every page carries, and that a build changes.
pub(super) fn opens_with_stamp(words: &str) -> bool {
    let opens = |stamp: &&str| {
        words
            .as_bytes()
            .get(..stamp.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(stamp.as_bytes()))
    };
    STAMPS.iter().any(opens)
}

/// Whether a title is only a link to a site's home.
pub(super) fn is_logo(title: &HtmlElement, measure: Measure) -> bool {
    let mut targets = title.element.child_elements().filter_map(|link| link.value_of("href"));
    measure.is_menu() && targets.any(|target| !target.contains('#') && target.ends_with(['/', '.']))
}

/// A button that does something, as opposed to one that titles a block or is a word in a sentence.
fn is_control(button: &HtmlElement) -> bool {
    let titles = button.aria() == "tab" || button.attribute("aria-expanded").is_some();
    let parent = button.element.parent().and_then(|parent| parent.value().as_element());
    let in_text = parent.is_some_and(|parent| {
        !matches!(parent.name(), "div" | "figure" | "main" | "article" | "section")
    });
    button.says(&["copy"])
        || button.attribute("aria-haspopup").is_some() && !in_text
        || !titles && !in_text
}

/// A link within the page that has a sign, or the word "permalink", in place of words.
fn is_permalink(link: &HtmlElement, measure: Measure) -> bool {
    let sign = |piece: String| {
        !piece.contains(char::is_alphanumeric) || piece.eq_ignore_ascii_case("permalink")
    };
    link.attribute("href").is_some_and(|target| target.starts_with('#'))
        && measure.text < LABEL_SIZE
        && !link.element.child_elements().any(|child| child.value().name() == "code")
        && link.pieces().all(sign)
}

/// Whether a utility class hides it on paper, where links to other pages are of no use.
fn is_unprinted(node: &HtmlElement) -> bool {
    let mut classes = node.element.value_of("class").unwrap_or_default().split_ascii_whitespace();
    classes.any(|class| class.contains("print:") && class.ends_with("hidden"))
}

fn is_stamp(node: &HtmlElement) -> bool {
    let first = node.pieces().next().unwrap_or_default();
    let in_data = || {
        node.element
            .ancestors()
            .take(2)
            .filter_map(|up| up.value().as_element())
            .any(|up| matches!(up.name(), "td" | "th" | "li"))
    };
    opens_with_stamp(&first) && !in_data()
}

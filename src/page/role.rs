//! What an element does on a page. HTML tags, JSX components and Writerside's tags share one table.

use std::borrow::Cow;

use super::group::with_title;
use super::writer::offset_in;
use super::{Style, Text};

/// The kinds of callout, as tags, classes and admonitions name them.
pub(super) const NOTE_KINDS: [&str; 14] = [
    "note",
    "tip",
    "info",
    "warning",
    "caution",
    "danger",
    "important",
    "check",
    "success",
    "error",
    "attention",
    "hint",
    "warn",
    "deprecated",
];

/// The part that an element plays.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// Adds nothing to its words.
    Inline,
    /// Sets its content apart, and no more.
    Block,
    /// Its content is not part of the page's text.
    Skip,
    Break,
    Style(Style),
    Heading {
        level: usize,
        anchor: Option<String>,
    },
    /// A titled part whose level follows from where it stands.
    Chapter {
        title: Text,
        anchor: Option<String>,
    },
    List {
        ordered: bool,
    },
    /// An item. Items outside a list form one.
    Item {
        term: Text,
        ordered: bool,
    },
    Table,
    Row,
    Cell {
        header: bool,
    },
    Note(String),
    Panel(String),
    /// A panel whose label also titles its samples.
    Tab(String),
    /// The title of the enclosing note or panel.
    Caption,
    /// A label, with the words that an attribute gives it.
    Badge(String),
    /// Nested lists that stand for folders and files.
    Tree,
}

impl Role {
    /// An item with no term of its own.
    pub(super) fn item() -> Self {
        Self::Item { term: Text::default(), ordered: false }
    }

    /// Whether it can stand inside a paragraph.
    pub(super) fn is_inline(&self) -> bool {
        matches!(self, Self::Inline | Self::Skip | Self::Break | Self::Style(_) | Self::Badge(_))
    }
}

/// An element of any markup.
pub(super) trait Element {
    /// The tag's name, as written.
    fn name(&self) -> &str;
    /// An attribute's value, with entities decoded.
    fn attribute(&self, name: &str) -> Option<Cow<'_, str>>;

    /// The first of these attributes that holds words.
    fn first_of(&self, names: &[&str]) -> Option<Cow<'_, str>> {
        names.iter().filter_map(|name| self.attribute(name)).find(|value| !value.trim().is_empty())
    }

    /// The title that an attribute gives it, placed in `source`.
    fn title(&self, source: &str) -> Text {
        let title = self.first_of(&["title", "label", "summary", "header", "name", "value"]);
        title.map_or_else(Text::default, |title| Text::ticked(&title, offset_in(source, &title)))
    }
}

/// A note's label: its kind, then its title where that says more.
pub(super) fn note_label(kind: &str, title: &str) -> String {
    with_title(&kind.trim().to_lowercase(), title.trim())
}

/// Whether a style or a class strikes the element out.
pub(super) fn is_struck(element: &impl Element) -> bool {
    let strikes = |name: &str| {
        !name.contains(':')
            && (name.ends_with("line-through")
                || ["strike", "strikethrough", "strikeout", "struck"].contains(&name))
    };
    element
        .attribute("style")
        .is_some_and(|style| style.contains("line-through") || strikes(&style))
        || element
            .first_of(&["class", "className"])
            .is_some_and(|classes| classes.split_ascii_whitespace().any(strikes))
}

/// The role of a standard HTML element.
pub(super) fn of_html(name: &str, element: &impl Element) -> Option<Role> {
    Some(match name {
        "a" => match element.attribute("href") {
            Some(target) => Role::Style(Style::Link(target.into_owned())),
            None => Role::Inline,
        },
        "code" | "tt" | "samp" => Role::Style(Style::Code),
        "b" | "strong" | "i" | "em" => Role::Style(Style::Strong),
        "s" | "del" | "strike" => Role::Style(Style::Struck),
        "span" | "kbd" | "u" | "small" | "big" | "abbr" | "mark" | "var" | "q" | "cite" | "ins"
        | "font" | "time" | "wbr" | "sub" | "sup" | "dfn" | "bdi" | "nobr" => Role::Inline,
        "br" => Role::Break,
        "img" | "svg" | "script" | "style" | "video" | "audio" | "iframe" | "picture"
        | "canvas" | "object" | "input" | "select" | "textarea" | "noscript" | "nav" => Role::Skip,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading {
            level: usize::from(name.as_bytes()[1] - b'0'),
            anchor: element.first_of(&["id"]).map(Cow::into_owned),
        },
        "ul" | "dl" => Role::List { ordered: false },
        "ol" => Role::List { ordered: true },
        "li" | "dt" => Role::item(),
        "table" => Role::Table,
        "tr" => Role::Row,
        "td" | "th" => Role::Cell { header: name == "th" },
        "blockquote" => Role::Note(String::new()),
        "details" => Role::Panel(String::new()),
        "summary" => Role::Caption,
        "p" | "div" | "dd" | "hr" | "section" | "article" | "main" | "header" | "footer"
        | "center" | "figure" | "figcaption" | "caption" | "thead" | "tbody" | "tfoot"
        | "colgroup" | "col" | "pre" => Role::Block,
        _ => return None,
    })
}

/// The role of a tag in Markdown: a component that docs generators share, or HTML.
pub(super) fn of_component(element: &impl Element, source: &str) -> Option<Role> {
    let name = element.name().rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let title = || element.title(source);
    let words = |names: &[&str]| element.first_of(names).unwrap_or_default().into_owned();
    let anchor = || element.first_of(&["id", "sectionId", "anchor"]).map(Cow::into_owned);
    if let &[b'h', level @ b'1'..=b'6'] = words(&["as"]).as_bytes() {
        return Some(Role::Heading { level: usize::from(level - b'0'), anchor: anchor() });
    }
    // A site's own component, such as `InstallTab`, is named for the one that it wraps.
    let kinds = ["Tab", "Accordion", "Card", "Callout", "Badge", "Heading"];
    let wrapped = kinds.into_iter().find(|kind| element.name().ends_with(kind));
    Some(match wrapped.map_or(name.clone(), str::to_ascii_lowercase).as_str() {
        "tab" | "tabitem" | "tabpanel" => Role::Tab(title().plain),
        "accordion" | "accordionitem" | "expandable" | "collapsible" | "collapse" | "details"
        | "card" | "update" => Role::Panel(title().plain),
        "callout" | "aside" | "admonition" | "alert" | "hint" | "banner" | "tldr" => {
            let kind = words(&["type", "variant", "intent", "kind", "style", "severity"]);
            Role::Note(note_label(&kind, &title().plain))
        }
        kind if NOTE_KINDS.contains(&kind) => Role::Note(note_label(kind, &title().plain)),
        "step" => Role::Item { term: title(), ordered: true },
        "def" => Role::Item { term: title(), ordered: false },
        "paramfield" | "responsefield" | "property" | "param" | "parameter" | "field" => {
            let name = element.first_of(&["name", "path", "body", "query", "header", "param"])?;
            Role::Item { term: parameter(&name, element, source), ordered: false }
        }
        "list" | "deflist" => Role::List { ordered: words(&["type"]) == "decimal" },
        "chapter" | "procedure" => Role::Chapter { title: title(), anchor: anchor() },
        "heading" => {
            Role::Heading { level: words(&["level"]).parse().unwrap_or(2), anchor: anchor() }
        }
        "badge" | "pill" | "tag" | "primary-label" | "secondary-label" => {
            Role::Badge(words(&["text", "label", "ref"]))
        }
        "filetree" | "tree" | "files" => Role::Tree,
        "folder" | "file" => {
            let mut term = Text::default();
            let entry = element.first_of(&["name"])?;
            term.push_words(&entry, offset_in(source, &entry));
            if name == "folder" && !entry.ends_with('/') {
                term.plain.push('/');
            }
            Role::Item { term, ordered: false }
        }
        "path" => Role::Style(Style::Code),
        "control" | "ui-path" | "emphasis" => Role::Style(Style::Strong),
        "shortcut" | "format" | "tooltip" => Role::Inline,
        "link" => return of_html("a", element),
        "icon" | "image" | "show-structure" | "link-summary" | "card-summary" | "web-summary"
        | "seealso" => Role::Skip,
        "tabs" | "steps" | "codegroup" | "cardgroup" | "accordiongroup" | "typetable"
        | "code-block" => Role::Block,
        name => return of_html(name, element),
    })
}

/// A parameter's term, as in "`name` (string, required, default: `x`)".
pub(super) fn parameter(name: &str, element: &impl Element, source: &str) -> Text {
    let mut term = Text::default();
    term.push_words(name, offset_in(source, name));
    term.mark(0, Style::Code);
    let mut separator = " (";
    let mut add = |term: &mut Text, words: &str| {
        term.plain.push_str(std::mem::replace(&mut separator, ", "));
        term.push_words(words, offset_in(source, words));
    };
    if let Some(kind) = element.first_of(&["type"]) {
        add(&mut term, &kind);
    }
    for flag in ["required", "optional", "deprecated"] {
        if element.attribute(flag).is_some_and(|value| value != "false") {
            add(&mut term, flag);
        }
    }
    if let Some(default) = element.first_of(&["default"]) {
        add(&mut term, "default: ");
        let start = term.plain.len();
        term.push_words(&default, offset_in(source, &default));
        term.mark(start, Style::Code);
    }
    if separator == ", " {
        term.plain.push(')');
    }
    term.finish()
}

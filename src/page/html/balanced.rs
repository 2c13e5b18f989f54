//! Writes a page's content as HTML again: balanced, and with only the attributes that can matter.
//! The tree that scraper builds from it is no deeper than the pass has counted.

use std::fmt::Write;

use super::content::Sink;
use super::kinds::ElementKind;
use super::tokens::StartTag;
use crate::page::{Unread, UnreadKind, unreadable};

/// The content. Where an element was left out stands a comment, with its number if it is unread.
pub(super) struct Balanced {
    pub html: String,
    unread: Vec<Unread>,
    /// What the last `svg` is if it turns out to hold words.
    drawing: Option<Unread>,
    /// How many samples are open.
    samples: usize,
    /// Where the last tag ends after which white space means nothing.
    boundary: usize,
}

impl Balanced {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self {
            html: String::with_capacity(bytes),
            unread: Vec::new(),
            drawing: None,
            samples: 0,
            boundary: usize::MAX,
        }
    }

    /// What the comment with this text stands for.
    pub(super) fn unread(&self, comment: &str) -> Option<Unread> {
        self.unread.get(comment.parse::<usize>().ok()?).cloned()
    }
}

impl Sink for Balanced {
    fn written(&self) -> usize {
        self.html.len()
    }

    fn start(&mut self, name: &str, kind: ElementKind, tag: StartTag) {
        // The tree ignores a cell's tags outside a table, but the words must still part.
        self.html.extend([if kind.is_table_part() { " <" } else { "<" }, name]);
        for (name, value) in tag.attributes().filter(|(name, value)| matters(name, value)).take(32)
        {
            self.html.extend([" ", name, "=\""]);
            for (index, part) in value.split('"').enumerate() {
                self.html.extend([if index == 0 { "" } else { "&quot;" }, part]);
            }
            self.html.push('"');
        }
        self.html.push('>');
        self.samples += usize::from(matches!(name, "pre" | "code"));
        if matches!(name, "ul" | "ol" | "li") {
            self.boundary = self.html.len();
        }
    }

    fn end(&mut self, name: &str, kind: ElementKind) {
        self.html.extend(["</", name, if kind.is_table_part() { "> " } else { ">" }]);
        self.samples -= usize::from(matches!(name, "pre" | "code"));
        if matches!(name, "ul" | "ol" | "li" | "p") {
            self.boundary = self.html.len();
        }
    }

    fn text(&mut self, text: &str, _: bool) {
        // The line ends between items and paragraphs can be a third of a tree's nodes.
        if self.boundary == self.html.len() && self.samples == 0 && text.trim_ascii().is_empty() {
            return;
        }
        // Two texts meet where a comment stood, and must not form a tag or an entity there.
        match text.strip_prefix('<') {
            Some(rest) => self.html.extend(["&lt;", rest]),
            None => self.html.push_str(text),
        }
        if text.bytes().rev().find(|byte| !byte.is_ascii_alphanumeric() && *byte != b'#')
            == Some(b'&')
        {
            self.html.push_str("<!---->");
        }
    }

    fn gap(&mut self) {
        self.html.push(' ');
    }

    fn omit(&mut self, name: &str, tag: StartTag) {
        let unread = match name {
            "img" | "image" | "iframe" | "frame" | "object" | "embed" | "video" | "canvas" => {
                unreadable::media(name, &tag)
            }
            "svg" => {
                self.drawing = unreadable::media(name, &tag);
                self.drawing.take_if(|_| unreadable::is_picture(&tag))
            }
            "text" => self.drawing.take(),
            "script" => unreadable::script(&tag),
            "noscript" => Some(unreadable::named(UnreadKind::Script, name)),
            "template" => Some(unreadable::named(UnreadKind::Placeholder, name)),
            _ if ElementKind::of(name) == ElementKind::Inline => {
                unreadable::component(tag.name, &tag)
            }
            _ => None,
        };
        match unread {
            Some(unread) => {
                write!(self.html, "<!--{}-->", self.unread.len()).expect("a string");
                self.unread.push(unread);
            }
            None => self.html.push_str("<!--x-->"),
        }
    }
}

fn matters(attribute: &str, value: &str) -> bool {
    let named = ["id", "class", "href", "role", "name", "language", "src"];
    named.iter().any(|name| attribute.eq_ignore_ascii_case(name))
        || attribute.eq_ignore_ascii_case("style") && value.contains("line-through")
        || unreadable::FETCHERS.contains(&attribute)
        || attribute.starts_with("aria-")
        || attribute.starts_with("data-")
            && !attribute.starts_with("data-v-")
            && attribute != "data-content"
}

//! What each element holds, counted once for the whole tree, and what its classes say.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use scraper::ElementRef;

use super::kinds::Kind;
use crate::page::Text;
use crate::page::role::Element;

/// The content of an element.
#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    /// Bytes of text.
    pub text: usize,
    /// Bytes of text in links.
    pub linked: usize,
    /// Bytes of text in samples.
    pub sampled: usize,
    /// Samples, not counting columns of line numbers.
    pub samples: usize,
    /// Headings, itself included.
    pub headings: usize,
    /// Whether it is or holds an `h1`.
    pub titled: bool,
    /// Whether it is or holds a paragraph, a heading or a tab.
    pub prose: bool,
    /// Whether it has more to say than numbers.
    pub worded: bool,
}

/// The measures of all elements of a tree.
pub(super) struct Measures(FxHashMap<usize, Measure>);

impl Measures {
    pub(super) fn of(root: ElementRef) -> Self {
        let mut measures = Self(FxHashMap::default());
        let elements: Vec<_> = root.descendent_elements().collect();
        measures.0.reserve(elements.len());
        for &element in elements.iter().rev() {
            let mut sum = Measure::default();
            for child in element.children() {
                if let Some(text) = child.value().as_text() {
                    sum.text += text.trim().len();
                    sum.worded |=
                        text.contains(|c: char| !c.is_ascii_digit() && !c.is_whitespace());
                } else if let Some(child) = ElementRef::wrap(child) {
                    sum.add(measures.get(child));
                }
            }
            let name = element.value().name();
            sum.headings += usize::from(Kind::of(name) == Kind::Heading);
            match name {
                "a" => sum.linked = sum.text,
                "pre" => (sum.sampled, sum.samples) = (sum.text, usize::from(sum.worded)),
                "h1" => (sum.titled, sum.prose) = (true, true),
                "p" | "h2" | "h3" | "h4" | "label" | "summary" => sum.prose = true,
                _ => sum.prose |= element.attr("role").is_some_and(|role| role.starts_with("tab")),
            }
            measures.0.insert(key(element), sum);
        }
        measures
    }

    pub(super) fn get(&self, element: ElementRef) -> Measure {
        self.0.get(&key(element)).copied().unwrap_or_default()
    }
}

impl Measure {
    fn add(&mut self, child: Self) {
        self.text += child.text;
        self.linked += child.linked;
        self.sampled += child.sampled;
        self.samples += child.samples;
        self.headings += child.headings;
        self.titled |= child.titled;
        self.prose |= child.prose;
        self.worded |= child.worded;
    }

    /// Whether most of its text is links.
    pub(super) fn is_menu(self) -> bool {
        self.linked * 3 > self.text * 2
    }
}

fn key(element: ElementRef) -> usize {
    std::ptr::from_ref(element.value()).addr()
}

/// An element, with the words of its classes.
pub(super) struct Node<'a> {
    pub element: ElementRef<'a>,
    words: Vec<&'a str>,
}

impl<'a> Node<'a> {
    /// Splits `theme-admonition admonitionHeading_x3` into its words. Utility classes that only
    /// apply under a condition, or that set a colour or a size, say nothing of the element.
    pub(super) fn new(element: ElementRef<'a>) -> Self {
        let utilities =
            ["text-", "bg-", "border-", "has-", "with-", "no-", "not-", "w-", "h-", "ring-"];
        let mut words = Vec::new();
        for class in element.attr("class").unwrap_or_default().split_ascii_whitespace() {
            // A theme can put a prefix of its own before every utility.
            let bare = ["_", "nx-", "tw-"].iter().find_map(|prefix| class.strip_prefix(prefix));
            if class.contains([':', '[', '/'])
                || utilities.iter().any(|utility| bare.unwrap_or(class).starts_with(utility))
            {
                continue;
            }
            for mut part in class.split(['-', '_']) {
                let hump =
                    |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
                while let Some(at) = part.as_bytes().windows(2).position(hump) {
                    words.push(&part[..=at]);
                    part = &part[at + 1..];
                }
                words.push(part);
            }
        }
        Self { element, words }
    }

    /// The first of `words` that its classes hold.
    pub(super) fn word<'w>(&self, words: &[&'w str]) -> Option<&'w str> {
        self.words
            .iter()
            .find_map(|own| words.iter().find(|word| word.eq_ignore_ascii_case(own)).copied())
    }

    /// Whether its classes hold one of `words`.
    pub(super) fn says(&self, words: &[&str]) -> bool {
        self.word(words).is_some()
    }

    /// Whether it has one of these classes, whole.
    pub(super) fn is(&self, classes: &[&str]) -> bool {
        let mut own = self.element.attr("class").unwrap_or_default().split_ascii_whitespace();
        own.any(|class| classes.contains(&class))
    }

    /// Its ARIA role.
    pub(super) fn aria(&self) -> &'a str {
        self.element.attr("role").unwrap_or_default()
    }

    /// Whether it is meant for screen readers only, or is a decoration that they skip.
    pub(super) fn is_unseen(&self) -> bool {
        let decorates = matches!(self.name(), "span" | "i" | "a")
            && self.element.attr("aria-hidden") == Some("true");
        decorates
            || self.is(&["sr-only", "visually-hidden", "screen-reader-text", "material-icons"])
    }

    /// Whether its words stand apart from those before it, although no white space says so.
    pub(super) fn stands_apart(&self) -> bool {
        let name = self.element.value().name();
        let before = self.element.prev_sibling().and_then(ElementRef::wrap);
        let in_row = || {
            let row =
                self.element.parent().and_then(ElementRef::wrap).and_then(|row| row.attr("class"));
            row.is_some_and(|row| row.split(' ').take(32).any(|class| class.ends_with("flex")))
        };
        !Kind::of(name).is_inline()
            || name == "sup"
            || self.is(&["classifier"])
            || before.is_some_and(|before| {
                in_row()
                    || before.value().name() == name
                        && !matches!(name, "span" | "b" | "strong" | "i" | "em")
            })
    }

    /// The pieces of its text.
    pub(super) fn pieces(&self) -> impl Iterator<Item = String> + use<'a> {
        self.element
            .text()
            .map(|piece| Text::running(piece).plain)
            .filter(|piece| !piece.is_empty())
    }
}

impl Element for Node<'_> {
    fn name(&self) -> &str {
        match self.element.value().name() {
            "span" if self.element.attr("data-as") == Some("p") => "p",
            name => name,
        }
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.element.attr(name).map(Cow::Borrowed)
    }
}

//! What each element holds, counted once for the whole tree, and what its classes say.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use scraper::ElementRef;

use super::attributes::HasAttributes;
use super::kinds::ElementKind;
use super::numbered;
use crate::page::role::Element;
use crate::page::{Text, classes};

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
    /// Whether its first words are a number.
    pub numbered: bool,
    /// How many levels of elements it holds.
    pub height: usize,
    /// Whether it is the element that a sample's lines stand in.
    pub is_sample: bool,
    /// Whether it is or holds a table or a definition list.
    pub tabular: bool,
    /// Whether it is or holds inline code.
    pub coded: bool,
    /// Whether it holds something that was left out of the tree, such as an image.
    pub omits: bool,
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
                    let words = text.trim();
                    sum.numbered |= sum.text == 0 && numbered::split_number(words).is_some();
                    sum.text += words.len();
                    sum.worded |=
                        text.contains(|c: char| !c.is_ascii_digit() && !c.is_whitespace());
                } else if let Some(child) = ElementRef::wrap(child) {
                    sum.add(measures.get(child));
                } else if let Some(comment) = child.value().as_comment() {
                    sum.omits |= !comment.is_empty();
                }
            }
            let name = element.value().name();
            sum.headings += usize::from(ElementKind::of(name) == ElementKind::Heading);
            let may_be_sample =
                sum.numbered && sum.worded && !sum.prose && sum.height <= numbered::MAX_DEPTH;
            sum.is_sample = name == "pre"
                || may_be_sample
                    && matches!(name, "div" | "table" | "code")
                    && numbered::is_sample(element);
            // What holds a numbered sample is not one too.
            sum.numbered &= !sum.is_sample || name == "pre";
            match name {
                _ if sum.is_sample => {
                    (sum.sampled, sum.samples) = (sum.text, usize::from(sum.worded))
                }
                "table" | "dl" => sum.tabular = true,
                "code" => sum.coded = true,
                "a" => sum.linked = sum.text,
                "h1" => (sum.titled, sum.prose) = (true, true),
                "p" | "h2" | "h3" | "h4" | "label" | "summary" => sum.prose = true,
                _ => {
                    let role = element.value_of("role").unwrap_or_default();
                    sum.prose |= role.starts_with("tab");
                    sum.tabular |= role == "table";
                }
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
        self.numbered |= self.text == 0 && child.numbered;
        self.height = self.height.max(child.height + 1);
        self.tabular |= child.tabular;
        self.coded |= child.coded;
        self.omits |= child.omits;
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
pub(super) struct HtmlElement<'a> {
    pub element: ElementRef<'a>,
    class: &'a str,
    role: &'a str,
    words: Vec<&'a str>,
}

impl<'a> HtmlElement<'a> {
    pub(super) fn new(element: ElementRef<'a>) -> Self {
        let [class, role] =
            ["class", "role"].map(|name| element.value_of(name).unwrap_or_default());
        let words = match class.is_empty() {
            true => Vec::new(),
            false => classes::telling(class).flat_map(classes::words).collect(),
        };
        Self { element, class, role, words }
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
    #[inline]
    pub(super) fn is(&self, classes: &[&str]) -> bool {
        self.class.split_ascii_whitespace().any(|class| classes.contains(&class))
    }

    /// Its ARIA role.
    pub(super) fn aria(&self) -> &'a str {
        self.role
    }

    /// Whether it is meant for screen readers only, or is a decoration that they skip.
    pub(super) fn is_unseen(&self) -> bool {
        let decorates = matches!(self.name(), "span" | "i" | "a")
            && self.element.value_of("aria-hidden") == Some("true");
        decorates
            || self.is(&["sr-only", "visually-hidden", "screen-reader-text", "material-icons"])
    }

    /// Whether its words stand apart from those before it, although no white space says so.
    pub(super) fn stands_apart(&self) -> bool {
        let name = self.element.value().name();
        let before = self.element.prev_sibling().and_then(ElementRef::wrap);
        let in_row = || {
            let row = self
                .element
                .parent()
                .and_then(ElementRef::wrap)
                .and_then(|row| row.value_of("class"));
            row.is_some_and(|row| row.split(' ').take(32).any(|class| class.ends_with("flex")))
        };
        !ElementKind::of(name).is_inline()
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

impl Element for HtmlElement<'_> {
    fn name(&self) -> &str {
        match self.element.value().name() {
            "span" if self.element.value_of("data-as") == Some("p") => "p",
            name => name,
        }
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.element.value_of(name).map(Cow::Borrowed)
    }
}

//! HTML from any generator. One pass cuts out the content, scraper builds its tree, and a walk
//! gives each element its role.

mod attributes;
mod balanced;
mod content;
mod digest;
mod ending;
mod furniture;
mod kinds;
mod measure;
mod numbered;
mod roles;
mod sample;
mod skim;
mod stream;
mod tabs;
mod tokens;

use scraper::{ElementRef, Html};

use self::attributes::HasAttributes;
use self::balanced::Balanced;
use self::measure::{HtmlElement, Measures};
pub(super) use self::skim::skim;
use self::tabs::Tabs;
use self::tokens::{HtmlToken, HtmlTokens};
use super::builder::{Builder, Handle};
use super::role::{self, Element, Role};
use super::sections::{Sections, Slugs};
use super::{Document, Text, TooDeep, UnreadKind};

/// The attributes whose words can become a document's.
const LABEL_ATTRIBUTES: [&str; 4] = ["data-title", "data-label", "data-label-id", "data-filename"];

pub(super) fn parse(html: &str, max_nesting: usize) -> Result<Document, TooDeep> {
    let mut balanced = Balanced::with_capacity(html.len() / 2);
    let content = content::read(html, max_nesting, &mut balanced, |_, _, _| {})?;
    let tree = Html::parse_document(&balanced.html[content.range]);
    let root = tree.root_element();
    let title = Text::running(page_title(&content.title.unwrap_or_default()));
    let mut walk = Walk {
        // The nesting is bounded already. The tree adds the rows and bodies that a table implies.
        builder: Builder::new(Sections::new(title, Slugs::None), usize::MAX),
        measures: Measures::of(root),
        tabs: Tabs::default(),
        lead: None,
        unread: None,
        titles: root.descendent_elements().filter(|element| element.value().name() == "h1").count(),
    };
    walk.lead = Some(walk.measures.get(root)).filter(|page| page.titled).map(|page| page.text / 2);
    let mut open = vec![(root.first_child(), None, true)];
    while let Some((next, handle, around_title)) = open.last_mut() {
        let Some(node) = *next else {
            handle.iter().for_each(|&handle| walk.builder.close(handle));
            open.pop();
            continue;
        };
        *next = node.next_sibling();
        if let Some(words) = node.value().as_text() {
            walk.builder.words(words, None);
            walk.lead = walk.lead.and_then(|lead| lead.checked_sub(words.trim().len()));
        } else if let Some(comment) = node.value().as_comment() {
            // The scripts that end a page's body are the site's.
            let parent = node.parent().and_then(|parent| parent.value().as_element());
            let trails = parent.is_some_and(|parent| matches!(parent.name(), "html" | "body"))
                && !node
                    .next_siblings()
                    .take(8)
                    .filter_map(ElementRef::wrap)
                    .any(|next| walk.measures.get(next).prose);
            let unread = balanced.unread(comment);
            walk.builder
                .unread(unread.filter(|unread| !trails || unread.kind != UnreadKind::Script));
        } else if let Some(element) = ElementRef::wrap(node)
            && let Some(handle) = walk.enter(element, *around_title)?
        {
            open.push((node.first_child(), Some(handle), walk.measures.get(element).titled));
        }
    }
    let mut document = Document { ends_early: content.ends_early, ..walk.builder.finish() };
    walk.tabs.note_absent(&mut document);
    Ok(document)
}

/// A line of a sample without the tags that highlight it. Other tags are part of the sample.
pub(super) fn text_of(line: &str) -> String {
    let highlights = |name: &str| ["span", "strong", "em", "b", "i", "a", "mark"].contains(&name);
    let mut text = String::new();
    for token in HtmlTokens::new(line) {
        match token {
            HtmlToken::Text(words) => text.push_str(&html_escape::decode_html_entities(words)),
            HtmlToken::Start(tag) if !highlights(tag.name) => {
                text.extend(["<", tag.name, tag.inside, ">"])
            }
            HtmlToken::End(name) if !highlights(name) => text.extend(["</", name, ">"]),
            _ => {}
        }
    }
    text
}

/// A `<title>` without the site's name.
fn page_title(title: &str) -> &str {
    [" | ", " — ", " – ", " · ", " - "]
        .iter()
        .find_map(|bar| title.split_once(bar))
        .map_or(title, |(page, _)| page)
}

struct Walk<'a> {
    builder: Builder,
    measures: Measures,
    tabs: Tabs<'a>,
    /// While the page's title is still to come, how much more text can stand before it.
    lead: Option<usize>,
    /// How many `h1`s are still to come.
    titles: usize,
    /// The last empty element that was noted as unread, which speaks for those inside it.
    unread: Option<Handle>,
}

impl<'a> Walk<'a> {
    /// Opens an element, unless it is left out or has been read whole.
    fn enter(
        &mut self,
        element: ElementRef<'a>,
        beside_title: bool,
    ) -> Result<Option<Handle>, TooDeep> {
        let (node, measure) = (HtmlElement::new(element), self.measures.get(element));
        let is_label = measure.text < 4 * furniture::LABEL_SIZE
            && self.tabs.take_label(&node, self.builder.section());
        if is_label || furniture::is_furniture(&node, measure, beside_title && self.lead.is_some())
        {
            self.builder.words(" ", None);
            return Ok(None);
        }
        if let Some(term) = roles::parameter(&node) {
            self.builder.term(term);
            return Ok(None);
        }
        if let Some(name) = roles::placeholder(&node) {
            self.builder.words(&format!("{{{name}}}"), None);
            return Ok(None);
        }
        let role = self.tabs.panel(&node).map_or_else(|| roles::of(&node, measure), Role::Tab);
        if node.name() == "h1" {
            self.titles = self.titles.saturating_sub(1);
            if self.titles > 0 && furniture::is_logo(&node, measure) {
                return Ok(None);
            }
            self.lead = None;
        }
        let label =
            element.value_of("data-label-id").filter(|_| matches!(role, Role::Heading { .. }));
        let parts_words = role.is_inline() && node.stands_apart();
        if parts_words {
            self.builder.words(" ", None);
        }
        let noted = matches!(role, Role::Tab(_))
            || self.unread.is_some_and(|outer| self.builder.is_open(outer));
        let unread = if noted { None } else { roles::unread(&node, measure) };
        let handle = self.builder.open_struck(role, role::is_struck(&node))?;
        self.unread = unread.as_ref().map(|_| handle).or(self.unread);
        self.builder.unread(unread);
        if let Some(label) = label {
            let badge = self.builder.open(Role::Badge(label.to_owned()))?;
            self.builder.close(badge);
        }
        let Some(code) = sample::read(&node, measure, &self.measures) else {
            return Ok(Some(handle));
        };
        self.builder.code(code);
        self.builder.close(handle);
        Ok(None)
    }
}

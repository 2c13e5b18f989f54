//! HTML from any generator. One pass cuts out the content, scraper builds its tree, and a walk
//! gives each element its role.

mod content;
mod furniture;
mod kinds;
mod measure;
mod roles;
mod sample;
mod skim;
mod tabs;
mod tokens;

use scraper::{ElementRef, Html};

use self::content::Sink;
use self::kinds::Kind;
use self::measure::{Measures, Node};
pub(super) use self::skim::skim;
use self::tabs::Tabs;
use self::tokens::{Tag, Token, Tokens};
use super::builder::{Builder, Handle};
use super::role::{Element, Role};
use super::sections::{Sections, Slugs};
use super::{Block, Document, Text, TooDeep};

/// The attributes whose words can become a document's.
const LABEL_ATTRIBUTES: [&str; 4] = ["data-title", "data-label", "data-label-id", "data-filename"];

pub(super) fn parse(html: &str, max_nesting: usize) -> Result<Document, TooDeep> {
    let mut balanced = Balanced(String::with_capacity(html.len() / 2));
    let content = content::read(html, max_nesting, &mut balanced, |_, _, _| {})?;
    let tree = Html::parse_document(&balanced.0[content.range]);
    let root = tree.root_element();
    let title = Text::running(page_title(&content.title.unwrap_or_default()));
    let mut walk = Walk {
        // The nesting is bounded already. The tree adds the rows and bodies that a table implies.
        builder: Builder::new(Sections::new(title, Slugs::None), usize::MAX),
        measures: Measures::of(root),
        tabs: Tabs::default(),
        lead: None,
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
        } else if let Some(element) = ElementRef::wrap(node)
            && let Some(handle) = walk.enter(element, *around_title)?
        {
            open.push((node.first_child(), Some(handle), walk.measures.get(element).titled));
        }
    }
    Ok(walk.builder.finish())
}

/// A line of a sample without the tags that highlight it. Other tags are part of the sample.
pub(super) fn text_of(line: &str) -> String {
    let highlights = |name: &str| ["span", "strong", "em", "b", "i", "a", "mark"].contains(&name);
    let mut text = String::new();
    for token in Tokens::new(line) {
        match token {
            Token::Text(words) => text.push_str(&html_escape::decode_html_entities(words)),
            Token::Start(tag) if !highlights(tag.name) => {
                text.extend(["<", tag.name, tag.inside, ">"])
            }
            Token::End(name) if !highlights(name) => text.extend(["</", name, ">"]),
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
}

impl<'a> Walk<'a> {
    /// Opens an element, unless it is left out or has been read whole.
    fn enter(
        &mut self,
        element: ElementRef<'a>,
        beside_title: bool,
    ) -> Result<Option<Handle>, TooDeep> {
        let (node, measure) = (Node::new(element), self.measures.get(element));
        let is_label = measure.text < 4 * furniture::LABEL_SIZE && self.tabs.take_label(&node);
        if is_label || furniture::is_furniture(&node, measure, beside_title && self.lead.is_some())
        {
            self.builder.words(" ", None);
            return Ok(None);
        }
        if let Some(term) = roles::parameter(&node) {
            self.builder.block(Block::Paragraph(term));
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
        let label = element.attr("data-label-id").filter(|_| matches!(role, Role::Heading { .. }));
        let parts_words = role.is_inline() && node.stands_apart();
        if parts_words {
            self.builder.words(" ", None);
        }
        let handle = self.builder.open(role)?;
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

/// The content as HTML again: balanced, and with only the attributes that can matter. The tree that
/// scraper builds from it is no deeper than the pass has counted.
struct Balanced(String);

impl Sink for Balanced {
    fn written(&self) -> usize {
        self.0.len()
    }

    fn start(&mut self, name: &str, kind: Kind, tag: Tag) {
        // The tree ignores a cell's tags outside a table, but the words must still part.
        self.0.extend([if kind.is_table_part() { " <" } else { "<" }, name]);
        for (name, value) in tag.attributes().filter(|(name, _)| matters(name)).take(32) {
            self.0.extend([" ", name, "=\""]);
            for (index, part) in value.split('"').enumerate() {
                self.0.extend([if index == 0 { "" } else { "&quot;" }, part]);
            }
            self.0.push('"');
        }
        self.0.push('>');
    }

    fn end(&mut self, name: &str, kind: Kind) {
        self.0.extend(["</", name, if kind.is_table_part() { "> " } else { ">" }]);
    }

    fn text(&mut self, text: &str, _: bool) {
        // Two texts meet where a comment stood, and must not form a tag or an entity there.
        match text.strip_prefix('<') {
            Some(rest) => self.0.extend(["&lt;", rest]),
            None => self.0.push_str(text),
        }
        if text.bytes().rev().find(|byte| !byte.is_ascii_alphanumeric() && *byte != b'#')
            == Some(b'&')
        {
            self.0.push_str("<!---->");
        }
    }

    fn gap(&mut self) {
        self.0.push(' ');
    }
}

fn matters(attribute: &str) -> bool {
    let named = ["id", "class", "href", "role", "name", "language"];
    named.iter().any(|name| attribute.eq_ignore_ascii_case(name))
        || attribute.starts_with("aria-")
        || attribute.starts_with("data-")
            && !attribute.starts_with("data-v-")
            && attribute != "data-content"
}

//! What the crawl needs of every page: its links, and whether it is worth reading closely.

use std::borrow::Cow;
use std::hash::Hasher;

use aho_corasick::AhoCorasick;
use twox_hash::XxHash64;

use super::{Block, Document, Format, MAX_NESTING, Style, Text, html, parse};

/// What one cheap pass over a page finds.
#[derive(Debug, Default)]
pub struct Skim<'a> {
    /// Link targets anywhere on the page, navigation included, with entities decoded.
    pub links: Vec<Cow<'a, str>>,
    /// The target of `<base href>`.
    pub base: Option<String>,
    /// The target of a meta refresh.
    pub refresh: Option<String>,
    /// The page's Markdown copy, where it declares one.
    pub markdown: Option<String>,
    /// Whether it has scripts and next to no text.
    pub shell: bool,
    /// Roughly how many bytes of text the content of an HTML page has.
    pub size: usize,
    /// False only if the parsed document is certain to hold none of the cues.
    pub cued: bool,
    /// A hash of the content's text, which a rebuild of the site does not change.
    pub digest: u64,
    /// What [`parse`] gives under [`MAX_NESTING`], where the skim had to parse the page anyway.
    pub document: Option<Document>,
}

/// Finds a page's links, and whether it is worth parsing. Cues hold no white space.
pub fn skim<'a>(body: &'a str, format: Format, cues: &AhoCorasick) -> Skim<'a> {
    if format == Format::Html {
        return html::skim(body, cues);
    }
    // Only a parse tells Markdown's links from its samples.
    let Ok(document) = parse(body, format, MAX_NESTING) else {
        return Skim { cued: true, ..Skim::default() };
    };
    let mut skimmer = Skimmer { cues, skim: Skim::default(), hasher: XxHash64::with_seed(0) };
    document.frontmatter.iter().for_each(|(_, value)| skimmer.text(value));
    // Frontmatter places a page in the navigation, and is no part of its content.
    skimmer.hasher = XxHash64::with_seed(0);
    for section in &document.sections {
        skimmer.text(&section.heading);
        section.labels.iter().for_each(|label| skimmer.words(label));
        skimmer.blocks(&section.blocks);
    }
    Skim { digest: skimmer.hasher.finish(), document: Some(document), ..skimmer.skim }
}

struct Skimmer<'c> {
    cues: &'c AhoCorasick,
    skim: Skim<'static>,
    hasher: XxHash64,
}

impl Skimmer<'_> {
    fn words(&mut self, words: &str) {
        self.skim.cued = self.skim.cued || self.cues.is_match(words);
        self.hasher.write(words.as_bytes());
        self.hasher.write(b"\n");
    }

    fn text(&mut self, text: &Text) {
        self.words(&text.plain);
        for span in &text.spans {
            if let Style::Link(target) = &span.style {
                self.skim.links.push(target.clone().into());
            }
        }
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(text) => self.text(text),
                Block::List(list) => list.items.iter().for_each(|item| self.blocks(item)),
                Block::Table(table) => {
                    table
                        .header
                        .iter()
                        .chain(table.rows.iter().flatten())
                        .for_each(|cell| self.text(cell));
                }
                Block::Code(code) => {
                    self.words(&code.title);
                    self.text(&code.text);
                }
                Block::Note(group) | Block::Panel(group) => {
                    self.words(&group.label);
                    self.blocks(&group.blocks);
                }
            }
        }
    }
}

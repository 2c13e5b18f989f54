//! Pages as vendors publish them, turned into one kind of [`Document`].

mod builder;
mod document;
mod flatten;
mod markdown;
mod role;
mod sections;
mod text;
mod writer;

use aho_corasick::AhoCorasick;

pub use document::{Block, Code, Document, Group, List, Section, Table};
pub use text::{Span, Style, Text};

use crate::fact::named;

named! {
    /// How a page is written.
    Format {
        /// HTML from any generator.
        Html = "html",
        /// Markdown, MDX, or Writerside's Markdown.
        Markdown = "markdown",
        /// Plain text, such as a page pasted from a browser.
        Text = "text",
    }
}

/// One page of the docs, decoded and not yet parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Its path under the docs root, without extension.
    pub id: String,
    /// What evidence on it links to, without fragment or credentials.
    pub url: String,
    /// How it is written.
    pub format: Format,
    /// Its source.
    pub body: String,
}

/// The default limit on nesting.
pub const MAX_NESTING: usize = 512;

/// A page nests deeper than the limit.
#[derive(Debug, thiserror::Error)]
#[error("nested more than {0} levels deep")]
pub struct TooDeep(pub usize);

/// What one cheap pass over a page finds.
#[derive(Debug, Default)]
pub struct Skim<'a> {
    /// Link targets anywhere on the page, navigation included, with entities decoded.
    pub links: Vec<std::borrow::Cow<'a, str>>,
    /// The target of `<base href>`.
    pub base: Option<String>,
    /// The target of a meta refresh.
    pub refresh: Option<String>,
    /// The page's Markdown copy, where it declares one.
    pub markdown: Option<String>,
    /// Whether it has scripts and next to no text.
    pub shell: bool,
    /// False only if the parsed document is certain to hold none of the cues.
    pub cued: bool,
}

/// Finds a page's links, and whether it is worth parsing.
pub fn skim<'a>(body: &'a str, format: Format, cues: &AhoCorasick) -> Skim<'a> {
    todo!("{body} {format:?} {cues:?}")
}

/// Parses a page.
pub fn parse(body: &str, format: Format, max_nesting: usize) -> Result<Document, TooDeep> {
    match format {
        Format::Html | Format::Markdown | Format::Text => markdown::parse(body, max_nesting),
    }
}

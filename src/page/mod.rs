//! Pages as vendors publish them, turned into one kind of [`Document`].

mod builder;
mod classes;
mod document;
mod flatten;
mod group;
mod html;
mod markdown;
mod plain;
mod role;
mod sections;
mod skim;
mod source;
mod stored;
mod text;
mod unreadable;
mod writer;
mod yaml;

pub(crate) use classes::words as name_words;
pub use document::{
    Block, Code, Document, LabelledBlocks, List, Section, Table, Unread, UnreadKind,
};
pub use markdown::{Excerpt, Inclusion, is_writerside, with_inclusions};
pub use skim::{Skim, skim};
pub use source::{cited_urls, with_line_feeds};
pub use text::{Span, Style, Text};
pub use yaml::YamlLine;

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
        /// A parsed page, as a snapshot stores it.
        Stored = "stored",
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

impl Page {
    /// Stands for a page that is known to be unchanged, and whose text is not at hand.
    pub fn without_text(&self) -> Self {
        let (id, url) = (self.id.clone(), self.url.clone());
        Self { id, url, format: Format::Stored, body: String::new() }
    }

    /// Whether it is such a page.
    pub fn lacks_text(&self) -> bool {
        self.format == Format::Stored && self.body.is_empty()
    }
}

/// The default limit on nesting.
pub const MAX_NESTING: usize = 512;

/// A page nests deeper than the limit.
#[derive(Debug, thiserror::Error)]
#[error("nested more than {0} levels deep")]
pub struct TooDeep(pub usize);

/// Parses a page.
pub fn parse(body: &str, format: Format, max_nesting: usize) -> Result<Document, TooDeep> {
    match format {
        Format::Html => html::parse(body, max_nesting),
        Format::Markdown => markdown::parse(body, max_nesting),
        Format::Text => plain::parse(body, max_nesting),
        // A stored page is checked against its hash, so this fails only on one that was forged.
        Format::Stored => Document::restored(body).ok_or(TooDeep(max_nesting)),
    }
}

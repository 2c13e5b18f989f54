//! A run of plain text that remembers which parts were code, bold or links.

use std::ops::Range;

/// Plain text with marked parts. Outside code blocks, white space is single spaces, and `\n`
/// stands only for a hard break, such as `<br>` or a new paragraph inside a table cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// The words, with entities decoded and no markup.
    pub plain: String,
    /// The marked parts, by start. They can nest.
    pub spans: Vec<Span>,
    /// Pairs of an offset in `plain` and the same place in the source, ascending. Empty for HTML.
    pub origins: Vec<(usize, usize)>,
}

/// A marked part of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Its bytes in `plain`.
    pub range: Range<usize>,
    /// How it is marked.
    pub style: Style,
}

/// How a part of a text is marked.
#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// Inline code, or a file path element.
    Code,
    /// Bold or italic.
    Strong,
    /// Struck through.
    Struck,
    /// A link, with its target as written.
    Link(String),
}

impl Text {
    /// The ranges of the inline code terms.
    pub fn code(&self) -> impl Iterator<Item = Range<usize>> {
        self.spans.iter().filter(|span| span.style == Style::Code).map(|span| span.range.clone())
    }

    /// The byte offset in the source of an offset in `plain`, where the format keeps positions.
    pub fn source_offset(&self, offset: usize) -> Option<usize> {
        let after = self.origins.partition_point(|&(plain, _)| plain <= offset);
        let (plain, source) = self.origins.get(after.checked_sub(1)?)?;
        Some(source + (offset - plain))
    }
}

impl From<&str> for Text {
    fn from(plain: &str) -> Self {
        Self { plain: plain.to_owned(), ..Self::default() }
    }
}

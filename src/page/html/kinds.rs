//! How each HTML element nests, and which end tags can be left out.

/// What an element's name says about how it nests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ElementKind {
    /// Stands inside running text. Unknown elements do too.
    Inline,
    Link,
    Block,
    Division,
    Paragraph,
    Heading,
    Item,
    Table,
    RowGroup,
    Row,
    Cell,
    /// Has no content and no end tag.
    Void,
    /// Holds text that is not shown, and no tags.
    Raw,
    /// Its content is never the page's.
    Unwanted,
    /// Its tags say nothing about the content.
    Ignored,
}

impl ElementKind {
    /// The kind of a name in lower case.
    #[inline]
    pub(super) fn of(name: &str) -> Self {
        match name {
            "a" => Self::Link,
            "p" => Self::Paragraph,
            "div" => Self::Division,
            "li" | "dt" | "dd" => Self::Item,
            "td" | "th" | "caption" => Self::Cell,
            "tr" => Self::Row,
            "thead" | "tbody" | "tfoot" => Self::RowGroup,
            "table" => Self::Table,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading,
            "ul" | "ol" | "dl" | "pre" | "main" | "article" | "section" | "aside" | "header"
            | "footer" | "blockquote" | "details" | "summary" | "figure" | "figcaption"
            | "center" | "address" | "fieldset" | "hgroup" | "menu" => Self::Block,
            "br" | "hr" | "img" | "input" | "meta" | "link" | "base" | "area" | "col" | "embed"
            | "source" | "track" | "param" | "frame" | "image" => Self::Void,
            "script" | "style" | "title" | "textarea" | "iframe" | "noembed" | "noframes" => {
                Self::Raw
            }
            "nav" | "svg" | "noscript" | "select" | "dialog" | "video" | "audio" | "canvas"
            | "object" | "datalist" => Self::Unwanted,
            "html" | "head" | "body" | "frameset" | "form" | "wbr" | "colgroup" | "option"
            | "optgroup" | "math" | "plaintext" | "xmp" | "listing" | "template" | "rt" | "rp"
            | "nobr" => Self::Ignored,
            _ => Self::Inline,
        }
    }

    pub(super) fn is_inline(self) -> bool {
        matches!(self, Self::Inline | Self::Link)
    }

    pub(super) fn is_table_part(self) -> bool {
        matches!(self, Self::RowGroup | Self::Row | Self::Cell)
    }

    /// Whether a page can leave out its end tag.
    pub(super) fn has_optional_end(self) -> bool {
        matches!(self, Self::Paragraph | Self::Item) || self.is_table_part()
    }

    /// Whether this start tag ends an open element, and whether it looks further out than it.
    #[inline]
    pub(super) fn meets(self, open: Self) -> (bool, bool) {
        use ElementKind::*;
        match (self, open) {
            (Link, _) => (open == Link, open == Inline),
            (Cell, Cell)
            | (Row, Row)
            | (RowGroup, RowGroup)
            | (Item, Item)
            | (Heading, Heading) => (true, false),
            (Cell, Row) | (Cell | Row, RowGroup) | (Cell | Row | RowGroup, Table) => (false, false),
            (Cell | Row | RowGroup, _) => (open == Cell || open == Row, true),
            (Item, Division) => (false, true),
            (Item, Paragraph) => (true, true),
            (Block | Division | Paragraph | Heading | Item | Table, _) => {
                (open == Paragraph, open.is_inline())
            }
            _ => (false, false),
        }
    }

    /// Whether this end tag reaches past an open element of another name.
    #[inline]
    pub(super) fn ends_across(self, open: Self) -> bool {
        match self {
            Self::Inline | Self::Link => open.is_inline() || open == Self::Unwanted,
            Self::Table | Self::Unwanted => true,
            _ => open != Self::Table,
        }
    }
}

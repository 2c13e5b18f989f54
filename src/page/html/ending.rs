//! Tells a page that was cut short from one that a minifier has spared its optional end tags.

use super::kinds::ElementKind;

/// What a page's tags say of its end.
#[derive(Default)]
pub(super) struct EndTags {
    /// It opened `html` or `body`.
    framed: bool,
    /// It opened `main` or `article`.
    entered: bool,
    /// It closed `html` or `body`.
    closed: bool,
    in_head: bool,
    /// It wrote an end tag that is optional.
    writes_optional: bool,
    /// It left one out.
    omits_optional: bool,
}

impl EndTags {
    pub(super) fn start(&mut self, name: &str) {
        match name {
            "html" | "body" => (self.framed, self.closed) = (true, false),
            "main" | "article" => self.entered = true,
            "head" => self.in_head = true,
            _ => {}
        }
    }

    pub(super) fn end(&mut self, name: &str) {
        match name {
            "html" | "body" => self.closed = true,
            "head" => (self.in_head, self.writes_optional) = (false, true),
            "p" | "li" | "dt" | "dd" | "td" | "th" | "tr" => self.writes_optional = true,
            _ => {}
        }
    }

    /// Another tag than its own has ended an element.
    pub(super) fn implied(&mut self, kind: ElementKind) {
        self.omits_optional |= kind.has_optional_end();
    }

    /// Whether the page stops early, given the elements that are open and whether it stops inside
    /// a tag, a comment or a script.
    pub(super) fn is_early(
        &self,
        mut open: impl Iterator<Item = ElementKind>,
        in_token: bool,
    ) -> bool {
        let would_close = self.writes_optional && !self.omits_optional && !self.in_head;
        let unfinished = in_token
            || open.any(|kind| !kind.has_optional_end())
            // With a landmark that was closed, the content is whole.
            || would_close && !self.entered;
        (self.framed || self.entered) && !self.closed && unfinished
    }
}

//! What any reader of a text file needs: one kind of line break, and the URLs that it cites.

use std::borrow::Cow;
use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

/// Replaces each carriage return that ends a line by itself. Offsets stay as they are.
pub fn with_line_feeds(source: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(source);
    for at in memchr::memchr_iter(b'\r', source.as_bytes()) {
        if source.as_bytes().get(at + 1) != Some(&b'\n') {
            text.to_mut().replace_range(at..=at, "\n");
        }
    }
    text
}

/// The bytes of each http(s) URL in a text. One with a placeholder in it cites nothing.
pub fn cited_urls(text: &str) -> Vec<Range<usize>> {
    let mut finder = LinkFinder::new();
    let found = finder.kinds(&[LinkKind::Url]).links(text).filter_map(|link| {
        let written = link.as_str().split(['`', '|', '“', '”', '‘', '’', '—']).next()?;
        let url = written.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '_', '\'']);
        let after = &text[link.start() + url.len()..];
        let has_placeholder = url.contains(['{', '$', '*', '…'])
            || url.ends_with('/') && after.starts_with('<') && !after.starts_with("</");
        let is_web = url.starts_with("http://") || url.starts_with("https://");
        (is_web && !has_placeholder).then(|| link.start()..link.start() + url.len())
    });
    found.collect()
}
